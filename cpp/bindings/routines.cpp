// Lets a module compile its rigs' equations (maths/routine.hpp). Link it wherever trees run.
#include <emscripten/em_js.h>

#include "maths/routine.hpp"

// A function pointer is a place in the table. Before version 115, Chromium refuses to compile more
// than 4 KB at once on the main thread, and the interpreter then does the work.
// clang-format off
EM_JS(furiko::Routine::Function, installRoutine, (const char* bytes, int size, furiko::Routine::Function old), {
  try {
    const module = new WebAssembly.Module(HEAPU8.subarray(bytes, bytes + size));
    const { exports } = new WebAssembly.Instance(module, { "e": { "m": wasmMemory } });
    const place = old || wasmTable.grow(1);
    wasmTable.set(place, exports["f"]);
    return place;
  } catch {
    return 0;
  }
})
// clang-format on
EM_JS_DEPS(routines, "$wasmTable")

namespace {

[[gnu::constructor]] void offerRoutines() { furiko::Routine::install = installRoutine; }

}  // namespace
