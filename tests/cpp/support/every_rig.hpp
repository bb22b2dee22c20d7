#pragma once

#include <gtest/gtest.h>

#include <string_view>

#include "closed_forms.hpp"
#include "support/samples.hpp"

namespace furiko {

using RigTypes = EveryClosedForm<testing::Types>;

/// The rig's plant with each loss (a parameter named damping… or friction…) set to `loss`, and
/// every other parameter moved off its default, so that no two terms cancel by luck.
template <class Definition>
typename Definition::Mechanism variedPlant(double loss) {
  Random random(1);
  auto parameters = Definition::kDefaults;
  for (const auto& field : Definition::kFields) {
    const std::string_view name = field.parameter.name;
    const bool isLoss = name.starts_with("damping") || name.starts_with("friction");
    double& value = parameters.*field.member;
    value = isLoss ? loss : value * random.uniform(0.9, 1.1);
  }
  return typename Definition::Mechanism(parameters);
}

}  // namespace furiko
