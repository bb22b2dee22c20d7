import { settleColumns } from "./columns.js";
import { fittedRig } from "./fitted-rig.js";
import { fault } from "./reasons.js";
import { reportOf } from "./report.js";
import { readSamples, statedUnits } from "./samples.js";
import { checkedRig, openSession } from "./session.js";
import { openTables } from "./table.js";

/** @import { RigFile, WrittenRigFile } from "../../engine/rig-file.js" */
/** @import { Columns, FitProgress, FitReport, LogFile } from "./types.js" */

/** ms of work between two turns of the event loop. */
const BREATH = 50;

/** One is held back, and the others are fitted to. */
const FEWEST_BLOCKS = 4;

/** Of the progress, for reading the files. */
const READING = 0.1;

/** @type {(share: number) => FitProgress["stage"]} For a share of the work of cpp/fit/fit.cpp. */
const stageAt = (share) => (share < 0.4 ? "signs" : share < 0.9 ? "fitting" : "checking");

/**
 * Fits a rig's masses, friction, springs and motors to logs of the real machine.
 * @param {WrittenRigFile} rigFile The first guess. It is not changed.
 * @param {LogFile[]} logs The bytes of CSV files.
 * @param {Columns} [columns] Whatever is left out is found, or asked for in an error.
 * @param {{ onProgress?: (progress: FitProgress) => void, signal?: AbortSignal }} [options]
 * @returns {Promise<{ rig: RigFile, report: FitReport }>}
 */
export async function fitRig(rigFile, logs, columns = {}, { onProgress, signal } = {}) {
  let lastBreath = -Infinity;
  /** @type {(stage: FitProgress["stage"], share: number) => Promise<void>} */
  async function breathe(stage, share) {
    if (performance.now() - lastBreath > BREATH) {
      onProgress?.({ stage, share });
      await new Promise((resolve) => setTimeout(resolve));
      lastBreath = performance.now();
    }
    signal?.throwIfAborted();
  }

  const tables = openTables(logs);
  const checked = await checkedRig(rigFile);
  const guess = checked.rig;
  const match = settleColumns(guess, tables, columns);
  const { questions } = match;
  if (questions.length > 0) {
    throw Object.assign(fault("columns-unclear", { texts: questions.map(({ text }) => text) }), {
      questions,
    });
  }
  const settled = /** @type {Required<Columns>} */ (match.columns);
  const units = statedUnits(guess, tables, settled);
  const samples = [];
  for (const [i, table] of tables.entries()) {
    const pause = (/** @type {number} */ share) =>
      breathe("reading", (READING * (i + share)) / tables.length);
    samples.push(await readSamples(guess, table, settled, pause));
  }
  for (const m of guess.motors.keys()) {
    const wasOff = samples.every(({ inputs }) => inputs[m].every((value) => value === 0));
    if (wasOff) for (const { inputs } of samples) inputs[m] = new Float64Array();
  }

  const session = await openSession(checked, samples, units);
  try {
    if (session.blocks() < FEWEST_BLOCKS) throw fault("no-motion");
    while (session.advance())
      await breathe(stageAt(session.share()), READING + (1 - READING) * session.share());
    const result = session.result();
    // Gaps may leave no stretch long enough to start a prediction from.
    if (!result.windows.some((/** @type {any} */ window) => window.heldBack))
      throw fault("log-too-short", { log: tables[0].name });
    const rig = fittedRig(guess, result);
    const report = reportOf({ guess, rig, result, tables, samples, ...match, columns: settled });
    onProgress?.({ stage: "checking", share: 1 });
    return { rig, report };
  } finally {
    session.delete();
  }
}
