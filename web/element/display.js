// Keeps the photo and the canvas in step with the element's box, and draws only what has changed.
import { projectPoint } from "../camera/projection.js";
import { drawGrip, drawPlan } from "../scene/annotations.js";
import { createContext } from "../scene/canvas.js";
import { Painter } from "../scene/painter.js";
import { PLAIN_ROOM } from "../scene/room-light.js";
import { createView } from "../scene/view.js";
import { ARM, Hand } from "./hand.js";
import { createPalette } from "./palette.js";
import { PixelRatio } from "./pixel-ratio.js";

/** @import { Size } from "../camera/projection.js" */
/** @import { Vector } from "../camera/vector.js" */
/** @import { Knot } from "../scene/annotations.js" */
/** @import { Palette } from "../scene/colour.js" */
/** @import { Model } from "../scene/parts.js" */
/** @import { Shot, View } from "../scene/view.js" */
/** @import { Photo } from "./pictures.js" */
/** @import { Run } from "./run.js" */
/** @import { Shell } from "./shell.js" */

/**
 * @typedef {object} Subject
 * @property {Run} run
 * @property {Model} model
 * @property {Shot} shot
 * @property {Photo | null} photo
 * @property {HTMLCanvasElement | null} logo
 * @property {string} look
 * @property {boolean} overlay
 */

/** Radians or metres that the rig must move to be drawn again: under a tenth of a pixel. */
const STILL = 2e-4;

export class Display {
  info = { drawCalls: 0, frames: 0, renderer: "none", pixelRatio: 1 };
  pixelRatio = new PixelRatio();
  /** @type {number | undefined} The part that the keyboard acts on, while it has focus. */
  chosen;
  /** Where along the arm it was last taken. */
  armGrip = 1;
  /** @type {Subject | undefined} */
  #subject;
  /** @type {Painter | undefined} */
  #painter;
  /** @type {View | undefined} */
  #view;
  /** @type {Palette | undefined} */
  #palette;
  /** @type {{ state: number[], knots: Knot[] } | undefined} What the canvas shows. */
  #drawn;
  /** @type {{ revision?: number, knots: Knot[] }} */
  #plan = { knots: [] };
  #box = { width: 0, height: 0 };
  #shell;
  #readPalette;

  /** @param {Shell} shell */
  constructor(shell) {
    this.#shell = shell;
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
      this.#painter = subject && new Painter(subject.model, subject.look, subject.logo);
    }
    if (old?.photo !== subject?.photo) {
      old?.photo?.image.remove();
      if (subject?.photo) this.#shell.stage.prepend(subject.photo.image);
    }
    if (!subject) this.#shell.canvas.width = this.#shell.canvas.height = 0;
    this.#subject = subject;
    this.#view = undefined;
    this.invalidate();
  }

  /** Makes the next `draw` draw, even if the rig has not moved. */
  invalidate() {
    this.#palette = this.#drawn = undefined;
    this.#plan = { knots: [] };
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

  get view() {
    const { shot, model, photo } = this.#shown;
    if (!this.#view) {
      this.#view = createView(shot, model, this.#box.width ? this.#box : { width: 1, height: 1 });
      // In percent, so that it stretches with the canvas until both are laid out anew.
      const { photoRect, camera } = this.#view;
      for (const [side, pixels] of Object.entries(photoRect ?? {})) {
        const whole = side === "left" || side === "width" ? camera.width : camera.height;
        photo?.image.style.setProperty(side, `${(100 * pixels) / whole}%`);
      }
    }
    return this.#view;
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

  /** @returns {boolean} Whether there was anything new to draw. */
  draw() {
    if (!this.#subject || !this.#box.width) return false;
    const { run, model } = this.#subject;
    const { canvas } = this.#shell;
    const pixelRatio = this.pixelRatio.choose(this.#box, devicePixelRatio);
    const [width, height] = [this.#box.width, this.#box.height].map((side) =>
      Math.max(1, Math.round(side * pixelRatio)),
    );
    if (canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, { width, height });
      this.#drawn = undefined;
    }

    const [state, knots, drawn] = [run.shownState, this.#knots(), this.#drawn];
    const positions = state.slice(0, state.length / 2);
    const still = drawn && positions.every((value, i) => Math.abs(value - drawn.state[i]) < STILL);
    if (still && drawn.knots.length === knots.length) return false;

    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    context.resetTransform();
    context.clearRect(0, 0, width, height);
    const { view } = this;
    const painted = this.#paint(context, view, state, knots);
    this.#drawGrips(context, new Hand(run.simulation, model, view.camera, state));
    this.#drawn = { state, knots };
    this.info = { ...painted, frames: this.info.frames + 1, pixelRatio };
    return true;
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {View} view
   * @param {number[]} state
   * @param {Knot[]} knots
   */
  #paint(context, view, state, knots) {
    const { run, photo } = this.#shown;
    const palette = (this.#palette ??= this.#readPalette());
    const setting = { view, palette, room: photo?.room ?? PLAIN_ROOM };
    const painted = /** @type {Painter} */ (this.#painter).paint(context, setting, state);
    drawPlan(context, view.camera, palette, knots, run.simulation.time);
    return painted;
  }

  /** The plan to show, as points. They are worked out once for each plan. */
  #knots() {
    const { run, model, overlay } = this.#shown;
    const { simulation } = run;
    const plan = overlay ? simulation.plan : null;
    if (plan?.revision !== this.#plan.revision) {
      const knots = plan?.states.map((state, index) => ({
        time: plan.startTime + index * plan.interval,
        links: model.links.map((_, link) =>
          [0, 1].map((at) => /** @type {Vector} */ (simulation.pointOn(link + 1, at, state))),
        ),
      }));
      this.#plan = { revision: plan?.revision, knots: knots ?? [] };
      this.#drawn = undefined;
    }
    return this.#plan.knots;
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Hand} hand
   */
  #drawGrips(context, hand) {
    const { held } = this.#shown.run;
    const palette = /** @type {Palette} */ (this.#palette);
    if (held?.type === "pull") {
      const spot = { link: held.link, at: held.at ?? 1 };
      drawGrip(context, palette, hand.pixelOf(spot), projectPoint(hand.camera, held.target));
    } else if (held) {
      drawGrip(context, palette, hand.pixelOf({ link: ARM, at: this.armGrip }));
    } else if (this.chosen !== undefined && this.chosen <= hand.model.links.length) {
      const at = this.chosen === ARM ? 0 : 1;
      drawGrip(context, palette, hand.pixelOf({ link: this.chosen, at }));
    }
  }

  /**
   * @param {Size} size
   * @param {number[]} [state] Drawn without the plan, which belongs to the present.
   */
  snapshot(size, state) {
    const { run, shot, model, photo } = this.#shown;
    const context = createContext(size.width, size.height);
    const view = createView(shot, model, size);
    if (photo && view.photoRect) {
      const { left, top, width, height } = view.photoRect;
      context.imageSmoothingQuality = "high";
      context.drawImage(photo.image, left, top, width, height);
    }
    this.#paint(context, view, state ?? run.shownState, state ? [] : this.#knots());
    context.resetTransform();
    return context.canvas;
  }
}
