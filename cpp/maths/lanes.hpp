// Four floats that move as one: a WebAssembly SIMD value. The planner puts a candidate in each
// lane. Only exactly rounded operations are used, so every browser computes the same bits.
#pragma once

#include <bit>
#include <cstdint>

#include "maths/scalar.hpp"

namespace furiko {

inline constexpr int kLanes = 4;

/// All ones in each lane where a comparison holds.
using LaneMask = std::int32_t __attribute__((vector_size(16)));

struct Lanes {
  using Floats = float __attribute__((vector_size(16)));

  Lanes() = default;
  FURIKO_INLINE explicit Lanes(Floats lanes) : values(lanes) {}

  /// Implicit, so that equations can mix constants with lanes.
  // NOLINTNEXTLINE(google-explicit-constructor)
  FURIKO_INLINE Lanes(double value) : values(static_cast<float>(value) - Floats{}) {}

  double operator[](int lane) const { return values[lane]; }
  void set(int lane, double value) { values[lane] = static_cast<float>(value); }

  Floats values;
};

FURIKO_INLINE Lanes operator+(Lanes a, Lanes b) { return Lanes(a.values + b.values); }
FURIKO_INLINE Lanes operator-(Lanes a, Lanes b) { return Lanes(a.values - b.values); }
FURIKO_INLINE Lanes operator*(Lanes a, Lanes b) { return Lanes(a.values * b.values); }
FURIKO_INLINE Lanes operator/(Lanes a, Lanes b) { return Lanes(a.values / b.values); }
FURIKO_INLINE Lanes operator-(Lanes a) { return Lanes(-a.values); }
FURIKO_INLINE Lanes& operator+=(Lanes& a, Lanes b) { return a = a + b; }
FURIKO_INLINE LaneMask operator<(Lanes a, Lanes b) { return a.values < b.values; }
FURIKO_INLINE LaneMask operator>(Lanes a, Lanes b) { return a.values > b.values; }

FURIKO_INLINE Lanes select(LaneMask condition, Lanes yes, Lanes no) {
  return Lanes(condition ? yes.values : no.values);
}

FURIKO_INLINE bool anyOf(LaneMask condition) {
  return (condition[0] | condition[1] | condition[2] | condition[3]) != 0;
}

FURIKO_INLINE Lanes larger(Lanes a, Lanes b) { return select(a < b, b, a); }
FURIKO_INLINE Lanes smaller(Lanes a, Lanes b) { return select(b < a, b, a); }
FURIKO_INLINE Lanes magnitude(Lanes a) { return larger(a, -a); }
FURIKO_INLINE Lanes clipped(Lanes a, Lanes limit) { return smaller(larger(a, -limit), limit); }

FURIKO_INLINE Lanes squareRoot(Lanes a) {
  for (int lane = 0; lane < kLanes; ++lane) a.values[lane] = std::sqrt(a.values[lane]);
  return a;
}

/// Adding this rounds a float to a whole number, and leaves that number in its lowest bits.
inline constexpr double kRoundingShift = 0x1.8p23;

FURIKO_INLINE Lanes wrapped(Lanes angle) {
  return angle - 2 * kPi * ((angle * (0.5 / kPi) + kRoundingShift) - kRoundingShift);
}

/// Within 3e-5: Taylor series about the nearest multiple of π, so exact where a rig balances.
FURIKO_INLINE void sineAndCosine(Lanes angle, Lanes& sine, Lanes& cosine) {
  const Lanes shifted = angle * (1 / kPi) + kRoundingShift;
  const Lanes x = angle - kPi * (shifted - kRoundingShift);
  const LaneMask sign = std::bit_cast<LaneMask>(shifted.values) << 31;
  const auto flipped = [sign](Lanes value) {
    return Lanes(std::bit_cast<Lanes::Floats>(std::bit_cast<LaneMask>(value.values) ^ sign));
  };
  const Lanes x2 = x * x;
  const Lanes x4 = x2 * x2;
  sine = flipped(x) *
         ((1 - x2 * (1.0 / 6)) + x4 * ((1.0 / 120 - x2 * (1.0 / 5040)) + x4 * (1.0 / 362880)));
  cosine = flipped((1 - x2 * 0.5) + x4 * ((1.0 / 24 - x2 * (1.0 / 720)) + x4 * (1.0 / 40320)));
}

/// For x ≥ 0, within 3e-4: π/4 plus the Taylor series at (x − 1)/(x + 1), its last terms adjusted
/// to meet the ends.
FURIKO_INLINE Lanes arctangent(Lanes x) {
  const Lanes t = (x - 1) / (x + 1);
  const Lanes t2 = t * t;
  return kPi / 4 + t * (0.9992 + t2 * (-0.3212 + t2 * (0.1463 + t2 * (kPi / 4 - 0.8243))));
}

}  // namespace furiko
