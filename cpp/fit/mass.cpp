#include "fit/mass.hpp"

namespace furiko::fit {
namespace {

struct Member {
  int body;
  Frame frame;  ///< In the lump's
};

std::vector<Member> membersOf(const TreeDescription& rig, int owner) {
  std::vector<Member> members{{owner, {}}};
  for (int i = owner + 1; i < std::ssize(rig.bodies); ++i) {
    const BodyDescription& body = rig.bodies[i];
    const auto parent = std::ranges::find(members, body.parent, &Member::body);
    if (body.joint || parent == members.end()) continue;
    members.push_back({i, parent->frame * Frame{body.rotation, body.position}});
  }
  return members;
}

/// ∫ r rᵀ dm about the body's centre, in the axes of `frame`'s parent.
Matrix<3> secondMomentOf(const BodyDescription& body, const Frame& frame) {
  const Matrix<3> own = body.inertia.trace() / 2 * Matrix<3>::Identity() - body.inertia;
  return frame.axes * own * frame.axes.transpose();
}

}  // namespace

Lump lumpOf(const TreeDescription& rig, int body) {
  const std::vector<Member> members = membersOf(rig, body);
  Lump lump;
  for (const auto& [index, frame] : members) {
    lump.mass += rig.bodies[index].mass;
    lump.centre += rig.bodies[index].mass * frame.pointAt(rig.bodies[index].centre);
  }
  if (lump.mass == 0) return lump;
  lump.centre /= lump.mass;
  for (const auto& [index, frame] : members) {
    const BodyDescription& member = rig.bodies[index];
    const Vector<3> offset = frame.pointAt(member.centre) - lump.centre;
    lump.spread +=
        (secondMomentOf(member, frame) + member.mass * offset * offset.transpose()) / lump.mass;
  }
  return lump;
}

void reshape(TreeDescription& rig, int body, double mass, const Vector<3>& centre,
             const Matrix<3>& axes, const Vector<3>& variances) {
  // A lump shrinks by squeezing. It grows by blurring, which works on a point mass too.
  const Lump before = lumpOf(rig, body);
  Matrix<3> squeeze = Matrix<3>::Zero();
  Matrix<3> blur = Matrix<3>::Zero();
  for (int i = 0; i < 3; ++i) {
    const Matrix<3> along = axes.col(i) * axes.col(i).transpose();
    const double had = axes.col(i).dot(before.spread * axes.col(i));
    const double kept = had > 0 ? std::clamp(variances[i] / had, 0.0, 1.0) : 1;
    squeeze += std::sqrt(kept) * along;
    blur += (variances[i] - kept * had) * along;
  }
  const double factor = mass / before.mass;
  for (const auto& [index, frame] : membersOf(rig, body)) {
    BodyDescription& member = rig.bodies[index];
    if (member.mass == 0 && member.inertia.isZero(0)) continue;
    member.mass *= factor;
    const Vector<3> offset = frame.pointAt(member.centre) - before.centre;
    member.centre = frame.inverse().pointAt(centre + squeeze * offset);
    const Matrix<3> moment =
        factor * squeeze * secondMomentOf(member, frame) * squeeze + member.mass * blur;
    const Matrix<3> own = frame.axes.transpose() * moment * frame.axes;
    member.inertia = own.trace() * Matrix<3>::Identity() - own;
  }
}

}  // namespace furiko::fit
