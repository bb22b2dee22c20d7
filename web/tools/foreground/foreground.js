// Rubs out what the photo's things hide. The photo lies under the rig's canvas, and so shows through.
import { floorPoint } from "../../scene/projection.js";
import { checkSize, readForeground } from "./file.js";

/** @import { Size } from "../../scene/projection.js" */
/** @import { Model } from "../../scene/parts.js" */
/** @import { View } from "../../scene/view.js" */
/** @import { ForegroundFile, Thing } from "./file.js" */

/** A resized photo's sides are rounded, which changes its proportions by less than this share. */
const SAME_SHAPE = 0.02;

/**
 * Whether the thing is nearer than a point of the rig's frame. It counts as a board that stands
 * upright on its foot, and faces the camera.
 * @param {Thing} thing
 * @param {Size} photo The file's.
 * @param {View} view With a photo.
 * @param {ArrayLike<number>} point
 */
export function standsBefore({ foot, footHeight }, photo, { camera, photoRect, placement }, point) {
  if (!foot || !photoRect) return true;
  const pixel = {
    x: photoRect.left + (foot[0] / photo.width) * photoRect.width,
    y: photoRect.top + (foot[1] / photo.height) * photoRect.height,
  };
  const spot = floorPoint(camera, pixel, footHeight - placement.origin[2]);
  if (!spot) return false;
  const [x, y] = [0, 1].map((i) => (point[i] - spot[i]) * (spot[i] - camera.position[i]));
  return x + y > 0;
}

/** @param {number[][]} outlines */
const pathOf = (outlines) =>
  new Path2D(outlines.map((outline) => `M${outline.join(" ")}Z`).join(""));

export class Foreground {
  #file;
  #paths;

  /** @param {ForegroundFile} file */
  constructor(file) {
    this.#file = file;
    this.#paths = file.things.map(({ outlines }) => pathOf(outlines));
  }

  /**
   * Why it cannot belong to that photo, or "".
   * @param {Size} photo
   */
  misfit({ width, height }) {
    const own = this.#file.photo;
    if (Math.abs(Math.log((width / height) * (own.height / own.width))) < SAME_SHAPE) return "";
    return (
      `foreground was drawn on a photo of ${own.width} × ${own.height}, ` +
      `and does not fit this one of ${width} × ${height}.`
    );
  }

  /**
   * The whole rig is before or behind each thing, by where its base is.
   * @param {CanvasRenderingContext2D} context Holds the rig alone, and is scaled to the view's pixels.
   * @param {View} view
   * @param {Model} model
   * @param {{ origin: [number, number, number] }[]} frames Of the model's bodies.
   */
  hide(context, view, model, frames) {
    const { photo, things } = this.#file;
    if (!view.photoRect) return;
    const { left, top, width, height } = view.photoRect;
    const { origin } = frames[model.bodies.findIndex((parts) => parts.length > 0)];
    context.save();
    context.transform(width / photo.width, 0, 0, height / photo.height, left, top);
    Object.assign(context, {
      globalCompositeOperation: "destination-out",
      globalAlpha: 1,
      fillStyle: "#000",
    });
    things.forEach((thing, index) => {
      if (standsBefore(thing, photo, view, origin)) context.fill(this.#paths[index], "evenodd");
    });
    context.restore();
  }
}

/** @param {string} url */
export async function fetchForeground(url) {
  // A strict policy would not let it be fetched.
  const [, inline] = /^data:application\/json,(.*)/s.exec(url) ?? [];
  if (inline)
    return new Foreground(readForeground(new TextEncoder().encode(decodeURIComponent(inline))));
  const response = await fetch(url).catch((cause) => {
    throw new Error("It is blocked, or from another origin without CORS.", { cause });
  });
  if (!response.ok) throw new Error(`The server answered ${response.status}.`);
  checkSize(Number(response.headers.get("content-length")));
  return new Foreground(readForeground(await response.arrayBuffer()));
}
