#include "maths/eigenvalues.hpp"

#include <Eigen/Eigenvalues>

namespace furiko {

Eigenvalues eigenvalues(const MatrixN& matrix) {
  const Eigen::Index size = matrix.rows();
  Eigenvalues result{{}, static_cast<std::size_t>(size)};
  if (!matrix.allFinite()) return result;
  const Eigen::EigenSolver<MatrixN> solver(matrix, false);
  for (Eigen::Index i = 0; i < size; ++i) result.values[i] = solver.eigenvalues()[i];
  return result;
}

}  // namespace furiko
