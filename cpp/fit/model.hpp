// A rig together with a way to read its logs, and what the two predict.
#pragma once

#include <memory>

#include "fit/experiment.hpp"

namespace furiko::fit {

/// How cells become the rig's positions and inputs:
///
///     position = scale × cell − turn × (its parent's scale × cell) + offset
///     input(t) = inputScale × cell(t − lag) + inputOffset
struct Reading {
  VectorN scales;
  /// 0 where a column is its joint's own. ±1 where it is an absolute angle, and its hinge's axis
  /// points with or against its parent's.
  VectorN turns;
  std::array<int, kMostJoints> parents{};
  std::vector<VectorN> offsets;  ///< For each log, since an encoder may be zeroed again
  VectorN inputScales;
  VectorN inputOffsets;
  double lag = 0;          ///< s
  bool isClipped = false;  ///< Whether the log holds commands from before the motors' limits

  /// Without the offsets, so these serve for rates too.
  VectorN toJoints(const VectorN& cells) const;
  VectorN toCells(VectorN positions) const;

  VectorN positionsOf(int log, const VectorN& cells) const {
    return toJoints(cells) + offsets[log];
  }
  VectorN inputsOf(const Layout& layout, const VectorN& cells) const;

  /// A rig's state from cells and their rates.
  VectorN stateOf(int log, const VectorN& cells) const;
};

struct Model {
  /// The state at `to`, from that at `from`, where `inputs` must stand, less the lag.
  VectorN advanced(VectorN state, Track::Inputs& inputs, double from, double to) const;

  /// Predicted less measured cells, node after node. `start` is in cells and their rates. After a
  /// run has blown up they are NaN.
  VectorXd errors(const Experiment& experiment, const Window& window, const VectorN& start) const;

  /// The derivatives of those errors by the start.
  MatrixXd slopes(const Experiment& experiment, const Window& window, const VectorN& start,
                  const VectorXd& errorsThere) const;

  /// The start that best explains the window. `weights` are for each column's errors.
  VectorN bestStart(const Experiment& experiment, const Window& window,
                    const VectorN& weights) const;

  /// One Gauss–Newton derivative's worth nearer to that.
  VectorN betterStart(const Experiment& experiment, const Window& window, const VectorN& weights,
                      VectorN start) const;

  /// The rig's state at that time, estimated from the `lead` seconds before it. Where the log has
  /// less than that since its start or a gap, the estimate reaches further on.
  VectorN stateAt(const Experiment& experiment, int log, double time, double lead,
                  const VectorN& weights) const;

  Model withRig(const Experiment& experiment, const TreeDescription& rig) const;

  std::shared_ptr<const Tree> tree;
  Reading reading;
  double longestStep;  ///< s
};

/// With steps short enough for the logs' fastest motion, and for the rig's quickest decay.
Model modelOf(const Experiment& experiment, const TreeDescription& rig, const Reading& reading);

/// (JᵀJ)⁻¹ for the slopes J by a window's start.
MatrixN startCovariance(const MatrixXd& slopes);

/// A relative change small enough for a derivative, and large enough to outweigh rounding.
inline constexpr double kNudge = 1e-7;

}  // namespace furiko::fit
