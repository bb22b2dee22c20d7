// A uPlot chart in a figure, with labelled axes, a legend, and marks at chosen values.
import "./mend-language.js";
import uPlot from "uplot";
import { make } from "../../common/make.js";
import { translate, words } from "../words/index.js";
import { powerOfTen, withMinus } from "../words/numbers.js";
import { drawLabel } from "./drawing.js";
import { Figure, swatch } from "./figure.js";
import { brokenLine, colourOf, drawLegend, drawMarks, drawSymbols, keysOf } from "./plot-marks.js";
import { fontOf, startPicture } from "./theme.js";

/** @import { Picture } from "furiko/export" */
/** @import { Surroundings } from "../types.js" */
/** @import { Mark, Series } from "./plot-marks.js" */
/** @import { Theme } from "./theme.js" */

/**
 * @typedef {object} Axis
 * @property {string} label A key of the page's words.
 * @property {boolean} [log]
 * @property {boolean} [headroom] Leaves a line above the plot for a mark's text.
 */

/**
 * @typedef {object} Content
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

export class Plot extends Figure {
  /** @type {uPlot | undefined} */
  #chart;
  /** What the chart was built for. */
  #built = "";
  /** @type {() => Content} */
  #describe;
  /** @type {unknown} */
  #revision;
  #legend = this.element.appendChild(make("ul", { class: "legend" }));
  #axes;

  /**
   * @param {Surroundings} surroundings
   * @param {string} key
   * @param {[Axis, Axis]} axes
   * @param {() => Content} describe
   */
  constructor(surroundings, key, axes, describe) {
    super(surroundings, key, "plot");
    this.#axes = axes;
    this.#describe = describe;
    surroundings.signal.addEventListener("abort", () => this.#chart?.destroy());
  }

  /**
   * @param {Theme} theme
   * @param {unknown} [revision] If given, the content is taken to be the same while this is.
   */
  draw(theme, revision) {
    const { width, height } = this;
    if (!this.isVisible || !width || !height) return;
    const look = `${theme.key} ${width} ${height}`;
    if (revision && revision === this.#revision && this.#built.startsWith(`${look} `)) return;
    this.#revision = revision;

    const content = this.#describe();
    const built = `${look} ${JSON.stringify(content.series)}`;
    if (this.#chart && built === this.#built) return show(this.#chart, content);
    this.#built = built;
    this.#chart?.destroy();
    this.#chart = this.#build(theme, content, width, height, this.image);
    this.#legend.replaceChildren(
      ...keysOf(content).map(({ name = "", colour, look }) =>
        make("li", {}, swatch(colour, look), words("span", name)),
      ),
    );
  }

  /** @returns {Picture} */
  get picture() {
    const title = translate(this.key);
    return {
      title,
      paint: async (context) => {
        const theme = startPicture(context);
        const pen = { context, theme };
        const { width, height } = context.canvas;
        const content = this.#describe();
        const style = { colour: theme.text, font: fontOf(theme, 1.25, 600), room: width };
        drawLabel(pen, title, [width / 2, 1.6 * theme.size], style);
        const top = drawLegend(pen, keysOf(content), 3.4 * theme.size);
        const room = [width - theme.size, Math.max(1, height - top - theme.size / 2)];
        const chart = this.#build(theme, content, room[0], room[1], make("div"));
        await new Promise((resolve) => (chart.hooks.ready ??= []).push(resolve));
        context.drawImage(chart.ctx.canvas, theme.size / 2, top, room[0], room[1]);
        chart.destroy();
      },
    };
  }

  /** @type {(theme: Theme, content: Content, width: number, height: number, holder: HTMLElement) => uPlot} */
  #build(theme, content, width, height, holder) {
    const { size } = theme;
    /** @type {(axis: Axis, index: number) => uPlot.Axis} */
    const axisOf = ({ label, log }, index) => ({
      label: translate(label),
      stroke: theme.muted,
      font: fontOf(theme),
      labelFont: fontOf(theme),
      labelSize: Math.round(1.4 * size),
      size: Math.round((index ? (log ? 3.5 : 2.9) : 1.7) * size),
      gap: 0.35 * size,
      space: (index ? 2 : 4) * size,
      grid: { stroke: theme.grid, width: 1 },
      ticks: { show: false },
      filter: (_, splits) => splits,
      values: (_, splits) =>
        splits.map((value) =>
          log ? powerOfTen(Math.round(Math.log10(value))) : withMinus(+value.toPrecision(8)),
        ),
      ...(index &&
        content.ticks && { splits: (chart) => (contents.get(chart) ?? content).ticks ?? [] }),
      ...(log && {
        splits: (_, __, low, high) =>
          decades(low, high, index ? height / size / 3.2 : width / size / 5),
      }),
    });
    /** @type {(name: "x" | "y", axis: Axis) => uPlot.Scale} */
    const scaleOf = (name, { log }) => ({
      time: false,
      distr: log ? 3 : 1,
      range: (chart) => (contents.get(chart) ?? content)[name],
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
      const { series, marks = [] } = contents.get(chart) ?? content;
      drawMarks(chart, theme, marks);
      drawSymbols(chart, theme, series);
    }

    /** @type {uPlot.Options} */
    const options = {
      width,
      height,
      padding: [(this.#axes[0].headroom ? 1.5 : 0.7) * size, 1.2 * size, 0, 0],
      pxAlign: false,
      legend: { show: false },
      cursor: { show: false },
      scales: { x: scaleOf("x", this.#axes[0]), y: scaleOf("y", this.#axes[1]) },
      axes: this.#axes.map(axisOf),
      series: [{}, ...content.series.map(seriesOf)],
      hooks: { draw: [annotate] },
    };
    return new uPlot(options, /** @type {uPlot.AlignedData} */ (content.columns), holder);
  }
}

/** @type {WeakMap<uPlot, Content>} What each chart shows, once that has changed. */
const contents = new WeakMap();

/** @type {(chart: uPlot, content: Content) => void} */
function show(chart, content) {
  contents.set(chart, content);
  chart.setData(/** @type {uPlot.AlignedData} */ (content.columns));
}
