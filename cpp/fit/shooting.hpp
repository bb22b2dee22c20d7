// Levenberg–Marquardt with multiple shooting: each window runs open loop from a start of its own,
// which is fitted too and eliminated by a Schur complement.
//
// The cost of a window and column is ν/2 log(mean square error + the usual one), for ν
// independent errors. That is Student's likelihood: it needs no noise level, and a window with a
// knock or a hand in it counts for little.
#pragma once

#include "fit/posterior.hpp"

namespace furiko::fit {

class Shooting {
 public:
  Shooting(const Experiment& experiment, Unknowns unknowns, const std::vector<Window>& windows);

  /// Takes derivatives, and then as many steps as they serve for. False once it has converged.
  bool improve();

  /// For a change that the caller has made to the unknowns.
  void restart();

  /// Comparable between fits to the same windows: minus a log-likelihood, with the prior.
  double misfit() const;

  /// How many independent errors of one column `misfit` takes the windows for.
  double evidence() const;

  /// One over each column's usual error, in cells.
  VectorN weights() const { return floors_.cwiseSqrt().cwiseInverse(); }

  /// The logs' H, as of the last `improve`.
  const MatrixXd& information() const { return information_; }

  Unknowns& unknowns() { return unknowns_; }
  const Unknowns& unknowns() const { return unknowns_; }

 private:
  /// A run through one window.
  struct Shot {
    VectorN start;  ///< Cells and their rates
    VectorXd errors;
    VectorN squares;  ///< Each column's mean
  };

  /// Slopes are weighted. Those by the unknowns are what is left once the start has followed.
  struct Linearisation {
    VectorXd weights;  ///< Of each error. Empty where the run blew up
    MatrixXd byStart;
    MatrixXd byUnknowns;
    MatrixN covariance;  ///< Of the start
    MatrixXd following;  ///< The start's change for a change of the unknowns
  };

  Shot shoot(const Model& model, std::size_t window, const VectorN& start) const;
  double costOf(const Shot& shot) const;
  double costOf(const std::vector<Shot>& shots, const VectorXd& values) const;
  void measureErrors();
  std::vector<Model> nudgedModels() const;
  void linearise();
  Shot corrected(const Model& model, std::size_t window, Shot shot) const;
  double step();

  const Experiment* experiment_;
  Unknowns unknowns_;
  Model model_;
  std::vector<Window> windows_;
  std::vector<Shot> shots_;
  std::vector<Linearisation> linear_;
  std::vector<char> isIdle_;  ///< Of each unknown: no window depends on it
  VectorN floors_;
  VectorN counts_;  ///< ν of each column
  MatrixXd information_;
  double damping_ = 1;
};

}  // namespace furiko::fit
