// Draws a photo in its place, and fills what it leaves bare.
import { createContext, drawSmoothly } from "./canvas.js";
import { leavesMargins, marginsOf } from "./fit.js";

/** @import { Rect } from "./crop.js" */
/** @import { Size } from "./projection.js" */
/** @typedef {Size & { image: CanvasImageSource }} Photo */

/** Cells of the blur along the photo's longer side, and the share of it that fades into the blur. */
const BLUR = { cells: 14, fade: 0.06 };

/**
 * Safari's canvas has no filter. Shrinking, and then doubling step by step, blurs anywhere.
 * @type {(photo: Photo) => CanvasImageSource}
 */
const blurred = (photo) =>
  [4, 1, 2, 4, 8].reduce((picture, times, step) => {
    const cell = Math.max(photo.width, photo.height) / BLUR.cells / times;
    const [width, height] = [photo.width, photo.height].map((side) => Math.ceil(side / cell));
    const small = { left: 0, top: 0, width, height };
    const next = createContext(width, height);
    drawSmoothly(next, picture, step ? small : photo, small);
    return next.canvas;
  }, photo.image);

/**
 * The scale and the shift, along one axis, of the photo and of its mirror image in each margin. A
 * mirror image reaches a pixel under the photo, and is stretched where the margin is wide.
 * @type {(start: number, span: number, margins: number[]) => number[][]}
 */
const tilesAlong = (start, span, margins) => [
  [1, 0],
  ...margins.flatMap((margin, side) => {
    const [edge, stretch] = [start + side * span, Math.max(1, (2 * margin) / span + 0.1)];
    return margin > 0 ? [[-stretch, edge + 1 - 2 * side + stretch * edge]] : [];
  }),
];

/**
 * Draws the photo on an empty canvas. At a margin it fades into a blurred mirror image of itself,
 * which carries its colours on with no seam.
 * @param {CanvasRenderingContext2D} context
 * @param {Photo} photo
 * @param {Rect} place In the canvas's pixels.
 */
export function drawPhoto(context, photo, place) {
  drawSmoothly(context, photo.image, photo, place);
  const { left, top, width, height } = place;
  const { canvas } = context;
  if (!leavesMargins(place, canvas)) return;
  const [across, down] = marginsOf(place, canvas);

  context.save();
  context.globalCompositeOperation = "destination-out";
  /** @type {(veil: CanvasGradient, span: number, margins: number[]) => void} */
  function fade(veil, span, margins) {
    margins.forEach((margin, side) => {
      if (!margin) return;
      veil.addColorStop(side, "#000");
      veil.addColorStop(Math.abs(side - Math.min(BLUR.fade, margin / span)), "#0000");
    });
    context.fillStyle = veil;
    context.fillRect(0, 0, canvas.width, canvas.height);
  }
  fade(context.createLinearGradient(left, 0, left + width, 0), width, across);
  fade(context.createLinearGradient(0, top, 0, top + height), height, down);

  context.globalCompositeOperation = "destination-over";
  const blur = blurred(photo);
  for (const [scaleX, shiftX] of tilesAlong(left, width, across)) {
    for (const [scaleY, shiftY] of tilesAlong(top, height, down)) {
      context.setTransform(scaleX, 0, 0, scaleY, shiftX, shiftY);
      context.drawImage(blur, left, top, width, height);
    }
  }
  context.restore();
}
