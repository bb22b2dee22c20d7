#include "fit/assessment.hpp"

namespace furiko::fit {
namespace {

constexpr double kMostGrowth = 12;
constexpr int kMostPlottedNodes = 8000;  ///< Of a log

/// When a small move of any one joint has grown too much.
double growthTime(const Experiment& experiment, const Model& model, const Window& window) {
  const Track& track = experiment.tracks[window.log];
  const int joints = experiment.joints();
  const LocalMotion motion = track.motionAt(window.first, 0.5 / experiment.fastest);
  const VectorN start = joined(motion.positions, motion.rates);
  const VectorXd there = model.errors(experiment, window, start);
  int last = window.last;
  for (int j = 0; j < joints; ++j) {
    VectorN moved = start;
    moved.head(joints) +=
        model.reading.toCells(kNudge * experiment.strides[j] * VectorN::Unit(joints, j));
    const VectorXd change = model.errors(experiment, window, moved) - there;
    for (int node = window.first; node < last; ++node) {
      VectorN growth =
          model.reading.toJoints(change.segment(joints * (node - window.first), joints));
      for (int i = 0; i < joints; ++i) {
        // A wheel runs far for a small push on its rod, but that changes nothing.
        if (experiment.layout.joint[i].role == Joint::Role::kFlywheel) growth[i] = 0;
      }
      if (!(growth.cwiseQuotient(experiment.strides).cwiseAbs().maxCoeff() < kMostGrowth * kNudge))
        last = node;
    }
  }
  return last == window.last ? kInfinity : track.time(last) - track.time(window.first);
}

MatrixXd run(const Experiment& experiment, const Model& model, const Window& window,
             VectorN state) {
  const Track& track = experiment.tracks[window.log];
  MatrixXd positions(experiment.joints(), window.nodes());
  Track::Inputs inputs(track, track.time(window.first) - model.reading.lag);
  for (int node = window.first; node <= window.last; ++node) {
    if (node > window.first)
      state = model.advanced(state, inputs, track.time(node - 1), track.time(node));
    positions.col(node - window.first) = positionsOf(state);
  }
  return positions;
}

/// A run that has blown up is wrong by ten strides.
VectorN squaredErrors(const Experiment& experiment, const MatrixXd& predicted,
                      const MatrixXd& measured) {
  VectorN sums = VectorN::Zero(measured.rows());
  for (int j = 0; j < sums.size(); ++j) {
    for (int i = 0; i < measured.cols(); ++i) {
      const double error = predicted(j, i) - measured(j, i);
      sums[j] += square(std::abs(error) < 1e6 ? error : 10 * experiment.strides[j]);
    }
  }
  return sums;
}

VectorN leftByLine(const Prediction& prediction) {
  VectorXd time = Eigen::Map<const VectorXd>(prediction.time.data(), prediction.measured.cols());
  time.array() -= time.mean();
  VectorN sums(prediction.measured.rows());
  for (int j = 0; j < sums.size(); ++j) {
    const VectorXd x = prediction.measured.row(j).array() - prediction.measured.row(j).mean();
    sums[j] = (x - x.dot(time) / time.squaredNorm() * time).squaredNorm();
  }
  return sums;
}

/// Whole blocks, evenly spread, with as many held back as there are in all.
std::vector<char> choosePlotted(const Experiment& experiment) {
  std::vector<char> isPlotted(experiment.blocks.size());
  for (int log = 0; log < experiment.logs(); ++log) {
    std::array<std::vector<std::size_t>, 2> kinds;
    double nodes = 0;
    for (std::size_t i = 0; i < isPlotted.size(); ++i) {
      const Block& block = experiment.blocks[i];
      if (block.window.log != log) continue;
      kinds[block.isHeldBack ? 1 : 0].push_back(i);
      nodes += block.window.nodes();
    }
    for (const auto& kind : kinds) {
      const double count =
          std::ceil(static_cast<double>(kind.size()) * kMostPlottedNodes / (nodes + 1));
      for (const std::size_t i : spread(kind, static_cast<std::size_t>(count))) isPlotted[i] = 1;
    }
  }
  return isPlotted;
}

}  // namespace

double horizonOf(const Experiment& experiment, TreeDescription rig, const Reading& reading) {
  // A link that dry friction holds upright in the model is still about to fall.
  for (BodyDescription& body : rig.bodies) {
    if (body.joint) body.joint->friction = 0;
  }
  const Model model = modelOf(experiment, rig, reading);
  Column times;
  for (const Window& window : experiment.trainingWindows(experiment.blockLength, 0, 30)) {
    times.push_back(growthTime(experiment, model, window));
  }
  return experiment.windowLength(
      std::min(1.3 * quantile(times, 0.03), 1.01 * experiment.blockLength));
}

Job assess(const Experiment& experiment, const Model& guess, const Model& fitted, double horizon,
           const VectorN& weights, Assessment& result) {
  const std::vector<char> isPlotted = choosePlotted(experiment);
  result.lowest = VectorN::Constant(experiment.joints(), kInfinity);
  result.highest = -result.lowest;
  for (std::size_t b = 0; b < isPlotted.size(); ++b) {
    const auto& [block, isHeldBack] = experiment.blocks[b];
    const Track& track = experiment.tracks[block.log];
    const double lead = std::max(horizon / 2, 5 * track.interval());
    const int earliest = track.nodeAt(track.time(track.runAt(block.first).first) + lead);
    for (Window window : experiment.divided(block, horizon)) {
      window.first = std::max(window.first, earliest);
      if (window.nodes() < 5) continue;
      Prediction p{window.log, isHeldBack, {}, MatrixXd(experiment.joints(), window.nodes()),
                   {},         {}};
      for (int node = window.first; node <= window.last; ++node) {
        p.time.push_back(track.time(node));
        p.measured.col(node - window.first) =
            fitted.reading.positionsOf(window.log, track.positions().col(node));
      }
      const VectorN state = fitted.stateAt(experiment, window.log, p.time[0], lead, weights);
      p.after = run(experiment, fitted, window, state);
      p.before =
          isHeldBack || isPlotted[b] != 0 ? run(experiment, guess, window, state) : p.measured;
      const VectorN best =
          fitted.reading.stateOf(window.log, fitted.bestStart(experiment, window, weights));
      const VectorXd mean = p.measured.rowwise().mean();
      result.windows.push_back(
          {window.log, isHeldBack, p.time.front(), p.time.back(), window.nodes(),
           (p.measured.colwise() - mean).rowwise().squaredNorm(),
           squaredErrors(experiment, p.before, p.measured),
           squaredErrors(experiment, p.after, p.measured), leftByLine(p),
           squaredErrors(experiment, run(experiment, fitted, window, best), p.measured)});
      result.lowest = result.lowest.cwiseMin(p.measured.rowwise().minCoeff());
      result.highest = result.highest.cwiseMax(p.measured.rowwise().maxCoeff());
      if (isPlotted[b] != 0) result.plotted.push_back(std::move(p));
    }
    co_yield static_cast<double>(b) / static_cast<double>(isPlotted.size());
  }
}

}  // namespace furiko::fit
