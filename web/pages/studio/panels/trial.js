// Says whether a rig that is not the catalogue's own stands, or what would make it.
import { html, nothing } from "lit-html";
import { when } from "lit-html/directives/when.js";
import { refusals } from "../../common/fields.js";
import { shortened } from "../../common/text.js";
import { followJob, runJob } from "../jobs.js";
import { describeError, translate } from "../messages/index.js";
import { motorsIn, motorsOf, withMotors, withSize } from "../model/design.js";
import { formatNumber } from "../model/format.js";
import { LIMIT_FIELDS } from "../model/motors.js";
import { OWN_RIG, optionsOf, parametersOf } from "../model/rigs.js";
import { SIZE_RANGES } from "../model/sizes.js";
import { BRISK, PATIENCE, travels } from "../model/trial.js";
import { describeLimits, hasHalfStatedMotor } from "./motors.js";
import { button, warning } from "./parts.js";

/** @import { Motor } from "../model/motors.js" */
/** @import { Outcome, Remedy, Trial } from "../model/trial.js" */
/** @import { Studio } from "../studio.js" */

/** @type {Record<string, string>} */
const LOOKS = { stands: "good", falls: "warning", failed: "error" };

/**
 * Null where there is nothing to try, or the answer is known.
 * @param {Studio} studio
 * @returns {Trial | null}
 */
function trialOf({ rig, store: { project } }) {
  const options = optionsOf(project);
  const isChanged = project.rigFile || options.goal || Object.keys(options.parameters).length > 0;
  if (!rig || !isChanged || rig.roams) return null;
  const unsized = rig.motors.length === 0 ? motorsOf(project, rig)[0]?.joint : undefined;
  if (rig.motors.length === 0 && !unsized) return null;
  return { ...options, rig: rig.file ?? rig.name, unsized };
}

/**
 * In the words for a rig that swings up, or for one that goes to a spot.
 * @type {(studio: Studio, key: string, values?: Record<string, string | number>) => string}
 */
function say({ rig, store }, key, values) {
  const task = rig && travels(rig, store.project.goal ?? undefined) ? "journey" : "swing";
  const passes = translate(`trial.passes.${task}`);
  return translate(key.replace("TASK", task), { passes, ...values });
}

/** @param {Remedy | null} remedy */
const isStrength = (remedy) => remedy?.kind === "motor" || remedy?.kind === "brisk";

/** Any other only names the cause. @param {Remedy} remedy */
const isChange = (remedy) => remedy.kind === "room" || "motors" in remedy;

/** Keeps the store's `ui.trial` that of the present rig. @param {Studio} studio */
export function runTrials(studio) {
  followJob(studio.store, "trial", () => {
    const { rig, rigFile } = studio.store.project;
    const trial = trialOf(studio);
    return (
      trial && {
        key: JSON.stringify({ ...trial, rig: rigFile?.id ?? rig }),
        run: (signal, onNews) => runJob("trial", trial, signal, onNews),
      }
    );
  });
}

/** It speaks only of the numbers that the user sees. @type {import("./parts.js").View} */
export function trialBox(studio) {
  const { project, ui } = studio.store;
  if (hasHalfStatedMotor(studio)) return warning(translate("motor.half"));
  const trial = trialOf(studio);
  if (!trial || refusals().length > 0) return nothing;
  const { outcome, error } = ui.trial ?? {};
  const { state, text } = error
    ? { state: "failed", text: describeError(error) }
    : describeOutcome(studio, trial, outcome);
  if (project.step === "publish" && state === "stands") return nothing;
  const remedy = outcome?.remedy;
  return html`<div class="trial notice stack small ${LOOKS[state]}">
    <p role="status">${text}</p>
    ${when(state === "running", () => html`<progress aria-label=${translate("trial")}></progress>`)}
    ${remedy && canApply(studio, remedy) ? button("remedy.use", () => apply(studio, remedy)) : nothing}
  </div>`;
}

/**
 * @param {Studio} studio
 * @param {Trial} trial
 * @param {Outcome} [outcome]
 */
function describeOutcome(studio, trial, outcome) {
  const { seconds, remedy } = outcome ?? {};
  if (typeof seconds === "number")
    return {
      state: "stands",
      text: say(studio, "trial.stands.TASK", { seconds: formatNumber(seconds, 1) }),
    };
  const state = remedy === undefined ? "running" : "falls";
  if (trial.unsized) {
    if (remedy === undefined) return { state, text: translate("trial.sizing") };
    return {
      state: isStrength(remedy) ? "suggests" : state,
      text: describeRemedy(studio, remedy),
    };
  }
  if (!outcome) return { state, text: say(studio, "trial.running.TASK") };
  const next = remedy === undefined ? translate("trial.seeking") : describeRemedy(studio, remedy);
  return { state, text: `${say(studio, "trial.falls.TASK", { seconds: PATIENCE })} ${next}` };
}

/** @type {(studio: Studio, remedy: Remedy | null) => string} */
function describeRemedy(studio, remedy) {
  if (!remedy || !isChange(remedy)) return say(studio, `remedy.${remedy?.kind ?? "none.TASK"}`);
  const limit = describeLimits(remedy.motors ?? [], studio.rig?.joints ?? []);
  if (remedy.kind === "room") {
    const { joint, travel } = remedy;
    const room = say(studio, travel ? "remedy.rail" : "remedy.stops", {
      joint: shortened(joint),
      travel: travel ?? "",
    });
    return limit ? `${room} ${translate("remedy.and-motor", { limit })}` : room;
  }
  return say(studio, `remedy.${remedy.kind}`, {
    limit,
    seconds: BRISK,
    joint: shortened(remedy.motors[0].joint),
  });
}

/**
 * The typed motors, with their limits changed as the trial changed the rig's.
 * @param {Studio} studio
 * @param {import("../model/motors.js").RigMotor[]} wanted
 * @returns {Motor[]}
 */
function motorsAfter({ rig, store: { project } }, wanted) {
  const [typed, tried] = rig ? [motorsOf(project, rig), motorsIn(rig, parametersOf(project))] : [];
  return wanted.map(({ joint, limit }) => {
    const motor = typed?.find((other) => other.joint === joint);
    const factor = limit / (tried?.find((other) => other.joint === joint)?.limit ?? NaN);
    if (!motor || !factor) return { ...motor, joint, by: "limit", limit };
    const field = LIMIT_FIELDS[motor.by];
    return { ...motor, [field]: Number((factor * Number(motor[field])).toPrecision(3)) };
  });
}

/** A model's own stops and friction are changed in the model. @type {(studio: Studio, remedy: Remedy) => boolean} */
function canApply({ store: { project } }, remedy) {
  const isOwn = project.rig === OWN_RIG;
  if (remedy.kind !== "room") return isStrength(remedy) || (remedy.kind === "joint" && isOwn);
  return !isOwn && remedy.travel !== null && remedy.travel <= SIZE_RANGES.travel.max;
}

/** As one step for Undo. @type {(studio: Studio, remedy: Remedy) => void} */
function apply(studio, remedy) {
  if (!isChange(remedy)) return;
  const motors = remedy.motors && motorsAfter(studio, remedy.motors);
  studio.attempt(async (project) => {
    const widened =
      remedy.kind === "room" && remedy.travel
        ? await withSize(project, `${remedy.joint}.travel`, remedy.travel, studio)
        : project;
    return motors ? withMotors(widened, motors, studio) : widened;
  });
}
