#pragma once

#include <array>
#include <complex>

#include "maths/matrix.hpp"

namespace furiko {

/// Roots of the characteristic polynomial (Faddeev–LeVerrier, then Durand–Kerner). Enough for a
/// plot of a handful of poles, at a fraction of the download of Eigen's solver, which tests it.
template <int Size>
std::array<std::complex<double>, Size> eigenvalues(const Matrix<Size>& matrix) {
  constexpr int kSweeps = 200;

  std::array<double, Size> coefficients{};  // Of s^(Size − 1) down to s^0.
  Matrix<Size> adjugateTerm = Matrix<Size>::Identity();
  for (int k = 0; k < Size; ++k) {
    adjugateTerm = product(matrix, adjugateTerm);
    coefficients[k] = -adjugateTerm.trace() / (k + 1);
    adjugateTerm.diagonal().array() += coefficients[k];
  }

  std::array<std::complex<double>, Size> roots{};
  std::complex<double> spiral = 10;
  for (auto& root : roots) root = spiral *= std::complex<double>(0.4, 0.9);
  for (int sweep = 0; sweep < kSweeps; ++sweep) {
    for (int i = 0; i < Size; ++i) {
      std::complex<double> value = 1;
      std::complex<double> slope = 1;
      for (int k = 0; k < Size; ++k) {
        value = value * roots[i] + coefficients[k];
        if (k != i) slope *= roots[i] - roots[k];
      }
      if (std::norm(slope) > 0) roots[i] -= value * std::conj(slope) / std::norm(slope);
    }
  }
  return roots;
}

}  // namespace furiko
