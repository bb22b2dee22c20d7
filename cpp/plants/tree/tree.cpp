#include "plants/tree/tree.hpp"

#include <Eigen/Geometry>
#include <utility>

#include "plants/tree/reach.hpp"

namespace furiko {
namespace {

static_assert(HasMomenta<Tree>);

const double* run(Machine<double>& machine, const VectorN& state, const VectorN& inputs = {}) {
  double* to = machine.inputs();
  for (const double value : state) *to++ = value;
  for (const double value : inputs) *to++ = value;
  return machine.run();
}

VectorN listOf(const double* values, int count) {
  VectorN list(count);
  for (int i = 0; i < count; ++i) list[i] = values[i];
  return list;
}

MatrixN tableOf(const double* values, int rows, int columns) {
  return Eigen::Map<const MatrixN>(values, rows, columns);
}

/// Finds forces f within their bounds that bring `values` + mobility × f to the targets, where the
/// bounds allow, and adds that effect to `values`. Projected Gauss–Seidel.
void pushTowards(const VectorN& targets, const MatrixN& mobility, const VectorN& least,
                 const VectorN& most, VectorN& values) {
  constexpr int kMostSweeps = 100;
  constexpr double kTolerance = 1e-14;
  const Eigen::Index size = values.size();
  VectorN forces = VectorN::Zero(size);
  for (int sweep = 0; sweep < kMostSweeps; ++sweep) {
    bool hasSettled = true;
    for (Eigen::Index j = 0; j < size; ++j) {
      if (least[j] == most[j]) continue;
      const double force =
          std::clamp(forces[j] + (targets[j] - values[j]) / mobility(j, j), least[j], most[j]);
      const double change = force - std::exchange(forces[j], force);
      for (Eigen::Index i = 0; i < size; ++i) values[i] += mobility(i, j) * change;
      hasSettled = hasSettled && !(std::abs(change) > kTolerance * std::abs(force));
    }
    if (hasSettled) return;
  }
}

}  // namespace

Tree::Shared::Shared(const TreeDescription& description, double timeStep)
    : skeleton(description),
      exact(exactEquations(skeleton)),
      smooth(smoothEquations(skeleton)),
      stickingTime(std::max(0.004, 2 * timeStep)) {}

Tree::Tree(const TreeDescription& description, double timeStep)
    : Tree(std::make_shared<const Shared>(description, timeStep)) {}

Tree::Tree(std::shared_ptr<const Shared> shared)
    : AnyPlant(shared->skeleton.layout()),
      shared_(std::move(shared)),
      mobilities_(VectorN::Ones(layout().joints)),
      accelerations_(shared_->exact.accelerations),
      inverseMass_(shared_->exact.inverseMass),
      momenta_(shared_->exact.momenta),
      jacobian_(shared_->smooth.jacobian) {
  const int joints = layout().joints;
  for (const Joint& joint : layout().joint) hasFriction_ = hasFriction_ || joint.friction > 0;
  Tree::vary(VectorN::Ones(joints));
  const VectorN hanging = skeleton().hanging();
  mobilities_ = Tree::inverseMass(hanging).diagonal();
  hangingEnergies_ = segmentEnergies(joined(hanging, VectorN::Zero(joints)));
  // The Jacobian leaves dry friction out, but must not divide by a smoothing of zero.
  jacobian_.inputs()[layout().states() + layout().motors] = 1;
}

std::unique_ptr<Tree> Tree::copy() const { return std::unique_ptr<Tree>(new Tree(shared_)); }

VectorN Tree::settings() const {
  const int joints = layout().joints;
  VectorN values(3 * joints);
  for (int j = 0; j < joints; ++j) {
    values[j] = massFactors_[j];
    values[joints + j] = layout().joint[j].friction;
    values[2 * joints + j] = mobilities_[j] / 2;
  }
  return values;
}

void Tree::vary(const VectorN& factors) {
  massFactors_ = factors;
  VectorN values = settings();
  values.segment(layout().joints, layout().joints).setZero();
  for (Machine<double>* machine : {&accelerations_, &inverseMass_, &momenta_, &jacobian_}) {
    machine->set(values);
  }
}

VectorN Tree::step(Integrator method, const VectorN& state, const VectorN& inputs,
                   double timeStep) const {
  VectorN next = integrate<Tree>(method, *this, state, inputs, timeStep);
  applyEndStops(next);
  return next;
}

VectorN Tree::smoothAccelerations(const VectorN& state, const VectorN& inputs) const {
  return listOf(run(accelerations_, state, inputs), layout().joints);
}

VectorN Tree::accelerations(const VectorN& state, const VectorN& inputs) const {
  VectorN result = smoothAccelerations(state, inputs);
  if (hasFriction_) addDryFriction(state, result);
  return result;
}

void Tree::addDryFriction(const VectorN& state, VectorN& accelerations) const {
  VectorN limits(layout().joints);
  for (int j = 0; j < layout().joints; ++j) limits[j] = layout().joint[j].friction;
  pushTowards(ratesOf(state) / -shared_->stickingTime, inverseMass(positionsOf(state)), -limits,
              limits, accelerations);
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
  const MatrixN mobility = inverseMass(stops);
  pushTowards(stops, mobility, least, most, positions);
  pushTowards(VectorN::Zero(joints), mobility, least, most, rates);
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

MatrixN Tree::inverseMass(const VectorN& positions) const {
  return tableOf(run(inverseMass_, positions), layout().joints, layout().joints);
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
        massFactors_[j] * (kinetic + potential) +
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
