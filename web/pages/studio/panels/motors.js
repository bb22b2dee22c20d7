// Which joints have motors, and how strong they are. It opens by itself where a model does not say.
import { bindChoice } from "../../common/form.js";
import { language } from "../../common/i18n.js";
import { byId, make, setText, shortened } from "../../common/make.js";
import { translate } from "../messages/index.js";
import { motorsOf, withMotors } from "../model/design.js";
import { dcDriveOf, drivesOf, isSlide } from "../model/motors.js";
import { OWN_RIG } from "../model/rigs.js";
import { labelled, numberField, rebuilding } from "./fields.js";

/** @import { Model } from "../../common/form.js" */
/** @import { Joints, Motor } from "../model/motors.js" */
/** @import { Studio } from "../studio.js" */

const MOST_MOTORS = 2;
/** @type {Motor} */
const UNKNOWN = { joint: "", by: "limit" };
const DC_RANGES = {
  volts: { unit: "V", min: 0.1, max: 1000 },
  resistance: { unit: "Ω", min: 0.01, max: 1000 },
  torqueConstant: { unit: "N·m/A", min: 0.0001, max: 10 },
  gear: { min: 0.1, max: 1000 },
  pulleyRadius: { unit: "m", min: 0.001, max: 0.5 },
};

/** @type {(joints: Joints, joint: string) => string} */
const unitOf = (joints, joint) => (isSlide(joints, joint) ? "N" : "N·m");
const brief = (/** @type {number} */ value) => String(Number(value.toPrecision(3)));

/** @type {(motors: { joint: string, limit: number }[], joints: Joints) => string} */
export const describeLimits = (motors, joints) =>
  motors.map(({ joint, limit }) => `${brief(limit)}\u00a0${unitOf(joints, joint)}`).join(" + ");

/**
 * @param {Studio} studio
 * @param {(motors: Motor[]) => Motor[]} change
 */
export const changeMotors = (studio, change) =>
  studio.attempt(async (project) => {
    const motors = motorsOf(project, await studio.rigs.load(project)) ?? [];
    return withMotors(project, change(motors), studio);
  });

/** At least one row, where the rig can have a motor. @param {Studio} studio */
function rowsOf({ rig, store }) {
  const motors = rig && motorsOf(store.project, rig);
  return motors?.length === 0 ? [UNKNOWN] : (motors ?? []);
}

/** @param {Studio} studio */
export function mountMotors(studio) {
  const { store } = studio;
  const fold = /** @type {HTMLDetailsElement} */ (byId("motor"));
  const keyOf = () =>
    JSON.stringify([
      store.project.rig,
      studio.rig?.joints,
      rowsOf(studio).map(({ joint, by }) => [joint, by]),
      language(),
    ]);
  rebuilding(store, byId("motors"), keyOf, (model) =>
    rowsOf(studio).map((_, index) => motorRow(studio, model, index)),
  );
  byId("add-motor").addEventListener("click", () =>
    changeMotors(studio, (motors) => [...motors, UNKNOWN]),
  );

  let wasLacking = false;
  store.subscribe(() => {
    const [rows, joints] = [rowsOf(studio), studio.rig?.joints ?? []];
    const drives = drivesOf(rows, joints);
    const isLacking = rows.length > 0 && drives.length === 0;
    if (isLacking && !wasLacking) fold.open = true;
    wasLacking = isLacking;
    fold.hidden = rows.length === 0;
    const limit = describeLimits(drives, joints);
    setText(
      byId("motor-summary"),
      isLacking ? translate("motor") : translate("motor.of", { limit }),
    );
    const lack = rows[0]?.joint ? "strength" : "joint";
    setText(byId("motor-question"), isLacking ? translate(`motor.lacks.${lack}`) : "");
    byId("add-motor").hidden =
      store.project.rig !== OWN_RIG ||
      isLacking ||
      rows.length >= Math.min(MOST_MOTORS, joints.length);
  });
}

/**
 * @param {Studio} studio
 * @param {Model} model
 * @param {number} index
 */
function motorRow(studio, model, index) {
  const joints = studio.rig?.joints ?? [];
  const motor = () => rowsOf(studio)[index];
  const { joint, by } = motor();
  /** @param {Partial<Motor>} changes */
  const edit = (changes) =>
    changeMotors(studio, (motors) =>
      motors.toSpliced(index, 1, { ...(motors[index] ?? UNKNOWN), ...changes }),
    );
  const idOf = (/** @type {string} */ name) => `motor${index + 1}-${name}`;
  /** @type {(name: "limit" | keyof typeof DC_RANGES, range: import("../../common/form.js").Range) => HTMLElement} */
  const field = (name, range) =>
    numberField(
      model,
      idOf(name),
      () => translate(`motor.${name === "limit" && isSlide(joints, joint) ? "force" : name}`),
      {
        get: () => motor()[name] ?? (name === "gear" ? 1 : undefined),
        set: (/** @type {number} */ value) => edit({ [name]: value }),
      },
      range,
    );

  const row = make("div", {
    class: "stack",
    role: "group",
    "aria-label": `${translate("motor")} ${index + 1}`,
  });
  if (studio.store.project.rig === OWN_RIG) {
    const taken = rowsOf(studio).flatMap((other, i) => (i === index ? [] : other.joint));
    const options = joints
      .filter(({ name }) => !taken.includes(name))
      .map(
        ({ name, type }) => new Option(translate(`motor.${type}`, { name: shortened(name) }), name),
      );
    const select = make(
      "select",
      { id: idOf("joint") },
      new Option(translate("motor.none"), ""),
      ...options,
    );
    bindChoice(model, select, {
      get: () => motor().joint,
      set(next) {
        if (!next) return changeMotors(studio, (motors) => motors.toSpliced(index, 1));
        // Newtons are no newton-metres.
        const isAlike = isSlide(joints, next) === isSlide(joints, joint);
        return edit({ joint: next, ...(!isAlike && { limit: undefined }) });
      },
    });
    row.append(labelled(model, () => translate("motor.joint"), select));
  }
  if (!joint) return row;

  const ways = ["limit", "dc"].map((value) =>
    make(
      "label",
      {},
      make("input", { type: "radio", name: idOf("by"), id: idOf(`by-${value}`), value }),
      make("span", {}, translate(`motor.by.${value}`)),
    ),
  );
  const way = make("fieldset", { class: "segments", "aria-label": translate("motor.by") }, ...ways);
  bindChoice(model, way, { get: () => motor().by, set: (by) => edit({ by }) });
  row.append(way);
  if (by === "limit") {
    const range = studio.rig?.parameters.maxTorque ?? { min: 1e-6, max: 1e6 };
    row.append(field("limit", { ...range, unit: unitOf(joints, joint) }));
    return row;
  }

  const names = /** @type {(keyof typeof DC_RANGES)[]} */ (Object.keys(DC_RANGES));
  const asked = names.filter((name) => name !== "pulleyRadius" || isSlide(joints, joint));
  const result = make("p", { id: idOf("result"), class: "hint", role: "status" });
  model.subscribe(() => {
    const drive = dcDriveOf(motor(), joints);
    const values = drive && {
      limit: describeLimits([drive], joints),
      damping: `${brief(drive.damping)}\u00a0${isSlide(joints, joint) ? "N·s/m" : "N·m·s"}`,
    };
    setText(result, values ? translate("motor.dc-result", values) : translate("motor.dc-hint"));
  });
  const fields = asked.map((name) => field(name, DC_RANGES[name]));
  row.append(make("div", { class: "fields" }, ...fields), result);
  return row;
}
