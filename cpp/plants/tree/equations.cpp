#include "plants/tree/equations.hpp"

#include <Eigen/Geometry>

namespace furiko {
namespace {

using Terms = std::vector<Term>;
using Triple = std::array<Term, 3>;
using Tensor = std::array<Triple, 3>;  ///< In rows

Triple operator+(const Triple& a, const Triple& b) {
  return {a[0] + b[0], a[1] + b[1], a[2] + b[2]};
}
Triple operator*(const Term& factor, const Triple& a) {
  return {factor * a[0], factor * a[1], factor * a[2]};
}
Term dot(const Triple& a, const Triple& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }
Triple operator*(const Tensor& a, const Triple& b) {
  return {dot(a[0], b), dot(a[1], b), dot(a[2], b)};
}

Triple cross(const Triple& a, const Triple& b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

Tensor flipped(const Tensor& a) {
  return {{{a[0][0], a[1][0], a[2][0]}, {a[0][1], a[1][1], a[2][1]}, {a[0][2], a[1][2], a[2][2]}}};
}

Triple alongAxis(const Term& value) { return {0, 0, value}; }

/// A torque about a segment's origin and a force, in its frame.
struct Wrench {
  Triple torque;
  Triple force;
};

/// About a segment's origin, in its frame.
struct Inertia {
  Term mass;
  Triple moment;
  Tensor tensor;
};

/// Where a segment is in its parent's frame.
struct Placement {
  Tensor fixed;
  Triple origin;
  Term sine = 0;
  Term cosine = 1;

  Triple turned(const Triple& v) const {
    return {cosine * v[0] - sine * v[1], sine * v[0] + cosine * v[1], v[2]};
  }

  Triple toParent(const Triple& v) const { return fixed * turned(v); }

  Triple fromParent(const Triple& outer) const {
    const Triple v = flipped(fixed) * outer;
    return {cosine * v[0] + sine * v[1], cosine * v[1] - sine * v[0], v[2]};
  }

  Wrench toParent(const Wrench& wrench) const {
    const Triple force = toParent(wrench.force);
    return {toParent(wrench.torque) + cross(origin, force), force};
  }

  void addToParent(const Inertia& own, Inertia& parent) const {
    // The turn and the fixed rotation one after the other, and only half of each result.
    const auto rotated = [](const Tensor& symmetric, const auto& rotate) {
      const Tensor half =
          flipped({rotate(symmetric[0]), rotate(symmetric[1]), rotate(symmetric[2])});
      Tensor whole{rotate(half[0]), rotate(half[1]), rotate(half[2])};
      whole[1][0] = whole[0][1];
      whole[2] = {whole[0][2], whole[1][2], whole[2][2]};
      return whole;
    };
    const Tensor tensor =
        rotated(rotated(own.tensor, [this](const Triple& v) { return turned(v); }),
                [this](const Triple& v) { return fixed * v; });
    // The parallel axis theorem, from a point that need not be the centre of mass.
    const Triple moment = toParent(own.moment);
    const Triple shifted = moment + own.mass * origin;
    for (int i = 0; i < 3; ++i) {
      for (int j = i; j < 3; ++j) {
        Term shift = i == j ? 0 : -(origin[i] * shifted[j] + moment[i] * origin[j]);
        for (int k = 0; k < 3 && i == j; ++k) {
          if (k != i) shift = shift + origin[k] * (moment[k] + shifted[k]);
        }
        parent.tensor[j][i] = parent.tensor[i][j] = parent.tensor[i][j] + (tensor[i][j] + shift);
      }
    }
    parent.mass = parent.mass + own.mass;
    parent.moment = parent.moment + shifted;
  }
};

/// A unit vector that is square to z and to the last of these axes, unless those nearly agree.
Vector<3> squareToBoth(const Matrix<3>& axes, const Vector<3>& otherwise) {
  const Vector<3> normal(-axes(1, 2), axes(0, 2), 0);
  return normal.norm() < 1e-3 ? otherwise : normal.normalized();
}

Matrix<3> axesOf(const Vector<3>& x, const Vector<3>& z) {
  Matrix<3> axes;
  axes << x, z.cross(x), z;
  return axes;
}

class Recorder {
 public:
  /// An entry of a vector or a matrix counts as zero below `tolerance` times the whole's size.
  Recorder(const Skeleton& skeleton, double tolerance, Heeds heeds)
      : skeleton_(skeleton),
        joints_(skeleton.layout().joints),
        tolerance_(tolerance),
        heedsFaults_(heeds == Heeds::kFaults) {
    // Each frame is turned about its axis until x is square to its first child's axis, as Denavit
    // and Hartenberg's are. The child's fixed rotation is then about x alone, and half as dear.
    std::array<Matrix<3>, kMostJoints + 1> turns;  // The world's, and then each segment's
    turns.fill(Matrix<3>::Identity());
    for (int i = joints_ - 1; i >= 0; --i) {
      const Vector<3> x = squareToBoth(skeleton.segments()[i].placement.axes, Vector<3>::UnitX());
      if (parentOf(i) >= 0) turns[parentOf(i) + 1] = axesOf(x, Vector<3>::UnitZ());
    }
    for (int i = 0; i < joints_; ++i) {
      const Segment& segment = skeleton.segments()[i];
      const Matrix<3>& turn = turns[i + 1];
      const Matrix<3> outer = turns[parentOf(i) + 1].transpose();
      const Matrix<3> axes = outer * segment.placement.axes * turn;
      const Matrix<3> fixed = axesOf(squareToBoth(axes, axes.col(0)), axes.col(2));
      const Triple offset = tripleOf(fixed.transpose() * axes.col(0), 1);
      Placement placement{tensorOf(fixed),
                          tripleOf(outer * segment.placement.origin, skeleton.geometry().reach),
                          offset[1], offset[0]};
      if (segment.joint.isHinge) {
        Triple own;
        sineAndCosine(position(i), own[1], own[0]);
        const Triple whole = placement.turned(own);
        placement.cosine = whole[0];
        placement.sine = whole[1];
      } else {
        placement.origin = placement.origin + placement.fixed * alongAxis(position(i));
      }
      placements_.push_back(placement);

      const Term factor = setting(i, JointSetting::kMassFactor);
      const double usualMoment = std::sqrt(segment.mass * segment.inertia.norm());
      Inertia inertia{factor * segment.mass,
                      factor * tripleOf(turn.transpose() * segment.moment, usualMoment),
                      tensorOf(turn.transpose() * segment.inertia * turn)};
      // A thin rod's inertia about its own length is small, but it is no rounding.
      inertia.tensor[2][2] = segment.inertia(2, 2);
      for (Triple& row : inertia.tensor) row = factor * row;
      inertias_.push_back(inertia);
    }
    computeMass();
    factorise();
  }

  Program compiled(const Terms& outputs) const {
    return {graph_, 2 * joints_ + skeleton_.layout().motors + 1, JointSetting::count(joints_),
            outputs};
  }

  Terms accelerations(bool hasFriction) { return solved(unbalanced(Terms(joints_), hasFriction)); }

  /// Differentiating τ − M q'' − c = 0 with q'' held leaves M times the derivative of q''.
  Terms jacobian() {
    Terms fixed = accelerations(true);
    for (Term& acceleration : fixed) acceleration = held(acceleration);
    const Terms forces = unbalanced(fixed, true);
    const int columns = 2 * joints_ + skeleton_.layout().motors;
    Terms rows(joints_ * columns);
    for (int j = 0; j < columns; ++j) {
      const Terms column = solved(graph_.derivatives(forces, j));
      for (int i = 0; i < joints_; ++i) rows[i * columns + j] = column[i];
    }
    return rows;
  }

  Terms inverseMass() const {
    Terms entries;
    for (int j = 0; j < joints_; ++j) {
      Terms unit(joints_);
      unit[j] = 1;
      for (const Term& entry : solved(unit)) entries.push_back(entry);
    }
    return entries;
  }

  Terms momenta() {
    Terms values(joints_);
    for (int i = 0; i < joints_; ++i) {
      for (int j = 0; j < joints_; ++j) values[i] = values[i] + mass_[i][j] * rate(j);
    }
    Terms drift(joints_);
    for (int j = 0; j < joints_; ++j) {
      const Terms slopes = graph_.derivatives(values, j);
      for (int i = 0; i < joints_; ++i) drift[i] = drift[i] + slopes[i] * rate(j);
    }
    for (const Term& value : drift) values.push_back(value);
    for (int i = 0; i < joints_ * joints_; ++i) values.push_back(mass_[i % joints_][i / joints_]);
    return values;
  }

 private:
  using Square = std::array<std::array<Term, kMostJoints>, kMostJoints>;

  Term position(int joint) { return graph_.input(joint); }
  Term rate(int joint) { return graph_.input(joints_ + joint); }
  Term input(int motor) { return graph_.input(2 * joints_ + motor); }
  Term setting(int joint, JointSetting::Kind kind) {
    return graph_.setting(JointSetting::index(joint, kind));
  }
  bool isImposed(int joint) const { return skeleton_.layout().isImposed(joint); }
  int parentOf(int i) const { return skeleton_.segments()[i].parent; }
  const JointDescription& joint(int i) const { return skeleton_.segments()[i].joint; }

  Triple tripleOf(const Vector<3>& vector, double size) const {
    Triple triple;
    for (int i = 0; i < 3; ++i) triple[i] = std::abs(vector[i]) > tolerance_ * size ? vector[i] : 0;
    return triple;
  }

  Tensor tensorOf(const Matrix<3>& matrix) const {
    Tensor tensor;
    for (int i = 0; i < 3; ++i) tensor[i] = tripleOf(matrix.row(i), matrix.norm());
    return tensor;
  }

  Term shareOf(int i, const Wrench& wrench) const {
    return joint(i).isHinge ? wrench.torque[2] : wrench.force[2];
  }

  /// Newton–Euler: M q'' + c. Gravity enters as an upward acceleration of the world.
  Terms inverseDynamics(const Terms& accelerations) {
    struct Motion {
      Triple spin;
      Triple spinRate;
      Triple acceleration;  // Of the origin
    };
    const double g = skeleton_.gravity().norm();
    const Triple tilt = heedsFaults_ ? Triple{graph_.setting(0), graph_.setting(1), 0} : Triple{};
    const Motion world{{}, {}, tripleOf(-skeleton_.gravity(), g) + -g * tilt};
    std::vector<Motion> motions;
    std::vector<Wrench> wrenches;
    for (int i = 0; i < joints_; ++i) {
      const Motion outer = parentOf(i) < 0 ? world : motions[parentOf(i)];
      const Placement& at = placements_[i];
      Motion own{at.fromParent(outer.spin), at.fromParent(outer.spinRate),
                 at.fromParent(outer.acceleration + cross(outer.spinRate, at.origin) +
                               cross(outer.spin, cross(outer.spin, at.origin)))};
      const Triple turning = cross(own.spin, alongAxis(rate(i)));
      if (joint(i).isHinge) {
        own.spinRate = own.spinRate + turning + alongAxis(accelerations[i]);
        own.spin = own.spin + alongAxis(rate(i));
      } else {
        own.acceleration = own.acceleration + 2 * turning + alongAxis(accelerations[i]);
      }
      motions.push_back(own);
      const auto& [mass, moment, tensor] = inertias_[i];
      wrenches.push_back({tensor * own.spinRate + cross(own.spin, tensor * own.spin) +
                              cross(moment, own.acceleration),
                          mass * own.acceleration + (cross(own.spinRate, moment) +
                                                     cross(own.spin, cross(own.spin, moment)))});
    }
    Terms forces(joints_);
    for (int i = joints_ - 1; i >= 0; --i) {
      forces[i] = shareOf(i, wrenches[i]) + joint(i).armature * accelerations[i];
      if (parentOf(i) < 0) continue;
      const Wrench passed = placements_[i].toParent(wrenches[i]);
      Wrench& outer = wrenches[parentOf(i)];
      outer = {outer.torque + passed.torque, outer.force + passed.force};
    }
    return forces;
  }

  /// τ − M q'' − c, where τ is all that acts at the joints.
  Terms unbalanced(const Terms& accelerations, bool hasFriction) {
    const Layout& layout = skeleton_.layout();
    Terms forces = inverseDynamics(accelerations);
    for (int i = 0; i < joints_; ++i) {
      const JointDescription& own = joint(i);
      const int m = layout.motorAt(i);
      if (isImposed(i)) {
        forces[i] = input(m) - accelerations[i];
        continue;
      }
      Term drag = own.damping + (m < 0 ? 0 : layout.motor[m].drag());
      if (heedsFaults_) drag = drag + setting(i, JointSetting::kDamping);
      if (hasFriction && (heedsFaults_ || own.friction > 0)) {
        // Smoothed over the speed that it takes away in the given time.
        const Term speed = setting(i, JointSetting::kDeceleration) * input(layout.motors);
        drag = drag + setting(i, JointSetting::kFriction) *
                          reciprocal(squareRoot(rate(i) * rate(i) + speed * speed));
      }
      Term applied = -drag * rate(i) - own.stiffness * (position(i) - own.springRest);
      if (m >= 0) applied = applied + layout.motor[m].gain() * input(m);
      forces[i] = applied - forces[i];
    }
    return forces;
  }

  /// Composite rigid bodies: a column is what it takes to accelerate all that a joint carries.
  void computeMass() {
    std::vector<Inertia> carried = inertias_;
    const Triple axis = alongAxis(1);
    for (int i = joints_ - 1; i >= 0; --i) {
      const auto& [mass, moment, tensor] = carried[i];
      Wrench wrench = joint(i).isHinge ? Wrench{tensor * axis, cross(axis, moment)}
                                       : Wrench{cross(moment, axis), mass * axis};
      mass_[i][i] = shareOf(i, wrench) + joint(i).armature;
      for (int j = i; parentOf(j) >= 0; j = parentOf(j)) {
        wrench = placements_[j].toParent(wrench);
        mass_[i][parentOf(j)] = mass_[parentOf(j)][i] = shareOf(parentOf(j), wrench);
      }
      if (parentOf(i) >= 0) placements_[i].addToParent(carried[i], carried[parentOf(i)]);
    }
    for (int i = 0; i < joints_; ++i) {
      for (int j = 0; j < joints_ && isImposed(i); ++j) mass_[i][j] = i == j ? 1 : 0;
    }
  }

  /// M = Lᵀ D L, from the leaves in, which keeps the zeros between branches. D is stored inverted.
  /// The columns of imposed joints are left out, which makes M symmetric again.
  void factorise() {
    factors_ = mass_;
    for (int j = 0; j < joints_; ++j) {
      for (int i = 0; i < joints_ && isImposed(j); ++i) factors_[i][j] = mass_[j][i];
    }
    for (int k = joints_ - 1; k >= 0; --k) {
      factors_[k][k] = reciprocal(factors_[k][k]);
      for (int i = k - 1; i >= 0; --i) {
        const Term ratio = factors_[k][i] * factors_[k][k];
        for (int j = 0; j <= i; ++j) factors_[i][j] = factors_[i][j] - ratio * factors_[k][j];
        factors_[k][i] = ratio;
      }
    }
  }

  /// M⁻¹ x
  Terms solved(Terms x) const {
    for (int j = 0; j < joints_; ++j) {
      for (int i = 0; i < joints_ && isImposed(j); ++i) {
        if (i != j) x[i] = x[i] - mass_[i][j] * x[j];
      }
    }
    for (int k = joints_ - 1; k >= 0; --k) {
      for (int i = 0; i < k; ++i) x[i] = x[i] - factors_[k][i] * x[k];
    }
    for (int k = 0; k < joints_; ++k) {
      x[k] = x[k] * factors_[k][k];
      for (int i = 0; i < k; ++i) x[k] = x[k] - factors_[k][i] * x[i];
    }
    return x;
  }

  const Skeleton& skeleton_;
  int joints_;
  double tolerance_;
  bool heedsFaults_;
  Graph graph_;
  std::vector<Placement> placements_;
  std::vector<Inertia> inertias_;
  Square mass_{};
  Square factors_{};
};

}  // namespace

ExactEquations exactEquations(const Skeleton& skeleton) {
  Recorder recorder(skeleton, 1e-14, Heeds::kFaults);
  return {recorder.compiled(recorder.accelerations(false)),
          recorder.compiled(recorder.inverseMass()), recorder.compiled(recorder.momenta())};
}

SmoothEquations smoothEquations(const Skeleton& skeleton, Heeds heeds) {
  Recorder recorder(skeleton, 2e-5, heeds);  // A CAD export writes π as 3.1416.
  return {recorder.compiled(recorder.accelerations(true)), recorder.compiled(recorder.jacobian())};
}

}  // namespace furiko
