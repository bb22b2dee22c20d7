#include "plants/frame.hpp"

namespace furiko {

Frame Frame::at(const Vector<3>& origin, double heading, double swing) {
  const Vector<3> ahead(std::cos(heading), std::sin(heading), 0);
  const Vector<3> up = Vector<3>::UnitZ();
  Frame frame{.origin = origin};
  frame.axes.col(0) = std::cos(swing) * ahead + std::sin(swing) * up;
  frame.axes.col(1) = Vector<3>(-ahead.y(), ahead.x(), 0);
  frame.axes.col(2) = std::cos(swing) * up - std::sin(swing) * ahead;
  return frame;
}

void addCircle(const Frame& frame, double radius, Points& points) {
  for (int step = 0; step < kStepsInTurn; ++step) {
    const double angle = 2 * kPi * step / kStepsInTurn;
    points.push_back(frame.pointAt({radius * std::cos(angle), 0, radius * std::sin(angle)}));
  }
}

}  // namespace furiko
