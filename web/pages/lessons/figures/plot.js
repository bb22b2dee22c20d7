// A uPlot chart in a figure, with labelled axes, a legend, and marks at chosen values.
import "./mend-language.js";
import { html } from "lit-html";
import uPlot from "uplot";
import { powerOfTen, withMinus } from "../words/numbers.js";
import { drawLabel } from "./drawing.js";
import { brokenLine, colourOf, drawLegend, drawMarks, drawSymbols, keysOf } from "./plot-marks.js";
import { Surface } from "./surface.js";
import { legend } from "./text.js";
import { fontOf, startPicture } from "./theme.js";

/** @import { Picture } from "furiko/export" */
/** @import { Mark, Series } from "./plot-marks.js" */
/** @import { Theme } from "./theme.js" */

/**
 * @typedef {object} Axis
 * @property {string} label
 * @property {boolean} [log]
 * @property {boolean} [headroom] Leaves a line above the plot for a mark's text.
 */

/**
 * @typedef {object} Chart
 * @property {string} title
 * @property {string} about For those who cannot see it.
 * @property {[Axis, Axis]} axes
 * @property {Series[]} series
 * @property {(number | null)[][]} columns x in order, then each series. Null leaves a gap.
 * @property {[number, number]} x The ranges shown.
 * @property {[number, number]} y
 * @property {number[]} [ticks] Of y. Always or never given for one plot.
 * @property {Mark[]} [marks]
 */

/**
 * Whole powers of ten, thinned to fit.
 * @type {(low: number, high: number, most: number) => number[]}
 */
function decades(low, high, most) {
  const [first, last] = [Math.ceil(Math.log10(low) - 1e-9), Math.floor(Math.log10(high) + 1e-9)];
  const stride = Math.max(1, Math.ceil((last - first) / Math.max(1, most)));
  return Array.from({ length: last - first + 1 }, (_, i) => first + i)
    .filter((power) => power % stride === 0)
    .map((power) => 10 ** power);
}

/**
 * Puts lists of points that do not share their x values into columns.
 * @param {[x: number, y: number][][]} lists
 */
export function inColumns(lists) {
  const points = lists.flatMap((list, series) => list.map(([x, y]) => ({ x, y, series })));
  points.sort((a, b) => a.x - b.x);
  const columns = lists.map((_, i) => points.map(({ y, series }) => (series === i ? y : null)));
  return [points.map(({ x }) => x), ...columns];
}

/**
 * @param {() => Chart} current Its axes and series stay the same.
 * @param {Theme} theme
 * @param {{ width: number, height: number }} room
 * @param {HTMLElement} holder
 */
function createPlot(current, theme, { width, height }, holder) {
  const content = current();
  const { size } = theme;
  /** @type {(axis: Axis, index: number) => uPlot.Axis} */
  const axisOf = ({ label, log }, index) => ({
    label,
    stroke: theme.muted,
    font: fontOf(theme),
    labelFont: fontOf(theme),
    labelSize: Math.round(1.4 * size),
    size: Math.round((index ? (log ? 3.5 : 2.9) : 1.7) * size),
    gap: 0.35 * size,
    // In a low plot, uPlot would drop given ticks too for want of this much between them.
    space: index && content.ticks ? 1 : (index ? 2 : 4) * size,
    grid: { stroke: theme.grid, width: 1 },
    ticks: { show: false },
    filter: (_, splits) => splits,
    values: (_, splits) =>
      splits.map((value) =>
        log ? powerOfTen(Math.round(Math.log10(value))) : withMinus(+value.toPrecision(8)),
      ),
    ...(index && content.ticks && { splits: () => current().ticks ?? [] }),
    ...(log && {
      splits: (_, __, low, high) =>
        decades(low, high, index ? height / size / 3.2 : width / size / 5),
    }),
  });
  /** @type {(name: "x" | "y", axis: Axis) => uPlot.Scale} */
  const scaleOf = (name, { log }) => ({
    time: false,
    distr: log ? 3 : 1,
    range: () => current()[name],
  });
  /** @type {(series: Series) => uPlot.Series} */
  const seriesOf = ({ colour, look = "line" }) => ({
    stroke: colourOf(theme, colour),
    width: Math.max(11, size) * (look === "dashed" ? 0.1 : 0.14),
    spanGaps: look === "dots",
    points: { show: look === "dots", size: 0.42 * size, fill: colourOf(theme, colour) },
    ...(look === "dashed" && { dash: [0.5, 0.4].map((part) => part * size * uPlot.pxRatio) }),
    ...(look !== "dots" && {
      paths: look === "cross" || look === "ring" ? () => null : brokenLine,
    }),
  });
  /** @param {uPlot} chart */
  function annotate(chart) {
    const { series, marks = [] } = current();
    drawMarks(chart, theme, marks);
    drawSymbols(chart, theme, series);
  }

  /** @type {uPlot.Options} */
  const options = {
    width,
    height,
    padding: [(content.axes[0].headroom ? 1.5 : 0.7) * size, 1.2 * size, 0, 0],
    pxAlign: false,
    legend: { show: false },
    cursor: { show: false },
    scales: { x: scaleOf("x", content.axes[0]), y: scaleOf("y", content.axes[1]) },
    axes: content.axes.map(axisOf),
    series: [{}, ...content.series.map(seriesOf)],
    hooks: { draw: [annotate] },
  };
  return new uPlot(options, /** @type {uPlot.AlignedData} */ (content.columns), holder);
}

/** @extends {Surface<Chart>} */
class PlotSurface extends Surface {
  /** @type {{ plot: uPlot, design: string, chart: Chart } | undefined} */
  #shown;

  /** @type {Surface<Chart>["paint"]} */
  paint(chart, theme, size) {
    const design = JSON.stringify([theme, size, chart.axes, chart.series]);
    if (this.#shown?.design === design) {
      this.#shown.chart = chart;
      return this.#shown.plot.setData(/** @type {uPlot.AlignedData} */ (chart.columns));
    }
    this.#clear();
    const plot = createPlot(() => this.#shown?.chart ?? chart, theme, size, this);
    this.#shown = { plot, design, chart };
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    this.#clear();
  }

  #clear() {
    this.#shown?.plot.destroy();
    this.#shown = undefined;
  }
}
customElements.define("lesson-plot", PlotSurface);

/**
 * @param {Chart} chart
 * @param {{ look?: string, below?: unknown }} [more] Another class, and what follows the legend.
 */
export const plot = (chart, { look = "", below } = {}) =>
  html`<figure class="plot ${look}">
    <figcaption>${chart.title}</figcaption>
    <div class="frame">
      <lesson-plot role="img" aria-label=${chart.about} .content=${chart}></lesson-plot>
    </div>
    ${legend(keysOf(chart))} ${below}
  </figure>`;

/** @type {(describe: () => Chart) => Picture} For export, of the chart as it is by then. */
export const plotPicture = (describe) => ({
  title: describe().title,
  async paint(context) {
    const chart = describe();
    const theme = startPicture(context);
    const pen = { context, theme };
    const { width, height } = context.canvas;
    const style = { colour: theme.text, font: fontOf(theme, 1.25, 600), room: width };
    drawLabel(pen, chart.title, [width / 2, 1.6 * theme.size], style);
    const top = drawLegend(pen, keysOf(chart), 3.4 * theme.size);
    const room = { width: width - theme.size, height: Math.max(1, height - top - theme.size / 2) };
    const plot = createPlot(() => chart, theme, room, document.createElement("div"));
    await new Promise((resolve) => (plot.hooks.ready ??= []).push(resolve));
    context.drawImage(plot.ctx.canvas, theme.size / 2, top, room.width, room.height);
    plot.destroy();
  },
});
