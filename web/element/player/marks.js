// What a recording adds to the picture, on its 2D canvas: the same with and without WebGL.
import { clamp, distance, fromFrame } from "../../engine/geometry.js";
import { trace } from "../../scene/canvas.js";
import { framesOf } from "../../scene/parts.js";
import { depthOf, focalLengthFromFov, projectPoint } from "../../scene/projection.js";

/** @import { Vector } from "../../engine/geometry.js" */
/** @import { Camera } from "../../scene/projection.js" */
/** @import { Model, Simulation } from "../types.js" */

/** Colours and widths in CSS pixels. A dark rim keeps the white line visible on any photo. */
const STROKES = /** @type {const} */ ([
  ["#16181cb0", 3.25],
  ["#fff", 1.5],
]);
const DASHES = [4, 7];
const RING = 5.5;
/** CSS pixels of the longest link, below which the marks shrink so as not to hide it. */
const FULL_SIZE = 110;

/**
 * The prediction, as dashes along the arm and each link, and a ring on each tip and free slide. It
 * lies on top, since a good one would be hidden inside the rig.
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {Model} model
 * @param {Simulation} simulation
 * @param {number[]} state
 */
export function drawGhost(context, camera, model, simulation, state) {
  const frames = framesOf(model, simulation.poses(state));
  const { arm, slides = [] } = model;
  const links = model.links.map((_, i) => [0, 1].map((at) => simulation.pointOn(i + 1, at, state)));
  const ends = arm
    ? [arm.start ?? -1, 1].map((at) => fromFrame(frames[arm.body], [at * arm.radius, 0, 0]))
    : [];
  const rings = [...links.map(([, tip]) => tip), ...slides.map((body) => frames[body].origin)];
  const isAhead = (/** @type {Vector} */ point) => depthOf(camera, point) > 0;
  const pixelOf = (/** @type {Vector} */ point) => projectPoint(camera, point);

  const focal = focalLengthFromFov(camera.verticalFov, camera.height);
  const lengths = links.map(([from, to]) => (focal * distance(from, to)) / depthOf(camera, from));
  const size = links[0] ? clamp(Math.max(...lengths) / FULL_SIZE, 0.6, 1) : 1;

  context.save();
  context.lineCap = "round";
  for (const [strokeStyle, lineWidth] of STROKES) {
    Object.assign(context, { strokeStyle, lineWidth: size * lineWidth });
    context.beginPath();
    for (const line of [ends, ...links]) if (line.every(isAhead)) trace(context, line.map(pixelOf));
    context.setLineDash(DASHES.map((dash) => size * dash));
    context.stroke();
    context.setLineDash([]);
    for (const { x, y } of rings.filter(isAhead).map(pixelOf)) {
      context.beginPath();
      context.arc(x, y, size * RING, 0, 2 * Math.PI);
      context.stroke();
    }
  }
  context.restore();
}

/**
 * Writes the caption into a picture, which would otherwise not say that it shows a recording.
 * @param {HTMLCanvasElement} canvas
 * @param {string} text
 */
export function drawLabel(canvas, text) {
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const size = Math.max(11, Math.round(canvas.width / 64));
  context.save();
  context.resetTransform();
  context.font = `500 ${size}px system-ui, sans-serif`;
  const width = Math.min(context.measureText(text).width, canvas.width - 2 * size);
  context.fillStyle = "#16181cd0";
  context.fillRect(size / 2, size / 2, width + size, 2 * size);
  Object.assign(context, { fillStyle: "#fff", textAlign: "left", textBaseline: "middle" });
  context.fillText(text, size, 1.5 * size, width);
  context.restore();
}
