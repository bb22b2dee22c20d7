// Functions of doubles that lanes.hpp repeats for four floats, so that one text of a plant's
// equations serves both.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

/// Hot loops are short and of fixed length; the rest of the engine is compiled for size.
#ifdef __clang__
#define FURIKO_UNROLL _Pragma("clang loop unroll(full)")
#define FURIKO_VECTORISE _Pragma("clang loop vectorize(enable)")
#else
#define FURIKO_UNROLL  // GCC unrolls them unasked at -O3.
#define FURIKO_VECTORISE
#endif
#define FURIKO_INLINE [[gnu::always_inline]] inline

namespace furiko {

inline constexpr double kPi = std::numbers::pi;
inline constexpr double kInfinity = std::numeric_limits<double>::infinity();

template <class T>
FURIKO_INLINE T square(T value) {
  return value * value;
}

/// The same direction, within ±π.
inline double wrapped(double angle) { return angle - 2 * kPi * std::rint(angle / (2 * kPi)); }

inline double clipped(double value, double limit) { return std::clamp(value, -limit, limit); }
inline double magnitude(double value) { return std::abs(value); }
inline double larger(double first, double second) { return std::max(first, second); }
inline double squareRoot(double value) { return std::sqrt(value); }
/// std::exp and std::log would each add a table of 2 KB or more to what a homepage loads.
inline double exponential(double value) { return 1 + std::expm1(value); }

inline double arctangent(double value) { return std::atan(value); }
inline double select(bool condition, double yes, double no) { return condition ? yes : no; }
inline bool anyOf(bool condition) { return condition; }

inline void sineAndCosine(double angle, double& sine, double& cosine) {
  sine = std::sin(angle);
  cosine = std::cos(angle);
}

}  // namespace furiko
