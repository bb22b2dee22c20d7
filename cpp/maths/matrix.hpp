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

/// A⁻¹ B, by elimination with partial pivoting. Eigen's own LU brings in its blocked kernels.
MatrixN solve(MatrixN A, MatrixN B);

/// (A + Aᵀ) / 2: a covariance or a cost-to-go, without the asymmetry that rounding leaves.
MatrixN symmetric(const MatrixN& A);

}  // namespace furiko
