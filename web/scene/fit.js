// Places a photo in a box so that the rig shows whole.
import { coverCrop, offsetToShow } from "./crop.js";
import { clamp } from "../engine/geometry.js";

/** @import { Rect } from "./crop.js" */
/** @import { Size } from "./projection.js" */

/** What a crop leaves around the rig, as a share of the rig's height. */
const MARGIN = 0.05;
/** The margin grows in over this much of zooming out, so that nothing jumps as a box shrinks. */
const EASING = 0.15;
/** A rig over this many times the photo's size is a close-up, and the photo is not shrunk for it. */
const CLOSE_UP = 3;
/** Pixels of rounding. */
const HAIR = 1e-6;

/**
 * @typedef {object} Span Along one axis. Ranges are in the photo's pixels.
 * @property {number} photo
 * @property {number} box
 * @property {number[]} rig
 * @property {number[]} kept The rig with its margin.
 */

/**
 * @param {Size} photo
 * @param {Size} box
 * @param {Rect} rig
 * @param {boolean} mayPassEdge Whether what lies outside the photo counts too.
 * @returns {Span[]}
 */
function spansOf(photo, box, rig, mayPassEdge) {
  const margin = MARGIN * rig.height;
  return [
    [photo.width, box.width, rig.left, rig.width],
    [photo.height, box.height, rig.top, rig.height],
  ].map(([photo, box, start, length]) => {
    const [low, high] = [start, start + length].map((at) =>
      mayPassEdge ? at : clamp(at, 0, photo),
    );
    // The margin passes the photo's edge only by as much as the rig does.
    const kept = [
      Math.max(low - margin, Math.min(0, 2 * low)),
      Math.min(high + margin, Math.max(photo, 2 * high - photo)),
    ];
    return { photo, box, rig: [low, high], kept };
  });
}

/** @type {(photo: Size, rig: Rect) => boolean} */
const isWorthShowingWhole = (photo, { left, top, width, height }) =>
  Math.min(left + width, top + height, photo.width - left, photo.height - top) > 0 &&
  Math.max(width / photo.width, height / photo.height) < CLOSE_UP;

/**
 * The photo's offset in the box: centred, unless the rig or else its margin would then be cut.
 * @type {(span: Span, scale: number) => number}
 */
const offsetOf = ({ photo, box, rig, kept }, scale) =>
  [kept, rig].reduce(
    (offset, [low, high]) => offsetToShow(offset, box, low * scale, high * scale),
    (box - photo * scale) / 2,
  );

/**
 * Where the photo lies in the box. It covers the box, unless the box or the photo's own edge would
 * then cut the rig.
 * @param {Size} photo
 * @param {Size} box
 * @param {Rect | null} rig In the photo's pixels.
 * @param {boolean} mayZoomOut
 * @returns {Rect}
 */
export function fitPhoto(photo, box, rig, mayZoomOut) {
  let { scale, left, top } = coverCrop(photo, box);
  if (rig) {
    const spans = spansOf(photo, box, rig, mayZoomOut && isWorthShowingWhole(photo, rig));
    const scaleFor = (/** @type {"rig" | "kept"} */ range) =>
      Math.min(...spans.map((span) => span.box / (span[range][1] - span[range][0])));
    const tight = scaleFor("rig");
    if (mayZoomOut && tight < scale * (1 - 1e-9)) {
      scale = tight + (scaleFor("kept") - tight) * Math.min(1, (1 - tight / scale) / EASING);
    }
    [left, top] = spans.map((span) => offsetOf(span, scale));
  }
  return { left, top, width: photo.width * scale, height: photo.height * scale };
}

/**
 * What a photo leaves bare of a box, before and after it along each axis; 0 where it covers.
 * @type {(place: Rect, box: Size) => number[][]}
 */
export const marginsOf = ({ left, top, width, height }, box) =>
  [
    [left, box.width - left - width],
    [top, box.height - top - height],
  ].map((sides) => sides.map((margin) => (margin > HAIR ? margin : 0)));

/** @type {(place: Rect, box: Size) => boolean} */
export const leavesMargins = (place, box) => marginsOf(place, box).flat().some(Boolean);
