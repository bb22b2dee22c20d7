// Which joints have motors, and how strong they are. It opens by itself where a model does not say.
import { html, nothing } from "lit-html";
import { when } from "lit-html/directives/when.js";
import { numberField, segmentsField, selectField } from "../../common/fields.js";
import { shortened } from "../../common/text.js";
import { translate } from "../messages/index.js";
import { motorWaysOf, motorsOf, withMotors } from "../model/design.js";
import { isHalfStated, isSlide, rigMotorsOf, unitOf } from "../model/motors.js";
import { effortIn } from "../model/import-notes.js";
import { OWN_RIG } from "../model/rigs.js";
import { button, fold, hint, optionsFor } from "./parts.js";

/** @import { Rig } from "furiko/engine" */
/** @import { Joints, Motor, RigMotor } from "../model/motors.js" */
/** @import { Studio } from "../studio.js" */

/** @type {Motor} */
const UNKNOWN = { joint: "", by: "limit" };
const ANY_SIZE = { min: 1e-6, max: 1e6 };

/**
 * The numbers that each way to give a motor asks for.
 * @param {string} joint
 * @param {Joints} joints
 * @returns {Record<Motor["by"], Record<string, import("../../common/checked-fields.js").Range>>}
 */
const fieldsOf = (joint, joints) => ({
  limit: { limit: { ...ANY_SIZE, unit: unitOf({ joint }, joints) } },
  dc: {
    volts: { unit: "V", min: 0.1, max: 1000 },
    resistance: { unit: "Ω", min: 0.01, max: 1000 },
    torqueConstant: { unit: "N·m/A", min: 0.0001, max: 10 },
    gear: { min: 0.1, max: 1000 },
    ...(isSlide(joints, joint) && { pulleyRadius: { unit: "m", min: 0.001, max: 0.5 } }),
  },
  stepper: {
    acceleration: { unit: unitOf({ joint, type: "acceleration" }, joints), min: 0.1, max: 10000 },
    maxSpeed: { unit: isSlide(joints, joint) ? "m/s" : "rad/s", min: 0.01, max: 1000 },
  },
});

const brief = (/** @type {number} */ value) => String(Number(value.toPrecision(3)));

/** @type {(motors: RigMotor[], joints: Joints) => string} */
export const describeLimits = (motors, joints) =>
  motors.map((motor) => `${brief(motor.limit)}\u00a0${unitOf(motor, joints)}`).join(" + ");

/** Whether a motor that is being typed has yet to take the place of the rig's. @param {Studio} studio */
export const hasHalfStatedMotor = ({ rig, store }) =>
  Boolean(rig && motorsOf(store.project, rig).some((motor) => isHalfStated(motor, rig.joints)));

/** @type {(studio: Studio, change: (motors: Motor[]) => Motor[]) => unknown} */
const changeMotors = (studio, change) =>
  studio.attempt(async (project) => {
    const motors = motorsOf(project, await studio.rigs.load(project));
    return withMotors(project, change(motors), studio);
  });

/** @type {import("./machine.js").RigView} */
export function motorFold(studio, rig) {
  const { store } = studio;
  const stated = motorsOf(store.project, rig);
  if (stated.length === 0 && store.project.rig !== OWN_RIG) return nothing;
  const motors = stated.length > 0 ? stated : [UNKNOWN];
  const drives = rigMotorsOf(motors, rig.joints);
  const isLacking = drives.length === 0;
  const canAdd =
    store.project.rig === OWN_RIG && !isLacking && motors.length < (rig.mostMotors ?? 0);
  const summary =
    isLacking || hasHalfStatedMotor(studio)
      ? translate("motor")
      : translate("motor.of", { limit: describeLimits(drives, rig.joints) });
  // A rig that was fitted to a free swing has no use for the question.
  const startsOpen = isLacking && !store.project.fit;
  const lack = `motor.lacks.${motors[0].joint ? "strength" : "joint"}`;
  const body = html`
    ${when(isLacking, () => html`<p class="notice warning" role="status">${translate(lack)}</p>`)}
    ${motors.map((_, index) => motorRow(studio, rig, motors, index))}
    ${when(canAdd, () => button("motor.add", () => changeMotors(studio, (all) => [...all, UNKNOWN])))}
  `;
  return fold(store, { name: `motor of ${rig.name}`, summary, startsOpen }, body);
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
        else edit(numbersOn(next));
      },
    });
  }

  /** Newtons are no newton-metres. A model's bare effort is a first suggestion. @param {string} next */
  function numbersOn(next) {
    const isAlike = joint && isSlide(joints, next) === slides;
    const kept = isAlike
      ? motor
      : { acceleration: undefined, maxSpeed: undefined, limit: undefined };
    const notes = rig.file?.notes ?? [];
    const isTyped = kept.limit !== undefined && kept.limit !== effortIn(notes, joint);
    return { ...kept, joint: next, limit: isTyped ? kept.limit : effortIn(notes, next) };
  }

  function strength() {
    const ways = motorWaysOf(studio.rigs.baseOf(studio.store.project));
    const fields = Object.entries(fieldsOf(joint, joints)[by]).map(([name, range]) =>
      numberField({
        name: `motor${index}-${name}`,
        label: translate(`motor.${name === "limit" && slides ? "force" : name}`),
        value: Reflect.get(motor, name) ?? (name === "gear" ? 1 : undefined),
        range,
        onChange: (value) => edit({ [name]: value }),
      }),
    );
    const isEffort =
      by === "limit" && motor.limit && motor.limit === effortIn(rig.file?.notes ?? [], joint);
    return [
      when(ways.length > 1, () =>
        segmentsField({
          name: `motor${index}-by`,
          label: translate("motor.by"),
          value: by,
          options: optionsFor("motor.by", ways),
          onChange: (by) => edit({ by }),
        }),
      ),
      by === "limit"
        ? fields
        : [html`<div class="fields">${fields}</div>`, hint(`motor.${by}-hint`)],
      when(isEffort, () => hint("motor.effort-hint")),
    ];
  }

  return html`<div class="motor stack" role="group" aria-label="${translate("motor")} ${index + 1}">
    ${when(studio.store.project.rig === OWN_RIG, jointMenu)} ${when(joint, strength)}
  </div>`;
}
