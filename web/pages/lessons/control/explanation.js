// Why the control lesson's rig falls, in the terms of its sliders.
import { describeWarnings } from "../../common/warnings.js";
import { translate } from "../words/index.js";
import { significant } from "../words/numbers.js";
import { degrees } from "./balance.js";

/** @import { Poles } from "furiko/engine" */
/** @import { Settings } from "../fields.js" */
/** @import { ControlRun } from "./run.js" */

/** Seconds. With the default settings, either controller is up in a few. */
const SLOW = 10;

/** @param {ControlRun} run */
const isSlow = ({ simulation }) => (simulation.swingUp?.seconds ?? 0) > SLOW;

/**
 * The trials behind this figure have no delay and no encoders, so it is withheld from a rig that
 * they defeat.
 * @type {(run: ControlRun, settings: Settings, poles: Poles) => string}
 */
export function tiltCaught(run, { delay, encoderCounts }, { recoverableTilt }) {
  const isForeseen = run.simulation.warningCodes.includes("coarse-encoders");
  const isSeen = (delay || encoderCounts) && (run.hasFallenAlone || isSlow(run));
  const isBelied = recoverableTilt > 0 && (isForeseen || isSeen);
  return isBelied ? "–" : `${significant(degrees(recoverableTilt))}°`;
}

/**
 * The engine's warnings; and, once the rig has fallen or will not rise, what else works against it.
 * @type {(run: ControlRun, settings: Settings, poles: Poles) => string}
 */
export function explain(run, settings, poles) {
  const codes = run.simulation.warningCodes;
  const { delay, encoderCounts, modelError } = settings;
  const fastest = Math.max(...poles.open.map(({ re }) => re).filter(Number.isFinite));
  const values = {
    delay,
    pole: significant(fastest),
    growth: significant(100 * Math.expm1(fastest * delay)),
    count: encoderCounts && significant(360 / encoderCounts),
    error: Math.abs(modelError),
  };
  const said = describeWarnings(run.simulation);
  const isFailing = run.hasFallen || isSlow(run);
  if (delay && (isFailing || codes.includes("long-delay")))
    said.push(translate("cause.delay", values));
  if (encoderCounts && (isFailing || codes.includes("coarse-encoders"))) {
    said.push(translate("cause.encoders", values));
  }
  if (modelError && isFailing) said.push(translate("cause.model", values));
  return said.join(" ");
}
