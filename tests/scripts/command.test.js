import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import test from "node:test";
import { ROOT } from "../../scripts/build/paths.js";

const furiko = (...args) =>
  spawnSync(process.execPath, ["scripts/cli/furiko.js", ...args], { cwd: ROOT, encoding: "utf8" });

test("--help names every command, and --version gives a version", () => {
  for (const args of [[], ["--help"], ["copy", "--help"]]) {
    const { status, stdout } = furiko(...args);
    assert.equal(status, 0);
    assert.match(stdout, /serve[^]*copy DIR[^]*run/);
  }
  assert.match(furiko("--version").stdout, /^\d+\.\d+\.\d+/);
});

test("a wrong command line exits with 2 and names its fault, without a stack trace", () => {
  for (const [args, cause] of [
    [["swing"], /"swing" is not a command/],
    [["serve", "--port", "eighty"], /--port is "eighty"/],
    [["serve", "--port", "70000"], /--port is "70000"/],
    [["serve", "--host="], /--host is empty/],
    [["serve", "--open"], /--open/],
    [["copy"], /one folder/],
    [["copy", "a", "b"], /one folder/],
  ]) {
    const { status, stderr } = furiko(...args);
    assert.equal(status, 2);
    assert.match(stderr, cause);
    assert.doesNotMatch(stderr, /\n\s+at /);
  }
});

test("copying onto a file exits with 1", () => {
  const { status, stderr } = furiko("copy", "package.json");
  assert.equal(status, 1);
  assert.match(stderr, /package\.json is a file/);
});

test("on Windows, each script that builds names WSL before it does anything", () => {
  const windows = 'data:text/javascript,Object.defineProperty(process,"platform",{value:"win32"})';
  for (const script of ["start", "build", "test"]) {
    const args = ["--import", windows, `scripts/${script}.js`];
    const { status, stderr } = spawnSync(process.execPath, args, { cwd: ROOT, encoding: "utf8" });
    assert.equal(status, 1);
    assert.match(stderr, /^furiko: .*needs WSL.*\n$/);
  }
});
