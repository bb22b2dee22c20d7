// `npm test`, or `npm test -- cpp node` for some suites alone.
import { readdirSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { buildAll } from "./build/all.js";
import { buildWithEmscripten } from "./build/engine.js";
import { findCMake } from "./toolchain/cmake.js";
import { eigenArguments, nativeTestArguments } from "./toolchain/libraries.js";
import { chosenParts } from "./toolchain/parts.js";
import { ROOT } from "./build/paths.js";
import { main, run, say } from "./toolchain/process.js";

const JOBS = String(availableParallelism());

function testCpp() {
  const tools = findCMake();
  const native = nativeTestArguments(tools);
  const folder = join(ROOT, "build", native ? "native" : "emscripten-tests");
  if (native) {
    const settings = [...tools.generator, ...eigenArguments(tools), ...native];
    run(tools.cmake, ["-S", ".", "-B", folder, "--log-level=WARNING", ...settings]);
    run(tools.cmake, ["--build", folder, "--parallel", JOBS]);
  } else {
    say("fetching GoogleTest, to build the C++ tests with Emscripten (an untested route)");
    buildWithEmscripten(folder, []);
  }
  const flags = ["--output-on-failure", "--no-tests=error", "--parallel", JOBS];
  run(tools.ctest, ["--test-dir", folder, ...flags], { isReport: true });
}

/**
 * @param {string[]} folders Under tests/.
 * @param {string[]} [flags]
 */
function testInNode(folders, flags = []) {
  const files = folders.flatMap((folder) =>
    readdirSync(join(ROOT, "tests", folder), { recursive: true, encoding: "utf8" })
      .filter((name) => name.endsWith(".test.js"))
      .map((name) => join("tests", folder, name)),
  );
  const command = ["--test", "--test-reporter=spec", ...flags, ...files.sort()];
  run(process.execPath, command, { isReport: true });
}

/** @param {string} folder */
async function testInBrowsers(folder) {
  const finder = new URL("../tests/support/find-browser.js", import.meta.url);
  await (await import(finder.href)).ensureChromium();
  // One browser at a time: without a GPU, each takes every core.
  testInNode([folder], ["--test-concurrency=1"]);
}

/** @type {Record<string, () => unknown>} */
const SUITES = {
  cpp: testCpp,
  node: () => testInNode(["web", "scripts"], [`--test-concurrency=${JOBS}`]),
  browser: () => testInBrowsers("browser"),
  package: () => testInBrowsers("package"),
};

await main(async () => {
  const names = chosenParts(SUITES);
  await buildAll();
  for (const name of names) await SUITES[name]();
});
