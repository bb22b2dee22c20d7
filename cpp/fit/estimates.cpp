#include "fit/estimates.hpp"

#include "fit/mass.hpp"

namespace furiko::fit {
namespace {

/// Which there are depends on `unknowns` alone, and their values on x.
std::vector<Estimate> valuesAt(const Experiment& experiment, const Unknowns& unknowns,
                               const VectorXd& x) {
  const TreeDescription rig = unknowns.rigAt(x);
  std::vector<Estimate> list;
  const auto add = [&](const char* quantity, const char* axis, int joint, double value) {
    list.push_back({.quantity = quantity, .axis = axis, .joint = joint, .value = value});
  };
  for (int j = 0; j < experiment.joints(); ++j) {
    const auto isFree = [&](int which) { return unknowns.isFree(Unknowns::at(j, which)); };
    const Lump lump = lumpOf(rig, unknowns.bodyOf(j));
    if (isFree(Unknowns::kMass)) {
      add("mass", nullptr, j, lump.mass);
      for (int i = 0; const char* axis : {"x", "y", "z"}) add("centre", axis, j, lump.centre[i++]);
      const Vector<3> moments = lump.inertia().diagonal();
      for (int i = 0; const char* axis : {"xx", "yy", "zz"}) add("inertia", axis, j, moments[i++]);
    }
    const JointDescription& joint = jointOf(rig, unknowns.bodyOf(j));
    if (isFree(Unknowns::kDamping)) add("damping", nullptr, j, joint.damping);
    if (isFree(Unknowns::kFriction)) add("friction", nullptr, j, joint.friction);
    if (isFree(Unknowns::kArmature)) add("armature", nullptr, j, joint.armature);
    if (isFree(Unknowns::kStiffness)) {
      add("stiffness", nullptr, j, joint.stiffness);
      add("springRest", nullptr, j, joint.springRest);
    }
    if (isFree(Unknowns::kScale)) add("scale", nullptr, j, x[Unknowns::at(j, Unknowns::kScale)]);
  }
  for (const Motor& motor : rig.motors) {
    if (motor.type != Motor::Type::kVoltage) continue;
    add("torqueConstant", nullptr, motor.joint, motor.torqueConstant);
    add("resistance", nullptr, motor.joint, motor.resistance);
  }
  if (experiment.isDriven) add("lag", nullptr, -1, x[unknowns.atLag()]);
  return list;
}

}  // namespace

std::vector<Estimate> estimatesOf(const Experiment& experiment, const Unknowns& unknowns,
                                  const MatrixXd& information) {
  const auto numbersAt = [&](const VectorXd& x) {
    const std::vector<Estimate> list = valuesAt(experiment, unknowns, x);
    VectorXd numbers(list.size());
    for (int i = 0; i < numbers.size(); ++i) numbers[i] = list[i].value;
    return numbers;
  };
  const MatrixXd slopes = slopesAt(unknowns, unknowns.values, numbersAt);
  const MatrixXd posterior = covarianceOf(unknowns, information);
  const MatrixXd prior = covarianceOf(unknowns, 0 * information);
  const VectorXd guesses = numbersAt(unknowns.guesses());
  std::vector<Estimate> list = valuesAt(experiment, unknowns, unknowns.values);
  for (int i = 0; i < guesses.size(); ++i) {
    const VectorXd row = slopes.row(i);
    list[i].guess = guesses[i];
    list[i].uncertainty = std::sqrt(std::max(0.0, row.dot(posterior * row)));
    list[i].priorUncertainty = std::sqrt(std::max(0.0, row.dot(prior * row)));
  }
  return list;
}

}  // namespace furiko::fit
