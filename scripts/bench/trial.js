// Seeded starts, and one swing-up measured from outside the engine. The engine's tests use it too.

/** @import { Simulation } from "furiko/engine" */

const { PI, abs } = Math;

/** @param {number} angle */
export const tiltOf = (angle) => abs(angle - PI - 2 * PI * Math.round((angle - PI) / (2 * PI)));

/**
 * A generator of uniform numbers (Park and Miller's).
 * @param {number} seed
 */
export function seededUniform(seed) {
  let state = ((seed * 2654435761) % 2147483646) + 1;
  return (/** @type {number} */ low, /** @type {number} */ high) => {
    state = (state * 48271) % 2147483647;
    return low + ((high - low) * state) / 2147483647;
  };
}

/** @type {Record<string, (uniform: ReturnType<typeof seededUniform>) => number[]>} */
const KINDS = {
  hanging: (u) => [u(-0.05, 0.05), u(-0.05, 0.05), 0, 0, 0, 0],
  random: (u) => [u(-PI, PI), u(-PI, PI), 0, u(-5, 5), u(-5, 5), u(-2, 2)],
  knocked(u) {
    const rate = Math.sign(u(-1, 1)) * u(3, 12);
    return u(0, 1) < 0.5 ? [PI, PI, 0, rate, 0, 0] : [PI, PI, 0, 0, rate, 0];
  },
};

export const START_KINDS = Object.keys(KINDS);

/**
 * @param {string} rig
 * @param {string} kind
 * @param {number} count
 */
export function seededStarts(rig, kind, count) {
  const uniform = seededUniform(1 + START_KINDS.indexOf(kind));
  const starts = Array.from({ length: count }, () => KINDS[kind](uniform));
  return rig === "twin-rotary" ? starts : starts.map((state) => state.filter((_, i) => i % 3 < 2));
}

/** @param {number[]} state */
const isSteady = (state) =>
  state.slice(0, 2).every((angle) => tiltOf(angle) < 0.1) &&
  state.slice(state.length / 2).every((rate, i) => abs(rate) < (i < 2 ? 0.5 : 1));

/**
 * Runs until it has been steady for a second. `seconds` is when that began, or Infinity.
 * @param {Simulation} simulation
 * @param {number} timeout s
 */
export function settle(simulation, timeout) {
  const { timeStep } = simulation;
  let effort = 0;
  let worstTilt = 0;
  let entry = null;
  for (let step = 1; step * timeStep <= timeout + 1; step += 1) {
    simulation.advance(1);
    const { state, input } = simulation;
    effort += input ** 2 * timeStep;
    worstTilt = Math.max(worstTilt, tiltOf(state[0]), tiltOf(state[1]));
    if (!isSteady(state)) entry = null;
    else if (!entry) entry = { seconds: step * timeStep, effort };
    else if (step * timeStep - entry.seconds >= 1) return { ...entry, worstTilt };
  }
  return { seconds: Infinity, effort, worstTilt };
}

/**
 * Makes a simulation for `work`, and disposes of it afterwards.
 * @template T
 * @param {import("furiko/engine").Engine} engine
 * @param {import("furiko/engine").SimulationOptions} options
 * @param {(simulation: Simulation) => T} work
 */
export function withSimulation(engine, options, work) {
  const simulation = engine.createSimulation(options);
  try {
    return work(simulation);
  } finally {
    simulation.dispose();
  }
}
