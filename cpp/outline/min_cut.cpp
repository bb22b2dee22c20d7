#include "outline/min_cut.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace furiko::outline {

void MinCut::join(int a, int b, int cost) {
  for (const auto& [tail, head] : {std::pair{a, b}, std::pair{b, a}}) {
    arcs_.push_back({head, nodes_[tail].firstArc, cost});
    nodes_[tail].firstArc = static_cast<int>(arcs_.size()) - 1;
  }
}

void MinCut::solve() {
  for (int index = 0; std::cmp_less(index, nodes_.size()); ++index) {
    Node& node = nodes_[index];
    if (node.excess == 0) continue;
    node.side = node.excess > 0 ? 1 : -1;
    node.parent = kRoot;
    activate(index);
  }
  while (!active_.empty()) {
    const int bridge = grow(active_.front());
    if (bridge == kNone) {
      nodes_[active_.front()].isActive = false;
      active_.pop_front();
      continue;
    }
    ++round_;
    augment(bridge);
    for (; !orphans_.empty(); orphans_.pop_front()) adopt(orphans_.front());
  }
}

void MinCut::activate(int node) {
  if (!nodes_[node].isActive) active_.push_back(node);
  nodes_[node].isActive = true;
}

/// Takes free neighbours into the node's tree, until it meets the other tree: returns the arc that
/// joins them, from the source's.
int MinCut::grow(int node) {
  const Node& from = nodes_[node];
  if (from.side == 0) return kNone;
  for (int arc = from.firstArc; arc != kNone; arc = arcs_[arc].next) {
    if (flowAlong(arc, from.side).room == 0) continue;
    Node& to = nodes_[arcs_[arc].head];
    if (to.side == -from.side) return from.side > 0 ? arc : arc ^ 1;
    if (to.side == 0) {
      activate(arcs_[arc].head);
    } else if (to.depthKnownAt > from.depthKnownAt || to.depth <= from.depth) {
      continue;
    }
    to.side = from.side;
    to.parent = arc ^ 1;
    to.depth = from.depth + 1;
    to.depthKnownAt = from.depthKnownAt;
  }
  return kNone;
}

void MinCut::augment(int bridge) {
  const auto ends = {arcs_[bridge ^ 1].head, arcs_[bridge].head};
  int flow = arcs_[bridge].room;
  for (int node : ends) {
    const int side = nodes_[node].side > 0 ? 1 : -1;
    for (; nodes_[node].parent != kRoot; node = arcs_[nodes_[node].parent].head) {
      flow = std::min(flow, flowAlong(nodes_[node].parent ^ 1, side).room);
    }
    flow = std::min(flow, side * nodes_[node].excess);
  }

  arcs_[bridge].room -= flow;
  arcs_[bridge ^ 1].room += flow;
  for (int node : ends) {
    const int side = nodes_[node].side > 0 ? 1 : -1;
    for (int arc = nodes_[node].parent; arc != kRoot; arc = nodes_[node].parent) {
      flowAlong(arc, side).room += flow;
      flowAlong(arc ^ 1, side).room -= flow;
      if (flowAlong(arc ^ 1, side).room == 0) orphan(node);
      node = arcs_[arc].head;
    }
    nodes_[node].excess -= side * flow;
    if (nodes_[node].excess == 0) orphan(node);
  }
}

void MinCut::orphan(int node) {
  nodes_[node].parent = kNone;
  orphans_.push_back(node);
}

/// Arcs from its root, or the largest number where an orphan parts them.
int MinCut::depthOf(int node) {
  int depth = 0;
  int top = node;
  for (; nodes_[top].depthKnownAt != round_ && nodes_[top].parent != kRoot; ++depth) {
    if (nodes_[top].parent == kNone) return std::numeric_limits<int>::max();
    top = arcs_[nodes_[top].parent].head;
  }
  if (nodes_[top].parent == kRoot) nodes_[top].depth = 0;
  nodes_[top].depthKnownAt = round_;
  depth += nodes_[top].depth;
  for (int below = depth; node != top; node = arcs_[nodes_[node].parent].head) {
    nodes_[node].depth = below--;
    nodes_[node].depthKnownAt = round_;
  }
  return depth;
}

/// Finds an orphan the parent nearest a root, or frees it.
void MinCut::adopt(int node) {
  Node& child = nodes_[node];
  int least = std::numeric_limits<int>::max();
  int best = kNone;
  for (int arc = child.firstArc; arc != kNone; arc = arcs_[arc].next) {
    const int other = arcs_[arc].head;
    if (nodes_[other].side != child.side || flowAlong(arc ^ 1, child.side).room == 0) continue;
    const int depth = depthOf(other);
    if (depth >= least) continue;
    least = depth;
    best = arc;
  }
  if (best != kNone) {
    child.parent = best;
    child.depth = least + 1;
    child.depthKnownAt = round_;
    return;
  }
  for (int arc = child.firstArc; arc != kNone; arc = arcs_[arc].next) {
    const int other = arcs_[arc].head;
    if (nodes_[other].side != child.side) continue;
    if (flowAlong(arc ^ 1, child.side).room > 0) activate(other);
    if (nodes_[other].parent == (arc ^ 1)) orphan(other);
  }
  child.side = 0;
}

}  // namespace furiko::outline
