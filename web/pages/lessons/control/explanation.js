// Why the control lesson's rig falls, in the terms of its sliders.
import { describeWarnings } from "../../common/warnings.js";
import { significant } from "../words/numbers.js";
import { degrees } from "./balance.js";
import { FAULT_NAMES } from "./faults.js";
import { SLOW } from "./run.js";
import { translate } from "./words.js";

/** @import { Poles } from "furiko/engine" */
/** @import { Settings } from "../fields.js" */
/** @import { Cause } from "./causes.js" */
/** @import { ControlRun } from "./run.js" */

/** @type {Record<string, Cause>} What the engine's warnings foresee. */
const FORESEEN = { "long-delay": "delay", "coarse-encoders": "encoders" };
const UNTRIED = ["delay", "encoders", ...FAULT_NAMES];

/**
 * The trials behind this figure have no delay, no encoders and only the faults that are known, so it
 * is withheld from a rig that those defeat.
 * @type {(run: ControlRun, causes: Cause[], poles: Poles) => string}
 */
export function tiltCaught({ simulation, failure }, causes, { recoverableTilt }) {
  const isForeseen = simulation.warningCodes.includes("coarse-encoders");
  const isSeen = failure?.pokes.length === 0 && causes.some((cause) => UNTRIED.includes(cause));
  const isBelied = recoverableTilt > 0 && (isForeseen || isSeen);
  return isBelied ? "–" : `${significant(degrees(recoverableTilt))}°`;
}

/**
 * The engine's warnings; and, once the rig has fallen or will not rise, that and its causes.
 * @type {(run: ControlRun, causes: Cause[], settings: Settings, ideal: Poles) => string}
 */
export function explain({ simulation, failure }, causes, settings, ideal) {
  const { delay, encoderCounts, modelError, maxAcceleration, timeWeight } = settings;
  const rates = ideal.open.map(({ re }) => re).filter(Number.isFinite);
  const [fast = 0, slow = 0] = rates.sort((a, b) => b - a);
  const values = {
    delay,
    slow: significant(slow),
    fast: significant(fast),
    tilt: significant(degrees(ideal.recoverableTilt)),
    growth: significant(100 * Math.expm1(fast * delay)),
    count: encoderCounts && significant(360 / encoderCounts),
    error: Math.abs(modelError),
    limit: maxAcceleration,
    weight: timeWeight,
  };
  const foreseen = simulation.warningCodes.flatMap((code) => FORESEEN[code] ?? []);
  return [
    ...describeWarnings(simulation),
    ...(failure ? [translate(`failure.${failure.kind}`, { seconds: SLOW })] : []),
    ...[...new Set([...foreseen, ...causes])].map((cause) =>
      translate(`cause.${cause}`, { ...values, size: Math.abs(settings[cause]) }),
    ),
  ].join(" ");
}
