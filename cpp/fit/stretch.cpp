#include "fit/stretch.hpp"

namespace furiko::fit {

Stretch stretchOf(const Experiment& experiment, const Model& model, double from, double to,
                  double window) {
  const Track& track = experiment.tracks[0];
  const int first = track.nodeAt(from - 1e-9);
  const int count = std::max(0, track.nodeAt(to + 1e-9) - first);
  const MatrixXd blank(experiment.joints(), count);
  Stretch stretch{{}, blank, blank, MatrixXd(experiment.motors(), count), {}};
  if (count == 0) return stretch;

  Track::Inputs inputs(track, track.time(first) - model.reading.lag);
  for (int i = 0; i < count; ++i) {
    const int node = first + i;
    const double next = i + 1 < count ? track.time(node + 1) : track.time(node) + track.interval();
    stretch.time.push_back(track.time(node));
    stretch.positions.col(i) = model.reading.positionsOf(0, track.positions().col(node));
    stretch.rates.col(i) =
        model.reading.toJoints(track.motionAt(node, 0.3 / experiment.fastest).rates);
    stretch.inputs.col(i) =
        model.reading.inputsOf(experiment.layout, inputs.meanUntil(next - model.reading.lag));
  }
  const VectorN weights = model.reading.scales.cwiseAbs().cwiseQuotient(experiment.strides);
  const double lead = std::max(window / 2, 5 * track.interval());
  for (int k = 0; stretch.time[0] + k * window <= stretch.time.back(); ++k) {
    stretch.starts.push_back(
        model.stateAt(experiment, 0, stretch.time[0] + k * window, lead, weights));
  }
  return stretch;
}

}  // namespace furiko::fit
