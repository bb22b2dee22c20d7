#include "control/estimation/fault_model.hpp"

namespace furiko {
namespace {

// Spreads. A joint's natural force takes it a travel in a falling time (see Scales). A motor's
// gears and back-EMF lose far more than a bearing does.
constexpr double kScale = 0.1;           // Of a size's logarithm
constexpr double kAngle = 0.02;          // rad, of a zero or a tilt
constexpr double kDeadBand = 0.03;       // Of the motor's limit
constexpr double kFriction = 0.1;        // Of the natural force
constexpr double kMotorDamping = 1;      // The same, at a travel in a falling time
constexpr double kBearingDamping = 0.3;  // The same

}  // namespace

VectorN shiftedByZeros(VectorN state, const Faults& faults, double sign) {
  for (int j = 0; j < state.size() / 2; ++j) state[j] += sign * faults.zero[j];
  return state;
}

VectorN pastDeadBands(VectorN commands, const Faults& faults, const Layout& layout) {
  for (int m = 0; m < layout.motors; ++m) {
    commands[m] -= clipped(commands[m], faults.deadBand[layout.motor[m].joint]);
  }
  return commands;
}

FaultModel::FaultModel(std::unique_ptr<AnyPlant> plant, bool learns) : plant_(std::move(plant)) {
  const int joints = layout().joints;
  if (learns && layout().uncertainties > 0) listUnknowns();
  slopes_.A.resize(joints, 2 * joints + count());

  // A table's tilt across a rail, for one, changes nothing. A pose with nothing lined up shows it.
  VectorN pose(2 * joints);
  for (int i = 0; i < 2 * joints; ++i) pose[i] = 0.7 + 0.19 * i;
  linearised(pose, VectorN::Ones(layout().motors),
             Eigen::MatrixXd::Ones(slopes_.A.cols(), slopes_.A.cols()));
  for (int k = count() - 1; k >= 0; --k) {
    if (slopes_.A.col(2 * joints + k).norm() < 1e-4) unknowns_.erase(unknowns_.begin() + k);
  }
}

void FaultModel::listUnknowns() {
  const Scales scales(*plant_);
  const double tau = scales.fallingTime;
  const MatrixN own = layout().ownRates();
  const MatrixN mobility = own * plant_->inverseMass(plant_->posed(VectorN::Zero(layout().links)));
  const auto add = [this](FaultKind kind, int index, double spread, double least = -kInfinity) {
    unknowns_.push_back({kind, index, spread, least / spread});
  };
  // The angles come first: see sift().
  for (int axis = 0; axis < 2; ++axis) add(&Faults::tilt, axis, kAngle);
  for (int j = 0; j < layout().joints; ++j) {
    const Joint& joint = layout().joint[j];
    const bool lifts = layout().links == 0 ? joint.isHinge : joint.role == Joint::Role::kLink;
    if (lifts) add(&Faults::zero, j, kAngle);
  }
  for (int k = 0; k < layout().uncertainties; ++k) add(&Faults::scale, k, kScale);
  for (int j = 0; j < layout().joints; ++j) {
    const Joint& joint = layout().joint[j];
    const int m = layout().motorAt(j);
    if (m >= 0) add(&Faults::deadBand, j, kDeadBand * layout().motor[m].limit, 0);
    if (layout().isImposed(j)) continue;
    const double inertia = 1 / mobility.row(j).dot(own.row(j));
    add(&Faults::friction, j, kFriction * inertia * scales.travels[j] / square(tau),
        -joint.friction);
    add(&Faults::damping, j, (m < 0 ? kBearingDamping : kMotorDamping) * inertia / tau);
  }
}

void FaultModel::bound(std::span<double> coefficients) const {
  constexpr double kMostSpreads = 5;
  constexpr double kMostLoss = 25;  // Spreads: one gearbox loses many times what another does.
  for (int k = 0; k < count(); ++k) {
    const bool isLoss =
        unknowns_[k].kind == &Faults::friction || unknowns_[k].kind == &Faults::damping;
    coefficients[k] = clipped(coefficients[k], isLoss ? kMostLoss : kMostSpreads);
  }
}

/// Breiman's garrote, except on the sizes, which are never exactly right. A zero and a tilt can
/// each pass for the other, so that neither is sure where their sum is: they are judged together.
void FaultModel::sift(std::span<double> coefficients, const Eigen::MatrixXd& covariance) const {
  constexpr double kChance = 3 * 3;  // Squared standard deviations
  const auto shareOf = [](double evidence, double chance) {
    return evidence > chance ? 1 - chance / evidence : 0;
  };
  const int first = layout().states();
  const int angles = static_cast<int>(std::ranges::count_if(unknowns_, &Unknown::isAngle));
  MatrixN values(angles, 1);
  MatrixN errors(angles, angles);
  for (int i = 0; i < angles; ++i) {
    values(i, 0) = coefficients[i];
    for (int j = 0; j < angles; ++j) errors(i, j) = covariance(first + i, first + j);
  }
  const double together =
      shareOf(values.col(0).dot(solve(errors, values).col(0)), kChance + angles);
  for (int k = 0; k < count(); ++k) {
    if (unknowns_[k].kind == &Faults::scale) continue;
    const double evidence = square(coefficients[k]) / covariance(first + k, first + k);
    coefficients[k] *= k < angles ? together : shareOf(evidence, kChance);
  }
}

Faults FaultModel::faultsOf(std::span<const double> coefficients) const {
  // Rounding must not cost a sound plant its fast paths.
  constexpr double kNegligible = 1e-5;
  Faults faults;
  for (int k = 0; k < count(); ++k) {
    const auto& [kind, index, spread, least] = unknowns_[k];
    if (std::abs(coefficients[k]) > kNegligible)
      (faults.*kind)[index] = spread * std::max(least, coefficients[k]);
  }
  return faults;
}

VectorN FaultModel::predicted(const VectorN& reading, const VectorN& commands,
                              double duration) const {
  const VectorN next = plant_->predicted(shiftedByZeros(reading, faults_),
                                         pastDeadBands(commands, faults_, layout()), duration);
  return shiftedByZeros(next, faults_, 1);
}

const FaultModel::Slopes& FaultModel::linearised(const VectorN& reading, const VectorN& commands,
                                                 const Eigen::MatrixXd& covariance) {
  constexpr double kNudge = 1e-4;     // Spreads
  constexpr double kStopping = 0.01;  // s: a joint that friction stops so soon may be stuck.
  const int joints = layout().joints;
  const VectorN state = shiftedByZeros(reading, faults_);
  const VectorN inputs = pastDeadBands(commands, faults_, layout());
  const MatrixN jacobian = plant_->jacobian(state, inputs);
  const VectorN usual = plant_->smoothAccelerations(state, inputs);
  auto& [A, B, stiction] = slopes_;
  std::copy_n(jacobian.data(), 2 * joints * joints, A.data());
  B = jacobian.rightCols(inputs.size());

  // What a force at each joint does.
  const MatrixN own = layout().ownRates();
  const MatrixN response = plant_->inverseMass(positionsOf(state)) * MatrixN(own.transpose());
  const VectorN rates = own * ratesOf(state);
  const auto deviation = [&](int i) { return std::sqrt(covariance(i, i)); };
  stiction = MatrixN::Zero(joints, joints);

  for (int k = 0; k < count(); ++k) {
    const auto& [kind, j, spread, least] = unknowns_[k];
    VectorN slope;
    if (kind == &Faults::friction) {
      const double most = layout().joint[j].friction + spread * deviation(2 * joints + k);
      const double doubt = 2 * deviation(joints + j) + kStopping * most * response(j, j);
      const double way = rates[j] / std::sqrt(square(rates[j]) + square(doubt));
      slope = -way * response.col(j);
      stiction.col(j) = most * (1 - square(way)) * response.col(j);
    } else if (kind == &Faults::damping) {
      slope = -rates[j] * response.col(j);
    } else if (kind == &Faults::zero) {
      slope = -jacobian.col(j);
    } else if (kind == &Faults::deadBand) {
      const int m = layout().motorAt(j);
      slope = (inputs[m] == 0 ? 0 : -std::copysign(1.0, inputs[m])) * B.col(m);
    } else {
      Faults nudged = faults_;
      (nudged.*kind)[j] += kNudge * spread;
      plant_->vary(nudged);
      slope = (plant_->smoothAccelerations(state, inputs) - usual) / (kNudge * spread);
    }
    for (int i = 0; i < joints; ++i) A(i, 2 * joints + k) = spread * slope[i];
  }
  plant_->vary(faults_);
  return slopes_;
}

}  // namespace furiko
