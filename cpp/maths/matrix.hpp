#pragma once

#include <Eigen/Core>
#include <type_traits>

namespace furiko {

/// The longest list that the engine works on: the estimator's, for a rig with the most joints.
inline constexpr int kMostValues = 24;

/// Sized at run time, yet never on the heap. One type of each keeps the compiled engine small.
using VectorN = Eigen::Matrix<double, Eigen::Dynamic, 1, Eigen::ColMajor, kMostValues, 1>;
using MatrixN = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::ColMajor, kMostValues,
                              kMostValues>;

template <int Rows, int Columns = Rows>
using Matrix = Eigen::Matrix<double, Rows, Columns>;

template <int Size>
using Vector = Matrix<Size, 1>;

template <int Rows, int Inner, int Columns>
Matrix<Rows, Columns> product(const Matrix<Rows, Inner>& left,
                              const Matrix<Inner, Columns>& right) {
  return left.lazyProduct(right);
}

// Eigen's own products and factorisations bring in blocked kernels, which are no faster at our
// sizes and which a homepage would have to download.
MatrixN product(const MatrixN& left, const MatrixN& right);
VectorN product(const MatrixN& left, const VectorN& right);

/// The X of `matrix` X = `right`, by elimination with partial pivoting.
MatrixN solved(MatrixN matrix, MatrixN right);

MatrixN zeros(Eigen::Index rows, Eigen::Index columns);
MatrixN identity(Eigen::Index size);
MatrixN diagonal(const VectorN& values);
MatrixN transposed(const MatrixN& matrix);

/// first + factor × second
MatrixN sum(const MatrixN& first, const MatrixN& second, double factor = 1);
MatrixN scaled(double factor, const MatrixN& matrix);

/// outerᵀ inner outer, without the asymmetry that rounding would leave.
MatrixN sandwich(const MatrixN& outer, const MatrixN& inner);

/// xᵀ matrix x
double quadratic(const MatrixN& matrix, const VectorN& x);

}  // namespace furiko
