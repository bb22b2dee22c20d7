#include "control/feedback/switching.hpp"

namespace furiko {
namespace {

constexpr double kTiltToCatch = 0.5;  // rad
constexpr double kTiltOfFall = 0.9;   // rad
constexpr double kArmDrag = 2.2;      // 1/s, while the long rod is pumped

/// Strengths are the axle's acceleration in units of gravity.
constexpr double kLongRodStrength = 0.9;
constexpr double kShortRodStrength = 0.42;
constexpr double kGentleCatch = 0.8;

/// The short rod's pump fades by this share over a cycle, then starts again. At any steady strength
/// some rigs fall into an orbit that passes the top for ever, just outside the catch.
constexpr double kFade = 0.7;
constexpr double kFadeCycle = 7;  // s

/// The LQR of the long rod and the arm, blind to the short rod.
MatrixN longRodGain(const Balancer& balancer, int shortRod) {
  const double period = balancer.period();
  const Goal& goal = balancer.goal();
  LinearSystem system = discretised(balancer.plant().linearised(goal.state, goal.inputs), period);
  for (const int ignored : {shortRod, TwinRotary::kPositions + shortRod}) {
    system.A.row(ignored).setZero();
    system.B(ignored, 0) = 0;
  }
  MatrixN Q = MatrixN::Zero(6, 6);
  Q(1 - shortRod, 1 - shortRod) = period;
  Q(TwinRotary::kArmRate, TwinRotary::kArmRate) = 2 * period;
  return solveRiccati(system, Q, MatrixN::Constant(1, 1, period)).K;
}

}  // namespace

SwitchingLaw::SwitchingLaw(const TwinRotary& plant, const Task& task, double period)
    : model_(plant),
      task_(task),
      scales_(model_),
      balancer_(model_, task_, scales_, period),
      errand_(model_, task_, scales_, period),
      longRod_(plant.length(0) >= plant.length(1) ? 0 : 1),
      longRodGain_(longRodGain(balancer_, 1 - longRod_)) {}

void SwitchingLaw::restart() {
  mode_ = Mode::kSwinging;
  timeInMode_ = kLeastTimeInMode;
  errand_.suspend();
}

VectorN SwitchingLaw::act(const Belief& belief) {
  const Vector<6> state = belief.state;
  if (const Mode next = nextMode(state); next != mode_ && timeInMode_ >= kLeastTimeInMode) {
    mode_ = next;
    timeInMode_ = 0;
  }
  timeInMode_ += balancer_.period();
  if (mode_ == Mode::kBalancing) {
    errand_.lead(belief);
  } else {
    errand_.suspend();
  }
  for (int link = 0; link < TwinRotary::kLinks; ++link) watchSpin(belief, link);
  return VectorN::Constant(1, command(state));
}

/// A delay shifts the phase of draining, and in a fast enough spin turns it into pumping. So a spin
/// that does not slow is left to the rod's own damping, down to a speed at which draining works.
void SwitchingLaw::watchSpin(const Belief& belief, int link) {
  constexpr double kLeastSpin = 2;  // Energy beyond that of upright, as a multiple of it
  constexpr double kWatch = 0.4;    // s
  constexpr double kStruck = 1.5;   // More growth than any pumping gives in that time
  constexpr double kBackOff = 0.8;
  Spin& spin = spins_[link];
  const double energy = energyError(belief.state, link);
  const double rate = std::abs(belief.state[TwinRotary::kPositions + link]);
  // With a margin, since pumping would hold it right at that speed.
  const bool isDrained = energy > kLeastSpin && rate < 1.1 * spin.fastestDrained;
  spin.watchedFor += balancer_.period();
  if (isDrained && spin.watchedFor < kWatch) return;
  const double byDamping = 1 - model_.form().damping(link) * kWatch;
  const bool wasStruck = energy > kStruck * spin.energy;
  if (isDrained && !wasStruck && energy > byDamping * spin.energy)
    spin.fastestDrained = kBackOff * rate;
  if (mode_ == Mode::kBalancing) spin.fastestDrained = kInfinity;
  spin.energy = energy;
  spin.watchedFor = 0;
}

double SwitchingLaw::command(const Vector<6>& state) const {
  if (mode_ == Mode::kBalancing) return errand_.balancerOr(balancer_).inputs(state)[0];
  if (mode_ == Mode::kSwinging) {
    return pump(state, longRod_, kLongRodStrength) - kArmDrag * state[TwinRotary::kArmRate];
  }
  const double cycles = timeInMode_ / kFadeCycle;
  const double strength = kShortRodStrength * (1 - kFade * (cycles - std::floor(cycles)));
  return holdLongRod(state) + pump(state, 1 - longRod_, strength);
}

Mode SwitchingLaw::nextMode(const Vector<6>& state) const {
  const double tilt = balancer_.goal().worstTilt(state);
  if (mode_ == Mode::kBalancing) {
    if (tilt < kTiltOfFall) return mode_;
  } else if (tilt < kTiltToCatch && balancer_.bestHold(state).settles()) {
    return Mode::kBalancing;
  }
  const double longTilt = std::abs(wrapped(state[longRod_] - kPi));
  if (mode_ != Mode::kSwinging) return longTilt < kTiltOfFall ? Mode::kCatching : Mode::kSwinging;
  const TwinRotary::Parameters& p = model_.form().parameters();
  const bool isGentle = std::abs(holdLongRod(state)) <
                        std::min(p.maxAcceleration, kGentleCatch * p.gravity / p.armRadius);
  return longTilt < kTiltToCatch && isGentle ? Mode::kCatching : mode_;
}

/// As a share of the energy of upright; zero where the rod would just coast to the top.
double SwitchingLaw::energyError(const Vector<6>& state, int link) const {
  const TwinRotary& plant = model_.form();
  const double angle = wrapped(state[link]);
  const double rate = state[TwinRotary::kPositions + link];
  const double naturalRate = plant.naturalRate(link);
  // What damping will take on the way there, along the path that ends at rest upright.
  const double progress = std::sin(angle / 2) * (rate < 0 ? -1 : 1);
  const double loss = 2 * plant.damping(link) / naturalRate * (1 - progress);
  return square(rate / naturalRate) / 4 - (1 + std::cos(angle)) / 2 - loss;
}

/// Drives a rod's energy error to zero.
double SwitchingLaw::pump(const Vector<6>& state, int link, double strength) const {
  constexpr double kSharpness = 3;
  constexpr double kSineWeight = 0.45;
  constexpr double kFirstPush = 0.1;  // A rod that hangs still takes no energy from any input.
  const TwinRotary& plant = model_.form();
  const bool isLong = link == longRod_;
  const double swing =
      state[TwinRotary::kPositions + link] * std::cos(state[link]) / plant.naturalRate(link);
  // The long rod's LQR answers any signal added to it, which advances that signal's phase. The
  // short rod's sine lags its swing by a quarter turn, so a blend of the two makes up for it.
  const double lag =
      isLong ? 0 : 2 * std::atan(0.9 * plant.naturalRate(longRod_) / plant.naturalRate(link));
  const double signal = std::cos(lag) * swing + std::sin(lag) * kSineWeight * std::sin(state[link]);
  const double direction = clipped(kSharpness * signal + kFirstPush, 1);
  const double demand = clipped((isLong ? 4 : 6.5) * energyError(state, link), 1);
  if (std::abs(state[TwinRotary::kPositions + link]) > spins_[link].fastestDrained) return 0;
  return strength * demand * direction * plant.parameters().gravity / plant.parameters().armRadius;
}

double SwitchingLaw::holdLongRod(const Vector<6>& state) const {
  return -longRodGain_.row(0).dot(balancer_.goal().error(state));
}

std::unique_ptr<Controller> switchingController(const TwinRotary& model, const Task& task,
                                                const ControllerOptions& options) {
  auto law = std::make_unique<SwitchingLaw>(model, task, options.period);
  auto brake = std::make_shared<const StandBrake>(
      law->balancer().plant(), options.settings.spinRate, VectorN::Zero(TwinRotary::kPositions));
  return std::make_unique<Controller>(std::move(law), std::move(brake), Estimator::Learns::kState,
                                      options);
}

}  // namespace furiko
