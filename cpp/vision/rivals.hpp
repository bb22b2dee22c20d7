// All the views that a photo's lines may show, each with its probability.
#pragma once

#include <span>
#include <vector>

#include "vision/search.hpp"

namespace furiko::vision {

struct Rival {
  /// Its usualness includes the chance of its prior, and Occam's factor.
  Candidate candidate;
  /// If this is the right view.
  Doubt doubt;
  double probability = 0;
};

/// @param chance That the candidate's prior is the one that holds.
Rival rivalOf(std::span<const Line> lines, Candidate candidate, double chance);

/// Sets the probabilities. A lampshade or a patch of sun can outvote a room, so they are averaged
/// over random weights for the photo's tiles, and a lead that rests on few tiles counts for little
/// (the bagged posterior of Huggins and Miller). Repeatable.
void weigh(std::span<Rival> rivals);

/// How far the truth may lie from an answer.
Doubt doubtAbout(const View& answer, std::span<const Rival> rivals);

}  // namespace furiko::vision
