// Shapes as solids of one density.
import { add, cross, dot, placed, scale, subtract } from "../../engine/geometry.js";
import { inBodyFrame } from "./inertia.js";

/** @import { Pose } from "../../engine/geometry.js" */
/** @import { RigShape } from "../../engine/rig-file.js" */
/** @import { Mesh } from "../../engine/rig-mesh.js" */
/** @import { MeshSizes, MeshStore } from "./meshes/store.js" */

/**
 * @typedef {object} Solid
 * @property {number} volume
 * @property {number[]} centre
 * @property {number[]} spread The covariance of its points: xx, yy, zz, xy, xz, yz.
 */

const BALL = [1, 1, 1, 0, 0, 0];

/** @param {number[]} vector */
const outer = ([x, y, z]) => [x * x, y * y, z * z, x * y, x * z, y * z];

/** @type {(a: number[], b: number[], factor: number) => number[]} */
const plusTimes = (a, b, factor) => a.map((entry, i) => entry + factor * b[i]);

/** @type {(size: number[]) => Solid} */
const boxSolid = (size) => ({
  volume: size[0] * size[1] * size[2],
  centre: [0, 0, 0],
  spread: [...size.map((edge) => edge ** 2 / 12), 0, 0, 0],
});

/** A sum over the tetrahedra between the origin and each triangle. @type {(mesh: Mesh) => Solid} */
function meshSolid({ positions, triangles }) {
  let [volume, moment, squares] = [0, [0, 0, 0], [0, 0, 0, 0, 0, 0]];
  for (let i = 0; i < triangles.length; i += 3) {
    const [a, b, c] = [0, 1, 2]
      .map((corner) => 3 * triangles[i + corner])
      .map((at) => [positions[at], positions[at + 1], positions[at + 2]]);
    const [share, sum] = [dot(a, cross(b, c)) / 6, add(add(a, b), c)];
    volume += share;
    moment = plusTimes(moment, sum, share / 4);
    for (const point of [a, b, c, sum]) squares = plusTimes(squares, outer(point), share / 20);
  }
  const centre = scale(moment, 1 / volume);
  const meanSquares = squares.map((entry) => entry / volume);
  return { volume, centre, spread: plusTimes(meanSquares, outer(centre), -1) };
}

/** A cylinder, and for a capsule half a ball on each end. @type {(rod: Extract<RigShape, { to: unknown }>) => Solid} */
function rodSolid({ type, from, to, radius }) {
  const way = subtract(to, from);
  const length = Math.sqrt(dot(way, way));
  const capLength = type === "capsule" ? (4 / 3) * radius : 0;
  const mean = (/** @type {number} */ ofCylinder, /** @type {number} */ ofCaps) =>
    (length * ofCylinder + capLength * ofCaps) / (length + capLength);
  const across = mean(radius ** 2 / 4, radius ** 2 / 5);
  const along = mean(
    length ** 2 / 12,
    radius ** 2 / 5 + length ** 2 / 4 + (3 / 8) * length * radius,
  );
  return {
    volume: Math.PI * radius ** 2 * (length + capLength),
    centre: add(from, scale(way, 0.5)),
    spread: plusTimes(
      BALL.map((entry) => entry * across),
      outer(way),
      (along - across) / length ** 2,
    ),
  };
}

/** @type {(solid: Solid, pose: Pose) => Solid} */
const placedSolid = ({ volume, centre, spread }, pose) => ({
  volume,
  centre: placed(pose, centre),
  spread: inBodyFrame(spread, pose.quaternion),
});

/** In its body's frame, with a mesh as its bounds. @type {(shape: RigShape, meshes: MeshSizes) => Solid} */
function roughSolid(shape, meshes) {
  if (shape.type === "sphere") {
    const { position, radius } = shape;
    const spread = BALL.map((entry) => (entry * radius ** 2) / 5);
    return { volume: (4 / 3) * Math.PI * radius ** 3, centre: position, spread };
  }
  if ("to" in shape) return rodSolid(shape);
  return placedSolid(
    boxSolid(shape.type === "box" ? shape.size : meshes.get(shape.mesh).size),
    shape,
  );
}

/** In its body's frame. @type {(shape: RigShape, store: MeshStore) => Solid} */
function solidOf(shape, store) {
  if (shape.type !== "mesh") return roughSolid(shape, store);
  const solid = meshSolid(store.get(shape.mesh));
  // An open mesh has no volume to speak of.
  const isClosed = [solid.volume, ...solid.spread.slice(0, 3)].every((value) => value > 0);
  return isClosed ? placedSolid(solid, shape) : roughSolid(shape, store);
}

/**
 * With the inertia about their common centre. Undefined where they weigh nothing.
 * @param {{ shape: RigShape, density: number }[]} parts
 * @param {MeshStore} store
 */
export function massOfShapes(parts, store) {
  const solids = parts.map(({ shape, density }) => {
    const solid = solidOf(shape, store);
    return { ...solid, mass: density * solid.volume };
  });
  const mass = solids.reduce((sum, solid) => sum + solid.mass, 0);
  if (!(mass > 0)) return undefined;
  let [centre, moments] = [
    [0, 0, 0],
    [0, 0, 0, 0, 0, 0],
  ];
  for (const solid of solids) centre = plusTimes(centre, solid.centre, solid.mass / mass);
  for (const solid of solids) {
    const spread = plusTimes(solid.spread, outer(subtract(solid.centre, centre)), 1);
    moments = plusTimes(moments, spread, solid.mass);
  }
  const [xx, yy, zz, ...products] = moments;
  const inertia = [yy + zz, xx + zz, xx + yy, ...products.map((product) => -product)];
  return { mass, centre, inertia };
}

/**
 * Of a mass that fills some shapes evenly, about their common centre.
 * @type {(shapes: RigShape[], mass: number, store: MeshStore) => number[] | undefined}
 */
export function inertiaOfShapes(shapes, mass, store) {
  const filled = massOfShapes(
    shapes.map((shape) => ({ shape, density: 1 })),
    store,
  );
  return filled?.inertia.map((entry) => (entry * mass) / filled.mass);
}

/** With each mesh as its bounds. @type {(shapes: RigShape[], meshes: MeshSizes) => number} */
export const roomTakenBy = (shapes, meshes) =>
  shapes.reduce((sum, shape) => sum + roughSolid(shape, meshes).volume, 0);
