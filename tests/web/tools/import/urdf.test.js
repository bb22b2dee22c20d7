import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNoted, FILES, inertial, jointsOf, read, urdf } from "./samples.js";

const drive = (joint = "pivot", more = "") =>
  `<transmission name="drive"><joint name="${joint}"/>${more}</transmission>`;
const gazebo = (name, inside) => `<gazebo reference="${name}">${inside}</gazebo>`;
const extraLink = (name, parent, type = "continuous", joint = "") => `
  <link name="${name}">${inertial()}</link>
  <joint name="to_${name}" type="${type}"><parent link="${parent}"/><child link="${name}"/>
    <origin xyz="0 0 -0.4"/>${joint}</joint>`;

test("joints in any order become a tree, with transmissions of both styles", async () => {
  const rig = await read(FILES["tilted-arm.urdf"]);
  assert.equal(rig.name, "tilted arm");
  assert.deepEqual(
    jointsOf(rig).map(({ name, type, range }) => [name, type, range]),
    [
      ["rail", "slide", [-0.5, 0.5]],
      ["turn", "hinge", [-2, 2.5]],
      ["pivot", "hinge", null],
    ],
  );
  assert.deepEqual(rig.motors, [
    { joint: "rail", limit: 20 },
    { joint: "turn", limit: 1.5 },
  ]);
  assertNoted(rig, /mechanicalReduction is not multiplied in.*"gearbox"/);
  assertNoted(rig, /fixed to the world: "base"/);
  assert.deepEqual(rig.bodies.find(({ name }) => name === "arm").shapes, [
    { type: "cylinder", from: [0, 0, 0], to: [0.2, 0, 0], radius: 0.01, colour: null },
  ]);
  assert.equal(rig.bodies.at(-1).shapes[0].colour, "#cc9933");
});

test("limits that are absent, zero, reversed, endless or a whole turn free the joint, with a note", async () => {
  for (const [type, joint] of [
    ["revolute", ""],
    ["prismatic", '<limit effort="1"/>'],
    ["revolute", '<limit lower="0" upper="0" effort="0" velocity="0"/>'],
    ["prismatic", '<limit lower="0" upper="0"/>'],
    ["revolute", '<limit lower="0" upper="-1"/>'],
    ["revolute", '<limit lower="-inf" upper="inf"/>'],
    ["prismatic", '<limit lower="-1e16" upper="1e16"/>'],
    ["revolute", '<limit lower="-3.14" upper="3.14"/>'],
    ["continuous", '<limit lower="-1" upper="1"/>'],
  ]) {
    const rig = await read(urdf({ type, joint }));
    assert.equal(jointsOf(rig)[0].range, null);
    assertNoted(rig, /freely.*"pivot"/);
  }
});

test("a motor's limit is the effort, or the caller's", async () => {
  const joint = '<limit effort="3"/>';
  const ros2 =
    '<ros2_control><joint name="pivot"><command_interface name="position"/></joint></ros2_control>';
  const commanded = await read(urdf({ joint, more: ros2 }));
  assert.deepEqual(commanded.motors, [{ joint: "pivot", limit: 3 }]);
  assertNoted(commanded, /became force motors/);

  const idle = extraLink("tip", "rod", "continuous", '<limit effort="0"/>');
  const both = urdf({ joint, more: idle + drive() + drive("to_tip") });
  assert.deepEqual((await read(both)).motors, [{ joint: "pivot", limit: 3 }]);
  assert.deepEqual((await read(both, { motors: { to_tip: 2 } })).motors, [
    { joint: "to_tip", limit: 2 },
  ]);
  assert.deepEqual((await read(both, { motors: {} })).motors, []);
  assertNoted(await read(urdf({ joint })), /no motor.*--motor.*"pivot"/);
  assertNoted(await read(urdf({ joint })), /alone makes no motor.*"pivot" \(3\)/);

  const unlimited = urdf({ more: drive() });
  await assert.rejects(
    read(unlimited),
    /motor on "pivot", but gives no effort.*--motor JOINT=LIMIT/,
  );
  assert.equal((await read(unlimited, { motors: { pivot: 4 } })).motors[0].limit, 4);
  await assert.rejects(read(unlimited, { motors: { Pivot: 4 } }), /"Pivot".* the names are pivot/);
  await assert.rejects(read(unlimited, { motors: { pivot: -1 } }), /limit of the motor on "pivot"/);
});

test("an impossible inertia is mended, and keeps its moment about the hinge", async () => {
  for (const moments of [
    [0, 0.02, 0],
    [1, 0.02, 0.001],
    [-0.01, 0.02, 0.02],
  ]) {
    const rig = await read(urdf({ mass: inertial(moments) }));
    assert.equal(rig.bodies[0].inertia[1], 0.02);
    assertNoted(rig, /no real body has.*"rod" from/);
  }
  await assert.rejects(read(urdf({ mass: inertial([1, -1, 1]) })), /inertia of "rod" is negative/);
});

test("a point mass stays one, and is given a shape", async () => {
  const rig = await read(urdf({ mass: inertial([0, 0, 0]) }));
  assert.deepEqual(rig.bodies[0].inertia, [0, 0, 0, 0, 0, 0]);
  assert.deepEqual(rig.bodies[0].shapes[0].to, [0, 0, -0.2]);
  assertNoted(rig, /point masses: "rod"/);
  assertNoted(rig, /"world" is not declared/);
});

test("a huge floor goes, and a long rail stays", async () => {
  const visual = (size) => `<visual><geometry><box size="${size}"/></geometry></visual>`;
  const more = `<link name="world">${visual("2000 2000 1")}${visual("8 0.03 0.03")}</link>
    <link name="ground">${visual("5 5 0")}</link>`;
  const rig = await read(urdf({ more }));
  assert.deepEqual(
    [rig, ...rig.bodies].flatMap(({ shapes }) => shapes.flatMap(({ size }) => size ?? [])),
    [8, 0.03, 0.03],
  );
  assertNoted(rig, /Floors and walls.*the world.*"ground"/);
});

test("what a simulator adds, and may change the motion, is named in the notes", async () => {
  for (const [parts, note] of [
    [{ more: gazebo("rod", "<gravity>false</gravity>") }, /Gravity acts on every link.*<gravity>/],
    [{ more: gazebo("rod", "<turnGravityOff>true</turnGravityOff>") }, /Gravity acts/],
    [{ more: gazebo("rod", "<dampingFactor>0.01</dampingFactor>") }, /decay/],
    [{ more: gazebo("rod", "<selfCollide>1</selfCollide>") }, /never collide/],
    [{ more: gazebo("pivot", "<stopErp>0.1</stopErp>") }, /End stops are rigid/],
    [{ more: "<gazebo><static>true</static></gazebo>" }, /static in Gazebo/],
    [
      { more: '<gazebo><plugin name="air" filename="libLiftDragPlugin.so"/></gazebo>' },
      /not run.*"air"/,
    ],
    [{ link: '<collision><geometry><sphere radius="0.1"/></geometry></collision>' }, /Contacts/],
    [{ joint: '<origin/><origin xyz="0 0 1"/>' }, /only the first is read: <origin>/],
    [{ joint: '<limit drake:acceleration="3"/>' }, /drake:acceleration/],
    [{ joint: '<joint_properties friction="0.1"/>' }, /joint_properties/],
    [{ more: '<mujoco><option gravity="0 0 -1"/></mujoco>' }, /<option>/],
    [{ more: '<mujoco><compiler inertiafromgeom="true"/></mujoco>' }, /inertiafromgeom/],
    [{ more: '<drake:linear_spring_damper name="coil"/>' }, /"coil"/],
    [{ joint: '<dynamics spring_stiffness="3"/>' }, /spring_stiffness/],
    [{ joint: '<limit effort="1" velocity="8"/>' }, /speed.*"pivot"/],
    [{ joint: '<origin rpy="0 90 0"/>' }, /look like degrees/],
  ]) {
    assertNoted(await read(urdf(parts)), note);
  }
});

test("what changes neither the motion nor the picture has no note", async () => {
  const more = `${gazebo("rod", "<gravity>true</gravity><selfCollide>false</selfCollide><mu1>1</mu1>")}
    <gazebo><plugin filename="libgazebo_ros_control.so"/><static>0</static></gazebo>`;
  const rig = await read(urdf({ more, joint: '<joint_properties friction="0.0"/>' }));
  assert.deepEqual(rig, await read(urdf()));
});

test("Gazebo's springs and Drake's rotors are part of the joint", async () => {
  const spring = "<springStiffness>2</springStiffness><springReference>0.5</springReference>";
  const rotor =
    '<actuator><drake:gear_ratio value="6"/><drake:rotor_inertia value="1e-4"/></actuator>';
  const more = gazebo("pivot", spring) + drive("pivot", rotor);
  const [joint] = jointsOf(await read(urdf({ joint: '<limit effort="1"/>', more })));
  assert.deepEqual([joint.stiffness, joint.springRest, joint.armature], [2, 0.5, 0.0036]);
});

test("a safety controller narrows the range of a driven joint", async () => {
  const safety = (low, high) => `<limit lower="-3" upper="2" effort="1"/>
    <safety_controller soft_lower_limit="${low}" soft_upper_limit="${high}"/>`;
  for (const [parts, range, note] of [
    [{ joint: safety(-1, 1), more: drive() }, [-1, 1], /safety_controller> became end stops/],
    [{ joint: safety(-1, 9), more: drive() }, [-1, 2], /\(-1 to 2\)/],
    [{ joint: safety(1, -1), more: drive() }, [-3, 2], /empty or endless/],
    [{ joint: safety(-1, 1) }, [-3, 2], /soft limits.*passive/],
    [{ joint: safety(-1, 1), more: drive(), type: "continuous" }, null, /soft limits.*continuous/],
  ]) {
    const rig = await read(urdf({ type: "revolute", ...parts }));
    assert.deepEqual(jointsOf(rig)[0].range, range);
    assertNoted(rig, note);
  }
});

test("a material's name means its first definition, and Gazebo's colour fills a gap", async () => {
  const paint = (name, rgba) => `<material name="${name}"><color rgba="${rgba}"/></material>`;
  const ball = (material = "", radius = 0.1) =>
    `<visual><geometry><sphere radius="${radius}"/></geometry>${material}</visual>`;
  const [red, blue, green] = [
    paint("a", "1 0 0 1"),
    paint("a", "0 0 1 1"),
    gazebo("rod", "<material>Gazebo/Green</material>"),
  ];
  for (const [parts, colours, note] of [
    [{ link: ball(blue), more: red }, ["#ff0000"], /defined twice.*"a"/],
    [{ link: ball(red) + ball(blue, 0.2) }, ["#ff0000", "#ff0000"], /defined twice/],
    [
      { link: ball(paint("", "1 0 0 1")) + ball(paint("", "0 0 1 1"), 0.2) },
      ["#ff0000", "#0000ff"],
    ],
    [{ link: ball(), more: green }, ["#00ff00"]],
    [{ link: ball(red), more: green }, ["#ff0000"], /another colour in <gazebo>/],
    [{ link: ball(), more: gazebo("rod", "<material>Gazebo/Wood</material>") }, [null], /Wood/],
    [{ link: ball('<material name="lost"/>') }, [null], /never defines.*"lost"/],
    [{ link: ball(paint("a", "0,2 0,4 0,6 0,5")) }, ["#336699"], /Transparent/],
    [{ link: ball(red) + ball(paint("b", "0 0 1 0"), 0.2) }, ["#ff0000"]],
    [{ link: ball('<material><texture filename="oak.png"/></material>') }, [null], /Textures/],
  ]) {
    const rig = await read(urdf(parts));
    assert.deepEqual(
      rig.bodies[0].shapes.map(({ colour }) => colour),
      colours,
    );
    if (note) assertNoted(rig, note);
  }
});

test("a transmission that only reports is passive, and a plugin may state the motor", async () => {
  const joint = '<limit effort="3"/>';
  const reporting = drive(
    "pivot",
    "<hardwareInterface>hardware_interface/JointStateInterface</hardwareInterface>",
  );
  assert.deepEqual((await read(urdf({ joint, more: reporting }))).motors, []);
  const more = `<gazebo><plugin filename="gz-sim-joint-position-controller-system">
    <joint_name>pivot</joint_name><cmd_max>2</cmd_max></plugin></gazebo>`;
  assert.deepEqual((await read(urdf({ joint, more }))).motors, [{ joint: "pivot", limit: 2 }]);
});

test("what a rig cannot hold is refused with the element and a remedy", async () => {
  const chain = Array.from({ length: 8 }, (_, i) => extraLink(`l${i}`, i ? `l${i - 1}` : "rod"));
  const closing =
    '<joint name="closing" type="fixed"><parent link="world"/><child link="rod"/></joint>';
  const driven = ["a", "b", "c", "d"].map(
    (name) => extraLink(name, "rod", "continuous", '<limit effort="1"/>') + drive(`to_${name}`),
  );
  for (const [text, message] of [
    [
      urdf({ type: "floating" }),
      /<joint name="pivot"> \(model.xml, line 2\) is a free joint.*"fixed"/,
    ],
    [urdf({ type: "planar" }), /"pivot".* is planar.*two prismatic/],
    [urdf({ type: "spherical" }), /"pivot".* is a ball joint/],
    ...["ball", "planar", "screw", "universal"].map((type) => [
      urdf({ more: extraLink("tip", "rod", type).replace(/(<\/?)joint/g, "$1drake:joint") }),
      /<drake:joint name="to_tip">.*only hinges and slides/,
    ]),
    [
      urdf({ more: '<gazebo><plugin filename="libgazebo_mimic_joint_plugin.so"/></gazebo>' }),
      /closed loop/,
    ],
    [
      urdf({ more: "<gazebo><joint><parent>world</parent><child>rod</child></joint></gazebo>" }),
      /closed loop/,
    ],
    [urdf({ type: "hinge" }), /type "hinge". Use revolute/],
    [urdf({ type: "fixed" }), /no joint that moves/],
    [
      urdf({ more: extraLink("tip", "rod", "revolute", '<mimic joint="pivot"/>') }),
      /"to_tip".*<mimic> of "pivot"/,
    ],
    [urdf({ more: closing }), /"pivot".*"closing".*closed loop/],
    [urdf({ more: extraLink("a", "b") + extraLink("b", "a") }), /"to_a".*closed loop/],
    [urdf({ more: '<loop_joint name="coupler"/>' }), /"coupler".*closed loop/],
    [urdf({ more: chain.join("") }), /too many joints: 9, where the limit is 8.*"to_l7"/],
    [urdf({ more: driven.join("") }), /at most 3 motors.*"to_d".*--motor/],
    [urdf({ more: extraLink("tip", "Rod") }), /parent "Rod", which is no link/],
    [urdf({ more: '<link name="rod"/>' }), /<link name="rod">.* has the name of line/],
    [urdf({ more: drive("elbow") }), /"elbow".*which the model lacks/],
    [urdf({ joint: '<origin xyz="0 0"/>' }), /xyz="0 0", which must be 3 numbers/],
    [urdf({ joint: '<dynamics damping="-1"/>' }), /cannot be negative/],
    [urdf().replace("0 1 0", "0 0 0"), /<axis>.*zero length/],
    [urdf({ mass: "" }), /"pivot" moves no mass/],
    ["<launch/>", /<launch>.* no URDF/],
  ]) {
    await assert.rejects(read(text), message);
  }
});
