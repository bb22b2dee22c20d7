// How well a balancer holds a plant, which may differ from the one that it was designed for.
#pragma once

#include <complex>
#include <vector>

#include "control/balancer.hpp"
#include "maths/eigenvalues.hpp"

namespace furiko {

struct Stability {
  std::vector<std::complex<double>> openPoles;    ///< 1/s
  std::vector<std::complex<double>> closedPoles;  ///< 1/s, of the sampled loop without delay
  double recoverableTilt;  ///< rad: any one link may be let go from here, and is caught
};

template <Driven P>
double recoverableTilt(const Balancer<P>& balancer, const P& plant) {
  constexpr int kBisections = 14;
  double held = 1e-5;
  double lost = 1;
  const auto holdsEach = [&](double tilt) {
    for (int link = 0; link < P::kLinks; ++link) {
      if (!balancer.holds(plant, upright<P>() + tilt * State<P>::Unit(link))) return false;
    }
    return true;
  };
  if (!holdsEach(held)) return 0;
  for (int i = 0; i < kBisections; ++i) {
    const double middle = std::sqrt(held * lost);
    (holdsEach(middle) ? held : lost) = middle;
  }
  return held;
}

template <Driven P>
Stability stabilityOf(const Balancer<P>& balancer, const P& plant) {
  constexpr int kSize = kReducedSize<P>;
  const double period = balancer.period();
  const auto open = linearised(plant, upright<P>(), 0);
  const auto sampled = discretised(open, period);
  // The sampled poles z crowd round 1, so find (z − 1) / period instead.
  const Matrix<kSize> closed =
      (sampled.a - product(sampled.b, balancer.regulator().gain) - Matrix<kSize>::Identity()) /
      period;

  Stability result{};
  bool stable = true;
  for (const auto& pole : eigenvalues(open.a)) result.openPoles.push_back(pole);
  for (const auto& shifted : eigenvalues(closed)) {
    const std::complex<double> z = 1.0 + period * shifted;
    result.closedPoles.emplace_back(std::log(std::norm(z)) / (2 * period), std::arg(z) / period);
    stable = stable && std::norm(z) < 1;
  }
  result.recoverableTilt = stable ? recoverableTilt(balancer, plant) : 0;
  return result;
}

}  // namespace furiko
