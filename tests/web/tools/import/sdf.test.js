// The rules are those of sdformat.org's specification, and of its tutorial on poses and frames.
import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { placed, rotated } from "../../../../web/engine/geometry.js";
import { importRig } from "../../../../web/tools/import/index.js";
import { layOut } from "../../../../web/tools/import/shapes.js";
import { assertNoted, cornersOf, jointsOf, packageFiles, read } from "./samples.js";

const QUARTER = Math.PI / 2;
const MASS = `<inertial><pose>0 0 -0.2 0 0 0</pose><mass>0.5</mass>
  <inertia><ixx>0.01</ixx><iyy>0.012</iyy><izz>0.003</izz></inertia></inertial>`;

const link = (name, inside = "", mass = MASS) => `<link name="${name}">${inside}${mass}</link>`;
const joint = (name, parent, child, inside = "", type = "revolute") =>
  `<joint name="${name}" type="${type}"><parent>${parent}</parent><child>${child}</child>${inside}</joint>`;
const model = (name, inside, more = "") => `<model name="${name}" ${more}>${inside}</model>`;
const file = (inside, version = "1.10") => `<sdf version="${version}">${inside}</sdf>`;
const pose = (numbers, more = "") => `<pose ${more}>${numbers}</pose>`;
const frame = (name, inside, more = "") => `<frame name="${name}" ${more}>${inside}</frame>`;

/** The link "rod" on the joint "pivot". */
const pendulum = ({
  rod = "",
  mass,
  pivot = "",
  axis = "",
  xyz = "<xyz>0 1 0</xyz>",
  type,
  more = "",
} = {}) =>
  link("rod", rod, mass) +
  joint("pivot", "world", "rod", `${pivot}<axis>${xyz}${axis}</axis>`, type) +
  more;
const sdf = (parts = {}) => file(model("m", pendulum(parts)), parts.version);

const rounded = (values) => values.map((value) => Math.round(1e6 * value) / 1e6 + 0);

/** Each joint's point and axis, and its body's centre of mass, all in the world. */
const geometryOf = (rig) =>
  layOut(rig.bodies).flatMap(({ body: { joint, centre }, frame }) =>
    joint
      ? [
          [
            placed(frame, joint.position),
            rotated(frame.quaternion, joint.axis),
            placed(frame, centre),
          ].map(rounded),
        ]
      : [],
  );

test("each way to write a pose puts the link in the same place", async () => {
  const half = Math.SQRT1_2;
  const lifted = frame("lifted", pose("0 0 3 0 0 0"));
  for (const parts of [
    { rod: pose(`1 2 3 0 0 ${QUARTER}`) },
    { rod: pose("\n 1\t2 3\n 0 0 90 ", 'degrees="true"') },
    { rod: pose(`1 2 3 0 0 ${half} ${half}`, 'rotation_format="quat_xyzw"') },
    { rod: pose(`1 2 0 0 0 ${QUARTER}`, 'relative_to="lifted"'), more: lifted },
    { rod: pose(`1 2 0 0 0 ${QUARTER}`, 'frame="lifted"'), more: lifted, version: "1.6" },
    { rod: pose(`1 2 3 0 0 ${QUARTER}`, "frame=''"), version: "1.6" },
    { rod: pose("2 -1 0 0 0 0"), more: pose(`0 0 3 0 0 ${QUARTER}`) },
    {
      rod: pose("", 'relative_to="pivot"'),
      pivot: pose(`1 2 3 0 0 ${QUARTER}`, 'relative_to="__model__"'),
    },
    {
      rod: pose("", 'relative_to="b"'),
      more: lifted + frame("b", pose(`1 2 0 0 0 ${QUARTER}`), 'attached_to="lifted"'),
    },
  ]) {
    assert.deepEqual(
      geometryOf(await read(sdf(parts))),
      [
        [
          [1, 2, 3],
          [-1, 0, 0],
          [1, 2, 2.8],
        ],
      ],
      sdf(parts),
    );
  }
});

test("an axis is in the joint's frame, unless its version or its tags say otherwise", async () => {
  const turned = { rod: pose(`0 0 0 0 0 ${QUARTER}`), pivot: pose(`0.1 0 0 ${QUARTER} 0 0`) };
  const inModel = (value) => `<use_parent_model_frame>${value}</use_parent_model_frame>`;
  const expressedIn = (name) => `<xyz expressed_in="${name}">0 2 0</xyz>`;
  for (const [parts, axis] of [
    [{}, [0, 0, 1]],
    [{ version: "1.5" }, [0, 0, 1]],
    [{ version: "1.6", axis: inModel(0) }, [0, 0, 1]],
    [{ version: "1.4" }, [0, 1, 0]],
    [{ version: "1.5", axis: inModel("true") }, [0, 1, 0]],
    [{ version: "1.6", axis: inModel(1) }, [0, 1, 0]],
    [{ xyz: expressedIn("__model__") }, [0, 1, 0]],
    [{ xyz: expressedIn("rod") }, [-1, 0, 0]],
    [{ xyz: "" }, [1, 0, 0]],
  ]) {
    const [[point, direction]] = geometryOf(await read(sdf({ ...turned, ...parts })));
    assert.deepEqual([point, direction], [[0, 0.1, 0], axis], JSON.stringify(parts));
  }
});

test("a chain is the same rig in SDF and in URDF", () => {
  const words = (size) =>
    fc
      .array(fc.integer({ min: -size, max: size }), { minLength: 3, maxLength: 3 })
      .map((all) => all.map((n) => n / 100).join(" "));
  const part = fc.tuple(
    words(30),
    words(300),
    words(20),
    words(300),
    fc.constantFrom("continuous", "prismatic"),
  );
  const holds = fc.asyncProperty(fc.array(part, { minLength: 1, maxLength: 2 }), async (parts) => {
    const inUrdf = parts.map(
      ([xyz, rpy, centre, turn, type], i) => `
      <link name="l${i}"><inertial><origin xyz="${centre}" rpy="${turn}"/><mass value="2"/>
        <inertia ixx="0.002" iyy="0.003" izz="0.004" ixy="0.0002"/></inertial></link>
      <joint name="j${i}" type="${type}"><parent link="${i ? "l0" : "world"}"/><child link="l${i}"/>
        <origin xyz="${xyz}" rpy="${rpy}"/><axis xyz="1 2 3"/></joint>`,
    );
    const inSdf = parts.map(([xyz, rpy, centre, turn, type], i) => {
      const mass = `<inertial>${pose(`${centre} ${turn}`)}<mass>2</mass><inertia>
        <ixx>0.002</ixx><iyy>0.003</iyy><izz>0.004</izz><ixy>0.0002</ixy></inertia></inertial>`;
      const place = pose(`${xyz} ${rpy}`, `relative_to="${i ? "l0" : "__model__"}"`);
      return (
        link(`l${i}`, pose("", `relative_to="j${i}"`), mass) +
        joint(`j${i}`, i ? "l0" : "world", `l${i}`, `${place}<axis><xyz>1 2 3</xyz></axis>`, type)
      );
    });
    const [a, b] = await Promise.all(
      [`<robot>${inUrdf.join("")}</robot>`, file(model("m", inSdf.join("")))].map((text) =>
        read(text),
      ),
    );
    const inertias = ({ bodies }) =>
      bodies.map(({ inertia }) => rounded(inertia.map((one) => 1.0001 * one)));
    assert.deepEqual([geometryOf(b), inertias(b)], [geometryOf(a), inertias(a)]);
  });
  return fc.assert(holds, { seed: 1, numRuns: 40 });
});

test("a joint may point towards the world, and keeps its sign", async () => {
  const axis = "<axis><xyz>0 1 0</xyz><limit><lower>-1</lower><upper>2</upper></limit></axis>";
  const base = link("base") + joint("bolt", "world", "base", "", "fixed");
  for (const [inside, version] of [
    [link("rod") + base + joint("pivot", "rod", "base", axis)],
    [link("rod") + joint("pivot", "rod", "world", axis), "1.5"],
  ]) {
    const rig = await read(file(model("m", inside), version));
    assert.deepEqual(geometryOf(rig), [
      [
        [0, 0, 0],
        [0, -1, 0],
        [0, 0, -0.2],
      ],
    ]);
    assert.deepEqual(jointsOf(rig)[0].range, [-1, 2]);
  }
});

test("models nest, are included, are placed by a frame and merge", async () => {
  const arm = frame("eye", pose("0 0 0.5 0 0 0")) + link("rod");
  const files = { "arm/model.sdf": file(model("arm", pose("9 9 9 0 0 0") + arm)) };
  const include = (inside, more = "") =>
    `<include ${more}><uri>model://arm</uri>${inside}</include>`;
  const hinge = (child) => joint("pivot", "world", child, "<axis><xyz>0 1 0</xyz></axis>");
  const [low, high] = [pose("1 0 0.5 0 0 0"), pose("1 0 1 0 0 0")];
  for (const [inside, name] of [
    [model("a", low + arm) + hinge("a::eye"), "a::rod"],
    [model("a", high + arm, 'placement_frame="eye"') + hinge("a::eye"), "a::rod"],
    [model("a", low + model("b", arm)) + hinge("a::b::eye"), "a::b::rod"],
    [include(low) + hinge("arm::eye"), "arm::rod"],
    [
      include(`<name>a</name><placement_frame>eye</placement_frame>${high}`) + hinge("a::eye"),
      "a::rod",
    ],
    [frame("f", low) + include(pose("", 'relative_to="f"'), 'merge="true"') + hinge("eye"), "rod"],
  ]) {
    const rig = await read(file(model("m", inside)), {}, files);
    assert.deepEqual(
      [rig.bodies[0].name, geometryOf(rig)],
      [
        name,
        [
          [
            [1, 0, 1],
            [0, 1, 0],
            [1, 0, 0.3],
          ],
        ],
      ],
    );
  }
});

const LAB = packageFiles("lab", "gazebo");
const WORLD = "lab/worlds/lab.world";

test("a model is found by its folder, its model.config or its address online", async () => {
  const rig = await importRig("lab/models/cart_pole/model.sdf", LAB);
  assert.deepEqual(rig.motors, [{ joint: "slider", limit: 12 }]);
  assert.deepEqual(Object.keys(rig.meshes), ["cart.stl"]);
  assert.deepEqual(geometryOf(rig)[1], [
    [0, -0.05, 0.6],
    [0, 1, 0],
    [0, -0.05, 0.4],
  ]);
  assert.deepEqual(await importRig("lab/models/cart_pole/model.config", LAB), rig);

  const renamed = Object.fromEntries(
    Object.entries(LAB).map(([path, bytes]) => [
      path.replace("/cart_pole/", "/download/2/"),
      bytes,
    ]),
  );
  for (const uri of [
    "model://cart_pole",
    "../download/2",
    "https://fuel.example/1.0/a/models/Cart Pole/2",
  ]) {
    const world = file(`<world><include><uri>${uri}</uri></include></world>`);
    const placedRig = await importRig("lab/models/w/a.sdf", {
      ...renamed,
      "lab/models/w/a.sdf": world,
    });
    assert.deepEqual([placedRig.bodies, placedRig.gravity], [rig.bodies, [0, 0, -9.8]]);
  }
  const without = Object.entries(LAB).filter(([path]) => !path.includes("/pole/"));
  await assert.rejects(importRig("lab/models/cart_pole/model.sdf", new Map(without)), {
    code: "missing-file",
    reference: "model://pole",
  });
});

test("a world's only mechanism is read, and among several the user chooses", async () => {
  const models = ["cart_pole", "furuta"];
  await assert.rejects(importRig(WORLD, LAB), {
    code: "several-models",
    models,
    message: /--model/,
  });
  await assert.rejects(importRig(WORLD, LAB, { model: "Furuta" }), {
    models,
    message: /no model "Furuta"/,
  });
  const rig = await importRig(WORLD, LAB, { model: "furuta" });
  assert.deepEqual([rig.name, geometryOf(rig)[0][0]], ["furuta", [2, -3, 1.1]]);
  assertNoted(rig, /others are left out: "cart_pole"[^]*not among the files.*model:\/\/sun/);
  await assert.rejects(importRig(WORLD, { [WORLD]: LAB[WORLD] }), {
    reference: "model://cart_pole",
  });

  const table = model("table", `<static>true</static>${link("top")}`);
  const physics = "<physics><gravity>0 0 -1.6</gravity></physics>";
  const alone = await read(
    file(`<world>${physics}${table}${model("m", pendulum())}</world>`, "1.5"),
  );
  assert.deepEqual([alone.name, alone.gravity], ["m", [0, 0, -1.6]]);

  const joints = joint("shoulder", "table::top", "a::rod") + joint("elbow", "a", "b::rod");
  const parts = model("a", link("rod")) + model("b", pose("0.3 0 0 0 0 0") + link("rod"));
  const joined = await read(file(`<world>${table}${parts}${joints}</world>`));
  assert.deepEqual(
    joined.bodies.map(({ name, parent }) => [name, parent]),
    [
      ["a::rod", null],
      ["b::rod", "a::rod"],
    ],
  );
});

test("a joint has its dynamics, and equal limits fix it", async () => {
  const axis = `<dynamics><damping>0.1</damping><friction>0.2</friction>
    <spring_stiffness>3</spring_stiffness><spring_reference>0.4</spring_reference></dynamics>
    <limit><lower>-1e+16</lower><upper>1e+16</upper></limit>`;
  const locked = "<axis><limit><lower>0</lower><upper>0</upper></limit></axis>";
  const more =
    link("bob") + joint("weld", "rod", "bob", locked) + joint("again", "bob", "rod", "", "fixed");
  const rig = await read(
    sdf({ axis, more, pivot: "<drake:rotor_inertia>0.01</drake:rotor_inertia>" }),
  );
  assert.deepEqual(
    jointsOf(rig).map((one) => [
      one.damping,
      one.friction,
      one.stiffness,
      one.springRest,
      one.armature,
      one.range,
    ]),
    [[0.1, 0.2, 3, 0.4, 0.01, null]],
  );
  assertNoted(rig, /limits are equal.*"weld"/);
});

test("the motors are ros2_control's, a plugin's, or the joints that alone state an effort", async () => {
  const effort = (value) => `<limit><effort>${value}</effort></limit>`;
  const tip = (value) =>
    link("tip") + joint("elbow", "rod", "tip", `<axis>${effort(value)}</axis>`);
  const plugin =
    '<plugin filename="ignition-gazebo-apply-joint-force-system"><joint_name>elbow</joint_name></plugin>';
  const control = `<ros2_control><joint name="pivot"><command_interface name="effort">
    <param name="max">1</param></command_interface></joint></ros2_control>`;
  for (const [more, motors] of [
    ["", { pivot: 2 }],
    [tip(-1), { pivot: 2 }],
    [tip(0), { pivot: 2 }],
    [tip(3), {}],
    [tip(3) + plugin, { elbow: 3 }],
    [tip(3) + control, { pivot: 1 }],
  ]) {
    const rig = await read(sdf({ axis: effort(2), more }));
    assert.deepEqual(
      Object.fromEntries(rig.motors.map(({ joint, limit }) => [joint, limit])),
      motors,
    );
  }
});

test("a link's mass has SDF's defaults, or comes from its collisions", async () => {
  const unsaid = await read(sdf({ mass: "" }));
  assert.equal(unsaid.bodies[0].mass, 1);
  assertNoted(unsaid, /no mass have 1 kg/);

  const solid = (shape, density, z) =>
    `<collision><density>${density}</density>${pose(`0 0 ${z} 0 0 0`)}<geometry>${shape}</geometry></collision>`;
  const cube = "<box><size>0.1 0.1 0.1</size></box>";
  const capsule = "<capsule><radius>0.1</radius><length>0.4</length></capsule>";
  const weighed = async (rod, inside = "") => {
    const [body] = (await read(sdf({ rod, mass: `<inertial auto="true">${inside}</inertial>` })))
      .bodies;
    return rounded([body.mass, body.centre[2], body.inertia[1], body.inertia[2]]);
  };
  const cubes = solid(cube, 1000, -0.1) + solid(cube, 3000, -0.5);
  assert.deepEqual(await weighed(cubes), rounded([4, -0.4, 0.12 + 4 / 600, 4 / 600]));
  assert.deepEqual(
    await weighed(cubes, "<mass>2</mass>"),
    rounded([2, -0.4, 0.06 + 2 / 600, 2 / 600]),
  );
  // Three quarters of this capsule are its cylinder.
  assert.deepEqual(
    await weighed(solid(capsule, 1000, -0.3), "<mass>1</mass>"),
    rounded([
      1,
      -0.3,
      0.75 * (0.01 / 4 + 0.16 / 12) + 0.25 * (0.004 + 0.04 + 0.015),
      0.75 * 0.005 + 0.25 * 0.004,
    ]),
  );
});

test("visuals have their shapes, frames and colours", async () => {
  const visual = (shape, more = "") => `<visual><geometry>${shape}</geometry>${more}</visual>`;
  const script = "<script><name>Gazebo/Red</name></script>";
  const rod = [
    pose("1 0 0 0 0 0"),
    visual(
      "<sphere><radius>0.1</radius></sphere>",
      `${pose("1 0 0.2 0 0 0", 'relative_to="__model__"')}
      <material>${script}<diffuse>0 0 0 1</diffuse></material>`,
    ),
    visual(
      "<cone><radius>0.1</radius><length>0.4</length></cone>",
      `<material>${script}<diffuse>0 1 0 1</diffuse></material>`,
    ),
    visual(
      "<ellipsoid><radii>0.1 0.2 0.3</radii></ellipsoid>",
      "<material><ambient>0 0 1 1</ambient></material>",
    ),
    visual("<box/>", "<transparency>1</transparency>"),
  ].join("");
  const rig = await read(sdf({ rod }));
  const { shapes } = rig.bodies[0];
  assert.deepEqual(
    shapes.map(({ colour }) => colour),
    ["#ff0000", "#00ff00", "#0000ff"],
  );
  assert.deepEqual(shapes[0].position, [0, 0, 0.2]);
  assert.deepEqual(
    shapes.slice(1).map((shape) => cornersOf(rig, shape)[1]),
    [
      [0.1, 0.1, 0.2],
      [0.1, 0.2, 0.3],
    ],
  );
});

test("what is left out has its own note, and an exporter's defaults have none", async () => {
  const visual = (inside, shape = "<sphere><radius>0.1</radius></sphere>") =>
    `<visual><geometry>${shape}</geometry>${inside}</visual>`;
  for (const [parts, note] of [
    [{ rod: "<gravity>0</gravity>" }, /Gravity acts on every link/],
    [{ rod: "<kinematic>true</kinematic>" }, /Kinematic/],
    [{ rod: "<velocity_decay><angular>0.1</angular></velocity_decay>" }, /decay/],
    [{ rod: "<enable_wind>true</enable_wind>" }, /Wind/],
    [{ rod: '<light name="lamp"/>' }, /Lights.*"lamp"/],
    [{ rod: pose("0 0 0 0 90 0") }, /look like degrees/],
    [{ rod: pose("0 0 0 0 0 0", 'frame="base"') }, /frame of these poses has no effect/],
    [{ rod: visual("<transparency>0.5</transparency>") }, /Transparent/],
    [
      {
        rod: visual(
          "<material><pbr><metal><albedo_map>a.png</albedo_map></metal></pbr></material>",
        ),
      },
      /Textures/,
    ],
    [{ rod: visual("", "<polyline/>") }, /other kinds.*<polyline>/],
    [
      { rod: visual("", "<mesh><uri>a.dae</uri><submesh><name>Arm</name></submesh></mesh>") },
      /one part.*"Arm"/,
    ],
    [{ rod: visual("", "<sphere/><box/>") }, /first shape.*<box>/],
    [{ axis: "<initial_position>1</initial_position>" }, /Starting positions/],
    [{ axis: "<limit><velocity>3</velocity></limit>" }, /speed.*"pivot"/],
    [{ axis: "<limit><stiffness>100</stiffness></limit>" }, /End stops are rigid/],
    [{ axis: "<limit><lower>0</lower></limit>" }, /endless/],
    [{ pivot: "<physics><ode><max_force>1</max_force></ode></physics>" }, /ODE/],
    [{ more: "<static>true</static>" }, /static in Gazebo/],
    [{ more: '<plugin name="pid" filename="libpid.so"/>' }, /not run.*"pid"/],
    [{ more: '<gripper name="hand"/>' }, /does not read.*"hand"/],
  ]) {
    assertNoted(await read(sdf(parts)), note);
  }
  const written = sdf({
    rod: "<gravity>1</gravity><self_collide>0</self_collide><kinematic>0</kinematic><velocity_decay/>",
    axis: `<limit><lower>-1.79769e+308</lower><upper>inf</upper><effort>-1</effort><velocity>-1</velocity>
      <stiffness>1e+08</stiffness><dissipation>1</dissipation></limit>`,
    pivot: "<physics><ode><limit><cfm>0</cfm><erp>0.2</erp></limit><suspension/></ode></physics>",
    more: "<static>0</static><allow_auto_disable>1</allow_auto_disable>",
  });
  assert.deepEqual(await read(written), await read(sdf()));
});

test("a fault names its element and its cause", async () => {
  const files = {
    "self/model.sdf": file(model("self", "<include><uri>model://self</uri></include>")),
    "arm.urdf": "<robot/>",
  };
  const include = (uri) => `<include><uri>${uri}</uri></include>`;
  for (const [parts, message] of [
    ...["ball", "universal", "revolute2", "screw"].map((type) => [
      { type },
      /"pivot".*only hinges and slides/,
    ]),
    [{ type: "gearbox" }, /gearbox.*closed loop/],
    [{ type: "fixed" }, /no joint that moves/],
    [{ axis: '<mimic joint="other"/>' }, /<mimic> of "other"/],
    [{ more: joint("second", "world", "rod", "", "fixed") }, /"second".*closed loop/],
    [{ more: joint("second", "rod", "tip") }, /child "tip", which is no link/],
    [{ more: link("rod") }, /has the name of line/],
    [{ rod: pose("0 0 0") }, /<pose> \(model.xml, line 1\) is "0 0 0", which must be 6 numbers/],
    [{ rod: pose("0 0 0 0 0 0 0", 'rotation_format="quat_xyzw"') }, /zero length/],
    [{ rod: pose("", 'relative_to="nowhere"') }, /frame "nowhere"/],
    [{ rod: pose("", 'relative_to="pivot"') }, /lead back to it/],
    [{ mass: '<inertial auto="true"/>' }, /collisions, and has none/],
    [{ more: include("model://self") }, /includes itself/],
    [{ more: include("arm.urdf") }, /Import that file itself/],
    [{ version: "1.0" }, /SDF 1.0/],
  ]) {
    await assert.rejects(read(sdf(parts), {}, files), message);
  }
});

test("endless includes and frames meet a limit", async () => {
  const twice = (i) =>
    ["a", "b"]
      .map((name) => `<include><name>${name}</name><uri>m${i}.sdf</uri></include>`)
      .join("");
  const files = Object.fromEntries(
    Array.from({ length: 40 }, (_, i) => [`m${i}.sdf`, file(model("m", i ? twice(i - 1) : ""))]),
  );
  await assert.rejects(read(sdf({ more: twice(39) }), {}, files), /more than 1024 files/);
  const chain = Array.from({ length: 4000 }, (_, i) =>
    frame(`f${i}`, pose("", `relative_to="f${i + 1}"`)),
  );
  await assert.rejects(
    read(sdf({ rod: pose("", 'relative_to="f0"'), more: chain.join("") })),
    /never end/,
  );
});

test("SDF may be xacro, with its numbers in text", async () => {
  const axis =
    '<xacro:arg name="drag" default="1"/><dynamics><damping>${$(arg drag) / 4}</damping></dynamics>';
  assert.equal(jointsOf(await read(sdf({ axis }), { args: { drag: 2 } }))[0].damping, 0.5);
});

test("a world with one piece changed gives a rig, or an error in words", () => {
  const paths = Object.keys(LAB).filter((path) => !path.endsWith(".stl"));
  const pieces = [
    "",
    "0",
    "-1",
    "nan",
    "world",
    "__model__",
    "pole",
    "pole::",
    "axle",
    "pivot",
    "model://cart_pole",
    "constructor",
  ];
  const holds = fc.asyncProperty(
    fc.constantFrom(...paths),
    fc.nat(),
    fc.constantFrom(...pieces),
    fc.constantFrom("cart_pole", "furuta"),
    async (path, place, piece, name) => {
      const parts = `${LAB[path]}`.split(/((?<==")[^"]*|(?<=>)[^<\s][^<]*)/);
      parts[(2 * place + 1) % (parts.length - 1)] = piece;
      await importRig(WORLD, { ...LAB, [path]: parts.join("") }, { model: name }).catch((error) =>
        assert.doesNotMatch(
          `${error}`,
          /undefined|\[object|TypeError|RangeError|Cannot (read|convert)/,
        ),
      );
    },
  );
  return fc.assert(holds, { seed: 1, numRuns: 200 });
});
