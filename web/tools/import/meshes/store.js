// Holds a model's meshes in full detail, until it is known which are drawn and how large the rig is.
import { GROUND, placed, scale } from "../../../engine/geometry.js";
import { boundsOf, reversed, transformed } from "./surface.js";

/** @import { RigShape } from "../../../engine/rig-file.js" */
/** @import { Pose } from "../../../engine/geometry.js" */
/** @import { Mesh } from "../../../engine/rig-mesh.js" */
/** @import { Surface } from "./surface.js" */

/**
 * One colour of a mesh file, with its points about the middle of their bounds.
 * @typedef {object} Bounds
 * @property {string} file
 * @property {number[]} middle In the file's frame.
 * @property {number[]} size
 * @property {number} span The longest edge of the whole file's bounds.
 */

/** @typedef {{ get: (name: string) => Bounds }} MeshSizes */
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
  /** @type {Map<string, Mesh & Bounds>} */
  meshes = new Map();

  /**
   * @param {string} file What to call it.
   * @param {Surface[]} surfaces As the model scales them.
   * @returns {Entry[]}
   */
  add(file, surfaces) {
    const stem = file.replace(/\p{Cc}/gu, "").slice(0, 100) || "mesh";
    const isReversed = isInsideOut(surfaces);
    const span = Math.max(...boundsOf(surfaces).size);
    return surfaces.map((surface) => {
      let name = stem;
      for (let count = 2; this.meshes.has(name); count += 1) name = `${stem} ${count}`;
      const { middle, size } = boundsOf([surface]);
      const { positions, triangles } = transformed(surface, {
        ...GROUND,
        origin: scale(middle, -1),
      });
      this.meshes.set(name, {
        positions,
        triangles: isReversed ? reversed(triangles) : triangles,
        file,
        middle,
        size,
        span,
      });
      return { name, middle, colour: surface.colour };
    });
  }

  /** @param {string} name */
  get(name) {
    return /** @type {Mesh & Bounds} */ (this.meshes.get(name));
  }

  /**
   * About its file's origin.
   * @param {string} name
   * @param {number} factor
   */
  rescale(name, factor) {
    const mesh = this.get(name);
    mesh.positions = mesh.positions.map((value) => value * factor);
    mesh.middle = scale(mesh.middle, factor);
    mesh.size = scale(mesh.size, factor);
    mesh.span *= factor;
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
