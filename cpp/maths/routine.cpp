#include "maths/routine.hpp"

#include <algorithm>
#include <string_view>

#include "maths/program.hpp"

namespace furiko {
namespace {

using namespace std::string_view_literals;
using Instruction = Program::Instruction;
using Operation = Program::Operation;

/// Each value may take 16 bytes of the host's stack, which can be as small as 512 KB.
constexpr std::size_t kMostValuesInRoutine = 16000;

/// WebAssembly's, on doubles.
enum Opcode {
  kEnd = 0x0b,
  kDrop = 0x1a,
  kGet = 0x20,
  kTee = 0x22,
  kLoad = 0x2b,
  kStore = 0x39,
  kRoot = 0x9f,
  kAdd = 0xa0,
  kSubtract = 0xa1,
  kMultiply = 0xa2,
  kDivide = 0xa3,
  kSimd = 0xfd,  ///< A prefix
};

/// Local 0 points to the registers, and each register and weight has the next local in turn.
class Writer {
 public:
  Writer(const Program& program, bool isOnLanes)
      : program_(program),
        isOnLanes_(isOnLanes),
        sources_(program.registers + program.body.size(), kInMemory) {
    for (int i = 0; const Instruction& instruction : program.body) sources_[instruction.to] = i++;
  }

  std::vector<char> module() {
    constexpr auto kHead =
        "\0asm\1\0\0\0"
        "\1\5\1\x60\1\x7f\0"    // The type (i32) → ()
        "\2\x08\1\1e\1m\2\0\0"  // The memory, imported as e.m
        "\3\2\1\0"              // One function,
        "\7\5\1\1f\0\0"sv;      // exported as f
    for (const char byte : kHead) put(byte);
    // The sizes of the code section and of its one function are filled in below.
    put(0x0a, 0);
    put(1, 0);
    const std::size_t start = bytes_.size();
    put(1, sources_.size());
    put(isOnLanes_ ? 0x7b : 0x7c);
    for (int output = program_.firstOutput; output < program_.firstWorking; ++output) {
      push(output);
      put(kDrop);
    }
    put(kEnd);
    for (const std::size_t end : {start - 1 - kNumberBytes, start}) fill(end, bytes_.size() - end);
    return std::move(bytes_);
  }

 private:
  static constexpr int kNumberBytes = 3;
  static constexpr int kInMemory = -1;
  static constexpr int kInLocal = -2;

  [[gnu::noinline]] void put(int byte) { bytes_.push_back(static_cast<char>(byte)); }

  [[gnu::noinline]] void put(int byte, std::size_t number) {
    for (int i = 0; i <= kNumberBytes; ++i) put(byte);
    fill(bytes_.size(), number);
  }

  /// The bytes before `end`, in LEB128 that is padded to a fixed length.
  void fill(std::size_t end, std::size_t number) {
    for (int left = kNumberBytes; left > 0; --left, number /= 128) {
      bytes_[end - left] = static_cast<char>(number % 128 + (left > 1 ? 128 : 0));
    }
  }

  void calculate(Opcode opcode) {
    if (isOnLanes_) put(kSimd);
    put(isOnLanes_ ? opcode + 0x44 : opcode);  // f32x4 has them in the same order,
    if (isOnLanes_) put(1);                    // in two bytes of LEB128.
  }

  // NOLINTBEGIN(misc-no-recursion): it goes as deep as the longest chain of operations.

  /// Every result is also stored. V8 would otherwise do all the loads first and spill them, which
  /// takes nearly twice as long.
  void push(int index) {
    const int source = sources_[index];
    sources_[index] = kInLocal;
    if (source != kInLocal) put(kGet, 0);
    if (source == kInMemory) {
      access(kLoad, index);
      put(kTee, index + 1);
      return;
    }
    if (source != kInLocal) {
      compute(program_.body[source], program_.registers + source);
      put(kTee, index + 1);
      access(kStore, index);
    }
    put(kGet, index + 1);
  }

  void multiplyBy(int index) {
    if (index == Program::kOne) return;
    push(index);
    calculate(kMultiply);
  }

  void compute(const Instruction& i, int weight) {
    if (i.operation == Operation::kReciprocal) push(Program::kOne);
    push(i.a);
    multiplyBy(i.b);
    if (i.operation != Operation::kBlend) {
      calculate(i.operation == Operation::kReciprocal ? kDivide : kRoot);
    } else if (i.c != Program::kZero) {
      push(i.c);
      if (std::abs(i.weight) != 1) multiplyBy(weight);
      multiplyBy(i.d);
      calculate(i.weight == -1 ? kSubtract : kAdd);
    }
  }

  // NOLINTEND(misc-no-recursion)

  void access(Opcode opcode, std::size_t index) {
    const int onLanes = opcode == kLoad ? 0 : 0x0b;
    if (isOnLanes_) put(kSimd);
    put(isOnLanes_ ? onLanes : opcode);
    put(3, index * (isOnLanes_ ? sizeof(Lanes) : sizeof(double)));  // Aligned to 2³ bytes
  }

  const Program& program_;
  bool isOnLanes_;
  std::vector<int> sources_;  ///< Where each value is, or which instruction of the body makes it
  std::vector<char> bytes_;
};

struct Compiled {
  std::vector<char> module;
  std::shared_ptr<Routine::Function> function;
};

}  // namespace

void Routine::compile(const Program& program, bool isOnLanes) {
  // A rig takes up to eight. While all are in use, any further rig is interpreted.
  static std::array<Compiled, 96> cache;
  static std::size_t turn = 0;
  if (install == nullptr) return;
  if (program.registers + program.body.size() > kMostValuesInRoutine) return;

  std::vector<char> module = Writer(program, isOnLanes).module();
  for (const Compiled& known : cache) {
    if (known.module == module) function_ = known.function;
  }
  for (std::size_t tries = 0; tries < cache.size() && !function_; ++tries) {
    Compiled& oldest = cache[turn++ % cache.size()];
    if (oldest.function.use_count() > 1) continue;
    const Function function = install(module.data(), static_cast<int>(module.size()),
                                      oldest.function ? *oldest.function : nullptr);
    if (function == nullptr) return;
    function_ = oldest.function = std::make_shared<Function>(function);
    oldest.module.swap(module);
  }
}

}  // namespace furiko
