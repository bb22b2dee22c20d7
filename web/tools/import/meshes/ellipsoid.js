// An ellipsoid, which a rig file has only as a mesh.
import { meshShapes } from "./store.js";
import { gathered } from "./surface.js";

/** @import { Pose } from "../../../engine/geometry.js" */
/** @import { RigShape } from "../../../engine/rig-file.js" */
/** @import { MeshStore } from "./store.js" */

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
