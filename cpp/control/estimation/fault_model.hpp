// A plant as the estimator sees it: from the commands sent, to what the encoders read.
//
// Every fault that can change its motion has one coefficient. Each is in units of its own spread,
// which is how large such a fault usually is on a rig of this size.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "control/tasks/scales.hpp"

namespace furiko {

class FaultModel {
 public:
  /// Derivatives of the accelerations (rows).
  struct Slopes {
    Eigen::MatrixXd A;  ///< By the state, and then by the coefficients
    MatrixN B;          ///< By the commands
    /// For each joint (columns), the accelerations that its dry friction may give either way while
    /// the joint is too slow to tell which.
    MatrixN stiction;
  };

  /// Where it `learns` nothing, it has no coefficients.
  FaultModel(std::unique_ptr<AnyPlant> plant, bool learns);

  const Layout& layout() const { return plant_->layout(); }
  int count() const { return static_cast<int>(unknowns_.size()); }

  /// Takes them on, as far as a plant can: no friction or dead band is less than none.
  void set(std::span<const double> coefficients) {
    faults_ = faultsOf(coefficients);
    plant_->vary(faults_);
  }
  double takenOn(int k) const {
    return (faults_.*unknowns_[k].kind)[unknowns_[k].index] / unknowns_[k].spread;
  }
  const Faults& faults() const { return faults_; }

  /// Brings each within what is plausible.
  void bound(std::span<double> coefficients) const;

  /// Leaves out the faults that noise could have feigned, and keeps clear ones nearly whole.
  void sift(std::span<double> coefficients, const Eigen::MatrixXd& covariance) const;
  Faults faultsOf(std::span<const double> coefficients) const;

  /// The state as the encoders will read it, after `duration` under held commands.
  VectorN predicted(const VectorN& reading, const VectorN& commands, double duration) const;

  /// `covariance` is of the state and the coefficients. The result lasts until the next call.
  const Slopes& linearised(const VectorN& reading, const VectorN& commands,
                           const Eigen::MatrixXd& covariance);

 private:
  struct Unknown {
    FaultKind kind;
    int index;
    double spread;
    double least;  ///< In spreads

    bool isAngle() const { return kind == &Faults::zero || kind == &Faults::tilt; }
  };

  void listUnknowns();

  std::unique_ptr<AnyPlant> plant_;
  std::vector<Unknown> unknowns_;
  Faults faults_;
  Slopes slopes_;
};

/// A state without the encoders' zeros, or with a `sign` of 1, with them.
VectorN shiftedByZeros(VectorN state, const Faults& faults, double sign = -1);

/// What the motors make of these commands.
VectorN pastDeadBands(VectorN commands, const Faults& faults, const Layout& layout);

}  // namespace furiko
