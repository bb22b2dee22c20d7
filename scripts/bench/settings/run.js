// Builds main.cpp as the engine is built, so that its runs are a visitor's, and runs it.
import { join } from "node:path";
import { buildWithEmscripten } from "../../build/engine.js";
import { ROOT } from "../../build/paths.js";
import { run } from "../../toolchain/process.js";

export function printSettings() {
  const folder = join(ROOT, "build", "emscripten");
  const settings = ["-DCMAKE_BUILD_TYPE=MinSizeRel", "-DFURIKO_TESTS=OFF"];
  buildWithEmscripten(folder, settings, "furiko_settings");
  const program = join(folder, "scripts", "bench", "settings", "furiko_settings.cjs");
  run(process.execPath, [program, "vary", "132", "11"], { isReport: true });
}
