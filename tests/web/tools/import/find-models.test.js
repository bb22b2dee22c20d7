import assert from "node:assert/strict";
import { test } from "node:test";
import { findModels } from "../../../../web/tools/import/index.js";
import { FILES, mjcf, packageFiles, urdf } from "./samples.js";

const including = (file) => `<robot><xacro:include filename="${file}"/></robot>`;
const SDF = '<sdf><model name="m"><joint name="j"/></model></sdf>';
const CONFIG = '<model><sdf version="1.4">old.sdf</sdf><sdf version="1.10">model.sdf</sdf></model>';
const world = (more) =>
  `<sdf><world><include><uri>model://rig</uri></include>${more}</world></sdf>`;

test("the top files are told from their parts", () => {
  const macros = `<robot><xacro:macro name="m">${urdf()}</xacro:macro></robot>`;
  for (const [files, expected] of [
    [packageFiles("p"), ["p/urdf/cart_pole.urdf.xacro"]],
    [FILES, ["gantry.xml", "tilted-arm.urdf"]],
    [{ "a.urdf": urdf(), "unused.xacro": macros, "run.launch.xml": "<launch/>" }, ["a.urdf"]],
    [
      { "a.urdf": urdf(), "b.xacro": including("a.urdf"), "c.xacro": including("b.xacro") },
      ["c.xacro"],
    ],
    [{ "a.urdf": urdf(), "b.xacro": `<robot><!-- ${including("a.urdf")} --></robot>` }, ["a.urdf"]],
    [{ "a/r.xacro": urdf(), "b/r.xacro": including("$(find a)/r.xacro") }, ["b/r.xacro"]],
    [
      { "v1.xacro": urdf(), "v2.xacro": urdf(), "top.xacro": including("v${n}.xacro") },
      ["top.xacro"],
    ],
    [{ "a.xacro": urdf(), "cut.xacro": including("a.xacro").slice(0, -5) }, ["cut.xacro"]],
    [{ "a.xml": mjcf(), "scene.xml": '<mujoco><include file="a.xml"/></mujoco>' }, ["scene.xml"]],
    [{ "rig/model.sdf": SDF, "lab.world": world("") }, ["rig/model.sdf"]],
    [{ "rig/model.sdf": SDF, "lab.world": world("<model><joint/></model>") }, ["lab.world"]],
    [packageFiles("g", "gazebo"), ["g/models/cart_pole/model.sdf", "g/models/furuta/model.sdf"]],
    [{ "model.config": CONFIG, "model.sdf": SDF, "old.sdf": SDF }, ["model.sdf"]],
    [{ "lab.world": world("") }, ["lab.world"]],
    [{ "macros.xacro": macros, "package.xml": "<package/>" }, ["macros.xacro"]],
    [{ "empty.urdf": "", "notes.txt": urdf() }, ["empty.urdf"]],
    [{ "rod.stl": "", "package.xml": "<package/>" }, []],
  ]) {
    assert.deepEqual(findModels(files), expected);
  }
});

test("only likely files are read, and one that cannot be read is passed over", () => {
  const get = (path) => (path === "a.urdf" ? urdf() : assert.fail(path));
  const asked = [];
  const source = {
    keys: () => ["a.urdf", "b.urdf", "c.stl"],
    get: (path) => asked.push(path) && get(path),
  };
  assert.deepEqual([findModels(source), asked], [["a.urdf"], ["a.urdf", "b.urdf"]]);
});
