// A rig's model is plain data: parts fixed to rigid bodies. Both looks, the shadows, the
// fallback and the gestures are all derived from it. Lengths are metres, in the body's frame.
import {
  add,
  dot,
  frameFrom,
  fromFrame,
  GROUND,
  scale,
  subtract,
  turnedBy,
} from "../engine/geometry.js";

/** @import { Frame, Vector } from "../engine/geometry.js" */
/** @import { Surface } from "./surface.js" */

export const FINISHES = /** @type {const} */ ([
  "body",
  "rod1",
  "rod2",
  "accent",
  "steel",
  "black",
  "rubber",
  "logo",
]);
/** From the root out, and then over again. */
export const LINK_FINISHES = /** @type {const} */ (["rod1", "rod2", "accent"]);
export const [X, Y, Z] = [0, 1, 2];

/** @typedef {(typeof FINISHES)[number]} Finish */

/**
 * @typedef {object} Part
 * @property {"box" | "round" | "ball" | "capsule" | "mesh"} shape "round" is a cylinder, or a bar
 *   with round ends.
 * @property {Finish} finish
 * @property {Vector} centre In the body's frame.
 * @property {Vector} size Along the part's own axes, from end to end.
 * @property {number} axis Which of its own axes its outline is extruded along.
 * @property {[Vector, Vector, Vector]} [axes] Its own x, y and z in the body's frame, if it is turned.
 * @property {number[]} [colour] Red, green and blue from 0 to 1, in sRGB, in place of the finish's.
 * @property {{ positions: Float32Array, triangles: Uint32Array }} [mesh] In metres along its own
 *   axes. The middle of the mesh's bounds is drawn at `centre`, and `size` is their extent.
 * @property {(solid: boolean) => Surface} [surface] A mesh's, for either look. `fitOut` makes it.
 * @property {boolean} [casts] Casts a shadow. Mark the few large parts only.
 * @property {number} [plate] It casts the shadow of a box or disc that is thin along `axis`, not
 *   of a stick, and stops this share of the light.
 * @property {boolean} [detail] Too small for a line drawing.
 */

/**
 * @typedef {object} Model
 * @property {Part[][]} bodies The parts of each body. The first body is the stand.
 * @property {{ pose: number, frame?: Frame }[]} [mounts] For each body, which of the simulation's
 *   `poses()` it is fixed to, and where in that. Without this, its bodies are those of `poses()`.
 * @property {number[]} links Which body each link is. It hangs along that frame's −z.
 * @property {Arm} [arm]
 * @property {number[]} [slides] The bodies that slide freely, along their x. Body n has joint n − 1.
 * @property {{ body: number, travel: number[] }} [rail] The same of the slide that `goTo` moves.
 * @property {{ body: number, foot: Vector, width: number, height: number }} sign
 *   The room for a logo: the middle of its lower edge, and its largest size. It faces ±y.
 * @property {Vector} [centre] The floor under the rig, where that is not the origin.
 * @property {Vector[]} hull Points around all that the rig can reach.
 * @property {(frames: Frame[]) => Vector[]} [near] Points around where a rig that drives is now.
 * @property {Part[][]} [casters] What casts each body's shadow, in place of its parts.
 * @property {{ azimuth: number, elevation: number }} bestView Degrees, from the rig to the eye.
 */

/**
 * @typedef {object} Arm An arm or a cart that a hand can lead. It lies along its body's x.
 * @property {number} body
 * @property {number} stateIndex Of its position.
 * @property {number} radius
 * @property {number} [start] It reaches from this many radii to one; by default −1.
 * @property {boolean} [slides]
 * @property {number[]} [travel] Its least and greatest position. One that has it is short, and so
 *   takes a press that is as near to it as to a link.
 */

/**
 * @typedef {object} Dimensions What a model is built from; a simulation has it all.
 * @property {Readonly<Record<string, number>>} parameters
 * @property {{ axleHeight: number, reach: number }} geometry
 * @property {() => Vector[]} reach
 */

/**
 * Where each of a model's bodies is.
 * @param {Pick<Model, "mounts">} model
 * @param {Frame[]} poses A simulation's.
 */
export const framesOf = ({ mounts }, poses) =>
  mounts?.map(({ pose, frame }) => (frame ? frameFrom(poses[pose], frame) : poses[pose])) ?? poses;

/** @type {(finish: Finish, centre: Vector, size: Vector, axis?: number) => Part} */
export const box = (finish, centre, size, axis = Z) => ({
  shape: "box",
  finish,
  centre,
  size,
  axis,
});

/**
 * A cylinder along `axis`, which starts at `start` and runs for `length` (of either sign).
 * @type {(finish: Finish, axis: number, start: Vector, length: number, radius: number) => Part}
 */
export const cylinder = (finish, axis, start, length, radius) => {
  const centre = /** @type {Vector} */ ([...start]);
  const size = /** @type {Vector} */ ([2 * radius, 2 * radius, 2 * radius]);
  centre[axis] += length / 2;
  size[axis] = Math.abs(length);
  return { shape: "round", finish, centre, size, axis };
};

/** @type {(finish: Finish, centre: Vector, radius: number) => Part} */
export const ball = (finish, centre, radius) => ({
  ...box(finish, centre, [2 * radius, 2 * radius, 2 * radius]),
  shape: "ball",
});

/** @type {(part: Part) => Part} */
export const casting = (part) => ({ ...part, casts: true });

/** @type {(part: Part) => Part} */
export const detail = (part) => ({ ...part, detail: true });

/**
 * Calls `make` for each corner of a rectangle about the z axis.
 * @type {<T>(halfX: number, halfY: number, make: (x: number, y: number) => T[]) => T[]}
 */
export const atCorners = (halfX, halfY, make) =>
  [-halfX, halfX].flatMap((x) => [-halfY, halfY].flatMap((y) => make(x, y)));

/**
 * Calls `make` with the cosine and sine of `count` angles around a circle.
 * @type {<T>(count: number, make: (cos: number, sin: number) => T[]) => T[]}
 */
export const around = (count, make) =>
  Array.from({ length: count }, (_, i) => (2 * Math.PI * i) / count).flatMap((angle) =>
    make(Math.cos(angle), Math.sin(angle)),
  );

/**
 * The part's own frame, in its body's.
 * @type {(part: Part) => Frame}
 */
export const frameOf = ({ centre, axes = GROUND.axes }) => ({ origin: centre, axes });

/**
 * The corners of the box around a part, in its body's frame.
 * @param {Part} part
 */
export const cornersOf = (part) =>
  atCorners(part.size[X] / 2, part.size[Y] / 2, (x, y) =>
    [-0.5, 0.5].map((z) => fromFrame(frameOf(part), [x, y, z * part.size[Z]])),
  );

/**
 * The least box along those axes that holds the points.
 * @param {Vector[]} points
 * @param {[Vector, Vector, Vector]} [axes]
 * @returns {Part}
 */
export function boxAround(points, axes = GROUND.axes) {
  const [low, high] = [Array(3).fill(Infinity), Array(3).fill(-Infinity)];
  for (const point of points) {
    for (let i = 0; i < 3; i++) {
      const along = dot(point, axes[i]);
      if (along < low[i]) low[i] = along;
      if (along > high[i]) high[i] = along;
    }
  }
  const centre = turnedBy({ ...GROUND, axes }, scale(add(low, high), 0.5));
  return { ...box("body", centre, subtract(high, low)), axes };
}

/**
 * The model with a board for a logo of that width over height.
 * @param {Model} model
 * @param {number} aspect
 * @returns {Model}
 */
export function withSign(model, aspect) {
  const { body, foot, width, height } = model.sign;
  const tall = Math.min(height, width / aspect);
  const centre = /** @type {Vector} */ ([foot[0], foot[1], foot[2] + tall / 2]);
  const board = box("logo", centre, [tall * aspect, height / 25, tall], Y);
  const bodies = model.bodies.map((parts, index) => (index === body ? [...parts, board] : parts));
  return { ...model, bodies };
}

/**
 * How high the rig reaches: the measure of its size.
 * @param {Model} model
 */
export const heightOf = ({ hull }) => Math.max(...hull.map((point) => point[2]));
