#include "fit/experiment.hpp"

#include "maths/eigenvalues.hpp"

namespace furiko::fit {
namespace {

constexpr int kFewestNodes = 8;  ///< Of a window, whose start takes two
constexpr int kHeldBackEvery = 5;

TreeDescription withoutStops(TreeDescription description) {
  for (BodyDescription& body : description.bodies) {
    if (!body.joint) continue;
    body.joint->lower = -kInfinity;
    body.joint->upper = kInfinity;
  }
  return description;
}

}  // namespace

TreeDescription bare(TreeDescription description) {
  description.motors.clear();
  for (BodyDescription& body : description.bodies) {
    if (body.joint) body.joint->damping = body.joint->friction = body.joint->stiffness = 0;
  }
  return description;
}

MatrixN massMatrix(const Tree& tree, const VectorN& positions) {
  return solve(tree.inverseMass(positions), MatrixN::Identity(positions.size(), positions.size()));
}

Experiment::Experiment(const TreeDescription& description, std::vector<Log> logs,
                       const StatedUnits& stated)
    : guess(withoutStops(description)),
      skeleton(description),
      layout(skeleton.layout()),
      units(stated) {
  for (const Column& input : logs[0].inputs) isDriven = isDriven || !input.empty();
  measureGuess();
  // RK4 then errs by 1e-5 of a swing a step. An input is taken as its mean between nodes.
  spacing = std::min(0.02, 0.2 / fastest) / (isDriven ? 2 : 1);
  for (Log& log : logs) tracks.emplace_back(std::move(log), spacing);
  summariseColumns();
  chooseBlocks();
}

void Experiment::measureGuess() {
  const VectorN hanging = skeleton.hanging();
  TreeDescription unforced = guess;
  unforced.motors.clear();
  const Tree tree(unforced, 0);
  const MatrixN stiffness =
      tree.jacobian(joined(hanging, VectorN::Zero(joints())), VectorN()).leftCols(joints());
  slowest = kInfinity;
  for (const auto& value : eigenvalues(stiffness)) {
    fastest = std::max(fastest, std::sqrt(std::abs(value)));
  }
  for (const auto& value : eigenvalues(stiffness)) {
    const double frequency = std::sqrt(std::abs(value));
    if (frequency > fastest / 20) slowest = std::min(slowest, frequency);
  }
  if (!(fastest > 0.1)) slowest = fastest = 2 * kPi;  // Nothing swings.
  inertias = massMatrix(tree, hanging).diagonal();
  strides.resize(joints());
  for (int j = 0; j < joints(); ++j) {
    strides[j] = layout.joint[j].isHinge ? 1 : std::clamp(9.81 / square(slowest), 0.02, 2.0);
  }
}

void Experiment::summariseColumns() {
  for (int j = 0; j < joints(); ++j) {
    ColumnSummary column{.traits = {.isWhole = true}};
    Column rates{0};
    Column roughness{0};
    for (const Track& track : tracks) {
      const auto x = track.positions().row(j);
      column.span = std::max(column.span, x.maxCoeff() - x.minCoeff());
      column.traits.period = std::max(column.traits.period, track.traits(j).period);
      column.traits.isWhole = column.traits.isWhole && track.traits(j).isWhole;
      for (int i = 0; i + 4 < track.nodes(); ++i) {
        rates.push_back(std::abs(x[i + 2] - x[i]) / (track.time(i + 2) - track.time(i)));
        // The fourth divided difference, scaled so that white noise keeps its size.
        double sum = 0;
        double norm = 0;
        for (int a = i; a <= i + 4; ++a) {
          double weight = 1;
          for (int b = i; b <= i + 4; ++b) weight *= a == b ? 1 : track.time(a) - track.time(b);
          sum += (x[a] - x[i]) / weight;
          norm += 1 / square(weight);
        }
        roughness.push_back(std::abs(sum) / std::sqrt(norm));
      }
    }
    column.topRate = quantile(rates, 0.995);
    column.noise = quantile(roughness, 0.68);
    columns.push_back(column);
  }
}

double Experiment::duration(const Window& window) const {
  return tracks[window.log].time(window.last) - tracks[window.log].time(window.first);
}

std::vector<Window> Experiment::divided(const Window& window, double length) const {
  const Track& track = tracks[window.log];
  const int count = std::max(1, static_cast<int>(std::lrint(duration(window) / length)));
  std::vector<Window> parts;
  for (int i = 1, first = window.first; i <= count; ++i) {
    const double end = track.time(window.first) + duration(window) * i / count;
    const int last = i == count ? window.last : track.nodeAt(end);
    if (last - first + 1 < kFewestNodes - 2) continue;
    parts.push_back({window.log, std::exchange(first, last), last});
  }
  return parts;
}

double Experiment::windowLength(double length) const {
  double shortest = 0;
  for (const Track& track : tracks) shortest = std::max(shortest, kFewestNodes * track.interval());
  const double doublings =
      std::max(std::floor(std::log2(length / 0.1)), std::ceil(std::log2(shortest / 0.1) - 0.01));
  return 0.1 * std::exp2(doublings);
}

void Experiment::chooseBlocks() {
  std::vector<Window> runs;
  double total = 0;
  double squares = 0;
  for (int log = 0; log < logs(); ++log) {
    const std::vector<int>& breaks = tracks[log].breaks();
    for (std::size_t i = 1; i < breaks.size(); ++i) {
      runs.push_back({log, breaks[i - 1], breaks[i] - 1});
      total += duration(runs.back());
      squares += square(duration(runs.back()));
    }
  }
  // A driven rig has its motor's errors too, which add up sooner.
  const double periods = isDriven ? 1.2 : 2.5;
  // A prediction needs half its length before it, without a gap.
  const double usualRun = squares / total;
  blockLength = windowLength(
      std::min({periods * 2 * kPi / slowest, total / (2 * kHeldBackEvery), usualRun / 1.5}));

  const auto moves = [this](const Window& window) {
    for (int j = 0; j < joints(); ++j) {
      const auto x = tracks[window.log].positions().row(j).segment(window.first, window.nodes());
      const double least = std::max(10 * columns[j].noise, columns[j].traits.isWhole ? 3.0 : 0.0);
      if (x.maxCoeff() - x.minCoeff() > std::max(least, 0.003 * columns[j].span)) return true;
    }
    return false;
  };
  for (const Window& run : runs) {
    for (const Window& window : divided(run, blockLength)) {
      if (moves(window)) blocks.push_back({window, blocks.size() % kHeldBackEvery == 2});
    }
  }
}

std::vector<Window> Experiment::trainingWindows(double length, int nodes, int fewest) const {
  std::vector<Window> all;
  double total = 0;
  for (const Block& block : blocks) {
    if (block.isHeldBack) continue;
    for (const Window& window : divided(block.window, length)) all.push_back(window);
    total += block.window.nodes();
  }
  const double count = std::max<double>(fewest, static_cast<double>(all.size()) * nodes / total);
  std::vector<Window> chosen = spread(all, static_cast<std::size_t>(count));
  // Each log has zeros of its own to find, however short it is.
  for (const Window& window : all) {
    if (std::ranges::count(chosen, window.log, &Window::log) == 0) chosen.push_back(window);
  }
  return chosen;
}

}  // namespace furiko::fit
