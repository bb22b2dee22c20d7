// The flat views in which cpp/bindings/simulation.cpp gives what each frame needs, as objects.

/** @import { Vector } from "./geometry.js" */
/** @import { Handle } from "./native.js" */
/** @import { Plan, Rig } from "./types.js" */

/** @typedef {ReturnType<typeof readoutFrom>} Readout */

/** @type {(seconds: number, effort: number) => { seconds: number, effort: number } | null} */
const swingUpOf = (seconds, effort) => (seconds < 0 ? null : { seconds, effort });

/**
 * @param {Float64Array} view
 * @param {Rig} rig
 */
export function readoutFrom(view, rig) {
  // Spreading a typed array takes longer than a step of most rigs.
  /** @type {(from: number, to: number) => number[]} */
  const part = (from, to) => {
    const values = [];
    for (let i = from; i < to; i += 1) values.push(view[i]);
    return values;
  };
  const [mode, revision, downLinks, resets, fallen] = part(0, 5);
  const [lastSeconds, lastEffort, seconds, effort] = part(5, 9);
  const stateAt = 9 + rig.motors.length;
  return {
    mode,
    revision,
    downLinks,
    resets,
    fallen: fallen === 1,
    lastSwingUp: swingUpOf(lastSeconds, lastEffort),
    swingUp: swingUpOf(seconds, effort),
    inputs: part(9, stateAt),
    state: part(stateAt, view.length),
  };
}

/** @type {(view: Float64Array) => { origin: Vector, axes: [Vector, Vector, Vector] }[]} */
export function posesFrom(view) {
  /** @type {(start: number) => Vector} */
  const vectorAt = (start) => [view[start], view[start + 1], view[start + 2]];
  return Array.from({ length: view.length / 12 }, (_, body) => ({
    origin: vectorAt(12 * body),
    axes: [vectorAt(12 * body + 3), vectorAt(12 * body + 6), vectorAt(12 * body + 9)],
  }));
}

/** @type {(handle: Handle, revision: number, time: number) => Plan} */
export function planOf(handle, revision, time) {
  const { startsIn, ...plan } = handle.plan();
  return { revision, startTime: time + startsIn, ...plan };
}
