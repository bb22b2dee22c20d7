// Which unknowns a fit keeps: it tries more than the guess has, and then drops what the logs do not
// ask for. Each function changes the unknowns, after which the fit needs more rounds.
#pragma once

#include "fit/shooting.hpp"

namespace furiko::fit {

/// A zero within 1.5° of a quarter turn is taken to be meant as that, and the rest of the
/// difference to be a centre of mass a little to one side. Few logs can tell the two apart.
void roundZeros(const Experiment& experiment, Unknowns& unknowns);

/// Frees the inputs' offsets, and a spring on each cart or arm that has none: its cable.
void widen(const Experiment& experiment, Unknowns& unknowns);

/// Takes those away again unless they lessen the error clearly, and likewise any friction or
/// armature that the guess lacks. Holds each fitted scale that is a known unit.
void narrow(const Experiment& experiment, Shooting& fit);

}  // namespace furiko::fit
