// What is drawn on the floor for a rig that drives: its spot, the way there, and its area's edge.
import { depthOf, projectPoint } from "../../web/scene/projection.js";
import { clamp } from "../../web/engine/geometry.js";
import { cssColour } from "../../web/scene/colour.js";
import { around } from "../../web/scene/parts.js";

/** @import { Simulation } from "furiko/engine" */
/** @import { Camera } from "../../web/scene/projection.js" */
/** @import { Palette } from "../../web/scene/colour.js" */

/** A pale rim keeps a mark visible on any floor. */
const RIM = [1, 1, 1, 1];
/** Metres in front of the camera, within which the floor is not drawn on. */
const NEAREST = 0.05;

/**
 * Begins a path through points of the floor, broken where they pass behind the camera.
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {number[][]} points
 */
function traceOnFloor(context, camera, points) {
  context.beginPath();
  let isDrawing = false;
  for (const [x, y] of points) {
    const isSeen = depthOf(camera, [x, y, 0]) > NEAREST;
    const pixel = projectPoint(camera, [x, y, 0]);
    if (isSeen) context[isDrawing ? "lineTo" : "moveTo"](pixel.x, pixel.y);
    isDrawing = isSeen;
  }
}

/** @type {(points: number[][]) => number[][]} */
const closed = (points) => [...points, points[0]];

/**
 * They go under what the canvas holds, so that the rig and its shadow lie over them.
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {Palette} palette
 * @param {Simulation} simulation
 * @param {boolean} showsArea
 */
export function drawFloorMarks(context, camera, palette, simulation, showsArea) {
  const { spot, area, plan, time, state, parameters } = simulation;
  if (!spot || !area) return;
  /** @type {(points: number[][], width: number, opacity: number, dash?: number[]) => void} */
  const line = (points, width, opacity, dash = []) => {
    traceOnFloor(context, camera, points);
    context.setLineDash(dash);
    Object.assign(context, { lineWidth: width, strokeStyle: cssColour(palette.accent, opacity) });
    context.stroke();
    Object.assign(context, { lineWidth: width + 2, strokeStyle: cssColour(RIM, 0.7 * opacity) });
    context.stroke();
  };
  /** @type {(radius: number) => number[][]} */
  const ring = (radius) =>
    closed(around(32, (cos, sin) => [[spot[0] + radius * cos, spot[1] + radius * sin]]));

  context.save();
  context.globalCompositeOperation = "destination-over";
  context.lineCap = context.lineJoin = "round";

  // The mark fades as the machine rolls on to it.
  const size = 0.3 * parameters.track;
  const away = Math.hypot(state[1] - spot[0], state[2] - spot[1]);
  const opacity = clamp(away / size - 0.4, 0, 1);
  if (opacity > 0) {
    line(ring(size), 2.25, opacity);
    line(ring(size / 10), 3, opacity);
    traceOnFloor(context, camera, ring(size));
    context.fillStyle = cssColour(palette.accent, 0.2 * opacity);
    context.fill();
  }
  if (plan) {
    const ahead = plan.states.filter((_, k) => plan.startTime + k * plan.interval > time);
    // From the end, so that the dashes lie still.
    const path = [state, ...ahead].map(([, x, y]) => [x, y]).reverse();
    line(path, 2.25, 0.95 * opacity, [5, 8]);
  }
  if (showsArea) line(closed(area), 1, 0.4);
  context.restore();
}
