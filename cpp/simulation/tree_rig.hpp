// A rig from a file: its mechanics are all that it brings.
#pragma once

#include "plants/tree/tree.hpp"
#include "simulation/rig.hpp"

namespace furiko {

class TreeRig final : public Rig {
 public:
  TreeRig(const TreeDescription& description, const Options& options)
      : tree_(description, options.timeStep), scales_(tree_) {}

  const AnyPlant& plant() const override { return tree_; }

  /// Hanging. Where an end stop forbids that, a rig with a motor starts upright.
  VectorN start() const override;
  PokeRates pokeRates() const override;
  Impulses slideImpulses(int joint) const override;
  Warnings warnings(const Options& options) const override;
  std::unique_ptr<Task> task(const Options& options) const override;
  std::unique_ptr<Controller> controller(const Task& task, const Options& options) const override;

 private:
  std::optional<Balancer> usualBalancer() const;

  Tree tree_;
  Scales scales_;
};

}  // namespace furiko
