// The planner's tuned constants: one set, for every rig. Times in τ are falling times (see Scales).
// The benchmark in scripts/bench/settings removes or varies each one on seeded rigs.
#pragma once

namespace furiko {

struct Settings {
  // Rounds.
  double firstRound = 0.016;      ///< s, after a disturbance, so as to act soon
  double trackingRound = 0.05;    ///< s: rounds lengthen to this as they follow one another,
  double longestRound = 0.4;      ///< and to this while they fail.
  double growth = 0.5;            ///< Of a round and of the horizon, with each round or failure
  double lastLeg = 0.08;          ///< s at a plan's end, too short to gain by planning again
  double exploringRounds = 8;     ///< After these, refining the plan in hand is enough.
  double failuresToFallBack = 4;  ///< Rounds until it follows a plan that falls short

  // Pumping.
  double pumpingTime = 12;  ///< τ over the motors' strength, after which it only plans
  double swingsToPlan = 2;  ///< It plans once the goal's energy is about this many swings away.

  // Guesses.
  double horizon = 8;               ///< τ: the longest guess, for two links and a strong motor
  double horizonPerLink = 0.5;      ///< Its growth with each further link
  double horizonPerWeakness = 0.4;  ///< Its growth with the inverse of the motors' strength
  double horizonSpan = 2;           ///< The most by which failures multiply it
  double shortestGuess = 0.25;      ///< Of the longest
  double wildestGuess = 3.3;        ///< Of the input whose effort costs as much as time

  // The search.
  double growthPerLink = 1;          ///< Of the iterations, with each link after the second
  double coarseInterval = 0.6;       ///< Over the fastest pole
  double fineInterval = 0.35;        ///< The same
  double leastFine = 48;             ///< Intervals
  double screenings = 30;            ///< The most iterations of one guess
  double refinements = 22;           ///< Iterations
  double softTerminalWeight = 0.05;  ///< On the terminal cost while screening,
  double terminalGrowth = 1.3;       ///< and its growth with each refinement
  double tolerance = 0.003;          ///< The relative improvement at which a guess has converged
  double leastStepSize = 0.02;       ///< Below which it is stuck
  double alike = 0.6;                ///< rad between two guesses that take the same way
  double pruningFloor = 0.8;         ///< Of the best cost, above which an old guess is dropped
  double pruningAge = 0.167;  ///< Share of its iterations by which a guess must near the best cost

  // iLQR.
  double stepGrowth = 1.4;   ///< Of the step size, after a rollout that gained,
  double stepShrink = 0.35;  ///< and after one that did not
  double mostStretch = 0.2;  ///< Of the duration, in one iteration
  /// Gauss–Newton misses most of the curvature in the duration, which is of the order of the cost.
  double stretchDamping = 1.2;

  // What is trusted.
  double mostTurn = 1.1;   ///< rad an interval. Past it RK4 loses energy, and plans count on that.
  double spinRate = 4.5;   ///< rad a τ, and one more for each further link: too fast to plan from
  double lostAngle = 0.4;  ///< rad off the plan, too far for linear feedback
};

}  // namespace furiko
