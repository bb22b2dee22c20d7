// The control lesson's five plots.
import { Plot } from "../figures/plot.js";
import { polesContent } from "../figures/poles.js";
import { WINDOW } from "./run.js";

/** @import { Poles } from "furiko/engine" */
/** @import { Settings } from "../fields.js" */
/** @import { Content } from "../figures/plot.js" */
/** @import { Surroundings } from "../types.js" */
/** @import { ControlRun } from "./run.js" */

/**
 * @typedef {object} Shown
 * @property {Settings} settings
 * @property {ControlRun} run
 * @property {number[]} upright J, of each rod.
 * @property {Poles} poles
 * @property {[lengths: number[], tilts: number[]]} sweep
 */

const TIME = { label: "axis.time" };
const RODS = [
  { name: "series.rod1", colour: 0 },
  { name: "series.rod2", colour: 1 },
];

/** @type {(run: ControlRun) => [number, number]} */
const windowOf = ({ simulation: { time } }) => [Math.max(0, time - WINDOW), Math.max(WINDOW, time)];

/** @type {(shown: Shown) => Content} */
const anglesOf = ({ run }) => ({
  series: [...RODS, { name: "series.arm", colour: "muted", look: "dashed" }],
  columns: run.angles.columns,
  x: windowOf(run),
  y: [0, 360],
  ticks: [0, 180, 360],
});

/** @type {(shown: Shown) => Content} */
const inputsOf = ({ run, settings: { maxAcceleration: limit } }) => ({
  series: [{ colour: 2 }],
  columns: run.inputs.columns,
  x: windowOf(run),
  y: [-1.15 * limit, 1.15 * limit],
  ticks: [-limit, 0, limit],
  marks: [
    { y: limit, colour: "muted" },
    { y: -limit, colour: "muted", name: "mark.limit" },
  ],
});

/** @type {(shown: Shown) => Content} */
function energiesOf({ run, upright }) {
  const highest = Math.max(...upright, ...run.energies.columns.slice(1).flat().map(Number));
  const stop = 0.25 * Math.max(...upright);
  return {
    series: RODS,
    columns: run.energies.columns,
    x: windowOf(run),
    y: [0, stop * Math.max(6, Math.ceil(highest / stop))],
    marks: upright.map((y, rod) => ({
      y,
      colour: "muted",
      name: rod ? undefined : "mark.upright",
    })),
  };
}

/** @type {(shown: Shown) => Content} */
const balanceOf = ({ sweep, settings }) => ({
  series: [{ colour: 3 }],
  columns: sweep,
  x: [0.1, 0.8],
  y: [0, 1.15 * Math.max(1, ...sweep[1])],
  marks: [
    { x: settings.length1, name: "field.length1", colour: 0 },
    { x: settings.length2, name: "field.length2", colour: 1 },
  ],
});

/**
 * @param {Surroundings} surroundings
 * @param {() => Shown} shown
 */
export function createPlots(surroundings, shown) {
  /** @type {(name: string, axes: ConstructorParameters<typeof Plot>[2], of: (shown: Shown) => Content) => Plot} */
  const plot = (name, axes, of) =>
    new Plot(surroundings, `control.${name}`, axes, () => of(shown()));
  return {
    angles: plot("angles", [TIME, { label: "axis.angle" }], anglesOf),
    input: plot("input", [TIME, { label: "axis.input" }], inputsOf),
    energies: plot("energies", [TIME, { label: "axis.energy" }], energiesOf),
    poles: plot(
      "poles",
      [{ label: "axis.real", headroom: true }, { label: "axis.imaginary" }],
      ({ poles }) => polesContent(poles),
    ),
    balance: plot("balance", [{ label: "axis.length2" }, { label: "axis.tilt" }], balanceOf),
  };
}
