// What the shaders need to know of one frame.
import { cameraBasis, focalLengthFromFov } from "../projection.js";
import { add, clamp, dot, length, scale, subtract } from "../../engine/geometry.js";
import { flatColour } from "../colour.js";
import { FINISHES, heightOf } from "../parts.js";
import { occludersOf } from "./occluders.js";
import { MOST_BODIES } from "./shaders.js";

/** @import { Rect } from "../crop.js" */
/** @import { Camera, Size } from "../projection.js" */
/** @import { Vector } from "../../engine/geometry.js" */
/** @import { Colour } from "../colour.js" */
/** @import { Picture } from "../painter.js" */
/** @import { Finish, Model } from "../parts.js" */

/**
 * Finishes without a colour take theirs from the palette.
 * @type {Record<Finish, { metal: number, roughness: number, colour?: Colour }>}
 */
const MATERIALS = {
  body: { metal: 0.68, roughness: 0.4 },
  rod1: { metal: 0.3, roughness: 0.34 },
  rod2: { metal: 0.3, roughness: 0.34 },
  accent: { metal: 0.3, roughness: 0.4 },
  steel: { metal: 0.92, roughness: 0.28, colour: [0.86, 0.86, 0.85, 1] },
  black: { metal: 0, roughness: 0.36, colour: [0.13, 0.13, 0.14, 1] },
  rubber: { metal: 0, roughness: 0.8, colour: [0.1, 0.1, 0.1, 1] },
  logo: { metal: 0, roughness: 0.6, colour: [1, 1, 1, 1] },
};
const SURFACES = FINISHES.flatMap((name) => [MATERIALS[name].metal, MATERIALS[name].roughness]);

/**
 * The column-major matrix from the rig's frame to the clip space of a part of the picture.
 * @param {Required<Camera>} camera
 * @param {Rect} window In the camera's pixels.
 * @param {number} rigSize
 */
export function clipMatrix(camera, window, rigSize) {
  const { right, up, forward } = cameraBasis(camera);
  const focal = focalLengthFromFov(camera.verticalFov, camera.height);
  const x = (2 * (camera.principalPoint.x * camera.width - window.left)) / window.width - 1;
  const y = 1 - (2 * (camera.principalPoint.y * camera.height - window.top)) / window.height;
  const near = Math.max(length(camera.position) / 50, rigSize / 100);
  const rows = [
    add(scale(right, (2 * focal) / window.width), scale(forward, x)),
    add(scale(up, (2 * focal) / window.height), scale(forward, y)),
    forward,
    forward,
  ].map((row) => [...row, -dot(row, camera.position)]);
  // The far plane is at infinity.
  rows[2][3] -= 2 * near;
  return [0, 1, 2, 3].flatMap((column) => rows.map((row) => row[column]));
}

/**
 * The least and greatest x and y of the floor around some points and their shadows.
 * @type {(points: Vector[], light: Vector, margin: number) => number[][]}
 */
function floorAround(points, light, margin) {
  const shadows = points.map((point) => subtract(point, scale(light, point[2] / light[2])));
  return [0, 1].map((axis) => {
    const values = [...points, ...shadows].map((point) => point[axis]);
    return [Math.min(...values) - margin, Math.max(...values) + margin];
  });
}

/**
 * Two rectangles of floor, as x, y, width and depth. The shadow can fall anywhere on `floorPatch`,
 * which stays put so that the texture's grain does. Now it falls within `shaded`.
 * @param {Model} model
 * @param {Picture} picture
 * @param {Vector[]} corners Around the bodies, as they stand now.
 */
export function floorOf(model, { view: { light }, frames }, corners) {
  const height = heightOf(model);
  const whole = floorAround(model.near?.(frames) ?? model.hull, light, height / 5);
  const now = floorAround(corners, light, height / 3).map((ends, axis) =>
    ends.map((end) => clamp(end, whole[axis][0], whole[axis][1])),
  );
  const [floorPatch, shaded] = [whole, now].map(([xs, ys]) => [
    xs[0],
    ys[0],
    xs[1] - xs[0],
    ys[1] - ys[0],
  ]);
  return { floorPatch, shaded };
}

/**
 * @param {Model} model
 * @param {boolean} solid
 * @param {Picture} picture
 * @param {Size} canvas
 * @param {Rect} window The part of the canvas to draw, in its pixels.
 */
export function frameUniforms(model, solid, picture, canvas, window) {
  const { view, frames, palette, room } = picture;
  const camera = { ...view.camera, width: canvas.width, height: canvas.height };
  // A canvas has whole pixels, so its shape is not quite the box's.
  const stretch = (view.camera.width / view.camera.height) * (canvas.height / canvas.width);
  camera.width *= stretch;
  const stretched = { ...window, left: window.left * stretch, width: window.width * stretch };

  const rigSize = heightOf(model);
  const occluders = occludersOf(model, frames);
  const bodies = new Float32Array(16 * MOST_BODIES);
  frames.forEach(({ origin, axes: [x, y, z] }, body) =>
    bodies.set([...x, 0, ...y, 0, ...z, 0, ...origin, 1], 16 * body),
  );
  const bottom = window.top + window.height;
  return {
    ...occluders,
    deck: occluders.seams && occluders.slabs[2] + occluders.slabs[6],
    toClip: clipMatrix(camera, stretched, rigSize),
    bodies,
    rigSize,
    eye: camera.position,
    light: view.light,
    colours: FINISHES.flatMap((finish) =>
      solid
        ? (MATERIALS[finish].colour ?? palette[/** @type {"body"} */ (finish)])
        : flatColour(finish, palette),
    ),
    surfaces: SURFACES,
    walls: room.walls.flat(),
    floorColour: room.floor,
    white: room.white,
    black: room.black,
    viewport: [window.width, window.height],
    focalLength: focalLengthFromFov(camera.verticalFov, camera.height),
    lineWidth: (picture.lineWidth * canvas.height) / view.camera.height,
    lineColour: palette.line,
    shadow: palette.shadow[3],
    box: [-window.left, bottom - canvas.height, canvas.width - window.left, bottom],
    fade: view.photoRect ? 0 : Math.min(canvas.width, canvas.height) / 12,
  };
}
