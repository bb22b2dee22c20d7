// A model as a whole: its units, its inertias, its centres and its up axis.
import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { loadEngine } from "furiko/engine";
import { rotated } from "../../../../web/engine/geometry.js";
import { importRig } from "../../../../web/tools/import/index.js";
import { exported, RIGS } from "./exports.js";
import {
  assertNoted,
  binaryStl,
  cornersOf,
  inertial,
  jointsOf,
  meshed,
  mjcf,
  read,
  urdf,
} from "./samples.js";

const INCH = 1 / 0.0254;
const DRAWN = ["boxes", "meshes"];

const imported = (...args) => importRig("rig.urdf", exported(...args), { motors: {} });
const checksOf = ({ notes }) =>
  notes.filter((note) => !/motor[ ,]|motors were given|no shape|"world"|Contacts/.test(note));
const holds = (numRuns, kinds, property) =>
  fc.assert(fc.asyncProperty(RIGS, fc.constantFrom(...kinds), property), {
    seed: 1,
    numRuns,
    endOnFailure: true,
  });

/** Every number that a unit bears on, with how far it may be off. Meshes are read to the millimetre. */
const numbersOf = (rig) =>
  rig.bodies.flatMap(({ position, centre, mass, inertia, joint, shapes }) => [
    ...[position, centre, mass, joint.type === "hinge" ? inertia : joint.range]
      .flat()
      .map((value) => [value, 1e-5 * Math.abs(value) + 1e-12]),
    ...shapes
      .flatMap((shape) =>
        shape.type === "mesh" ? cornersOf(rig, shape) : [shape.position, shape.size, shape.to],
      )
      .flatMap((vector) => vector ?? [])
      .map((value) => [value, 0.0011]),
  ]);

function assertAlike(rig, wanted) {
  const [found, right] = [rig, wanted].map(numbersOf);
  assert.equal(found.length, right.length);
  right.forEach(([value, slack], i) =>
    assert.ok(Math.abs(found[i][0] - value) <= slack, `${found[i][0]} for ${value}: ${rig.notes}`),
  );
}

const box = (size, z = 0) =>
  `<visual><origin xyz="0 0 ${z}"/><geometry><box size="${size}"/></geometry></visual>`;
const mesh = (name) => `<visual><geometry><mesh filename="${name}"/></geometry></visual>`;
const ROD = box("0.012 0.012 0.4", -0.2);

test("a sound rig gets no note", () =>
  holds(60, [...DRAWN, "nothing"], async (rig, drawn) =>
    assert.deepEqual(checksOf(await imported(rig, drawn)), []),
  ));

test("meshes in any one unit fit their links, pins and all", () =>
  holds(24, [1000, 100, INCH, 0.001], async (rig, meshes) => {
    const found = await imported(rig, "meshes", { meshes });
    assertAlike(found, await imported(rig, "meshes"));
    assertNoted(found, /unit of these meshes.*"bar0.obj", "pin0.obj"/);
  }));

test("millimetres and grams are converted, in all of a model or in a part", async () => {
  for (const [units, note] of [
    [{ lengths: 1000 }, /Lengths.*millimetres/],
    [{ centres: 1000 }, /millimetres.*: the centres of mass\./],
    [{ lengths: 1000, masses: 1000, inertias: 1e9 }, /grams[^]*g·mm²[^]*millimetres/],
    [{ masses: 1000, inertias: 1e9 }, /masses.*grams/],
    [{ inertias: 1e6 }, /kg·mm²/],
    [{ inertias: 1e9 }, / g·mm²/],
  ]) {
    await holds(8, DRAWN, async (rig, drawn) => {
      const found = await imported(rig, drawn, units);
      assertAlike(found, await imported(rig, drawn));
      assertNoted(found, note);
    });
  }
});

test("a unit that is not clear is named, and the numbers are kept", async () => {
  for (const [units, note] of [
    [{ lengths: 100 }, /lengths.*kept.*centimetres/],
    [{ lengths: INCH, inertias: INCH ** 2 }, /lengths.*kept.*inches/],
    [{ masses: 1000 }, /masses.*kept.*grams/],
    [{ inertias: 1000 }, /inertias.*kept.*g·m²/],
  ]) {
    const rig = { base: "cart", length: 0.5, ratios: [1, 0.8], width: 0.015, density: 2700 };
    const [found, sound] = [await imported(rig, "boxes", units), await imported(rig, "boxes")];
    assertNoted(found, note);
    const [a, b] = [found, sound].map(({ bodies }) => [
      bodies[1].centre[2],
      bodies[1].mass,
      bodies[1].inertia[1],
    ]);
    assert.deepEqual(
      a.map((value, i) => (value / b[i]).toPrecision(6)),
      [units.lengths ?? 1, units.masses ?? 1, units.inertias ?? 1].map((factor) =>
        factor.toPrecision(6),
      ),
    );
  }
});

test("a mesh in metres stays beside one in millimetres, and a stand alone is converted", async () => {
  const files = { "rod.stl": binaryStl([0.01, 0.01, -0.4]), "bob.stl": binaryStl([30, 30, 30]) };
  const mixed = await read(urdf({ link: mesh("rod.stl") + mesh("bob.stl") }), {}, files);
  assert.deepEqual(
    mixed.bodies[0].shapes.map((shape) => cornersOf(mixed, shape).flat()),
    [
      [0, 0, -0.4, 0.01, 0.01, 0],
      [0, 0, 0, 0.03, 0.03, 0.03],
    ],
  );
  const stand = await read(
    urdf({ link: ROD, more: `<link name="world">${mesh("bob.stl")}</link>` }),
    {},
    files,
  );
  const [shape] = [stand, ...stand.bodies].flatMap(({ shapes }) => shapes);
  assert.deepEqual(cornersOf(stand, shape)[1], [0.03, 0.03, 0.03]);
});

test("an MJCF body that is weighed from a mesh in millimetres shrinks with it", async () => {
  const files = { "rod.stl": binaryStl([12, 12, 400]) };
  const body =
    '<body name="tip" pos="0 0 0.4"><joint axis="0 1 0"/><geom size="0.01" fromto="0 0 0 0 0 0.3" type="capsule"/></body>';
  for (const geom of ["", 'mass="0.2"']) {
    assertAlike(
      await read(meshed("rod.stl", { geom, body }), {}, files),
      await read(meshed("rod.stl", { geom, body, mesh: 'scale="0.001 0.001 0.001"' }), {}, files),
    );
  }
});

test("a model whose gravity is in millimetres is converted with its forces", async () => {
  const model = (k) =>
    mjcf({
      joint: `damping="${0.01 * k * k}" frictionloss="${0.02 * k * k}"`,
      geom: `<geom size="${0.05 * k}" pos="0 0 ${-0.3 * k}" mass="1"/>`,
      more: `<option gravity="0 0 ${-9.81 * k}"/><actuator><motor joint="pivot" ctrlrange="-1 1" gear="${2 * k * k}"/></actuator>`,
    });
  const [found, sound] = [await read(model(1000)), await read(model(1))];
  assertAlike(found, sound);
  const forces = (rig) =>
    [rig.gravity[2], rig.motors[0].limit, jointsOf(rig)[0].damping, jointsOf(rig)[0].friction].map(
      (value) => value.toPrecision(9),
    );
  assert.deepEqual(forces(found), forces(sound));
});

test("unusual rigs that are sound keep their numbers", async () => {
  const foucault =
    '<geom size="0.1" pos="0 0 -67" mass="28"/><geom type="capsule" size="0.002" fromto="0 0 0 0 0 -67" mass="0"/>';
  const crane = '<geom size="0.1" pos="0 0 -4" mass="500"/>';
  const textbook = '<geom size="0.01" pos="0 0 -1" mass="10"/>';
  for (const [geom, mass, z] of [
    [foucault, 28, -67],
    [crane, 500, -4],
    [textbook, 10, -1],
  ]) {
    const [body] = (await read(mjcf({ geom }))).bodies;
    assert.deepEqual([body.mass, body.centre[2]], [mass, z]);
  }
  const geared = await read(urdf({ link: ROD, mass: inertial([0.37, 0.37, 0.012]) }));
  assert.equal(geared.bodies[0].inertia[1], 0.37);
  assertNoted(geared, /geared rotor's.*"rod"/);
});

test("a placeholder inertia becomes that of the shapes, and is named where there are none", async () => {
  await holds(12, [1, 5], async (rig, placeholder) => {
    const found = await imported(rig, "boxes", { placeholder });
    assertAlike(found, await imported(rig, "boxes"));
    assertNoted(found, /Placeholder inertias became/);
    assertNoted(await imported(rig, "nothing", { placeholder }), /look like placeholders/);
  });
  assertNoted(
    await read(urdf({ link: ROD, mass: inertial([1e-6, 1e-6, 1e-6]) })),
    /look like placeholders.*"rod"/,
  );
  const rig = { base: "cart", length: 0.5, ratios: [1], width: 0.015, density: 2700 };
  assertNoted(
    await imported(rig, "boxes", { placeholder: 0.01 }),
    /look like placeholders.*"link1"/,
  );
  const ball =
    '<geom size="0.05" pos="0 0 -0.5" mass="1"/><geom type="capsule" size="0.02" fromto="0 0 0 0 0 -0.5" mass="0"/>';
  assert.deepEqual(checksOf(await read(mjcf({ geom: ball }))), []);
});

test("a centre of mass on the wrong side of its joint is named", async () =>
  assertNoted(
    await read(urdf({ link: box("0.012 0.012 0.4", 0.2) })),
    /Centres of mass.*"rod" by 0.2 m/,
  ));

test("an export with y up is stood up, whichever way its arm points", async () => {
  await holds(20, ["boxes", "nothing"], async (rig, drawn) => {
    const { bodies } = await imported(rig, drawn, { isYUp: true });
    const down = rotated(bodies[0].quaternion, bodies.at(-1).centre);
    assert.ok(down[2] / Math.hypot(...down) < -0.999999, `${down}`);
  });
  const rig = await read(
    mjcf({ geom: '<geom size="0.05" pos="0.3 0 0"/>', more: '<option gravity="0 -9.81 0"/>' }),
  );
  assert.deepEqual(rig.gravity, [0, 0, -9.81]);
  assertNoted(rig, /gravity makes y its up axis/);
});

test("a rig that only may have y up is named, and is not turned", async () => {
  for (const [axis, place, note] of [
    ["0 0 1", "0.3 0 0", /swings nothing.*up axis/],
    ["0 0 1", "0 0.3 0", /swings nothing.*up axis/],
    ["1 0 0", "0 -0.3 0", /lie along y.*up axis/],
  ]) {
    const rig = await read(
      mjcf({ geom: `<geom size="0.05" pos="${place}"/>` }).replace("0 1 0", axis),
    );
    assert.deepEqual(rig.bodies[0].quaternion, [1, 0, 0, 0]);
    assertNoted(rig, note);
  }
});

test("limits in degrees, where radians are due, are named, and the rig file opens", async () => {
  const engine = await loadEngine();
  const limited = (lower, upper) =>
    read(urdf({ type: "revolute", joint: `<limit lower="${lower}" upper="${upper}"/>` }));
  const rig = await limited(-90, 90);
  assertNoted(rig, /move freely.*"pivot"[^]*look like degrees.*"pivot"/);
  for (const one of [rig, await limited(10, 12)])
    await engine.loadRig(JSON.parse(JSON.stringify(one)));
  assert.doesNotMatch((await limited(-10, 10)).notes.join(), /degrees/);
});
