#include "maths/term.hpp"

#include <algorithm>
#include <cmath>

namespace furiko {

using Kind = Graph::Kind;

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
  if (a.node < b.node) return b + a;
  return a.factor * a.graph->add({Kind::kSum, a.node, b.node, b.factor / a.factor});
}

Term operator*(const Term& a, const Term& b) {
  if (a.node < b.node) return b * a;
  const double factor = a.factor * b.factor;
  if (b.node == 0) return {factor, a.node, a.graph};
  return factor * a.graph->add({Kind::kProduct, a.node, b.node});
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
  const auto [place, isNew] =
      known_.try_emplace({node.kind, node.a, node.b, node.weight}, static_cast<int>(nodes_.size()));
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
