// Inertia tensors, as the rig file's six numbers: xx, yy, zz, xy, xz, yz.
import { dot, GROUND, inverse, rotated, tensorRows } from "../../engine/geometry.js";
import { isPossibleInertia } from "../../engine/inertia.js";
import { brief, quote } from "./notes.js";
import { layOut } from "./shapes.js";

/** @import { RigBody } from "../../engine/rig-file.js" */
/** @import { Notes } from "./notes.js" */

/** The moment about `a`, where `b` is the same. @type {(inertia: number[], a: number[], b: number[]) => number} */
export const between = (inertia, a, b) =>
  dot(
    a,
    tensorRows(inertia).map((row) => dot(row, b)),
  );

/**
 * A tensor of a frame that `quaternion` turns against the body, in the body's frame.
 * @type {(inertia: number[], quaternion: number[]) => number[]}
 */
export function inBodyFrame(inertia, quaternion) {
  const axes = GROUND.axes.map((axis) => rotated(inverse(quaternion), axis));
  return ["00", "11", "22", "01", "02", "12"].map(([i, j]) => between(inertia, axes[+i], axes[+j]));
}

export const massless = () => ({ mass: 0, centre: [0, 0, 0], inertia: [0, 0, 0, 0, 0, 0] });

/**
 * Models of planar rigs often give one true moment, and zeros or ones for the rest. Such a tensor
 * is blended with a ball's until a real body could have it. The moment about the joint's axis stays.
 * @param {RigBody[]} bodies Parents first.
 * @param {Notes} notes
 */
export function mendInertias(bodies, notes) {
  const layout = layOut(bodies);
  /** @type {Map<string | null, number[] | undefined>} The nearest hinge's axis, in the world. */
  const axes = new Map();
  for (const { body, frame, carrier } of layout) {
    const { joint, inertia } = body;
    const isHinged = joint?.type === "hinge";
    axes.set(body.name, isHinged ? rotated(frame.quaternion, joint.axis) : axes.get(body.parent));
    // What is fixed to the world never moves, and exporters fill it with anything.
    if (!carrier) Object.assign(body, massless());
    if (isPossibleInertia(body.inertia)) continue;

    const axis = rotated(inverse(frame.quaternion), axes.get(body.name) ?? [0, 0, 1]);
    const moment = between(inertia, axis, axis);
    if (moment < 0) {
      throw new Error(`The inertia of ${quote(body.name)} is negative. Mend it in the model.`);
    }
    const blend = (/** @type {number} */ share) =>
      inertia.map((entry, i) => (1 - share) * entry + share * (i < 3 ? moment : 0));
    let share = 0;
    while (share < 1 && !isPossibleInertia(blend(share))) share += 1 / 256;
    body.inertia = blend(Math.min(1, share + 1 / 256));
    const [before, after] = [inertia, body.inertia].map((all) =>
      all.slice(0, 3).map(brief).join(" "),
    );
    notes.add(
      "masses",
      "Inertias that no real body has were changed, keeping the moment about the hinge's axis",
      `${quote(body.name)} from ${before} to ${after}`,
    );
  }
}
