import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import {
  add,
  dot,
  frameAt,
  fromFrame,
  GROUND,
  intoFrame,
  length,
  scale,
  subtract,
} from "../../../web/engine/geometry.js";
import { MOST_CASTERS } from "../../../web/scene/casters.js";
import { DepthBuffer } from "../../../web/scene/depth-buffer.js";
import { occludersOf } from "../../../web/scene/gl/occluders.js";
import { fitOut } from "../../../web/scene/outfit.js";
import { X, Y, Z, box, boxAround, cylinder, frameOf } from "../../../web/scene/parts.js";
import { edgesOf, surfacesOf } from "../../../web/scene/surface.js";
import { between } from "../tools/camera/fixtures.js";

const HULL = [[0, 0, 1]];
const fitted = (...bodies) => fitOut({ bodies, hull: HULL });
const surfaceOf = (part, solid) => surfacesOf(fitted([part]), solid)[0];
const turns = fc.tuple(between(-3, 3), between(-3, 3)).map((it) => frameAt([0, 0, 0], ...it).axes);

/** Parts as one mesh of loose triangles, as an STL file has them. `edit` may spoil them. */
function meshOf(parts, edit = (triangles) => triangles) {
  const corners = edit(
    surfacesOf({ bodies: [parts], hull: HULL }, false).flatMap(({ points, faces }) =>
      faces.flatMap((face) =>
        face.slice(2).map((last, i) => [face[0], face[i + 1], last].map((it) => points[it])),
      ),
    ),
  ).flat();
  const mesh = {
    positions: Float32Array.from(corners.flat()),
    triangles: Uint32Array.from(corners.keys()),
  };
  return { ...boxAround(corners), axes: undefined, shape: "mesh", mesh };
}

test("a part of any shape fills its own box, however it is turned", () => {
  const size = [0.1, 0.1, 0.4];
  const shapes = ["box", "round", "capsule"].map((shape) => ({
    ...box("body", [0, 0, 0], size),
    shape,
  }));
  const parts = fc.constantFrom(...shapes, meshOf([box("body", [5, 6, 7], size)]));
  const property = fc.property(parts, turns, fc.boolean(), (shape, axes, solid) => {
    const part = { ...shape, centre: [0.3, -0.2, 0.5], axes };
    const { points, normals } = surfaceOf(part, solid);
    const own = boxAround(points.map((point) => intoFrame(frameOf(part), point)));
    assert.ok(length(own.centre) < 1e-6 && length(subtract(own.size, size)) < 1e-6);
    normals.forEach((normal, i) => assert.ok(dot(normal, subtract(points[i], part.centre)) > 0));
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test("a mesh is smooth on its curves and sharp at its creases, however its file winds it", () => {
  const spoilers = [
    undefined,
    (all) => all.map((triangle) => triangle.toReversed()),
    (all) => [...all, [all[0][0], all[0][0], all[0][1]]],
  ];
  for (const spoil of spoilers) {
    const { points, normals } = surfaceOf(
      meshOf([cylinder("body", Z, [0, 0, -0.1], 0.2, 0.1)], spoil),
      true,
    );
    assert.equal(points.length, 4 * 32);
    points.forEach(([x, y, z], i) => {
      const [radial, axial] = [dot(normals[i], [x, y, 0]) / 0.1, (normals[i][Z] * z) / 0.1];
      assert.ok(Math.max(radial, axial) > 0.995, `${normals[i]} at ${points[i]}`);
    });
  }
});

test("a mesh's lines are its creases and rims, without diagonals, screw holes or inner folds", () => {
  const lines = (...mesh) => edgesOf(surfaceOf(meshOf(...mesh), false)).length;
  const block = box("body", [0, 0, 0], [0.4, 0.3, 0.01]);
  const top = (all) => all.filter((triangle) => triangle.every((point) => point[Z] > 0));
  assert.equal(lines([block]), 12);
  assert.equal(lines([block, cylinder("body", Z, [0, 0, 0], 0.008, 0.003)]), 12);
  assert.equal(lines([block], top), 2 * 4);
  const fold = [
    [0, 0, 0.004],
    [0.1, 0, 0.004],
    [0, 0.1, 0.004],
  ];
  assert.equal(
    lines([block], (all) => [...all, fold, fold.toReversed()]),
    12,
  );
});

test("a frame that is one mesh casts the shadow of its bars, and not of the air between", () => {
  const bars = [
    ...[-0.4, 0.4].map((x) => box("body", [x, 0, 0.4], [0.04, 0.04, 0.8])),
    ...[-0.02, 0.82].map((z) => box("body", [0, 0, z], [0.84, 0.04, 0.04])),
  ];
  const [casters] = fitted([meshOf(bars)]).casters;
  const isShaded = (point) =>
    casters.some((part) =>
      intoFrame(frameOf(part), point).every((at, i) => Math.abs(at) <= part.size[i] / 2),
    );
  assert.ok(bars.every(({ centre, size }) => isShaded(add(centre, scale(size, 0.25)))));
  assert.ok(![0.15, 0.3, 0.65].some((z) => [-0.2, 0.1].some((x) => isShaded([x, 0, z]))));
});

test("a wheel casts a disc's shadow, a base a slab's with a seam, and a slot none", () => {
  const wheel = cylinder("body", Y, [0, 0, 0], 0.02, 0.2);
  const stand = [
    box("body", [0, 0, 0.01], [0.4, 0.3, 0.02]),
    box("body", [0, 0, 0.4], [0.04, 0.04, 0.8]),
    box("black", [0, 0, 0.4], [0.008, 0.041, 0.78]),
  ];
  for (const part of [wheel, meshOf([wheel])]) {
    const model = fitted(stand, [part]);
    const { sticks, slabs, plates, seams } = occludersOf(model, [GROUND, GROUND]);
    assert.deepEqual([sticks.length, slabs.length, seams, plates.length], [8, 8, 1, 16]);
    assert.ok(plates[3] === -1 && Math.abs(plates[7] - 0.2) < 0.01 && Math.abs(plates[13]) === 1);
    assert.deepEqual(
      model.bodies[0].map(({ detail }) => detail),
      [false, false, true],
    );
  }
});

test("any parts give a bounded number of sound casters, one at least for each body", () => {
  const side = between(-4, 0).map((power) => 10 ** power);
  const point = fc.tuple(...[X, Y, Z].map(() => between(-1, 1)));
  const parts = fc
    .tuple(point, fc.tuple(side, side, side), turns, fc.integer({ min: 0, max: 12 }))
    .map(([centre, size, axes, kind]) => {
      const block = box("body", centre, size);
      if (kind > 1) return { ...block, axes };
      return meshOf([block], (all) => (kind ? all.slice(0, 1) : all));
    });
  const bodies = fc.array(fc.array(parts, { minLength: 1, maxLength: 4 }), {
    minLength: 1,
    maxLength: 10,
  });
  const property = fc.property(bodies, (list) => {
    const model = fitted(...list);
    assert.ok(model.casters.flat().length <= MOST_CASTERS && model.casters.every((it) => it[0]));
    const occluders = occludersOf(
      model,
      list.map(() => GROUND),
    );
    assert.ok(Object.values(occluders).flat().every(Number.isFinite));
  });
  fc.assert(property, { seed: 1, numRuns: 15 });
});

test("the floor that is shaded goes with a rig that has no stand", () => {
  const part = box("body", [0, 0, 0.3], [0.2, 0.3, 0.6]);
  assert.equal(fitted([part], [part]).near, undefined);
  const frame = frameAt([3, -2, 0], 1, 0.5);
  const { centre, size } = boxAround(fitted([], [part]).near([GROUND, frame]));
  assert.ok(length(subtract(centre, add(frame.origin, [0, 0, 0.5]))) < 1e-9 && size[X] < 1.5);
  assert.ok(Math.abs(fromFrame(frame, [0, 0, 0.6])[X] - centre[X]) < size[X] / 2);
});

test("without WebGL, a face hides just the stretch of a line that is behind it", () => {
  const square = [
    [10, 0],
    [10, 20],
    [30, 20],
    [30, 0],
  ].map(([x, y]) => ({ x: x + 100, y, z: 2 }));
  const stretches = (face, [from, to]) => {
    const buffer = new DepthBuffer();
    buffer.clear(100, 0, 40, 20);
    buffer.fill([face], square, [1, 1, 1, 1]);
    const found = buffer.visibleStretches({ x: 100, y: 9, z: from }, { x: 140, y: 9, z: to }, 1);
    return found.flat().map(({ x }) => x - 100);
  };
  assert.deepEqual(stretches([0, 1, 2, 3], [1, 1]), [0, 10, 30, 40]);
  assert.deepEqual(stretches([0, 1, 2, 3], [1, 3]), [0, 10, 20, 40]);
  assert.deepEqual(stretches([3, 2, 1, 0], [1, 1]), [0, 40]);
});
