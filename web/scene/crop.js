import { clamp } from "../engine/geometry.js";

/** @import { Size } from "./projection.js" */
/** @typedef {{ left: number, top: number, width: number, height: number }} Rect */

/**
 * Scales a photo to cover a box. The crop is centred, then moved as little as keeps `keepRect` in
 * view, or centred on it where it cannot fit. The photo's pixel (x, y) lands on the box's
 * (left + scale·x, top + scale·y), so `left` and `top` are never positive.
 * @param {Size} photoSize
 * @param {Size} boxSize
 * @param {Rect | null} [keepRect] In the photo's pixels.
 * @returns {{ scale: number, left: number, top: number }}
 */
export function coverCrop(photoSize, boxSize, keepRect) {
  const scale = Math.max(boxSize.width / photoSize.width, boxSize.height / photoSize.height);
  const keep = keepRect ?? {
    left: photoSize.width / 2,
    top: photoSize.height / 2,
    width: 0,
    height: 0,
  };
  const [left, top] = [
    [photoSize.width * scale, boxSize.width, keep.left, keep.width],
    [photoSize.height * scale, boxSize.height, keep.top, keep.height],
  ].map(([photo, box, start, length]) => {
    const wanted = offsetToShow((box - photo) / 2, box, start * scale, (start + length) * scale);
    return clamp(wanted, box - photo, 0);
  });
  return { scale, left, top };
}

/**
 * Along one axis, in the box's pixels: the offset nearest to `wanted` that shows the photo from
 * `low` to `high`, or that centres this stretch where it cannot fit.
 * @param {number} wanted
 * @param {number} box
 * @param {number} low
 * @param {number} high
 */
export function offsetToShow(wanted, box, low, high) {
  const [least, most] = [-low, box - high];
  return least > most ? (least + most) / 2 : clamp(wanted, least, most);
}
