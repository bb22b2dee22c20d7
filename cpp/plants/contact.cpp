#include "plants/contact.hpp"

#include <utility>

namespace furiko {

void pushTowards(const VectorN& targets, const MatrixN& mobility, const VectorN& least,
                 const VectorN& most, VectorN& values) {
  constexpr int kMostSweeps = 100;
  constexpr double kTolerance = 1e-14;
  const Eigen::Index size = values.size();
  VectorN forces = VectorN::Zero(size);
  for (int sweep = 0; sweep < kMostSweeps; ++sweep) {
    bool hasSettled = true;
    for (Eigen::Index j = 0; j < size; ++j) {
      if (least[j] == most[j]) continue;
      const double force =
          std::clamp(forces[j] + (targets[j] - values[j]) / mobility(j, j), least[j], most[j]);
      const double change = force - std::exchange(forces[j], force);
      for (Eigen::Index i = 0; i < size; ++i) values[i] += mobility(i, j) * change;
      hasSettled = hasSettled && !(std::abs(change) > kTolerance * std::abs(force));
    }
    if (hasSettled) return;
  }
}

}  // namespace furiko
