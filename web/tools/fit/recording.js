import { checkNumber } from "../../engine/checks.js";
import { RECORDING_LIMITS, encodeRecording } from "../../engine/recording-file.js";
import { jointsOf } from "../../engine/rig-file.js";
import { settleColumns } from "./columns.js";
import { rounded } from "./fitted-rig.js";
import { readSamples } from "./samples.js";
import { checkedRig, openSession } from "./session.js";
import { openTables } from "./table.js";

/** @import { WrittenRigFile } from "../../engine/rig-file.js" */
/** @import { Columns, FitReport, LogFile, Reading } from "./types.js" */

/** s. A ghost that restarts sooner than this only flickers. */
const SHORTEST_WINDOW = 0.1;

/**
 * A stretch of a log as a recording file, for the tag's `recording`. Save it with `JSON.stringify`.
 * @param {{ rig: WrittenRigFile, report: FitReport }} fit As `fitRig` gave it, or read back from JSON.
 * @param {LogFile[]} logs Those that were fitted.
 * @param {object} [stretch]
 * @param {number} [stretch.log] Its index in `logs`.
 * @param {number} [stretch.from] s from that log's first row. By default the liveliest 20 s are taken.
 * @param {number} [stretch.to]
 * @param {boolean} [stretch.simulated] Whether the log is not that of a real machine.
 */
export async function makeRecording({ rig: rigFile, report }, logs, stretch = {}) {
  const { log = 0, simulated = false } = stretch;
  const tables = openTables(logs);
  checkNumber("The log's index", log, {
    min: 0,
    max: Math.min(tables.length, report.logs.length) - 1,
    whole: true,
  });
  const { duration, liveliest } = report.logs[log];
  const usual = liveliest[1] - liveliest[0];
  const { from = stretch.to === undefined ? liveliest[0] : Math.max(0, stretch.to - usual) } =
    stretch;
  const { to = Math.min(duration, from + usual) } = stretch;
  checkNumber("The recording's start", from, {
    min: 0,
    max: rounded(duration - RECORDING_LIMITS.shortest),
    unit: "s",
  });
  checkNumber("The recording's end", to, {
    min: from + RECORDING_LIMITS.shortest,
    max: from + RECORDING_LIMITS.longest,
    unit: "s",
  });

  const checked = await checkedRig(rigFile);
  const { rig } = checked;
  const columns = /** @type {Required<Columns>} */ (
    settleColumns(rig, [tables[log]], report.columns).columns
  );
  /** @type {(role: string, joint: string) => Reading | undefined} */
  const readingOf = (role, joint) =>
    report.readings.find((one) => one.role === role && one.joint === joint);
  const joints = jointsOf(rig).map(({ name }) => {
    const reading = readingOf("joint", name);
    if (!reading) throw new Error(`The report is of another rig: it has no joint "${name}".`);
    return reading;
  });
  const inputs = rig.motors.map(
    ({ joint }) => readingOf("input", joint) ?? { scale: 0, zeros: [0] },
  );
  const reading = {
    scales: joints.map(({ scale }) => scale),
    zeros: joints.map(({ zeros }) => zeros[log]),
    absolute: joints.map(({ absolute }) => absolute),
    inputScales: inputs.map(({ scale }) => scale),
    inputOffsets: inputs.map(({ scale, zeros }) => -scale * zeros[0]),
    lag: report.lag,
  };
  const samples = await readSamples(rig, tables[log], columns);
  const session = await openSession(checked, [samples], {
    positions: reading.scales,
    inputs: reading.inputScales,
  });
  try {
    const window = Math.max(SHORTEST_WINDOW, report.window);
    const motion = session.motion(reading, from, to, window);
    return encodeRecording({
      times: motion.times,
      joints: jointsOf(rig).map(({ name, type }, j) => ({
        name,
        type,
        positions: motion.positions[j],
        rates: motion.rates[j],
      })),
      motors: rig.motors.map(({ joint, type }, m) => ({ joint, type, inputs: motion.inputs[m] })),
      window,
      starts: motion.starts,
      simulated,
    });
  } finally {
    session.delete();
  }
}
