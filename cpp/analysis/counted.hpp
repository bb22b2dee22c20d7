#pragma once

#include "plants/plant.hpp"

namespace furiko {

/// A plant that counts how often its forces are evaluated: the cost of a method, on any processor.
template <Plant P>
class Counted : public P {
 public:
  explicit Counted(const P& plant) : P(plant) {}

  Coordinates<P> accelerations(const State<P>& state, double input) const {
    ++evaluations_;
    return P::accelerations(state, input);
  }

  Coordinates<P> momentumRates(const State<P>& state, double input) const requires HasMomenta<P> {
    ++evaluations_;
    return P::momentumRates(state, input);
  }

  double evaluations() const { return evaluations_; }

 private:
  mutable double evaluations_ = 0;
};

}  // namespace furiko
