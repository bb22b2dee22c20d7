#include "simulation/drive.hpp"

namespace furiko {

Drive::Drive(const Layout& layout, std::unique_ptr<Controller> controller, const Options& options)
    : layout_(layout),
      controller_(std::move(controller)),
      encoders_(layout, options.encoderCounts),
      faults_(options.faults),
      timeStep_(options.timeStep),
      stepsPerControl_(options.stepsPerControl()),
      commands_(VectorN::Zero(layout.motors)) {
  const double steps = options.driver == Driver::kNone ? 0 : options.delay / options.timeStep;
  inTransit_.resize(static_cast<std::size_t>(std::rint(steps)) * layout.motors);
}

const VectorN& Drive::command(const VectorN& measurement, double elapsed,
                              const std::optional<VectorN>& steering) {
  sinceControl_ += elapsed;
  if (phase_ == 0) {
    commands_ = steering ? controller_->follow(measurement, sinceControl_, *steering)
                         : controller_->act(measurement, sinceControl_);
    sinceControl_ = 0;
  }
  phase_ = (phase_ + 1) % stepsPerControl_;
  return commands_;
}

VectorN Drive::step(const VectorN& state, const std::optional<VectorN>& steering) {
  if (controller_) command(measure(state), timeStep_, steering);
  VectorN inputs = layout_.clipped(steering && !controller_ ? *steering : commands_);
  for (int m = 0; m < layout_.motors && !inTransit_.empty(); ++m) {
    std::swap(inputs[m], inTransit_[oldest_]);
    oldest_ = (oldest_ + 1) % inTransit_.size();
  }
  return pastDeadBands(inputs, faults_, layout_);
}

void Drive::setManual(std::span<const double> commands) {
  for (int m = 0; m < layout_.motors; ++m) commands_[m] = commands[m];
}

}  // namespace furiko
