import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { emscriptenEnvironment } from "../../scripts/toolchain/emscripten.js";
import { ROOT } from "../../scripts/build/paths.js";
import { attempt } from "../../scripts/toolchain/process.js";
import { firstRoute, inScratchFolder } from "../../scripts/toolchain/routes.js";

test("the first route that works is taken, and no later one is tried", () => {
  const routes = {
    broken: () => assert.fail("absent"),
    working: () => "found",
    later: () => assert.fail("not needed"),
  };
  assert.equal(firstRoute("a tool", routes), "found");
});

test("with no tools at all, one message says why each route failed and what to install", () => {
  const { status, stdout, stderr } = inScratchFolder({}, (folder) =>
    spawnSync(process.execPath, ["scripts/build.js"], {
      cwd: ROOT,
      env: { PATH: folder, FURIKO_CACHE: folder },
      encoding: "utf8",
    }),
  );
  assert.deepEqual([status, stdout], [1, ""]);
  assert.match(stderr, /could not get CMake.*PATH: .*conda: .*pip: .*Install micromamba/s);
  assert.doesNotMatch(stderr, /\n\s+at /);
});

test("Emscripten's toolchain wins over one that the user's environment names", (context) => {
  process.env.CMAKE_TOOLCHAIN_FILE = "native.cmake";
  context.after(() => delete process.env.CMAKE_TOOLCHAIN_FILE);
  const command = attempt("emcmake", ["echo"], { env: emscriptenEnvironment() });
  assert.match(command, /CMAKE_TOOLCHAIN_FILE=\S+Emscripten\.cmake/);
});
