// A run as CSV, for the pages and `furiko run` alike. docs/command.md describes the columns.
import { checkNumber } from "./checks.js";

/** @import { Engine, Simulation, SimulationOptions, StampedGesture } from "furiko/engine" */

/** Seconds between rows. */
export const DEFAULT_INTERVAL = 0.01;
export const SECONDS = { min: 0, max: Number.MAX_VALUE, unit: "s" };

/** Steps between two yields, so that a caller can breathe however far apart the rows are. */
const SLICE = 500;

/**
 * The whole steps that come nearest to a time, and at least one.
 * @type {(seconds: number, timeStep: number) => number}
 */
export const stepsIn = (seconds, timeStep) => Math.max(1, Math.round(seconds / timeStep));

/**
 * The whole steps that fit into a time. The margin keeps a quotient such as 0.08 / 0.016 from
 * rounding down to the step before.
 * @type {(seconds: number, timeStep: number) => number}
 */
export const stepsWithin = (seconds, timeStep) => Math.floor((seconds / timeStep) * (1 + 1e-12));

/**
 * Units are in ASCII, which a spreadsheet reads rightly whatever encoding it assumes. A name from a
 * rig file stays text: it can neither end its cell nor pass for a formula.
 * @param {{ name: string, unit: string }} quantity
 */
export function heading({ name, unit }) {
  const text = `${name} (${unit.replaceAll("²", "^2").replaceAll("·", "*")})`;
  const inert = text.replace(/^(?=\s*[-=+@])/, "'");
  return /[",;\t\r\n]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

/**
 * Computes a run and yields its lines as it goes, the header first. While it works between two
 * rows it yields empty strings. Rows run from time 0 to the end, and the end always has one. If the
 * run blows up, it throws after the rows before that.
 * @param {Engine} engine
 * @param {SimulationOptions} options
 * @param {object} run
 * @param {number} run.duration s
 * @param {number} [run.interval] s between rows, rounded to whole steps.
 * @param {readonly StampedGesture[]} [run.gestures]
 * @param {boolean} [run.letsGo] As `simulation.letsGo`.
 * @param {(share: number) => void} [run.onProgress]
 * @param {(warning: string) => void} [run.onWarning]
 * @param {(simulation: Simulation) => void} [run.onEnd] After the last row, before it is disposed.
 * @returns {Generator<string, void>}
 */
export function* csvLines(engine, options, run) {
  const { duration, interval = DEFAULT_INTERVAL, gestures = [], onProgress, onWarning } = run;
  checkNumber("duration", duration, SECONDS);
  checkNumber("interval", interval, SECONDS);
  const simulation = engine.createSimulation(options);
  try {
    simulation.letsGo = run.letsGo ?? false;
    if (gestures.length > 0) simulation.replay(gestures);
    const told = new Set();
    const warn = () => {
      for (const text of onWarning ? simulation.warnings : []) {
        if (!told.has(text)) onWarning?.(text);
        told.add(text);
      }
    };
    warn();
    const { positions, rates, inputs } = simulation.rig;
    const [clock, energy] = [
      { name: "time", unit: "s" },
      { name: "energy", unit: "J" },
    ];
    const header = [clock, ...positions, ...rates, energy, ...inputs].map(heading);
    if (inputs.length > 0) header.push("mode");
    yield `${header.join(",")}\n`;

    const lastStep = Math.round(duration / simulation.timeStep);
    const stride = stepsIn(interval, simulation.timeStep);
    for (;;) {
      // Fifteen digits drop the rounding of steps × timeStep. All else is written to the bit.
      const time = Number(simulation.time.toPrecision(15));
      const motor = inputs.length > 0 ? `,${simulation.inputs.join(",")},${simulation.mode}` : "";
      yield `${time},${simulation.state.join(",")},${simulation.energy}${motor}\n`;
      if (simulation.steps >= lastStep) break;

      const next = Math.min(simulation.steps + stride, lastStep);
      while (simulation.steps < next) {
        simulation.advance(Math.min(SLICE, next - simulation.steps));
        onProgress?.(simulation.steps / lastStep);
        if (simulation.steps < next) yield "";
      }
      warn();
    }
    run.onEnd?.(simulation);
  } finally {
    simulation.dispose();
  }
}

/**
 * Several runs of one rig in one table, one below the other. Leading columns tell them apart.
 * They share a clock, so none passes the duration.
 * @param {Engine} engine
 * @param {(SimulationOptions & { integrator: string, timeStep: number })[]} runs
 * @param {Parameters<typeof csvLines>[2]} table
 * @returns {Generator<string, void>}
 */
export function* comparisonLines(engine, runs, table) {
  for (const [index, options] of runs.entries()) {
    const onProgress = (/** @type {number} */ share) =>
      table.onProgress?.((index + share) / runs.length);
    const duration = stepsWithin(table.duration, options.timeStep) * options.timeStep;
    const lines = csvLines(engine, options, { ...table, duration, onProgress });
    try {
      const header = lines.next().value;
      if (index === 0) yield `run,integrator,timeStep (s),${header}`;
      const lead = `${index + 1},${options.integrator},${options.timeStep},`;
      try {
        for (const line of lines) yield line && lead + line;
      } catch {
        // A run that blows up ends there. That is its result, and the others go on.
      }
    } finally {
      lines.return();
    }
  }
}
