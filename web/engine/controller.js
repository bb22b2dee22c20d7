import { checkChoice } from "./checks.js";
import { checkGesture, numbersOf } from "./gestures.js";
import { checkState, nativeOptions } from "./options.js";
import { planFrom, readoutFrom } from "./readout.js";
import { OPTIONS } from "./schema.js";
import { sentenceFor } from "./warnings.js";

/** @import { Blueprint, Names } from "./catalogue.js" */
/** @import { ResolvedOptions } from "./types.js" */

/** The names of a controller's options: a simulation's, less those of its plant. */
export const CONTROLLER_OPTIONS = Object.freeze(
  Object.keys(OPTIONS).filter((name) => !["integrator", "state", "model", "delay"].includes(name)),
);

/** The controller of a simulation whose own plant never moves: measurements in, commands out. */
export class Controller {
  #names;
  #rig;
  #options;
  /** @type {import("./simulation.js").Handle | null} */
  #handle;

  /**
   * Made by `engine.createController`.
   * @param {Blueprint} blueprint
   * @param {Names} names
   * @param {ResolvedOptions} options
   */
  constructor(blueprint, names, options) {
    const { rig } = blueprint;
    const laws = rig.controllers.filter((name) => name !== "manual" && name !== "none");
    if (laws.length === 0) throw new Error(`${rig.name} has no motor, and so no controller.`);
    checkChoice(`controller of ${rig.name}`, options.controller, laws);
    this.#names = names;
    this.#rig = rig;
    this.#options = options;
    this.#handle = new blueprint.Simulation(nativeOptions(names, blueprint, options));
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
    return this.#names.modes[this.#read().mode];
  }

  /** Why its model of the rig will not stand, as sentences. */
  get warnings() {
    const bits = this.#live().warnings();
    return this.#names.warnings.filter((_, index) => (bits >> index) & 1).map(sentenceFor);
  }

  /** The motion that it is following, on a clock that each `act` moves by a `timeStep`. */
  get plan() {
    const { revision, steps } = this.#read();
    if (revision === 0) return null;
    return planFrom(this.#live().plan(), this.#rig, revision, steps * this.timeStep);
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

  /** @param {ArrayLike<number>} spot The x and y to which a two-wheeler is to drive. */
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
    this.#live().apply(numbersOf(checkGesture(type, fields, subject)));
  }

  #live() {
    if (!this.#handle) throw new Error("This controller has been disposed.");
    return this.#handle;
  }

  #read() {
    return readoutFrom(this.#live().readout(), this.#rig);
  }
}
