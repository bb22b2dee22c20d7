// Where handles lie before the user has moved them.
import { depthOf, floorPoint, projectPoint, vector } from "furiko/camera";

/** @import { Camera, Edge, Pixel, Size } from "furiko/camera" */

const { DEGREE, add, clamp } = vector;

/** How far past the photo's border a handle may go, as a fraction of its long side. */
const OVERHANG = 0.03;

/**
 * How most people photograph a room: standing, looking a little down, a little off square.
 * @param {Size} size
 * @param {number} verticalFov
 * @returns {Camera}
 */
export function startingView({ width, height }, verticalFov) {
  const [heading, pitch] = [65 * DEGREE, 20 * DEGREE];
  const position = [0, 0, 1.5];
  const forward = [Math.cos(heading), Math.sin(heading), -Math.tan(pitch)];
  return {
    width,
    height,
    verticalFov,
    position,
    target: add(
      position,
      forward.map((x) => 3 * x),
    ),
  };
}

/**
 * A floor square in the view's own perspective, with its near side first.
 * @param {Camera} view
 * @returns {Pixel[]}
 */
export function startingCorners(view) {
  const { width, height } = view;
  const signs = [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ];
  const centre = floorPoint(view, { x: width / 2, y: height * 0.76 });
  if (centre) {
    const metresPerHalfHeight = depthOf(view, centre) * Math.tan((view.verticalFov * DEGREE) / 2);
    const half = 0.32 * Math.min(1, width / height) * metresPerHalfHeight;
    const corners = signs.map(([x, y]) => projectPoint(view, add(centre, [x * half, y * half, 0])));
    if (corners.every((corner) => isInside(view, corner))) return corners;
  }
  return signs.map(([x, y]) => ({
    x: width * (0.5 + x * (0.2 - y * 0.04)),
    y: height * (0.8 - y * 0.1),
  }));
}

/**
 * @param {Size} size
 * @param {boolean} isUpright
 * @returns {Pixel[]}
 */
export function startingRuler({ width, height }, isUpright) {
  const from = { x: width * 0.15, y: height * 0.92 };
  return [from, isUpright ? { x: from.x, y: height * 0.55 } : { x: width * 0.55, y: from.y }];
}

/**
 * A new edge for those who cannot draw one, clear of the earlier ones of its direction.
 * @param {Size} size
 * @param {Edge["axis"]} axis
 * @param {number} earlier
 * @returns {Edge}
 */
export function startingEdge({ width, height }, axis, earlier) {
  const spread = 0.2 + ((earlier * 0.55) % 0.62);
  const [x, y, halfX, halfY] = {
    x: [0.3, spread, 0.12, -0.02],
    y: [0.65, spread, 0.1, 0.06],
    z: [spread - 0.05, 0.5, 0, 0.15],
  }[axis];
  const end = (/** @type {number} */ sign) => ({
    x: width * (x + sign * halfX),
    y: height * (y + sign * halfY),
  });
  return { axis, from: end(-1), to: end(1) };
}

/** @type {(size: Size, pixel: Pixel) => boolean} */
export const isInside = ({ width, height }, { x, y }) =>
  x >= 0 && x <= width && y >= 0 && y <= height;

/**
 * @param {Size} size
 * @param {Pixel} pixel
 */
export function withinReach({ width, height }, { x, y }) {
  const margin = OVERHANG * Math.max(width, height);
  return { x: clamp(x, -margin, width + margin), y: clamp(y, -margin, height + margin) };
}

/** @type {(size: Size, pixel: Pixel) => Pixel} */
export const withinPhoto = ({ width, height }, { x, y }) => ({
  x: clamp(x, 0, width),
  y: clamp(y, 0, height),
});
