// clang-format and clang-tidy on all the C++, tests and bindings too. Run it after a build.
// An argument limits clang-tidy to the files whose paths contain it.
import { execFile } from "node:child_process";
import { readdirSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { findCMake } from "./toolchain/cmake.js";
import { condaPrefix } from "./toolchain/conda.js";
import { emscriptenEnvironment } from "./toolchain/emscripten.js";
import { eigenArguments } from "./toolchain/libraries.js";
import { ROOT } from "./build/paths.js";
import { attempt, main, run } from "./toolchain/process.js";

/** Before version 22, clang-tidy also walks all of Eigen's templates, and takes five times as long. */
const CLANG_TOOLS = ["clang-tools=22.1.0", "clang-22=22.1.0"];
const DATABASE = "build/tidy";

const files = ["cpp", "rigs", "scripts/bench", "tests/cpp"].flatMap((folder) =>
  readdirSync(join(ROOT, folder), { recursive: true, encoding: "utf8" })
    .filter((name) => /\.[ch]pp$/.test(name))
    .map((name) => join(folder, name)),
);

/** The bindings have no native build, so they borrow a neighbour's flags and Emscripten's system. */
function bindingArguments() {
  const cache = attempt("em-config", ["CACHE"], { env: emscriptenEnvironment() })?.trim();
  if (!cache) throw new Error("em-config does not say where Emscripten's headers are");
  const sysroot = join(cache, "sysroot");
  return [
    "--target=wasm32-unknown-emscripten",
    `--sysroot=${sysroot}`,
    `-isystem${join(sysroot, "include", "c++", "v1")}`,
    `-isystem${join(sysroot, "include", "compat")}`,
  ].map((flag) => `--extra-arg=${flag}`);
}

await main(async () => {
  run("clang-format", ["--dry-run", "--Werror", ...files]);

  const tools = findCMake();
  const settings = [...tools.generator, ...eigenArguments(tools), "--log-level=WARNING"];
  // One compiler cannot read the precompiled headers of another.
  settings.push("-DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON");
  run(tools.cmake, ["-S", ".", "-B", DATABASE, ...settings]);
  const clangTidy = join(condaPrefix(...CLANG_TOOLS), "bin", "clang-tidy");
  const forBindings = bindingArguments();
  const queue = files.filter(
    (file) => file.endsWith(".cpp") && file.includes(process.argv[2] ?? ""),
  );
  const worker = async () => {
    for (let file = queue.pop(); file; file = queue.pop()) {
      const extra = file.startsWith("cpp/bindings") ? forBindings : [];
      const args = ["--quiet", "-p", DATABASE, ...extra, file];
      await promisify(execFile)(clangTidy, args, { cwd: ROOT }).catch((error) => {
        console.error(error.stdout || error.message);
        process.exitCode = 1;
      });
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, worker));
});
