// Keeps the photo and the canvas in step with the element's box, and draws only what has changed.
import { projectPoint } from "../scene/projection.js";
import { drawCount, drawGrip, drawPlan } from "../scene/annotations.js";
import { createContext } from "../scene/canvas.js";
import { leavesMargins } from "../scene/fit.js";
import { waitForRenderer } from "../scene/gl/renderer.js";
import { isTaken, takeTurn } from "../scene/gl/turns.js";
import { Painter } from "../scene/painter.js";
import { framesOf } from "../scene/parts.js";
import { drawPhoto } from "../scene/photo.js";
import { PLAIN_ROOM } from "../scene/room-light.js";
import { baseBounds, rigPosition, showsRig } from "../scene/framing.js";
import { createView, screenBounds } from "../scene/view.js";
import { Backdrop } from "./backdrop.js";
import { ARM, Hand } from "./hand.js";
import { zoomOf } from "./layout.js";
import { createPalette } from "./palette.js";
import { Quality } from "./quality.js";

/** @import { Size } from "../scene/projection.js" */
/** @import { Vector } from "../engine/geometry.js" */
/** @import { Knot } from "../scene/annotations.js" */
/** @import { Palette } from "../scene/colour.js" */
/** @import { Shading } from "../scene/painter.js" */
/** @import { Shot, View } from "../scene/view.js" */
/** @import { Photo } from "./pictures.js" */
/** @import { Run } from "./run.js" */
/** @import { Shell } from "./shell.js" */
/** @import { Model, Moment, Simulation } from "./types.js" */

/**
 * @typedef {object} Subject
 * @property {Run} run
 * @property {Model} model
 * @property {Shot} shot
 * @property {Photo | null} photo
 * @property {import("furiko/foreground").Foreground | null} foreground
 * @property {HTMLCanvasElement | null} logo
 * @property {string} look
 * @property {boolean} overlay
 */

/** Radians or metres that the rig must move to be drawn again: under a tenth of a pixel. */
const STILL = 2e-4;
/** After a frame that took over so many seconds, so many frames of a moving rig are drawn ahead. */
const SLOW = { seconds: 0.04, frames: 4 };

/** Pixels along the longer side of a printed picture: 250 to the inch across a page. */
const PAPER_SIZE = 2000;
/** Stands in for the box of an element that is hidden. */
const USUAL_BOX = { width: 640, height: 400 };

/** @type {Knot[]} */
const NO_KNOTS = [];
/** @type {WeakMap<object, Knot[]>} They are worked out once for each plan. */
const knotsOfPlans = new WeakMap();

export class Display {
  info = { drawCalls: 0, frames: 0, renderer: "none", pixelRatio: 1, quality: "full" };
  quality = new Quality();
  /** @type {number | undefined} The part that the keyboard acts on, while it has focus. */
  chosen;
  /** Where along the arm it was last taken. */
  armGrip = 1;
  countsPokes = false;
  /** Whether a frame is being drawn ahead. Until it is done, the canvas stays as it is. */
  waits = false;
  /** Seconds that the last frame took to draw. */
  cost = 0;
  /** @type {number | undefined} Those of the frame that was drawn ahead, while it can be copied. */
  #ahead;
  /** Frames that are still to be drawn ahead. */
  #wary = 0;
  #onAhead;
  /** @type {Subject | undefined} */
  #subject;
  /** @type {Painter | undefined} */
  #painter;
  /** @type {View | undefined} */
  #view;
  /** @type {Palette | undefined} */
  #palette;
  /** @type {{ state: number[], knots: Knot[], pokes: number, moment?: Moment } | undefined} What the canvas shows. */
  #drawn;
  /** @type {Shading | undefined} How the present painter last drew. */
  #drawnAs;
  #box = { width: 0, height: 0 };
  /** @type {number | undefined} */
  #magnification;
  #shell;
  #backdrop;
  #readPalette;

  /**
   * @param {Shell} shell
   * @param {() => void} onAhead Called when the wait for a frame ends. It should `draw` at once.
   */
  constructor(shell, onAhead) {
    this.#onAhead = onAhead;
    this.#shell = shell;
    this.#backdrop = new Backdrop(shell.stage);
    this.#readPalette = createPalette(shell.probes);
  }

  /** @param {Subject | undefined} subject Without one, it frees all that it holds. */
  show(subject) {
    const old = this.#subject;
    if (
      old?.model !== subject?.model ||
      old?.look !== subject?.look ||
      old?.logo !== subject?.logo
    ) {
      this.#painter?.dispose();
      this.#drawnAs = undefined;
      this.#painter = subject && new Painter(subject.model, subject.look, subject.logo);
    }
    this.#backdrop.show(subject?.photo);
    if (!subject) this.#shell.canvas.width = this.#shell.canvas.height = 0;
    this.#subject = subject;
    this.#view = undefined;
    this.invalidate();
  }

  /** Makes the next `draw` draw, even if the rig has not moved. */
  invalidate() {
    this.#palette = this.#drawn = this.#magnification = undefined;
  }

  /** Takes the stage's size from the layout, untouched by CSS transforms. */
  measure() {
    const { stage } = this.#shell;
    const { width, height } = getComputedStyle(stage);
    const box = { width: parseFloat(width), height: parseFloat(height) };
    if (!stage.offsetWidth || !stage.offsetHeight) box.width = box.height = 0;
    if (box.width === this.#box.width && box.height === this.#box.height) return;
    this.#box = box;
    this.#view = this.#drawn = undefined;
  }

  get #shown() {
    return /** @type {Subject} */ (this.#subject);
  }

  /**
   * Without a photo, a camera that misses the rig would leave an empty box, so it is not used.
   * @param {Size} box
   */
  #viewIn(box) {
    const { shot, model, photo } = this.#shown;
    const view = createView(shot, model, box);
    if (photo || showsRig(view.camera, model)) return view;
    return createView({ ...shot, position: undefined, target: undefined }, model, box);
  }

  get view() {
    if (!this.#view) {
      this.#view = this.#viewIn(this.#box.width ? this.#box : { width: 1, height: 1 });
      if (this.#box.width) this.#backdrop.place(this.#view);
    }
    return this.#view;
  }

  /** Whether the camera looks past the rig. */
  get missesRig() {
    const { shot, model, photo } = this.#shown;
    const box = photo ?? (this.#box.width ? this.#box : USUAL_BOX);
    return !showsRig(createView(shot, model, box).camera, model);
  }

  /** Where the rig meets the floor, or null if it does not show. */
  get base() {
    const [{ camera }, { model }] = [this.view, this.#shown];
    return showsRig(camera, model) ? baseBounds(camera, model) : null;
  }

  get bounds() {
    return screenBounds(this.view.camera, this.#shown.model.hull);
  }

  /** How much the page's transforms and zoom enlarge it, in steps that spare the canvas. */
  #measureMagnification() {
    const { width, height } = this.#shell.stage.getBoundingClientRect();
    const scale = Math.min(width / this.#box.width, height / this.#box.height) || 1;
    // Safari leaves zoom out of that rectangle.
    return Math.max(1, Math.ceil(4 * Math.max(scale, zoomOf(this.#shell.stage)) - 0.1) / 4);
  }

  /** The rig as it is drawn now, for gestures. */
  hand() {
    const subject = this.#subject;
    if (!subject || !this.#box.width) return undefined;
    return new Hand(
      subject.run.simulation,
      subject.model,
      this.view.camera,
      subject.run.shownState,
    );
  }

  get #canvasSize() {
    this.#magnification ??= this.#measureMagnification();
    const pixelRatio = this.quality.pixelRatio(this.#box, devicePixelRatio, this.#magnification);
    const [width, height] = [this.#box.width, this.#box.height].map((side) =>
      Math.max(1, Math.round(side * pixelRatio)),
    );
    return { width, height, pixelRatio };
  }

  /** Whether the canvas has yet to show this rig in this look and quality. */
  get isBehind() {
    return this.#drawnAs !== this.quality.shading;
  }

  /**
   * Draws the frame ahead where it would block the page. A hidden scene draws one pixel, so that
   * its shaders are there when it shows.
   * @param {boolean} [mayLag] Whether a frame that is merely slow counts too.
   * @returns {boolean} Whether it can be drawn now.
   */
  prepare(mayLag) {
    if (!this.#painter) return true;
    if (this.waits) return false;
    const gpu = this.#painter.gpuFor(this.quality.shading);
    const blocks = this.#ahead === undefined && (isTaken() || (mayLag && this.#wary > 0));
    this.waits = gpu === "cold" || (gpu === "warm" && Boolean(blocks));
    if (!this.waits) return true;
    takeTurn(this.#rehearsal(), (seconds) => {
      [this.waits, this.#ahead] = [false, seconds];
      this.#onAhead();
      this.#ahead = undefined;
    });
    return false;
  }

  *#rehearsal() {
    yield* (
      this.#painter?.rehearsal(this.quality.shading, () => {
        const { run, model } = this.#shown;
        const frames = framesOf(model, run.simulation.poses(run.shownState));
        return [this.#canvasSize, this.#settingFor(this.view), frames];
      }) ?? []
    );
  }

  /** @param {boolean} [mayLag] As for `prepare`. */
  draw(mayLag) {
    if (!this.#subject || !this.#box.width) return;
    const start = performance.now();
    const { run, model } = this.#subject;
    // The view places the photo too, which need not wait.
    const [{ canvas }, { view }] = [this.#shell, this];
    const { width, height, pixelRatio } = this.#canvasSize;
    const fits = canvas.width === width && canvas.height === height;
    const [state, knots, drawn] = [run.shownState, this.#knots(run.simulation), this.#drawn];
    const { moment } = run;
    const pokes = this.countsPokes ? run.freshPokes : [];
    const positions = state.slice(0, run.simulation.rig.positions.length);
    const still = drawn && positions.every((value, i) => Math.abs(value - drawn.state[i]) < STILL);
    const isSame = still && drawn.knots === knots && drawn.pokes === pokes.length;
    if ((fits && isSame && drawn.moment === moment && !this.isBehind) || !this.prepare(mayLag))
      return;

    if (!fits) Object.assign(canvas, { width, height });
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    context.resetTransform();
    context.clearRect(0, 0, width, height);
    const shading = (this.#drawnAs = this.quality.shading);
    const painted = this.#paint(context, view, state, moment ?? run.simulation, shading);
    if (this.quality.doubts && painted.drawCalls) waitForRenderer();
    const hand = new Hand(run.simulation, model, view.camera, state);
    this.#drawGrip(context, hand, this.chosen);
    model.links.forEach((_, index) => {
      const waiting = pokes.filter(({ link }) => link === index + 1);
      if (waiting[0]) drawCount(context, this.#colours, hand.pixelOf(waiting[0]), waiting.length);
    });
    this.#drawn = { state, knots, pokes: pokes.length, moment };
    this.info = { ...painted, frames: this.info.frames + 1, pixelRatio, quality: shading };
    this.cost = (this.#ahead ?? 0) + (performance.now() - start) / 1000;
    this.#wary = this.cost > SLOW.seconds ? SLOW.frames : this.#wary - 1;
  }

  get #colours() {
    return (this.#palette ??= this.#readPalette());
  }

  /** @param {View} view */
  #settingFor(view) {
    return { view, palette: this.#colours, room: this.#shown.photo?.room ?? PLAIN_ROOM };
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {View} view
   * @param {number[]} state
   * @param {Simulation | Moment} [source] Whose plan or prediction to show.
   * @param {Shading} [shading]
   */
  #paint(context, view, state, source, shading) {
    const [planner, moment] = source && "label" in source ? [undefined, source] : [source];
    const palette = this.#colours;
    const { run, foreground, model } = this.#shown;
    const frames = framesOf(model, (planner ?? run.simulation).poses(state));
    const setting = this.#settingFor(view);
    const painted = /** @type {Painter} */ (this.#painter).paint(context, setting, frames, shading);
    if (planner) drawPlan(context, view.camera, palette, this.#knots(planner), planner.time);
    if (planner) model.annotate?.(context, view.camera, palette, planner, this.#shown);
    moment?.annotate(context, view.camera, model);
    foreground?.hide(context, view, model, frames);
    return painted;
  }

  /**
   * The plan to show, as points.
   * @param {Simulation} simulation
   */
  #knots(simulation) {
    const { model, overlay } = this.#shown;
    const plan = overlay && simulation.plan;
    if (!plan) return NO_KNOTS;
    const knots =
      knotsOfPlans.get(plan) ??
      plan.states.map((state, index) => ({
        time: plan.startTime + index * plan.interval,
        links: model.links.map((_, link) =>
          [0, 1].map((at) => /** @type {Vector} */ (simulation.pointOn(link + 1, at, state))),
        ),
      }));
    knotsOfPlans.set(plan, knots);
    return knots;
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Hand} hand
   * @param {number} [chosen]
   */
  #drawGrip(context, hand, chosen) {
    const { held } = hand.simulation;
    const palette = this.#colours;
    if (held?.type === "pull") {
      const spot = { link: held.link, at: held.at ?? 1 };
      drawGrip(context, palette, hand.pixelOf(spot), projectPoint(hand.camera, held.target));
    } else if (held) {
      drawGrip(context, palette, hand.pixelOf({ link: ARM, at: this.armGrip }));
    } else if (chosen !== undefined && hand.parts.includes(chosen)) {
      drawGrip(context, palette, hand.pixelOf({ link: chosen, at: chosen === ARM ? 0 : 1 }));
    }
  }

  /** Paper is laid out anew with no chance to draw, so this picture suits a box of any shape. */
  forPaper() {
    const { shot, model, photo } = this.#shown;
    const { photoRect } = this.view;
    const crops = photo && !(this.#box.width && photoRect && leavesMargins(photoRect, this.#box));
    const shape = crops ? photo : this.#box.width ? this.#box : USUAL_BOX;
    const scale = PAPER_SIZE / Math.max(shape.width, shape.height);
    const size = { width: Math.ceil(shape.width * scale), height: Math.ceil(shape.height * scale) };
    const canvas = this.snapshot(size, undefined, undefined, this.#shown.run.moment);
    canvas.style.objectFit = crops ? "cover" : "contain";
    if (crops)
      canvas.style.objectPosition = rigPosition(createView(shot, model, size).camera, model);
    return canvas;
  }

  /**
   * @param {Size} size
   * @param {number[]} [state] Drawn without the plan, which belongs to the present.
   * @param {Simulation} [other] Drawn in place of the scene's own.
   * @param {Moment} [moment] Drawn in place of either.
   */
  snapshot(size, state, other, moment) {
    const { run, model, photo } = this.#shown;
    const context = createContext(size.width, size.height);
    const view = this.#viewIn(size);
    // While it is hidden, nothing tells of a change of colour.
    this.#palette = undefined;
    const shown = moment?.state ?? state ?? other?.state ?? run.shownState;
    this.#paint(context, view, shown, moment ?? (state ? undefined : (other ?? run.simulation)));
    if (other && !state) this.#drawGrip(context, new Hand(other, model, view.camera, shown));
    context.resetTransform();
    if (!photo || !view.photoRect) return context.canvas;
    const whole = createContext(size.width, size.height);
    drawPhoto(whole, photo, view.photoRect);
    whole.drawImage(context.canvas, 0, 0);
    return whole.canvas;
  }
}
