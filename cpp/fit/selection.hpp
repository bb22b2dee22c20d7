// Which unknowns a fit keeps: it tries more than the guess has, and then drops what the logs do not
// ask for. Each function changes the unknowns, after which the fit needs more rounds.
#pragma once

#include "fit/shooting.hpp"

namespace furiko::fit {

/// Frees the inputs' offsets, and a spring on each cart or arm that has none: its cable.
void widen(const Experiment& experiment, Unknowns& unknowns);

/// Takes those away again unless they lessen the error clearly, and likewise any friction or
/// armature that the guess lacks. Rounds each scale and zero that is near a usual one.
void narrow(const Experiment& experiment, Shooting& fit);

}  // namespace furiko::fit
