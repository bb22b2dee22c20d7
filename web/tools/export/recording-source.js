// The recording that a scene plays, as something to export.
import { checkNumber } from "./checks.js";
import { DEFAULT_INTERVAL, SECONDS, heading, stepsWithin } from "./csv.js";

/** @import { Playback } from "furiko" */
/** @import { Rig } from "furiko/engine" */
/** @import { Source, TableRequest } from "./files.js" */

/** Seconds. A take keeps time in whole steps. */
const STEP = 0.001;

/**
 * @param {Playback} playback
 * @param {Rig} rig
 * @param {TableRequest} table
 */
function* recordingLines(playback, { positions, inputs }, table) {
  const { interval = DEFAULT_INTERVAL, onProgress } = table;
  const end = Math.min(checkNumber("duration", table.duration, SECONDS), playback.duration);
  const stride = Math.max(STEP, checkNumber("interval", interval, SECONDS));
  const [measured, predicted] = [playback.simulated ? "simulated" : "measured", "predicted"].map(
    (kind) => positions.map(({ name, unit }) => ({ name: `${kind} ${name}`, unit })),
  );
  const header = [{ name: "time", unit: "s" }, ...measured, ...predicted, ...inputs];
  yield `${header.map(heading).join(",")}\n`;
  for (let [row, last] = [0, stepsWithin(end, stride)]; row <= last; row++) {
    const time = Math.min(row * stride, end);
    const { state, predicted, inputs } = playback.at(time);
    const cells = [
      time,
      ...[state, predicted].flatMap((it) => it.slice(0, positions.length)),
      ...inputs,
    ];
    onProgress?.(last ? row / last : 1);
    // A recording holds fewer digits than these.
    yield `${cells.map((value) => Number(value.toFixed(7))).join(",")}\n`;
  }
}

/**
 * @param {Playback} playback
 * @param {Rig} rig
 * @param {(context: CanvasRenderingContext2D, time: number) => void} paint
 * @returns {Pick<Source, "name" | "duration" | "longest" | "shoot" | "lines">}
 */
export const recordingSource = (playback, rig, paint) => ({
  name: "furiko-recording",
  duration: playback.duration,
  longest: playback.duration,
  shoot() {
    const run = {
      steps: 0,
      timeStep: STEP,
      advance: (/** @type {number} */ steps) => void (run.steps += steps),
      dispose() {},
    };
    return {
      run,
      paint: (context) => paint(context, Math.min(run.steps * STEP, playback.duration)),
    };
  },
  lines: (table) => recordingLines(playback, rig, table),
});
