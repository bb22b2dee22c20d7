// What is drawn by hand on a chart: broken lines, marks, pole symbols, and an exported legend.
import { drawLabel } from "./drawing.js";
import { fontOf } from "./theme.js";

/** @import uPlot from "uplot" */
/** @import { Pen } from "./drawing.js" */
/** @import { Theme } from "./theme.js" */

/** @typedef {number | "text" | "muted"} Colour An index into the theme's series, or a token. */

/**
 * @typedef {object} Series
 * @property {string} [name] For the legend.
 * @property {Colour} colour
 * @property {"line" | "dashed" | "dotted" | "dots" | "cross" | "ring"} [look]
 */

/**
 * @typedef {object} Mark A line across the plot, at an x or at a y. No text stands among the
 *   curves, which could cross it wherever it stood.
 * @property {number} [x]
 * @property {number} [y]
 * @property {string} [name] For the legend.
 * @property {string} [text] Above the plot. For one mark at an x, where the x axis has `headroom`.
 * @property {Colour} [colour]
 * @property {boolean} [shade] Greys all to the right of its x.
 */

/** @type {(theme: Theme, colour: Colour) => string} */
export const colourOf = (theme, colour) =>
  typeof colour === "number" ? theme.series[colour] : theme[colour];

/**
 * What a legend lists.
 * @type {(content: { series: Series[], marks?: Mark[] }) => Series[]}
 */
export const keysOf = ({ series, marks = [] }) =>
  [
    ...series,
    ...marks.map(
      ({ name, colour = "text" }) => /** @type {Series} */ ({ name, colour, look: "dotted" }),
    ),
  ].filter(({ name }) => name);

/**
 * A line that is lifted at each null. uPlot's own hides a gap behind a clip, through which a steep
 * jump still shows.
 * @type {uPlot.Series.PathBuilder}
 */
export function brokenLine(chart, series, first, last) {
  const stroke = new Path2D();
  const [xs, ys] = [chart.data[0], chart.data[series]];
  for (let i = first; i <= last; i += 1) {
    const value = ys[i];
    if (typeof value !== "number") continue;
    const [x, y] = [chart.valToPos(xs[i], "x", true), chart.valToPos(value, "y", true)];
    if (ys[i - 1] === null) stroke.moveTo(x, y);
    else stroke.lineTo(x, y);
  }
  return { stroke };
}

/**
 * Draws in CSS pixels from the top left of the plotting area.
 * @type {(chart: uPlot, draw: (width: number, height: number) => void) => void}
 */
function onArea({ ctx: context, bbox, width }, draw) {
  const ratio = context.canvas.width / width;
  context.save();
  context.setTransform(ratio, 0, 0, ratio, bbox.left, bbox.top);
  context.setLineDash([]);
  draw(bbox.width / ratio, bbox.height / ratio);
  context.restore();
}

/** @type {(chart: uPlot, theme: Theme, marks: Mark[]) => void} */
export function drawMarks(chart, theme, marks) {
  const { ctx: context } = chart;
  const { size } = theme;
  onArea(chart, (width, height) => {
    for (const mark of marks) {
      const { x, y = 0, text = "", colour = "text", shade } = mark;
      const isUpright = x !== undefined;
      const at = isUpright ? chart.valToPos(x, "x") : chart.valToPos(y, "y");
      if (!(at >= 0 && at <= (isUpright ? width : height))) continue;
      context.strokeStyle = context.fillStyle = colourOf(theme, colour);
      context.globalAlpha = 0.07;
      if (shade) context.fillRect(at, 0, width - at, height);
      context.globalAlpha = 1;
      context.lineWidth = Math.max(1, (text ? 0.08 : 0.12) * size);
      context.setLineDash(text ? [] : [0.15 * size, 0.25 * size]);
      context.beginPath();
      context.moveTo(isUpright ? at : 0, isUpright ? 0 : at);
      context.lineTo(isUpright ? at : width, isUpright ? height : at);
      context.stroke();

      if (!text) continue;
      context.font = fontOf(theme);
      const column = Math.max(0, Math.min(at, width - context.measureText(text).width));
      drawLabel({ context, theme }, text, [column, -0.7 * size], {
        align: "left",
        colour: theme.text,
      });
    }
  });
}

/** @type {(pen: Pen, series: Series, x: number, y: number) => void} */
function drawSymbol({ context, theme }, { colour, look }, x, y) {
  const radius = 0.38 * theme.size;
  context.beginPath();
  if (look === "ring") {
    context.arc(x, y, radius, 0, 2 * Math.PI);
  } else {
    for (const slope of look === "cross" ? [1, -1] : [0]) {
      const across = slope ? radius : 2 * radius;
      context.moveTo(x - across, y - slope * radius);
      context.lineTo(x + across, y + slope * radius);
    }
  }
  context.setLineDash(
    look === "dashed"
      ? [radius, 0.5 * radius]
      : look === "dotted"
        ? [0.4 * radius, 0.6 * radius]
        : [],
  );
  Object.assign(context, { strokeStyle: colourOf(theme, colour), lineWidth: 0.15 * theme.size });
  context.stroke();
  context.setLineDash([]);
}

/** @type {(chart: uPlot, theme: Theme, series: Series[]) => void} */
export function drawSymbols(chart, theme, series) {
  const pen = { context: chart.ctx, theme };
  onArea(chart, () => {
    for (const [index, one] of series.entries()) {
      if (one.look !== "cross" && one.look !== "ring") continue;
      Array.from(chart.data[index + 1], (y, i) => {
        if (typeof y !== "number") return;
        drawSymbol(pen, one, chart.valToPos(chart.data[0][i], "x"), chart.valToPos(y, "y"));
      });
    }
  });
}

/**
 * Draws the named series in rows from `top`, and returns where the rows end.
 * @type {(pen: Pen, series: Series[], top: number) => number}
 */
export function drawLegend(pen, series, top) {
  const { context, theme } = pen;
  const margin = 5 * theme.size;
  let [x, y] = [margin, top];
  context.font = fontOf(theme);
  for (const one of series) {
    if (!one.name) continue;
    const text = one.name;
    const width = context.measureText(text).width + 3.4 * theme.size;
    if (x > margin && x + width > context.canvas.width) [x, y] = [margin, y + 1.4 * theme.size];
    drawSymbol(pen, one, x + 0.8 * theme.size, y);
    drawLabel(pen, text, [x + 2 * theme.size, y], { align: "left", colour: theme.text });
    x += width;
  }
  return Math.round(y + 0.8 * theme.size);
}
