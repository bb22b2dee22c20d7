#include "maths/program.hpp"

#include <algorithm>
#include <array>

namespace furiko {
namespace {

using Kind = Graph::Kind;
using Instruction = Program::Instruction;
using Operation = Program::Operation;

/// Gives each needed node a register, and notes how many instructions deep its value lies.
class Compiler {
 public:
  Compiler(const Graph& graph, Program& program)
      : nodes_(graph.nodes()),
        program_(program),
        places_(nodes_.size(), kUnplaced),
        depths_(program.registers, 0) {
    std::fill(depths_.begin() + Program::kFirstInput, depths_.begin() + program.firstSetting, 1);
  }

  void output(int to, const Term& term) {
    const auto [c, d] = factorsOf(term.node);
    emit({Operation::kBlend, to, Program::kZero, Program::kOne, c, d, term.factor});
  }

  /// Instructions of one depth do not wait for each other, so a processor overlaps them.
  void schedule() {
    std::vector<Instruction> ordered;
    const int deepest = *std::ranges::max_element(depths_);
    for (int depth = 0; depth <= deepest; ++depth) {
      for (const Instruction& instruction : program_.body) {
        if (depths_[instruction.to] == depth) ordered.push_back(instruction);
      }
    }
    program_.body.swap(ordered);
  }

 private:
  static constexpr int kUnplaced = -1;

  int newRegister() {
    depths_.push_back(0);
    return program_.registers++;
  }

  /// Depth 0 is what the settings alone decide.
  int emit(const Instruction& i) {
    const int deepest = std::max({depths_[i.a], depths_[i.b], depths_[i.c], depths_[i.d]});
    depths_[i.to] = deepest == 0 ? 0 : deepest + 1;
    (deepest == 0 ? program_.setup : program_.body).push_back(i);
    return i.to;
  }

  // NOLINTBEGIN(misc-no-recursion): it goes as deep as the longest chain of operations.

  /// A blend multiplies for nothing, so a product that is only added never takes a register.
  std::array<int, 2> factorsOf(int index) {
    const Graph::Node& node = nodes_[index];
    if (node.kind == Kind::kProduct) return {place(node.a), place(node.b)};
    return {place(index), Program::kOne};
  }

  int place(int index) {
    if (places_[index] == kUnplaced) places_[index] = compute(index);
    return places_[index];
  }

  int compute(int index) {
    const Graph::Node& node = nodes_[index];
    switch (node.kind) {
      case Kind::kOne:
        return Program::kOne;
      case Kind::kInput:
        return Program::kFirstInput + node.a;
      case Kind::kSetting:
        return program_.firstSetting + node.a;
      case Kind::kHeld:
        return place(node.a);
      case Kind::kSum: {
        const auto [a, b] = factorsOf(node.a);
        const auto [c, d] = factorsOf(node.b);
        return emit({Operation::kBlend, newRegister(), a, b, c, d, node.weight});
      }
      case Kind::kProduct: {
        const auto [a, b] = factorsOf(index);
        return emit({Operation::kBlend, newRegister(), a, b});
      }
      case Kind::kSine: {
        const int sine = newRegister();
        const int cosine = newRegister();
        depths_[sine] = depths_[cosine] = 1;
        program_.angles.push_back({place(node.a), sine});
        return sine;
      }
      case Kind::kCosine:  // Recorded just after its sine.
        return place(index - 1) + 1;
      default: {
        const bool isRoot = node.kind == Kind::kSquareRoot;
        const int a = place(node.a);
        return emit({isRoot ? Operation::kSquareRoot : Operation::kReciprocal, newRegister(), a});
      }
    }
  }

  // NOLINTEND(misc-no-recursion)

  const std::vector<Graph::Node>& nodes_;
  Program& program_;
  std::vector<int> places_;
  std::vector<int> depths_;  ///< Of each register
};

}  // namespace

Program::Program(const Graph& graph, int inputs, int settings, const std::vector<Term>& outputs)
    : firstSetting(kFirstInput + inputs),
      firstOutput(firstSetting + settings),
      firstWorking(firstOutput + static_cast<int>(outputs.size())),
      registers(firstWorking) {
  Compiler compiler(graph, *this);
  int to = firstOutput;
  for (const Term& output : outputs) compiler.output(to++, output);
  compiler.schedule();
}

}  // namespace furiko
