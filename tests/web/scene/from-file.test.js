import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { loadEngine } from "furiko/engine";
import {
  cross,
  dot,
  fromFrame,
  length,
  moved,
  normalize,
  ORIGIN,
  placed,
  subtract,
  within,
} from "../../../web/engine/geometry.js";
import { readAttributes } from "../../../web/element/attributes.js";
import { modelFromFile } from "../../../web/scene/models/from-file/index.js";
import { boundsOf, pointsOf } from "../../../web/scene/models/from-file/solids.js";
import { createView, screenBounds } from "../../../web/scene/view.js";
import { cart, rigOf, rod } from "../engine/rigs.js";
import { framesAt } from "./built-in.js";
import { forAnyRig } from "./any-rig.js";

const engine = await loadEngine();
const assertNear = (a, b, tolerance = 1e-9) =>
  assert.ok(length(subtract(a, b)) < tolerance, `${a} is not ${b}`);

async function modelOf(source) {
  const simulation = engine.createSimulation({ rig: await engine.loadRig(source) });
  return { simulation, model: modelFromFile(simulation) };
}
const worldPoints = (model, simulation, state, body) =>
  model.bodies[body]
    .flatMap(pointsOf)
    .map((point) => fromFrame(framesAt(model, simulation, state)[body], point));

test("poses are the file's own kinematics, all raised by one height", () =>
  forAnyRig((_, simulation, state) => {
    const [world, ...poses] = simulation.poses(state);
    assertNear(world.origin, [0, 0, Math.abs(world.origin[2])]);
    const frames = new Map([[null, { ...ORIGIN, position: world.origin }]]);
    const positions = [...state];
    simulation.rig.file.bodies.forEach((body, i) => {
      const frame = within(frames.get(body.parent), body);
      frames.set(body.name, body.joint ? moved(frame, body.joint, positions.shift()) : frame);
      assertNear(fromFrame(poses[i], [1, 2, 3]), placed(frames.get(body.name), [1, 2, 3]));
    });
  }));

test("poses refuses a bad state or a disposed run", async () => {
  const { simulation } = await modelOf("cart-pole");
  assert.deepEqual(simulation.poses(), simulation.poses(simulation.state));
  assert.throws(() => simulation.poses([0, NaN, 0, 0]), /state\[1\]/);
  simulation.dispose();
  assert.throws(() => simulation.poses([0, 0, 0, 0]), /disposed/);
});

test("every ball of a file is drawn where its body has it", () =>
  forAnyRig((model, simulation, state) => {
    const { file } = simulation.rig;
    const [poses, frames] = [simulation.poses(state), framesAt(model, simulation, state)];
    const drawn = model.bodies.flatMap((parts, body) =>
      parts.map(({ centre }) => fromFrame(frames[body], centre)),
    );
    [file, ...file.bodies].forEach(({ shapes }, i) => {
      for (const { position } of shapes.filter(({ type }) => type === "sphere")) {
        const wanted = fromFrame(poses[i], position);
        assert.ok(drawn.some((centre) => length(subtract(centre, wanted)) < 1e-9));
      }
    });
  }));

test("a link hangs along its frame's −z, and a larger angle moves its tip along +x", () =>
  forAnyRig((model, simulation, state) => {
    simulation.rig.links.forEach((name, i) => {
      const { origin, axes } = framesAt(model, simulation, state)[model.links[i]];
      const [pivot, tip] = [0, 1].map((at) => simulation.pointOn(i + 1, at, state));
      const joint = simulation.rig.joints.findIndex((joint) => joint.name === name);
      const later = simulation.pointOn(i + 1, 1, state.with(joint, state[joint] + 1e-6));
      assertNear(origin, pivot);
      assertNear(normalize(subtract(pivot, tip)), axes[2]);
      assertNear(normalize(subtract(later, tip)), axes[0], 1e-4);
      assertNear(cross(axes[0], axes[1]), axes[2]);
    });
  }));

test("any rig stands on the floor, has finite parts, and stays within its hull", () =>
  forAnyRig((model, simulation, state) => {
    const size = Math.max(...boundsOf(model.hull).size);
    assert.ok(Object.values(model.sign).flat().every(Number.isFinite));
    for (const { centre, size, axes = [] } of model.bodies.flat()) {
      assert.ok([centre, axes].flat(2).every(Number.isFinite) && size.every((side) => side > 0));
    }
    const { low } = boundsOf(worldPoints(model, simulation, state, 0));
    assert.ok(low[2] < size / 20, `the stand starts at ${low[2]}`);

    const points = model.bodies.flatMap((_, body) => worldPoints(model, simulation, state, body));
    for (const way of [
      [1, 0, 0],
      [0, 1, 0],
      [0, 0, 1],
      [-1, 0, 0.3],
      [0.5, -1, 0.7],
    ].map(normalize)) {
      const reach = (cloud) => Math.max(...cloud.map((point) => dot(point, way)));
      assert.ok(reach(points) < reach(model.hull) + 0.03 * size);
    }
  }));

test("without a camera any rig shows whole", () =>
  forAnyRig((model) => {
    const shot = { ...readAttributes(() => null).shot, photo: null, fov: 35 };
    const { camera } = createView(shot, model, { width: 400, height: 300 });
    const { left, top, width, height } = screenBounds(camera, model.hull);
    assert.ok(left >= 0 && top >= 0 && left + width <= 400 && top + height <= 300);
    assert.ok(Math.max(width / 400, height / 300) > 0.45);
  }));

test("bare mechanics get parts, a rail as long as the travel, and legs behind the swing", async () => {
  const bare = { ...rod("pole", "cart", 0, 0.4, 0.1), shapes: [] };
  const { model, simulation } = await modelOf(rigOf([cart(), bare], { cart: 10 }));
  const [stand, , pole] = [0, 1, 2].map((body) =>
    worldPoints(model, simulation, simulation.state, body),
  );
  assert.ok(boundsOf(pole).size[2] > 0.2);
  assert.ok(boundsOf(stand).low[0] < -0.5 && boundsOf(stand).high[0] > 0.5);
  const legs = model.bodies[0].filter(({ size }) => size[2] > 0.9 && size[2] < 1);
  assert.ok(legs.length >= 2);
  assert.ok(boundsOf(legs.flatMap(pointsOf)).low[1] > boundsOf(pole).high[1]);
});

test("a rig with its own stand gets no other, even where its origin is at the axle", async () => {
  const shapes = [
    { type: "box", size: [0.03, 0.03, 0.9], position: [0, 0.04, -0.45] },
    { type: "cylinder", from: [0, 0, -0.9], to: [0, 0, -0.88], radius: 0.2 },
  ];
  const { model, simulation } = await modelOf(
    rigOf([rod("pole", null, 0, 0.4, 0.1)], {}, { shapes }),
  );
  assert.equal(model.bodies[0].length, 2);
  assert.ok(Math.abs(simulation.geometry.axleHeight - 0.9) < 1e-9);

  for (const name of engine.rigNames.filter((name) => fs.existsSync(`rigs/${name}/${name}.json`))) {
    const { model, simulation } = await modelOf(name);
    assert.equal(model.bodies[0].length, simulation.rig.file.shapes.length, name);
  }
});

test("a link on a lift or a slope clears the floor at the lowest end of the travel", async () => {
  for (const axis of [
    [0, 0, 1],
    [0, 0, -1],
    [1, 0, 0.5],
  ]) {
    const slide = { ...cart({ axis }), position: [0, 0, 0] };
    const { simulation } = await modelOf(rigOf([slide, rod("pole", "cart", 0, 0.4, 0.1)]));
    for (const end of [-0.5, 0.5]) assert.ok(simulation.pointOn(1, 1, [end, 0, 0, 0])[2] > 0);
  }
});

test("an endless rail on a slope ends at the floor", async () => {
  const slide = { ...cart({ axis: [1, 0, 1], range: null }), position: [0, 0, 0] };
  const { model, simulation } = await modelOf(rigOf([slide, rod("pole", "cart", 0, 0.4, 0.1)]));
  assert.ok(boundsOf(worldPoints(model, simulation, simulation.state, 0)).low[2] > -0.03);
  assert.ok(model.bodies[0].every(({ size }) => Math.min(...size) > 0));
});

test("a rig far from its file's origin stands at rig-position", async () => {
  const far = { ...rod("pole", null, 0, 0.4, 0.1), position: [3, -2, 0.5] };
  const { model, simulation } = await modelOf(rigOf([far]));
  const { shot } = readAttributes(
    (name) => ({ "rig-position": "1 1 0", "rig-rotation": "70" })[name] ?? null,
  );
  const { placement } = createView({ ...shot, photo: null, fov: 35 }, model, {
    width: 4,
    height: 3,
  });
  assertNear(fromFrame(placement, simulation.pointOn(1, 0)), [1, 1, 0.5], 0.1);
});

test("colours, finishes and meshes are the file's", async () => {
  const file = JSON.parse(
    fs.readFileSync(new URL("../engine/fixtures/rig-v2.json", import.meta.url)),
  );
  const { model, simulation } = await modelOf(file);
  const { bodies } = simulation.rig.file;
  const shape = bodies.flatMap(({ shapes }) => shapes).find(({ type }) => type === "mesh");
  const part = model.bodies.flat().find(({ mesh }) => mesh === simulation.rig.meshes[shape.mesh]);
  assert.equal(part.shape, "mesh");

  const shapes = [{ type: "sphere", radius: 0.1, colour: "#ff0033", finish: "steel" }];
  const painted = rigOf([{ ...rod("pole", null, 0, 0.4, 0.1), shapes }], {}, { version: 2 });
  const [{ colour, finish }] = (await modelOf(painted)).model.bodies[1];
  assert.deepEqual([colour, finish], [[1, 0, 0.2], "steel"]);
});
