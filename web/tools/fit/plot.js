// One joint's measured and predicted motion, with the errors under it, as SVG. The page colours it
// through the classes measured, before, after, held and grid.

/** @import { Plot, PlotWindow } from "./types.js" */

export const PLOT_WORDS = Object.freeze({
  time: "Time",
  position: "Position",
  error: "Error",
  /** Follows the joint's name, for a screen reader. */
  summary: "measured, and predicted before and after the fit",
});

/** CSS px */
const [LEFT, RIGHT] = [58, 10];
const [MOTION, ERRORS] = [
  { top: 8, height: 150 },
  { top: 174, height: 96 },
];
const HEIGHT = 310;

/** @param {string} text */
export const escaped = (text) => text.replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);

/** Round numbers within a range, about `count` of them. @type {(low: number, high: number, count: number) => number[]} */
function ticksIn(low, high, count) {
  const decade = 10 ** Math.floor(Math.log10((high - low) / count));
  const step =
    decade * ([1, 2, 5].find((size) => (high - low) / (size * decade) <= 1.3 * count) ?? 10);
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, i) =>
    Number(((first + i) * step).toPrecision(12)),
  );
}

/** @type {(x: number, y: number, anchor: string, text: string | number, more?: string) => string} */
const label = (x, y, anchor, text, more = "") =>
  `<text x="${x.toFixed(1)}" y="${y.toFixed(1)}" text-anchor="${anchor}"${more}>${escaped(`${text}`.replace(/^-/, "−"))}</text>`;

/** @type {(window: PlotWindow, series: "before" | "after") => (number | null)[]} */
const errorsIn = (window, series) =>
  window[series].map((value, i) => (value === null ? null : value - window.measured[i]));

/**
 * @param {Plot} plot
 * @param {object} [options]
 * @param {number} [options.from] s. By default the plot spans all its windows.
 * @param {number} [options.to]
 * @param {number} [options.width] CSS px
 * @param {Partial<Record<keyof typeof PLOT_WORDS, string>>} [options.words]
 */
export function plotSvg(plot, { from, to, width = 760, words } = {}) {
  const said = { ...PLOT_WORDS, ...words };
  const start = from ?? plot.windows[0]?.time[0] ?? 0;
  const end = Math.max(to ?? plot.windows.at(-1)?.time.at(-1) ?? 0, start + 1e-3);
  const windows = plot.windows.filter(({ time }) => time[0] < end && time[time.length - 1] > start);
  const inner = width - LEFT - RIGHT;
  const xOf = (/** @type {number} */ time) => (inner * (time - start)) / (end - start);
  /** @type {(valuesOf: (window: PlotWindow) => (number | null)[]) => number[]} */
  const seen = (valuesOf) =>
    windows.flatMap((window) =>
      valuesOf(window).flatMap((value, i) =>
        window.time[i] >= start && window.time[i] <= end ? (value ?? []) : [],
      ),
    );

  /**
   * @param {{ top: number, height: number }} frame
   * @param {string} title
   * @param {number[]} values That it must show.
   * @param {Record<string, (window: PlotWindow) => (number | null)[]>} series By class.
   */
  function panel({ top, height }, title, values, series) {
    const [least, most] = values.length > 0 ? [Math.min(...values), Math.max(...values)] : [-1, 1];
    const margin = 0.08 * (most - least) || 1;
    const [low, high] = [least - margin, most + margin];
    const yOf = (/** @type {number} */ value) =>
      Math.max(-1e4, Math.min(1e4, (height * (high - value)) / (high - low)));
    const ticks = ticksIn(low, high, 4);
    const held = windows
      .filter(({ heldBack }) => heldBack)
      .map(
        ({ time }) =>
          `M${xOf(time[0]).toFixed(1)} 0V${height}H${xOf(time[time.length - 1]).toFixed(1)}V0Z`,
      );
    const grid = [
      ...ticks.map((tick) => `M0 ${yOf(tick).toFixed(1)}H${inner}`),
      ...timeTicks.map((tick) => `M${xOf(tick).toFixed(1)} 0V${height}`),
    ];
    const lines = Object.entries(series).map(([name, valuesOf]) => {
      const runs = windows.map((window) => {
        const points = valuesOf(window).flatMap((value, i) =>
          value === null ? [] : `${xOf(window.time[i]).toFixed(1)} ${yOf(value).toFixed(1)}`,
        );
        return points.length > 0 ? `M${points.join(" ")}` : "";
      });
      return `<path class="${name}" fill="none" d="${runs.join("")}"/>`;
    });
    // The inner <svg> clips, and needs no id.
    return [
      `<svg x="${LEFT}" y="${top}" width="${inner}" height="${height}">`,
      `<path class="held" d="${held.join("")}"/><path class="grid" fill="none" d="${grid.join("")}"/>`,
      ...lines,
      "</svg>",
      ...ticks.map((tick) => label(LEFT - 5, top + yOf(tick) + 4, "end", tick)),
      label(-top - height / 2, 13, "middle", `${title} (${plot.unit})`, ' transform="rotate(-90)"'),
    ].join("");
  }

  const timeTicks = ticksIn(start, end, inner / 80);
  // The guess and the worst windows may run out of the frame, so that the usual error shows.
  const sizes = seen((window) => errorsIn(window, "after"))
    .map(Math.abs)
    .sort((a, b) => a - b);
  const reach = Math.max(
    1e-3,
    Math.min(sizes.at(-1) ?? 0, 3 * (sizes[Math.floor(0.9 * sizes.length)] ?? 0)),
  );
  // Where it is nearly always outside, it would only hatch the frame.
  const guessed = seen((window) => errorsIn(window, "before"));
  const showsGuess = 3 * guessed.filter((error) => Math.abs(error) < reach).length > guessed.length;
  const bottom = ERRORS.top + ERRORS.height;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${HEIGHT}" font-size="12" role="img" aria-label="${escaped(`${plot.joint}: ${said.summary}`)}">`,
    panel(
      MOTION,
      said.position,
      seen(({ measured }) => measured),
      {
        before: ({ before }) => before,
        measured: ({ measured }) => measured,
        after: ({ after }) => after,
      },
    ),
    panel(ERRORS, said.error, [-reach, reach], {
      ...(showsGuess && { before: (window) => errorsIn(window, "before") }),
      after: (window) => errorsIn(window, "after"),
    }),
    ...timeTicks.map((tick) => label(LEFT + xOf(tick), bottom + 16, "middle", tick)),
    label(LEFT + inner / 2, HEIGHT - 5, "middle", `${said.time} (s)`),
    "</svg>",
  ].join("");
}
