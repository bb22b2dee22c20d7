// The cheapest way to part a graph in two, by the search trees of Boykov and Kolmogorov (2004).
#pragma once

#include <cstdint>
#include <deque>
#include <vector>

namespace furiko::outline {

class MinCut {
 public:
  explicit MinCut(int nodes) : nodes_(nodes) {}

  /// What it costs to leave the node out; below zero, to take it.
  void prefer(int node, int cost) { nodes_[node].excess += cost; }
  /// What it costs to take one of the two without the other.
  void join(int a, int b, int cost);
  /// Call once, after the costs.
  void solve();
  bool takes(int node) const { return nodes_[node].side > 0; }

 private:
  /// What a node's `parent` may be besides an arc.
  static constexpr int kNone = -1;
  static constexpr int kRoot = -2;

  struct Node {
    int firstArc = kNone;
    int parent = kNone;  ///< The arc towards its root.
    int excess = 0;
    int depth = 0;
    int depthKnownAt = 0;
    std::int8_t side = 0;  ///< 1 in the source's tree, −1 in the sink's.
    bool isActive = false;
  };
  /// Arc 2i + 1 is the reverse of arc 2i.
  struct Arc {
    int head;
    int next;
    int room;
  };

  /// The arc in which flow runs, for a tree that grows along `arc`.
  Arc& flowAlong(int arc, int side) { return arcs_[side > 0 ? arc : arc ^ 1]; }
  void activate(int node);
  int grow(int node);
  void augment(int bridge);
  void orphan(int node);
  int depthOf(int node);
  void adopt(int node);

  std::vector<Node> nodes_;
  std::vector<Arc> arcs_;
  std::deque<int> active_;
  std::deque<int> orphans_;
  int round_ = 0;
};

}  // namespace furiko::outline
