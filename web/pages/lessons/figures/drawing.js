// What the lessons' pictures of a plane share: axes, labels, trails and pendulums.
import { fixed, withMinus } from "../words/numbers.js";
import { fontOf, startPicture } from "./theme.js";

/** @import { Trace } from "../runs/trace.js" */
/** @import { Theme } from "./theme.js" */

/** @typedef {{ left: number, top: number, width: number, height: number }} Box */

/**
 * @typedef {object} Pen
 * @property {CanvasRenderingContext2D} context
 * @property {Theme} theme
 */

/**
 * A square of the canvas that shows a plane from −extent to +extent, in metres, with y up.
 * @typedef {Pen & {
 *   left: number, top: number, side: number, extent: number, x(x: number): number, y(y: number): number
 * }} Plane
 */

/**
 * @param {Pen} pen
 * @param {string} text
 * @param {[x: number, y: number]} at
 * @param {{ align?: CanvasTextAlign, colour?: string, font?: string, upright?: boolean, room?: number }} [style]
 */
export function drawLabel({ context, theme }, text, at, style = {}) {
  const { align = "center", colour = theme.muted, font = fontOf(theme), upright, room } = style;
  context.save();
  Object.assign(context, { font, fillStyle: colour, textAlign: align, textBaseline: "middle" });
  context.translate(...at);
  if (upright) context.rotate(-Math.PI / 2);
  context.fillText(text, 0, 0, room);
  context.restore();
}

/** The height of a line of text, in label sizes. */
const LINE = 1.25;

/**
 * Text above a plane, where no path can cross it.
 * @param {Plane} plane
 * @param {string} text
 * @param {{ line?: number, align?: "left" | "right", colour?: string }} [style]
 *   Lines count upwards from 0.
 */
export function drawHeading(plane, text, { line = 0, align = "left", colour } = {}) {
  const { left, top, side, theme } = plane;
  const [column, row] = [
    align === "left" ? left : left + side,
    top - (0.8 + LINE * line) * theme.size,
  ];
  drawLabel(plane, text, [column, row], { align, colour: colour ?? theme.text, room: side });
}

/**
 * Round values from 0 to `limit`, at most `count` steps apart.
 * @type {(limit: number, count: number) => number[]}
 */
export function ticksTo(limit, count) {
  const decade = 10 ** Math.floor(Math.log10(limit / count));
  const step = decade * ([1, 2, 5].find((factor) => factor * decade * count >= limit) ?? 10);
  const length = Math.floor(limit / step + 1e-9) + 1;
  return Array.from({ length }, (_, i) => Number((i * step).toPrecision(6)));
}

/**
 * The largest square that fits in the box, without axes.
 * @type {(pen: Pen, box: Box, extent: number) => Plane}
 */
export function planeIn(pen, box, extent) {
  const side = Math.max(1, Math.floor(Math.min(box.width, box.height)));
  const left = Math.round(box.left + (box.width - side) / 2);
  const top = Math.round(box.top + (box.height - side) / 2);
  return {
    ...pen,
    ...{ left, top, side, extent },
    x: (x) => left + (side / 2) * (1 + x / extent),
    y: (y) => top + (side / 2) * (1 - y / extent),
  };
}

/**
 * Draws a grid with labelled axes.
 * @param {Pen} pen
 * @param {Box} box
 * @param {{ extent: number, labels: [string, string], spare?: number, lines?: number }} axes `spare`
 *   is room to leave on the right, in label sizes, and `lines` counts the lines of text above it.
 */
export function drawAxes(pen, box, { extent, labels, spare = 0.5, lines = 0 }) {
  const { context, theme } = pen;
  const { size } = theme;
  const inner = {
    left: box.left + 3.4 * size,
    top: box.top + (0.6 + LINE * lines) * size,
    width: box.width - (3.4 + spare) * size,
    height: box.height - (3.5 + LINE * lines) * size,
  };
  const plane = planeIn(pen, inner, extent);
  const { left, top, side, x, y } = plane;
  const ticks = ticksTo(extent, 3).flatMap((tick) => (tick ? [tick, -tick] : 0));
  context.beginPath();
  context.rect(left + 0.5, top + 0.5, side - 1, side - 1);
  for (const tick of ticks) {
    const [column, row] = [Math.floor(x(tick)) + 0.5, Math.floor(y(tick)) + 0.5];
    context.moveTo(column, top);
    context.lineTo(column, top + side);
    context.moveTo(left, row);
    context.lineTo(left + side, row);
    drawLabel(pen, withMinus(tick), [column, top + side + 0.85 * size]);
    drawLabel(pen, withMinus(tick), [left - 0.35 * size, row], { align: "right" });
  }
  Object.assign(context, { strokeStyle: theme.grid, lineWidth: 1 });
  context.stroke();
  drawLabel(pen, labels[0], [x(0), top + side + 2.1 * size]);
  drawLabel(pen, labels[1], [left - 2.7 * size, y(0)], { upright: true });
  return plane;
}

/**
 * Draws with the plane's square as the clip, and leaves the context as it was.
 * @type {(plane: Plane, draw: () => void) => void}
 */
export function within({ context, left, top, side }, draw) {
  context.save();
  context.beginPath();
  context.rect(left, top, side, side);
  context.clip();
  context.lineJoin = "round";
  draw();
  context.restore();
}

/**
 * @param {Plane} plane
 * @param {ArrayLike<number>} points x and y by turns.
 * @param {string} colour
 * @param {number} width In label sizes.
 */
export function drawLine({ context, theme, x, y }, points, colour, width) {
  context.beginPath();
  for (let i = 0; i < points.length; i += 2) context.lineTo(x(points[i]), y(points[i + 1]));
  Object.assign(context, { strokeStyle: colour, lineWidth: Math.max(1, width * theme.size) });
  context.stroke();
}

/** @type {(plane: Plane, at: ArrayLike<number>, colour: string, radius: number) => void} */
export function drawDot({ context, theme, x, y }, at, colour, radius) {
  context.beginPath();
  context.arc(x(at[0]), y(at[1]), radius * theme.size, 0, 2 * Math.PI);
  context.fillStyle = colour;
  context.fill();
}

/**
 * The last `count` points of a trace, fading with age, up to the present point.
 * @type {(plane: Plane, trace: Trace, count: number, now: number[], colour: string) => void}
 */
export function drawTrail(plane, trace, count, now, colour) {
  const BANDS = 24;
  const pointAt = (/** @type {number} */ band) =>
    Math.max(0, trace.length - 1 - Math.round(count * (1 - band / BANDS)));
  for (let band = 0; band < BANDS; band += 1) {
    const points = trace.slice(pointAt(band), pointAt(band + 1) + 1);
    plane.context.globalAlpha = (band + 1) / BANDS;
    drawLine(plane, band === BANDS - 1 ? [...points, ...now] : points, colour, 0.17);
  }
  plane.context.globalAlpha = 1;
}

/** @type {(plane: Plane) => void} */
export function drawUnitCircle({ context, theme, x, y }) {
  context.beginPath();
  context.arc(x(0), y(0), x(1) - x(0), 0, 2 * Math.PI);
  Object.assign(context, { strokeStyle: theme.text, lineWidth: Math.max(1, 0.09 * theme.size) });
  context.setLineDash([0.35 * theme.size, 0.3 * theme.size]);
  context.stroke();
  context.setLineDash([]);
}

/**
 * Fills an exported picture with a clock, and below it panels in the grid that makes them largest.
 * @param {CanvasRenderingContext2D} context
 * @param {number} time s
 * @param {((pen: Pen, box: Box) => void)[]} panels
 */
export function drawPanels(context, time, panels) {
  const theme = startPicture(context);
  const pen = { context, theme };
  const { width, height } = context.canvas;
  const [margin, heading] = [0.6 * theme.size, 2.8 * theme.size];
  const clock = {
    colour: theme.text,
    font: fontOf(theme, 1.5, 600),
    align: /** @type {const} */ ("left"),
  };
  // From the left, so that it stands still as its digits change.
  drawLabel(pen, `t = ${fixed(time, 2)} s`, [width / 2 - 3.6 * theme.size, 0.55 * heading], clock);

  const grids = panels.map((_, i) => ({
    columns: i + 1,
    width: (width - 2 * margin) / (i + 1),
    height: (height - heading - margin) / Math.ceil(panels.length / (i + 1)),
  }));
  const sideOf = (/** @type {typeof grids[0]} */ grid) => Math.min(grid.width, grid.height);
  const cell = grids.reduce((best, grid) => (sideOf(grid) > sideOf(best) ? grid : best));
  panels.forEach((draw, i) => {
    const left = margin + (i % cell.columns) * cell.width;
    draw(pen, { ...cell, left, top: heading + Math.floor(i / cell.columns) * cell.height });
  });
}
