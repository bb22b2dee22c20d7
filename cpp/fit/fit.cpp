#include "fit/fit.hpp"

#include <ranges>

#include "fit/readings.hpp"
#include "fit/selection.hpp"
#include "fit/units.hpp"

namespace furiko::fit {
namespace {

/// The last stage takes no more of a long log. More would not make its numbers surer, since what is
/// left by then is the model's own error.
constexpr int kMostNodes = 7500;

/// A difference of misfit, in nats, that settles between two readings.
constexpr double kDecisive = 5;

struct Entrant {
  Shooting fit;
  double penalty;

  double misfit() const { return fit.misfit() + penalty * fit.evidence(); }
  Reading reading() const { return fit.unknowns().readingAt(fit.unknowns().values); }
};

struct Heat {
  double length;  ///< Of its windows, in radians of the slowest swing
  int nodes;
  int rounds;
  std::size_t survivors;
  double margin;  ///< By which the logarithm of a survivor's error may pass the best
};

constexpr std::array<Heat, 3> kHeats{
    {{1.6, 300, 2, 4, 1.0}, {1.6, 300, 3, 3, 0.25}, {3.2, 1200, 3, 2, 0.25}}};

Unknowns unknownsOf(const Experiment& experiment, const Candidate& candidate) {
  Unknowns unknowns(experiment, candidate.reading);
  for (int j = 0; j < experiment.joints(); ++j) {
    if (candidate.isScaleFree[j]) unknowns.release(Unknowns::at(j, Unknowns::kScale));
  }
  for (int m = 0; m < experiment.motors(); ++m) {
    if (!candidate.isInputScaleFree[m] || !experiment.hasInput(m)) continue;
    unknowns.release(unknowns.atMotor(m, Unknowns::kInputScale));
    unknowns.release(unknowns.atMotor(m, Unknowns::kInputOffset));
  }
  return unknowns;
}

/// Best first, without those that trail or have come to the same reading as a better one.
void thinOut(const Experiment& experiment, const Heat& heat, std::vector<Entrant>& entrants) {
  std::ranges::stable_sort(entrants, {}, &Entrant::misfit);
  const double worst = entrants[0].misfit() + heat.margin * entrants[0].fit.evidence();
  std::vector<Entrant> kept;
  for (Entrant& entrant : entrants) {
    if (kept.size() == heat.survivors || entrant.misfit() > worst) break;
    const auto isLike = [&](const Entrant& other) {
      return firstDifference(experiment, entrant.reading(), other.reading()) < 0;
    };
    if (std::ranges::none_of(kept, isLike)) kept.push_back(std::move(entrant));
  }
  entrants = std::move(kept);
}

Job race(const Experiment& experiment, bool mayBeRare, std::vector<Entrant>& entrants) {
  std::vector<Candidate> candidates;
  for (Job job = findReadings(experiment, mayBeRare, candidates); job.advance();)
    co_yield job.share() / 4;
  for (std::size_t h = 0; h < kHeats.size(); ++h) {
    const Heat& heat = kHeats[h];
    const double length =
        std::min(experiment.windowLength(heat.length / experiment.slowest), experiment.blockLength);
    const std::vector<Window> windows = experiment.trainingWindows(length, heat.nodes, 12);
    const std::size_t count = h == 0 ? candidates.size() : entrants.size();
    for (std::size_t i = 0; i < count; ++i) {
      if (h == 0) {
        entrants.push_back(
            {{experiment, unknownsOf(experiment, candidates[i]), windows}, candidates[i].penalty});
      } else if (heat.nodes != kHeats[h - 1].nodes) {
        entrants[i].fit = Shooting(experiment, entrants[i].fit.unknowns(), windows);
      }
      const double share = static_cast<double>((h + 1) * count + i) /
                           static_cast<double>((kHeats.size() + 1) * count);
      for (int round = 0; round < heat.rounds && entrants[i].fit.improve(); ++round) co_yield share;
    }
    thinOut(experiment, heat, entrants);
  }
}

bool mayHaveRareUnit(const Experiment& experiment) {
  return std::ranges::any_of(std::views::iota(0, experiment.joints()), [&](int j) {
    return unitsFor(experiment, j, true).size() > unitsFor(experiment, j, false).size();
  });
}

Job converge(Shooting& fit, int rounds) {
  for (int round = 1; round <= rounds && fit.improve(); ++round) co_yield 1 - 1.0 / (round + 1);
}

/// A log may hold what was commanded, before the motor's limit cut it.
Job tryClipping(Shooting& fit) {
  Shooting clipped = fit;
  clipped.unknowns().base.isClipped = true;
  clipped.restart();
  fit.restart();
  if (clipped.misfit() == fit.misfit()) co_return;
  for (Job job = converge(clipped, 3); job.advance();) co_yield job.share();
  if (clipped.misfit() < fit.misfit() + kDecisive) fit = clipped;
}

Result::Surprise surpriseOf(const Experiment& experiment, const Unknowns& unknowns) {
  const VectorXd departures = unknowns.departures(unknowns.values).cwiseAbs();
  Result::Surprise most;
  const auto consider = [&](const char* quantity, int joint, int index, int count) {
    const double deviations = departures.segment(index, count).maxCoeff();
    if (deviations > most.deviations) most = {quantity, joint, deviations};
  };
  for (int j = 0; j < experiment.joints(); ++j) {
    consider("mass", j, Unknowns::at(j, Unknowns::kMass), 1);
    consider("centre", j, Unknowns::at(j, Unknowns::kMoment), 3);
    consider("inertia", j, Unknowns::at(j, Unknowns::kSecondMoment), 3);
  }
  for (int m = 0; m < experiment.motors(); ++m) {
    const int joint = experiment.layout.motor[m].joint;
    consider("torqueConstant", joint, unknowns.atMotor(m, Unknowns::kGain), 1);
    consider("resistance", joint, unknowns.atMotor(m, Unknowns::kDrag), 1);
  }
  return most;
}

}  // namespace

Job fitRig(const Experiment& experiment, Result& result) {
  std::vector<Entrant> entrants;
  for (Job job = race(experiment, false, entrants); job.advance();) co_yield 0.25 * job.share();
  if (mayHaveRareUnit(experiment)) {
    std::vector<Entrant> rare;
    for (Job job = race(experiment, true, rare); job.advance();) co_yield 0.25 + 0.15 * job.share();
    for (Entrant& entrant : rare) entrants.push_back(std::move(entrant));
    thinOut(experiment, kHeats.back(), entrants);
  }
  if (entrants.size() > 1 && entrants[1].misfit() < entrants[0].misfit() + kDecisive) {
    result.unsureJoint = firstDifference(experiment, entrants[0].reading(), entrants[1].reading());
  }

  Shooting fit = std::move(entrants[0].fit);
  for (Job job = tryClipping(fit); job.advance();) co_yield 0.4;
  result.horizon = horizonOf(experiment, fit.unknowns().model());
  roundZeros(experiment, fit.unknowns());
  widen(experiment, fit.unknowns());
  fit = Shooting(experiment, fit.unknowns(),
                 experiment.trainingWindows(result.horizon, kMostNodes / 3));
  for (Job job = converge(fit, 6); job.advance();) co_yield 0.4 + 0.2 * job.share();
  narrow(experiment, fit);
  roundZeros(experiment, fit.unknowns());
  fit =
      Shooting(experiment, fit.unknowns(), experiment.trainingWindows(result.horizon, kMostNodes));
  for (Job job = converge(fit, 6); job.advance();) co_yield 0.6 + 0.3 * job.share();

  const Unknowns& unknowns = fit.unknowns();
  const Model fitted = unknowns.model();
  result.rig = unknowns.rigAt(unknowns.values);
  result.reading = fitted.reading;
  result.weights = fit.weights();
  result.estimates = estimatesOf(experiment, unknowns, fit.information());
  result.surprise = surpriseOf(experiment, unknowns);
  // The guess gets the fitted reading, or it would not even move the right way.
  const Model guess = modelOf(experiment, experiment.guess, fitted.reading);
  for (Job job =
           assess(experiment, guess, fitted, result.horizon, result.weights, result.assessment);
       job.advance();) {
    co_yield 0.9 + 0.1 * job.share();
  }
}

}  // namespace furiko::fit
