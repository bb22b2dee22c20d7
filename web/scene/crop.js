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
  return {
    scale,
    left: offset(photoSize.width * scale, boxSize.width, keep.left * scale, keep.width * scale),
    top: offset(photoSize.height * scale, boxSize.height, keep.top * scale, keep.height * scale),
  };
}

/**
 * Along one axis, in the box's pixels.
 * @param {number} photo
 * @param {number} box
 * @param {number} keepStart
 * @param {number} keepLength
 */
function offset(photo, box, keepStart, keepLength) {
  const flushWithStart = -keepStart;
  const flushWithEnd = box - keepStart - keepLength;
  const wanted =
    keepLength > box
      ? (flushWithStart + flushWithEnd) / 2
      : clamp((box - photo) / 2, flushWithStart, flushWithEnd);
  return clamp(wanted, box - photo, 0);
}
