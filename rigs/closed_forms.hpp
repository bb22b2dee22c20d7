#pragma once

#include <vector>

#include "acrobot/rig.hpp"
#include "double-pendulum/rig.hpp"
#include "orbit/rig.hpp"
#include "pendubot/rig.hpp"
#include "twin-rotary/rig.hpp"

namespace furiko {

/// The engine and the shared tests both read this list.
template <template <class...> class List>
using EveryClosedForm = List<TwinRotaryRig, DoublePendulumRig, PendubotRig, AcrobotRig, OrbitRig>;

const std::vector<Blueprint>& closedForms();

}  // namespace furiko
