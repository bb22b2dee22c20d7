// `furiko run`: a run as CSV on standard output, in constant memory.
import { loadEngine } from "furiko/engine";
import { csvLines } from "furiko/export";
import { readFlags } from "./flags.js";
import { write } from "./output.js";
import { warningsAtEnd } from "./run-ending.js";
import { FLAGS, helpText } from "./run-flags.js";

/** @import { Writable } from "node:stream" */

/** Characters gathered for one write. */
const CHUNK = 16_384;
/** Milliseconds that a finished row may wait for others. */
const LONGEST_WAIT = 100;

/**
 * Each write is awaited before more is computed, so a slow reader slows the run down.
 * @param {Iterable<string>} lines
 * @param {Writable} output
 */
async function stream(lines, output) {
  let chunk = "";
  let written = Date.now();
  const flush = () => {
    const text = chunk;
    [chunk, written] = ["", Date.now()];
    return write(output, text);
  };
  try {
    for (const line of lines) {
      chunk += line;
      if (chunk.length >= CHUNK || Date.now() - written > LONGEST_WAIT) {
        if (!(await flush())) return;
      }
    }
  } finally {
    if (chunk) await flush();
  }
}

/**
 * Also checks the options and the spots, so that a bad one is refused before any output.
 * @param {import("furiko/engine").Engine} engine
 * @param {import("furiko/engine").SimulationOptions} options
 * @param {import("./run-flags.js").Errand[]} errands
 */
function gesturesFor(engine, options, errands) {
  const trial = engine.createSimulation(options);
  try {
    for (const { spot } of errands) trial.goTo(spot);
    return trial.gestures.map((gesture, i) => ({
      ...gesture,
      step: Math.round(errands[i].time / trial.timeStep),
    }));
  } finally {
    trial.dispose();
  }
}

/**
 * @param {string[]} args What follows `furiko run`.
 * @param {{ stdout: Writable, stderr: Writable }} [streams]
 * @returns {Promise<number>} The exit status.
 */
export async function run(args, { stdout, stderr } = process) {
  const say = (/** @type {string} */ message) => stderr.write(`furiko run: ${message}\n`);
  const engine = await loadEngine();

  let lines;
  try {
    const { help, values, warnings } = await readFlags(args, FLAGS, engine);
    const {
      duration = FLAGS.duration.default,
      interval = FLAGS.interval.default,
      goTo = [],
      ...options
    } = values;
    const gestures = gesturesFor(engine, options, goTo);
    const onWarning = (/** @type {string} */ warning) => say(`warning: ${warning}`);
    warnings.forEach(onWarning);
    for (const { time } of goTo)
      if (time >= duration)
        onWarning(`--go-to at ${time} s does nothing in a --duration of ${duration} s.`);
    /** @param {import("furiko/engine").Simulation} simulation */
    const onEnd = (simulation) => warningsAtEnd(simulation).forEach(onWarning);
    lines = help
      ? [await helpText(engine)]
      : csvLines(engine, options, { duration, interval, gestures, onWarning, onEnd });
  } catch (error) {
    say(`${/** @type {Error} */ (error).message}\nSee furiko run --help.`);
    return 2;
  }

  try {
    await stream(lines, stdout);
  } catch (error) {
    say(/** @type {Error} */ (error).message);
    return 1;
  }
  return 0;
}
