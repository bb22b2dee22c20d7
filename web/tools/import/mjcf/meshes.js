// Hands meshes to MuJoCo, which weighs and places them, and takes them back to be drawn.
import { inverse, rotated, scale, within } from "../../../engine/geometry.js";
import { merged, readMesh } from "../meshes/read.js";
import { isBinaryStl } from "../meshes/stl.js";
import { meshShapes } from "../meshes/store.js";
import { gathered, matrixOf, transformed, viewOf } from "../meshes/surface.js";
import { nameOf, row } from "./model.js";

/** @import { RigShape } from "../../../engine/rig-file.js" */
/** @import { Pose } from "../../../engine/geometry.js" */
/** @import { FoundFile } from "../files.js" */
/** @import { Entry, MeshStore } from "../meshes/store.js" */
/** @import { Context } from "../types.js" */
/** @import { Model } from "./compile.js" */

/** MuJoCo refuses an STL file with more. */
const MOST_STL_FACES = 200_000;

/**
 * The file itself where MuJoCo reads it, or else its triangles in MuJoCo's own MSH format.
 * @type {(file: FoundFile, reference: string, context: Context) => Promise<FoundFile | undefined>}
 */
export async function forMujoco(file, reference, context) {
  const { path, bytes } = file;
  if (/\.msh$/i.test(path)) return file;
  const surfaces = await readMesh(file, reference, context);
  if (!surfaces.length) return undefined;
  const isPlainStl =
    /\.stl$/i.test(path) &&
    isBinaryStl(bytes) &&
    viewOf(bytes).getUint32(80, true) <= MOST_STL_FACES;
  if (isPlainStl || /\.obj$/i.test(path)) return file;
  const { positions, triangles } = merged(surfaces);
  const words = new Uint32Array(4 + positions.length + triangles.length);
  words.set([positions.length / 3, 0, 0, triangles.length / 3]);
  new Float32Array(words.buffer).set(positions, 4);
  words.set(triangles, 4 + positions.length);
  return { path: `${path}.msh`, bytes: new Uint8Array(words.buffer) };
}

/**
 * MuJoCo turns a mesh to its principal axes. Here it is turned back, since CAD's flat faces lie along
 * the axes that it was drawn in, and so stay flat when their points are rounded.
 * @param {Model} model
 * @param {MeshStore} store
 * @returns {(mesh: number, pose: Pose) => RigShape[]}
 */
export function meshReader(model, store) {
  /** @type {Entry[][]} */
  const entries = [];
  return (mesh, pose) => {
    const frame = {
      position: row(model.mesh_pos, mesh, 3),
      quaternion: row(model.mesh_quat, mesh, 4),
    };
    /** @param {"vert" | "face"} kind */
    function listOf(kind) {
      const start = model[`mesh_${kind}adr`][mesh];
      return model[`mesh_${kind}`].subarray(
        3 * start,
        3 * (start + model[`mesh_${kind}num`][mesh]),
      );
    }
    entries[mesh] ??= store.add(nameOf(model, "mesh", mesh), [
      { ...transformed(gathered(listOf("vert"), listOf("face")), matrixOf(frame)), colour: null },
    ]);
    const quaternion = inverse(frame.quaternion);
    const back = { position: rotated(quaternion, scale(frame.position, -1)), quaternion };
    return meshShapes(entries[mesh], within(pose, back));
  };
}

/** @type {(halves: number[], pose: Pose, store: MeshStore) => RigShape[]} */
export function ellipsoid([a, b, c], pose, store) {
  const [rings, around] = [16, 32];
  const [positions, corners] = /** @type {number[][]} */ ([[], []]);
  for (let ring = 0; ring <= rings; ring += 1) {
    const width = ring % rings ? Math.sin((Math.PI * ring) / rings) : 0;
    for (let k = 0; k < around; k += 1) {
      const angle = (2 * Math.PI * k) / around;
      positions.push(
        a * width * Math.cos(angle),
        b * width * Math.sin(angle),
        c * Math.cos((Math.PI * ring) / rings),
      );
      const [here, next] = [k, (k + 1) % around].map((place) => ring * around + place);
      if (ring < rings) corners.push(here, here + around, next, next, here + around, next + around);
    }
  }
  return meshShapes(
    store.add("ellipsoid", [{ ...gathered(positions, corners), colour: null }]),
    pose,
  );
}
