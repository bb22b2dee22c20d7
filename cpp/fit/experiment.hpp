// All that a fit is given: the first guess and the logs, with the sizes that follow from them.
#pragma once

#include "fit/track.hpp"
#include "plants/tree/tree.hpp"

namespace furiko::fit {

/// What headers say: the SI value of one cell of each column, or one of these.
inline constexpr double kUnstated = 0;
inline constexpr double kArbitrary = -1;  ///< Counts, PWM or the like: not SI, and of unknown size

struct StatedUnits {
  VectorN positions;
  VectorN inputs;
};

/// A stretch of a log in which the rig moves. It is fitted to or held back as a whole.
struct Block {
  Window window;
  bool isHeldBack = false;
};

/// Of a column of positions over all logs, in cells.
struct ColumnSummary {
  ColumnTraits traits;
  double span = 0;
  double topRate = 0;
  double noise = 0;  ///< A standard deviation, at the nodes
};

struct Experiment {
  Experiment(const TreeDescription& description, std::vector<Log> logs, const StatedUnits& stated);

  int joints() const { return layout.joints; }
  int motors() const { return layout.motors; }
  int logs() const { return static_cast<int>(tracks.size()); }
  bool isLink(int joint) const { return layout.joint[joint].role == Joint::Role::kLink; }
  bool hasInput(int motor) const { return tracks[0].hasInput(motor); }
  bool isCounted(int joint) const {
    return units.positions[joint] == kArbitrary || columns[joint].traits.isWhole;
  }
  double duration(const Window& window) const;

  /// The window cut into equal parts of about that many seconds.
  std::vector<Window> divided(const Window& window, double length) const;

  /// Windows of about that length from the blocks that are not held back, evenly spread, with
  /// about `nodes` in all, but at least `fewest` windows if there are that many.
  std::vector<Window> trainingWindows(double length, int nodes, int fewest = 10) const;

  /// The longest of 0.1 s doubled or halved that is at most `length`. It has enough nodes to fit.
  double windowLength(double length) const;

  /// Without end stops: where they are in a log is not known until its zeros are.
  TreeDescription guess;
  Skeleton skeleton;  ///< Of the guess, with its stops
  Layout layout;
  StatedUnits units;
  std::vector<Track> tracks;
  std::vector<ColumnSummary> columns;
  std::vector<Block> blocks;
  double blockLength = 0;  ///< s
  bool isDriven = false;

  double slowest = 0;  ///< rad/s, of the guess's natural frequencies when it hangs
  double fastest = 0;
  double spacing = 0;  ///< s, wanted between nodes
  VectorN inertias;    ///< At each joint, when it hangs
  VectorN strides;     ///< A large move of each joint: a radian, or the slowest pendulum's length

 private:
  void measureGuess();
  void summariseColumns();
  void chooseBlocks();
};

/// Masses alone: no motor, spring or friction.
TreeDescription bare(TreeDescription description);

/// By the inverse of the tree's own inverse.
MatrixN massMatrix(const Tree& tree, const VectorN& positions);

}  // namespace furiko::fit
