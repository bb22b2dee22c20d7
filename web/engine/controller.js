import { checkChoice, refusal } from "./checks.js";
import { estimatesOf } from "./faults.js";
import { checkGesture } from "./gestures.js";
import { checkState, createHandle } from "./options.js";
import { planOf, readoutFrom } from "./readout.js";
import { OPTIONS } from "./schema.js";
import { sentenceFor } from "./warnings.js";

/** @import { Mechanics } from "./description.js" */
/** @import { ResolvedOptions } from "./types.js" */

/** The names of a controller's options: a simulation's, less those of its plant. */
export const CONTROLLER_OPTIONS = Object.freeze(
  Object.keys(OPTIONS).filter(
    (name) => !["integrator", "state", "model", "faults", "delay"].includes(name),
  ),
);

/** The controller of a simulation whose own plant never moves: measurements in, commands out. */
export class Controller {
  #modes;
  #rig;
  #options;
  /** @type {import("./native.js").Handle | null} */
  #handle;
  /** s: the last time that it was given, and the calls without one since. */
  #time = 0;
  #untimedCalls = -1;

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

  /** s that should pass between calls of `act`. */
  get timeStep() {
    return this.#options.timeStep;
  }

  get mode() {
    return this.#modes[this.#read().mode];
  }

  /** Why its model will not stand, or the plant does not, as short names. */
  get warningCodes() {
    return this.#live().warnings();
  }

  /** The same, as sentences. */
  get warnings() {
    return this.warningCodes.map(sentenceFor);
  }

  /** What it has learned of the plant: `delay`, each of `rig.faults`, and some scales. */
  get estimates() {
    return estimatesOf(this.#rig, this.#live().estimates());
  }

  /** The motion that it is following, on the clock of `act`, which starts at 0 unless given. */
  get plan() {
    const { revision } = this.#read();
    if (revision === 0) return null;
    return planOf(this.#live(), revision, this.#time + (this.#untimedCalls + 1) * this.timeStep);
  }

  /**
   * Call it about once a `timeStep`. A refused measurement changes nothing.
   * @param {ArrayLike<number>} measurement The state, or with `encoderCounts` the positions alone.
   * @param {number} [time] s on any steady clock, when that was taken. Without it, one `timeStep`
   *   has passed.
   * @returns {number[]} For each motor, within its limit, to hold until the next call.
   */
  act(measurement, time) {
    const values = checkState(this.#rig, measurement, "measurement", !this.#options.encoderCounts);
    const commands = this.#live().command(values, this.#elapsedUntil(time));
    this.#time = time ?? this.#time;
    this.#untimedCalls = time === undefined ? this.#untimedCalls + 1 : 0;
    return [...commands];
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

  /** @param {number | undefined} time */
  #elapsedUntil(time) {
    if (time === undefined) return this.timeStep;
    if (!Number.isFinite(time)) throw refusal("time", time, "a number of seconds");
    if (this.#untimedCalls < 0) return this.timeStep;
    const last = this.#time + this.#untimedCalls * this.timeStep;
    if (time >= last) return time - last;
    throw new RangeError(
      `time runs backwards: ${time} s is before the last measurement's ${last} s.`,
    );
  }

  #live() {
    if (!this.#handle) throw new Error("This controller has been disposed.");
    return this.#handle;
  }

  #read() {
    return readoutFrom(this.#live().readout(), this.#rig);
  }
}
