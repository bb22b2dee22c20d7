#include "maths/matrix.hpp"

#include <cmath>
#include <utility>

namespace furiko {
namespace {

using Eigen::Index;

/// to += factor × from. Most factors in a linearised rig are zero.
void addMultiple(double* to, const double* from, double factor, Index count) {
  if (factor == 0) return;
  for (Index i = 0; i < count; ++i) to[i] += factor * from[i];
}

}  // namespace

MatrixN zeros(Index rows, Index columns) { return MatrixN::Zero(rows, columns); }

MatrixN identity(Index size) { return diagonal(VectorN::Ones(size)); }

MatrixN diagonal(const VectorN& values) {
  MatrixN result = zeros(values.size(), values.size());
  for (Index i = 0; i < values.size(); ++i) result(i, i) = values[i];
  return result;
}

MatrixN transposed(const MatrixN& matrix) { return matrix.transpose(); }

MatrixN sum(const MatrixN& first, const MatrixN& second, double factor) {
  MatrixN result = first;
  addMultiple(result.data(), second.data(), factor, result.size());
  return result;
}

MatrixN scaled(double factor, const MatrixN& matrix) {
  return sum(zeros(matrix.rows(), matrix.cols()), matrix, factor);
}

MatrixN product(const MatrixN& left, const MatrixN& right) {
  const Index rows = left.rows();
  MatrixN result = zeros(rows, right.cols());
  for (Index j = 0; j < right.cols(); ++j) {
    for (Index k = 0; k < right.rows(); ++k) {
      addMultiple(result.data() + j * rows, left.data() + k * rows, right(k, j), rows);
    }
  }
  return result;
}

VectorN product(const MatrixN& left, const VectorN& right) {
  VectorN result(left.rows());
  for (Index i = 0; i < left.rows(); ++i) {
    double total = 0;
    for (Index k = 0; k < right.size(); ++k) total += left(i, k) * right[k];
    result[i] = total;
  }
  return result;
}

MatrixN sandwich(const MatrixN& outer, const MatrixN& inner) {
  MatrixN result = product(transposed(product(inner, outer)), outer);
  for (Index j = 0; j < result.cols(); ++j) {
    for (Index i = 0; i < j; ++i) result(i, j) = result(j, i) = (result(i, j) + result(j, i)) / 2;
  }
  return result;
}

double quadratic(const MatrixN& matrix, const VectorN& x) { return x.dot(product(matrix, x)); }

MatrixN solved(MatrixN matrix, MatrixN right) {
  const Index size = matrix.rows();
  const auto onBoth = [&](const auto& change) {
    for (MatrixN* side : {&matrix, &right}) {
      for (Index j = 0; j < side->cols(); ++j) change(side->data() + j * size);
    }
  };
  for (Index k = 0; k < size; ++k) {
    Index pivot = k;
    for (Index i = k + 1; i < size; ++i) {
      if (std::abs(matrix(i, k)) > std::abs(matrix(pivot, k))) pivot = i;
    }
    onBoth([&](double* column) { std::swap(column[k], column[pivot]); });
    const VectorN multiples = matrix.col(k);
    onBoth([&](double* column) {
      const double scaledEntry = column[k] / multiples[k];
      addMultiple(column, multiples.data(), -scaledEntry, size);
      column[k] = scaledEntry;
    });
  }
  return right;
}

}  // namespace furiko
