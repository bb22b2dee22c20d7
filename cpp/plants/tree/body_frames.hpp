// Where each body of a tree is, for drawing. The skeleton alone knows only its segments.
#pragma once

#include <vector>

#include "plants/tree/skeleton.hpp"

namespace furiko {

class BodyFrames {
 public:
  explicit BodyFrames(const TreeDescription& description);

  /// The description's own world, which is raised where the links would not clear the floor, and
  /// then each of its bodies.
  std::vector<Frame> at(const VectorN& positions) const;

 private:
  struct Mount {
    Frame frame;       ///< In its segment's frame
    int segment = -1;  ///< −1 for the world
  };

  Skeleton skeleton_;
  std::vector<Mount> mounts_;
};

}  // namespace furiko
