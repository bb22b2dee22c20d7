#include "fit/model.hpp"

#include "maths/eigenvalues.hpp"

namespace furiko::fit {

VectorN Reading::toJoints(const VectorN& cells) const {
  VectorN positions(cells.size());
  for (int j = 0; j < cells.size(); ++j) {
    positions[j] = scales[j] * cells[j];
    if (turns[j] != 0) positions[j] -= turns[j] * scales[parents[j]] * cells[parents[j]];
  }
  return positions;
}

VectorN Reading::toCells(VectorN positions) const {
  for (int j = 0; j < positions.size(); ++j) {
    if (turns[j] != 0) positions[j] += turns[j] * scales[parents[j]] * positions[parents[j]];
    positions[j] /= scales[j];
  }
  return positions;
}

VectorN Reading::inputsOf(const Layout& layout, const VectorN& cells) const {
  const VectorN inputs = inputScales.cwiseProduct(cells) + inputOffsets;
  return isClipped ? layout.clipped(inputs) : inputs;
}

VectorN Reading::stateOf(int log, const VectorN& cells) const {
  return joined(positionsOf(log, furiko::positionsOf(cells)), toJoints(ratesOf(cells)));
}

VectorN Model::advanced(VectorN state, Track::Inputs& inputs, double from, double to) const {
  const int steps = static_cast<int>(std::ceil((to - from) / longestStep));
  for (int i = 1; i <= steps; ++i) {
    const double step = (to - from) / steps;
    const VectorN cells = inputs.meanUntil(from + i * step - reading.lag);
    state = tree->step(Integrator::kRk4, state, reading.inputsOf(tree->layout(), cells), step);
  }
  return state;
}

VectorXd Model::errors(const Experiment& experiment, const Window& window,
                       const VectorN& start) const {
  const Track& track = experiment.tracks[window.log];
  const int joints = experiment.joints();
  VectorXd result = VectorXd::Constant(joints * window.nodes(), std::nan(""));
  VectorN state = reading.stateOf(window.log, start);
  Track::Inputs inputs(track, track.time(window.first) - reading.lag);
  for (int node = window.first; node <= window.last; ++node) {
    if (node > window.first)
      state = advanced(state, inputs, track.time(node - 1), track.time(node));
    if (!(state.tail(joints).cwiseAbs().sum() < 1e6)) break;
    result.segment(joints * (node - window.first), joints) =
        reading.toCells(state.head(joints) - reading.offsets[window.log]) -
        track.positions().col(node);
  }
  return result;
}

MatrixXd Model::slopes(const Experiment& experiment, const Window& window, const VectorN& start,
                       const VectorXd& errorsThere) const {
  const int joints = experiment.joints();
  MatrixXd result(errorsThere.size(), 2 * joints);
  for (int i = 0; i < 2 * joints; ++i) {
    const double stride = experiment.strides[i % joints] / std::abs(reading.scales[i % joints]);
    const double nudge = kNudge * stride * (i < joints ? 1 : experiment.slowest);
    VectorN moved = start;
    moved[i] += nudge;
    result.col(i) = (errors(experiment, window, moved) - errorsThere) / nudge;
  }
  return result;
}

MatrixN startCovariance(const MatrixXd& slopes) {
  MatrixN normal = slopes.transpose().lazyProduct(slopes);
  normal.diagonal() *= 1 + 1e-9;
  return solve(normal, MatrixN::Identity(normal.rows(), normal.rows()));
}

VectorN Model::bestStart(const Experiment& experiment, const Window& window,
                         const VectorN& weights) const {
  const LocalMotion motion =
      experiment.tracks[window.log].motionAt(window.first, 0.5 / experiment.fastest);
  // A long run from a rough start may leave the log for good, so the first part comes first.
  Window head = window;
  head.last = head.first + std::min(head.nodes() - 1, std::max(head.nodes() / 3, 5));
  const VectorN start =
      betterStart(experiment, head, weights, joined(motion.positions, motion.rates));
  return betterStart(experiment, window, weights, start);
}

VectorN Model::betterStart(const Experiment& experiment, const Window& window,
                           const VectorN& weights, VectorN start) const {
  const VectorXd rowWeights = weights.replicate(window.nodes(), 1);
  VectorXd residual = errors(experiment, window, start);
  const MatrixXd J = rowWeights.asDiagonal() * slopes(experiment, window, start, residual);
  const MatrixN covariance = startCovariance(J);
  residual = residual.cwiseProduct(rowWeights);
  double length = 1;
  for (int i = 0; i < 5; ++i) {
    const VectorN gradient = J.transpose().lazyProduct(residual);
    const VectorN change = covariance * gradient;
    if (!(change.dot(gradient) > 0.01 * residual.squaredNorm())) break;
    const VectorXd there =
        errors(experiment, window, start - length * change).cwiseProduct(rowWeights);
    if (there.squaredNorm() < residual.squaredNorm()) {
      start -= length * change;
      residual = there;
    } else {
      length /= 3;
    }
  }
  return start;
}

VectorN Model::stateAt(const Experiment& experiment, int log, double time, double lead,
                       const VectorN& weights) const {
  const Track& track = experiment.tracks[log];
  const int node = std::clamp(track.nodeAt(time + 1e-9) - 1, 0, track.nodes() - 1);
  const Window run = track.runAt(node);
  const int first = std::clamp(track.nodeAt(time - lead), run.first, node);
  const int last = std::clamp(track.nodeAt(track.time(first) + lead) - 1, node, run.last);
  const VectorN start = bestStart(experiment, {log, first, last}, weights);
  Track::Inputs inputs(track, track.time(first) - reading.lag);
  VectorN state = reading.stateOf(log, start);
  for (int i = first; i < node; ++i)
    state = advanced(state, inputs, track.time(i), track.time(i + 1));
  if (time > track.time(node) + 1e-9) state = advanced(state, inputs, track.time(node), time);
  if (state.allFinite()) return state;
  const LocalMotion motion = track.motionAt(node, 0);
  return reading.stateOf(log, joined(motion.positions, motion.rates));
}

Model Model::withRig(const Experiment& experiment, const TreeDescription& rig) const {
  // Dry friction takes hold in two of the steps that are really made.
  const double usualStep = std::min(longestStep, experiment.tracks[0].interval());
  return {std::make_shared<const Tree>(rig, usualStep), reading, longestStep};
}

Model modelOf(const Experiment& experiment, const TreeDescription& rig, const Reading& reading) {
  constexpr double kLargestTurn = 0.3;  // rad a step
  double step = 1.6 * experiment.spacing;
  for (int j = 0; j < experiment.joints(); ++j) {
    const Joint& joint = experiment.layout.joint[j];
    if (!joint.isHinge || joint.role == Joint::Role::kFlywheel) continue;
    step =
        std::min(step, kLargestTurn / std::abs(reading.scales[j] * experiment.columns[j].topRate));
  }
  const VectorN rest = joined(experiment.skeleton.hanging(), VectorN::Zero(experiment.joints()));
  const LinearSystem system = Tree(rig, 0).linearised(rest, VectorN::Zero(experiment.motors()));
  for (const auto& pole : eigenvalues(system.A)) step = std::min(step, 1 / std::abs(pole));
  return Model{{}, reading, std::max(step, experiment.spacing / 16)}.withRig(experiment, rig);
}

}  // namespace furiko::fit
