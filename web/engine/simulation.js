import { checkNumber, refusal } from "./checks.js";
import { deepFrozen } from "./frozen.js";
import { FRACTION, checkGesture, checkLink, checkScript, checkSlide } from "./gestures.js";
import { estimatesOf } from "./faults.js";
import { Journal } from "./journal.js";
import { checkState, completeParameters, createHandle, resolveOptions } from "./options.js";
import { planOf, posesFrom, readoutFrom } from "./readout.js";
import { sentenceFor } from "./warnings.js";

/** @import { Mechanics } from "./description.js" */
/** @import { Handle } from "./native.js" */
/** @import { Readout } from "./readout.js" */
/** @import { Gesture, Listener, Plan, Poke, Pull, Steer } from "./types.js" */
/** @import { Recording, ResolvedOptions, StampedGesture } from "./types.js" */

const STEP_COUNT = { min: 0, max: 2 ** 31 - 1, whole: true };

/** One run: a pure function of its options and its step-stamped gestures. */
export class Simulation {
  #createHandle;
  #chooseStart;
  #modes;
  #rig;
  #options;
  #parameters;
  #area;
  /** @type {Handle | null} */
  #handle;
  /** @type {Readout | null} */
  #readout = null;
  /** @type {Plan | null} */
  #plan = null;
  /** @type {StampedGesture[]} Still to be replayed; the next is last. */
  #script = [];
  #letsGo = false;
  #journal;

  /**
   * Made by `engine.createSimulation`.
   * @param {Mechanics} mechanics
   * @param {ResolvedOptions} options
   */
  constructor(mechanics, options) {
    this.#createHandle = () => createHandle(mechanics, options);
    this.#chooseStart = (/** @type {unknown} */ given) => {
      const { state } = resolveOptions(mechanics, { ...options, state: given ?? null });
      options = { ...options, state };
      this.#options = deepFrozen({ ...this.#options, state });
    };
    this.#handle = this.#createHandle();
    this.#modes = mechanics.native.names().modes;
    this.#rig = mechanics.rig;
    const timeWeight = this.#handle.timeWeight();
    this.#options = deepFrozen({
      ...options,
      state: options.state.length > 0 ? options.state : this.state,
      ...(timeWeight && { timeWeight }),
    });
    this.#parameters = deepFrozen(completeParameters(this.#rig, options.parameters));
    this.#area = this.#rig.roams ? deepFrozen(this.#handle.area()) : null;
    this.#journal = new Journal(this.mode);
  }

  /** With every default filled in; they repeat this run. */
  get options() {
    return this.#options;
  }

  /** As `engine.loadRig` gives it. */
  get rig() {
    return this.#rig;
  }

  /** Every parameter of the simulated rig. */
  get parameters() {
    return this.#parameters;
  }

  get timeStep() {
    return this.#options.timeStep;
  }

  get steps() {
    return this.#live().steps();
  }

  /** s */
  get time() {
    return this.steps * this.timeStep;
  }

  /** Positions, then their rates. Angles are never wrapped. */
  get state() {
    return [...this.#read().state];
  }

  /** What a controller sees: the state, or with encoders the rounded positions alone. */
  get measurement() {
    return [...this.#live().measurement()];
  }

  /** What reached each motor in the last step. */
  get inputs() {
    return [...this.#read().inputs];
  }

  /** The first of those, or 0. */
  get input() {
    return this.#read().inputs[0] ?? 0;
  }

  /** "up" or "down" for each link; null without a motor. */
  get goal() {
    const { downLinks } = this.#read();
    if (this.#rig.motors.length === 0) return null;
    return this.#rig.links.map((_, link) => ((downLinks >> link) & 1 ? "down" : "up"));
  }

  /** Where it is to rest, as `goTo` takes it; null for a rig on a stand that was sent nowhere. */
  get spot() {
    const spot = this.#live().spot();
    return spot.length > 0 ? spot : null;
  }

  /** The x and y of points round the area that it keeps to; null on a stand, as is the next. */
  get area() {
    return this.#area;
  }

  /** rad that its left and its right wheel have rolled since step 0. */
  get wheelAngles() {
    return this.#area && this.#live().wheelAngles();
  }

  /** J, zero when hanging at rest. */
  get energy() {
    return this.#live().energy();
  }

  get linkEnergies() {
    return this.#rig.links.map((_, index) => this.#live().linkEnergy(index + 1));
  }

  get mode() {
    return this.#modes[this.#read().mode];
  }

  /** From when a link is a radian off its goal until the rig is there again. */
  get fallen() {
    return this.#read().fallen;
  }

  /** The swing-up under way, since the last disturbance; effort is ∫u² dt. */
  get swingUp() {
    return this.#read().swingUp;
  }

  /** From the last disturbance until it settled; null while the next is under way. */
  get lastSwingUp() {
    return this.#read().lastSwingUp;
  }

  /** How often the controller's estimate stopped being finite, so that it started again. */
  get estimatorResets() {
    return this.#read().resets;
  }

  /** Why the rig will not stand, or the run is not to be trusted, as short names. */
  get warningCodes() {
    return this.#live().warnings();
  }

  /** The same, as sentences. */
  get warnings() {
    return this.warningCodes.map(sentenceFor);
  }

  /** What its controller has learned of the plant: `delay`, each of `rig.faults`, and some scales. */
  get estimates() {
    return estimatesOf(this.rig, this.#live().estimates());
  }

  /** m: the first pivot's height, and the radius that the links sweep about it. */
  get geometry() {
    return this.#live().geometry();
  }

  /** The motion that the optimal controller is following. */
  get plan() {
    const { revision } = this.#read();
    if (revision === 0) return null;
    if (this.#plan?.revision !== revision) {
      this.#plan = planOf(this.#live(), revision, this.time);
    }
    return this.#plan;
  }

  /** Those felt since step 0, from any source: the first 100,000 of them. */
  get gestures() {
    this.#live();
    return [...this.#journal.gestures];
  }

  /** The pull or steer that is in force. */
  get held() {
    return this.#journal.held;
  }

  /** @returns {Recording} */
  get recording() {
    const { options, gestures, letsGo } = this;
    const steps = Math.min(this.steps, this.#journal.wholeUntil);
    return { options, gestures, steps, letsGo, complete: this.#journal.wholeUntil === Infinity };
  }

  /** Whether any gesture of a replay is still to come. */
  get replaying() {
    return this.#live().isReplaying();
  }

  /** Whether it lets go after a while of undisturbed balance, and swings up again; or wanders. */
  get letsGo() {
    return this.#letsGo;
  }

  set letsGo(letsGo) {
    if (typeof letsGo !== "boolean") throw refusal("letsGo", letsGo, "true or false");
    this.#live().setLetsGo((this.#letsGo = letsGo));
  }

  /**
   * Tells of each gesture and change of mode at its step, even in the middle of `advance`.
   * @param {Listener} listener
   * @returns {() => void} Stops listening.
   */
  listen(listener) {
    if (typeof (listener?.gesture ?? listener?.mode) !== "function") {
      throw refusal("a listener", listener, "an object with the function gesture, mode or both");
    }
    const { listeners } = this.#journal;
    listeners.add(listener);
    return () => void listeners.delete(listener);
  }

  /** @param {number} steps Whole steps; the run never depends on how they are split into calls. */
  advance(steps) {
    const end = this.steps + checkNumber("steps", steps, STEP_COUNT);
    // A listener may reset the run, or dispose of it.
    for (const handle = this.#handle; handle === this.#handle;) {
      const stop = this.#changing().advanceTo(end);
      if (stop === "arrived") return;
      if (stop === "blewUp") throw this.#blowUp();
      if (stop === "replayed") {
        this.#journal.noteGesture(/** @type {StampedGesture} */ (this.#script.pop()), "replay");
      } else if (stop === "letGo" || stop === "woke") {
        this.#journal.noteGesture({ type: "motor", on: stop === "woke", step: this.steps }, "idle");
      } else if (stop === "wandered") {
        const spot = Object.freeze(this.spot ?? []);
        this.#journal.noteGesture({ type: "goTo", spot, step: this.steps }, "idle");
      }
      this.#noteMode();
    }
  }

  #blowUp() {
    return new Error(
      `The run blew up after ${Number(this.time.toPrecision(6))} s: the ${this.#options.integrator} ` +
        `integrator cannot follow it with a time step of ${this.timeStep} s. ` +
        "Reset it, and try a smaller step or another integrator.",
    );
  }

  /**
   * An impulse in N·s, at once, square to a link and towards a larger angle, or along a slide.
   * @param {Poke} poke
   */
  poke(poke) {
    this.#feel("poke", poke);
  }

  /**
   * Ties a point of a link to a world point by a damped spring, until `release()`.
   * @param {Pull} pull
   */
  pull(pull) {
    this.#feel("pull", pull);
  }

  /**
   * Leads an arm to an angle, or a cart to a position, in the controller's place, until `release()`.
   * @param {Steer} steering
   */
  steer(steering) {
    this.#feel("steer", steering);
  }

  release() {
    this.#feel("release", {});
  }

  /** @param {boolean} on Off, the links fall and are brought to rest. */
  setMotor(on) {
    this.#feel("motor", { on });
  }

  /** @param {readonly string[]} goal "up" or "down" for each link, in the world. */
  setGoal(goal) {
    this.#feel("goal", { goal });
  }

  /**
   * With the controller "manual". They are held until changed, and pass through delay and limits.
   * @param {ArrayLike<number>} values One for each motor.
   */
  setInputs(values) {
    this.#feel("inputs", { values });
  }

  /**
   * Sends it to the nearest place that leaves it room to balance.
   * @param {ArrayLike<number>} spot The position of `rig.placed`, or a two-wheeler's x and y.
   */
  goTo(spot) {
    this.#feel("goTo", { spot });
  }

  /**
   * Any of the gestures above, as data. The element's stamps `step` and `from` are ignored.
   * @param {Gesture} gesture
   */
  apply(gesture) {
    const { type, ...fields } = /** @type {any} */ ({ ...gesture });
    delete fields.step;
    delete fields.from;
    this.#feel(type, fields);
  }

  /**
   * Resets, and then `advance` applies each gesture at its step. A bad list changes nothing.
   * @param {Iterable<StampedGesture>} gestures
   * @param {(error: Error) => void} [onRefused] With this, a bad gesture is left out instead.
   */
  replay(gestures, onRefused) {
    const script = checkScript(gestures, this.#subject, onRefused);
    this.#changing().delete();
    const handle = (this.#handle = this.#createHandle());
    handle.setLetsGo(this.#letsGo);
    for (const gesture of script) handle.schedule(gesture);
    [this.#plan, this.#script] = [null, script.reverse()];
    this.#journal.clear();
    this.#noteMode();
    if (handle === this.#handle) this.advance(0);
  }

  /** Drops the gestures of a replay that are still to come. */
  stopReplay() {
    this.#live().dropScript();
    this.#script = [];
  }

  /**
   * A point's world position, in this run's state or in any other.
   * @param {number} link
   * @param {number} fraction Of the link's length.
   * @param {ArrayLike<number>} [state]
   * @returns {[number, number, number]}
   */
  pointOn(link, fraction, state) {
    const positions = this.#positionsIn(state);
    const [x, y, z] = this.#live().pointOn(
      checkLink(link, this.#rig),
      checkNumber("fraction", fraction, FRACTION),
      positions,
    );
    return [x, y, z];
  }

  /**
   * The world frames of the stand and then of each of `rig.bodies`, in this run's state or in any
   * other.
   * @param {ArrayLike<number>} [state]
   */
  poses(state) {
    return posesFrom(this.#live().poses(this.#positionsIn(state)));
  }

  /** World points round all that the rig can reach, and the floor under it. */
  reach() {
    return this.#live().reach();
  }

  /**
   * The part of a poke's impulse that a finger can give now: none to a link that outruns it.
   * @param {Poke} poke
   */
  impulseByHand(poke) {
    return this.#live().impulseByHand(checkGesture("poke", poke, this.#subject));
  }

  /**
   * N·s: one that is caught, one that knocks it over, and the largest allowed.
   * @param {number | string} part A link, for its tip, or the name of a slide.
   */
  impulses(part) {
    const isName = this.#rig.file && typeof part === "string";
    const { nudge, knock, limit } = this.#live().impulses(
      (isName ? checkSlide : checkLink)(part, this.#rig),
    );
    const most = Number(limit.toPrecision(3));
    return { nudge: Math.min(nudge, most), knock: Math.min(knock, most), limit: most };
  }

  /** Null without a controller. */
  poles() {
    return this.#live().poles();
  }

  /** The linear model about the goal, and gains that balance it. */
  linearise() {
    if (!this.goal) throw new Error(`${this.#rig.name} has no motor, and so no goal or gains.`);
    return this.#live().linearisation();
  }

  /** Back to step 0. */
  reset() {
    this.replay([]);
  }

  /**
   * Resets it to another start, which `options.state` then has. A bad one changes nothing.
   * @param {ArrayLike<number>} state
   */
  startFrom(state) {
    this.#live();
    this.#chooseStart(state);
    this.reset();
  }

  /** Frees it. Disposing again is harmless; any other use throws. */
  dispose() {
    this.#handle?.delete();
    this.#handle = this.#readout = null;
    this.#journal.listeners.clear();
  }

  get #subject() {
    const pokeLimit = (/** @type {number | string} */ part) => this.impulses(part).limit;
    return { rig: this.#rig, controller: this.#options.controller, pokeLimit };
  }

  /**
   * @param {unknown} type
   * @param {unknown} fields
   */
  #feel(type, fields) {
    const gesture = checkGesture(type, fields, this.#subject);
    this.#changing().apply(gesture);
    this.#journal.noteGesture({ ...gesture, step: this.steps }, "caller");
    this.#noteMode();
  }

  #noteMode() {
    if (this.#handle) this.#journal.noteMode(this.mode);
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
    return (this.#readout ??= readoutFrom(this.#live().readout(), this.#rig));
  }

  /** @param {ArrayLike<number>} [state] By default the present one. */
  #positionsIn(state) {
    const values = state === undefined ? this.#read().state : checkState(this.#rig, state);
    return values.slice(0, this.#rig.positions.length);
  }
}
