// The control lesson's charts.
import { fixed, withUnit } from "../words/numbers.js";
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

/**
 * From 0 to past the truth, and as far as the estimate has strayed. Whole steps keep it still.
 * @type {(truth: number, values: (number | null)[]) => [number, number]}
 */
function rangeAbout(truth, values) {
  const step = Math.abs(truth) / 2;
  const steps = [0, 1.5 * truth, ...values].map((value) => Number(value) / step);
  return [step * Math.floor(Math.min(...steps) + 0.1), step * Math.ceil(Math.max(...steps) - 0.1)];
}

/** @type {(fault: Fault, shown: Shown) => Chart} */
function estimateOf(fault, { run, settings }) {
  const [times, ...estimates] = run.estimates.columns;
  const [truth, values] = [settings[fault], estimates[FAULT_NAMES.indexOf(fault)]];
  const [name, { unit }, latest] = [translate(`field.${fault}`), FAULTS[fault], values.at(-1)];
  const [low, high] = rangeAbout(truth, values);
  const hasRoom = Math.min(truth - low, high - truth) > (high - low) / 4;
  return {
    title: translate(latest === null ? "estimate.none" : "estimate", {
      name,
      value: withUnit(fixed(latest ?? 0, 2), unit),
    }),
    about: translate("estimate.about", { name }),
    axes: [
      { label: translate("axis.time") },
      { label: unit === "°" ? translate("axis.angle") : unit },
    ],
    series: [{ name: translate("series.estimate"), colour: 3 }],
    columns: [times, values],
    x: [Math.max(0, run.time - ESTIMATES_WINDOW), Math.max(WINDOW, run.time)],
    y: [low, high],
    ticks: hasRoom ? [low, truth, high] : [low, high],
    marks: [
      { y: truth, colour: "muted", name: translate("mark.true", { value: withUnit(truth, unit) }) },
    ],
  };
}

/** @type {(settings: Settings) => typeof SIGNALS} One for each fault that the rig has. */
export const estimatesIn = (settings) =>
  faultsIn(settings).map((fault) => (shown) => estimateOf(fault, shown));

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
