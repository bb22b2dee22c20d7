#pragma once

#include "plants/any_plant.hpp"

namespace furiko {

/// What a controller sees of a state.
class Encoders {
 public:
  /// A hinge has `counts` in a turn, and a slide that many in 0.1 m. With 0 the state is exact.
  Encoders(const Layout& layout, int counts) : resolutions_(counts > 0 ? layout.joints : 0) {
    for (int j = 0; j < resolutions_.size(); ++j) {
      resolutions_[j] = (layout.joint[j].isHinge ? 2 * kPi : 0.1) / counts;
    }
  }

  bool isExact() const { return resolutions_.size() == 0; }

  /// rad or m a count; 0 where the state is exact.
  double resolution(int joint) const { return isExact() ? 0 : resolutions_[joint]; }

  /// The state, or the rounded positions alone.
  VectorN measure(const VectorN& state) const {
    if (isExact()) return state;
    VectorN positions = resolutions_;
    for (int j = 0; j < positions.size(); ++j) positions[j] *= std::rint(state[j] / positions[j]);
    return positions;
  }

 private:
  VectorN resolutions_;
};

}  // namespace furiko
