// clang-format and clang-tidy on all the C++, tests and bindings too. Both must be on PATH.
import { execFile } from "node:child_process";
import { readdirSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { findCMake } from "./toolchain/cmake.js";
import { emscriptenEnvironment } from "./toolchain/emscripten.js";
import { eigenArguments } from "./toolchain/libraries.js";
import { attempt, main, projectRoot, run } from "./toolchain/process.js";

const DATABASE = "build/tidy";

const files = ["cpp", "tests/cpp"].flatMap((folder) =>
  readdirSync(join(projectRoot, folder), { recursive: true, encoding: "utf8" })
    .filter((name) => /\.[ch]pp$/.test(name))
    .map((name) => join(folder, name)),
);

/** The bindings have no native build, so they borrow a neighbour's flags and Embind's headers. */
function bindingArguments() {
  const env = emscriptenEnvironment();
  const root = attempt("em-config", ["EMSCRIPTEN_ROOT"], { env })?.trim();
  if (!root) throw new Error("em-config does not say where Emscripten's headers are");
  return [`--extra-arg=-idirafter${join(root, "system", "include")}`];
}

await main(async () => {
  run("clang-format", ["--dry-run", "--Werror", ...files]);

  const tools = findCMake();
  const settings = [...tools.generator, ...eigenArguments(tools), "--log-level=WARNING"];
  run(tools.cmake, ["-S", ".", "-B", DATABASE, ...settings]);
  const forBindings = bindingArguments();
  const queue = files.filter((file) => file.endsWith(".cpp"));
  const worker = async () => {
    for (let file = queue.pop(); file; file = queue.pop()) {
      const extra = file.startsWith("cpp/bindings") ? forBindings : [];
      const args = ["--quiet", "-p", DATABASE, ...extra, file];
      await promisify(execFile)("clang-tidy", args, { cwd: projectRoot }).catch((error) => {
        console.error(error.stdout || error.message);
        process.exitCode = 1;
      });
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, worker));
});
