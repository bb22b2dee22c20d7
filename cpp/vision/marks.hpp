// The found edges as a person would mark them: long, far apart, and each along one axis.
#pragma once

#include <span>
#include <vector>

#include "vision/view.hpp"

namespace furiko::vision {

struct Mark {
  int axis;
  Point from;
  Point to;
  /// How far each end was moved, to make it point at its vanishing point exactly.
  double moved;
};

/// By axis. Within one, each mark is the one that adds most to those before it.
std::vector<Mark> chooseMarks(std::span<const Line> lines, const View& view);

}  // namespace furiko::vision
