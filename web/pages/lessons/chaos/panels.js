// The chaos lesson's three pictures. The page and the export draw them alike.
import {
  drawAxes,
  drawDot,
  drawHeading,
  drawLabel,
  drawLine,
  drawTrail,
  ticksTo,
} from "../figures/drawing.js";
import { translate } from "./words.js";

/** @import { Box, Pen, Plane } from "../figures/drawing.js" */
/** @import { ChaosRun } from "./run.js" */

const TRAIL_SECONDS = 2;
/** Blue to amber, ever lighter, and clear on a white and a dark page alike. */
const RAMP = [
  [48, 84, 214],
  [146, 58, 196],
  [222, 62, 128],
  [246, 118, 38],
  [240, 190, 20],
];
const SHADES = 96;

/** @param {number} share From 0 to 1. */
function rampColour(share) {
  const place = share * (RAMP.length - 1);
  const index = Math.min(Math.floor(place), RAMP.length - 2);
  const mix = RAMP[index].map((from, i) => from + (RAMP[index + 1][i] - from) * (place - index));
  return `rgb(${mix.map(Math.round)})`;
}

/** Room for the colour bar, in label sizes. The pendulum's panel leaves it too, to match in scale. */
const BAR_ROOM = 4.6;

/**
 * Half the side of each picture, in metres: enough for the stand's foot.
 * @param {ChaosRun} run
 */
export const extentOf = ({ simulation }) => 1.04 * simulation.geometry.axleHeight;

/** @type {(pen: Pen, box: Box, run: ChaosRun) => Plane} */
const drawPlane = (pen, box, run) =>
  drawAxes(pen, box, {
    extent: extentOf(run),
    labels: ["x (m)", "z (m)"],
    spare: BAR_ROOM,
    lines: 1,
  });

/**
 * All but the pendulum itself, which the scene draws over the plane that this returns.
 * @type {(pen: Pen, box: Box, run: ChaosRun) => Plane}
 */
export function drawTrailPanel(pen, box, run) {
  const plane = drawPlane(pen, box, run);
  drawTrail(plane, run.path, TRAIL_SECONDS / run.interval, run.tip, pen.theme.series[1]);
  return plane;
}

/** @type {(plane: Plane, label: string, limit: number) => (value: number) => number} */
function drawColourBar(plane, label, limit) {
  const { context, theme, top, side } = plane;
  const left = plane.left + side + 0.6 * theme.size;
  const rowOf = (/** @type {number} */ value) => top + side * (1 - value / limit);
  const gradient = context.createLinearGradient(0, top + side, 0, top);
  RAMP.forEach((colour, i) => gradient.addColorStop(i / (RAMP.length - 1), `rgb(${colour})`));
  context.fillStyle = gradient;
  context.fillRect(left, top, 0.7 * theme.size, side);
  for (const tick of ticksTo(limit, 6)) {
    drawLabel(plane, `${tick}`, [left + theme.size, rowOf(tick)], { align: "left" });
  }
  drawLabel(plane, label, [left + 3.3 * theme.size, top + side / 2], { upright: true });
  return rowOf;
}

/** The tip's whole path. It is kept on a canvas of its own, and each frame adds only what is new. */
export class PathPanel {
  #layer = /** @type {CanvasRenderingContext2D} */ (
    document.createElement("canvas").getContext("2d")
  );
  #look = "";
  #pointsDrawn = 0;
  #run;

  /** @param {ChaosRun} run */
  constructor(run) {
    this.#run = run;
  }

  /** @type {(pen: Pen, box: Box) => void} */
  draw = (pen, box) => {
    const { context, theme } = pen;
    const plane = drawPlane(pen, box, this.#run);
    const { left, top, side } = plane;
    this.#extend(plane, context.getTransform().a);
    context.drawImage(this.#layer.canvas, left, top, side, side);
    drawDot(plane, this.#run.tip, theme.text, 0.22);

    const rowOf = drawColourBar(plane, translate("axis.time"), this.#run.settings.duration);
    const { trustedUntil } = this.#run.fan;
    if (trustedUntil === null) return;
    const row = rowOf(trustedUntil);
    context.fillStyle = theme.text;
    context.fillRect(left + side + 0.2 * theme.size, row - 1, 1.2 * theme.size, 0.16 * theme.size);
    drawHeading(plane, translate("trustedNote", { time: trustedUntil.toFixed(1) }), {
      align: "right",
    });
  };

  /** @type {(plane: Plane, ratio: number) => void} */
  #extend(plane, ratio) {
    const layer = this.#layer;
    const { left, top, side, theme } = plane;
    const look = [left, top, side, ratio, theme.size].join();
    if (look !== this.#look) {
      [this.#look, this.#pointsDrawn] = [look, 0];
      layer.canvas.width = layer.canvas.height = Math.round(side * ratio);
      layer.setTransform(ratio, 0, 0, ratio, -left * ratio, -top * ratio);
      layer.lineJoin = "round";
    }
    const { path, lastStep, stride } = this.#run;
    const pointsPerShade = lastStep / stride / SHADES;
    while (this.#pointsDrawn < path.length) {
      const shade = Math.floor(this.#pointsDrawn / pointsPerShade + 1e-9);
      const end = Math.min(path.length, Math.ceil((shade + 1) * pointsPerShade));
      const points = path.slice(Math.max(0, this.#pointsDrawn - 1), end);
      drawLine({ ...plane, context: layer }, points, rampColour(Math.min(1, shade / SHADES)), 0.09);
      this.#pointsDrawn = end;
    }
  }
}

/** @type {(pen: Pen, box: Box, run: ChaosRun) => void} */
export function drawFanPanel(pen, box, run) {
  const { context, theme } = pen;
  const plane = drawPlane(pen, box, run);
  const { count } = run.settings;
  const { joints } = run.fan;
  /** @type {(index: number, colour: string, width: number) => void} */
  function drawPendulum(index, colour, width) {
    const ends = joints.subarray(4 * index, 4 * index + 4);
    drawLine(plane, [0, 0, ...ends], colour, width);
    drawDot(plane, ends.subarray(2), colour, 2 * width);
  }

  context.lineJoin = "round";
  context.globalAlpha = 0.6;
  for (let i = count - 1; i > 0; i -= 1) drawPendulum(i, rampColour(i / (count - 1)), 0.11);
  context.globalAlpha = 1;
  context.setLineDash([0.4 * theme.size, 0.3 * theme.size]);
  drawPendulum(count, theme.series[2], 0.17);
  context.setLineDash([]);
  drawPendulum(0, theme.text, 0.14);
  drawColourBar(plane, translate("axis.member"), 100);
}
