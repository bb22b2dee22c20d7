#include "simulation/outing.hpp"

#include "control/estimation/estimator.hpp"
#include "control/two_wheeler/pilot.hpp"
#include "maths/random.hpp"

namespace furiko::two_wheeler {
namespace {

/// Leaves out the two poles of the sideways place and speed, which nothing can change.
void dropSideways(Eigenvalues& poles) {
  for (const double sideways : {0.0, -kSidewaysDecay}) {
    const std::span all(poles.values.data(), poles.count--);
    const auto gap = [sideways](std::complex<double> pole) { return std::norm(pole - sideways); };
    const auto nearest = std::ranges::min_element(all, {}, gap);
    std::copy(nearest + 1, all.end(), nearest);
  }
}

class Outing final : public Vehicle {
 public:
  /// The machine must outlive this.
  Outing(const Machine& machine, const DrivingTask& task) : machine_(machine), task_(task) {}

  void note(const VectorN& state) override {
    if (state_.size() == 0) {
      spot_ = machine_.area().nearest(placeOf(state), 0);
    } else {
      wheels_ = wheelAnglesAt(state);
    }
    state_ = state;
  }

  void aim(const Spot& spot) override {
    spot_ = machine_.area().nearest(spot, DrivingTask::kMargin);
  }

  /// Mostly ahead, and drawn to the middle, so that it does not end up along the edge.
  Spot stroll(std::uint64_t seed) const override {
    Random random(seed);
    const double distance = random.uniform(3, 7) * task_.length;
    const Spot step = distance * aheadOf(state_[kHeading] + random.uniform(-2, 2));
    const Spot& middle = machine_.area().middle();
    const Spot inward = middle - placeOf(state_);
    const Spot drawn = std::min(0.4, distance / (2 * inward.norm() + 1e-9)) * inward;
    const Spot spot =
        machine_.area().nearest(placeOf(state_) + step + drawn, 2 * DrivingTask::kMargin);
    return spot + 0.1 * (middle - spot) / std::max(1.0, (middle - spot).norm());
  }

  Spot spot() const override { return spot_; }
  std::vector<Spot> area() const override { return machine_.area().outline(); }
  Vector<2> wheelAngles() const override { return wheels_; }

  void rollWheels(const VectorN& positions, std::vector<Frame>& poses) const override {
    const Vector<2> angles = wheelAnglesAt(positions);
    for (int side = 0; side < 2; ++side) {
      Frame& wheel = poses[poses.size() - 2 + side];
      wheel = Frame::at(wheel.origin, positions[kHeading], -angles[side]);
    }
  }

  /// At its spot, with the heading that it has now.
  Linearisation linearisation(const Options& options) const override {
    VectorN goal = VectorN::Zero(kStates);
    goal.segment<2>(kX) = spot_;
    goal[kHeading] = state_[kHeading];
    const VectorN none = VectorN::Zero(kMotors);
    const auto [A, B] = machine_.linearised(goal, none);
    const MatrixN inward = machine_.adoptionAt(goal);
    const MatrixN outward = inward.transpose();
    const MatrixN K = facing(balancerFor(options).regulator(), goal[kHeading]).K;
    return {machine_.published(goal), none, {outward * A * inward, outward * B}, K * inward};
  }

  Stability stability(const Balancer& balancer) const override {
    Stability result = stabilityOf(balancer, machine_);
    dropSideways(result.openPoles);
    dropSideways(result.closedPoles);
    return result;
  }

  Warnings whyItCannotStand(const Options& options) const override {
    constexpr double kLongestStep = 0.4;  // Falling times
    constexpr double kSpare = 1.25;       // Of the torque that just lifts it off the floor
    const double period = options.controlPeriod();
    if (period > kLongestStep * task_.tau) return bitOf(Warning::kLongStep);
    if (options.delay > (Estimator::kDelays - 0.5) * period) return bitOf(Warning::kLongDelay);
    const VectorN lying = Goal(machine_, kAllDown).state;
    const VectorN lift = VectorN::Constant(kMotors, machine_.parameters().maxTorque / kSpare);
    return bitOf(Warning::kCannotGetUp, machine_.smoothAccelerations(lying, lift)[kTilt] >= 0);
  }

 private:
  /// Had it rolled there along an arc, from where it is.
  Vector<2> wheelAnglesAt(const VectorN& positions) const {
    const Parameters& p = machine_.parameters();
    const double turn = positions[kHeading] - state_[kHeading];
    const Spot ahead = aheadOf(positions[kHeading] - turn / 2);
    const double run = ahead.dot(placeOf(positions) - placeOf(state_));
    return wheels_ + Vector<2>(run - turn * p.track / 2, run + turn * p.track / 2) / p.wheelRadius;
  }

  Balancer balancerFor(const Options& options) const {
    return {machine_, task_, task_.scales, options.controlPeriod()};
  }

  const Machine& machine_;
  DrivingTask task_;
  VectorN state_;
  Spot spot_ = Spot::Zero();
  Vector<2> wheels_ = Vector<2>::Zero();
};

}  // namespace

std::unique_ptr<Vehicle> outingOf(const Machine& machine, const DrivingTask& task) {
  return std::make_unique<Outing>(machine, task);
}

}  // namespace furiko::two_wheeler
