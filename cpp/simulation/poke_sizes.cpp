#include "simulation/poke_sizes.hpp"

#include "simulation/hand.hpp"

namespace furiko {

double pokeRateOf(const AnyPlant& plant, int link) {
  const Layout& layout = plant.layout();
  const VectorN pose = plant.posed(VectorN::Zero(layout.links));
  const VectorN response = pokeResponse(plant, pose, link, 1);
  double fastest = 0;
  // A link that a stepper turns does not yield, so its pokes are sized as if it did.
  if (const int j = layout.jointOfLink[link]; layout.isImposed(j)) {
    const double kinetic = plant.energy(joined(pose, VectorN::Unit(layout.joints, j))) -
                           plant.energy(joined(pose, VectorN::Zero(layout.joints)));
    fastest = plant.pokeLevers(pose, link, 1)[j] / (2 * kinetic);
  }
  for (int other = 0; other < layout.links; ++other) {
    fastest = std::max(fastest, std::abs(response[layout.jointOfLink[other]]));
  }
  return fastest;
}

VectorN handRatesOf(const AnyPlant& plant, const PokeRates& pokes) {
  const Layout& layout = plant.layout();
  const VectorN still = VectorN::Zero(layout.joints);
  const VectorN upright = plant.posed(VectorN::Constant(layout.links, kPi));
  const double standing = plant.energy(joined(upright, still));
  VectorN rates = VectorN::Constant(layout.joints, kInfinity);
  for (int link = 0; link < layout.links; ++link) {
    const int j = layout.jointOfLink[link];
    const VectorN turning = VectorN::Unit(layout.joints, j);
    const double kinetic = plant.energy(joined(upright, turning)) - standing;
    rates[j] =
        std::max(std::sqrt(std::max(standing / kinetic, 0.0)), std::ranges::max(pokes.knock));
  }
  return rates;
}

namespace {

/// The largest of a falling series of pokes that the balancer catches; 0 if it catches none.
/// `response` is the change of rates from a poke of 1.
double caughtRate(const Balancer& balancer, const VectorN& response, double largest) {
  constexpr int kTries = 16;
  constexpr double kFall = 0.7;
  const AnyPlant& plant = balancer.plant();
  const VectorN pose = positionsOf(balancer.goal().state);
  double rate = largest;
  for (int i = 0; i < kTries; ++i, rate *= kFall) {
    if (balancer.catches(plant, joined(pose, VectorN(rate * response)))) return rate;
  }
  return 0;
}

}  // namespace

PokeRates naturalPokeRates(const AnyPlant& plant, const Scales& scales, const Balancer* balancer) {
  const double natural = 1 / scales.fallingTime;
  PokeRates rates{.nudge = {}, .knock = {}, .limit = 6 * natural};
  for (int link = 0; link < plant.layout().links; ++link) {
    double caught = 0;
    if (balancer != nullptr) {
      const VectorN response = pokeResponse(plant, positionsOf(balancer->goal().state), link, 1);
      caught = caughtRate(*balancer, response / pokeRateOf(plant, link), 2 * natural);
    }
    rates.nudge[link] = caught > 0 ? 0.6 * caught : 0.3 * natural;
    rates.knock[link] = std::max(1.5 * natural, 3 * caught);
  }
  return rates;
}

Impulses slideImpulsesOf(const AnyPlant& plant, const Scales& scales, const Balancer* balancer,
                         int joint) {
  const VectorN rest = Goal(plant, kAllUp).state;
  const VectorN response = plant.inverseMass(positionsOf(rest)).col(joint);
  const VectorN moving = rest + VectorN::Unit(rest.size(), plant.layout().joints + joint);
  const double carried = 2 * (plant.energy(moving) - plant.energy(rest));  // kg
  // A motor that imposes the slide's acceleration takes any impulse.
  const double mass = response[joint] * carried > 0.5 ? 1 / response[joint] : carried;
  const double speed = scales.travels[joint] / scales.fallingTime;
  const double natural = mass * speed;
  const double caught = balancer != nullptr ? caughtRate(*balancer, response, natural) : 0;
  // Without an end stop, nothing brings back a ball that the balancer cannot.
  const bool mayBeLost = caught > 0 && !plant.layout().joint[joint].hasRange();
  return {.nudge = caught > 0 ? 0.6 * caught : 0.3 * natural,
          .knock = mayBeLost ? 0.9 * caught : std::max(0.7 * natural, 1.5 * caught),
          .limit = 6 * carried * speed};
}

}  // namespace furiko
