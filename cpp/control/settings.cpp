#include "control/settings.hpp"

namespace furiko {

Tuning naturalTuning(const Layout& layout, const Scales& scales, int instructions) {
  const Tuning::Growth growth;
  const int extraLinks = std::max(0, layout.links - 1);
  const double weakness = 1 / scales.strength;
  Tuning tuning;
  tuning.workRate = std::min(tuning.workRate, growth.instructionRate / instructions);
  tuning.stepWork += growth.stepInstructions / instructions;
  tuning.longestRound = growth.longestRound;
  tuning.failuresBeforeCompromise += 1 + extraLinks;
  tuning.calmsWhileWaiting = weakness < growth.weakestToCalm;

  const double patience =
      1 + growth.patiencePerLink * extraLinks + growth.patiencePerWeakness * weakness;
  tuning.leastPatience = std::min(patience, growth.mostPatience / 2);
  tuning.mostPatience =
      std::min(tuning.leastPatience * (growth.patienceSpan + weakness / 2), growth.mostPatience);
  if (scales.needsPumping) {
    tuning.longestPumping = growth.pumpingPerWeakness * weakness * scales.fallingTime;
    tuning.leastEnergyToPlan = 1 - growth.weakestToCalm / weakness;
    tuning.leastPatience = growth.pumpedPatience;
    tuning.mostPatience = growth.pumpedPatience + 1;
    tuning.failuresBeforeCompromise = 1;
  }
  tuning.shortestGuess += growth.shortestGuessPerLink * extraLinks;

  const double coarse =
      tuning.longestGuess * scales.fallingTime * scales.fastestPole / growth.coarseInterval;
  tuning.coarseIntervals =
      std::clamp(static_cast<int>(coarse), tuning.coarseIntervals, growth.mostIntervals / 3);
  tuning.fineInterval = growth.fineInterval / scales.fastestPole;
  tuning.leastFineIntervals = growth.mostIntervals / 4;
  tuning.mostIntervals = growth.mostIntervals;

  const int screenings = tuning.mostScreenings + growth.screeningsPerLink * extraLinks;
  tuning.earlySlack *= square(static_cast<double>(screenings) / tuning.mostScreenings);
  tuning.mostScreenings = screenings;
  tuning.refinements += growth.refinementsPerLink * extraLinks;
  tuning.firming = growth.firming;

  tuning.lostRate = growth.lostTurn / scales.fallingTime;
  tuning.fastestTurn += extraLinks;
  return tuning;
}

}  // namespace furiko
