import { clamp } from "../engine/geometry.js";
import { GlDrawing } from "./gl/drawing.js";
import { sharedRenderer } from "./gl/renderer.js";
import { LineDrawing } from "./line-drawing.js";
import { withSign } from "./parts.js";
import { screenBounds } from "./view.js";

/** @import { Palette } from "./colour.js" */
/** @import { Frame } from "../engine/geometry.js" */
/** @import { Model } from "./parts.js" */
/** @import { RoomLight } from "./room-light.js" */
/** @import { View } from "./view.js" */

/**
 * @typedef {object} Picture All that one frame of a model depends on.
 * @property {View} view
 * @property {Frame[]} frames
 * @property {Palette} palette
 * @property {RoomLight} room
 * @property {HTMLCanvasElement | null} logo
 * @property {number} lineWidth CSS pixels.
 */

/**
 * "plain" has fewer facets, and of the rig only its base takes shadows. "lines" is the line drawing
 * without WebGL.
 * @typedef {"full" | "plain" | "lines"} Shading
 */

/** Draws one model in one look onto 2D canvases, with WebGL where there is any. */
export class Painter {
  /** @type {Partial<Record<Shading, GlDrawing>>} An export may want another than the screen. */
  #drawings = {};
  /** @type {LineDrawing | undefined} */
  #fallback;
  #model;
  #look;
  #logo;

  /**
   * @param {Model} model
   * @param {string} look
   * @param {HTMLCanvasElement | null} logo
   */
  constructor(model, look, logo) {
    this.#model = logo ? withSign(model, logo.width / logo.height) : model;
    this.#look = look;
    this.#logo = logo;
  }

  /**
   * Draws over what the canvas holds, and leaves its context scaled to the view's pixels.
   * @param {CanvasRenderingContext2D} context
   * @param {Pick<Picture, "view" | "palette" | "room">} setting
   * @param {Frame[]} frames Of the model's bodies.
   * @param {Shading} [shading]
   * @returns {{ renderer: "webgl" | "canvas", drawCalls: number }}
   */
  paint(context, setting, frames, shading = "full") {
    const { camera } = setting.view;
    const hull = this.#model.near?.(frames) ?? this.#model.hull;
    const rigHeight = screenBounds(camera, hull)?.height ?? Infinity;
    const picture = {
      ...setting,
      frames,
      logo: this.#logo,
      lineWidth: clamp(rigHeight / 240, 1, 2.5),
    };
    const { width, height } = context.canvas;

    const renderer = shading === "lines" ? undefined : sharedRenderer();
    if (Object.values(this.#drawings).some((old) => renderer && old.renderer !== renderer))
      this.dispose();
    const gl =
      renderer &&
      (this.#drawings[shading] ??= new GlDrawing(
        renderer,
        this.#model,
        this.#look,
        this.#logo,
        shading === "plain",
      ));
    context.resetTransform();
    const drawCalls = gl?.draw(context, picture) ?? 0;
    context.scale(width / camera.width, height / camera.height);
    if (gl) return { renderer: "webgl", drawCalls };

    this.#fallback ??= new LineDrawing(this.#model);
    this.#fallback.draw(context, picture);
    return { renderer: "canvas", drawCalls };
  }

  dispose() {
    for (const drawing of Object.values(this.#drawings)) drawing.dispose();
    this.#drawings = {};
  }
}
