#pragma once

#include "simulation/rigs/double_pendulum.hpp"
#include "simulation/rigs/one_motor.hpp"
#include "simulation/rigs/orbit.hpp"
#include "simulation/rigs/twin_rotary.hpp"

namespace furiko {

/// Every rig, the default first. The engine and the shared tests both read this list.
template <template <class...> class List>
using EveryRig = List<TwinRotaryRig, DoublePendulumRig, PendubotRig, AcrobotRig, OrbitRig>;

}  // namespace furiko
