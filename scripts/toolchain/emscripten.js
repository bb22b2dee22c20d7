import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { condaPrefix } from "./conda.js";
import { attempt, cacheFolder, findProgram, pathWith, run, say } from "./process.js";
import { firstRoute, inScratchFolder } from "./routes.js";

export const EMSCRIPTEN_VERSION = "4.0.9";

const PROBE = `#include <emscripten/bind.h>
#include <numbers>
double pi() { return std::numbers::pi; }
EMSCRIPTEN_BINDINGS(probe) { emscripten::function("pi", &pi); }
`;

/** Old releases, and those with a mismatched Binaryen, answer --version but fail this link. */
function fromPath() {
  if (!findProgram("em++") || !findProgram("emcmake")) throw new Error("em++ is not on PATH");
  const flags = ["-std=c++20", "-Os", "-msimd128", "-lembind", "-sEMBIND_AOT", "-sEXPORT_ES6"];
  const links = inScratchFolder({ "probe.cpp": PROBE }, (cwd) =>
    attempt("em++", ["probe.cpp", ...flags, "-o", "probe.mjs"], { cwd }),
  );
  if (links === null) throw new Error("its em++ cannot link an optimised Embind module");
  return {};
}

function fromConda() {
  const emscripten = condaPrefix(`emscripten=${EMSCRIPTEN_VERSION}`, "nodejs=22");
  // The Binaryen that comes with that package is too old for it to link with optimisation.
  const binaryen = condaPrefix("binaryen=121");
  return { PATH: pathWith(join(emscripten, "bin")), EM_BINARYEN_ROOT: binaryen };
}

/** Untested. */
function fromEmsdk() {
  const python = findProgram("python3");
  if (!python) throw new Error("python3 is not on PATH");
  const folder = join(cacheFolder, `emsdk-${EMSCRIPTEN_VERSION}`);
  const config = join(folder, ".emscripten");
  if (!existsSync(config)) {
    say(`installing the official emsdk ${EMSCRIPTEN_VERSION} into ${folder} (an untested route)`);
    rmSync(folder, { recursive: true, force: true });
    const source = "https://github.com/emscripten-core/emsdk.git";
    run("git", ["clone", "--depth", "1", "--branch", EMSCRIPTEN_VERSION, source, folder]);
    for (const step of ["install", "activate"]) {
      run(python, [join(folder, "emsdk.py"), step, EMSCRIPTEN_VERSION]);
    }
  }
  return { PATH: pathWith(join(folder, "upstream", "emscripten")), EM_CONFIG: config };
}

/**
 * The environment in which emcmake works. It may shadow node and clang, so it is for the
 * WebAssembly build alone.
 * @returns {Record<string, string | undefined>}
 */
export const emscriptenEnvironment = () => ({
  ...firstRoute("Emscripten", { PATH: fromPath, conda: fromConda, emsdk: fromEmsdk }),
  // Where this is set, as for vcpkg, emcmake leaves it be and the build comes out native.
  CMAKE_TOOLCHAIN_FILE: undefined,
});
