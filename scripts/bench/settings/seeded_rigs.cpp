#include "seeded_rigs.hpp"

#include <string_view>

#include "closed_forms.hpp"
#include "simulation/tree_rig.hpp"

namespace furiko {
namespace {

constexpr double kGravity = 9.81;

/// Every factor between the two is as likely as any other.
double spread(Random& random, double least, double most) {
  return least * std::pow(most / least, random.uniform(0, 1));
}

/// Builds a chain, from the stand outwards.
class Chain {
 public:
  explicit Chain(Random& random)
      : random_(random),
        size_(spread(random, 0.15, 0.7)),
        mass_(spread(random, 0.05, 2)),
        isDry_(random.uniform(0, 1) < 0.25) {}

  void addCart(int rods) {
    const double rail = size_ * rods * spread(random_, 0.5, 1.5);
    const double mass = mass_ * rods * spread(random_, 1.5, 8);
    const JointDescription slide{.isHinge = false,
                                 .axis = Vector<3>::UnitX(),
                                 .lower = -rail,
                                 .upper = rail,
                                 .damping = mass * spread(random_, 0.1, 2)};
    tree_.bodies.push_back({.joint = slide, .mass = mass});
    drive(0, (mass + rods * mass_) * kGravity * rods * spread(random_, 0.4, 2.5));
    addRods(rods);
  }

  void addTurntable(int rods) {
    const double radius = size_ * spread(random_, 0.6, 1.4);
    const double inertia = mass_ * rods * square(radius) * spread(random_, 0.5, 2);
    JointDescription hinge{.damping = inertia * spread(random_, 0.1, 2)};
    if (random_.sign() > 0) hinge.lower = -(hinge.upper = random_.uniform(1.8, 3));
    tree_.bodies.push_back(
        {.joint = hinge, .mass = mass_, .inertia = inertia * Matrix<3>::Identity()});
    drive(0,
          (inertia / radius + rods * mass_ * radius) * kGravity * rods * spread(random_, 0.4, 2.5));
    tip_ = {0, radius, 0};
    addRods(rods);
  }

  /// Each is a uniform rod with a bob at its end.
  void addRods(int count) {
    for (int i = 0; i < count; ++i) {
      const double length = size_ * spread(random_, 0.7, 1.4);
      const double mass = mass_ * spread(random_, 0.6, 1.6);
      const double bob = random_.uniform(0, 0.5);
      const double centre = length * (1 + bob) / 2;
      const double aboutHinge = mass * square(length) * (1 + 2 * bob) / 3;
      const double moment = mass * kGravity * centre;
      const JointDescription hinge{
          .axis = Vector<3>::UnitY(),
          .damping = std::sqrt(moment * aboutHinge) * spread(random_, 0.002, 0.04),
          .friction = isDry_ ? moment * spread(random_, 0.001, 0.01) : 0};
      const double inertia = aboutHinge - mass * square(centre);
      tree_.bodies.push_back({.parent = last(),
                              .position = tip_,
                              .joint = hinge,
                              .mass = mass,
                              .centre = {0, 0, -centre},
                              .inertia = Vector<3>(inertia, inertia, 0).asDiagonal(),
                              .outline = {{{0, 0, -length}}}});
      tip_ = {0, 0, -length};
    }
  }

  void addFlywheel() {
    const double inertia = mass_ * square(size_ * spread(random_, 0.15, 0.4));
    tree_.bodies.push_back({.parent = last(),
                            .position = tip_,
                            .joint = JointDescription{.axis = Vector<3>::UnitY()},
                            .mass = mass_,
                            .inertia = inertia * Matrix<3>::Identity()});
  }

  /// `strength` is in torques that hold a usual rod level.
  void driveHinge(int joint, double strength) {
    drive(joint, strength * mass_ * kGravity * size_ / 2);
  }

  const TreeDescription& tree() const { return tree_; }

 private:
  int last() const { return static_cast<int>(tree_.bodies.size()) - 1; }
  void drive(int joint, double limit) { tree_.motors.push_back({joint, limit}); }

  Random& random_;
  double size_;  ///< m, of a usual rod
  double mass_;  ///< kg, of the same
  bool isDry_;
  Vector<3> tip_ = Vector<3>::Zero();
  TreeDescription tree_;
};

/// With its size, its motor and its second mass changed.
std::unique_ptr<Rig> variedClosedForm(std::string_view name, Random& random) {
  const Blueprint& blueprint = *std::ranges::find(closedForms(), name, &Blueprint::name);
  const double size = spread(random, 0.8, 1.3);
  std::vector<double> values;
  for (const Parameter& parameter : blueprint.parameters) {
    const std::string_view field = parameter.name;
    const bool isDrawn = field.starts_with("max") || field == "mass2";
    const double factor = std::string_view(parameter.unit) == "m" ? size : 1;
    values.push_back(parameter.usual * (isDrawn ? spread(random, 0.7, 1.3) : factor));
  }
  return blueprint.make(values, {});
}

}  // namespace

TreeDescription seededTree(Family family, Random& random) {
  using enum Family;
  const int index = static_cast<int>(family);
  Chain chain(random);
  if (family == kPendulum) {
    chain.addRods(1);
    chain.driveHinge(0, spread(random, 0.15, 1.5));
  } else if (family <= kTripleCartPole) {
    chain.addCart(1 + index - static_cast<int>(kCartPole));
  } else if (family <= kDoubleRotary) {
    chain.addTurntable(1 + index - static_cast<int>(kRotary));
  } else if (family == kFlywheel) {
    chain.addRods(1);
    chain.addFlywheel();
    chain.driveHinge(1, spread(random, 0.6, 4));
  } else {
    chain.addRods(2);
    const int joint = random.sign() > 0 ? 0 : 1;
    chain.driveHinge(joint, spread(random, 0.8, 8));
  }
  return chain.tree();
}

std::unique_ptr<Rig> seededRig(Family family, Random& random) {
  if (family == Family::kTwinRotary) return variedClosedForm("twin-rotary", random);
  if (family == Family::kPendubot) return variedClosedForm("pendubot", random);
  if (family == Family::kAcrobot) return variedClosedForm("acrobot", random);
  return std::make_unique<TreeRig>(seededTree(family, random), Options{});
}

}  // namespace furiko
