#pragma once

#include <array>

#include "control/feedback/balancer.hpp"

namespace furiko {

/// For each link, how hard it is poked, as the largest change of any link's rate, in rad/s.
struct PokeRates {
  std::array<double, kMostJoints> nudge;  ///< The controller catches it.
  std::array<double, kMostJoints> knock;  ///< The link goes over.
  double limit = 60;                      ///< The largest allowed
};

/// N·s at a link's tip, or along a slide.
struct Impulses {
  double nudge;  ///< The controller catches it.
  double knock;  ///< The link goes over, or the slide runs far.
  double limit;  ///< The largest allowed.
};

/// rad/s: that change for 1 N·s at a link's tip, when hanging.
double pokeRateOf(const AnyPlant& plant, int link);

/// For each joint, the rate past which a hand cannot speed it up. A link's is that at which it
/// alone has the energy of the whole rig upright, or a knock's if that is more. So no visitor can
/// wind a rig up to more than a few times that energy.
VectorN handRatesOf(const AnyPlant& plant, const PokeRates& pokes);

/// Found by trying pokes on the balancer, where there is one.
PokeRates naturalPokeRates(const AnyPlant& plant, const Scales& scales, const Balancer* balancer);

/// The same for one slide.
Impulses slideImpulsesOf(const AnyPlant& plant, const Scales& scales, const Balancer* balancer,
                         int joint);

}  // namespace furiko
