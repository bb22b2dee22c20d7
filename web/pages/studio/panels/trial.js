// Says whether a rig that is not the catalogue's own stands, or what would make it.
import { byId, setText, shortened } from "../../common/make.js";
import { runJob } from "../jobs.js";
import { describeError, translate } from "../messages/index.js";
import { motorsOf, withSize } from "../model/design.js";
import { formatNumber } from "../model/format.js";
import { dcDriveOf } from "../model/motors.js";
import { OWN_RIG, TWO_WHEELER, optionsOf } from "../model/rigs.js";
import { SIZE_RANGES } from "../model/sizes.js";
import { BRISK, PATIENCE } from "../model/trial.js";
import { changeMotors, describeLimits } from "./motors.js";

/** @import { Motor } from "../model/motors.js" */
/** @import { Outcome, Remedy, Trial } from "../model/trial.js" */
/** @import { Studio } from "../studio.js" */

/**
 * Null where there is nothing to try, or the answer is known.
 * @param {Studio} studio
 * @returns {Trial | null}
 */
function trialOf({ rig, store: { project } }) {
  const options = optionsOf(project);
  const isChanged = project.rigFile || options.goal || Object.keys(options.parameters).length > 0;
  if (!rig || !isChanged || project.rig === TWO_WHEELER) return null;
  const unsized = rig.motors.length === 0 ? motorsOf(project, rig)?.[0]?.joint : undefined;
  if (rig.motors.length === 0 && !unsized) return null;
  return { ...options, rig: rig.file ?? rig.name, unsized };
}

/** @param {Remedy | null} remedy */
const isStrength = (remedy) => remedy?.kind === "motor" || remedy?.kind === "brisk";

/** @param {Studio} studio */
export function mountTrial(studio) {
  const { store } = studio;
  /** By trial, so that Undo needs no new run. @type {Map<string, Outcome>} */
  const outcomes = new Map();
  /** @type {{ key: string, stopper: AbortController, outcome?: Outcome, error?: unknown } | undefined} */
  let current;

  /** @type {(key: string, trial: Trial | null) => void} */
  function begin(key, trial) {
    current?.stopper.abort();
    /** @type {NonNullable<typeof current>} */
    const run = { key, stopper: new AbortController(), outcome: outcomes.get(key) };
    current = run;
    if (!trial || run.outcome) return;
    const hear = (/** @type {Outcome} */ outcome) => ((run.outcome = outcome), show());
    runJob("trial", trial, run.stopper.signal, hear).then(
      (outcome) => (outcomes.set(key, outcome), hear(outcome)),
      (error) => ((run.error = error), show()),
    );
  }

  function show() {
    const { project } = store;
    const trial = trialOf(studio);
    const key = JSON.stringify(trial && { ...trial, rig: project.rigFile?.id ?? project.rig });
    if (key !== current?.key) begin(key, trial);
    const { outcome, error } = current ?? {};
    const { state, text } = error
      ? { state: "failed", text: describeError(error) }
      : describeOutcome(studio, trial, outcome);
    const box = byId("trial");
    box.hidden = !trial || (project.step === "publish" && state === "stands");
    box.dataset.state = trial ? state : "";
    box.className = `notice stack small ${{ stands: "good", falls: "warning", failed: "error" }[state] ?? ""}`;
    setText(byId("trial-text"), trial ? text : "");
    byId("trial-progress").hidden = state !== "running";
    byId("use-remedy").hidden = !outcome?.remedy || !canApply(studio, outcome.remedy);
  }

  byId("use-remedy").addEventListener("click", () => {
    const remedy = current?.outcome?.remedy;
    if (remedy) applyRemedy(studio, remedy);
    byId("trial").focus();
  });
  store.subscribe(show);
}

/**
 * @param {Studio} studio
 * @param {Trial | null} trial
 * @param {Outcome} [outcome]
 */
function describeOutcome(studio, trial, outcome) {
  const { seconds, remedy } = outcome ?? {};
  if (typeof seconds === "number")
    return {
      state: "stands",
      text: translate("trial.stands", { seconds: formatNumber(seconds, 1) }),
    };
  const state = remedy === undefined ? "running" : "falls";
  if (trial?.unsized) {
    if (remedy === undefined) return { state, text: translate("trial.sizing") };
    return {
      state: isStrength(remedy) ? "suggests" : state,
      text: describeRemedy(studio, remedy),
    };
  }
  if (!outcome) return { state, text: translate("trial.running") };
  const next = remedy === undefined ? translate("trial.seeking") : describeRemedy(studio, remedy);
  return { state, text: `${translate("trial.falls", { seconds: PATIENCE })} ${next}` };
}

/** @type {(studio: Studio, remedy: Remedy | null) => string} */
function describeRemedy(studio, remedy) {
  if (!remedy || remedy.kind === "friction") return translate(`remedy.${remedy?.kind ?? "none"}`);
  const limit = describeLimits(remedy.motors ?? [], studio.rig?.joints ?? []);
  if (remedy.kind === "room") {
    const { joint, travel } = remedy;
    const room = translate(travel ? "remedy.rail" : "remedy.stops", {
      joint: shortened(joint),
      travel: travel ?? "",
    });
    return limit ? `${room} ${translate("remedy.and-motor", { limit })}` : room;
  }
  const [{ by, volts }] = motorsAfter(studio, remedy.motors);
  const text = translate(`remedy.${remedy.kind}`, {
    limit,
    seconds: BRISK,
    joint: shortened(remedy.motors[0].joint),
  });
  return by === "dc" && volts ? `${text} ${translate("remedy.volts", { volts })}` : text;
}

/**
 * A DC motor gets its strength from more volts, which leaves its back-EMF as it was in the trial.
 * @param {Studio} studio
 * @param {{ joint: string, limit: number }[]} wanted
 * @returns {Motor[]}
 */
function motorsAfter({ rig, store }, wanted) {
  const stated = (rig && motorsOf(store.project, rig)) ?? [];
  return wanted.map(({ joint, limit }) => {
    const motor = stated.find((other) => other.joint === joint);
    const drive = motor && dcDriveOf(motor, rig?.joints ?? []);
    if (!drive || !motor.volts) return { ...motor, joint, by: "limit", limit };
    return { ...motor, volts: Number(((motor.volts * limit) / drive.limit).toPrecision(3)) };
  });
}

/** A model's own stops and friction are changed in the model. @type {(studio: Studio, remedy: Remedy) => boolean} */
function canApply({ store: { project } }, remedy) {
  const isOwn = project.rig === OWN_RIG;
  if (remedy.kind !== "room") return isStrength(remedy) || (remedy.kind === "joint" && isOwn);
  return !isOwn && remedy.travel !== null && remedy.travel <= SIZE_RANGES.travel.max;
}

/** @type {(studio: Studio, remedy: Remedy) => void} */
function applyRemedy(studio, remedy) {
  if (remedy.kind === "friction") return;
  const motors = remedy.motors && motorsAfter(studio, remedy.motors);
  if (remedy.kind === "room") {
    const { joint, travel } = remedy;
    if (travel) studio.attempt((project) => withSize(project, `${joint}.travel`, travel, studio));
  }
  if (motors) changeMotors(studio, () => motors);
}
