#pragma once

#include <array>
#include <complex>

#include "maths/matrix.hpp"

namespace furiko {

struct Eigenvalues {
  std::array<std::complex<double>, kMostValues> values;
  std::size_t count;

  const std::complex<double>* begin() const { return values.data(); }
  const std::complex<double>* end() const { return values.data() + count; }
};

Eigenvalues eigenvalues(const MatrixN& matrix);

}  // namespace furiko
