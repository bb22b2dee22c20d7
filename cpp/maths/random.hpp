#pragma once

#include <cstdint>

namespace furiko {

/// SplitMix64 (Steele, Lea and Flood). The standard distributions differ between libraries, and a
/// seeded run must not.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  double uniform(double low, double high) {
    state_ += 0x9e3779b97f4a7c15U;
    std::uint64_t bits = state_;
    bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
    bits ^= bits >> 31U;
    return low + (high - low) * static_cast<double>(bits >> 11U) * 0x1p-53;
  }

  double sign() { return uniform(-1, 1) < 0 ? -1 : 1; }

 private:
  std::uint64_t state_;
};

}  // namespace furiko
