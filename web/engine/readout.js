// The lists of numbers that cpp/bindings/simulation.cpp answers with, as objects.

/** @import { Linearisation, Plan, Poles, Rig } from "./types.js" */

/** @typedef {ReturnType<typeof readoutFrom>} Readout */

/** @type {(values: ArrayLike<number>, size: number) => number[][]} */
export function inRows(values, size) {
  const all = Array.from(values);
  return Array.from({ length: all.length / size }, (_, i) => all.slice(i * size, (i + 1) * size));
}

/** @type {(seconds: number, effort: number) => { seconds: number, effort: number } | null} */
const swingUpOf = (seconds, effort) => (seconds < 0 ? null : { seconds, effort });

/**
 * @param {Float64Array} view
 * @param {Rig} rig
 */
export function readoutFrom(view, rig) {
  const [steps, mode, revision, downLinks, resets, fallen, ...rest] = view;
  const [lastSeconds, lastEffort, seconds, effort] = rest.splice(0, 4);
  return {
    steps,
    mode,
    revision,
    downLinks,
    resets,
    fallen: fallen === 1,
    lastSwingUp: swingUpOf(lastSeconds, lastEffort),
    swingUp: swingUpOf(seconds, effort),
    inputs: rest.splice(0, rig.motors.length),
    state: rest,
  };
}

/** @type {(view: Float64Array, rig: Rig, revision: number, time: number) => Plan} */
export function planFrom(view, rig, revision, time) {
  const [n, m] = [rig.positions.length + rig.rates.length, rig.motors.length];
  const knots = inRows(view.subarray(2), n + m + m * n);
  return {
    revision,
    startTime: time + view[0],
    interval: view[1],
    states: knots.map((knot) => knot.splice(0, n)),
    inputs: knots.map((knot) => knot.splice(0, m)),
    gains: knots.map((knot) => rig.motors.map((_, row) => knot.filter((_, i) => i % m === row))),
  };
}

/** @type {(view: Float64Array) => Poles | null} */
export function polesFrom(view) {
  if (view.length === 0) return null;
  const poles = inRows(view.subarray(1), 2).map(([re, im]) => ({ re, im }));
  return { open: poles.splice(0, poles.length / 2), closed: poles, recoverableTilt: view[0] };
}

/** @type {(view: Float64Array, rig: Rig) => Linearisation} */
export function linearisationFrom(view, rig) {
  const values = [...view];
  const [n, m] = [rig.positions.length + rig.rates.length, rig.motors.length];
  /** @type {(rows: number, columns: number) => number[][]} */
  const take = (rows, columns) => inRows(values.splice(0, rows * columns), columns);
  return {
    state: take(1, n)[0],
    inputs: take(1, m)[0],
    a: take(n, n),
    b: take(n, m),
    k: take(m, n),
  };
}
