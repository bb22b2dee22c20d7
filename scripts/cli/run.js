// `furiko run`: a run as CSV on standard output, in constant memory.
import { loadEngine } from "furiko/engine";
import { csvLines } from "furiko/export";
import { loadNamedRig } from "./rig-source.js";
import { helpText, readFlags } from "./run-flags.js";

/** @import { Rig } from "furiko/engine" */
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
  const flush = () =>
    new Promise((resolve, reject) => {
      const text = chunk;
      [chunk, written] = ["", Date.now()];
      output.write(text, (error) => (error ? reject(error) : resolve(undefined)));
    });
  // The write's callback gets the error too. Unheard, the event would end the process.
  output.on("error", () => {});
  try {
    for (const line of lines) {
      chunk += line;
      if (chunk.length >= CHUNK || Date.now() - written > LONGEST_WAIT) await flush();
    }
  } finally {
    if (chunk) await flush();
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
    /** @type {Rig | undefined} */
    let rig;
    const flags = await readFlags(args, async (text) => (rig = await loadNamedRig(engine, text)));
    const { help, duration, interval, warnings } = flags;
    const options = { ...flags.options, rig };
    engine.createSimulation(options).dispose();
    const onWarning = (/** @type {string} */ warning) => say(`warning: ${warning}`);
    warnings.forEach(onWarning);
    lines = help
      ? [await helpText(engine)]
      : csvLines(engine, options, { duration, interval, onWarning });
  } catch (error) {
    say(`${/** @type {Error} */ (error).message}\nSee furiko run --help.`);
    return 2;
  }

  try {
    await stream(lines, stdout);
  } catch (error) {
    const { code, message } = /** @type {NodeJS.ErrnoException} */ (error);
    // A reader such as `head` has seen enough.
    if (code === "EPIPE") return 0;
    say(code ? `cannot write the output: ${message}` : message);
    return 1;
  }
  return 0;
}
