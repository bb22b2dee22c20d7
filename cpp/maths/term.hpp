// A scalar type that records arithmetic instead of doing it.
//
// An algorithm run once on terms leaves a graph of only the work that its constants do not settle:
// zeros vanish, factors multiply out, and what is computed twice stands once. So the general
// dynamics of a tree shrink to nearly the closed form of the rig at hand, derivatives included.
#pragma once

#include <map>
#include <tuple>
#include <vector>

namespace furiko {

class Graph;

/// A constant factor times a node. A plain number is a multiple of node 0, which is one.
struct Term {
  /// Implicit, so that equations can mix constants with terms.
  // NOLINTNEXTLINE(google-explicit-constructor)
  Term(double value = 0) : factor(value) {}
  Term(double scale, int index, Graph* owner);

  bool isZero() const { return factor == 0; }

  double factor;
  int node = 0;
  Graph* graph = nullptr;
};

Term operator+(const Term& a, const Term& b);
Term operator-(const Term& a, const Term& b);
Term operator*(const Term& a, const Term& b);
Term operator-(const Term& a);
Term reciprocal(const Term& a);
Term squareRoot(const Term& a);

/// The same value, which derivatives take for a constant.
Term held(const Term& a);

/// `angle` must be a bare input.
void sineAndCosine(const Term& angle, Term& sine, Term& cosine);

class Graph {
 public:
  enum class Kind {
    kOne,
    kInput,    ///< Number `a`: changes with every evaluation
    kSetting,  ///< Number `a`: changes seldom
    kSum,      ///< a + weight × b
    kProduct,
    kSine,
    kCosine,
    kReciprocal,
    kSquareRoot,
    kHeld,
  };

  /// Its operands are earlier nodes.
  struct Node {
    Kind kind;
    int a = 0;
    int b = 0;
    double weight = 0;
  };

  Graph() = default;
  Graph(const Graph&) = delete;
  Graph& operator=(const Graph&) = delete;

  Term input(int number) { return add({Kind::kInput, number}); }
  Term setting(int number) { return add({Kind::kSetting, number}); }
  Term add(const Node& node);
  const std::vector<Node>& nodes() const { return nodes_; }

  /// The derivatives of `terms` by an input, by the chain rule from that input forwards.
  std::vector<Term> derivatives(const std::vector<Term>& terms, int inputNumber);

 private:
  std::vector<Node> nodes_{{Kind::kOne}};
  std::map<std::tuple<Kind, int, int, double>, int> known_;
};

}  // namespace furiko
