#include "trial.hpp"

#include "simulation/simulation.hpp"

namespace furiko {

Outcome runTrial(int index, const Settings& settings, std::uint32_t seed) {
  enum class Errand { kFromHanging, kFromAnywhere, kKnocked, kToAnotherGoal };
  constexpr double kTimeAllowed = 12;  // s
  const auto errand = static_cast<Errand>(index % 4);
  Random random(index);
  std::unique_ptr<Rig> rig = seededRig(familyOf(index), random);
  const Layout layout = rig->plant().layout();

  Options options;
  options.driver = Driver::kOptimal;
  options.seed = seed;
  options.settings = settings;
  if (index % 3 == 2) {
    options.delay = 0.004;
    options.encoderCounts = 16384;
  }
  const auto anyOf = [&](int count) { return static_cast<int>(random.uniform(0, count)); };
  const DownLinks from =
      errand == Errand::kToAnotherGoal ? 1 + anyOf((1 << layout.links) - 1) : kAllUp;
  VectorN start = errand == Errand::kFromHanging ? rig->start() : Goal(rig->plant(), from).state;
  for (int link = 0; link < layout.links && errand == Errand::kFromAnywhere; ++link) {
    start[layout.jointOfLink[link]] = random.uniform(-kPi, kPi);
    start[layout.joints + layout.jointOfLink[link]] = random.uniform(-3, 3);
  }
  options.state.assign(start.begin(), start.end());
  options.goal = from;

  Simulation run(std::move(rig), nullptr, options);
  if (errand == Errand::kKnocked || errand == Errand::kToAnotherGoal) run.advance(100);
  run.setGoal(kAllUp);
  if (errand == Errand::kKnocked) {
    const int link = anyOf(layout.links);
    const Impulses sizes = run.impulses(link);
    run.poke(link, random.uniform(sizes.knock, sizes.limit), 1);
  }

  const Weights& weights = run.task()->weights;
  const Goal& goal = run.task()->goal;
  SwingMeter meter;
  meter.aim(goal, run.state());
  for (int step = 0; step * options.timeStep < kTimeAllowed + 1 && run.advance(1); ++step) {
    meter.record(goal, run.state(), run.inputs(), options.timeStep);
    if (!meter.hasArrived()) continue;
    const auto [seconds, effort] = meter.last().value_or(SwingUp{options.timeStep, 0});
    return {true, std::min(seconds + effort / weights.time, 2 * kTimeAllowed)};
  }
  return {false, 2 * kTimeAllowed};
}

}  // namespace furiko
