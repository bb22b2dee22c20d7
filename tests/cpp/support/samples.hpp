// Seeded samples for property tests.
#pragma once

#include "maths/random.hpp"
#include "plants/plant.hpp"

namespace furiko {

template <class P>
State<P> randomState(Random& random, double fastest) {
  State<P> state;
  for (int i = 0; i < P::kPositions; ++i) {
    state[i] = random.uniform(-kPi, kPi);
    state[P::kPositions + i] = random.uniform(-fastest, fastest);
  }
  return state;
}

}  // namespace furiko
