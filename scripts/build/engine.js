// Compiles the C++ to WebAssembly, and leaves in build/wasm/ a script and its bytes for each module.
import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { availableParallelism } from "node:os";
import { basename, join } from "node:path";
import { findCMake } from "../toolchain/cmake.js";
import { EMSCRIPTEN_VERSION, emscriptenEnvironment } from "../toolchain/emscripten.js";
import { eigenArguments } from "../toolchain/libraries.js";
import { ROOT } from "./paths.js";
import { cacheFolder, run, say } from "../toolchain/process.js";

const BUILDS_KEPT = 40;

function hashOfSources() {
  const sources = ["cpp", "rigs"]
    .flatMap((folder) =>
      fs
        .readdirSync(join(ROOT, folder), { recursive: true, encoding: "utf8" })
        .map((name) => join(folder, name)),
    )
    .filter((name) => /\.[ch]pp$|CMakeLists\.txt$/.test(name))
    .sort();
  const scripts = ["scripts/build/engine.js", "scripts/build/deflate.js"];
  const hash = createHash("sha256").update(EMSCRIPTEN_VERSION);
  for (const name of ["CMakeLists.txt", ...scripts, ...sources]) {
    hash.update(`${name}\0`).update(fs.readFileSync(join(ROOT, name)));
  }
  return hash.digest("hex").slice(0, 16);
}

/**
 * Configures and builds with Emscripten.
 * @param {string} folder
 * @param {string[]} settings
 * @param {string} [target]
 */
export function buildWithEmscripten(folder, settings, target = "all") {
  const tools = findCMake();
  const env = emscriptenEnvironment();
  const configure = [tools.cmake, "-S", ".", "-B", folder, "--log-level=WARNING"];
  run("emcmake", [...configure, ...tools.generator, ...eigenArguments(tools), ...settings], {
    env,
  });
  run(
    tools.cmake,
    ["--build", folder, "--target", target, "--parallel", String(availableParallelism())],
    { env },
  );
}

/**
 * A server's gzip takes back all but 0.5 % of what base64 adds.
 * @param {string} file
 */
function asText(file) {
  return JSON.stringify(fs.readFileSync(file, "base64"));
}

/**
 * The bytes travel inside a script, so that no server's file types, no bundler and no file: URL
 * can part them from it.
 * @param {string} from
 * @param {string} to
 */
function packModules(from, to) {
  fs.mkdirSync(to, { recursive: true });
  for (const file of fs.readdirSync(from).filter((name) => name.endsWith(".wasm.deflate"))) {
    const name = basename(file, ".wasm.deflate");
    const bytes = asText(join(from, file));
    // Bundlers would look for the file that the script names, though it is never fetched.
    const script = fs
      .readFileSync(join(from, `${name}.js`), "utf8")
      .replace(/new URL\("\w+\.wasm",import\.meta\.url\)\.href|import\.meta\.url/g, '""');
    fs.writeFileSync(join(to, `${name}.js`), `${script}\nexport const bytes = ${bytes};\n`);
  }
}

/** @param {string} folder */
function pruneOldBuilds(folder) {
  const paths = fs.readdirSync(folder).map((name) => join(folder, name));
  paths.sort((a, b) => fs.statSync(b).mtimeMs - fs.statSync(a).mtimeMs);
  for (const path of paths.slice(BUILDS_KEPT)) fs.rmSync(path, { recursive: true, force: true });
}

/** Builds are cached by their sources: a git install builds twice, each time in a new clone. */
export function buildEngine() {
  const builds = join(cacheFolder, "engine");
  const cached = join(builds, hashOfSources());
  if (!fs.existsSync(cached)) {
    say("compiling the engine to WebAssembly");
    const folder = join(ROOT, "build", "emscripten");
    buildWithEmscripten(folder, ["-DCMAKE_BUILD_TYPE=MinSizeRel", "-DFURIKO_TESTS=OFF"]);
    const unfinished = `${cached}.${process.pid}`;
    packModules(join(folder, "modules"), unfinished);
    if (!fs.existsSync(cached)) fs.renameSync(unfinished, cached);
    pruneOldBuilds(builds);
  }
  // What is in use is pruned last.
  fs.utimesSync(cached, new Date(), new Date());
  fs.cpSync(cached, join(ROOT, "build", "wasm"), { recursive: true });
}
