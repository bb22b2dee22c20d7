// The table of the five methods. Every figure in it is measured in this browser.
import { translate } from "../words/index.js";
import { fixed, signedPercent, significant } from "../words/numbers.js";

/** @import { Engine, SimulationOptions } from "furiko/engine" */
/** @import { Analysis, Convergence, EnergyReport } from "../../../engine/analysis.js" */

/** @typedef {Convergence & { energy: EnergyReport, microseconds: number | null }} Measurement */

/** Seconds for which the energy is watched. The heading of its column says so too. */
const WATCHED = 600;

/**
 * Microseconds of this device for a step: the best of a few tries, as others may be interrupted.
 * Null for a run that blows up too soon to be timed.
 * @param {Engine} engine
 * @param {SimulationOptions} options
 * @param {number} soundSteps How many steps the run is known to last.
 */
function* timeStep(engine, options, soundSteps) {
  // Long enough for a browser's clock, which may tick only once a millisecond.
  const [TRIES, MILLISECONDS] = [4, 10];
  const steps = Math.min(2000, soundSteps);
  if (steps < 100) return null;
  const simulation = engine.createSimulation(options);
  try {
    let best = Infinity;
    for (let i = 0; i < TRIES; i += 1) {
      const start = performance.now();
      let done = 0;
      for (; performance.now() - start < MILLISECONDS; done += steps) {
        simulation.reset();
        simulation.advance(steps);
      }
      best = Math.min(best, (1000 * (performance.now() - start)) / done);
      yield;
    }
    return best;
  } finally {
    simulation.dispose();
  }
}

/**
 * Work for `runPaced`.
 * @param {Engine} engine
 * @param {Analysis} analysis
 * @param {SimulationOptions[]} runs
 * @param {(measurement: Measurement) => void} onResult Called for each run, in order.
 */
export function* measure(engine, analysis, runs, onResult) {
  for (const options of runs) {
    const simulation = engine.createSimulation(options);
    try {
      const study = yield* analysis.study(simulation, WATCHED);
      const soundSteps = Math.round(study.energy.time / simulation.timeStep);
      onResult({ ...study, microseconds: yield* timeStep(engine, options, soundSteps) });
    } finally {
      simulation.dispose();
    }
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
    energy.trend === "blows-up" && energy.time === 0
      ? "–"
      : `${Number(energy.evaluations.toFixed(1))}`,
    microseconds === null ? "–" : significant(microseconds),
  ];
}
