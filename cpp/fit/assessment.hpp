// How well a rig predicts its logs, open loop, over every window in which it moves.
#pragma once

#include "fit/job.hpp"
#include "fit/model.hpp"

namespace furiko::fit {

/// Positions are the joints' own, in SI, with a column for each node.
struct Prediction {
  int log;
  bool isHeldBack;
  Column time;
  MatrixXd measured;
  MatrixXd before;  ///< By the guess; NaN once it has blown up
  MatrixXd after;
};

/// Each joint's sum of squares over a window.
struct WindowErrors {
  int log;
  bool isHeldBack;
  double from;  ///< s
  double to;
  int nodes;
  VectorN motion;  ///< About the window's mean
  VectorN before;  ///< Only where it is held back or plotted
  VectorN after;
  /// These two say how much of the motion the rig explains, whether it is stable or not: what is
  /// left by the best straight line, and by the rig's run from the best start.
  VectorN leftByLine;
  VectorN leftByRig;
};

struct Assessment {
  std::vector<WindowErrors> windows;
  std::vector<Prediction> plotted;  ///< All, or those of some blocks of a long log
  VectorN lowest;                   ///< Of each joint's positions
  VectorN highest;
};

/// The time over which a prediction means something: a block, or less where the rig is unstable
/// and a small error at the start grows twelvefold sooner.
double horizonOf(const Experiment& experiment, TreeDescription rig, const Reading& reading);

/// Both rigs start each window from one state, which `fitted` estimates from the half window before
/// it. So no prediction has seen the positions that it is compared with.
Job assess(const Experiment& experiment, const Model& guess, const Model& fitted, double horizon,
           const VectorN& weights, Assessment& result);

}  // namespace furiko::fit
