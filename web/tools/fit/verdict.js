// Whether a fitted rig explains its logs, and the likely cause if it does not.
import { jointsOf } from "../../engine/rig-file.js";
import { rounded } from "./fitted-rig.js";
import { reason } from "./reasons.js";

/** @import { Fit } from "./report.js" */
/** @import { FitReport, Reading, Reason } from "./types.js" */

const [GOOD, FAIR, POOR] = [0, 1, 2];

/**
 * The error of prediction, as a share of the motion, from which a fit is fair and from which it is
 * poor. A driven rig also has its motor's errors, which no rig file describes.
 */
const MOST_ERROR = { free: [0.04, 0.12], driven: [0.1, 0.3] };

/** The same for the number that ended furthest from the guess, in its prior's standard deviations. */
const MOST_SURPRISE = [3.3, 7];

/** Noise is measured as if it were white, and an encoder's steps are not quite that. */
const NOISE_ALLOWANCE = 1.5;

/** The share of the windows that may be spoilt by something other than the rig. */
const FEW = 0.1;
/** The share of the motion that they may leave unexplained. */
const MOST_SPOILT = 0.5;

/** @type {(value: number, limits: number[]) => number} NaN is poor. */
const gradeOf = (value, [fair, poor]) => (value < fair ? GOOD : value < poor ? FAIR : POOR);

/** @type {(windows: any[], field: string, joint: number) => number} */
export const rms = (windows, field, joint) =>
  Math.sqrt(
    windows.reduce((sum, window) => sum + window[field][joint], 0) /
      windows.reduce((sum, { nodes }) => sum + nodes, 1e-9),
  );

/**
 * The joint whose error is the largest share of its motion, and that share.
 * @type {(windows: any[], joints: any[]) => { joint: number, share: number }}
 */
function worstJoint(windows, joints) {
  const motions = joints.map((_, j) => rms(windows, "leftByLine", j));
  const liveliest = Math.max(
    ...joints.map(({ stride, isWheel }, j) => (isWheel ? 0 : motions[j] / stride)),
  );
  const shares = joints.map(({ noise, stride }, j) => {
    // However far the rig runs off in a window, it leaves no more unexplained than there is.
    const capped = windows.map(({ nodes, leftByRig, leftByLine }) => ({
      nodes,
      left: [Math.min(leftByRig[j], leftByLine[j])],
    }));
    const excess = Math.max(0, rms(capped, "left", 0) ** 2 - (NOISE_ALLOWANCE * noise) ** 2);
    // A joint that hardly moves is measured against the others.
    return Math.sqrt(excess) / Math.max(motions[j], (liveliest * stride) / 3);
  });
  const share = Math.max(...shares);
  return { joint: Math.max(0, shares.indexOf(share)), share };
}

/** @typedef {[grade: number, reason: Reason]} Finding */

/** @type {(fit: Fit) => Finding[]} */
function errorFindings({ rig, result, tables, samples, columns, unused }) {
  /** @type {{ windows: any[], joints: any[] }} */
  const { windows, joints } = result;
  const limits = samples[0].inputs.some(({ length }) => length > 0)
    ? MOST_ERROR.driven
    : MOST_ERROR.free;
  // Each log counts, however short it is beside the others.
  const { own, joint, share } = tables
    .map((_, log) => windows.filter((window) => window.log === log))
    .filter(({ length }) => length > 0)
    .map((own) => ({ own, ...worstJoint(own, joints) }))
    .reduce((worst, next) => (next.share <= worst.share ? worst : next));

  const ranked = own.toSorted((a, b) => b.leftByRig[joint] - a.leftByRig[joint]);
  const [from, to] = [ranked[0].from, ranked[0].to].map((time) => Number(time.toFixed(1)));
  const stretch = reason("stretch", { log: tables[ranked[0].log].name, from, to });
  if (gradeOf(share, limits) === GOOD) {
    const runsOff = rms([ranked[0]], "leftByRig", joint) > rms(own, "leftByLine", joint) / 2;
    return runsOff ? [[GOOD, stretch]] : [];
  }
  const rest = worstJoint(ranked.slice(Math.ceil(FEW * own.length)), joints).share;
  const isLocal = rest < share / 2 && gradeOf(rest, limits) < POOR && share < MOST_SPOILT;
  const percent = rounded(100 * share, 2);
  const causes = [reason("unexplained", { joint: jointsOf(rig)[joint].name, percent })];
  if (isLocal) {
    causes.push(stretch);
    return causes.map((cause) => [FAIR, cause]);
  }
  if (unused.length > 0) causes.push(reason("unused-columns", { columns: unused }));
  for (const [joint, column] of Object.entries(columns.inputs)) {
    if (column === null) causes.push(reason("no-input", { joint }));
  }
  const rate = Math.min(...samples.map(({ time }) => time.length / time[time.length - 1]));
  if (rate * result.period < 5) causes.push(reason("sparse", { rate: rounded(rate, 2) }));
  if (causes.length === 1) causes.push(reason("other-mechanism"));
  return causes.map((cause) => [gradeOf(share, limits), cause]);
}

/** A close prediction can still come from a wrong rig. @type {(fit: Fit) => Finding[]} */
function doubtFindings({ rig, result, columns }) {
  const bodies = rig.bodies.filter(({ joint }) => joint);
  const columnAt = (/** @type {number} */ j) => ({ column: columns.joints[jointsOf(rig)[j].name] });
  /** @type {Finding[]} */
  const findings = [];
  const { quantity, joint, deviations } = result.surprise;
  if (deviations >= MOST_SURPRISE[0]) {
    findings.push([
      gradeOf(deviations, MOST_SURPRISE),
      reason("far-from-guess", { part: bodies[joint].name, quantity }),
    ]);
  }
  if (result.unsureJoint >= 0)
    findings.push([FAIR, reason("reading-unsure", columnAt(result.unsureJoint))]);
  for (const { quantity, joint, value, uncertainty } of result.estimates) {
    if (quantity === "scale" && uncertainty > 0.03 * Math.abs(value))
      findings.push([FAIR, reason("unit-unsure", columnAt(joint))]);
  }
  /** @type {number[]} */
  const noises = result.joints.map(
    (/** @type {any} */ { noise }, /** @type {number} */ j) =>
      Math.min(noise, rms(result.windows, "leftByRig", j)) / rms(result.windows, "motion", j) || 0,
  );
  const least = Math.min(...noises);
  if (least > 0.05)
    findings.push([gradeOf(least, [0.05, 0.15]), reason("noisy", columnAt(noises.indexOf(least)))]);
  return findings;
}

/** @type {(fit: Fit, readings: Reading[]) => Reason[]} */
function notesOf({ guess, rig, result, tables, samples, byOrder }, readings) {
  const notes = byOrder.length > 0 ? [reason("columns-by-order", { columns: byOrder })] : [];
  for (const [i, { flaws }] of samples.entries())
    if (flaws.count > 0) notes.push(reason("rows-flawed", { log: tables[i].name, ...flaws }));
  for (const [j, { name: joint, stiffness, range }] of jointsOf(rig).entries()) {
    if (stiffness > 0 && jointsOf(guess)[j].stiffness === 0)
      notes.push(reason("new-spring", { joint }));
    if (!range) continue;
    const past = Math.max(range[0] - result.joints[j].lowest, result.joints[j].highest - range[1]);
    if (past > 0.02 * (range[1] - range[0])) notes.push(reason("past-range", { joint }));
  }
  for (const [m, { joint, limit }] of rig.motors.entries()) {
    const reading = readings.find((one) => one.role === "input" && one.joint === joint);
    if (!reading) continue;
    const { column, unit, scale, zeros } = reading;
    if (unit === "counts") notes.push(reason("input-scale", { column }));
    if (zeros[0] !== 0) notes.push(reason("input-offset", { column, zero: rounded(zeros[0], 3) }));
    if (
      samples.some(({ inputs }) =>
        inputs[m].some((cell) => Math.abs(scale * (cell - zeros[0])) > 1.05 * limit),
      )
    ) {
      notes.push(reason(result.reading.isClipped ? "input-clipped" : "past-limit", { joint }));
    }
  }
  return notes;
}

/** @type {(fit: Fit, readings: Reading[]) => Pick<FitReport, "verdict" | "reasons">} */
export function judge(fit, readings) {
  const findings = [...errorFindings(fit), ...doubtFindings(fit)].sort((a, b) => b[0] - a[0]);
  return {
    verdict: /** @type {const} */ (["good", "fair", "poor"])[findings[0]?.[0] ?? GOOD],
    reasons: [...findings.map((finding) => finding[1]), ...notesOf(fit, readings)],
  };
}
