import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import fc from "fast-check";
import { loadEngine } from "furiko/engine";
import { checkRigFile } from "../../../web/engine/rig-file.js";

const RIGS = new URL("../../../rigs/", import.meta.url);
const bob = (name, more) => ({
  name,
  joint: { axis: [0, 1, 0] },
  mass: 1,
  centre: [0, 0, -0.3],
  ...more,
});
const rigOf = (...bodies) => ({ version: 1, bodies });
const withJoint = (joint) => rigOf(bob("rod", { joint: { axis: [0, 1, 0], ...joint } }));
const withShape = (shape) => ({ ...rigOf(bob("rod")), shapes: [shape] });
const withMotors = (...motors) => ({ ...rigOf(bob("rod")), motors });
const withMotor = (motor) => ({ ...withMotors({ joint: "rod", limit: 1, ...motor }), version: 3 });
const DC = { type: "voltage", torqueConstant: 0.04, resistance: 8 };
const many = (count, make) => Array.from({ length: count }, (_, i) => make(`b${i}`));

test("the shortest rig file gets every default", () => {
  assert.deepEqual(checkRigFile(rigOf(bob("rod"))), {
    version: 1,
    name: "rig",
    notes: [],
    gravity: [0, 0, -9.81],
    shapes: [],
    bodies: [
      {
        name: "rod",
        parent: null,
        position: [0, 0, 0],
        quaternion: [1, 0, 0, 0],
        joint: {
          name: "rod",
          type: "hinge",
          axis: [0, 1, 0],
          position: [0, 0, 0],
          range: null,
          damping: 0,
          friction: 0,
          armature: 0,
          stiffness: 0,
          springRest: 0,
        },
        mass: 1,
        centre: [0, 0, -0.3],
        inertia: [0, 0, 0, 0, 0, 0],
        shapes: [],
      },
    ],
    motors: [],
  });
});

test("each file of the catalogue passes, under its own name", () => {
  const files = fs.readdirSync(RIGS, { recursive: true }).filter((file) => file.endsWith(".json"));
  assert.ok(files.length >= 5);
  for (const file of files) {
    const rig = checkRigFile(JSON.parse(fs.readFileSync(new URL(file, RIGS), "utf8")));
    assert.equal(`${rig.name}/${rig.name}.json`, file);
  }
});

const stored = (version) =>
  JSON.parse(fs.readFileSync(new URL(`fixtures/rig-v${version}.json`, import.meta.url), "utf8"));

test("a stored file of each version, with every field, opens unchanged", () => {
  for (const version of [1, 2, 3]) assert.deepEqual(checkRigFile(stored(version)), stored(version));
});

test("a motor of version 3 gets the defaults of its type", () => {
  for (const [given, defaults] of [
    [{}, { type: "force" }],
    [DC, { gear: 1 }],
    [{ type: "acceleration" }, { maxSpeed: null }],
  ]) {
    const file = checkRigFile(withMotor(given));
    assert.deepEqual(file.motors, [{ joint: "rod", limit: 1, ...given, ...defaults }]);
    assert.deepEqual(checkRigFile(file), file);
  }
});

test("each motor's input and numbers are in its own units", async () => {
  const rig = await (await loadEngine({ builtIn: false })).loadRig(stored(3));
  assert.deepEqual(
    rig.inputs.map(({ unit }) => unit),
    ["m/s²", "V", "N·m"],
  );
  const ofMotors = Object.entries(rig.parameters)
    .filter(([name]) => !/mass|damping|friction/.test(name))
    .map(([name, entry]) => `${name} ${entry.default} ${entry.unit}`.trim());
  assert.deepEqual(ofMotors, [
    "cart.limit 8 m/s²",
    "cart.maxSpeed 0.5 m/s",
    "arm.limit 12 V",
    "arm.torqueConstant 0.042 N·m/A",
    "arm.resistance 8.4 Ω",
    "arm.gear 5",
    "rod.limit 0.1 N·m",
  ]);
});

test("bodies come depth first, and names stay text", () => {
  const { bodies } = checkRigFile(
    rigOf(
      bob("tip", { parent: "constructor" }),
      bob("constructor", { parent: "__proto__" }),
      bob("<b>", { parent: "__proto__" }),
      bob("__proto__"),
    ),
  );
  assert.deepEqual(
    bodies.map(({ name }) => name),
    ["__proto__", "constructor", "tip", "<b>"],
  );
});

test("a checked file survives JSON and a second check to the bit", () => {
  const entries = (length) =>
    fc
      .array(fc.double({ min: -5, max: 5, noNaN: true }), { minLength: length, maxLength: length })
      .filter((list) => Math.hypot(...list) > 1e-3);
  const holds = fc.property(entries(4), entries(3), entries(3), (quaternion, axis, position) => {
    const body = bob("rod", { quaternion, position, joint: { axis }, inertia: [1, 1, 1] });
    const rig = checkRigFile(rigOf(body));
    assert.ok(Math.abs(Math.hypot(...rig.bodies[0].quaternion) - 1) < 1e-13);
    assert.ok(Math.abs(Math.hypot(...rig.bodies[0].joint.axis) - 1) < 1e-13);
    assert.deepEqual(checkRigFile(JSON.parse(JSON.stringify(rig))), rig);
  });
  fc.assert(holds, { seed: 1 });
});

test("an empty range, or a hinge's whole turn, is no range", () => {
  const rangeOf = (range, type) => checkRigFile(withJoint({ range, type })).bodies[0].joint.range;
  assert.equal(rangeOf([0, 0]), null);
  assert.equal(rangeOf([-3.14, 3.14]), null);
  assert.equal(rangeOf([-1000, 1000]), null);
  assert.deepEqual(rangeOf([-3.13, 3.13]), [-3.13, 3.13]);
  assert.deepEqual(rangeOf([-4, 4], "slide"), [-4, 4]);
});

test("a hinge's range that looks like degrees is refused, with the same range in radians", () => {
  const whole = fc.integer({ min: -360, max: 360 });
  const holds = (first, second) => {
    const range = [first, second].sort((a, b) => a - b);
    const check = (joint) => checkRigFile(withJoint(joint));
    assert.doesNotThrow(() => check({ range, type: "slide" }));
    assert.doesNotThrow(() => check({ range: range.map((degrees) => (degrees * Math.PI) / 180) }));
    if (Math.max(-range[0], range[1]) < 10) assert.doesNotThrow(() => check({ range }));
    else assert.throws(() => check({ range }), /\["rod"\]\.joint\.range is .* degrees/);
  };
  fc.assert(fc.property(whole, whole, holds), {
    seed: 1,
    examples: [
      [-9, 9],
      [85, 90],
      [90, 90],
    ],
  });
  assert.throws(() => checkRigFile(withJoint({ range: [-30, 30] })), /write \[-0.5236, 0.5236\]/);
});

test("a file as Furiko writes it opens whatever its range, but not once degrees are typed into it", () => {
  const written = checkRigFile(withJoint({}));
  written.bodies[0].joint.range = [10, 12];
  assert.deepEqual(checkRigFile(written), written);
  written.bodies[0].joint.range = [-90, 90];
  assert.throws(() => checkRigFile(written), /degrees/);
});

test("a rig whose link cannot hang starts upright, and is never let go", async () => {
  const engine = await loadEngine({ builtIn: false });
  const cart = { name: "cart", joint: { type: "slide", axis: [1, 0, 0], range: [-1, 1] }, mass: 1 };
  for (const [height, range, start] of [
    [0.3, [-1.57, 1.57], 0],
    [0.3, [-0.2, 0.4], 0],
    [-0.3, [0, 4], Math.PI],
    [-0.3, [-0.5, 4], 0],
  ]) {
    const joint = { axis: [0, 1, 0], range };
    const pole = bob("pole", { parent: "cart", joint, mass: 0.2, centre: [0, 0, height] });
    const file = { ...rigOf(cart, pole), motors: [{ joint: "cart", limit: 20 }] };
    const run = engine.createSimulation({ rig: await engine.loadRig(file) });
    assert.equal(run.state[1], start, `${range}`);
    if (range[0] > -0.5 || height > 0) {
      run.letsGo = true;
      run.advance(6000);
      assert.deepEqual([run.mode, run.gestures, run.warnings], ["balancing", [], []]);
    }
    run.dispose();
  }
});

test("a faulty file is refused with the place and the cause", async () => {
  const engine = await loadEngine({ builtIn: false });
  const coaxial = [bob("a", { mass: 0 }), bob("b", { parent: "a", position: [0, 0.1, 0] })];
  for (const [description, message] of [
    [{ version: 4, wheels: [] }, /version 4, which needs a newer Furiko/],
    [rigOf(bob("rod", { center: [0, 0, 0] })), /"center".* in rig\.bodies\["rod"\].*centre/],
    [JSON.parse('{"version":1,"__proto__":{}}'), /"__proto__".* is unknown/],
    [rigOf(bob("rod", { mass: -1 })), /\["rod"\]\.mass must be .* kg, not -1/],
    [rigOf(bob("rod", { position: [0, NaN, 0] })), /position\[1\] \(y\) .* not NaN/],
    [rigOf(bob("rod", { quaternion: [0, 0, 0, 0] })), /quaternion must be longer than zero/],
    [rigOf(bob("rod", { inertia: [1, 0.1, 0.1] })), /inertia must be a real body's/],
    [rigOf(bob("rod", { inertia: [1, 1, 1, 0.9, 0, 0] })), /inertia must be a real body's/],
    [rigOf(bob("rod", { parent: "world" })), /parent must be a body's name, or absent/],
    [rigOf(bob("a"), bob("a")), /two bodies named "a"/],
    [rigOf(bob("a", { parent: "b" }), bob("b", { parent: "a" })), /"a" form a loop/],
    [rigOf(bob("a"), bob("b", { joint: { name: "a", axis: [1, 0, 0] } })), /two joints named "a"/],
    [rigOf(bob("rod", { mass: 0 })), /joint "rod" moves no mass/],
    [withJoint({ axis: [0, 0, 1] }), /joint "rod" moves no mass/],
    [rigOf(...coaxial), /joint "b" moves no mass, or only as the joints before it/],
    [withJoint({ type: "ball" }), /type must be one of hinge, slide/],
    [withJoint({ range: [1, -1] }), /range must be the low end and then/],
    [withJoint({ damping: "0.1" }), /joint\.damping must be a number/],
    [withShape({ type: "cone" }), /shapes\[0\]\.type must be one of box/],
    [withShape({ type: "cylinder", to: [0, 0, 0], radius: 1 }), /to must be apart/],
    [withShape({ type: "sphere", radius: 1, colour: "url(x)" }), /#rrggbb/],
    [withMotors({ joint: "arm", limit: 1 }), /motors\[0\]\.joint must be one of rod/],
    [withMotors({ joint: "rod", limit: 0 }), /motors\[0\]\.limit/],
    [withMotors({ joint: "rod", limit: 1 }, { joint: "rod", limit: 2 }), /two motors on/],
    [withMotors({ joint: "rod", limit: 1, ...DC }), /motors\[0\] has a type, .* "version": 3/],
    [{ ...withMotors(), goal: ["down"] }, /goal, which needs "version": 3/],
    [{ ...withMotor({}), goal: ["low"] }, /rig\.goal\[0\] must be one of up, down/],
    [withMotors(null), /motors\[0\] must be an object/],
    [withMotor({ type: "stepper" }), /type must be one of force, voltage, acceleration/],
    [withMotor({ resistance: 8 }), /"resistance", which needs "type": "voltage"/],
    [withMotor({ ...DC, maxSpeed: 1 }), /"maxSpeed", which needs "type": "acceleration"/],
    [withMotor({ ...DC, resistance: undefined }), /motors\[0\]\.resistance must be .* Ω/],
    [withMotor({ ...DC, gear: 0 }), /motors\[0\]\.gear must be/],
    [withMotor({ ...DC, volts: 12 }), /"volts".* is unknown/],
    [withMotor({ type: "acceleration", maxSpeed: 0 }), /motors\[0\]\.maxSpeed must be/],
    [rigOf({ name: "base" }), /count of joints must be a number from 1 to 8, not 0/],
    [rigOf(...many(9, bob)), /count of joints .* not 9/],
    [rigOf(...many(257, (name) => ({ name }))), /length of rig\.bodies .* 256/],
  ]) {
    await assert.rejects(engine.loadRig(description), message);
  }
  assert.throws(() => checkRigFile('{"version":1}'), /a JSON object/);
  assert.throws(() => checkRigFile(null), /version must be the number 1/);
});
