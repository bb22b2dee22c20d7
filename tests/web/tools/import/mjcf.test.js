import assert from "node:assert/strict";
import { test } from "node:test";
import { importRig } from "../../../../web/tools/import/index.js";
import { assertNoted, FILES, jointsOf, mjcf, read } from "./samples.js";

const driven = (actuators, joint) => mjcf({ joint, more: `<actuator>${actuators}</actuator>` });
const tip = (joint) =>
  `<body name="tip" pos="0 0 -0.3">${joint}<geom size="0.02" pos="0 0 -0.1"/></body>`;

test("includes, defaults and degrees are settled, and several joints become a chain", async () => {
  const rig = await importRig("gantry.xml", FILES);
  assert.deepEqual(
    rig.bodies.map(({ name, mass }) => [name, mass > 0]),
    [
      ["trolley/x", false],
      ["trolley", true],
      ["rod/roll", false],
      ["rod", true],
      ["bob", true],
    ],
  );
  const [, , roll, pitch] = jointsOf(rig);
  assert.deepEqual([roll.damping, roll.armature], [0.002, 0.0005]);
  assert.ok(Math.abs(roll.springRest + Math.PI / 18) < 1e-14);
  assert.ok(Math.abs(pitch.range[1] - (2 * Math.PI) / 3) < 1e-14);
  assert.deepEqual(rig.motors, [
    { joint: "x", limit: 25 },
    { joint: "y", limit: 8 },
  ]);
  assert.equal(rig.bodies[3].shapes[0].colour, "#ff0000");
  assert.deepEqual(rig.shapes, []);
  assertNoted(rig, /Floors.*"floor"/);
  assertNoted(rig, /negative gear/);
});

test("each kind of actuator gives its limit at the joint", async () => {
  const motor = (more) => `<motor joint="pivot" ${more}/>`;
  for (const [text, limit, note] of [
    [driven(motor('gear="-3" ctrlrange="-2 2"')), 6, /negative gear/],
    [driven(motor('gear="3" ctrlrange="-2 2" forcerange="-1 1"')), 3],
    [driven(motor('gear="2" forcerange="-4 4"')), 8],
    [driven(motor('gear="100"'), 'actuatorfrcrange="-7 7"'), 7],
    [driven(motor('ctrlrange="-1 5"')), 1, /weaker limit.*-1 to 5/],
    [driven(motor('ctrlrange="0 2"') + motor('ctrlrange="0 2" gear="-1"')), 2, /Several actuators/],
    [driven('<general joint="pivot" gainprm="5" ctrlrange="-1 1"/>'), 5],
    [driven('<general joint="pivot" dyntype="filter" dynprm="0.1" ctrlrange="-1 1"/>'), 1, /lag/],
    [
      driven('<position name="servo" joint="pivot" kp="9" ctrlrange="-1 1" forcerange="-2 2"/>'),
      2,
      /Servos.*"servo"/,
    ],
    [driven('<velocity joint="pivot" kv="9" forcerange="-3 3"/>'), 3, /Servos/],
    [
      driven('<pid joint="pivot" kp="1" forcerange="-3 3"/>' + motor('gear="2" ctrlrange="-1 1"')),
      5,
    ],
  ]) {
    const rig = await read(text);
    assert.deepEqual(rig.motors, [{ joint: "pivot", limit }]);
    if (note) assertNoted(rig, note);
  }
});

test("a motor that the model leaves unclear is asked for, and the caller's then serves", async () => {
  for (const [text, message] of [
    [driven('<motor joint="pivot"/>'), /"pivot", but nothing limits its force/],
    [driven('<motor joint="pivot" ctrlrange="-1 1" ctrllimited="false"/>'), /nothing limits/],
    [driven('<position joint="pivot"/>'), /nothing limits/],
    [driven('<motor joint="pivot" ctrlrange="0 1"/>'), /one way only/],
    [
      mjcf({ body: '<site name="s"/>', more: '<actuator><motor name="fan" site="s"/></actuator>' }),
      /"fan" acts on a site/,
    ],
  ]) {
    await assert.rejects(read(text), message);
    assert.deepEqual((await read(text, { motors: { pivot: 2 } })).motors, [
      { joint: "pivot", limit: 2 },
    ]);
  }
});

test("unnamed joints and bodies get names that no other has", async () => {
  const rig = await read(`<mujoco><worldbody><body><joint axis="1 0 0"/><geom size="0.1"/>
    <body name="body1"><joint name="joint1"/><geom size="0.1"/></body></body></worldbody></mujoco>`);
  assert.deepEqual(
    rig.bodies.map(({ name, joint }) => [name, joint.name]),
    [
      ["body1_", "joint1_"],
      ["body1", "joint1"],
    ],
  );
});

test("a point mass, which MuJoCo alone refuses, is read", async () => {
  for (const inertia of ['diaginertia="0 0 0"', 'fullinertia="0 0 0 0 0 0"']) {
    const rig = await read(mjcf({ geom: `<inertial pos="0 0 -1" mass="2" ${inertia}/>` }));
    assert.deepEqual([rig.bodies[0].mass, ...rig.bodies[0].inertia], [2, 0, 0, 0, 0, 0, 0]);
  }
});

test("what only draws or senses, and older releases' settings, change nothing", async () => {
  const more = `<option collision="predefined" apirate="50"><flag sensornoise="enable"/></option>
    <size nstack="3000" memory="90G"/><compiler convexhull="false"/><default><tendon/></default>
    <asset><texture name="wood" file="lost.png"/><material name="oak" texture="wood"/>
      <hfield name="hills" file="lost.png" size="1 1 1 1"/></asset>
    <sensor><jointpos joint="gone"/></sensor>`;
  assert.deepEqual(await read(mjcf({ more })), await read(mjcf()));
});

test("a limit with no range is switched off, with a note", async () => {
  const defaults = '<default><joint limited="true"/><motor ctrllimited="true"/></default>';
  const actuator = '<actuator><motor joint="pivot" forcerange="-2 2"/></actuator>';
  for (const joint of ["", 'range="0 0"']) {
    const rig = await read(mjcf({ joint, more: defaults + actuator }));
    assert.deepEqual([jointsOf(rig)[0].range, rig.motors[0].limit], [null, 2]);
    assertNoted(rig, /switched off: <joint name="pivot">.*<motor>/);
  }
});

test("the topmost defaults may have a name, as in older releases", async () => {
  const more = '<default class="lab"><joint damping="0.25"/></default>';
  for (const joint of ["", 'class="lab"']) {
    assert.equal(jointsOf(await read(mjcf({ joint, more })))[0].damping, 0.25);
  }
});

test("the model's flags hold", async () => {
  const joint = 'range="-10 10" damping="1" stiffness="2" frictionloss="3"';
  const withFlags = (flags) => read(mjcf({ joint, more: `<option><flag ${flags}/></option>` }));
  const summary = (rig) =>
    jointsOf(rig).flatMap((one) => [Boolean(one.range), one.damping, one.stiffness, one.friction]);
  assert.deepEqual(summary(await withFlags("")), [true, 1, 2, 3]);
  assert.deepEqual(summary(await withFlags('constraint="disable"')), [false, 1, 2, 0]);
  assert.deepEqual(summary(await withFlags('passive="disable"')), [true, 0, 0, 3]);
  assert.deepEqual((await withFlags('gravity="disable"')).gravity, [0, 0, 0]);
});

test("forces that a rig lacks are named in the notes", async () => {
  for (const [text, note] of [
    [mjcf().replace('name="rod"', 'name="rod" gravcomp="1"'), /gravcomp.*"rod"/],
    [mjcf({ more: '<option density="1.2"/>' }), /fluid/],
    [mjcf({ more: '<option viscosity="0.1"/>' }), /fluid/],
    [mjcf({ joint: 'damping="0.1 0.5"' }), /linear part.*"pivot"/],
    [mjcf({ more: '<worldbody><geom type="plane" size="1 1 1"/></worldbody>' }), /Contacts/],
    [mjcf({ more: '<contact><pair geom1="a" geom2="b"/></contact>' }), /Contacts/],
    [mjcf({ more: '<equality><joint joint1="pivot" active="false"/></equality>' }), /Equality/],
  ]) {
    assertNoted(await read(text), note);
  }
});

test("attached models and replicas are read", async () => {
  const text = mjcf({
    body: '<attach model="part" body="tip" prefix="left/"/><replicate count="2" offset="0.1 0 0"><geom size="0.01"/></replicate>',
    more: '<asset><model name="part" file="sub/part.xml"/></asset>',
  });
  const part = `<mujoco><worldbody>${tip('<joint name="wrist" axis="0 1 0"/>')}</worldbody></mujoco>`;
  const rig = await read(text, {}, { "sub/part.xml": part });
  assert.deepEqual(
    jointsOf(rig).map(({ name }) => name),
    ["pivot", "left/wrist"],
  );
  assert.equal(rig.bodies[0].shapes.length, 3);
});

test("what a rig cannot hold is refused with the element and a remedy", async () => {
  const ball = '<worldbody><body name="ball"><freejoint/><geom size="0.1"/></body></worldbody>';
  const nine = `<replicate count="8" offset="0.1 0 0">${tip("<joint/>")}</replicate>`;
  for (const [text, message] of [
    [mjcf({ more: ball }), /joint of body "ball" is a free joint.*Delete/],
    [
      mjcf({ body: tip('<joint name="hip" type="ball"/>') }),
      /"hip" of body "tip" is a ball joint.*three hinges/,
    ],
    [
      mjcf({
        more: '<tendon><fixed name="cable"><joint joint="pivot" coef="1"/></fixed></tendon>',
      }),
      /"cable".*line 3.* is a tendon/,
    ],
    [
      mjcf({
        body: tip("<joint/>"),
        more: '<equality><connect name="pin" body1="tip" anchor="0 0 0"/></equality>',
      }),
      /<connect name="pin"> ties "tip" to "world".*closed loop/,
    ],
    [
      mjcf({
        body: tip('<joint name="b"/>'),
        more: '<equality><joint joint1="pivot" joint2="b"/></equality>',
      }),
      /ties "pivot" to "b"/,
    ],
    [mjcf({ body: nine }), /too many joints: 9/],
    [mjcf({ body: '<replicate count="1000000"><body/></replicate>' }), /more than 256 bodies/],
    [mjcf({ body: '<replicate count="100000000"><site/></replicate>' }), /more than \d+ elements/],
    [mjcf({ body: '<composite type="cable"/>' }), /<composite>.*cannot be part of a rig/],
    [mjcf({ more: '<include file="lost.xml"/>' }), /"lost.xml" of <include>.* is missing/],
    [mjcf({ more: '<include file="model.xml"/>' }), /include itself/],
    [mjcf({ joint: 'dampng="1"' }), /<joint name="pivot"> \(model.xml, line 2\).*dampng/],
    [mjcf({ more: '<option gravty="0 0 -1"/>' }), /<option>.*gravty/],
    [
      mjcf({ geom: '<inertial pos="0 0 1" mass="1" diaginertia="1 0.1 0.1"/>' }),
      /"rod".*balanceinertia/,
    ],
    [mjcf({ geom: "" }), /"pivot" moves no mass/],
  ]) {
    await assert.rejects(read(text), message);
  }
});

test("MuJoCo's complaint points into the included file", async () => {
  const files = {
    ...FILES,
    "parts/defaults.xml": FILES["parts/defaults.xml"].replace("armature", "rotor"),
  };
  await assert.rejects(importRig("gantry.xml", files), /<joint> \(defaults.xml, line 5\).*rotor/);
});

test("imports at once, and after failures, do not disturb each other", async () => {
  const [clean, broken] = [await read(mjcf()), mjcf({ geom: '<geom size="-1"/>' })];
  for (let round = 0; round < 4; round += 1) {
    const [failure, rig] = await Promise.all([read(broken).catch(String), read(mjcf())]);
    assert.match(failure, /<geom>.*must be positive/);
    assert.deepEqual(rig, clean);
  }
});

test("a joint's stops lie where its margin begins", async () => {
  const rig = await read(mjcf({ joint: 'range="-90 90" margin="0.5"' }));
  assert.deepEqual(jointsOf(rig)[0].range, [0.5 - Math.PI / 2, Math.PI / 2 - 0.5]);
  assertNoted(rig, /margin.*"pivot"/);
});

test("what changes only the picture has its own note", async () => {
  const asset = '<asset><texture name="t" file="lost.png"/><material name="m" MORE/></asset>';
  const painted = (more) =>
    mjcf({ geom: '<geom size="0.1" material="m"/>', more: asset.replace("MORE", more) });
  for (const [text, note] of [
    [painted('texture="t"'), /Textures.*geom 1/],
    [painted('rgba="1 0 0 0.5"'), /Transparent.*geom 1/],
    [painted('emission="1"'), /gloss and glow.*geom 1/],
    [mjcf({ body: '<site name="tip"/>' }), /sites.*"tip"/],
    [mjcf({ body: "<light/>" }), /lights/],
    [mjcf({ more: '<keyframe><key name="up" qpos="3"/></keyframe>' }), /Keyframes.*"up"/],
  ]) {
    assertNoted(await read(text), note);
  }
});
