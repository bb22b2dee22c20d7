// The numbers that a fit may change, and what is believed of them before any log is seen.
//
// They are chosen so that the equations of motion are linear in them: mass, first and second
// moments, a spring's stiffness and its force at the middle. What a log cannot show is then a flat
// valley, along which the prior alone moves the fit. In masses, centres and inertias that valley is
// curved, and Gauss–Newton creeps along it.
#pragma once

#include "fit/model.hpp"

namespace furiko::fit {

class Unknowns {
 public:
  // NOLINTNEXTLINE(readability-enum-initial-value): two of them take three places each.
  enum OfJoint {
    kMass,
    kMoment,                      ///< Three: towards its centre, sideways, and along its axis
    kSecondMoment = kMoment + 3,  ///< The same three, about the joint
    kDamping = kSecondMoment + 3,
    kFriction,
    kArmature,
    kStiffness,
    kPreload,
    kScale,
    kOfEachJoint,
  };
  enum OfMotor { kGain, kDrag, kInputScale, kInputOffset, kOfEachMotor };

  /// At first the rig's numbers, the offsets and the lag are free. The scales are not, nor are
  /// springs that the guess lacks.
  Unknowns(const Experiment& experiment, const Reading& reading);

  static int at(int joint, int which) { return joint * kOfEachJoint + which; }
  int atMotor(int motor, int which) const { return at(joints_, motor * kOfEachMotor + which); }
  int atLag() const { return atMotor(experiment_->motors(), 0); }
  int atOffset(int log, int joint) const { return atLag() + 1 + log * joints_ + joint; }

  /// The only log whose prediction it changes, or −1.
  int logOf(int index) const { return index > atLag() ? (index - atLag() - 1) / joints_ : -1; }
  bool changesRig(int index) const;

  /// The indices of those that the fit may change.
  std::vector<int> free() const;
  bool isFree(int index) const { return entries_[index].isFree; }
  void release(int index) { entries_[index].isFree = true; }
  void hold(int index, double value);

  /// Replaces its prior by one about this value, and moves it there.
  void expect(int index, double value, double deviation);

  /// A large change of it.
  double size(int index) const { return entries_[index].size; }
  double guess(int index) const { return entries_[index].guess; }
  VectorXd guesses() const;

  TreeDescription rigAt(const VectorXd& x) const;
  Reading readingAt(const VectorXd& x) const;
  Model model() const { return modelOf(*experiment_, rigAt(values), readingAt(values)); }

  /// How many standard deviations each is from the guess. NaN where a mass is not positive.
  VectorXd departures(const VectorXd& x) const;

  /// For each, a number that is negative where the rig is impossible, and about 1 at a usual size.
  VectorXd margins(const VectorXd& x) const;

  /// With every margin raised to zero.
  VectorXd madePossible(VectorXd x) const;

  int bodyOf(int joint) const { return parts_[joint].body; }

  VectorXd values;
  Reading base;  ///< Gives what is not a number: which angles are absolute, and the clipping

 private:
  struct Entry {
    double guess = 0;
    double size = 1;
    double deviation = 1;  ///< Of the prior, in the terms that `departures` compares
    bool isFree = false;
  };

  struct Part {
    int body;
    Vector<3> anchor;
    Matrix<3> axes;  ///< Columns in the order of kMoment
    double radius;   ///< m: how far its mass is from the joint
    bool isOffAxis;  ///< Its centre
    double middle;   ///< The position at which kPreload is the spring's force
    double reach;    ///< How far from there a new spring's rest may be
  };

  void addMass(int joint, int body);
  void addJoint(int joint, const Reading& reading);
  void addMotor(int motor, const Reading& reading);
  Vector<3> centreOf(const VectorXd& x, int joint) const;
  Vector<3> variancesOf(const VectorXd& x, int joint) const;
  Motor motorAt(const VectorXd& x, int motor) const;

  const Experiment* experiment_;
  int joints_;
  std::vector<Entry> entries_;
  std::vector<Part> parts_;
  VectorXd guesses_;
};

}  // namespace furiko::fit
