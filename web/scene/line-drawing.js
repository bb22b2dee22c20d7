// The rig as a line drawing on a 2D canvas, for devices without WebGL 2. Parts are convex, so
// painting them from back to front removes the hidden lines.
import { depthOf, projectPoint } from "../camera/projection.js";
import { dot, subtract } from "../camera/vector.js";
import { trace } from "./canvas.js";
import { cssColour, flatColour } from "./colour.js";
import { fromFrame, intoFrame } from "./frame.js";
import { edgesOf, surfacesOf } from "./surface.js";
import { boundsOf } from "./view.js";

/** @import { Rect } from "../camera/crop.js" */
/** @import { Camera } from "../camera/projection.js" */
/** @import { Vector, VectorLike } from "../camera/vector.js" */
/** @import { Frame } from "./frame.js" */
/** @import { Picture } from "./painter.js" */
/** @import { Model, Part } from "./parts.js" */
/** @typedef {{ part: Part, frame: Frame, corners: Vector[], bounds: Rect }} Placed */

export class LineDrawing {
  /** @param {Model} model */
  constructor(model) {
    this.shapes = surfacesOf(model, false).map((surface) => ({
      ...surface,
      edges: edgesOf(surface),
    }));
  }

  /**
   * @param {CanvasRenderingContext2D} context Scaled to CSS pixels.
   * @param {Picture} picture
   */
  draw(context, { view: { camera }, frames, palette, logo, lineWidth }) {
    const placed = this.shapes.flatMap((shape) => {
      const frame = frames[shape.body];
      const corners = shape.points.map((point) => fromFrame(frame, point));
      if (corners.some((corner) => depthOf(camera, corner) <= 0)) return [];
      const pixels = corners.map((corner) => projectPoint(camera, corner));
      return [{ ...shape, frame, corners, pixels, bounds: boundsOf(pixels) }];
    });

    context.lineWidth = lineWidth;
    context.lineCap = context.lineJoin = "round";
    context.strokeStyle = cssColour(palette.line);
    for (const { part, frame, points, edges, pixels } of backToFront(placed, camera.position)) {
      const eye = intoFrame(frame, camera.position);
      const outline = new Set();
      const lines = edges.filter(({ from, to, normals, sharp }) => {
        const sight = subtract(eye, points[from]);
        const facing = normals.filter((normal) => dot(normal, sight) > 0).length;
        if (facing === 1) outline.add(pixels[from]).add(pixels[to]);
        return facing === 1 || (facing === 2 && sharp);
      });

      context.beginPath();
      trace(context, inTurn([...outline]));
      context.fillStyle = cssColour(flatColour(part.finish, palette));
      context.fill();
      if (logo && part.finish === "logo") drawLogo(context, camera, frame, part, logo);
      context.beginPath();
      for (const { from, to } of lines) trace(context, [pixels[from], pixels[to]]);
      context.stroke();
    }
  }
}

/** @param {{ x: number, y: number }[]} corners Of a convex polygon, in any order. */
function inTurn(corners) {
  const x = corners.reduce((sum, corner) => sum + corner.x, 0) / corners.length;
  const y = corners.reduce((sum, corner) => sum + corner.y, 0) / corners.length;
  return corners.sort((a, b) => Math.atan2(a.y - y, a.x - x) - Math.atan2(b.y - y, b.x - x));
}

/**
 * Each part after all the parts that it hides.
 * @template {Placed} T
 * @param {T[]} placed
 * @param {VectorLike} eye
 */
function backToFront(placed, eye) {
  /** @type {T[]} */
  const order = [];
  const waiting = new Set(placed);
  /** @param {T} front */
  const visit = (front) => {
    waiting.delete(front);
    for (const other of waiting) {
      if (overlap(front.bounds, other.bounds) && hides(front, other, eye)) visit(other);
    }
    order.push(front);
  };
  for (const part of waiting) visit(part);
  return order;
}

/** @type {(a: Rect, b: Rect) => boolean} */
const overlap = (a, b) =>
  a.left < b.left + b.width &&
  b.left < a.left + a.width &&
  a.top < b.top + b.height &&
  b.top < a.top + a.height;

/**
 * Whether `front` can hide `back`: it cannot if some plane between them has the eye on the side of
 * `back`. Parts that overlap a little are parted by the plane that cuts them least.
 * @type {(front: Placed, back: Placed, eye: VectorLike) => boolean}
 */
function hides(front, back, eye) {
  const planes = [...front.frame.axes, ...back.frame.axes].flatMap((axis) => {
    const [near, far] = [front, back].map(({ corners }) => corners.map((p) => dot(p, axis)));
    const [low, high] = [Math.min(...near), Math.max(...near)];
    return [
      { gap: low - Math.max(...far), eyeSide: dot(eye, axis) > low },
      { gap: Math.min(...far) - high, eyeSide: dot(eye, axis) < high },
    ];
  });
  const least = Math.min(0, Math.max(...planes.map(({ gap }) => gap))) - 1e-9;
  return planes.every(({ gap, eyeSide }) => gap < least || eyeSide);
}

/**
 * The board is small enough for an affine map to pass for perspective.
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {Frame} frame
 * @param {Part} board
 * @param {HTMLCanvasElement} logo
 */
function drawLogo(context, camera, frame, { centre, size }, logo) {
  const side = intoFrame(frame, camera.position)[1] < centre[1] ? 1 : -1;
  /** @type {(across: number, down: number) => { x: number, y: number }} */
  const at = (across, down) =>
    projectPoint(
      camera,
      fromFrame(frame, [
        centre[0] + side * across * size[0],
        centre[1] - (side * size[1]) / 2,
        centre[2] - down * size[2],
      ]),
    );
  const [middle, left, right] = [at(0, 0), at(-0.5, 0), at(0.5, 0)];
  const [top, bottom] = [at(0, -0.5), at(0, 0.5)];
  context.save();
  context.clip();
  context.transform(
    right.x - left.x,
    right.y - left.y,
    bottom.x - top.x,
    bottom.y - top.y,
    middle.x,
    middle.y,
  );
  context.imageSmoothingQuality = "high";
  context.drawImage(logo, -0.5, -0.5, 1, 1);
  context.restore();
}
