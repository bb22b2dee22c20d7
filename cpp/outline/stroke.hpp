// Picks a thing out of a photo from rough strokes. Each stroke changes the thing only near itself,
// where a minimum cut weighs the stroke, the colours on both sides, and the photo's edges.
#pragma once

#include "outline/colours.hpp"

namespace furiko::outline {

struct Stroke {
  enum class Kind {
    kAround,  ///< A loop near the thing's edge: adds what it encloses.
    kAdd,     ///< On the thing: adds what is like it and near it.
    kRemove,  ///< Off the thing.
  };
  Kind kind;
  Path points;
};

/// The thing's outlines after one more stroke.
std::vector<Path> afterStroke(const Grid<Colour>& photo, const std::vector<Path>& outlines,
                              const Stroke& stroke);

}  // namespace furiko::outline
