// What is drawn over the rig, on its 2D canvas: the same with and without WebGL, at no draw call.
import { depthOf, projectPoint } from "./projection.js";
import { trace } from "./canvas.js";
import { cssColour } from "./colour.js";
import { LINK_FINISHES } from "./parts.js";

/** @import { Camera, Pixel } from "./projection.js" */
/** @import { Vector } from "../engine/geometry.js" */
/** @import { Colour, Palette } from "./colour.js" */

/**
 * @typedef {object} Knot One state of a plan.
 * @property {number} time Seconds, on the simulation's clock.
 * @property {Vector[][]} links The joint and the tip of each link.
 */

const GHOST_INTERVAL = 0.1;
const MOST_GHOSTS = 16;
/** A pale rim keeps a mark visible on any photo. */
const RIM = [1, 1, 1, 1];

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Colour} colour
 * @param {number} width
 * @param {number} opacity
 */
function stroke(context, colour, width, opacity) {
  context.lineCap = context.lineJoin = "round";
  context.lineWidth = width;
  context.strokeStyle = cssColour(colour, opacity);
  context.stroke();
}

/**
 * The rest of a plan: ghosts of the links, fainter the later they are, and the paths of their tips.
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {Palette} palette
 * @param {Knot[]} knots Evenly spaced in time.
 * @param {number} now
 */
export function drawPlan(context, camera, palette, knots, now) {
  if (knots.length < 2) return;
  const end = knots[knots.length - 1].time;
  const spacing = Math.max(GHOST_INTERVAL, (end - knots[0].time) / MOST_GHOSTS);
  const stride = Math.max(1, Math.round(spacing / (knots[1].time - knots[0].time)));
  const ahead = knots
    // Counted from the end, so that the ghosts stand still and the last shows the goal.
    .map((knot, index) => ({ ...knot, isGhost: (knots.length - 1 - index) % stride === 0 }))
    .filter(({ time, links }) => time > now && links.flat().every((p) => depthOf(camera, p) > 0));

  knots[0].links.forEach((_, link) => {
    const colour = palette[LINK_FINISHES[link % 3]];
    const pixels = ahead.map(({ links }) => links[link].map((p) => projectPoint(camera, p)));
    const tips = pixels.map(([, tip]) => tip);
    context.beginPath();
    trace(context, tips);
    stroke(context, RIM, 3.5, 0.45);
    stroke(context, colour, 1.75, 0.95);

    ahead.forEach(({ time, isGhost }, index) => {
      if (!isGhost) return;
      const opacity = 0.22 + 0.5 * Math.exp((now - time) / 0.5);
      context.beginPath();
      trace(context, pixels[index]);
      stroke(context, RIM, 4.5, opacity / 2.5);
      stroke(context, colour, 3, opacity);
      context.beginPath();
      context.arc(tips[index].x, tips[index].y, 1.25, 0, 2 * Math.PI);
      stroke(context, colour, 3, 0.9);
    });
  });
}

/**
 * A ring on a point of the rig, and the spring to the hand that holds it, if one does.
 * @param {CanvasRenderingContext2D} context
 * @param {Palette} palette
 * @param {Pixel} point
 * @param {Pixel} [hand]
 */
export function drawGrip(context, palette, point, hand) {
  context.beginPath();
  context.arc(point.x, point.y, hand ? 6 : 12, 0, 2 * Math.PI);
  if (hand) {
    const [dx, dy] = [hand.x - point.x, hand.y - point.y];
    const swing = 4 / Math.max(Math.hypot(dx, dy), 24);
    const coils = Array.from({ length: 17 }, (_, turn) => {
      const aside = turn < 2 || turn > 14 ? 0 : swing * (-1) ** turn;
      return {
        x: point.x + (dx * turn) / 16 - dy * aside,
        y: point.y + (dy * turn) / 16 + dx * aside,
      };
    });
    trace(context, coils);
  }
  stroke(context, RIM, 4.5, 0.85);
  stroke(context, palette.accent, 2, 1);
}

/**
 * The place that a rig is on its way to: a ring on the last point, and a thin line up from there.
 * @param {CanvasRenderingContext2D} context
 * @param {Palette} palette
 * @param {Pixel[]} points
 * @param {number} opacity
 */
export function drawPlace(context, palette, points, opacity) {
  const { x, y } = points[points.length - 1];
  context.beginPath();
  trace(context, points);
  stroke(context, palette.accent, 1.25, 0.8 * opacity);
  for (const radius of [9, 1]) {
    context.beginPath();
    context.arc(x, y, radius, 0, 2 * Math.PI);
    stroke(context, RIM, 4.5, 0.85 * opacity);
    stroke(context, palette.accent, 2.25, opacity);
  }
}

/**
 * A numbered disc on a point of the rig.
 * @param {CanvasRenderingContext2D} context
 * @param {Palette} palette
 * @param {Pixel} point
 * @param {number} count
 */
export function drawCount(context, palette, point, count) {
  context.beginPath();
  context.arc(point.x, point.y, 11, 0, 2 * Math.PI);
  context.fillStyle = "#16181c";
  context.fill();
  stroke(context, RIM, 4.5, 0.85);
  stroke(context, palette.accent, 2, 1);
  Object.assign(context, { fillStyle: "#fff", font: "600 13px system-ui", textAlign: "center" });
  context.fillText(`${count}`, point.x, point.y + 4.5, 18);
}
