#pragma once

#include <Eigen/Core>

namespace furiko {

template <int Rows, int Columns = Rows>
using Matrix = Eigen::Matrix<double, Rows, Columns>;

template <int Size>
using Vector = Matrix<Size, 1>;

template <int Size>
using RowVector = Matrix<1, Size>;

/// The product, coefficient by coefficient. From 8 rows on, Eigen's `*` brings in a blocked kernel
/// that is no faster at our sizes and that a homepage would have to download.
template <int Rows, int Inner, int Columns>
Matrix<Rows, Columns> product(const Matrix<Rows, Inner>& left,
                              const Matrix<Inner, Columns>& right) {
  return left.lazyProduct(right);
}

template <int Rows, int Columns>
Matrix<Columns, Rows> transposed(const Matrix<Rows, Columns>& matrix) {
  return matrix.transpose();
}

/// Removes the asymmetry that rounding leaves in a covariance or a cost-to-go.
template <int Size>
Matrix<Size> symmetrised(const Matrix<Size>& matrix) {
  return (matrix + matrix.transpose()) / 2;
}

}  // namespace furiko
