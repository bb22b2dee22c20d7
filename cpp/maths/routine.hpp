// A Program's body as a WebAssembly function of its own, written and compiled at its first use.
//
// It does the interpreter's arithmetic, so both give the same bits, and a host that cannot compile
// it only runs slower. Weights are read from memory. So rigs that differ only in their numbers, as
// in a fit, share one function, which the host has already optimised.
#pragma once

#include <memory>
#include <utility>

namespace furiko {

struct Program;

class Routine {
 public:
  /// Takes a Machine's registers.
  using Function = void (*)(void* registers);

  /// Compiles a module and gives its function, or null. That takes the place of `old`, if any.
  /// bindings/routines.cpp sets this, and a native build has none.
  static inline Function (*install)(const char* module, int size, Function old) = nullptr;

  /// Compiled at the first call. Null where the program must be interpreted.
  Function functionFor(const Program& program, bool isOnLanes) {
    if (!std::exchange(hasTried_, true)) compile(program, isOnLanes);
    return function_ ? *function_ : nullptr;
  }

 private:
  void compile(const Program& program, bool isOnLanes);

  bool hasTried_ = false;
  std::shared_ptr<Function> function_;  ///< Shared with the cache, which thus knows that it is used
};

}  // namespace furiko
