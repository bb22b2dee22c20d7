// Rigs of the kinds that labs build, with proportions, motors and losses drawn from a seed.
#pragma once

#include <array>
#include <memory>

#include "maths/random.hpp"
#include "plants/tree/description.hpp"
#include "simulation/rig.hpp"

namespace furiko {

/// The last three are closed forms, and the rest trees.
enum class Family {
  kPendulum,
  kCartPole,
  kDoubleCartPole,
  kTripleCartPole,
  kRotary,
  kDoubleRotary,
  kFlywheel,
  kArm,
  kTwinRotary,
  kPendubot,
  kAcrobot,
};

/// In the order of the enumeration.
inline constexpr std::array kFamilyNames{
    "pendulum", "cart-pole", "double cart-pole", "triple cart-pole", "rotary", "double rotary",
    "flywheel", "arm",       "twin rotary",      "pendubot",         "acrobot"};

TreeDescription seededTree(Family family, Random& random);
std::unique_ptr<Rig> seededRig(Family family, Random& random);

}  // namespace furiko
