#include "maths/matrix.hpp"

#include <cmath>
#include <utility>

namespace furiko {

MatrixN solve(MatrixN A, MatrixN B) {
  using Eigen::Index;
  const Index size = A.rows();
  const auto onEachColumn = [&](const auto& change) {
    for (MatrixN* side : {&A, &B}) {
      for (Index j = 0; j < side->cols(); ++j) change(side->data() + j * size);
    }
  };
  for (Index k = 0; k < size; ++k) {
    Index pivot = k;
    for (Index i = k + 1; i < size; ++i) {
      if (std::abs(A(i, k)) > std::abs(A(pivot, k))) pivot = i;
    }
    onEachColumn([&](double* column) { std::swap(column[k], column[pivot]); });
    const VectorN multiples = A.col(k);
    onEachColumn([&](double* column) {
      const double scaled = column[k] / multiples[k];
      for (Index i = 0; i < size && scaled != 0; ++i) column[i] -= scaled * multiples[i];
      column[k] = scaled;
    });
  }
  return B;
}

MatrixN symmetric(const MatrixN& A) { return (A + A.transpose()) / 2; }

}  // namespace furiko
