// Every constant of the planner. Times are in seconds, or in falling times (see Scales) where that
// is said. They were tuned on our own seeded starts.
#pragma once

#include "control/tasks/scales.hpp"

namespace furiko {

struct Tuning {
  // Work is counted in intervals visited by an iteration, which takes all lanes at once.
  double workRate = 300000;  ///< In each simulated second. This alone sets the cost of a frame.
  double stepWork = 0.6;     ///< Of one step of a trial run
  double gainWork = 5;       ///< Of the feedback gains at one knot

  // Rounds.
  double firstRound = 0.016;         ///< After a disturbance, so as to act soon
  double followingRound = 0.05;      ///< They lengthen to this while there is a plan to follow,
  double longestRound = 0.05;        ///< and to this while none is found.
  double roundGrowth = 0.5;          ///< Of the first length, with each round or each failure
  double lastLeg = 0.08;             ///< Of a plan: too short to gain by planning again
  int exploringRounds = 8;           ///< After these, refining the plan in hand is enough.
  int failuresBeforeCompromise = 3;  ///< Rounds until it follows a plan that falls short
  int perchedPatience = 3;           ///< Multiplies that while the rig stands somewhere
  int mostFailures = 32;             ///< That are counted
  bool calmsWhileWaiting = false;    ///< Otherwise it coasts, unless restless.
  double betweenChecks = 0.03;       ///< Of whether the balancer still holds
  double modelTolerance = 0.002;     ///< The change of an estimated factor that calls for new gains

  // Pumping: a weak motor on a link needs more swings than a search finds, so while it has no plan
  // it adds energy as fast as it can.
  double longestPumping = 0;     ///< Of one swing-up. With 0 it never pumps.
  double leastEnergyToPlan = 0;  ///< Of the goal's, while it may pump

  // Guesses. Patience multiplies the longest, and grows with each round that fails.
  double shortestGuess = 2.5;  ///< Falling times
  double longestGuess = 8;
  double leastPatience = 1;
  double mostPatience = 4;
  double gentlestGuess = 0.4;  ///< Of the input whose effort costs as much as time
  double wildestGuess = 3.3;
  double mostLengthening = 2;  ///< A plan's longest duration over a guess's
  double shortestPlan = 0.04;

  // Screening.
  int coarseIntervals = 16;  ///< At a patience of 1
  double softness = 0.05;    ///< The firmness of the end's penalty
  int mostScreenings = 30;   ///< Iterations of one guess
  double settledGain = 0.003;
  double stuckStride = 0.02;
  double leastSlack = 0.8;  ///< A guess is dropped above (leastSlack + earlySlack / age²) times
  double earlySlack = 25;   ///< the best cost, since a cost seldom falls far once it is older.
  double alike = 0.6;       ///< rad between two guesses that take the same way

  // Refining.
  int leastFineIntervals = 64;
  int mostIntervals = 64;
  double fineInterval = 1;  ///< What they should not exceed, where there are enough of them
  int refinements = 22;     ///< Iterations
  double firming = 1.4;     ///< The firmness's growth in each

  // The optimiser.
  double lengthening = 1.4;  ///< Of the stride, after a rollout that gained
  double shortening = 0.35;
  double mostStretch = 0.2;  ///< Of the duration, in one iteration
  /// Gauss–Newton misses most of the curvature in the duration, which is of the order of the cost.
  double stretchStiffness = 1.2;
  double restraint = 0.7;    ///< Natural inputs a travel: a spring on a raw guess's cart
  double rangePenalty = 20;  ///< At an end stop, in prices of time

  // What is trusted.
  double mostTurn = 1.1;  ///< rad an interval. Past it RK4 loses energy, and plans count on that.
  double fastestTurn = 4.5;  ///< rad a falling time: a spin, to be calmed before any plan
  double restlessness = 3;   ///< Energies of upright, above which no plan may fall short
  /// Of its energy, what may be lent to the elbow of a spin that only gravity can slow. With none,
  /// the elbow has no room to start swinging, and the spin lasts an eighth longer.
  double spinAllowance = 0.045;
  double lostAngle = 0.4;  ///< rad off the plan, too far for linear feedback
  double lostRate = 3;     ///< rad/s

  /// How naturalTuning changes the above. "Per link" is for each beyond the first, and weakness is
  /// the inverse of Scales::strength.
  struct Growth {
    double instructionRate = 1e8;   ///< In each simulated second
    double stepInstructions = 700;  ///< What a trial step costs beside its dynamics
    double longestRound = 0.4;
    double weakestToCalm = 2;        ///< A weaker motor cannot afford to waste a swing.
    double pumpingPerWeakness = 12;  ///< Falling times
    double pumpedPatience = 2;       ///< The least, for the last few swings
    double patiencePerLink = 0.25;
    double patiencePerWeakness = 0.4;
    double patienceSpan = 1.3;  ///< The most over the least, for a strong motor
    double mostPatience = 8;
    double shortestGuessPerLink = 1.5;
    double coarseInterval = 0.6;  ///< Over the fastest pole
    double fineInterval = 0.35;
    int mostIntervals = 192;
    int screeningsPerLink = 20;
    int refinementsPerLink = 8;
    double firming = 1.3;
    double lostTurn = 0.6;  ///< rad a falling time
  };
};

/// The defaults suit two links and a strong motor. This suits them to any plant: more links need
/// more knots and iterations, a weak motor longer plans, and dearer equations less work a second.
/// `instructions` is the cost of an interval, in those of a Program.
Tuning naturalTuning(const Layout& layout, const Scales& scales, int instructions);

}  // namespace furiko
