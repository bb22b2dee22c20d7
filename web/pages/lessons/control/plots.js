// The control lesson's charts.
import { fixed } from "../words/numbers.js";
import { FAULTS, FAULT_NAMES, faultsIn } from "./faults.js";
import { ESTIMATES_WINDOW, WINDOW } from "./run.js";
import { figureWords, translate } from "./words.js";

/** @import { Poles } from "furiko/engine" */
/** @import { Settings } from "../fields.js" */
/** @import { Chart } from "../figures/plot.js" */
/** @import { Fault } from "./faults.js" */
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

/** @type {(fault: Fault) => (shown: Shown) => Chart} */
const estimateOf = (fault) => ({ run, settings }) => {
  const { columns } = run.estimates;
  const [truth, values] = [settings[fault], columns[1 + FAULT_NAMES.indexOf(fault)]];
  const [name, { unit }, latest] = [translate(`fault.${fault}`), FAULTS[fault], values.at(-1)];
  const ends = values.reduce(
    (/** @type {number[]} */ [low, high], value) => [Math.min(low, value ?? 0), Math.max(high, value ?? 0)],
    [Math.min(0, 1.5 * truth), Math.max(0, 1.5 * truth)],
  );
  // Whole steps keep the axis still while an estimate wanders.
  const step = Math.abs(truth) / 2;
  const figures = { name, value: `${fixed(latest ?? 0, 2)}${unit === "°" ? "" : "\u00a0"}${unit}` };
  return {
    title: translate(latest === null ? "estimate.none" : "estimate", figures),
    about: translate("estimate.about", { name }),
    axes: [{ label: translate("axis.time") }, { label: unit === "°" ? translate("axis.angle") : unit }],
    series: [{ name: translate("series.estimate"), colour: 3 }],
    columns: [columns[0], values],
    x: [Math.max(0, run.time - ESTIMATES_WINDOW), Math.max(WINDOW, run.time)],
    y: [step * Math.floor(ends[0] / step), step * Math.ceil(ends[1] / step)],
    ticks: [0, truth].sort((a, b) => a - b),
    marks: [{ y: truth, colour: "muted", name: translate("mark.true") }],
  };
};

/** One for each fault that the rig has. @param {Settings} settings */
export const estimatesIn = (settings) => faultsIn(settings).map(estimateOf);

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
