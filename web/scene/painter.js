import { clamp } from "../engine/geometry.js";
import { GlDrawing } from "./gl/drawing.js";
import { isUntried, sharedRenderer } from "./gl/renderer.js";
import { LineDrawing } from "./line-drawing.js";
import { withSign } from "./parts.js";
import { screenBounds } from "./view.js";

/** @import { Palette } from "./colour.js" */
/** @import { Frame } from "../engine/geometry.js" */
/** @import { Model } from "./parts.js" */
/** @import { Size } from "./projection.js" */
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

/** @typedef {Pick<Picture, "view" | "palette" | "room">} Setting */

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

  /** @param {Shading} shading */
  #drawingFor(shading) {
    const renderer = shading === "lines" ? undefined : sharedRenderer();
    if (!renderer) return undefined;
    if (Object.values(this.#drawings).some((old) => old.renderer !== renderer)) this.dispose();
    const plain = shading === "plain";
    return (this.#drawings[shading] ??= new GlDrawing(
      renderer,
      this.#model,
      this.#look,
      this.#logo,
      plain,
    ));
  }

  /**
   * @param {Setting} setting
   * @param {Frame[]} frames
   * @returns {Picture}
   */
  #pictureOf(setting, frames) {
    const hull = this.#model.near?.(frames) ?? this.#model.hull;
    const rigHeight = screenBounds(setting.view.camera, hull)?.height ?? Infinity;
    return { ...setting, frames, logo: this.#logo, lineWidth: clamp(rigHeight / 240, 1, 2.5) };
  }

  /**
   * Whether `paint` would need no GPU, would wait for its shaders, or for its picture alone.
   * @param {Shading} shading
   */
  gpuFor(shading) {
    if (shading !== "lines" && isUntried()) return "cold";
    const drawing = this.#drawingFor(shading);
    return !drawing ? "none" : drawing.isWarm ? "warm" : "cold";
  }

  /**
   * The steps that draw a picture ahead, so that `paint` has only to copy it.
   * @param {Shading} shading
   * @param {() => [canvas: Size, setting: Setting, frames: Frame[]]} sample
   */
  rehearsal(shading, sample) {
    return this.#drawingFor(shading)?.rehearsal(() => {
      const [canvas, setting, frames] = sample();
      return [canvas, this.#pictureOf(setting, frames)];
    });
  }

  /**
   * Draws over what the canvas holds, and leaves its context scaled to the view's pixels.
   * @param {CanvasRenderingContext2D} context
   * @param {Setting} setting
   * @param {Frame[]} frames Of the model's bodies.
   * @param {Shading} [shading]
   * @returns {{ renderer: "webgl" | "canvas", drawCalls: number }}
   */
  paint(context, setting, frames, shading = "full") {
    const [{ camera }, { width, height }] = [setting.view, context.canvas];
    const picture = this.#pictureOf(setting, frames);
    context.resetTransform();
    const drawCalls = this.#drawingFor(shading)?.draw(context, picture);
    context.scale(width / camera.width, height / camera.height);
    if (drawCalls !== undefined) return { renderer: "webgl", drawCalls };

    this.#fallback ??= new LineDrawing(this.#model);
    this.#fallback.draw(context, picture);
    return { renderer: "canvas", drawCalls: 0 };
  }

  dispose() {
    for (const drawing of Object.values(this.#drawings)) drawing.dispose();
    this.#drawings = {};
  }
}
