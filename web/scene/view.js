// Joins the photo's camera, the rig's place and the element's box into one camera that takes
// points of the rig to CSS pixels of the box.
import {
  cameraBasis,
  depthOf,
  focalLengthFromFov,
  fovFromFocalLength,
  projectPoint,
} from "./projection.js";
import {
  add,
  DEGREE,
  dot,
  frameAt,
  fromFrame,
  intoFrame,
  length,
  scale,
  subtract,
} from "../engine/geometry.js";
import { fitPhoto } from "./fit.js";
import { heightOf } from "./parts.js";

/** @import { Rect } from "./crop.js" */
/** @import { Camera, Pixel, Size } from "./projection.js" */
/** @import { Frame, Vector } from "../engine/geometry.js" */
/** @import { Model } from "./parts.js" */

/**
 * @typedef {object} Shot What the attributes say of the camera and the room. Angles are degrees.
 * @property {Size | null} photo
 * @property {string} [fit] "cover" crops the photo even where that cuts the rig.
 * @property {number} fov
 * @property {number} [minHorizontalFov]
 * @property {Vector} [position]
 * @property {Vector} [target]
 * @property {number} roll
 * @property {Pixel} principalPoint
 * @property {Vector} rigPosition
 * @property {number} rigRotation
 * @property {number[]} light Azimuth and elevation.
 */

/**
 * @typedef {object} View
 * @property {Required<Camera>} camera In the rig's frame, with the box as its picture.
 * @property {Frame} placement The rig's frame in the world.
 * @property {Rect | null} photoRect Where the whole photo lies, in the box's pixels.
 * @property {Vector} light A unit vector towards the light, in the rig's frame.
 */

/** The share of the picture that a rig without a camera fills. In a photo it leaves room around. */
const FILL = { alone: 0.92, inPhoto: 0.66 };
/** Most photos of a room are taken standing, with the floor in their lower part. */
const PHOTO_ELEVATION = 22;
const PHOTO_AIM_ABOVE = 0.16;

/** @type {(azimuth: number, elevation: number) => Vector} */
const direction = (azimuth, elevation) => [
  Math.cos(azimuth * DEGREE) * Math.cos(elevation * DEGREE),
  Math.sin(azimuth * DEGREE) * Math.cos(elevation * DEGREE),
  Math.sin(elevation * DEGREE),
];

/**
 * @param {Shot} shot
 * @param {Model} model
 * @param {Size} box
 * @returns {View}
 */
export function createView(shot, model, box) {
  const { photo, roll, principalPoint } = shot;
  const spot = frameAt(shot.rigPosition, shot.rigRotation * DEGREE);
  const placement = { ...spot, origin: fromFrame(spot, scale(model.centre ?? [0, 0, 0], -1)) };
  const { width, height } = photo ?? box;
  const widened = photo ? 0 : focalLengthFromFov(shot.minHorizontalFov ?? 0, width);
  const verticalFov = Math.max(shot.fov, widened && fovFromFocalLength(widened, height));
  const lens = { width, height, verticalFov, roll, principalPoint };

  const { position, target } = aim(shot, model, lens, placement);
  /** @type {Required<Camera>} */
  const whole = {
    ...lens,
    position: intoFrame(placement, position),
    target: intoFrame(placement, target),
  };
  // Looking straight down, "level" is tied to the world's x, so the rig's turn becomes a roll.
  const level = cameraBasis({ ...whole, roll: 0 });
  const right = intoFrame(
    { ...placement, origin: [0, 0, 0] },
    cameraBasis({ position, target, roll }).right,
  );
  whole.roll = Math.atan2(dot(right, level.up), dot(right, level.right)) / DEGREE;

  const shown = fitPhoto(lens, box, photo && screenBounds(whole, model.hull), shot.fit !== "cover");
  return {
    camera: {
      ...whole,
      width: box.width,
      height: box.height,
      verticalFov: fovFromFocalLength(focalLengthFromFov(verticalFov, shown.height), box.height),
      principalPoint: {
        x: (shown.left + principalPoint.x * shown.width) / box.width,
        y: (shown.top + principalPoint.y * shown.height) / box.height,
      },
    },
    placement,
    photoRect: photo && shown,
    light: direction(shot.light[0] - shot.rigRotation, shot.light[1]),
  };
}

/**
 * The camera's world position and target: as given, or else such that the whole rig shows.
 * @param {Shot} shot
 * @param {Model} model
 * @param {Omit<Camera, "position" | "target">} lens
 * @param {Frame} placement
 */
function aim({ photo, position, target, roll, rigPosition }, model, lens, placement) {
  const { hull, bestView } = model;
  const top = heightOf(model);
  const middle = add(rigPosition, [0, 0, top * (0.5 + (photo ? PHOTO_AIM_ABOVE : 0))]);
  target ??= middle;
  if (position && length(subtract(position, target)) > 0) return { position, target };

  const back = direction(bestView.azimuth, photo ? PHOTO_ELEVATION : bestView.elevation);
  const { right, up } = cameraBasis({ position: back, target: [0, 0, 0], roll });
  const focal = focalLengthFromFov(lens.verticalFov, lens.height);
  const fill = photo ? FILL.inPhoto + PHOTO_AIM_ABOVE : FILL.alone;
  const distances = hull.map((point) => {
    const offset = subtract(fromFrame(placement, point), target);
    const across = Math.abs(dot(offset, right)) / lens.width;
    const along = Math.abs(dot(offset, up)) / lens.height;
    return dot(offset, back) + (2 * focal * Math.max(across, along)) / fill;
  });
  return { position: add(target, scale(back, Math.max(...distances))), target };
}

/**
 * The rectangle around the points' pictures, or null if one of them is behind the camera.
 * @param {Camera} camera
 * @param {Vector[]} points
 * @returns {Rect | null}
 */
export function screenBounds(camera, points) {
  if (points.some((point) => depthOf(camera, point) <= 0)) return null;
  return boundsOf(points.map((point) => projectPoint(camera, point)));
}

/** @type {(pixels: Pixel[]) => Rect} */
export function boundsOf(pixels) {
  const [xs, ys] = [pixels.map(({ x }) => x), pixels.map(({ y }) => y)];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return { left, top, width: Math.max(...xs) - left, height: Math.max(...ys) - top };
}
