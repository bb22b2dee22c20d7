// Between outlines and pixels.
#pragma once

#include "outline/grid.hpp"

namespace furiko::outline {

/// The pixels whose centres lie inside an odd number of these closed outlines.
Mask fill(const std::vector<Path>& outlines, int width, int height);

/// The closed outlines of a mask and of its holes, to within a pixel. Specks are left out.
std::vector<Path> trace(const Mask& mask);

/// Each pixel's distance from a path, to within 8 %. Stretches along or beyond the grid's border
/// do not count.
Grid<float> distancesFrom(const Path& path, int width, int height);

}  // namespace furiko::outline
