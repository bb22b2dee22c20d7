#include "maths/term.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace furiko {

using Kind = Graph::Kind;

namespace {

/// The later node first, so that both orders of a sum or a product find the same node.
std::pair<Term, Term> inOrder(const Term& a, const Term& b) {
  return a.node < b.node ? std::pair(b, a) : std::pair(a, b);
}

/// To 45 bits, by Veltkamp's splitting. Weights are compared so, since rounding must not decide
/// which nodes there are: rigs of one shape then record the same program.
double rounded(double weight) {
  const double scaled = 257 * weight;
  return scaled - (scaled - weight);
}

}  // namespace

Term::Term(double scale, int index, Graph* owner)
    : factor(scale), node(scale == 0 ? 0 : index), graph(owner) {}

Term operator+(const Term& a, const Term& b) {
  if (a.isZero()) return b;
  if (b.isZero()) return a;
  if (a.node == b.node) {
    // What is left where two factors cancel is rounding alone.
    const double total = a.factor + b.factor;
    return {std::abs(total) < 1e-14 * std::abs(a.factor) ? 0 : total, a.node, a.graph};
  }
  const auto [later, earlier] = inOrder(a, b);
  const double weight = earlier.factor / later.factor;
  const Term total = later.graph->add({Kind::kSum, later.node, earlier.node,
                                       std::abs(rounded(weight)) == 1 ? rounded(weight) : weight});
  return {later.factor, total.node, later.graph};
}

Term operator*(const Term& a, const Term& b) {
  const auto [later, earlier] = inOrder(a, b);
  const int node = earlier.node == 0
                       ? later.node
                       : later.graph->add({Kind::kProduct, later.node, earlier.node}).node;
  return {a.factor * b.factor, node, later.graph};
}

Term operator-(const Term& a) { return -1 * a; }
Term operator-(const Term& a, const Term& b) { return a + -b; }

Term reciprocal(const Term& a) {
  return 1 / a.factor * (a.node == 0 ? 1 : a.graph->add({Kind::kReciprocal, a.node}));
}

Term squareRoot(const Term& a) {
  return std::sqrt(a.factor) * (a.node == 0 ? 1 : a.graph->add({Kind::kSquareRoot, a.node}));
}

Term held(const Term& a) {
  return a.node == 0 ? a : a.factor * a.graph->add({Kind::kHeld, a.node});
}

void sineAndCosine(const Term& angle, Term& sine, Term& cosine) {
  sine = angle.graph->add({Kind::kSine, angle.node});
  cosine = angle.graph->add({Kind::kCosine, angle.node});
}

Term Graph::add(const Node& node) {
  const auto [place, isNew] = known_.try_emplace({node.kind, node.a, node.b, rounded(node.weight)},
                                                 static_cast<int>(nodes_.size()));
  if (isNew) nodes_.push_back(node);
  return {1, place->second, this};
}

std::vector<Term> Graph::derivatives(const std::vector<Term>& terms, int inputNumber) {
  int last = 0;
  for (const Term& term : terms) last = std::max(last, term.node);
  std::vector<char> isNeeded(last + 1);
  for (const Term& term : terms) isNeeded[term.node] = 1;
  for (int i = last; i > 0; --i) {
    const Node& node = nodes_[i];
    const bool hasOperands = node.kind >= Kind::kSum && node.kind != Kind::kHeld;
    if (isNeeded[i] != 0 && hasOperands) isNeeded[node.a] = isNeeded[node.b] = 1;
  }

  std::vector<Term> slopes(last + 1);
  const auto value = [this](int index) { return Term(1, index, this); };
  const auto slopeOf = [&](int index) -> Term {
    const auto [kind, a, b, weight] = nodes_[index];
    switch (kind) {
      case Kind::kInput:
        return a == inputNumber ? 1 : 0;
      case Kind::kSum:
        return slopes[a] + weight * slopes[b];
      case Kind::kProduct:
        return slopes[a] * value(b) + value(a) * slopes[b];
      case Kind::kSine:
        return slopes[a] * add({Kind::kCosine, a});
      case Kind::kCosine:
        return -slopes[a] * add({Kind::kSine, a});
      case Kind::kReciprocal:
        return -slopes[a] * (value(index) * value(index));
      case Kind::kSquareRoot:
        return 0.5 * slopes[a] * reciprocal(value(index));
      default:
        return 0;
    }
  };
  for (int i = 1; i <= last; ++i) {
    if (isNeeded[i] != 0) slopes[i] = slopeOf(i);
  }
  std::vector<Term> result = terms;
  for (Term& term : result) term = term.factor * slopes[term.node];
  return result;
}

}  // namespace furiko
