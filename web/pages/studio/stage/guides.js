// The floor grid and the horizon, as lines in the photo's pixels.
import { cameraBasis, depthOf, focalLengthFromFov, projectPoint, vector } from "furiko/camera";

/** @import { Camera, Pixel, VectorLike } from "furiko/camera" */

const { add, length, scale, subtract } = vector;

/** Metres. */
const SPACINGS = [0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20];
const LINES_EACH_WAY = 10;

/**
 * A round spacing that suits a camera at this height, in metres.
 * @param {number} cameraHeight
 */
export const gridSpacing = (cameraHeight) =>
  SPACINGS.findLast((spacing) => spacing <= cameraHeight / 2.2) ?? SPACINGS[0];

/**
 * @param {Camera} camera
 * @param {VectorLike} anchor A floor point where two lines cross.
 * @param {number} spacing
 * @returns {Pixel[][]}
 */
export function gridLines(camera, anchor, spacing) {
  const reach = LINES_EACH_WAY * spacing;
  return Array.from({ length: 2 * LINES_EACH_WAY + 1 }, (_, i) => i * spacing - reach)
    .flatMap((offset) => [
      [
        [offset, -reach, 0],
        [offset, reach, 0],
      ],
      [
        [-reach, offset, 0],
        [reach, offset, 0],
      ],
    ])
    .map(([from, to]) => projectSegment(camera, add(anchor, from), add(anchor, to)))
    .filter((line) => line !== null);
}

/**
 * The part of a segment that lies in front of the camera, or null.
 * @param {Camera} camera
 * @param {VectorLike} from
 * @param {VectorLike} to
 */
function projectSegment(camera, from, to) {
  const nearest = 0.01 * length(subtract(to, from));
  const [a, b] = [from, to].map((point) => depthOf(camera, point) - nearest);
  if (a <= 0 && b <= 0) return null;
  const cut = add(from, scale(subtract(to, from), a / (a - b)));
  return [a > 0 ? from : cut, b > 0 ? to : cut].map((point) => projectPoint(camera, point));
}

/**
 * From the photo's left side to its right, or null where it does not cross the photo.
 * @param {Camera} camera
 */
export function horizonLine(camera) {
  const { width, height, principalPoint = { x: 0.5, y: 0.5 } } = camera;
  const { right, up, forward } = cameraBasis(camera);
  const focalLength = focalLengthFromFov(camera.verticalFov, height);
  const ends = [0, width].map((x) => {
    const rise = focalLength * forward[2] + (x - principalPoint.x * width) * right[2];
    return { x, y: principalPoint.y * height + rise / up[2] };
  });
  const isOutside = ends.every(({ y }) => y < 0) || ends.every(({ y }) => y > height);
  return isOutside || !ends.every(({ y }) => Math.abs(y) < 100 * height) ? null : ends;
}
