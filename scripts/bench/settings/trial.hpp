#pragma once

#include "control/settings.hpp"
#include "seeded_rigs.hpp"

namespace furiko {

struct Outcome {
  bool stands;
  double
      cost;  ///< s: time, and effort at the task's price. A failure costs twice the time allowed.
};

inline Family familyOf(int index) { return static_cast<Family>(index % kFamilyNames.size()); }

/// Case `index` is a rig and one of four errands: from hanging, from a random state, after a hard
/// knock, or to another goal. Every third has a delay and encoders. `seed` is the planner's.
Outcome runTrial(int index, const Settings& settings, std::uint32_t seed);

}  // namespace furiko
