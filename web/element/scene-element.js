import { floorPoint, projectPoint } from "../scene/projection.js";
import { fromFrame, intoFrame, subtract } from "../engine/geometry.js";
import { ATTRIBUTES, isSet } from "./attributes.js";
import { LiveScene } from "./live-scene.js";
import { Readiness } from "./readiness.js";
import { Shell } from "./shell.js";
import { wordsFor } from "./words.js";

/** @import { Rig, RigFile } from "furiko/engine" */
/** @import { RecordingFile } from "../engine/recording-file.js" */
/** @import { Control } from "./page-control.js" */
/** @import { Gesture, Playback, Simulation, StampedGesture } from "./types.js" */

/** The longest side of a snapshot, in pixels: what every browser's canvas can hold. */
const LARGEST_SNAPSHOT = 4096;

/** On a server there is no DOM, and the class is never used. */
const Base = /** @type {typeof HTMLElement} */ (globalThis.HTMLElement ?? class {});

/** @type {(name: string, values: ArrayLike<unknown>, count: number) => void} */
function checkNumbers(name, values, count) {
  if (values?.length !== count || !Array.from(values).every(Number.isFinite)) {
    throw new TypeError(`${name} must be ${count} finite numbers, but is ${values}.`);
  }
}

/** @type {(name: string, value: number, low: number, high?: number) => void} */
function checkWhole(name, value, low, high = Infinity) {
  if (!Number.isInteger(value) || value < low || value > high) {
    throw new RangeError(`${name} must be a whole number from ${low} to ${high}, but is ${value}.`);
  }
}

/** @type {(name: string, value: unknown, type: string) => void} */
function checkType(name, value, type) {
  if (typeof value !== type && value !== null && value !== undefined) {
    throw new TypeError(`${name} must be null or of type ${type}, but is of type ${typeof value}.`);
  }
}

/**
 * `<furiko-scene>` runs a rig, draws it in a photo, and takes pokes.
 * @slot - An image that sizes the element and shows until it runs
 * @csspart caption - The line of text at the top left
 * @fires load - `ready` has resolved
 * @fires error - A bad attribute, a file that did not load, an engine that cannot start, a run that blew up, or a `control` that failed
 * @fires gesture - The visitor or `idle` acted on the rig
 * @fires poke - Any poke, also from `apply` and `replay`
 * @fires modechange - The simulation's mode has changed
 * @fires frame - The simulation has advanced
 * @fires reset - The run went back to step 0, or a new one began
 * @cssprop [--furiko-rod1=#d9482b] - Colour of the first rod or link
 * @cssprop [--furiko-rod2=#1f78c8] - Colour of the second
 * @cssprop [--furiko-body=#d2d3d4] - The stand and arm, in the solid look
 * @cssprop [--furiko-line=currentColor] - Edges, in the lines look
 * @cssprop [--furiko-fill=Canvas] - Faces, in the lines look
 * @cssprop [--furiko-accent=#e08a00] - The motor's band, the focus ring and the marks of gestures
 * @cssprop [--furiko-shadow=0.55] - Opacity of the shadow on the floor, 0 to 1
 */
export class FurikoScene extends Base {
  static observedAttributes = ATTRIBUTES;

  #shell = new Shell(this);
  #readiness = new Readiness();
  /** @type {LiveScene | undefined} */
  #live;
  /** @type {RigFile | Rig | null} */
  #rigFile = null;
  /** @type {RecordingFile | null} */
  #recordingFile = null;
  /** @type {Control | null} */
  #control = null;

  constructor() {
    super();
    this.#readiness.renew();
  }

  connectedCallback() {
    // A page may have set these before this class was there to hear it.
    for (const name of ["paused", "rigFile", "recordingFile", "control"]) {
      const early = Object.getOwnPropertyDescriptor(this, name);
      if (early && Reflect.deleteProperty(this, name)) Reflect.set(this, name, early.value);
    }
    this.#shell.layout.attach();
    this.#live ??= new LiveScene(this, this.#shell, this.#readiness);
    this.#live.refresh();
  }

  disconnectedCallback() {
    // An element that is only being moved is back before this runs, and keeps its run.
    queueMicrotask(() => {
      if (this.isConnected) return;
      this.#live?.dispose();
      this.#live = undefined;
      this.#readiness.renew();
    });
  }

  attributeChangedCallback() {
    this.#live?.markStale();
  }

  /** The scene with all attribute changes applied. */
  get #running() {
    this.#live?.update();
    if (!this.#live?.run) throw new Error("<furiko-scene> is not ready: await its `ready` first.");
    return this.#live;
  }

  get #view() {
    const { display } = this.#running;
    display.measure();
    return display.view;
  }

  /**
   * Resolves when the first frame is drawn, and anew after the rig, its look or a file changes.
   * @returns {Promise<void>}
   */
  get ready() {
    this.#live?.update();
    return this.#readiness.promise;
  }

  /**
   * The running simulation, or null before `ready`. The element owns and disposes of it.
   * @returns {Simulation | null}
   */
  get simulation() {
    this.#live?.update();
    return this.#live?.run?.simulation ?? null;
  }

  /** Whether time stands still, by the attribute or for a visitor who prefers reduced motion. */
  get paused() {
    return this.#live?.paused ?? isSet(this.getAttribute("paused"));
  }

  set paused(paused) {
    if (this.#live) this.#live.setPaused(Boolean(paused));
    else this.toggleAttribute("paused", Boolean(paused));
  }

  /** A rig file's contents, or what `loadRig` gave. Unless it is null, `rig` is ignored. */
  get rigFile() {
    return this.#rigFile;
  }

  set rigFile(file) {
    checkType("rigFile", file, "object");
    this.#rigFile = file ?? null;
    this.#live?.markStale();
  }

  /** A recording file's contents. Unless it is null, `recording` is ignored. */
  get recordingFile() {
    return this.#recordingFile;
  }

  set recordingFile(file) {
    checkType("recordingFile", file, "object");
    this.#recordingFile = file ?? null;
    this.#live?.markStale();
  }

  /**
   * How far the recording has played, and how well the rig predicts it; null without one.
   * @returns {Playback | null}
   */
  get playback() {
    return this.simulation && (this.#live?.run?.playback ?? null);
  }

  /** The page's own controller, `(measurement, time) => inputs`, or null for the element's. */
  get control() {
    return this.#control;
  }

  set control(control) {
    checkType("control", control, "function");
    this.#control = control ?? null;
    this.#live?.markStale();
  }

  /**
   * Points around the stand and all that the rig can reach, from `rig-position` and before
   * `rig-rotation`.
   * @returns {[number, number, number][] | null} Null before `ready`.
   */
  get bounds() {
    const model = this.simulation && this.#live?.model;
    return model?.hull.map((point) => subtract(point, model.centre ?? [0, 0, 0])) ?? null;
  }

  /**
   * The way that the rig shows best, in degrees anticlockwise from its own +x; null before `ready`.
   * @returns {number | null}
   */
  get front() {
    return this.simulation && (this.#live?.model?.bestView.azimuth ?? null);
  }

  /**
   * The frames drawn so far, and how the last one was drawn.
   * @returns {{ frames: number, drawCalls: number, renderer: string, pixelRatio: number,
   *   quality: string }}
   */
  get renderInfo() {
    return {
      frames: 0,
      drawCalls: 0,
      renderer: "none",
      pixelRatio: 1,
      quality: "full",
      ...this.#live?.display.info,
    };
  }

  /** Advances by whole steps at once, paused or not. */
  step(steps = 1) {
    checkWhole("steps", steps, 0, 2 ** 31 - 1);
    this.#running.step(steps);
  }

  /** Goes back to step 0. */
  reset() {
    this.#running.reset();
  }

  /**
   * Acts on the rig as a visitor would, but fires no `gesture` event.
   * @param {Gesture} gesture
   */
  apply(gesture) {
    this.#running.run?.apply(gesture, "script");
  }

  /**
   * Resets, and applies each gesture when the run reaches its step.
   * @param {StampedGesture[]} gestures The details of `gesture` events.
   */
  replay(gestures) {
    if (typeof gestures !== "object" || !gestures?.[Symbol.iterator]) {
      const given = typeof gestures === "string" ? "a string; parse JSON first" : typeof gestures;
      throw new TypeError(`gestures must be a list, but is ${gestures === null ? null : given}.`);
    }
    const script = [...gestures];
    script.forEach((gesture, index) => checkWhole(`gestures[${index}].step`, gesture?.step, 0));
    this.#running.reset(script);
  }

  /**
   * Where a world point shows, in CSS pixels from the element's top left corner.
   * @param {ArrayLike<number>} point
   * @returns {{ x: number, y: number }}
   */
  project(point) {
    checkNumbers("A point", point, 3);
    const { camera, placement } = this.#view;
    const { x, y } = projectPoint(camera, intoFrame(placement, point));
    return { x: x + this.clientLeft, y: y + this.clientTop };
  }

  /**
   * The world point at height `z` that shows at a pixel, or null past that height's horizon.
   * @param {{ x: number, y: number }} pixel
   * @returns {[number, number, number] | null}
   */
  unproject({ x, y }, z = 0) {
    checkNumbers("x, y and z", [x, y, z], 3);
    const { camera, placement } = this.#view;
    const pixel = { x: x - this.clientLeft, y: y - this.clientTop };
    const point = floorPoint(camera, pixel, z - placement.origin[2]);
    return point && fromFrame(placement, point);
  }

  /**
   * A point of the simulation, such as `pointOn` gives, in the camera's world.
   * @param {ArrayLike<number>} point
   * @returns {[number, number, number]}
   */
  toWorld(point) {
    checkNumbers("A point", point, 3);
    return fromFrame(this.#running.display.view.placement, point);
  }

  /**
   * The photo and the rig on a new 2D canvas, framed as an element of that size would be.
   * @param {{ width?: number, height?: number, state?: ArrayLike<number>, simulation?: Simulation, time?: number }} [options]
   *   By default the element's own size and the present state. Another `simulation` of the same rig
   *   is drawn with its plan and the hand on it. `time` is seconds into the recording.
   * @returns {HTMLCanvasElement}
   */
  snapshot({ width = this.clientWidth, height = this.clientHeight, state, simulation, time } = {}) {
    const { display, run } = this.#running;
    checkWhole("width", width, 1, LARGEST_SNAPSHOT);
    checkWhole("height", height, 1, LARGEST_SNAPSHOT);
    if (state) checkNumbers("state", state, run?.simulation.state.length ?? 0);
    const { rig, options } = /** @type {Simulation} */ (this.simulation);
    const other = simulation?.options?.rig;
    const isSame = other === options.rig || JSON.stringify(other) === JSON.stringify(options.rig);
    if (simulation !== undefined && !isSame) {
      throw new TypeError(`simulation must be a simulation of this scene's rig, ${rig.name}.`);
    }
    const present = state || simulation ? undefined : run?.moment;
    const moment = time === undefined ? present : run?.momentAt(time);
    const canvas = display.snapshot(
      { width, height },
      state && Array.from(state),
      simulation,
      moment,
    );
    moment?.label(canvas, wordsFor(this).language);
    return canvas;
  }
}
