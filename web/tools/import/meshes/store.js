// Holds a model's meshes in full detail, until it is known which are drawn and how large the rig is.
import { placed, scale } from "../../../engine/geometry.js";
import { boundsOf, reversed, scaling, transformed } from "./surface.js";

/** @import { RigShape } from "../../../engine/rig-file.js" */
/** @import { Pose } from "../../../engine/geometry.js" */
/** @import { Mesh } from "../../../engine/rig-mesh.js" */
/** @import { Surface } from "./surface.js" */

/** @typedef {{ name: string, middle: number[], colour: string | null }} Entry */

/**
 * Whether they close around a volume, and face into it.
 * @param {Mesh[]} meshes
 */
function isInsideOut(meshes) {
  const { middle, size } = boundsOf(meshes);
  const [volumes, gap] = [
    [0, 0, 0],
    [0, 0, 0],
  ];
  for (const { positions: p, triangles: t } of meshes) {
    for (let i = 0; i < t.length; i += 3) {
      const [a, b, c] = [3 * t[i], 3 * t[i + 1], 3 * t[i + 2]];
      for (let x = 0; x < 3; x += 1) {
        const [y, z] = [(x + 1) % 3, (x + 2) % 3];
        const area =
          (p[b + y] - p[a + y]) * (p[c + z] - p[a + z]) -
          (p[b + z] - p[a + z]) * (p[c + y] - p[a + y]);
        gap[x] += area;
        volumes[x] += area * (p[a + x] + p[b + x] + p[c + x] - 3 * middle[x]);
      }
    }
  }
  return volumes.every((volume, x) => volume < -100 * Math.abs(gap[x]) * size[x]);
}

export class MeshStore {
  /** @type {Map<string, Mesh & { size: number[], file: string }>} Each about the middle of its bounds. */
  meshes = new Map();

  /**
   * @param {string} file What to call it.
   * @param {Surface[]} surfaces In metres.
   * @returns {Entry[]}
   */
  add(file, surfaces) {
    const stem = file.replace(/\p{Cc}/gu, "").slice(0, 100) || "mesh";
    const isReversed = isInsideOut(surfaces);
    return surfaces.map((surface) => {
      let name = stem;
      for (let count = 2; this.meshes.has(name); count += 1) name = `${stem} ${count}`;
      const { middle, size } = boundsOf([surface]);
      const { positions, triangles } = transformed(surface, scaling([1, 1, 1], scale(middle, -1)));
      this.meshes.set(name, {
        positions,
        triangles: isReversed ? reversed(triangles) : triangles,
        size,
        file,
      });
      return { name, middle, colour: surface.colour };
    });
  }
}

/** @type {(entries: Entry[], pose: Pose) => RigShape[]} */
export const meshShapes = (entries, pose) =>
  entries.map(({ name, middle, colour }) => ({
    type: "mesh",
    mesh: name,
    position: placed(pose, middle),
    quaternion: pose.quaternion,
    colour,
  }));
