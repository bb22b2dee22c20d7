// Discrete-time linear-quadratic regulators with one input.
#pragma once

#include <Eigen/LU>

#include "maths/matrix.hpp"

namespace furiko {

/// x' = a x + b u in continuous time, or the next x in discrete time.
template <int Size>
struct LinearSystem {
  Matrix<Size> a;
  Vector<Size> b;
};

template <int Size>
struct Regulator {
  RowVector<Size> gain;   ///< u = −gain x
  Matrix<Size> costToGo;  ///< From x, the cost still to come is xᵀ costToGo x.
};

/// With the input held over the step: a short series for the exponential, then squarings.
template <int Size>
LinearSystem<Size> discretised(const LinearSystem<Size>& continuous, double step) {
  constexpr double kLongestPiece = 0.01;  // s
  constexpr int kTerms = 4;
  int squarings = 0;
  for (; step > kLongestPiece; step /= 2) ++squarings;

  const Matrix<Size> identity = Matrix<Size>::Identity();
  Matrix<Size> series = identity;
  for (int k = kTerms; k > 1; --k) series = identity + step / k * product(continuous.a, series);
  series *= step;
  LinearSystem<Size> result{identity + product(continuous.a, series),
                            product(series, continuous.b)};
  for (int i = 0; i < squarings; ++i) {
    result.b += product(result.a, result.b);
    result.a = product(result.a, result.a);
  }
  return result;
}

/// One step back in time, for a step's cost of xᵀ diag(stateWeights) x + inputWeight u².
template <int Size>
Regulator<Size> riccatiStep(const LinearSystem<Size>& system, const Vector<Size>& stateWeights,
                            double inputWeight, const Matrix<Size>& costToGo) {
  const RowVector<Size> pull = transposed(product(costToGo, system.b));
  const RowVector<Size> gain = product(pull, system.a) / (inputWeight + pull.dot(system.b));
  const Matrix<Size> closed = system.a - product(system.b, gain);
  Matrix<Size> earlier = product(transposed(closed), product(costToGo, closed)) +
                         inputWeight * product(transposed(gain), gain);
  earlier.diagonal() += stateWeights;
  return {gain, symmetrised(earlier)};
}

/// The steady regulator, by the structured doubling algorithm: each pass doubles the horizon.
/// Where no input can stabilise the system the cost grows without end; the horizon then stops
/// short, so that the gains stay finite.
template <int Size>
Regulator<Size> solveRiccati(const LinearSystem<Size>& system, const Vector<Size>& stateWeights,
                             double inputWeight) {
  constexpr int kMostDoublings = 40;
  constexpr double kTolerance = 1e-12;
  constexpr double kHopelessCost = 1e14;

  Matrix<Size> transition = system.a;
  Matrix<Size> reach = product(system.b, transposed(system.b)) / inputWeight;
  Matrix<Size> cost = stateWeights.asDiagonal();
  for (int i = 0; i < kMostDoublings; ++i) {
    const Eigen::PartialPivLU<Matrix<Size>> factors(Matrix<Size>::Identity() +
                                                    product(reach, cost));
    Matrix<Size> inverse;
    for (int column = 0; column < Size; ++column) {
      inverse.col(column) = Vector<Size>(factors.solve(Vector<Size>::Unit(column)));
    }
    const Matrix<Size> damped = product(inverse, transition);
    const Matrix<Size> growth = product(transposed(transition), product(cost, damped));
    if (!(growth.norm() < kHopelessCost)) break;
    cost = symmetrised<Size>(cost + growth);
    if (growth.norm() <= kTolerance * cost.norm()) break;
    reach += product(product(transition, inverse), product(reach, transposed(transition)));
    transition = product(transition, damped);
  }
  return riccatiStep(system, stateWeights, inputWeight, cost);
}

}  // namespace furiko
