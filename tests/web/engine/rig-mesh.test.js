import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import fc from "fast-check";
import { loadEngine } from "../../../web/engine/index.js";
import { checkRigFile, RIG_FINISHES } from "../../../web/engine/rig-file.js";
import { decodeMesh } from "../../../web/engine/rig-mesh.js";
import { encodeMesh } from "../../../web/tools/import/meshes/encode.js";
import { FINISHES } from "../../../web/scene/parts.js";

const stored = () =>
  JSON.parse(fs.readFileSync(new URL("fixtures/rig-v2.json", import.meta.url), "utf8"));
const withMesh = (change) => ({
  ...stored(),
  meshes: { spike: { ...stored().meshes.spike, ...change } },
});
const withShapes = (...shapes) => ({ ...stored(), shapes });

test("a stored file of version 2 opens unchanged, and its mesh gives the link its length", async () => {
  assert.deepEqual(checkRigFile(stored()), stored());
  const engine = await loadEngine({ builtIn: false });
  const rig = await engine.loadRig(stored());
  assert.deepEqual(rig.meshes.spike, {
    positions: Float32Array.of(-0.02, -0.01, 0, 0.02, -0.01, 0, 0, 0.02, 0, 0, 0, -0.3),
    triangles: Uint32Array.of(0, 1, 2, 0, 3, 1, 1, 3, 2, 2, 3, 0),
  });
  const simulation = engine.createSimulation({ rig });
  assert.ok(Math.abs(simulation.geometry.reach - 0.3) < 0.005, `${simulation.geometry.reach}`);
  assert.deepEqual(JSON.parse(JSON.stringify(simulation.options)).rig, stored());
  simulation.dispose();
});

test("every finish of a rig file is one that the scene draws", () => {
  for (const finish of RIG_FINISHES) assert.ok(FINISHES.includes(finish), finish);
});

test("a mesh comes back to within half a step", () => {
  const point = fc.array(fc.double({ min: -9, max: 9, noNaN: true }), {
    minLength: 3,
    maxLength: 3,
  });
  const holds = fc.property(
    fc.array(point, { minLength: 1 }),
    fc.array(fc.nat()),
    (points, picks) => {
      const positions = points.flat();
      const triangles = picks.flatMap((pick) =>
        [1, 7, 13].map((by) => (pick >> by) % points.length),
      );
      const mesh = decodeMesh(encodeMesh({ positions, triangles }, 1e-4));
      assert.deepEqual([...mesh.triangles], triangles);
      positions.forEach((value, i) => assert.ok(Math.abs(mesh.positions[i] - value) < 5.1e-5));
    },
  );
  fc.assert(holds, { seed: 1 });
});

test("a faulty mesh or finish is refused with the place and the cause", () => {
  const many = { triangles: "AAA".repeat(1000) };
  for (const [description, message] of [
    [{ ...stored(), version: 1 }, /"meshes".* is unknown/],
    [{ version: 1, shapes: stored().shapes }, /shapes\[0\] .* needs "version": 2/],
    [{ version: 1, shapes: [{ type: "mesh", mesh: "a" }] }, /needs "version": 2/],
    [{ ...stored(), meshes: [] }, /rig\.meshes must be an object/],
    [withShapes({ type: "sphere", radius: 1, finish: "gold" }), /finish must be one of body/],
    [withShapes({ type: "mesh", mesh: "constructor" }), /a name in rig\.meshes, not "constructor"/],
    [withMesh({ step: 0 }), /\["spike"\]\.step must be/],
    [withMesh({ points: [0, 0, 0] }), /points must be packed numbers/],
    [withMesh({ triangles: "" }), /triangles must be packed numbers/],
    [withMesh({ points: "AA A" }), /points is damaged/],
    [withMesh({ points: "AAAg" }), /points is damaged/],
    [withMesh({ points: "gggggggAAA" }), /points is damaged/],
    [withMesh({ triangles: "ACEA" }), /triangles is damaged/],
    [withMesh({ triangles: "ACI" }), /has no point 4/],
    [withMesh({ triangles: "ACD" }), /has no point -1/],
    [withMesh({ step: 1 }), /beyond 1000 m/],
    [withMesh({ points: "A".repeat(6e6) }), /count of characters/],
    [
      { ...withMesh(many), shapes: Array(200).fill({ type: "mesh", mesh: "spike" }) },
      /count of triangles .* not 201000/,
    ],
  ]) {
    assert.throws(() => checkRigFile(description), message);
  }
});
