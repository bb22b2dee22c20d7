// These hold for every rig that the engine has, so a new rig needs no new test.
import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { loadEngine } from "furiko/engine";
import {
  cross,
  dot,
  fromFrame,
  intoFrame,
  length,
  normalize,
  subtract,
} from "../../../web/engine/geometry.js";
import { MOST_BODIES } from "../../../web/scene/gl/shaders.js";
import { MODELS, framesAt } from "./built-in.js";
import { Z, box, withSign } from "../../../web/scene/parts.js";
import { edgesOf, surfacesOf } from "../../../web/scene/surface.js";
import { between } from "../tools/camera/fixtures.js";

const engine = await loadEngine();

/** Runs `check` on rigs of all sizes and poses. */
function forAnyRig(rig, check, numRuns) {
  const { parameters, positions } = engine.rigs[rig];
  const sizes = Object.entries(parameters)
    .filter(([name]) => /^length|Radius$/.test(name))
    .map(([name, { min, max }]) => [
      name,
      between(Math.log(min), Math.log(max) - 1e-9).map(Math.exp),
    ]);
  const pose = fc.tuple(
    ...positions.map(({ unit }) => (unit === "rad" ? between(-7, 7) : between(-0.7, 0.7))),
  );
  const property = fc.property(fc.record(Object.fromEntries(sizes)), pose, (sized, posed) => {
    const state = [...posed, ...posed.map(() => 0)];
    const simulation = engine.createSimulation({
      rig,
      controller: "none",
      parameters: { ...sized },
      state,
    });
    check(MODELS[rig](simulation), simulation);
    simulation.dispose();
  });
  fc.assert(property, { seed: 1, numRuns });
}

const contains = ({ centre, size }, point) =>
  point.every((value, axis) => Math.abs(value - centre[axis]) <= size[axis] / 2 + 1e-9);

for (const rig of Object.keys(engine.rigs)) {
  test(`${rig}: each link's tip is drawn where the engine has it`, () => {
    forAnyRig(
      rig,
      (model, simulation) => {
        const frames = framesAt(model, simulation, simulation.state);
        assert.equal(frames.length, model.bodies.length);
        assert.ok(frames.length <= MOST_BODIES);
        assert.equal(model.links.length, engine.rigs[rig].links.length);
        model.links.forEach((body, index) => {
          const [x, y, z] = intoFrame(frames[body], simulation.pointOn(index + 1, 1));
          assert.ok(Math.hypot(x, y) < 1e-9 && z < 1e-9, `the tip is at ${[x, y, z]}`);
          // Links of a chain lie side by side, a little off the plane of swing.
          assert.ok(model.bodies[body].some((part) => contains(part, [x, part.centre[1], z])));
        });
      },
      50,
    );
  });

  test(`${rig}: at any size it stands on the floor, and no part goes through it`, () => {
    forAnyRig(
      rig,
      (model, simulation) => {
        const frames = framesAt(
          model,
          simulation,
          simulation.state.map(() => 0),
        );
        const heights = surfacesOf(model, true).flatMap(({ part, body, points }) => {
          assert.ok(part.size.every((side) => side > 0));
          return Math.min(...points.map((point) => fromFrame(frames[body], point)[2]));
        });
        assert.ok(
          Math.abs(Math.min(...heights)) < 1e-9,
          `its lowest point is at ${Math.min(...heights)}`,
        );
      },
      25,
    );
  });

  test(`${rig}: every part is closed, and its faces look outwards`, () => {
    forAnyRig(
      rig,
      (model) => {
        for (const surface of [true, false].flatMap((solid) =>
          surfacesOf(withSign(model, 3), solid),
        )) {
          for (const { from, normals } of edgesOf(surface)) {
            const outward = subtract(surface.points[from], surface.part.centre);
            assert.ok(normals.every((normal) => dot(normal, outward) > 0));
          }
        }
      },
      3,
    );
  });
}

test("a box has its twelve edges and no diagonals", () => {
  const model = { bodies: [[box("body", [0, 0, 0], [1, 2, 3], Z)]], hull: [[0, 0, 3]] };
  const [surface] = surfacesOf(model, false);
  const edges = edgesOf(surface);
  assert.equal(edges.length, 12);
  for (const { from, to, normals, sharp } of edges) {
    const along = normalize(subtract(surface.points[to], surface.points[from]));
    assert.ok(sharp && length(cross(along, cross(...normals))) < 1e-12);
  }
});

test("the pendubot's motor is on its stand, and the acrobot's on its elbow", () => {
  for (const [rig, body, height] of [
    ["pendubot", 0, (simulation) => simulation.geometry.axleHeight],
    ["acrobot", 1, (simulation) => -simulation.parameters.length1],
  ]) {
    const simulation = engine.createSimulation({ rig, controller: "none" });
    const bands = MODELS[rig](simulation).bodies.map((parts) =>
      parts.filter(({ finish }) => finish === "accent").map(({ centre }) => centre[2]),
    );
    assert.deepEqual(
      bands,
      [0, 1, 2].map((index) => (index === body ? [height(simulation)] : [])),
    );
    simulation.dispose();
  }
});

test("a logo's board has the logo's shape, and fits its place", () => {
  const simulation = engine.createSimulation({ controller: "none" });
  const model = MODELS["twin-rotary"](simulation);
  for (const aspect of [0.2, 1, 3, 20]) {
    const { size } = withSign(model, aspect).bodies[model.sign.body].at(-1);
    assert.ok(Math.abs(size[0] / size[2] - aspect) < 1e-9);
    assert.ok(size[0] <= model.sign.width + 1e-9 && size[2] <= model.sign.height);
  }
  simulation.dispose();
});
