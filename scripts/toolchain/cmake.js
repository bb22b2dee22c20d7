import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { condaPrefix } from "./conda.js";
import { attempt, cacheFolder, findProgram, run, say } from "./process.js";
import { firstRoute, inScratchFolder } from "./routes.js";

/** @typedef {{ cmake: string, ctest: string, generator: string[] }} CMake */

/**
 * @param {string} folder Holds cmake and ctest.
 * @param {string | undefined} ninja Without it, CMake falls back on make.
 * @returns {CMake}
 */
const toolsIn = (folder, ninja) => ({
  cmake: join(folder, "cmake"),
  ctest: join(folder, "ctest"),
  generator: ninja ? ["-G", "Ninja", `-DCMAKE_MAKE_PROGRAM=${ninja}`] : [],
});

/**
 * What configuring a small project prints, or null where that or its build fails.
 * @param {CMake} tools
 * @param {string} body The project's CMakeLists.txt, after its first line.
 * @param {Record<string, string>} [files]
 */
export function probeProject({ cmake, generator }, body, files = {}) {
  const lists = `cmake_minimum_required(VERSION 3.24)\n${body}\n`;
  return inScratchFolder({ "CMakeLists.txt": lists, ...files }, (cwd) => {
    const output = attempt(cmake, ["-S", ".", "-B", "out", ...generator], { cwd });
    return output !== null && attempt(cmake, ["--build", "out"], { cwd }) !== null ? output : null;
  });
}

function fromPath() {
  const cmake = findProgram("cmake");
  const tools = cmake && toolsIn(dirname(cmake), findProgram("ninja"));
  if (tools && probeProject(tools, "project(probe NONE)") !== null) return tools;
  throw new Error("no CMake 3.24 or later, with ninja or make, is on PATH");
}

function fromConda() {
  const folder = join(condaPrefix("cmake=4.4.3", "ninja=1.13.2"), "bin");
  return toolsIn(folder, join(folder, "ninja"));
}

/** Untested. */
function fromPython() {
  const environment = join(cacheFolder, "python-cmake");
  const folder = join(environment, "bin");
  if (!existsSync(join(folder, "cmake"))) {
    say(`installing CMake and Ninja with pip into ${environment} (an untested route)`);
    run("python3", ["-m", "venv", environment]);
    run(join(folder, "pip"), ["install", "cmake==3.31.6", "ninja==1.11.1.4"]);
  }
  return toolsIn(folder, join(folder, "ninja"));
}

export const findCMake = () =>
  firstRoute("CMake", { PATH: fromPath, conda: fromConda, pip: fromPython });
