// Places a photo in a box so that the rig shows whole, and fills what the photo then leaves bare.
import { coverCrop } from "./crop.js";
import { clamp } from "../engine/geometry.js";
import { createContext, drawSmoothly } from "./canvas.js";

/** @import { Rect } from "./crop.js" */
/** @import { Size } from "./projection.js" */

/** What a crop leaves around the rig, as a share of the rig's height. */
const MARGIN = 0.05;
/** The margin grows in over this much of zooming out, so that nothing jumps as a box shrinks. */
const EASING = 0.15;
/** Cells of the blur along the photo's longer side, and the share of it that fades into the blur. */
const BLUR = { cells: 14, fade: 0.06 };

/**
 * Where the photo lies in the box. It covers the box, unless that would cut the rig.
 * @param {Size} photo
 * @param {Size} box
 * @param {Rect | null} rig In the photo's pixels.
 * @param {boolean} mayZoomOut
 * @returns {Rect}
 */
export function fitPhoto(photo, box, rig, mayZoomOut) {
  const margin = MARGIN * (rig?.height ?? 0);
  const kept = rig && {
    left: rig.left - margin,
    top: rig.top - margin,
    width: rig.width + 2 * margin,
    height: rig.height + 2 * margin,
  };
  /** The scale at which as much of it as the photo holds fits the box. */
  const scaleFor = (/** @type {Rect} */ { left, top, width, height }) =>
    Math.min(
      box.width / (clamp(left + width, 0, photo.width) - clamp(left, 0, photo.width)),
      box.height / (clamp(top + height, 0, photo.height) - clamp(top, 0, photo.height)),
    );

  let { scale, left, top } = coverCrop(photo, box, kept);
  const tight = rig && mayZoomOut ? scaleFor(rig) : Infinity;
  if (kept && tight < scale * (1 - 1e-9)) {
    scale = tight + (scaleFor(kept) - tight) * Math.min(1, (1 - tight / scale) / EASING);
    // Crop the part of the box that the photo still covers, and centre that.
    const width = Math.min(box.width, photo.width * scale);
    const height = Math.min(box.height, photo.height * scale);
    ({ left, top } = coverCrop(photo, { width, height }, kept));
    left += (box.width - width) / 2;
    top += (box.height - height) / 2;
  }
  return { left, top, width: photo.width * scale, height: photo.height * scale };
}

/** @param {Rect} place */
export const leavesMargins = ({ left, top }) => Math.max(left, top) > 1e-6;

/**
 * Draws the photo on an empty canvas. At a margin it fades into a blurred mirror image of itself,
 * which carries its colours on with no seam.
 * @param {CanvasRenderingContext2D} context
 * @param {Size & { image: CanvasImageSource }} photo
 * @param {Rect} place In the canvas's pixels.
 */
export function drawPhoto(context, photo, place) {
  drawSmoothly(context, photo.image, photo, place);
  if (!leavesMargins(place)) return;
  const { left, top, width, height } = place;
  const { canvas } = context;
  const atSides = left > top;

  const fade = Math.min(BLUR.fade, atSides ? left / width : top / height);
  const veil = atSides
    ? context.createLinearGradient(left, 0, left + width, 0)
    : context.createLinearGradient(0, top, 0, top + height);
  [0, fade, 1 - fade, 1].forEach((at, i) => veil.addColorStop(at, i % 3 ? "#0000" : "#000"));
  context.save();
  context.globalCompositeOperation = "destination-out";
  context.fillStyle = veil;
  context.fillRect(0, 0, canvas.width, canvas.height);

  // Safari's canvas has no filter. Shrinking, and then doubling step by step, blurs anywhere.
  const blurred = [4, 1, 2, 4, 8].reduce((picture, times, step) => {
    const cell = Math.max(width, height) / BLUR.cells / times;
    const small = {
      left: 0,
      top: 0,
      width: Math.ceil(width / cell),
      height: Math.ceil(height / cell),
    };
    const next = createContext(small.width, small.height);
    drawSmoothly(next, picture, step ? small : photo, small);
    return next.canvas;
  }, photo.image);
  context.globalCompositeOperation = "destination-over";
  context.drawImage(blurred, left, top, width, height);
  // Each mirror image reaches a pixel under the photo, and is stretched where the margin is wider.
  const [start, span] = atSides ? [left, width] : [top, height];
  const stretch = Math.max(1, (2 * start) / span + 0.1);
  for (const edge of [0, 1]) {
    const shift = start + edge * span + 1 - 2 * edge + stretch * (start + edge * span);
    if (atSides) context.setTransform(-stretch, 0, 0, 1, shift, 0);
    else context.setTransform(1, 0, 0, -stretch, 0, shift);
    context.drawImage(blurred, left, top, width, height);
  }
  context.restore();
}
