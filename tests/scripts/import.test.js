import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import test, { after } from "node:test";
import { ROOT } from "../../scripts/build/paths.js";
import { binaryStl, cornersOf, FILES, read, urdf } from "../web/tools/import/samples.js";

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "furiko-import-"));
after(() => fs.rmSync(scratch, { recursive: true }));

/** A folder with these files, and a way to run `furiko import` in it. */
function folderOf(files) {
  const cwd = fs.mkdtempSync(path.join(scratch, "folder-"));
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(cwd, name)), { recursive: true });
    fs.writeFileSync(path.join(cwd, name), content);
  }
  const command = [path.join(ROOT, "scripts/cli/furiko.js"), "import"];
  return {
    run: (...args) => spawnSync(process.execPath, [...command, ...args], { cwd, encoding: "utf8" }),
    text: (name) => fs.readFileSync(path.join(cwd, name), "utf8"),
    list: () => fs.readdirSync(cwd).sort(),
  };
}

test("it writes the rig file that importRig gives, with the notes on standard error", async () => {
  const { run, text } = folderOf({ ...FILES, "model.xml": FILES["gantry.xml"] });
  const { status, stdout, stderr } = run("model.xml", "-o", "out/rig.json");
  assert.deepEqual([status, stdout], [0, ""]);
  assert.match(
    stderr,
    /note: Floors[^]*wrote out\/rig.json, with the joints x \(slide, motor of 25 N\)/,
  );
  assert.deepEqual(JSON.parse(text("out/rig.json")), await read(FILES["gantry.xml"], {}, FILES));
  assert.equal(run("model.xml").stdout, text("out/rig.json"));
});

test("--motor takes limits as people type them, and --no-motors leaves none", () => {
  const { run } = folderOf(FILES);
  const motors = (...args) => JSON.parse(run("tilted-arm.urdf", ...args).stdout).motors;
  assert.deepEqual(motors("--motor", "pivot=0,5 N·m", "--motor", "rail = 12N"), [
    { joint: "pivot", limit: 0.5 },
    { joint: "rail", limit: 12 },
  ]);
  assert.deepEqual(motors("--no-motors"), []);
});

test("a mesh is found in the model's package, and never in another project", () => {
  const link =
    '<visual><geometry><mesh filename="package://old_name/cad/ROD.stl"/></geometry></visual>';
  const { run } = folderOf({
    "mine/package.xml": "<package/>",
    "mine/src/rig/rig.urdf": urdf({ link }),
    "mine/shapes/rod.stl": binaryStl([1, 2, 3]),
    "yours/rig.urdf": urdf({ link }),
  });
  assert.deepEqual(cornersOf(JSON.parse(run("mine/src/rig/rig.urdf").stdout))[1], [1, 2, 3]);
  assert.match(run("yours/rig.urdf").stderr, /ROD.stl" of <link name="rod">.* is missing/);
  assert.equal(run("yours/rig.urdf", "--skip-missing-meshes").status, 0);
});

test("no file is lost to the output", () => {
  const edited = '{ "version": 1, "name": "edited", "bodies": [] }';
  const { run, text, list } = folderOf({
    "a.urdf": urdf(),
    "bad.urdf": "<robot",
    "rig.json": edited,
  });
  assert.match(
    run("a.urdf", "-o", "a.urdf").stderr,
    /a.urdf is there already, and is not a rig file/,
  );
  assert.equal(run("bad.urdf", "-o", "rig.json").status, 1);
  assert.deepEqual([text("a.urdf"), text("rig.json")], [urdf(), edited]);
  for (const args of [[], [], ["--motor", "pivot=1"]])
    assert.equal(run("a.urdf", "-o", "rig.json", ...args).status, 0);
  assert.equal(text("rig.json.bak"), edited);
  assert.deepEqual(list(), ["a.urdf", "bad.urdf", "rig.json", "rig.json.2.bak", "rig.json.bak"]);
});

test("a fault is named without a stack trace", () => {
  const { run } = folderOf({ "a.urdf": urdf() });
  for (const [args, expected, cause] of [
    [[], 2, /takes one model/],
    [["a.urdf", "--motor", "pivot"], 2, /write it as in/],
    [["a.urdf", "--motor", "pivot=strong"], 2, /strong/],
    [["a.urdf", "--motor", "elbow=1"], 1, /"elbow".*pivot/],
    [["b.urdf"], 1, /no file b.urdf/],
    [["."], 1, /not a file/],
    [["a.urdf", "-o", "."], 1, /is a folder/],
  ]) {
    const { status, stderr } = run(...args);
    assert.equal(status, expected);
    assert.match(stderr, cause);
    assert.doesNotMatch(stderr, /\n\s+at /);
  }
});
