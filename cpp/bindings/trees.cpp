// Rigs from files: a module of its own, which a homepage with a built-in rig never loads.
#include <emscripten/bind.h>

#include "bindings/conversions.hpp"
#include "plants/tree/body_frames.hpp"
#include "simulation/tree_rig.hpp"

namespace furiko {
namespace {

using emscripten::val;

/// What only the mechanics can tell of a packed tree.
val describeTree(const val& numbers) {
  const Tree tree(unpackedTree(numbersFrom(numbers)), Options{}.timeStep);
  val result = val::object();
  describeLayout(tree.layout(), result);
  result.set("timeWeight",
             tree.layout().motors > 0 ? naturalTask(tree, Scales(tree)).weights.time : 0.0);
  return result;
}

class Poser {
 public:
  explicit Poser(const val& numbers) : frames_(unpackedTree(numbersFrom(numbers))) {}

  /// Each frame as its origin, and then its x, y and z.
  val poses(const val& list) {
    const std::vector<double> numbers = numbersFrom(list);
    VectorN positions(numbers.size());
    std::ranges::copy(numbers, positions.data());
    reply_.clear();
    for (const Frame& frame : frames_.at(positions)) {
      for (const double value : frame.origin) reply_.push_back(value);
      for (const double value : frame.axes.reshaped()) reply_.push_back(value);
    }
    return viewOf(reply_);
  }

 private:
  BodyFrames frames_;
  std::vector<double> reply_;
};

}  // namespace

Assembly assembleRig(int /*rig*/, const Options& options) {
  const TreeDescription truth = unpackedTree(options.parameters);
  if (options.model == options.parameters) return assembleTree(truth, nullptr, options);
  const TreeDescription model = unpackedTree(options.model);
  return assembleTree(truth, &model, options);
}

EMSCRIPTEN_BINDINGS(trees) {
  emscripten::function("describeTree", &describeTree);
  emscripten::class_<Poser>("Poser").constructor<const val&>().function("poses", &Poser::poses);
}

}  // namespace furiko
