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

std::vector<Window> windowsOf(const Experiment& experiment, const Heat& heat) {
  const double length = experiment.windowLength(heat.length / experiment.slowest);
  return experiment.trainingWindows(std::min(length, experiment.blockLength), heat.nodes, 12);
}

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
  if (mayBeRare) std::erase_if(candidates, [](auto& one) { return one.penalty < kRare; });
  if (candidates.empty()) co_return;
  for (std::size_t h = 0; h < kHeats.size(); ++h) {
    const Heat& heat = kHeats[h];
    const std::vector<Window> windows = windowsOf(experiment, heat);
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

/// The quick score may have misjudged an input's scale, which the fit now knows better. The rig
/// then starts again from the guess.
Job trySiInputs(const Experiment& experiment, Shooting& fit) {
  const Unknowns& before = fit.unknowns();
  Candidate candidate{before.readingAt(before.values)};
  bool hasChanged = false;
  for (int j = 0; j < experiment.joints(); ++j) {
    candidate.isScaleFree[j] = before.isFree(Unknowns::at(j, Unknowns::kScale));
  }
  for (int m = 0; m < experiment.motors(); ++m) {
    double& scale = candidate.reading.inputScales[m];
    candidate.isInputScaleFree[m] = before.isFree(before.atMotor(m, Unknowns::kInputScale));
    if (!candidate.isInputScaleFree[m] || experiment.units.inputs[m] != kUnstated) continue;
    if (!passesForSi(experiment.layout.motor[m], scale)) continue;
    scale = std::copysign(1, scale);
    candidate.reading.inputOffsets[m] = 0;
    candidate.isInputScaleFree[m] = false;
    hasChanged = true;
  }
  if (!hasChanged) co_return;
  fit =
      Shooting(experiment, unknownsOf(experiment, candidate), windowsOf(experiment, kHeats.back()));
  for (Job job = converge(fit, 6); job.advance();) co_yield job.share();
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
  using Named = std::pair<const char*, double>;
  // A part's departures add up, and the largest of them is named.
  const auto consider = [&](int joint, std::initializer_list<Named> own) {
    double deviations = 0;
    for (const Named& one : own) deviations = std::hypot(deviations, one.second);
    if (deviations > most.deviations)
      most = {std::ranges::max(own, {}, &Named::second).first, joint, deviations};
  };
  for (int j = 0; j < experiment.joints(); ++j) {
    const auto of = [&](int which, int count) {
      return departures.segment(Unknowns::at(j, which), count).norm();
    };
    consider(j, {{"mass", of(Unknowns::kMass, 1)},
                 {"centre", of(Unknowns::kMoment, 3)},
                 {"inertia", of(Unknowns::kSecondMoment, 3)}});
  }
  for (int m = 0; m < experiment.motors(); ++m) {
    const auto of = [&](int which) { return departures[unknowns.atMotor(m, which)]; };
    consider(experiment.layout.motor[m].joint,
             {{"torqueConstant", of(Unknowns::kGain)}, {"resistance", of(Unknowns::kDrag)}});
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
  for (Job job = trySiInputs(experiment, fit); job.advance();) co_yield 0.4;
  for (Job job = tryClipping(fit); job.advance();) co_yield 0.4;
  result.horizon = horizonOf(experiment, fit.unknowns().rigAt(fit.unknowns().values),
                             fit.unknowns().readingAt(fit.unknowns().values));
  widen(experiment, fit.unknowns());
  fit = Shooting(experiment, fit.unknowns(),
                 experiment.trainingWindows(result.horizon, kMostNodes / 3));
  for (Job job = converge(fit, 6); job.advance();) co_yield 0.4 + 0.2 * job.share();
  narrow(experiment, fit);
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
