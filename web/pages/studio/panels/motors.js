// Which joints have motors, and how strong they are. It opens by itself where a model does not say.
import { html, nothing } from "lit-html";
import { when } from "lit-html/directives/when.js";
import { numberField, segmentsField, selectField } from "../../common/fields.js";
import { shortened } from "../../common/text.js";
import { translate } from "../messages/index.js";
import { limitRangeOf, motorsOf, withMotors } from "../model/design.js";
import { dcDriveOf, drivesOf, isHalfStated, isSlide } from "../model/motors.js";
import { OWN_RIG } from "../model/rigs.js";
import { button, fold, optionsFor } from "./parts.js";

/** @import { Rig } from "furiko/engine" */
/** @import { Joints, Motor } from "../model/motors.js" */
/** @import { Studio } from "../studio.js" */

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

/** Whether a motor that is being typed has yet to take the place of the rig's. @param {Studio} studio */
export const hasHalfStatedMotor = ({ rig, store }) =>
  Boolean(rig && motorsOf(store.project, rig)?.some((motor) => isHalfStated(motor, rig.joints)));

/** @type {(studio: Studio, change: (motors: Motor[]) => Motor[]) => unknown} */
const changeMotors = (studio, change) =>
  studio.attempt(async (project) => {
    const motors = motorsOf(project, await studio.rigs.load(project)) ?? [];
    return withMotors(project, change(motors), studio);
  });

/** @type {import("./machine.js").RigView} */
export function motorFold(studio, rig) {
  const { store } = studio;
  const stated = motorsOf(store.project, rig);
  if (!stated) return nothing;
  const motors = stated.length > 0 ? stated : [UNKNOWN];
  const drives = drivesOf(motors, rig.joints);
  const isLacking = drives.length === 0;
  const canAdd =
    store.project.rig === OWN_RIG && !isLacking && motors.length < (rig.mostMotors ?? 0);
  const summary =
    isLacking || hasHalfStatedMotor(studio)
      ? translate("motor")
      : translate("motor.of", { limit: describeLimits(drives, rig.joints) });
  const lack = `motor.lacks.${motors[0].joint ? "strength" : "joint"}`;
  const body = html`
    ${when(isLacking, () => html`<p class="notice warning" role="status">${translate(lack)}</p>`)}
    ${motors.map((_, index) => motorRow(studio, rig, motors, index))}
    ${when(canAdd, () => button("motor.add", () => changeMotors(studio, (all) => [...all, UNKNOWN])))}
  `;
  return fold(store, { name: `motor of ${rig.name}`, summary, startsOpen: isLacking }, body);
}

/** @type {(studio: Studio, rig: Rig, motors: Motor[], index: number) => unknown} */
function motorRow(studio, rig, motors, index) {
  const { joints } = rig;
  const motor = motors[index];
  const { joint, by } = motor;
  const slides = isSlide(joints, joint);
  /** @param {Partial<Motor>} changes */
  const edit = (changes) =>
    changeMotors(studio, (all) =>
      all.toSpliced(index, 1, { ...(all[index] ?? UNKNOWN), ...changes }),
    );

  function jointMenu() {
    const free = joints.filter(
      ({ name }) => name === joint || motors.every((other) => other.joint !== name),
    );
    const options = free.map(({ name, type }) => ({
      value: name,
      label: translate(`motor.${type}`, { name: shortened(name) }),
    }));
    return selectField({
      name: `motor${index}-joint`,
      label: translate("motor.joint"),
      value: joint,
      options: [{ value: "", label: translate("motor.none") }, ...options],
      onChange(next) {
        if (!next) changeMotors(studio, (all) => all.toSpliced(index, 1));
        // Newtons are no newton-metres.
        else edit({ joint: next, ...(isSlide(joints, next) !== slides && { limit: undefined }) });
      },
    });
  }

  /** @type {(name: "limit" | keyof typeof DC_RANGES, range: import("../../common/checked-fields.js").Range) => unknown} */
  const number = (name, range) =>
    numberField({
      name: `motor${index}-${name}`,
      label: translate(`motor.${name === "limit" && slides ? "force" : name}`),
      value: motor[name] ?? (name === "gear" ? 1 : undefined),
      range,
      onChange: (value) => edit({ [name]: value }),
    });

  function dcFields() {
    const names = /** @type {(keyof typeof DC_RANGES)[]} */ (Object.keys(DC_RANGES));
    const asked = names.filter((name) => name !== "pulleyRadius" || slides);
    const drive = dcDriveOf(motor, joints);
    const result = drive
      ? translate("motor.dc-result", {
          limit: describeLimits([drive], joints),
          damping: `${brief(drive.damping)}\u00a0${slides ? "N·s/m" : "N·m·s"}`,
        })
      : translate("motor.dc-hint");
    return html`<div class="fields">${asked.map((name) => number(name, DC_RANGES[name]))}</div>
      <p class="hint" role="status">${result}</p>`;
  }

  const strength = () => [
    segmentsField({
      name: `motor${index}-by`,
      label: translate("motor.by"),
      value: by,
      options: optionsFor("motor.by", ["limit", "dc"]),
      onChange: (by) => edit({ by }),
    }),
    by === "dc"
      ? dcFields()
      : number("limit", { ...limitRangeOf(rig), unit: unitOf(joints, joint) }),
  ];
  return html`<div class="motor stack" role="group" aria-label="${translate("motor")} ${index + 1}">
    ${when(studio.store.project.rig === OWN_RIG, jointMenu)} ${when(joint, strength)}
  </div>`;
}
