import { checkChoice } from "./checks.js";
import { checkGesture } from "./gestures.js";
import { checkState, createHandle } from "./options.js";
import { planOf, readoutFrom } from "./readout.js";
import { OPTIONS } from "./schema.js";
import { sentenceFor } from "./warnings.js";

/** @import { Mechanics } from "./description.js" */
/** @import { ResolvedOptions } from "./types.js" */

/** The names of a controller's options: a simulation's, less those of its plant. */
export const CONTROLLER_OPTIONS = Object.freeze(
  Object.keys(OPTIONS).filter((name) => !["integrator", "state", "model", "delay"].includes(name)),
);

/** The controller of a simulation whose own plant never moves: measurements in, commands out. */
export class Controller {
  #modes;
  #rig;
  #options;
  /** @type {import("./native.js").Handle | null} */
  #handle;

  /**
   * Made by `engine.createController`.
   * @param {Mechanics} mechanics
   * @param {ResolvedOptions} options
   */
  constructor(mechanics, options) {
    const { rig, native } = mechanics;
    const laws = rig.controllers.filter((name) => name !== "manual" && name !== "none");
    if (laws.length === 0) throw new Error(`${rig.name} has no motor, and so no controller.`);
    checkChoice(`controller of ${rig.name}`, options.controller, laws);
    this.#modes = native.names().modes;
    this.#rig = rig;
    this.#options = options;
    this.#handle = createHandle(mechanics, options);
  }

  /** As `engine.loadRig` gives it. */
  get rig() {
    return this.#rig;
  }

  /** s between calls of `act`. */
  get timeStep() {
    return this.#options.timeStep;
  }

  get mode() {
    return this.#modes[this.#read().mode];
  }

  /** Why its model of the rig will not stand, as sentences. */
  get warnings() {
    return this.#live().warnings().map(sentenceFor);
  }

  /** The motion that it is following, on a clock that each `act` moves by a `timeStep`. */
  get plan() {
    const { revision, steps } = this.#read();
    if (revision === 0) return null;
    return planOf(this.#live(), revision, steps * this.timeStep);
  }

  /**
   * Call it once a `timeStep`. A refused measurement changes nothing.
   * @param {ArrayLike<number>} measurement The state, or with `encoderCounts` the positions alone.
   * @returns {number[]} For each motor, within its limit, to hold until the next call.
   */
  act(measurement) {
    const values = checkState(this.#rig, measurement, "measurement", !this.#options.encoderCounts);
    return [...this.#live().command(values)];
  }

  /** @param {readonly string[]} goal "up" or "down" for each link, in the world. */
  setGoal(goal) {
    this.#ask("goal", { goal });
  }

  /** @param {ArrayLike<number>} spot As a simulation's `goTo` takes it. */
  goTo(spot) {
    this.#ask("goTo", { spot });
  }

  /** Frees it. Disposing again is harmless; any other use throws. */
  dispose() {
    this.#handle?.delete();
    this.#handle = null;
  }

  /**
   * @param {string} type Of a gesture that moves no plant.
   * @param {object} fields
   */
  #ask(type, fields) {
    const subject = { rig: this.#rig, controller: this.#options.controller, pokeLimit: () => 0 };
    this.#live().apply(checkGesture(type, fields, subject));
  }

  #live() {
    if (!this.#handle) throw new Error("This controller has been disposed.");
    return this.#handle;
  }

  #read() {
    return readoutFrom(this.#live().readout(), this.#rig);
  }
}
