// The table of the five methods. Every figure in it is measured in this browser.
import { fixed, signedPercent, significant } from "../words/numbers.js";
import { translate } from "./words.js";

/** @import { Engine, Simulation, SimulationOptions } from "furiko/engine" */
/** @import { Analysis, Convergence, EnergyReport } from "furiko/analysis" */

/** @typedef {Convergence & { energy: EnergyReport, microseconds?: number }} Measurement */

/** Seconds for which the energy is watched. The heading of its column says so too. */
const WATCHED = 600;

/** Each method is timed in every round and keeps its best, so an interruption favours none. */
const ROUNDS = 8;
/** Long enough for a browser's clock, which may tick only once a millisecond. */
const MILLISECONDS = 8;
/** Steps between two resets: enough to hide their cost. Fewer if the run blows up sooner. */
const [FEWEST_STEPS, MOST_STEPS] = [100, 4000];

/** @type {(simulation: Simulation, steps: number) => number} */
function microsecondsPerStep(simulation, steps) {
  const start = performance.now();
  let done = 0;
  for (; performance.now() - start < MILLISECONDS; done += steps) {
    simulation.reset();
    simulation.advance(steps);
  }
  return (1000 * (performance.now() - start)) / done;
}

/**
 * Work for `runPaced`.
 * @param {Engine} engine
 * @param {Analysis} analysis
 * @param {SimulationOptions[]} runs
 * @param {(results: Measurement[]) => void} onResults Gets a new list whenever more is known.
 */
export function* measure(engine, analysis, runs, onResults) {
  const simulations = runs.map((options) => engine.createSimulation(options));
  try {
    /** @type {Measurement[]} */
    const results = [];
    for (const simulation of simulations) {
      results.push(yield* analysis.study(simulation, WATCHED));
      onResults([...results]);
    }
    const best = simulations.map(() => Infinity);
    for (let round = 0; round < ROUNDS; round += 1) {
      for (const [i, simulation] of simulations.entries()) {
        const steps = Math.min(
          MOST_STEPS,
          Math.round(results[i].energy.time / simulation.timeStep),
        );
        if (steps < FEWEST_STEPS) continue;
        best[i] = Math.min(best[i], microsecondsPerStep(simulation, steps));
        yield;
      }
    }
    onResults(results.map((result, i) => ({ ...result, microseconds: best[i] })));
  } finally {
    for (const simulation of simulations) simulation.dispose();
  }
}

/**
 * Order, energy, evaluations and time, as text.
 * @param {Measurement | undefined} measurement
 */
export function cellsOf(measurement) {
  if (!measurement) return ["…", "…", "…", "…"];
  const { order, energy, microseconds } = measurement;
  return [
    order === null ? "–" : fixed(order, 1),
    translate(`energy.${energy.trend}`, {
      change: signedPercent(energy.finalError),
      bound: significant(100 * energy.worstError),
      time: significant(energy.time, 3),
    }),
    energy.time > 0 ? `${Number(energy.evaluations.toFixed(1))}` : "–",
    microseconds === undefined ? "…" : microseconds < Infinity ? significant(microseconds) : "–",
  ];
}
