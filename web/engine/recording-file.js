// The recording file: a stretch of a rig's measured motion and of its motors' inputs, for a tag to
// play. docs/element.md describes it.

/** @import { Rig } from "./types.js" */

/**
 * @typedef {object} Motion A stretch of a log in the rig's terms: SI units, the rig's signs and
 *   zeros, and angles that are never wrapped.
 * @property {ArrayLike<number>} times s, rising. They may be uneven.
 * @property {{ name: string, type: string, positions: ArrayLike<number>, rates: ArrayLike<number> }[]} joints
 *   All of the rig's.
 * @property {{ joint: string, type?: string, inputs: ArrayLike<number> }[]} [motors] Each input acts
 *   until the next sample. A motor that is left out gets 0.
 * @property {number} window s after which the prediction starts again from the measured state.
 * @property {number[][]} [starts] Positions and then rates at the start of each window. By default
 *   they come from the samples there.
 * @property {boolean} [simulated] Whether the log is not that of a real machine.
 */

/**
 * @typedef {object} RecordingFile Samples are whole numbers of a `step`. Differences make them
 *   small, and so quick to download.
 * @property {string} format
 * @property {number} version
 * @property {boolean} simulated
 * @property {number} interval s between samples.
 * @property {number} window s, a whole number of intervals.
 * @property {{ name: string, type: string, step: number, positions: number[] }[]} joints With
 *   second differences.
 * @property {{ joint: string, type: string, step: number, inputs: number[] }[]} motors With first
 *   differences, of the mean over each interval.
 * @property {number[][]} starts
 */

/**
 * @typedef {object} Recorded A recording file, decoded.
 * @property {boolean} simulated
 * @property {number} duration s
 * @property {number} interval s
 * @property {number} window s
 * @property {{ name: string, type: string, positions: number[] }[]} joints
 * @property {{ joint: string, type: string, inputs: number[] }[]} motors
 * @property {number[][]} starts
 */

const FORMAT = "furiko-recording";
const VERSION = 1;

/** Seconds: a recording's length, and the longest gap that is bridged between two samples. */
export const RECORDING_LIMITS = Object.freeze({ shortest: 0.5, longest: 120, gap: 0.1 });
const SHORTEST_WINDOW = 0.1;
/** Radians and metres: finer than a lab's encoders. */
const STEPS = { hinge: 1e-4, slide: 1e-5 };
/** Of the largest input. */
const INPUT_STEP = 1 / 500;
/** More joints and motors than this are sampled at 50 Hz and not 100, to keep the file small. */
const MOST_FAST_COLUMNS = 5;
const MOST_JOINTS = 64;
/** Far above any clock or count, and small enough that no sum overflows. */
const LARGEST = 1e15;

/** @type {(code: string, message: string, details?: object) => Error} */
const fault = (code, message, details) => Object.assign(new Error(message), { code, ...details });

/** @type {(values: any, length: number) => boolean} */
const areNumbers = (values, length) =>
  typeof values === "object" &&
  values?.length === length &&
  Array.from(values).every((value) => Number.isFinite(value) && Math.abs(value) < LARGEST);

/** @param {number[]} values */
const differences = (values) => values.map((value, i) => value - (values[i - 1] ?? 0));

/** @param {number[]} values */
function sums(values) {
  let sum = 0;
  return values.map((value) => (sum += value));
}

/**
 * The cubic between two samples with their rates, and its slope.
 * @param {number[]} positions At both ends.
 * @param {number[]} rates
 * @param {number} span s from one to the other.
 * @param {number} share Of the way, from 0 to 1.
 */
export function between([from, to], [first, second], span, share) {
  const mean = (to - from) / span;
  const [square, cube] = [3 * mean - 2 * first - second, first + second - 2 * mean];
  return {
    position: from + span * share * (first + share * (square + share * cube)),
    rate: first + share * (2 * square + 3 * share * cube),
  };
}

/** @param {Motion} motion */
function checkMotion({ times, joints, motors = [], window }) {
  const columns = [times, ...(joints ?? []).flatMap(({ positions, rates }) => [positions, rates])];
  columns.push(...motors.map(({ inputs }) => inputs));
  if (!joints?.length || !columns.every((column) => areNumbers(column, times?.length))) {
    throw fault("bad-motion", "A recording needs a number for each joint and motor at each time.");
  }
  const { shortest, longest, gap } = RECORDING_LIMITS;
  if (!(window >= SHORTEST_WINDOW && window <= longest)) {
    const range = `from ${SHORTEST_WINDOW} to ${longest} s`;
    throw fault("bad-motion", `A recording's window must be ${range}, not ${window}.`);
  }
  const duration = Number((times[times.length - 1] - times[0] || 0).toFixed(6));
  if (duration < shortest || duration > longest) {
    throw fault(
      duration < shortest ? "too-short" : "too-long",
      `A recording must last from ${shortest} to ${longest} s, not ${duration} s.`,
    );
  }
  for (let i = 1; i < times.length; i++) {
    const [time, span] = [times[i - 1], times[i] - times[i - 1]];
    const where = `after ${Number(time.toFixed(3))} s`;
    if (span <= 0) throw fault("bad-motion", `The time does not rise ${where}.`);
    if (span > gap + 1e-6) {
      const advice = `Choose a stretch with no gap over ${gap} s.`;
      throw fault("gap", `The log has no sample for ${span.toFixed(2)} s ${where}. ${advice}`, {
        time,
      });
    }
  }
  return duration;
}

/**
 * Resamples a motion evenly, and packs it. Save the result with `JSON.stringify`.
 * @param {Motion} motion
 * @returns {RecordingFile}
 */
export function encodeRecording(motion) {
  const duration = checkMotion(motion);
  const { times, joints, motors = [] } = motion;
  const interval = joints.length + motors.length > MOST_FAST_COLUMNS ? 0.02 : 0.01;
  const stride = Math.round(motion.window / interval);
  const intervals = Math.floor(duration / interval + 1e-6);

  // Where each new sample lies among the log's.
  let row = 0;
  const places = Array.from({ length: intervals + 1 }, (_, index) => {
    const time = times[0] + index * interval;
    while (row < times.length - 2 && times[row + 1] <= time) row++;
    const span = times[row + 1] - times[row];
    return { row, span, share: (time - times[row]) / span };
  });
  const tracks = joints.map(({ positions: p, rates: v }) =>
    places.map(({ row, span, share }) =>
      between([p[row], p[row + 1]], [v[row], v[row + 1]], span, share),
    ),
  );

  /** @param {ArrayLike<number>} inputs */
  function packInputs(inputs) {
    const integrals = sums(
      Array.from(inputs, (_, i) => i && inputs[i - 1] * (times[i] - times[i - 1])),
    );
    const areas = places.map(({ row, span, share }) => integrals[row] + inputs[row] * span * share);
    const largest = Array.from(inputs).reduce((most, u) => Math.max(most, Math.abs(u)), 0);
    const step = Number((largest * INPUT_STEP).toPrecision(2)) || 1;
    // Rounding the integral keeps the impulse exact, however long the recording.
    const means = differences(areas.map((area) => Math.round(area / interval / step) + 0));
    return { step, inputs: differences(means.slice(1)) };
  }

  const starts = Array.from({ length: Math.ceil(intervals / stride) }, (_, index) => {
    const samples = tracks.map((track) => track[index * stride]);
    const given = motion.starts?.[index];
    if (given && !areNumbers(given, 2 * joints.length)) {
      throw fault("bad-motion", `starts[${index}] must be ${2 * joints.length} numbers.`);
    }
    const state = given ?? [...samples.map((s) => s.position), ...samples.map((s) => s.rate)];
    return Array.from(state, (value) => Number(value.toFixed(5)) + 0);
  });

  return {
    format: FORMAT,
    version: VERSION,
    simulated: Boolean(motion.simulated),
    interval,
    window: Number((stride * interval).toFixed(2)),
    joints: joints.map(({ name, type }, joint) => {
      const step = type === "slide" ? STEPS.slide : STEPS.hinge;
      const counts = tracks[joint].map(({ position }) => Math.round(position / step) + 0);
      return { name, type, step, positions: differences(differences(counts)) };
    }),
    motors: motors.map(({ joint, type = "force", inputs }) => ({
      joint,
      type,
      ...packInputs(inputs),
    })),
    starts,
  };
}

/**
 * @param {any} file Of this version.
 * @returns {string | undefined} The first field that is wrong.
 */
function damageIn({ simulated, interval, window, joints, motors, starts }) {
  if (typeof simulated !== "boolean") return "simulated";
  if (!(Number.isFinite(interval) && interval >= 0.001 && interval <= RECORDING_LIMITS.gap))
    return "interval";
  const stride = Math.round(window / interval);
  const isWhole = Number.isFinite(window) && Math.abs(stride * interval - window) < 1e-9;
  if (!isWhole || window < SHORTEST_WINDOW) return "window";

  const count = joints?.[0]?.positions?.length;
  /** @type {(columns: any, name: string, values: string, length: number) => boolean} */
  const areColumns = (columns, name, values, length) =>
    Array.isArray(columns) &&
    columns.length <= MOST_JOINTS &&
    columns.every(
      (column) =>
        typeof column?.[name] === "string" &&
        typeof column.type === "string" &&
        areNumbers([column.step], 1) &&
        Array.isArray(column[values]) &&
        areNumbers(column[values], length),
    ) &&
    new Set(columns.map((column) => column[name])).size === columns.length;
  if (!(count > 1) || !areColumns(joints, "name", "positions", count)) return "joints";
  if (!areColumns(motors, "joint", "inputs", count - 1)) return "motors";
  const areStarts =
    Array.isArray(starts) &&
    starts.length === Math.ceil((count - 1) / stride) &&
    starts.every((state) => areNumbers(state, 2 * joints.length));
  return areStarts ? undefined : "starts";
}

/**
 * @param {RecordingFile} file
 * @param {Rig} rig
 */
function checkRig({ joints, motors }, rig) {
  /** @type {(parts: { name?: string, joint?: string, type?: string }[]) => string[]} */
  const labels = (parts) =>
    parts.map(({ name, joint, type = "force" }) => `${joint ?? name} (${type})`);
  /** @type {(what: string, theirs: string[], ours: string[]) => Error} */
  const misfit = (what, theirs, ours) =>
    fault(
      "other-rig",
      `It was made for another rig. Its ${what} are ${theirs.join(", ").slice(0, 200)}, ` +
        `but those of ${rig.name} are ${ours.join(", ") || "none"}.`,
    );
  const [recorded, real] = [labels(joints), labels(rig.joints)];
  if (recorded.length !== real.length || recorded.some((label) => !real.includes(label)))
    throw misfit("joints", recorded, real);
  const [driven, fitted] = [labels(motors), labels(rig.motors)];
  if (driven.some((label) => !fitted.includes(label))) throw misfit("motors", driven, fitted);
}

/**
 * Checks and unpacks a recording file. Each error has a `code`.
 * @param {unknown} value Parsed JSON.
 * @param {Rig} [rig] With this, a recording of other joints or motors is refused too.
 * @returns {Recorded}
 */
export function readRecording(value, rig) {
  const file = /** @type {RecordingFile} */ (value);
  if (file?.format !== FORMAT) {
    const advice = "The studio or `furiko fit` makes one from a log.";
    throw fault("not-a-recording", `It is not a recording file. ${advice}`);
  }
  if (file.version > VERSION) {
    const known = `this Furiko reads up to version ${VERSION}`;
    throw fault("newer-version", `It has version ${file.version}, but ${known}. Update Furiko.`);
  }
  const damage = file.version === VERSION ? damageIn(file) : "version";
  if (damage) throw fault("damaged", `Its "${damage}" is damaged. Make the recording again.`);

  const { simulated, interval, window, joints, motors, starts } = file;
  const duration = Number(((joints[0].positions.length - 1) * interval).toFixed(6));
  if (duration > RECORDING_LIMITS.longest) {
    throw fault("too-long", `It lasts ${duration} s, over ${RECORDING_LIMITS.longest} s.`);
  }
  if (rig) checkRig(file, rig);
  return {
    simulated,
    duration,
    interval,
    window,
    joints: joints.map(({ name, type, step, positions }) => ({
      name,
      type,
      positions: sums(sums(positions)).map((count) => count * step),
    })),
    motors: motors.map(({ joint, type, step, inputs }) => ({
      joint,
      type,
      inputs: sums(inputs).map((count) => count * step),
    })),
    starts: starts.map((state) => Array.from(state)),
  };
}
