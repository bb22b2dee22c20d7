#include "control/estimation/response_watch.hpp"

namespace furiko {

ResponseWatch::ResponseWatch(const AnyPlant& model)
    : commanded_(VectorN::Zero(model.layout().joints)), unforeseen_(commanded_) {
  const Scales scales(model);
  memory_ = scales.fallingTime / 2;
  floors_ = 0.1 * std::min(1.0, scales.strength) / square(scales.fallingTime) * scales.travels;

  // A motor's own noise and ripple are a few per cent of its limit, unless it is far too strong.
  const Goal hanging(model, kAllDown);
  const MatrixN B = model.linearised(hanging.state, hanging.inputs).B;
  for (int m = 0; m < B.cols(); ++m) {
    const double ripple =
        0.06 * std::min(hanging.layout.motor[m].limit, 3 * scales.naturalInputs[m]);
    for (int j = 0; j < floors_.size(); ++j) {
      floors_[j] = std::max(floors_[j], ripple * std::abs(B(floors_.size() + j, m)));
    }
  }
}

void ResponseWatch::note(const VectorN& commanded, const VectorN& unforeseen, double duration) {
  constexpr double kProof = 1;  // s; a push or a knock is over sooner.
  // A miswired rig answers rightly by chance for much of the time, and a sound one nearly always.
  constexpr double kForgiveness = 1.0 / 3;
  const double kept = memory_ / (memory_ + duration);
  bool isWrong = false;
  isDriven_ = false;
  for (int j = 0; j < floors_.size(); ++j) {
    commanded_[j] = kept * (commanded_[j] + commanded[j] / memory_);
    const double expected = std::abs(commanded_[j]);
    const double allowed = std::max(0.7 * expected, floors_[j]);
    // However hard a blow was, it is soon forgotten.
    unforeseen_[j] = clipped(kept * (unforeseen_[j] + unforeseen[j] / memory_), 3 * allowed);
    isWrong = isWrong || std::abs(unforeseen_[j]) > allowed;
    isDriven_ = isDriven_ || expected > floors_[j];
  }
  // A rig that is left alone proves nothing about its motors.
  const double forgiveness = isDriven_ || !isUnexplained_ ? kForgiveness : 0;
  doubt_ = std::clamp(doubt_ + duration * (isWrong ? 1 : -forgiveness), 0.0, kProof);
  isUnexplained_ = isUnexplained_ ? doubt_ > 0 : doubt_ == kProof;
}

}  // namespace furiko
