#include "fit/shooting.hpp"

namespace furiko::fit {
namespace {

/// A wrong model's errors are smooth: after its start is fitted, a window holds about this many.
constexpr int kSmoothErrors = 5;

/// A gain of cost under this moves no number by as much as its uncertainty.
constexpr double kLeastGain = 0.3;

}  // namespace

Shooting::Shooting(const Experiment& experiment, Unknowns unknowns,
                   const std::vector<Window>& windows)
    : experiment_(&experiment),
      unknowns_(std::move(unknowns)),
      model_(unknowns_.model()),
      windows_(windows) {
  const VectorN evenly = model_.reading.scales.cwiseAbs().cwiseQuotient(experiment.strides);
  for (std::size_t w = 0; w < windows.size(); ++w) {
    shots_.push_back(shoot(model_, w, model_.bestStart(experiment, windows[w], evenly)));
  }
  measureErrors();
}

void Shooting::restart() {
  model_ = unknowns_.model();
  for (std::size_t w = 0; w < shots_.size(); ++w) shots_[w] = shoot(model_, w, shots_[w].start);
  isIdle_.clear();
  measureErrors();
}

Shooting::Shot Shooting::shoot(const Model& model, std::size_t window, const VectorN& start) const {
  Shot shot{start, model.errors(*experiment_, windows_[window], start), {}};
  shot.squares =
      shot.errors.reshaped(experiment_->joints(), Eigen::AutoSize).cwiseAbs2().rowwise().mean();
  for (int j = 0; j < shot.squares.size(); ++j) {
    const double worst = square(100 * experiment_->columns[j].span) + 1;
    if (!(shot.squares[j] < worst)) shot.squares[j] = worst;
  }
  return shot;
}

void Shooting::measureErrors() {
  const int joints = experiment_->joints();
  floors_.resize(joints);
  counts_.resize(joints);
  for (int j = 0; j < joints; ++j) {
    Column squares;
    for (const Shot& shot : shots_) squares.push_back(shot.squares[j]);
    // A large usual error makes for least squares, but not if it is a hand's.
    const double usualSquare = std::min(quantile(squares, 0.8), 20 * quantile(squares, 0.5));
    // No log is trusted further than the integrator.
    const double span = experiment_->columns[j].span;
    floors_[j] = usualSquare + square(span > 0 ? 1e-5 * span : 1e-3);

    // By batch means: noise averages out within a part of a window, and a model's error does not.
    double whole = 1e-9;
    double smooth = 1e-9;
    for (const Shot& shot : shots_) {
      if (!shot.errors.allFinite()) continue;
      const auto errors = shot.errors.reshaped(joints, Eigen::AutoSize).row(j);
      const Eigen::Index part = errors.size() / kSmoothErrors;
      const double usual = shot.squares[j] + floors_[j];
      whole += shot.squares[j] / usual;
      for (int i = 0; i < kSmoothErrors; ++i) {
        smooth += square(errors.segment(i * part, part).mean()) / usual / kSmoothErrors;
      }
    }
    counts_[j] = std::min<double>(kSmoothErrors * whole / smooth, windows_[0].nodes());
  }
}

double Shooting::costOf(const Shot& shot) const {
  return counts_.dot((shot.squares + floors_).array().log().matrix()) / 2;
}

double Shooting::costOf(const std::vector<Shot>& shots, const VectorXd& values) const {
  double cost = unknowns_.departures(values).squaredNorm() / 2;
  for (const Shot& shot : shots) cost += costOf(shot);
  return cost;
}

double Shooting::misfit() const {
  double cost = unknowns_.departures(unknowns_.values).squaredNorm() / 2;
  for (const Shot& shot : shots_) {
    cost += kSmoothErrors * (shot.squares + floors_).array().log().sum() / 2;
  }
  return cost;
}

double Shooting::evidence() const { return kSmoothErrors * static_cast<double>(shots_.size()); }

/// One for each free unknown. An idle one's has no tree.
std::vector<Model> Shooting::nudgedModels() const {
  std::vector<Model> models;
  for (const int i : unknowns_.free()) {
    VectorXd x = unknowns_.values;
    x[i] += kNudge * unknowns_.size(i);
    Model model = model_;
    model.reading = unknowns_.readingAt(x);
    if (!isIdle_.empty() && isIdle_[i] != 0) {
      model.tree.reset();
    } else if (unknowns_.changesRig(i)) {
      model = model.withRig(*experiment_, unknowns_.rigAt(x));
    }
    models.push_back(model);
  }
  return models;
}

void Shooting::linearise() {
  const std::vector<int> free = unknowns_.free();
  const int count = static_cast<int>(free.size());
  std::vector<Model> models = nudgedModels();
  const bool findsIdle = isIdle_.empty();
  VectorXd effects = VectorXd::Zero(count);  // In strides
  const VectorN perCell = model_.reading.scales.cwiseAbs().cwiseQuotient(experiment_->strides);
  information_ = MatrixXd::Zero(count, count);
  linear_.assign(shots_.size(), {});
  for (std::size_t w = 0; w < shots_.size(); ++w) {
    const Window& window = windows_[w];
    const auto& [start, errors, squares] = shots_[w];
    MatrixXd J = MatrixXd::Zero(errors.size(), count);
    for (int k = 0; k < count; ++k) {
      const int log = unknowns_.logOf(free[k]);
      if (!models[k].tree || (log >= 0 && log != window.log)) continue;
      J.col(k) = (models[k].errors(*experiment_, window, start) - errors) / kNudge;
    }
    const MatrixXd byStart = model_.slopes(*experiment_, window, start, errors);
    if (!J.allFinite() || !byStart.allFinite()) continue;
    const VectorXd rowStrides = perCell.replicate(window.nodes(), 1);
    for (int k = 0; k < count; ++k) {
      effects[k] = std::max(effects[k], J.col(k).cwiseProduct(rowStrides).cwiseAbs().maxCoeff());
    }

    Linearisation& own = linear_[w];
    const VectorN weights = (counts_.cwiseQuotient(squares + floors_) / window.nodes()).cwiseSqrt();
    own.weights = weights.replicate(window.nodes(), 1);
    own.byStart = own.weights.asDiagonal() * byStart;
    own.covariance = startCovariance(own.byStart);
    J = own.weights.asDiagonal() * J;
    own.following = -MatrixXd(own.covariance) * MatrixXd(own.byStart.transpose() * J);
    own.byUnknowns = J + own.byStart * own.following;
    if (!own.byUnknowns.allFinite()) {
      own = {};
      continue;
    }
    information_ += own.byUnknowns.transpose() * own.byUnknowns;
  }
  if (!findsIdle) return;
  // Rounding alone gives about 1e-8.
  isIdle_.assign(unknowns_.values.size(), 0);
  for (int k = 0; k < count; ++k) isIdle_[free[k]] = static_cast<char>(effects[k] < 1e-5);
}

/// With the start that the last derivatives point to, if that is better.
Shooting::Shot Shooting::corrected(const Model& model, std::size_t window, Shot shot) const {
  const Linearisation& own = linear_[window];
  if (own.weights.size() == 0 || !shot.errors.allFinite()) return shot;
  const VectorN gradient =
      own.byStart.transpose() * VectorXd(own.weights.cwiseProduct(shot.errors));
  VectorN change = -own.covariance * gradient;
  // Not worth a run.
  if (-change.dot(gradient) < 0.1 * kLeastGain / static_cast<double>(shots_.size())) return shot;
  for (int attempt = 0; attempt < 2; ++attempt, change /= 3) {
    Shot next = shoot(model, window, shot.start + change);
    if (costOf(next) < costOf(shot)) return next;
  }
  return shot;
}

/// Gives the gain, which is zero if the step was refused.
double Shooting::step() {
  Quadratic logs{information_, VectorXd::Zero(information_.rows())};
  for (std::size_t w = 0; w < shots_.size(); ++w) {
    const Linearisation& own = linear_[w];
    if (own.weights.size() == 0 || !shots_[w].errors.allFinite()) continue;
    logs.g += own.byUnknowns.transpose() * VectorXd(own.weights.cwiseProduct(shots_[w].errors));
  }
  const VectorXd change = bestChange(unknowns_, logs, damping_);
  const VectorXd values = unknowns_.madePossible(moved(unknowns_, change));
  Model model = model_.withRig(*experiment_, unknowns_.rigAt(values));
  model.reading = unknowns_.readingAt(values);
  std::vector<Shot> shots;
  for (std::size_t w = 0; w < shots_.size(); ++w) {
    VectorN start = shots_[w].start;
    if (linear_[w].weights.size() > 0) start += VectorXd(linear_[w].following * change);
    shots.push_back(corrected(model, w, shoot(model, w, start)));
  }
  const double gain = costOf(shots_, unknowns_.values) - costOf(shots, values);
  if (!(gain > 0)) return 0;
  unknowns_.values = values;
  model_ = model;
  shots_ = std::move(shots);
  return gain;
}

bool Shooting::improve() {
  linearise();
  double total = 0;
  for (int attempt = 0; attempt < 6; ++attempt) {
    const double gain = step();
    total += gain;
    if (gain > 0) damping_ /= 10;
    if (gain > 0 ? gain < std::max(kLeastGain, 0.03 * total) : total > 0) break;
    if (gain == 0) damping_ = std::max(1.0, 30 * damping_);
  }
  linear_.clear();
  // The rig may now need shorter steps than it did.
  if (const Model model = unknowns_.model(); model.longestStep < 0.7 * model_.longestStep)
    restart();
  measureErrors();
  damping_ = std::min(damping_, 1e6);
  return total >
         std::max(3 * kLeastGain, 0.003 * counts_.sum() * static_cast<double>(shots_.size()));
}

}  // namespace furiko::fit
