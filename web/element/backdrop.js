// The photo behind the rig: its own `<img>` while that covers the stage, and else a canvas.
import { createContext } from "../scene/canvas.js";
import { leavesMargins } from "../scene/fit.js";
import { cropPosition } from "../scene/framing.js";
import { drawPhoto } from "../scene/photo.js";

/** @import { View } from "../scene/view.js" */
/** @import { Photo } from "./pictures.js" */

export class Backdrop {
  /** @type {Photo | null | undefined} */
  #photo;
  /** @type {HTMLElement | undefined} */
  #layer;
  /** The place that the canvas was drawn for. */
  #drawn = "";
  #stage;

  /** @param {HTMLElement} stage */
  constructor(stage) {
    this.#stage = stage;
  }

  /** @param {Photo | null | undefined} photo */
  show(photo) {
    if (photo === this.#photo) return;
    this.#photo = photo;
    this.#use(photo?.image);
  }

  /** @param {View} view */
  place({ photoRect, camera }) {
    const photo = this.#photo;
    if (!photo || !photoRect) return;
    photo.image.style.objectPosition = cropPosition(photoRect, camera);
    if (!leavesMargins(photoRect, camera)) return this.#use(photo.image);

    // The photo has no finer detail than its own pixels.
    const ratio = Math.min(
      Math.max(2, devicePixelRatio),
      Math.max(1, photo.width / photoRect.width),
    );
    const sides = [...Object.values(photoRect), camera.width, camera.height];
    const [left, top, width, height, ...box] = sides.map((side) => side * ratio);
    if (this.#drawn === `${sides}`) return;
    const context = createContext(Math.ceil(box[0]), Math.ceil(box[1]));
    drawPhoto(context, photo, { left, top, width, height });
    context.canvas.ariaHidden = "true";
    this.#use(context.canvas, `${sides}`);
  }

  /** @param {HTMLElement | undefined} layer */
  #use(layer, drawn = "") {
    if (layer === this.#layer) return;
    this.#layer?.remove();
    if (layer) this.#stage.prepend(layer);
    [this.#layer, this.#drawn] = [layer, drawn];
  }
}
