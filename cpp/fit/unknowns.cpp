#include "fit/unknowns.hpp"

#include <Eigen/Geometry>

#include "fit/mass.hpp"

namespace furiko::fit {
namespace {

// Standard deviations of a first guess. Those of amounts are of their logarithms.
constexpr double kMassDoubt = 0.25;
constexpr double kCentreDoubt = 0.3;     ///< Of its distance from the axis
constexpr double kSidewaysDoubt = 0.02;  ///< Across, as a share of the radius: about a degree
constexpr double kSpreadDoubt = 0.8;
constexpr double kLossDoubt = 2;  ///< Nobody guesses friction well.
constexpr double kSpringDoubt = 0.7;
constexpr double kDatasheetDoubt = 0.15;
constexpr double kScaleDoubt = 0.5;
constexpr double kLagDoubt = 0.03;  ///< s

/// Shares of a part's radius, of its square and of a loss's size. Under these the prior is on the
/// amount itself and no longer on its logarithm, so zero is a fair guess.
constexpr double kSmallDistance = 0.2;
constexpr double kSmallSpread = 0.04;
constexpr double kSmallLoss = 0.01;

double logRatio(double value, double guess, double small) {
  return std::asinh(value / small) - std::asinh(guess / small);
}

}  // namespace

Unknowns::Unknowns(const Experiment& experiment, const Reading& reading)
    : base(reading), experiment_(&experiment), joints_(experiment.joints()) {
  entries_.resize(atOffset(experiment.logs(), 0));
  for (int body = 0, j = 0; j < joints_; ++body) {
    if (!experiment.guess.bodies[body].joint) continue;
    addMass(j, body);
    addJoint(j++, reading);
  }
  for (int m = 0; m < experiment.motors(); ++m) addMotor(m, reading);
  entries_[atLag()] = {0, 1 / experiment.slowest, kLagDoubt, experiment.isDriven};
  for (int log = 0; log < experiment.logs(); ++log) {
    for (int j = 0; j < joints_; ++j) {
      const double stride = experiment.strides[j];
      const bool matters = !experiment.layout.joint[j].isCyclic;
      entries_[atOffset(log, j)] = {reading.offsets[log][j], stride, stride, matters};
    }
  }
  values = guesses_ = guesses();
  values[atLag()] = reading.lag;
}

void Unknowns::addMass(int joint, int body) {
  const JointDescription& own = jointOf(experiment_->guess, body);
  const Lump lump = lumpOf(experiment_->guess, body);
  const Vector<3> offset = lump.centre - own.anchor;
  const Vector<3> across = offset - offset.dot(own.axis) * own.axis;
  const double radius = std::max(std::sqrt(offset.squaredNorm() + lump.spread.trace()), 1e-3);
  const bool isOffAxis = across.norm() > 0.03 * radius;
  const Vector<3> out = isOffAxis ? across.normalized() : own.axis.unitOrthogonal();
  Matrix<3> axes;
  axes << out, own.axis.cross(out), own.axis;
  parts_.push_back({body, own.anchor, axes, radius, isOffAxis, 0, 0});
  if (lump.mass == 0) return;

  entries_[at(joint, kMass)] = {lump.mass, lump.mass, kMassDoubt, true};
  for (int i = 0; i < 3; ++i) {
    const double centre = axes.col(i).dot(offset);
    const double variance = std::max(0.0, axes.col(i).dot(lump.spread * axes.col(i)));
    // A balanced wheel stays balanced, or it would become a link.
    const bool mayMove = isOffAxis || experiment_->isLink(joint);
    const double doubt = i == 0 && isOffAxis ? kCentreDoubt : kSidewaysDoubt * radius;
    entries_[at(joint, kMoment + i)] = {lump.mass * centre, lump.mass * radius, doubt, mayMove};
    entries_[at(joint, kSecondMoment + i)] = {lump.mass * (variance + square(centre)),
                                              lump.mass * square(radius), kSpreadDoubt, true};
  }
}

void Unknowns::addJoint(int joint, const Reading& reading) {
  Part& part = parts_[joint];
  const JointDescription& own = jointOf(experiment_->guess, part.body);
  const Joint& stops = experiment_->layout.joint[joint];
  const double inertia = experiment_->inertias[joint];
  const double rate = experiment_->slowest;
  const double stride = experiment_->strides[joint];
  const double stiffness = inertia * square(rate);
  const bool feelsForces = !experiment_->layout.isImposed(joint);
  const bool hasSpring = own.stiffness > 0 && feelsForces;
  part.middle = own.stiffness > 0 ? own.springRest : stops.middle();
  part.reach = stops.hasRange() ? stops.halfRange() / 2 : stride * kPi / 2;

  entries_[at(joint, kDamping)] = {own.damping, inertia * rate, kLossDoubt, feelsForces};
  entries_[at(joint, kFriction)] = {own.friction, stiffness * stride, kLossDoubt, feelsForces};
  entries_[at(joint, kArmature)] = {own.armature, inertia, own.armature > 0 ? 0.5 : kLossDoubt,
                                    feelsForces};
  entries_[at(joint, kStiffness)] = {own.stiffness, stiffness,
                                     hasSpring ? kSpringDoubt : kLossDoubt, hasSpring};
  entries_[at(joint, kPreload)] = {
      0, stiffness * stride, 0.2 * stride * (hasSpring ? own.stiffness : stiffness), hasSpring};
  const double scale = reading.scales[joint];
  entries_[at(joint, kScale)] = {scale, std::abs(scale), kScaleDoubt, false};
}

void Unknowns::addMotor(int motor, const Reading& reading) {
  const Motor& own = experiment_->layout.motor[motor];
  if (own.type == Motor::Type::kVoltage) {
    entries_[atMotor(motor, kGain)] = {own.gain(), std::abs(own.gain()), kDatasheetDoubt, true};
    entries_[atMotor(motor, kDrag)] = {own.drag(), own.drag(), kDatasheetDoubt, true};
  }
  const double scale = reading.inputScales[motor];
  entries_[atMotor(motor, kInputScale)] = {scale, std::abs(scale), 2 * kScaleDoubt, false};
  // A limit may be a token, so this is the input that would swing the joint by a stride.
  const double push =
      square(experiment_->slowest) * experiment_->strides[own.joint] *
      (own.imposesMotion() ? 1 : experiment_->inertias[own.joint] / std::abs(own.gain()));
  entries_[atMotor(motor, kInputOffset)] = {reading.inputOffsets[motor], push, push, false};
}

bool Unknowns::changesRig(int index) const {
  if (index < at(joints_, 0)) return index % kOfEachJoint != kScale;
  return index < atLag() && (index - at(joints_, 0)) % kOfEachMotor <= kDrag;
}

std::vector<int> Unknowns::free() const {
  std::vector<int> indices;
  for (int i = 0; i < values.size(); ++i) {
    if (isFree(i)) indices.push_back(i);
  }
  return indices;
}

void Unknowns::hold(int index, double value) {
  values[index] = value;
  entries_[index].isFree = false;
}

void Unknowns::expect(int index, double value, double deviation) {
  values[index] = guesses_[index] = entries_[index].guess = value;
  entries_[index].deviation = deviation;
}

VectorXd Unknowns::guesses() const {
  VectorXd x(entries_.size());
  for (int i = 0; i < x.size(); ++i) x[i] = entries_[i].guess;
  return x;
}

Vector<3> Unknowns::centreOf(const VectorXd& x, int joint) const {
  const int mass = at(joint, kMass);
  const int moment = at(joint, kMoment);
  return isFree(moment) ? x.segment<3>(moment) / x[mass]
                        : guesses_.segment<3>(moment) / guess(mass);
}

Vector<3> Unknowns::variancesOf(const VectorXd& x, int joint) const {
  return x.segment<3>(at(joint, kSecondMoment)) / x[at(joint, kMass)] -
         centreOf(x, joint).cwiseAbs2();
}

/// The gain is n Kt / R, and the drag is n Kt times that.
Motor Unknowns::motorAt(const VectorXd& x, int motor) const {
  Motor own = experiment_->guess.motors[motor];
  if (own.type != Motor::Type::kVoltage) return own;
  own.torqueConstant = x[atMotor(motor, kDrag)] / x[atMotor(motor, kGain)] / own.gear;
  own.resistance = own.gear * own.torqueConstant / x[atMotor(motor, kGain)];
  return own;
}

TreeDescription Unknowns::rigAt(const VectorXd& x) const {
  TreeDescription rig = experiment_->guess;
  for (int j = 0; j < joints_; ++j) {
    const Part& part = parts_[j];
    if (isFree(at(j, kMass))) {
      reshape(rig, part.body, x[at(j, kMass)], part.anchor + part.axes * centreOf(x, j), part.axes,
              variancesOf(x, j));
    }
    JointDescription& joint = jointOf(rig, part.body);
    joint.damping = x[at(j, kDamping)];
    joint.friction = x[at(j, kFriction)];
    joint.armature = x[at(j, kArmature)];
    joint.stiffness = x[at(j, kStiffness)];
    if (const double preload = x[at(j, kPreload)]; preload != 0 || joint.stiffness > 0) {
      joint.stiffness = std::max(joint.stiffness, 1e-6 * std::abs(preload) / part.reach);
      joint.springRest = part.middle + preload / joint.stiffness;
    }
  }
  for (int m = 0; m < experiment_->motors(); ++m) rig.motors[m] = motorAt(x, m);
  return rig;
}

Reading Unknowns::readingAt(const VectorXd& x) const {
  Reading reading = base;
  for (int j = 0; j < joints_; ++j) reading.scales[j] = x[at(j, kScale)];
  for (int m = 0; m < experiment_->motors(); ++m) {
    reading.inputScales[m] = x[atMotor(m, kInputScale)];
    reading.inputOffsets[m] = x[atMotor(m, kInputOffset)];
  }
  reading.lag = x[atLag()];
  for (int log = 0; log < experiment_->logs(); ++log) {
    reading.offsets[log] = x.segment(atOffset(log, 0), joints_);
  }
  return reading;
}

VectorXd Unknowns::departures(const VectorXd& x) const {
  VectorXd z = x - guesses_;
  const auto byRatio = [&](int i) { z[i] = isFree(i) ? std::log(x[i] / guess(i)) : 0; };
  for (int j = 0; j < joints_; ++j) {
    byRatio(at(j, kMass));
    byRatio(at(j, kScale));
    if (isFree(at(j, kMass))) {
      z.segment<3>(at(j, kMoment)) = centreOf(x, j) - centreOf(guesses_, j);
      if (parts_[j].isOffAxis) {
        z[at(j, kMoment)] = logRatio(centreOf(x, j)[0], centreOf(guesses_, j)[0],
                                     kSmallDistance * parts_[j].radius);
      }
      const Vector<3> now = variancesOf(x, j);
      const Vector<3> then = variancesOf(guesses_, j);
      const double small = kSmallSpread * square(parts_[j].radius);
      for (int i = 0; i < 3; ++i) z[at(j, kSecondMoment + i)] = logRatio(now[i], then[i], small);
    }
    for (int i = at(j, kDamping); i <= at(j, kStiffness); ++i) {
      z[i] = logRatio(x[i], guess(i), kSmallLoss * size(i));
    }
  }
  for (int m = 0; m < experiment_->motors(); ++m) {
    byRatio(atMotor(m, kInputScale));
    if (!isFree(atMotor(m, kGain))) continue;
    const Motor now = motorAt(x, m);
    const Motor& then = experiment_->guess.motors[m];
    z[atMotor(m, kGain)] = std::log(now.torqueConstant / then.torqueConstant);
    z[atMotor(m, kDrag)] = std::log(now.resistance / then.resistance);
  }
  for (int i = 0; i < z.size(); ++i) z[i] = isFree(i) ? z[i] / entries_[i].deviation : 0;
  return z;
}

VectorXd Unknowns::margins(const VectorXd& x) const {
  VectorXd margin = VectorXd::Ones(x.size());
  for (int j = 0; j < joints_; ++j) {
    if (isFree(at(j, kMass))) {
      margin.segment<3>(at(j, kSecondMoment)) = variancesOf(x, j) / square(parts_[j].radius);
    }
    for (int i = at(j, kDamping); i <= at(j, kStiffness); ++i) margin[i] = x[i] / size(i);
    if (const int i = at(j, kStiffness); guess(i) == 0) {
      const double needed = x[at(j, kPreload)] / parts_[j].reach;
      margin[i] = (x[i] - needed) / size(i);
      margin[at(j, kPreload)] = (x[i] + needed) / size(i);
    }
  }
  return margin;
}

VectorXd Unknowns::madePossible(VectorXd x) const {
  for (int j = 0; j < joints_; ++j) {
    if (isFree(at(j, kMass))) {
      x.segment<3>(at(j, kSecondMoment)) -= x[at(j, kMass)] * variancesOf(x, j).cwiseMin(0);
    }
    for (int i = at(j, kDamping); i <= at(j, kStiffness); ++i) x[i] = std::max(x[i], 0.0);
    if (const int i = at(j, kStiffness); guess(i) == 0) {
      x[at(j, kPreload)] = clipped(x[at(j, kPreload)], x[i] * parts_[j].reach);
    }
  }
  return x;
}

}  // namespace furiko::fit
