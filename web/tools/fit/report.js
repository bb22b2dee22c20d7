// The report of a fit, from what cpp/bindings/fit.cpp gives.
import { RECORDING_LIMITS } from "../../engine/recording-file.js";
import { jointsOf } from "../../engine/rig-file.js";
import { rounded } from "./fitted-rig.js";
import { columnOf, kindOfInput } from "./samples.js";
import { nameOfUnit } from "./units.js";
import { judge, rms } from "./verdict.js";

/** @import { RigFile, RigJoint } from "../../engine/rig-file.js" */
/** @import { Samples } from "./samples.js" */
/** @import { Table } from "./table.js" */
/** @import { Columns, FitNumber, FitReport, Plot, Reading } from "./types.js" */

/**
 * @typedef {object} Fit
 * @property {RigFile} guess
 * @property {RigFile} rig
 * @property {any} result
 * @property {Table[]} tables
 * @property {Samples[]} samples
 * @property {Required<Columns>} columns
 * @property {string[]} byOrder Columns that were matched by their order alone.
 * @property {string[]} unused Columns of positions that no joint took.
 */

const MOST_PLOTTED_POINTS = 3000;

/** s */
const USUAL_RECORDING = 20;

/** @type {(joint: RigJoint) => { unit: "°" | "mm", factor: number }} */
const shownAs = ({ type }) =>
  type === "hinge" ? { unit: "°", factor: 180 / Math.PI } : { unit: "mm", factor: 1000 };

/** For a hinge, and for a slide where that differs. @type {Record<string, string[]>} */
const UNITS = {
  mass: ["kg"],
  centre: ["m"],
  inertia: ["kg·m²"],
  damping: ["N·m·s", "N·s/m"],
  friction: ["N·m", "N"],
  armature: ["kg·m²", "kg"],
  stiffness: ["N·m/rad", "N/m"],
  springRest: ["rad", "m"],
  torqueConstant: ["N·m/A"],
  resistance: ["Ω"],
  lag: ["s"],
};

/** @type {(fit: Fit) => FitNumber[]} */
function numbersOf({ rig, result }) {
  const bodies = rig.bodies.filter(({ joint }) => joint);
  return result.estimates.flatMap((/** @type {any} */ { quantity, axis, joint, ...estimate }) => {
    const units = UNITS[quantity];
    if (!units || !(estimate.priorUncertainty > 0)) return [];
    const body = bodies[joint];
    const left = estimate.uncertainty / estimate.priorUncertainty;
    const tidy = (/** @type {number} */ value) =>
      Math.abs(value) < 1e-6 * estimate.priorUncertainty ? 0 : rounded(value);
    return {
      part: (["mass", "centre", "inertia"].includes(quantity) ? body : body?.joint)?.name ?? "",
      quantity,
      axis,
      unit: (body?.joint?.type === "slide" && units[1]) || units[0],
      guess: tidy(estimate.guess),
      value: tidy(estimate.value),
      uncertainty: rounded(estimate.uncertainty, 2),
      shown: left < 0.25 ? "yes" : left < 0.9 ? "partly" : "no",
    };
  });
}

/** @type {(fit: Fit) => Reading[]} */
function readingsOf({ rig, result: { reading, joints }, tables, samples, columns }) {
  const plain = { absolute: false, wraps: false };
  /** @type {(kind: import("./units.js").Unit["kind"], scale: number) => { unit: string, scale: number }} */
  const sized = (kind, scale) => ({ unit: nameOfUnit(kind, Math.abs(scale)) ?? "counts", scale });
  /** @type {Reading[]} */
  const readings = [
    {
      role: "time",
      joint: null,
      column: columns.time,
      ...sized("time", samples[0].tick),
      zeros: samples.map(({ origin }) => origin),
      ...plain,
    },
  ];
  for (const [j, { name, type }] of jointsOf(rig).entries()) {
    const scale = reading.scales[j];
    const stated = columnOf(tables[0], columns.joints[name]).unit;
    /** To 0.00001 rad or m. @param {number[]} zeros */
    const zeroOf = (zeros) =>
      Number(zeros[j].toFixed(Math.max(0, Math.ceil(5 + Math.log10(Math.abs(scale)))))) + 0;
    readings.push({
      role: "joint",
      joint: name,
      column: columns.joints[name],
      ...sized(type, scale),
      ...(stated?.kind === "rate" && { unit: `${stated.name}, summed over time` }),
      zeros: reading.zeros.map(zeroOf),
      absolute: reading.turns[j] !== 0,
      wraps: joints[j].wraps,
    });
  }
  for (const [m, motor] of rig.motors.entries()) {
    const column = columns.inputs[motor.joint];
    if (column === null) continue;
    const scale = reading.inputScales[m];
    const { unit } = sized(kindOfInput(rig, motor), scale);
    const isTurn = jointsOf(rig).some(({ name, type }) => name === motor.joint && type === "hinge");
    const zeros = samples.map(() => rounded(-reading.inputOffsets[m] / scale));
    readings.push({
      role: "input",
      joint: motor.joint,
      column,
      unit: isTurn && unit === "m/s²" ? "rad/s²" : unit,
      scale,
      zeros,
      ...plain,
    });
  }
  return readings;
}

/** @type {(fit: Fit, log: number) => Plot[]} */
function plotsOf({ rig, result }, log) {
  /** @type {any[]} */
  const windows = result.plotted.filter((/** @type {any} */ window) => window.log === log);
  const stride = Math.ceil(
    windows.reduce((sum, { time }) => sum + time.length, 0) / MOST_PLOTTED_POINTS,
  );
  /** @type {(values: Float64Array, factor: number) => any[]} */
  const thinned = (values, factor) =>
    [...values]
      .filter((_, i) => i % stride === 0 || i === values.length - 1)
      .map((value) => (Math.abs(value) < 1e9 ? Number((factor * value).toFixed(3)) + 0 : null));
  return jointsOf(rig).map((joint, j) => {
    const { unit, factor } = shownAs(joint);
    return {
      log,
      joint: joint.name,
      unit,
      windows: windows.map(({ heldBack, time, measured, before, after }) => ({
        heldBack,
        time: thinned(time, 1),
        measured: thinned(measured[j], factor),
        before: thinned(before[j], factor),
        after: thinned(after[j], factor),
      })),
    };
  });
}

/**
 * The stretch with the most motion and no gap. It does not begin while a hand still holds the rig.
 * @type {(fit: Fit, log: number) => number[]}
 */
function liveliestOf({ result, samples }, log) {
  const { time } = samples[log];
  /** @type {any[]} */
  const windows = result.windows.filter((/** @type {any} */ window) => window.log === log);
  /** Over all joints but wheels, in strides. @param {number[]} squares */
  const total = (squares) =>
    squares.reduce(
      (sum, own, j) => sum + (result.joints[j].isWheel ? 0 : own / result.joints[j].stride ** 2),
      0,
    );
  const motions = windows.map(({ motion }) => Math.sqrt(total(motion)));
  const isSpoilt = windows.map(
    ({ leftByRig, leftByLine }) => total(leftByRig) > total(leftByLine) / 4,
  );
  let best = { motion: -1, stretch: [0, Math.min(USUAL_RECORDING, time[time.length - 1])] };
  let row = 0;
  for (const [first, { from }] of windows.entries()) {
    if (isSpoilt[first] || isSpoilt[first - 1]) continue;
    while (
      time[row] < from ||
      time[row + 1] <= Math.min(time[row] + RECORDING_LIMITS.gap, from + USUAL_RECORDING)
    )
      row++;
    let motion = 0;
    for (let i = first; windows[i]?.to <= time[row]; i++) motion += motions[i];
    // Of two that hold the same windows, the longer.
    motion *= time[row] - from;
    if (motion > best.motion) best = { motion, stretch: [from, time[row]] };
  }
  return best.stretch.map((seconds) => Number(seconds.toFixed(3)));
}

/** @type {(fit: Fit) => FitReport} */
export function reportOf(fit) {
  const { rig, result, tables, samples, columns } = fit;
  const heldBack = result.windows.filter((/** @type {any} */ window) => window.heldBack);
  const readings = readingsOf(fit);
  return {
    version: 1,
    ...judge(fit, readings),
    lag: Number(result.reading.lag.toFixed(5)) + 0,
    window: rounded(result.horizon),
    columns,
    logs: tables.map(({ name }, log) => {
      const { time } = samples[log];
      return {
        name,
        rows: time.length,
        duration: rounded(time[time.length - 1]),
        liveliest: liveliestOf(fit, log),
      };
    }),
    readings,
    errors: jointsOf(rig).map((joint, j) => {
      const { unit, factor } = shownAs(joint);
      const [before, after, motion] = ["before", "after", "motion"].map((field) =>
        rounded(factor * rms(heldBack, field, j), 3),
      );
      return { joint: joint.name, unit, before, after, motion };
    }),
    numbers: numbersOf(fit),
    plots: tables
      .flatMap((_, log) => plotsOf(fit, log))
      .filter(({ windows }) => windows.length > 0),
  };
}
