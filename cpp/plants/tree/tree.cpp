#include "plants/tree/tree.hpp"

#include <Eigen/Geometry>
#include <utility>

#include "plants/contact.hpp"
#include "plants/tree/reach.hpp"

namespace furiko {
namespace {

static_assert(HasMomenta<Tree>);

VectorN listOf(const double* values, int count) {
  VectorN list(count);
  for (int i = 0; i < count; ++i) list[i] = values[i];
  return list;
}

MatrixN tableOf(const double* values, int rows, int columns) {
  return Eigen::Map<const MatrixN>(values, rows, columns);
}

}  // namespace

Tree::Shared::Shared(const TreeDescription& description, double step)
    : skeleton(description),
      exact(exactEquations(skeleton)),
      faulty(smoothEquations(skeleton, Heeds::kFaults)),
      timeStep(step) {}

Tree::Tree(const TreeDescription& description, double timeStep)
    : Tree(std::make_shared<const Shared>(description, timeStep)) {}

Tree::Tree(std::shared_ptr<const Shared> shared)
    : AnyPlant(shared->skeleton.layout(), shared->timeStep),
      shared_(std::move(shared)),
      mobilities_(VectorN::Ones(layout().joints)),
      accelerations_(shared_->exact.accelerations),
      inverseMass_(shared_->exact.inverseMass),
      momenta_(shared_->exact.momenta),
      jacobian_(shared_->faulty.jacobian) {
  const int joints = layout().joints;
  Tree::takeOn({});
  const VectorN hanging = skeleton().hanging();
  mobilities_ = Tree::inverseMass(hanging).diagonal();
  Tree::takeOn({});
  hangingEnergies_ = segmentEnergies(joined(hanging, VectorN::Zero(joints)));
  // Smoothed over so long a time, dry friction leaves nothing in the Jacobian.
  jacobian_.machine.inputs()[layout().states() + layout().motors] = 1e30;
}

std::unique_ptr<Tree> Tree::copy() const { return std::unique_ptr<Tree>(new Tree(shared_)); }

const SmoothEquations& Tree::smooth(Heeds heeds) const {
  if (heeds == Heeds::kFaults) return shared_->faulty;
  std::optional<SmoothEquations>& described = shared_->described;
  if (!described) described = smoothEquations(skeleton(), heeds);
  return *described;
}

void Tree::takeOn(const Faults& faults) {
  bool isAsDescribed = faults.tilt[0] == 0 && faults.tilt[1] == 0;
  std::copy_n(faults.tilt.begin(), JointSetting::kFirst, settings_.begin());
  for (int j = 0; j < layout().joints; ++j) {
    const double friction = layout().joint[j].friction;
    isAsDescribed = isAsDescribed && faults.damping[j] == 0 &&
                    (friction == 0 || skeleton().layout().joint[j].friction > 0);
    const auto set = [&](JointSetting::Kind kind, double value) {
      settings_[JointSetting::index(j, kind)] = value;
    };
    set(JointSetting::kMassFactor, exponential(faults.scale[j]));
    set(JointSetting::kDamping, faults.damping[j]);
    set(JointSetting::kFriction, friction);
    set(JointSetting::kDeceleration, frictionDeceleration(friction, mobilities_[j]));
  }
  hasFriction_ = layout().hasDryFriction();
  heeds_ = isAsDescribed ? Heeds::kDescription : Heeds::kFaults;
  for (LazyMachine* lazy : {&accelerations_, &inverseMass_, &momenta_, &jacobian_}) {
    lazy->isStale = true;
  }
}

const double* Tree::run(LazyMachine& lazy, const VectorN& state, const VectorN& inputs) const {
  if (std::exchange(lazy.isStale, false)) lazy.machine.set(settings());
  double* to = lazy.machine.inputs();
  for (const double value : state) *to++ = value;
  for (const double value : inputs) *to++ = value;
  return lazy.machine.run();
}

VectorN Tree::step(Integrator method, const VectorN& state, const VectorN& inputs,
                   double timeStep) const {
  VectorN next =
      integrate<Tree>(method, *this, state, withinTopSpeeds(state, inputs, timeStep), timeStep);
  applyEndStops(next);
  return next;
}

/// In its last step, an acceleration is cut to what reaches the top speed.
VectorN Tree::withinTopSpeeds(const VectorN& state, VectorN inputs, double timeStep) const {
  for (int m = 0; m < layout().motors; ++m) {
    const Motor& motor = layout().motor[m];
    if (motor.maxSpeed == kInfinity) continue;
    const double rate = state[layout().joints + motor.joint];
    inputs[m] = std::clamp(inputs[m], std::min(0.0, (-motor.maxSpeed - rate) / timeStep),
                           std::max(0.0, (motor.maxSpeed - rate) / timeStep));
  }
  return inputs;
}

VectorN Tree::smoothAccelerations(const VectorN& state, const VectorN& inputs) const {
  return listOf(run(accelerations_, state, inputs), layout().joints);
}

VectorN Tree::accelerations(const VectorN& state, const VectorN& inputs) const {
  VectorN result = smoothAccelerations(state, inputs);
  if (hasFriction_) result = withDryFriction(state, result);
  return result;
}

/// Puts joints back at their stops and ends their motion into them, both by impulses at those
/// joints alone, so that the rest of the rig keeps its momentum.
void Tree::applyEndStops(VectorN& state) const {
  const int joints = layout().joints;
  bool isPast = false;
  for (int j = 0; j < joints; ++j) {
    isPast = isPast || state[j] < layout().joint[j].lower || state[j] > layout().joint[j].upper;
  }
  if (!isPast) return;

  VectorN positions = positionsOf(state);
  VectorN rates = ratesOf(state);
  VectorN stops(joints);
  VectorN least(joints);
  VectorN most(joints);
  for (int j = 0; j < joints; ++j) {
    stops[j] = std::clamp(positions[j], layout().joint[j].lower, layout().joint[j].upper);
    least[j] = positions[j] > stops[j] ? -kInfinity : 0;
    most[j] = positions[j] < stops[j] ? kInfinity : 0;
  }
  const MatrixN response = mobility(stops);
  pushTowards(stops, response, least, most, positions);
  pushTowards(VectorN::Zero(joints), response, least, most, rates);
  for (int j = 0; j < joints; ++j) {
    positions[j] = std::clamp(positions[j], layout().joint[j].lower, layout().joint[j].upper);
  }
  state = joined(positions, rates);
}

VectorN Tree::momenta(const VectorN& state) const {
  return listOf(run(momenta_, state), layout().joints);
}

VectorN Tree::momentumRates(const VectorN& state, const VectorN& inputs) const {
  const int joints = layout().joints;
  const double* drift = run(momenta_, state) + joints;
  return listOf(drift, joints) +
         tableOf(drift + joints, joints, joints) * accelerations(state, inputs);
}

/// The inverse of M as equations.hpp has it: the rates for a unit of each momentum.
MatrixN Tree::mobility(const VectorN& positions) const {
  return tableOf(run(inverseMass_, positions), layout().joints, layout().joints);
}

VectorN Tree::ratesFrom(const VectorN& positions, const VectorN& momenta) const {
  return mobility(positions) * momenta;
}

MatrixN Tree::inverseMass(const VectorN& positions) const {
  MatrixN inverse = mobility(positions);
  for (int m = 0; m < layout().motors; ++m) {
    const Motor& motor = layout().motor[m];
    for (int i = 0; i < layout().joints && motor.imposesMotion(); ++i) inverse(i, motor.joint) = 0;
  }
  return inverse;
}

MatrixN Tree::jacobian(const VectorN& state, const VectorN& inputs) const {
  const int columns = layout().states() + layout().motors;
  return tableOf(run(jacobian_, state, inputs), columns, layout().joints).transpose();
}

VectorN Tree::segmentEnergies(const VectorN& state) const {
  const int joints = layout().joints;
  const Skeleton::Frames frames = skeleton().frames(state);
  std::array<Vector<3>, kMostJoints> spins;
  std::array<Vector<3>, kMostJoints> velocities;  // Of the origins
  VectorN energies(joints);
  for (int j = 0; j < joints; ++j) {
    const Segment& segment = skeleton().segments()[j];
    const Frame& frame = frames[j];
    const double rate = state[joints + j];
    spins[j] = velocities[j] = Vector<3>::Zero();
    if (const int parent = segment.parent; parent >= 0) {
      spins[j] = spins[parent];
      velocities[j] = velocities[parent] + spins[j].cross(frame.origin - frames[parent].origin);
    }
    (segment.joint.isHinge ? spins[j] : velocities[j]) += rate * frame.axis();

    const Vector<3> moment = frame.axes * segment.moment;
    const Vector<3> ownSpin = frame.axes.transpose() * spins[j];
    const double kinetic =
        (segment.mass * velocities[j].squaredNorm() + ownSpin.dot(segment.inertia * ownSpin)) / 2 +
        velocities[j].dot(spins[j].cross(moment));
    const double potential = -skeleton().gravity().dot(segment.mass * frame.origin + moment);
    const JointDescription& joint = segment.joint;
    energies[j] =
        settings_[JointSetting::index(j, JointSetting::kMassFactor)] * (kinetic + potential) +
        (joint.armature * square(rate) + joint.stiffness * square(state[j] - joint.springRest)) / 2;
  }
  return energies;
}

double Tree::energy(const VectorN& state) const {
  return (segmentEnergies(state) - hangingEnergies_).sum();
}

double Tree::linkEnergy(const VectorN& state, int link) const {
  const VectorN energies = segmentEnergies(state) - hangingEnergies_;
  double total = 0;
  for (int j = 0; j < layout().joints; ++j) {
    int owner = j;
    while (owner >= 0 && layout().joint[owner].role != Joint::Role::kLink) {
      owner = skeleton().segments()[owner].parent;
    }
    if (owner == layout().jointOfLink[link]) total += energies[j];
  }
  return total;
}

Points Tree::reach() const { return reachOf(skeleton()); }

std::vector<Frame> Tree::poses(const VectorN& positions) const {
  return skeleton().poses(positions);
}

/// The mass matrix is then singular everywhere, so one pose with nothing lined up shows it.
std::optional<int> Tree::findIdleJoint() const {
  const int joints = layout().joints;
  VectorN pose(joints);
  for (int j = 0; j < joints; ++j) pose[j] = 0.7 + 0.19 * j;
  MatrixN M(joints, joints);
  for (int j = 0; j < joints; ++j) M.col(j) = momenta(joined(pose, VectorN::Unit(joints, j)));

  const VectorN diagonal = M.diagonal();
  for (int k = 0; k < joints; ++k) {
    if (!(M(k, k) > 1e-10 * diagonal[k] + 1e-18)) return k;
    for (int j = k + 1; j < joints; ++j) M.col(j) -= M(k, j) / M(k, k) * M.col(k);
  }
  return {};
}

Vector<3> Tree::pointOn(const VectorN& positions, int link, double fraction) const {
  const int index = layout().jointOfLink[link];
  return skeleton().frames(positions)[index].pointAt(fraction * skeleton().segments()[index].tip);
}

VectorN Tree::pokeLevers(const VectorN& positions, int link, double fraction) const {
  const int index = layout().jointOfLink[link];
  const Skeleton::Frames frames = skeleton().frames(positions);
  const Vector<3> along = frames[index].axes * skeleton().segments()[index].tip;
  const Vector<3> point = frames[index].origin + fraction * along;
  const Vector<3> direction = frames[index].axis().cross(along).normalized();
  VectorN levers = VectorN::Zero(layout().joints);
  for (int j = 0; j <= index; ++j) {
    if (!skeleton().carries(j, index)) continue;
    const Vector<3> axis = frames[j].axis();
    levers[j] =
        direction.dot(layout().joint[j].isHinge ? axis.cross(point - frames[j].origin) : axis);
  }
  return levers;
}

MatrixN Tree::linkTurns(const VectorN& positions) const {
  const Skeleton::Frames frames = skeleton().frames(positions);
  MatrixN turns = MatrixN::Zero(layout().links, layout().joints);
  for (int link = 0; link < layout().links; ++link) {
    const int index = layout().jointOfLink[link];
    for (int j = 0; j <= index; ++j) {
      if (!layout().joint[j].isHinge || !skeleton().carries(j, index)) continue;
      turns(link, j) = frames[j].axis().dot(frames[index].axis());
    }
  }
  return turns;
}

}  // namespace furiko
