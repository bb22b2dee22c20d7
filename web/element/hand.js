// Turns places on the screen into gestures on the rig.
import { cameraBasis, pixelRay, projectPoint } from "../scene/projection.js";
import {
  add,
  clamp,
  dot,
  fromFrame,
  length,
  normalize,
  scale,
  subtract,
} from "../engine/geometry.js";
import { framesOf } from "../scene/parts.js";

/** @import { Camera, Pixel } from "../scene/projection.js" */
/** @import { Vector } from "../engine/geometry.js" */
/** @import { Arm } from "../scene/parts.js" */
/** @import { Gesture, Lead, Model, Simulation } from "./types.js" */

/**
 * @typedef {object} Spot A point on a moving part.
 * @property {number} link From 1, or `ARM`. A free slide is its body in the model, negated.
 * @property {number} at The fraction of a link from its joint, or from −1 to 1 along the arm.
 */

export const ARM = 0;
/** CSS pixels on each side of a part that count as the part: targets are 44 px wide. */
export const REACH = 22;
/** Nearer to its pivot than this, a pull has no leverage. */
const LEAST_LEVER = 0.4;
/** CSS pixels of a drag that ask a motor for all that it has. */
const FULL_THROTTLE = 60;

/** @type {(a: Pixel, b: Pixel) => number} */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** Gestures are stored in links and logs; a tenth of a millimetre is fine enough. */
export const rounded = (/** @type {number} */ value) => Math.round(value * 1e4) / 1e4;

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
    this.frames = framesOf(model, simulation.poses(state));
  }

  /** The links, and then the free slides: what can be poked. */
  get pokeable() {
    const { links, slides = [] } = this.model;
    return [...links.map((_, index) => index + 1), ...slides.map((body) => -body)];
  }

  /** Those, and then the arm: what the keyboard can choose. */
  get parts() {
    return [...this.pokeable, ...(this.model.arm ? [ARM] : [])];
  }

  get #arm() {
    return /** @type {Arm} */ (this.model.arm);
  }

  /** @param {Spot} spot */
  pointOf({ link, at }) {
    const { arm } = this.model;
    if (link < 0) return this.frames[-link].origin;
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
    const start = link === ARM ? (this.#arm.start ?? -1) : 0;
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

  /**
   * @param {Pixel} pixel
   * @returns {(Spot & { gap: number }) | undefined} Undefined where nothing can be poked.
   */
  nearestRod(pixel) {
    const spots = this.pokeable.map((link) => this.#nearestOn(link, pixel));
    return spots.sort((a, b) => a.gap - b.gap)[0];
  }

  /**
   * The part that a press there takes hold of. Rods win over a long arm, being harder to hit.
   * @param {Pixel} pixel
   * @returns {Spot | undefined}
   */
  partAt(pixel) {
    const { arm } = this.model;
    const [rod, carrier] = [this.nearestRod(pixel), arm && this.#nearestOn(ARM, pixel)];
    if (rod && this.model.covers?.(this, pixel)) rod.gap = 0;
    const isNearer =
      arm?.travel && rod && rod.link > 0 && carrier && carrier.gap < rod.gap + REACH / 4;
    const spot = [isNearer && carrier, rod, carrier].find((spot) => spot && spot.gap <= REACH);
    if (!spot) return undefined;
    const least = spot === carrier && arm?.slides ? 0 : LEAST_LEVER;
    const at = (spot.at < 0 ? -1 : 1) * Math.max(Math.abs(spot.at), least);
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
    return this.frames[this.model.links[link - 1] ?? -link].axes;
  }

  /**
   * A finger cannot speed up a link that is already faster than it.
   * @param {number} link
   * @param {Pixel} push A direction on the screen.
   * @param {"nudge" | "knock"} strength
   * @returns {Gesture}
   */
  poke(link, push, strength) {
    const { simulation, model } = this;
    const joint = simulation.rig.joints[-link - 1]?.name;
    const part = joint ? { joint } : { link, at: 1 };
    const impulses = simulation.impulses(joint ?? link);
    const sense = this.#sense(link, push);
    const wanted = impulses[strength] * (strength === "knock" ? (model.knockShare ?? 1) : 1);
    const given = simulation.impulseByHand({ ...part, impulse: sense * wanted });
    const size = Math.min(Number(Math.abs(given).toPrecision(4)), impulses.limit);
    return { type: "poke", ...part, impulse: sense * size + 0 };
  }

  /**
   * Takes hold of a link's tip or of the arm, to turn it about its pivot.
   * @param {number} link
   * @returns {(turn: number) => Gesture} Leads it on by so many radians, positive to the right.
   */
  crank(link) {
    let angle = 0;
    if (link === ARM) {
      const { stateIndex, slides, travel = [] } = this.#arm;
      // A cart crosses its rail in as many strides as an arm takes for half a turn.
      const gain = slides ? (this.#armSense() * (travel[1] - travel[0])) / Math.PI : 1;
      angle = this.state[stateIndex];
      return (turn) => this.#steer((angle = this.#withinTravel(angle + gain * turn)));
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
   * @returns {Lead | undefined} Undefined for a slide, which can only be poked.
   */
  grab(spot) {
    if (spot.link < 0) return undefined;
    return spot.link === ARM ? this.#steering(spot.at) : this.#pulling(spot);
  }

  /**
   * A share of the first motor's strength, from −1 to 1. Positive moves its part to the right.
   * @param {number} share
   * @returns {Gesture}
   */
  push(share) {
    const { motors, links, steerable, roams } = this.simulation.rig;
    const [{ joint, limit }] = motors;
    const link = roams ? 1 : links.indexOf(joint) + 1;
    let sense = link ? this.#sense(link, { x: 1, y: 0 }) : 1;
    if (joint === steerable && this.model.arm?.slides) sense = this.#armSense();
    const input = sense * clamp(share, -1, 1) * limit;
    return {
      type: "inputs",
      values: motors.map((_, i) => (i && !roams ? 0 : +input.toPrecision(4) + 0)),
    };
  }

  /**
   * Takes the motor from any place, so that a finger need not cover the rig. A cart or an arm
   * follows the drag; any other motor pushes harder the longer it is.
   * @param {Pixel} start
   * @returns {(pixel: Pixel) => Gesture}
   */
  drive(start) {
    if (!this.model.arm) return ({ x }) => this.push((x - start.x) / FULL_THROTTLE);
    const [grip, lead] = [this.pixelOf({ link: ARM, at: 1 }), this.#steering(1)];
    return ({ x, y }) => lead({ x: grip.x + x - start.x, y: grip.y + y - start.y });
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

  /** 1 where a cart's position grows to the right on the screen, else −1. */
  #armSense() {
    return dot(this.frames[this.#arm.body].axes[0], cameraBasis(this.camera).right) < 0 ? -1 : 1;
  }

  /** @param {number} position */
  #withinTravel(position) {
    const [low, high] = this.#arm.travel ?? [-Infinity, Infinity];
    return clamp(position, low, high);
  }

  /** @type {(to: number) => Gesture} */
  #steer(to) {
    const type = "steer";
    return this.#arm.slides ? { type, position: rounded(to) } : { type, angle: rounded(to) };
  }

  /** @param {number} at */
  #steering(at) {
    const { body, radius, stateIndex, slides, travel = [] } = this.#arm;
    const [frame, start] = [this.frames[body], this.state[stateIndex]];
    const stride = slides ? (travel[1] - travel[0]) / 1000 : 0.01;
    let position = this.#withinTravel(start);
    // Walks along its path for as long as that comes nearer the pointer. Unlike cutting the arm's
    // plane with a ray, this also works with the eye at the arm's height.
    return (/** @type {Pixel} */ pixel) => {
      /** @param {number} to */
      const gap = (to) => {
        if (to !== this.#withinTravel(to)) return Infinity;
        const [moved, out] = [to - start, at * radius];
        const point = slides
          ? [out + moved, 0, 0]
          : [out * Math.cos(moved), out * Math.sin(moved), 0];
        return distance(pixel, projectPoint(this.camera, fromFrame(frame, point)));
      };
      const step = gap(position + stride) < gap(position - stride) ? stride : -stride;
      while (gap(position + step) < gap(position)) position += step;
      return this.#steer(position);
    };
  }
}
