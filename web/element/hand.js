// Turns places on the screen into gestures on the rig.
import { cameraBasis, pixelRay, projectPoint } from "../camera/projection.js";
import { add, clamp, dot, length, normalize, scale, subtract } from "../camera/vector.js";
import { fromFrame } from "../scene/frame.js";

/** @import { Camera, Pixel } from "../camera/projection.js" */
/** @import { Vector } from "../camera/vector.js" */
/** @import { Model } from "../scene/parts.js" */
/** @import { Gesture, Simulation } from "./types.js" */

/**
 * @typedef {object} Spot A point on a moving part.
 * @property {number} link From 1, or `ARM`.
 * @property {number} at The fraction of a link from its joint, or from −1 to 1 along the arm.
 */

export const ARM = 0;
/** CSS pixels on each side of a part that count as the part: targets are 44 px wide. */
export const REACH = 22;
/** Nearer to its pivot than this, a pull has no leverage. */
const LEAST_LEVER = 0.4;

/** @type {(a: Pixel, b: Pixel) => number} */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** Gestures are stored in links and logs; a tenth of a millimetre is fine enough. */
const rounded = (/** @type {number} */ value) => Math.round(value * 1e4) / 1e4;

/** The rig at one instant, as the visitor sees it. */
export class Hand {
  /**
   * @param {Simulation} simulation
   * @param {Model} model
   * @param {Camera} camera
   * @param {number[]} state
   */
  constructor(simulation, model, camera, state) {
    this.simulation = simulation;
    this.model = model;
    this.camera = camera;
    this.state = state;
    this.frames = model.pose(state);
  }

  /** @param {Spot} spot */
  pointOf({ link, at }) {
    const { arm } = this.model;
    if (link === ARM && arm) return fromFrame(this.frames[arm.body], [at * arm.radius, 0, 0]);
    return /** @type {Vector} */ (this.simulation.pointOn(link, at, this.state));
  }

  /** @param {Spot} spot */
  pixelOf(spot) {
    return projectPoint(this.camera, this.pointOf(spot));
  }

  /**
   * @param {number} link
   * @param {Pixel} pixel
   */
  #nearestOn(link, pixel) {
    const start = link === ARM ? -1 : 0;
    const [a, b] = [start, 1].map((at) => this.pixelOf({ link, at }));
    const [dx, dy] = [b.x - a.x, b.y - a.y];
    const along = clamp(
      ((pixel.x - a.x) * dx + (pixel.y - a.y) * dy) / (dx * dx + dy * dy) || 0,
      0,
      1,
    );
    const gap = distance(pixel, { x: a.x + along * dx, y: a.y + along * dy });
    return { link, at: start + along * (1 - start), gap };
  }

  /** @param {Pixel} pixel */
  nearestRod(pixel) {
    return this.model.links
      .map((_, index) => this.#nearestOn(index + 1, pixel))
      .reduce((best, spot) => (spot.gap < best.gap ? spot : best));
  }

  /**
   * The part that a press there takes hold of. Rods win over the arm, being harder to hit.
   * @param {Pixel} pixel
   * @returns {Spot | undefined}
   */
  partAt(pixel) {
    const spots = [
      this.nearestRod(pixel),
      ...(this.model.arm ? [this.#nearestOn(ARM, pixel)] : []),
    ];
    const spot = spots.find(({ gap }) => gap <= REACH);
    if (!spot) return undefined;
    const at = (spot.at < 0 ? -1 : 1) * Math.max(Math.abs(spot.at), LEAST_LEVER);
    return { link: spot.link, at: rounded(at) };
  }

  /**
   * Which way a link goes when pushed in a direction on the screen: 1 towards a larger angle, else
   * −1. A link that swings towards the eye, or a push with no direction, goes away from the visitor.
   * @param {number} link
   * @param {Pixel} push
   */
  #sense(link, push) {
    const { right, up, forward } = cameraBasis(this.camera);
    const size = Math.max(Math.hypot(push.x, push.y), 1);
    const across = add(scale(right, push.x / size), scale(up, -push.y / size));
    return dot(this.#axesOf(link)[0], add(across, scale(forward, 0.05))) < 0 ? -1 : 1;
  }

  /** @param {number} link */
  #axesOf(link) {
    return this.frames[this.model.links[link - 1]].axes;
  }

  /**
   * @param {number} link
   * @param {Pixel} push A direction on the screen.
   * @param {"nudge" | "knock"} strength
   * @returns {Gesture}
   */
  poke(link, push, strength) {
    const size = Number(this.simulation.impulses(link)[strength].toPrecision(4));
    return { type: "poke", link, impulse: this.#sense(link, push) * size, at: 1 };
  }

  /**
   * Takes hold of a link's tip or of the arm, to turn it about its pivot.
   * @param {number} link
   * @returns {(turn: number) => Gesture} Leads it on by so many radians, positive to the right.
   */
  crank(link) {
    let angle = 0;
    if (link === ARM) {
      const start = this.state[this.model.arm?.stateIndex ?? 0];
      return (turn) => ({ type: "steer", angle: rounded(start + (angle += turn)) });
    }
    const [pivot, tip] = [0, 1].map((at) => this.pointOf({ link, at }));
    const outward = subtract(tip, pivot);
    const sideways = scale(
      this.#axesOf(link)[0],
      this.#sense(link, { x: 1, y: 0 }) * length(outward),
    );
    return (turn) => {
      angle += turn;
      const target = add(
        pivot,
        add(scale(outward, Math.cos(angle)), scale(sideways, Math.sin(angle))),
      );
      return { type: "pull", link, at: 1, target: target.map(rounded) };
    };
  }

  /**
   * Takes hold of a part.
   * @param {Spot} spot
   * @returns {(pixel: Pixel) => Gesture} Gives the gesture that leads it to a pixel.
   */
  grab(spot) {
    return spot.link === ARM ? this.#steering(spot.at) : this.#pulling(spot);
  }

  /** @param {Spot} spot */
  #pulling(spot) {
    const anchor = this.pointOf(spot);
    const sight = normalize(subtract(anchor, this.camera.position));
    const axle = this.#axesOf(spot.link)[1];
    // The hand moves in the link's plane of swing, unless that is seen nearly edge-on.
    const normal = Math.abs(dot(axle, sight)) > 0.4 ? axle : sight;
    const farthest = 2 * this.simulation.geometry.reach;
    return (/** @type {Pixel} */ pixel) => {
      const { origin, direction } = pixelRay(this.camera, pixel);
      const range = dot(subtract(anchor, origin), normal) / dot(direction, normal);
      const hit = add(origin, scale(direction, range > 0 && range < 1e6 ? range : 1e6));
      const offset = subtract(hit, anchor);
      const target = add(anchor, scale(offset, Math.min(1, farthest / length(offset))));
      return /** @type {Gesture} */ ({ type: "pull", ...spot, target: target.map(rounded) });
    };
  }

  /** @param {number} at */
  #steering(at) {
    const { radius, height, stateIndex } = /** @type {NonNullable<Model["arm"]>} */ (
      this.model.arm
    );
    let angle = this.state[stateIndex];
    // Walks round the circle for as long as that comes nearer the pointer. Unlike cutting the
    // arm's plane with a ray, this also works with the eye at the arm's height.
    return (/** @type {Pixel} */ pixel) => {
      /** @param {number} turn */
      const gap = (turn) => {
        const point = [at * radius * Math.cos(turn), at * radius * Math.sin(turn), height];
        return distance(pixel, projectPoint(this.camera, point));
      };
      const step = gap(angle + 0.01) < gap(angle - 0.01) ? 0.01 : -0.01;
      while (gap(angle + step) < gap(angle)) angle += step;
      return /** @type {Gesture} */ ({ type: "steer", angle: rounded(angle) });
    };
  }
}
