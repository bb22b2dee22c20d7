// Recorded arithmetic as a list of instructions, and the machine that runs it on doubles or lanes.
#pragma once

#include <vector>

#include "maths/lanes.hpp"
#include "maths/matrix.hpp"
#include "maths/term.hpp"

namespace furiko {

/// Registers are zero, one, the inputs, the settings, the outputs, and then working values.
struct Program {
  static constexpr int kZero = 0;
  static constexpr int kOne = 1;
  static constexpr int kFirstInput = 2;

  /// Nearly all are kBlend, so that the machine seldom has to choose.
  enum class Operation {
    kBlend,       ///< to = a b + weight c d
    kSineCosine,  ///< to = sin a, and b = cos a
    kReciprocal,  ///< to = 1 / a
    kSquareRoot,  ///< to = √a
    kStop,
  };

  struct Instruction {
    Operation operation;
    int to;
    int a;
    int b = kZero;
    int c = kZero;
    int d = kZero;
    double weight = 0;
  };

  Program(const Graph& graph, int inputs, int settings, const std::vector<Term>& outputs);

  int firstSetting;
  int firstOutput;
  int registers;
  std::vector<Instruction> setup;  ///< Depends on the settings alone
  std::vector<Instruction> body;
};

template <class T>
class Machine {
 public:
  explicit Machine(const Program& program)
      : registers_(program.registers, T(0)),
        settings_(&registers_[program.firstSetting]),
        outputs_(&registers_[program.firstOutput]),
        setup_(bound(program.setup)),
        body_(bound(program.body)) {
    registers_[Program::kOne] = 1;
  }

  // Its instructions point into its own registers.
  Machine(const Machine&) = delete;
  Machine& operator=(const Machine&) = delete;

  /// Must be called before the first run.
  void set(const VectorN& settings) {
    for (Eigen::Index i = 0; i < settings.size(); ++i) settings_[i] = settings[i];
    execute(setup_);
  }

  T* inputs() { return &registers_[Program::kFirstInput]; }

  /// The outputs, which last until the next run.
  const T* run() {
    execute(body_);
    return outputs_;
  }

 private:
  using Operation = Program::Operation;

  struct Step {
    T weight;
    T* to;
    const T* a;
    T* b;
    const T* c;
    const T* d;
    Operation operation;
  };

  std::vector<Step> bound(const std::vector<Program::Instruction>& instructions) {
    std::vector<Step> steps;
    steps.reserve(instructions.size() + 1);
    T* const r = registers_.data();
    for (const auto& [operation, to, a, b, c, d, weight] : instructions) {
      steps.push_back({weight, r + to, r + a, r + b, r + c, r + d, operation});
    }
    steps.push_back({0, r, r, r, r, r, Operation::kStop});
    return steps;
  }

  static void execute(const std::vector<Step>& steps) {
    for (const Step* step = steps.data();; ++step) {
      for (; step->operation == Operation::kBlend; ++step) {
        *step->to = *step->a * *step->b + step->weight * *step->c * *step->d;
      }
      if (step->operation == Operation::kStop) return;
      if (step->operation == Operation::kSineCosine) {
        sineAndCosine(*step->a, *step->to, *step->b);
      } else {
        *step->to = step->operation == Operation::kReciprocal ? 1 / *step->a : squareRoot(*step->a);
      }
    }
  }

  std::vector<T> registers_;
  T* settings_;
  const T* outputs_;
  std::vector<Step> setup_;
  std::vector<Step> body_;
};

}  // namespace furiko
