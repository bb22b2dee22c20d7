// The control lesson's charts.
import { WINDOW } from "./run.js";
import { figureWords, translate } from "./words.js";

/** @import { Poles } from "furiko/engine" */
/** @import { Settings } from "../fields.js" */
/** @import { Chart } from "../figures/plot.js" */
/** @import { ControlRun } from "./run.js" */

/**
 * @typedef {object} Shown
 * @property {Settings} settings
 * @property {ControlRun} run
 * @property {number[]} upright J, of each rod.
 * @property {Poles} poles
 */

/** @type {(key: string, x: string, y: string) => Pick<Chart, "title" | "about" | "axes">} */
const labelled = (key, x, y) => ({
  ...figureWords(key),
  axes: [{ label: translate(`axis.${x}`) }, { label: translate(`axis.${y}`) }],
});

const rods = () => [0, 1].map((colour) => ({ name: translate(`series.rod${colour + 1}`), colour }));

/** @type {(run: ControlRun) => [number, number]} */
const windowOf = ({ simulation: { time } }) => [Math.max(0, time - WINDOW), Math.max(WINDOW, time)];

/** @type {(shown: Shown) => Chart} */
const anglesOf = ({ run }) => ({
  ...labelled("angles", "time", "angle"),
  series: [...rods(), { name: translate("series.arm"), colour: "muted", look: "dashed" }],
  columns: run.angles.columns,
  x: windowOf(run),
  y: [0, 360],
  ticks: [0, 180, 360],
});

/** @type {(shown: Shown) => Chart} */
const inputsOf = ({ run, settings: { maxAcceleration: limit } }) => ({
  ...labelled("input", "time", "input"),
  series: [{ colour: 2 }],
  columns: run.inputs.columns,
  x: windowOf(run),
  y: [-1.15 * limit, 1.15 * limit],
  ticks: [-limit, 0, limit],
  marks: [
    { y: limit, colour: "muted" },
    { y: -limit, colour: "muted", name: translate("mark.limit") },
  ],
});

/** @type {(shown: Shown) => Chart} */
function energiesOf({ run, upright }) {
  const highest = Math.max(...upright, ...run.energies.columns.slice(1).flat().map(Number));
  const stop = 0.25 * Math.max(...upright);
  return {
    ...labelled("energies", "time", "energy"),
    series: rods(),
    columns: run.energies.columns,
    x: windowOf(run),
    y: [0, stop * Math.max(6, Math.ceil(highest / stop))],
    marks: upright.map((y, rod) => ({
      y,
      colour: "muted",
      name: rod ? undefined : translate("mark.upright"),
    })),
  };
}

export const SIGNALS = [anglesOf, inputsOf, energiesOf];

/** @type {(settings: Settings, sweep?: [lengths: number[], tilts: number[]]) => Chart} */
export const balanceOf = (settings, sweep = [[], []]) => ({
  ...labelled("balance", "length2", "tilt"),
  series: [{ colour: 3 }],
  columns: sweep,
  x: [0.1, 0.8],
  y: [0, 1.15 * Math.max(1, ...sweep[1])],
  marks: [
    { x: settings.length1, name: translate("field.length1"), colour: 0 },
    { x: settings.length2, name: translate("field.length2"), colour: 1 },
  ],
});
