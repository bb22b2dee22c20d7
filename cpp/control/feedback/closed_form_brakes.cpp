#include "control/feedback/closed_form_brakes.hpp"

#include "control/feedback/spin_brake.hpp"
#include "plants/closed_form.hpp"

namespace furiko {
namespace {

double brakingInput(const TwinRotary& plant, const Vector<6>& state) {
  // A rod loses energy while the arm accelerates the way that θ' cos θ points.
  constexpr double kRodGain = 0.45;  // Of the gravity-matching acceleration g/L.
  constexpr double kArmGain = 2;     // 1/s
  double swing = 0;
  for (int link = 0; link < TwinRotary::kLinks; ++link) {
    swing += state[TwinRotary::kPositions + link] * std::cos(state[link]) / plant.naturalRate(link);
  }
  const TwinRotary::Parameters& p = plant.parameters();
  return kRodGain * swing * p.gravity / p.armRadius - kArmGain * state[TwinRotary::kArmRate];
}

double brakingInput(const DoublePendulum& plant, const Vector<4>& state) {
  // Viscous drag on the motor's joint, sized to slow that joint at a fixed rate in any pose.
  constexpr double kSlowing = 12;  // 1/s
  const Vector<2> drive(plant.equations().drive.data());
  const double mobility = drive.dot(plant.inverseMass(positionsOf(state)) * drive);
  return -kSlowing * drive.dot(ratesOf(state)) / mobility;
}

template <Driven P>
class ClosedFormBrake final : public Brake {
 public:
  explicit ClosedFormBrake(const P& model) : model_(model) {}

  VectorN inputs(const VectorN& state, double share) const override {
    const double input = share * brakingInput(model_, State<P>(state.data()));
    return VectorN::Constant(1, clipped(input, model_.inputLimit()));
  }

 private:
  P model_;
};

}  // namespace

std::unique_ptr<Brake> brakeOf(const TwinRotary& model) {
  return std::make_unique<ClosedFormBrake<TwinRotary>>(model);
}

std::unique_ptr<Brake> brakeOf(const DoublePendulum& model) {
  auto drag = std::make_unique<ClosedFormBrake<DoublePendulum>>(model);
  if (model.motorJoint() == 0) return drag;
  return std::make_unique<SpinBrake>(std::make_unique<ClosedForm<DoublePendulum>>(model),
                                     VectorN::Ones(2), std::move(drag));
}

}  // namespace furiko
