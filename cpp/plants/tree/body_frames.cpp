#include "plants/tree/body_frames.hpp"

namespace furiko {

BodyFrames::BodyFrames(const TreeDescription& description) : skeleton_(description), mounts_(1) {
  const Skeleton::Frames segments = skeleton_.frames(VectorN::Zero(skeleton_.layout().joints));
  int joints = 0;
  double lift = 0;
  for (const BodyDescription& body : description.bodies) {
    Mount mount = mounts_[body.parent + 1];
    mount.frame = mount.frame * Frame{body.rotation, body.position};
    if (body.joint) {
      if (joints == 0) lift = segments[0].origin.z() - mount.frame.pointAt(body.joint->anchor).z();
      mount.segment = joints++;
    }
    mounts_.push_back(mount);
  }
  for (Mount& mount : mounts_) {
    mount.frame.origin.z() += lift;
    if (mount.segment >= 0) mount.frame = segments[mount.segment].inverse() * mount.frame;
  }
}

std::vector<Frame> BodyFrames::at(const VectorN& positions) const {
  const Skeleton::Frames segments = skeleton_.frames(positions);
  std::vector<Frame> frames;
  frames.reserve(mounts_.size());
  for (const auto& [frame, segment] : mounts_) {
    frames.push_back(segment < 0 ? frame : segments[segment] * frame);
  }
  return frames;
}

}  // namespace furiko
