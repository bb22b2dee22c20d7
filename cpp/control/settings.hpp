// The planner's tuned constants: one set, for every rig. Times in τ are falling times (see Scales).
// The benchmark in scripts/bench/settings removes or varies each one on seeded rigs.
#pragma once

namespace furiko {

struct Settings {
  // Rounds.
  double firstRound = 0.016;      ///< s, after a disturbance, so as to act soon
  double trackingRound = 0.05;    ///< s: rounds lengthen to this as they follow one another.
  double growth = 0.5;            ///< Of a round and of the horizon, with each round or failure
  double lastLeg = 0.08;          ///< s at a plan's end, too short to gain by planning again
  double exploringRounds = 8;     ///< After these, refining the plan in hand is enough.
  double failuresToFallBack = 4;  ///< Rounds until it follows a plan that falls short

  // Pumping.
  double pumpingTime = 12;  ///< τ over the motors' strength, after which it only plans
  double swingsToPlan = 2;  ///< It plans once the goal's energy is about this many swings away.

  // Guesses.
  double horizon = 7;               ///< τ: the longest guess, for a strong motor
  double horizonPerWeakness = 0.4;  ///< Its growth with the inverse of the motors' strength
  double wildestGuess = 2.6;        ///< Of the input whose effort costs as much as time
  double mutants = 0.5;             ///< The share of guesses that vary a good one
  double mutantLength = 1.5;        ///< The most, over that of its parent

  // The search.
  double growthPerLink = 0.7;   ///< Of the intervals and refinements, with each link past two
  double coarseInterval = 0.7;  ///< Over the fastest pole
  double fineInterval = 0.25;   ///< The same
  double screenings = 20;       ///< Iterations of a guess
  double leastGuesses = 2;      ///< In each lane, in a round that explores
  double lag = 0.1;    ///< The share by which a guess may trail the best of its age, at the last
  double alike = 0.6;  ///< rad between two guesses that take the same way
  double refinements = 28;           ///< Iterations
  double softTerminalWeight = 0.08;  ///< On the terminal cost while screening,
  double terminalGrowth = 0.15;      ///< and its growth with each refinement

  // iLQR.
  double damping = 3;        ///< Of the cost, per rad² that a step moves a link, at a trust of 1
  double trustGrowth = 1.3;  ///< After a rollout that gained,
  double trustShrink = 0.3;  ///< and after one that did not
  double mostStretch = 0.2;  ///< Of the duration, in one iteration
  /// Gauss–Newton misses most of the curvature in the duration, which is of the order of the cost.
  double stretchDamping = 1.2;

  // What is trusted.
  double mostTurn = 1.1;   ///< rad an interval. Past it RK4 loses energy, and plans count on that.
  double spinRate = 4.5;   ///< rad a τ, and one more for each further link: too fast to plan from
  double lostAngle = 0.4;  ///< rad off the plan, too far for linear feedback
};

}  // namespace furiko
