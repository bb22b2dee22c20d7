// Recorded arithmetic as a list of instructions, and the machine that runs it on doubles or lanes.
// The machine calls a compiled Routine where the host allows one, and otherwise interprets.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "maths/lanes.hpp"
#include "maths/matrix.hpp"
#include "maths/routine.hpp"
#include "maths/term.hpp"

namespace furiko {

/// Registers are zero, one, the inputs, the settings, the outputs, and then working values.
struct Program {
  static constexpr int kZero = 0;  ///< Holds −0, since adding that changes no bit of any number.
  static constexpr int kOne = 1;
  static constexpr int kFirstInput = 2;

  /// Nearly all are kBlend, so that the machine seldom has to choose.
  enum class Operation {
    kBlend,       ///< to = a b + weight c d
    kReciprocal,  ///< to = 1 / a
    kSquareRoot,  ///< to = √a
  };

  struct Instruction {
    Operation operation;
    int to;
    int a;
    int b = kOne;
    int c = kZero;
    int d = kOne;
    double weight = 1;
  };

  struct Angle {
    int input;
    int sine;  ///< The cosine follows it.
  };

  Program(const Graph& graph, int inputs, int settings, const std::vector<Term>& outputs);

  int firstSetting;
  int firstOutput;
  int firstWorking;
  int registers;
  std::vector<Instruction> setup;  ///< Depends on the settings alone
  std::vector<Angle> angles;       ///< Whose sines and cosines the body needs
  std::vector<Instruction> body;

  /// On doubles and on lanes.
  mutable std::array<Routine, 2> routines;
};

template <class T>
class Machine {
 public:
  /// The program must outlive this.
  explicit Machine(const Program& program)
      : program_(program), registers_(program.registers + program.body.size(), T(-0.0)) {
    registers_[Program::kOne] = 1;
    T* weight = registers_.data() + program.registers;
    for (const Program::Instruction& instruction : program.body) *weight++ = instruction.weight;
  }

  /// Must be called before the first run.
  void set(std::span<const double> settings) {
    T* to = &registers_[program_.firstSetting];
    for (const double setting : settings) *to++ = setting;
    interpret(program_.setup);
    function_ = program_.routines[kIsOnLanes ? 1 : 0].functionFor(program_, kIsOnLanes);
  }

  T* inputs() { return &registers_[Program::kFirstInput]; }

  /// The outputs, which last until the next run.
  const T* run() {
    T* const r = registers_.data();
    for (const auto [input, sine] : program_.angles) sineAndCosine(r[input], r[sine], r[sine + 1]);
    if (function_ != nullptr) {
      function_(r);
    } else {
      interpret(program_.body);
    }
    return r + program_.firstOutput;
  }

 private:
  using Operation = Program::Operation;
  static constexpr bool kIsOnLanes = std::is_same_v<T, Lanes>;

  void interpret(const std::vector<Program::Instruction>& instructions) {
    T* const r = registers_.data();
    for (const auto& [operation, to, a, b, c, d, weight] : instructions) {
      if (operation == Operation::kBlend) {
        r[to] = r[a] * r[b] + weight * r[c] * r[d];
      } else {
        r[to] = operation == Operation::kReciprocal ? 1 / r[a] : squareRoot(r[a]);
      }
    }
  }

  const Program& program_;
  std::vector<T> registers_;  ///< The program's, and then the weights of its body
  Routine::Function function_ = nullptr;
};

}  // namespace furiko
