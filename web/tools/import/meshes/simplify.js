// Thins a rig's meshes with meshoptimizer, which collapses the edges that change the surface least.
// Sharp edges cost most to move, so they stay. One tolerance serves the whole rig.
import { quote } from "../notes.js";
import { encodeMesh } from "./encode.js";
import { filtered, gathered } from "./surface.js";

/** @import { RigFile } from "../../../engine/rig-file.js" */
/** @import { Mesh } from "../../../engine/rig-mesh.js" */
/** @import { Context } from "../types.js" */
/** @typedef {typeof import("meshoptimizer/simplifier").MeshoptSimplifier} Simplifier */

/** The tolerance grows until the rig has no more triangles than this. */
const TRIANGLE_BUDGET = 20_000;
/** As shares of the rig's size: the first tolerance, and the last that keeps a mesh's topology. */
const [FINEST, ROUGH] = [1 / 5000, 1 / 200];
const GROWTH = 1.3;
/** Points are rounded to about this share of the rig's size. Coarser, and thin triangles tilt. */
const STEP = 1 / 30_000;

export async function loadMeshoptimizer() {
  const [{ MeshoptSimplifier: simplifier }, { MeshoptEncoder: encoder }] = await Promise.all([
    import("meshoptimizer/simplifier"),
    import("meshoptimizer/encoder"),
  ]).catch((cause) => {
    throw new Error(`The code that simplifies meshes did not load: ${cause}`, { cause });
  });
  await Promise.all([simplifier.ready, encoder.ready]);
  return { simplifier, encoder };
}

/** With each point once. @type {(simplifier: Simplifier, mesh: Mesh) => Mesh} */
export function welded(simplifier, { positions, triangles }) {
  // Adding 0 makes -0 and 0 the same point.
  const first = simplifier.generatePositionRemap(
    positions.map((value) => value + 0),
    3,
  );
  const joined = triangles.map((index) => first[index]);
  return gathered(
    positions,
    filtered(joined, (a, b, c) => a !== b && b !== c && c !== a),
  );
}

/** @type {(simplifier: Simplifier, mesh: Mesh, tolerance: number, isRough?: boolean) => Mesh} */
function thinned(simplifier, mesh, tolerance, isRough) {
  const { positions, triangles } = mesh;
  if (!triangles.length) return mesh;
  const share = Math.min(1, tolerance / simplifier.getScale(positions, 3));
  const [kept] = isRough
    ? simplifier.simplifySloppy(triangles, positions, 3, null, 0, share)
    : simplifier.simplify(triangles, positions, 3, 0, share, ["Prune"]);
  return gathered(positions, kept);
}

/**
 * Puts the meshes that a rig's shapes use into it, and drops the shapes of which nothing is left.
 * @param {RigFile} rig
 * @param {number} size Of the mechanism, in metres.
 * @param {Context} context
 */
export async function packMeshes(rig, size, { store, notes, progress }) {
  const parts = [rig, ...rig.bodies];
  const uses = parts.flatMap(({ shapes }) =>
    shapes.flatMap((shape) => (shape.type === "mesh" ? shape.mesh : [])),
  );
  const used = [...store.meshes].filter(([name]) => uses.includes(name));
  if (!used.length) return;
  const { simplifier, encoder } = await loadMeshoptimizer();

  const whole = Math.max(size, ...used.flatMap(([, mesh]) => mesh.size));
  let tolerance = FINEST * whole;
  /** @type {Map<string, Mesh>} */
  const finest = new Map();
  for (const [name, mesh] of used) {
    await progress.report("simplifying", finest.size / used.length, mesh.file);
    finest.set(name, thinned(simplifier, welded(simplifier, mesh), tolerance));
  }

  const meshes = new Map(finest);
  const drawn = () =>
    uses.reduce((sum, name) => sum + (meshes.get(name)?.triangles.length ?? 0) / 3, 0);
  while (drawn() > TRIANGLE_BUDGET && tolerance < whole / 10) {
    // The count falls about as fast as the tolerance grows, or slower.
    tolerance *= Math.min(4, Math.max(GROWTH, Math.sqrt(drawn() / TRIANGLE_BUDGET)));
    for (const [name, mesh] of finest) {
      await progress.report("simplifying", 1, name);
      meshes.set(name, thinned(simplifier, mesh, tolerance, tolerance > ROUGH * whole));
    }
  }

  const step = Number((STEP * whole).toPrecision(1));
  const stored = [...meshes].flatMap(([name, { positions, triangles }]) => {
    const rounded = positions.map((value) => Math.round(value / step) * step);
    const mesh = welded(simplifier, { positions: rounded, triangles });
    if (!mesh.triangles.length) return [];
    // In this order neighbours have near indices, which pack small.
    const order = mesh.triangles.slice();
    const [moves] = encoder.reorderMesh(order, true, true);
    const points = new Float32Array(mesh.positions.length);
    moves.forEach((to, from) =>
      points.set(mesh.positions.subarray(3 * from, 3 * from + 3), 3 * to),
    );
    return [
      /** @type {const} */ ([name, encodeMesh({ positions: points, triangles: order }, step)]),
    ];
  });
  const kept = new Map(stored);
  for (const part of parts) {
    part.shapes = part.shapes.filter((shape) => shape.type !== "mesh" || kept.has(shape.mesh));
  }
  for (const [name, { file }] of used) {
    if (!kept.has(name))
      notes.add(
        "not-drawn",
        "Meshes too small to see are left out; check their scale",
        quote(file),
      );
  }
  if (!kept.size) return;
  Object.assign(rig, { version: 2, meshes: Object.fromEntries(stored) });
  const before = uses.reduce(
    (sum, name) => sum + (store.meshes.get(name)?.triangles.length ?? 0) / 3,
    0,
  );
  if (drawn() < before) {
    const change = `${before} triangles became ${drawn()}, at a tolerance of ${Number((1000 * tolerance).toPrecision(2))} mm`;
    notes.add("drawing", "Meshes were simplified", change);
  }
}
