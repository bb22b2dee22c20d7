// Ellipsoids and cones, which a rig file has only as meshes.
import { meshShapes } from "./store.js";
import { gathered } from "./surface.js";

/** @import { Pose } from "../../../engine/geometry.js" */
/** @import { RigShape } from "../../../engine/rig-file.js" */
/** @import { MeshStore } from "./store.js" */

const [RINGS, AROUND] = [16, 32];

/**
 * A surface of ellipses about the z axis.
 * @param {number[][]} rings Each one's two half axes and its height, from the top down.
 */
function lathed(rings) {
  const [positions, corners] = /** @type {number[][]} */ ([[], []]);
  rings.forEach(([a, b, height], ring) => {
    for (let k = 0; k < AROUND; k += 1) {
      const angle = (2 * Math.PI * k) / AROUND;
      positions.push(a * Math.cos(angle), b * Math.sin(angle), height);
      const [here, next] = [k, (k + 1) % AROUND].map((place) => ring * AROUND + place);
      if (ring) corners.push(here - AROUND, here, next - AROUND, next - AROUND, here, next);
    }
  });
  return [{ ...gathered(positions, corners), colour: null }];
}

/** @type {(halves: number[], pose: Pose, store: MeshStore) => RigShape[]} */
export function ellipsoid([a, b, c], pose, store) {
  const rings = Array.from({ length: RINGS + 1 }, (_, ring) => {
    const angle = (Math.PI * ring) / RINGS;
    const width = ring % RINGS ? Math.sin(angle) : 0;
    return [a * width, b * width, c * Math.cos(angle)];
  });
  return meshShapes(store.add("ellipsoid", lathed(rings)), pose);
}

/** About the middle of its length, with its tip up. @type {(radius: number, length: number, pose: Pose, store: MeshStore) => RigShape[]} */
export function cone(radius, length, pose, store) {
  const rings = [
    [0, 0, length / 2],
    [radius, radius, -length / 2],
    [0, 0, -length / 2],
  ];
  return meshShapes(store.add("cone", lathed(rings)), pose);
}
