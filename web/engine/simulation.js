import { deepFrozen } from "./catalogue.js";
import { checkChoice, checkList, checkNumber, checkRecord, refusal } from "./checks.js";
import { checkState, completeParameters, nativeOptions } from "./options.js";

/** @import { Catalogue } from "./catalogue.js" */
/** @import { Gesture, Plan, Poke, Poles, Pull, ResolvedOptions } from "./types.js" */

/**
 * @typedef {object} Handle Defined in cpp/bindings/simulation.cpp. Links count from 0, and a view
 *   lasts until the next call.
 * @property {(steps: number) => boolean} advance
 * @property {(link: number, impulse: number, at: number) => void} poke
 * @property {(link: number, at: number, x: number, y: number, z: number) => void} pull
 * @property {(angle: number) => void} steer
 * @property {() => void} release
 * @property {(on: boolean) => void} setMotor
 * @property {() => string | null} warning
 * @property {() => Float64Array} readout
 * @property {() => Float64Array} pose
 * @property {(link: number, fraction: number) => Float64Array} pointOn
 * @property {() => Float64Array} geometry
 * @property {(link: number) => Float64Array} impulses
 * @property {() => Float64Array} plan
 * @property {() => Float64Array} stability
 * @property {() => void} delete
 */

/** Places in a handle's readout. */
const [STEPS, INPUT, ENERGY, MODE, REVISION, SECONDS, EFFORT, LINKS] = [0, 1, 2, 3, 4, 5, 6, 7];

const FRACTION = { min: 0, max: 1 };
const STEP_COUNT = { min: 0, max: 2 ** 31 - 1, whole: true };
const GESTURES = ["poke", "pull", "steer", "release", "motor"];

/**
 * @param {Float64Array} values
 * @param {number} size
 */
const inRows = (values, size) =>
  Array.from({ length: values.length / size }, (_, i) => [
    ...values.subarray(i * size, (i + 1) * size),
  ]);

/** One run: a pure function of its options and its step-stamped gestures. */
export class Simulation {
  #createHandle;
  #modes;
  #rig;
  #options;
  #parameters;
  /** @type {Handle | null} */
  #handle;
  /** @type {number[] | null} */
  #readout = null;
  /** @type {Plan | null} */
  #plan = null;

  /**
   * Made by `engine.createSimulation`.
   * @param {new (options: object) => Handle} NativeSimulation
   * @param {Catalogue} catalogue
   * @param {ResolvedOptions} options
   */
  constructor(NativeSimulation, catalogue, options) {
    const native = nativeOptions(catalogue, options);
    this.#createHandle = () => new NativeSimulation(native);
    this.#handle = this.#createHandle();
    this.#modes = catalogue.modes;
    this.#rig = catalogue.rigs[options.rig];
    this.#options = deepFrozen({ ...options, state: this.state });
    this.#parameters = deepFrozen(completeParameters(this.#rig, options.parameters));
  }

  /** With every default filled in; they repeat this run. */
  get options() {
    return this.#options;
  }

  /** Every parameter of the simulated rig. */
  get parameters() {
    return this.#parameters;
  }

  get timeStep() {
    return this.#options.timeStep;
  }

  get steps() {
    return this.#read()[STEPS];
  }

  /** s */
  get time() {
    return this.steps * this.timeStep;
  }

  /** Positions, then their rates. Angles are never wrapped. */
  get state() {
    return this.#read().slice(LINKS + this.#rig.links);
  }

  /** What reached the motor in the last step. */
  get input() {
    return this.#read()[INPUT];
  }

  /** J, zero when hanging at rest. */
  get energy() {
    return this.#read()[ENERGY];
  }

  get linkEnergies() {
    return this.#read().slice(LINKS, LINKS + this.#rig.links);
  }

  get mode() {
    return this.#modes[this.#read()[MODE]];
  }

  /** From the last disturbance until it settled; effort is ∫u² dt. */
  get lastSwingUp() {
    const readout = this.#read();
    return readout[SECONDS] < 0 ? null : { seconds: readout[SECONDS], effort: readout[EFFORT] };
  }

  /** Why the rig will not stand. */
  get warnings() {
    const warning = this.#live().warning();
    return warning ? [warning] : [];
  }

  /** m: the first pivot's height, and the radius that the links sweep about it. */
  get geometry() {
    const [axleHeight, reach] = this.#live().geometry();
    return { axleHeight, reach };
  }

  /** The motion that the optimal controller is following. */
  get plan() {
    const revision = this.#read()[REVISION];
    if (revision === 0) return null;
    if (this.#plan?.revision !== revision) {
      const { time } = this;
      const view = this.#live().plan();
      const states = inRows(view.subarray(2), 2 * this.#rig.positions.length);
      this.#plan = { revision, startTime: time + view[0], interval: view[1], states };
    }
    return this.#plan;
  }

  /** @param {number} steps Whole steps; the run never depends on how they are split into calls. */
  advance(steps) {
    if (this.#changing().advance(checkNumber("steps", steps, STEP_COUNT))) return;
    throw new Error(
      `The run blew up after ${Number(this.time.toPrecision(6))} s: the ${this.#options.integrator} ` +
        `integrator cannot follow it with a time step of ${this.timeStep} s. ` +
        "Reset it, and try a smaller step or another integrator.",
    );
  }

  /**
   * An impulse in N·s, at once, square to the link and towards a larger angle.
   * @param {Poke} poke
   */
  poke(poke) {
    const { link, impulse, at = 1 } = checkRecord("a poke", poke, ["link", "impulse", "at"]);
    const index = this.#linkIndex(link);
    const { limit } = this.impulses(index + 1);
    const range = { min: -limit, max: limit, unit: `N·s, the limit for link ${link}` };
    this.#changing().poke(
      index,
      checkNumber("impulse", impulse, range),
      checkNumber("at", at, FRACTION),
    );
  }

  /**
   * Ties a point of a link to a world point by a damped spring, until `release()`.
   * @param {Pull} pull
   */
  pull(pull) {
    const { link, target, at = 1 } = checkRecord("a pull", pull, ["link", "target", "at"]);
    const range = { min: -1e9, max: 1e9, unit: "m" };
    const [x, y, z] = checkList("target", target, ["x", "y", "z"], () => range);
    this.#changing().pull(this.#linkIndex(link), checkNumber("at", at, FRACTION), x, y, z);
  }

  /**
   * Leads the arm to an angle in the controller's place, until `release()`.
   * @param {{ angle: number }} steering
   */
  steer(steering) {
    const { angle } = checkRecord("steering", steering, ["angle"]);
    if (this.#rig.positions[this.#rig.links]?.unit !== "rad") {
      throw new Error(`${this.#rig.name} has no arm to steer.`);
    }
    this.#changing().steer(checkNumber("angle", angle, { min: -1e9, max: 1e9, unit: "rad" }));
  }

  release() {
    this.#changing().release();
  }

  /** @param {boolean} on Off, the links fall and are brought to rest. */
  setMotor(on) {
    if (typeof on !== "boolean") throw refusal("on", on, "true or false");
    this.#changing().setMotor(on);
  }

  /**
   * Any of the gestures above, as data. A `step` stamp is allowed, and ignored.
   * @param {Gesture} gesture
   */
  apply(gesture) {
    const { type, ...fields } = /** @type {any} */ ({ ...gesture });
    delete fields.step;
    const name = checkChoice("a gesture's type", type, GESTURES);
    if (name === "motor") this.setMotor(fields.on);
    else this[/** @type {"poke" | "pull" | "steer" | "release"} */ (name)](fields);
  }

  /**
   * A point's world position, in this run's state or in any other.
   * @param {number} link
   * @param {number} fraction Of the link's length.
   * @param {ArrayLike<number>} [state]
   * @returns {[number, number, number]}
   */
  pointOn(link, fraction, state) {
    const values = state === undefined ? this.state : checkState(this.#rig, state);
    const handle = this.#live();
    handle.pose().set(values.slice(0, values.length / 2));
    const point = handle.pointOn(
      this.#linkIndex(link),
      checkNumber("fraction", fraction, FRACTION),
    );
    return [point[0], point[1], point[2]];
  }

  /**
   * N·s at a link's tip: one that is caught, one that knocks it over, and the largest allowed.
   * @param {number} link
   */
  impulses(link) {
    const [nudge, knock, limit] = this.#live().impulses(this.#linkIndex(link));
    return { nudge, knock, limit: Number(limit.toPrecision(3)) };
  }

  /** @returns {Poles | null} Null without a controller. */
  poles() {
    const view = this.#live().stability();
    if (view.length === 0) return null;
    const poles = inRows(view.subarray(1), 2).map(([re, im]) => ({ re, im }));
    return { open: poles.splice(0, poles.length / 2), closed: poles, recoverableTilt: view[0] };
  }

  /** Back to step 0. */
  reset() {
    this.#changing().delete();
    this.#handle = this.#createHandle();
    this.#plan = null;
  }

  /** Frees it. Disposing again is harmless; any other use throws. */
  dispose() {
    this.#handle?.delete();
    this.#handle = this.#readout = null;
  }

  #live() {
    if (!this.#handle) throw new Error("This simulation has been disposed.");
    return this.#handle;
  }

  #changing() {
    this.#readout = null;
    return this.#live();
  }

  #read() {
    return (this.#readout ??= [...this.#live().readout()]);
  }

  /** @param {unknown} link */
  #linkIndex(link) {
    return checkNumber("link", link, { min: 1, max: this.#rig.links, whole: true }) - 1;
  }
}
