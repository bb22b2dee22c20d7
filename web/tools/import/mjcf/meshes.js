// An MJCF model's meshes. MuJoCo places them all, by stand-ins, and is given whole only those that it
// must weigh or measure: it needs about a kilobyte of memory for each triangle.
import {
  frameFrom,
  GROUND,
  inverse,
  rotated,
  scale,
  scaling,
  subtract,
  within,
} from "../../../engine/geometry.js";
import { IMPORT_LIMITS } from "../limits.js";
import { merged, readMesh } from "../meshes/read.js";
import { loadMeshoptimizer, welded } from "../meshes/simplify.js";
import { meshShapes } from "../meshes/store.js";
import { gathered, transformed } from "../meshes/surface.js";
import { listed, quote } from "../notes.js";
import { fileName } from "../paths.js";
import { missingMesh } from "../refusals.js";
import { describe } from "../xml.js";
import { assetIndexOf, compile, copyOut, STAND_IN_EDGE, standIn } from "./compile.js";
import { GEOM, indices, nameOf, poseOf, row, textAt } from "./model.js";

/** @import { RigShape } from "../../../engine/rig-file.js" */
/** @import { Frame, Pose } from "../../../engine/geometry.js" */
/** @import { Mesh } from "../../../engine/rig-mesh.js" */
/** @import { Entry, MeshStore } from "../meshes/store.js" */
/** @import { Context } from "../types.js" */
/** @import { Model } from "./compile.js" */
/** @import { MeshAsset, Sources } from "./prepare.js" */

/** @typedef {Map<MeshAsset, Mesh | undefined>} Meshes Undefined where a file cannot be had. */

/** MuJoCo reads a mesh of this many triangles about as fast as it compiles a model once more. */
const FEW_TRIANGLES = 2000;

/** @param {Mesh | undefined} mesh */
const countOf = (mesh) => (mesh?.triangles.length ?? 0) / 3;

/** @type {(sources: Sources, context: Context) => Promise<Meshes>} */
export async function loadMeshes(sources, context) {
  const { files, notes, progress, skipMissingMeshes } = context;
  /** @type {Meshes} */
  const meshes = new Map();
  for (const asset of sources.meshes) {
    const { reference, folders, tag } = asset;
    // MuJoCo's compiler takes the other half of this stage.
    await progress.report("reading", meshes.size / sources.meshes.length / 2, fileName(reference));
    const file = files.mesh(reference, folders);
    if (!file && !skipMissingMeshes) throw missingMesh(reference, describe(tag));
    if (!file) notes.add("missing-meshes", "Missing meshes are not drawn", quote(reference));
    const surfaces = file ? await readMesh(file, reference, context) : [];
    const mesh = surfaces.length ? merged(surfaces) : undefined;
    // STL repeats each point for every triangle, and MuJoCo's own reader joins them too.
    const isStl = mesh && /\.stl[ab]?$/i.test(file?.path ?? "");
    meshes.set(asset, isStl ? welded((await loadMeshoptimizer()).simplifier, mesh) : mesh);
  }
  await progress.report("reading", 0.5);
  return meshes;
}

/** All that a rig takes from MuJoCo and a mesh can change: moving masses, and shapes fitted to it. @param {Model} model */
const measuresOf = (model) =>
  JSON.stringify([
    indices(model.nbody)
      .filter((body) => model.body_weldid[body])
      .map((body) => [model.body_mass[body], row(model.body_inertia, body, 3)]),
    indices(model.ngeom)
      .filter((geom) => model.geom_type[geom] <= GEOM.box)
      .map((geom) => row(model.geom_size, geom, 3)),
  ]);

/**
 * The meshes that MuJoCo needs whole, found by whether a larger stand-in changes the model.
 * @type {(sources: Sources, outline: Model, meshes: Meshes) => Promise<MeshAsset[]>}
 */
export async function weighedAssets(sources, outline, meshes) {
  /** @param {MeshAsset[]} assets */
  async function matter(assets) {
    if (!assets.length) return false;
    const meshOf = (/** @type {MeshAsset} */ asset) =>
      standIn(assets.includes(asset) ? 2 * STAND_IN_EDGE : STAND_IN_EDGE);
    return (
      measuresOf(await compile(sources, meshOf, (compiled) => copyOut(compiled))) !==
      measuresOf(outline)
    );
  }
  const named = (/** @type {MeshAsset[]} */ assets) =>
    listed(assets.map(({ reference }) => quote(reference)));

  const absent = sources.meshes.filter((asset) => !meshes.get(asset));
  if (await matter(absent)) {
    throw new Error(
      `A geom takes its size or a body takes its mass from a mesh among ${named(absent)}. That mesh is ` +
        "missing or cannot be read. Put a sound one beside the model, or give the body an <inertial>.",
    );
  }
  const present = sources.meshes.filter((asset) => meshes.get(asset));
  if (!(await matter(present))) return [];
  const weighed = [];
  for (const asset of present) {
    if (countOf(meshes.get(asset)) <= FEW_TRIANGLES || (await matter([asset]))) weighed.push(asset);
  }
  const triangles = weighed.reduce((sum, asset) => sum + countOf(meshes.get(asset)), 0);
  if (triangles <= IMPORT_LIMITS.weighedTriangles) return weighed;
  throw new Error(
    `The bodies take their masses from ${triangles} triangles, in ${named(weighed)}, and the limit ` +
      `is ${IMPORT_LIMITS.weighedTriangles}. Export the meshes coarser, or give the bodies an <inertial>.`,
  );
}

/**
 * MuJoCo scales a mesh and turns it to its principal axes. What it did to a stand-in's four points is
 * done to the file's.
 * @type {(corners: number[]) => Frame}
 */
function frameOfStandIn(corners) {
  const origin = scale(corners, 1);
  const [x, y, z] = [1, 2, 3].map((corner) =>
    scale(subtract(row(corners, corner, 3), origin), 1 / STAND_IN_EDGE),
  );
  return { origin, axes: [x, y, z] };
}

/**
 * Gives a function that draws a geom's mesh. The mesh is turned back from its principal axes, since
 * CAD's flat faces lie along the axes that it was drawn in, and so stay flat when their points are rounded.
 * @param {Model} outline
 * @param {Meshes} meshes
 * @param {MeshStore} store
 * @returns {(geom: number) => RigShape | undefined}
 */
export function meshDrawer(outline, meshes, store) {
  const files = [...meshes.values()];
  /** @type {(id: number, frame: Pose) => Entry[]} */
  function add(id, frame) {
    const [points, corners] = ["vert", "face"].map((kind) => {
      const start = outline[`mesh_${kind}adr`][id];
      return outline[`mesh_${kind}`].slice(3 * start, 3 * (start + outline[`mesh_${kind}num`][id]));
    });
    const index = assetIndexOf(textAt(outline.paths, outline.mesh_pathadr[id]));
    const [mesh, toPrincipal] = Number.isNaN(index)
      ? [gathered(points, corners), GROUND]
      : [files[index], frameOfStandIn(points)];
    if (!mesh) return [];
    const drawn = transformed(mesh, frameFrom(scaling([1, 1, 1], frame), toPrincipal));
    return store.add(nameOf(outline, "mesh", id), [{ ...drawn, colour: null }]);
  }

  /** @type {Entry[][]} */
  const entries = [];
  return (geom) => {
    const id = outline.geom_dataid[geom];
    const frame = poseOf(outline, "mesh", id);
    entries[id] ??= add(id, frame);
    const quaternion = inverse(frame.quaternion);
    const back = { position: rotated(quaternion, scale(frame.position, -1)), quaternion };
    return meshShapes(entries[id], within(poseOf(outline, "geom", geom), back))[0];
  };
}
