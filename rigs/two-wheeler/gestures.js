// A tap on the floor, a drag of the body and the arrow keys all choose the two-wheeler's spot.
import { cameraBasis, depthOf, pixelRay, projectPoint } from "../../web/scene/projection.js";
import { fromFrame } from "../../web/engine/geometry.js";

/** @import { Camera, Pixel } from "../../web/scene/projection.js" */
/** @import { Vector } from "../../web/engine/geometry.js" */
/** @import { Hand } from "../../web/element/hand.js" */
/** @import { Gesture, Model } from "../../web/element/types.js" */

/** Metres at which a pixel on or over the horizon is taken to meet the floor. */
const FARTHEST = 1000;
/** In heights of the machine: how far a key moves the spot, and how far ahead a held one keeps it. */
const [STRIDE, LEASH] = [0.5, 1.5];
/** @type {Record<string, number[]>} To the right on the screen, and away from the visitor. */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/**
 * Gestures are stored in links and logs; a tenth of a millimetre is fine enough.
 * @type {(spot: number[]) => Gesture}
 */
const goTo = (spot) => ({ type: "goTo", spot: spot.map((at) => Math.round(at * 1e4) / 1e4 + 0) });

/** @type {(camera: Camera, pixel: Pixel) => number[]} */
function floorAt(camera, pixel) {
  const { origin, direction } = pixelRay(camera, pixel);
  const range = -origin[2] / direction[2];
  return [0, 1].map(
    (i) => origin[i] + direction[i] * (range > 0 ? Math.min(range, FARTHEST) : FARTHEST),
  );
}

/**
 * Whether a pixel lies in the convex hull of others: seen from it, they leave no half turn empty.
 * @type {(pixel: Pixel, others: Pixel[]) => boolean}
 */
function isAmong(pixel, others) {
  const angles = others
    .map(({ x, y }) => Math.atan2(y - pixel.y, x - pixel.x))
    .sort((a, b) => a - b);
  return angles.every((angle, i) => (angles[i + 1] ?? angles[0] + 2 * Math.PI) - angle < Math.PI);
}

/** Without a controller there is nothing to send. @type {(hand: Hand) => boolean} */
const obeys = ({ simulation }) => simulation.options.controller !== "none";

/**
 * @param {Vector[]} outline Points around the machine, in its body's frame.
 * @returns {Pick<Model, "covers" | "tap" | "grab" | "key">}
 */
export const gesturesFor = (outline) => ({
  covers({ camera, frames }, pixel) {
    const points = outline.map((point) => fromFrame(frames[1], point));
    const pixels = points.map((point) => projectPoint(camera, point));
    return points.every((point) => depthOf(camera, point) > 0) && isAmong(pixel, pixels);
  },

  tap: (hand, pixel, part) =>
    !part && obeys(hand) ? goTo(floorAt(hand.camera, pixel)) : undefined,

  // The floor under the machine moves on the screen as the pointer does, wherever it was taken.
  grab(hand, start) {
    if (!obeys(hand)) return undefined;
    const { camera, state, simulation } = hand;
    const foot = projectPoint(camera, [state[1], state[2], 0]);
    /** @type {(pixel: Pixel) => Gesture} */
    const lead = ({ x, y }) =>
      goTo(floorAt(camera, { x: foot.x + x - start.x, y: foot.y + y - start.y }));
    return Object.assign(lead, { undo: goTo(simulation.spot ?? []) });
  },

  key(hand, { key, shiftKey }) {
    if (!Object.hasOwn(ARROWS, key) || shiftKey || !obeys(hand)) return undefined;
    const { camera, state, simulation } = hand;
    const { spot, geometry } = simulation;
    const [across, away] = ARROWS[key];
    const { right, up, forward } = cameraBasis({ ...camera, roll: 0 });
    const far = [0, 1].map((i) => forward[i] + (forward[2] < 0 ? up[i] : 0));
    const height = geometry.axleHeight + geometry.reach;
    const offset = [0, 1].map((i) => {
      const step = across * right[i] + (away * far[i]) / Math.hypot(...far);
      return (spot?.[i] ?? 0) - state[i + 1] + STRIDE * height * step;
    });
    const share = Math.min(1, (LEASH * height) / Math.hypot(...offset));
    return goTo(offset.map((metres, i) => state[i + 1] + share * metres));
  },
});
