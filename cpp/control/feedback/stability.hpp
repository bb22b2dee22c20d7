// How well a balancer holds a plant, which may differ from the one that it was designed for.
#pragma once

#include "control/feedback/balancer.hpp"
#include "maths/eigenvalues.hpp"

namespace furiko {

/// Cyclic positions have no poles here.
struct Stability {
  Eigenvalues openPoles;    ///< 1/s
  Eigenvalues closedPoles;  ///< 1/s, of the sampled loop without delay
  double recoverableTilt;   ///< rad: any one link may be let go from here, and is caught
};

Stability stabilityOf(const Balancer& balancer, const AnyPlant& plant);

}  // namespace furiko
