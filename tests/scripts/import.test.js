import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import test, { after } from "node:test";
import { ROOT } from "../../scripts/build/paths.js";
import {
  binaryStl,
  cornersOf,
  FILES,
  packageFiles,
  read,
  urdf,
} from "../web/tools/import/samples.js";

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "furiko-import-"));
after(() => fs.rmSync(scratch, { recursive: true }));

/** A folder with these files, and a way to run `furiko import` in it. */
function folderOf(files) {
  const cwd = fs.mkdtempSync(path.join(scratch, "folder-"));
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(cwd, name)), { recursive: true });
    fs.writeFileSync(path.join(cwd, name), content);
  }
  const command = path.join(ROOT, "scripts/cli/furiko.js");
  const furiko = (...args) =>
    spawnSync(process.execPath, [command, ...args], { cwd, encoding: "utf8" });
  return {
    cwd,
    furiko,
    run: (...args) => furiko("import", ...args),
    text: (name) => fs.readFileSync(path.join(cwd, name), "utf8"),
    list: () => fs.readdirSync(cwd).sort(),
  };
}

/** Runs the folder's rig.json, whose `joint` is a hinge that hangs at zero. */
function assertStands(furiko, joint) {
  const { stdout, stderr } = furiko("run", "--rig", "rig.json", "--duration", "8");
  const [header, ...rows] = stdout.trim().split(/\r?\n/);
  const column = header.split(",").findIndex((name) => name.includes(joint));
  const angles = rows.map((row) => Number(row.split(",")[column]));
  assert.ok(Math.cos(angles[0]) > 0.99, "it starts hanging");
  const lastQuarter = angles.slice((3 * angles.length) >> 2);
  assert.ok(
    lastQuarter.every((angle) => Math.cos(angle) < -0.999),
    stderr,
  );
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
    "mine/shapes/rod.stl": binaryStl([0.1, 0.2, 0.3]),
    "yours/rig.urdf": urdf({ link }),
  });
  assert.deepEqual(cornersOf(JSON.parse(run("mine/src/rig/rig.urdf").stdout))[1], [0.1, 0.2, 0.3]);
  assert.match(run("yours/rig.urdf").stderr, /ROD.stl" of <link name="rod">.* is missing/);
  assert.equal(run("yours/rig.urdf", "--skip-missing-meshes").status, 0);
});

test("a xacro package with includes and meshes goes from the command to a standing rig", () => {
  const { run, furiko, text } = folderOf(packageFiles("downloads/cart_pole-main"));
  const imported = run("downloads", "--arg", "pole_length=0,5", "-o", "rig.json");
  assert.equal(imported.status, 0, imported.stderr);
  assert.match(imported.stderr, /reading downloads.cart_pole-main.urdf.cart_pole.urdf.xacro/);
  const rig = JSON.parse(text("rig.json"));
  const pole = rig.bodies.find(({ name }) => name === "pole");
  assert.deepEqual([pole.mass, pole.centre], [0.15, [0, 0, -0.25]]);
  assert.deepEqual(rig.motors, [{ joint: "slider", limit: 12 }]);
  assert.deepEqual(Object.keys(rig.meshes), ["cart.stl"]);

  assertStands(furiko, "pivot");
});

test("an SDF world says how to choose among its models, and each of them stands", () => {
  const { run, furiko } = folderOf(packageFiles("lab", "gazebo"));
  const world = "lab/worlds/lab.world";
  assert.match(run(world).stderr, /several models.*--model NAME.*"cart_pole", "furuta"/);
  for (const [args, joint] of [
    [[world, "--model", "furuta"], "rod"],
    [["lab/models/cart_pole"], "pivot"],
  ]) {
    const { status, stderr } = run(...args, "-o", "rig.json");
    assert.equal(status, 0, stderr);
    assertStands(furiko, joint);
  }
});

test("includes reach the model's own folders, packages and --path, and nothing else", () => {
  const part = '<robot><xacro:property name="height" value="2"/></robot>';
  const { run, cwd } = folderOf({
    "ws/src/lab/rig/package.xml": "<package><name>rig</name></package>",
    "ws/src/lab/rig/rig.xacro": urdf({ joint: '<origin xyz="0 0 ${height}"/>' }).replace(
      "<joint",
      '<xacro:include filename="$(arg part)"/><joint',
    ),
    "ws/src/lab/rig/yaml.xacro": urdf({ more: `<link name="\${load_yaml('$(arg part)')}"/>` }),
    "ws/src/lab/rig/.private/part.xacro": part,
    "ws/src/shared-2/package.xml": "<package><name>shared</name></package>",
    "ws/src/shared-2/urdf/common.xacro": part,
    "ws/src/lab/outside.xacro": part,
    "ws/private.yaml": "words",
  });
  fs.symlinkSync("../outside.xacro", path.join(cwd, "ws/src/lab/rig/link.xacro"));
  const including = (file, ...more) => run("ws/src/lab/rig/rig.xacro", `part:=${file}`, ...more);
  for (const { stdout, stderr } of [
    including("$(find shared)/urdf/common.xacro"),
    including("../outside.xacro", "--path", "ws/src/lab"),
  ]) {
    assert.deepEqual(JSON.parse(stdout || stderr).bodies[0].position, [0, 0, 2]);
  }
  for (const { stdout, stderr } of [
    including("$(find rig)/../outside.xacro"),
    including("link.xacro"),
    including(".private/part.xacro"),
    run("ws/src/lab/rig/yaml.xacro", "--arg", `part=${path.join(cwd, "ws/private.yaml")}`),
  ]) {
    assert.equal(stdout, "");
    assert.match(stderr, /not among the model's files.*--path/);
  }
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
    [["a.urdf", "--arg", "length"], 2, /write it as in --arg/],
    [["a.urdf", "--arg", "length=1"], 1, /no argument "length"/],
    [["a.urdf", "--model", "rig"], 1, /not SDF, so it has no model "rig"/],
    [["a.urdf", "--path", "elsewhere"], 1, /no folder elsewhere/],
    [["a.urdf", "-o", "."], 1, /is a folder/],
  ]) {
    const { status, stderr } = run(...args);
    assert.equal(status, expected);
    assert.match(stderr, cause);
    assert.doesNotMatch(stderr, /\n\s+at /);
  }
});
