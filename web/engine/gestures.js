// Checks gestures, for cpp/simulation/timeline.hpp.
import { checkChoice, checkList, checkNumber, checkRecord, refusal } from "./checks.js";
import { checkGoal } from "./options.js";

/** @import { Gesture, Rig, StampedGesture } from "./types.js" */

/**
 * @typedef {object} Subject What a gesture acts on.
 * @property {Rig} rig
 * @property {string} controller
 * @property {(part: number | string) => number} pokeLimit N·s, for a link or a slide.
 */

/** Gestures in a replay, and in a run's record: about half an hour of unbroken dragging. */
export const MOST_GESTURES = 100_000;

export const FRACTION = { min: 0, max: 1 };
const STEP = { min: 0, max: Number.MAX_SAFE_INTEGER, whole: true };
const anyIn = (/** @type {string} */ unit) => ({ min: -1e9, max: 1e9, unit });

/** @type {(link: unknown, rig: Rig) => number} */
export function checkLink(link, rig) {
  if (rig.links.length === 0) throw new Error(`${rig.name} has no links.`);
  return checkNumber("link", link, { min: 1, max: rig.links.length, whole: true });
}

/** @type {(joint: unknown, rig: Rig) => string} */
export function checkSlide(joint, rig) {
  const slides = rig.joints.filter(({ type }) => type === "slide").map(({ name }) => name);
  if (rig.roams || slides.length === 0) throw new Error(`${rig.name} has no slide. Poke a link.`);
  return checkChoice("joint (a slide)", joint, slides);
}

/**
 * Each gives its fields complete.
 * @type {Record<string, (fields: any, subject: Subject) => object>}
 */
const CHECKS = {
  poke(fields, { rig, pokeLimit }) {
    const slides = fields?.joint !== undefined;
    const names = slides ? ["joint", "impulse"] : ["link", "impulse", "at"];
    const { link, joint, impulse: given, at = 1 } = checkRecord("a poke", fields, names);
    const max = pokeLimit(slides ? checkSlide(joint, rig) : checkLink(link, rig));
    const unit = `N·s, the limit for ${joint ?? `link ${link}`}`;
    const impulse = checkNumber("impulse", given, { min: -max, max, unit });
    return slides ? { joint, impulse } : { link, impulse, at: checkNumber("at", at, FRACTION) };
  },
  pull(fields, { rig }) {
    const { link, target, at = 1 } = checkRecord("a pull", fields, ["link", "target", "at"]);
    return {
      link: checkLink(link, rig),
      at: checkNumber("at", at, FRACTION),
      target: Object.freeze(checkList("target", target, ["x", "y", "z"], () => anyIn("m"))),
    };
  },
  steer(fields, { rig }) {
    const joint = rig.positions.find(({ name }) => name === rig.steerable);
    const key = joint?.unit === "m" ? "position" : "angle";
    const target = checkRecord("steering", fields, [key])[key];
    if (!joint) throw new Error(`${rig.name} has no arm to steer, and no cart.`);
    return { [key]: checkNumber(key, target, anyIn(joint.unit)) };
  },
  release: () => ({}),
  motor({ on }) {
    if (typeof on !== "boolean") throw refusal("on", on, "true or false");
    return { on };
  },
  goal(fields, { rig, controller }) {
    const { goal } = checkRecord("a change of goal", fields, ["goal"]);
    return { goal: Object.freeze(checkGoal(rig, controller, goal)) };
  },
  inputs(fields, { rig, controller }) {
    const { values } = checkRecord("manual inputs", fields, ["values"]);
    if (controller !== "manual") {
      throw new Error(`Inputs can be set only with the controller manual, not ${controller}.`);
    }
    const joints = rig.motors.map(({ joint }) => joint);
    const anyFinite = () => ({ min: -Number.MAX_VALUE, max: Number.MAX_VALUE });
    return { values: Object.freeze(checkList("inputs", values, joints, anyFinite)) };
  },
  goTo(fields, { rig }) {
    const { spot } = checkRecord("a goTo", fields, ["spot"]);
    const index = rig.joints.findIndex(({ name }) => name === rig.placed);
    if (!rig.roams && index < 0) {
      throw new Error(`${rig.name} has no cart or arm with a motor, so it goes to no spot.`);
    }
    const { name, unit = "m" } = rig.positions[index] ?? {};
    const [min, max] = rig.joints[index]?.range ?? [-1e9, 1e9];
    const labels = rig.roams ? ["x", "y"] : [name];
    return { spot: Object.freeze(checkList("spot", spot, labels, () => ({ min, max, unit }))) };
  },
};
const TYPES = Object.keys(CHECKS);

/**
 * @param {unknown} type
 * @param {unknown} fields
 * @param {Subject} subject
 */
export function checkGesture(type, fields, subject) {
  const check = CHECKS[checkChoice("a gesture's type", type, TYPES)];
  return /** @type {Gesture} */ ({ type, ...check(fields, subject) });
}

/**
 * A list of stamped gestures, complete and in the order of their steps.
 * @param {unknown} gestures
 * @param {Subject} subject
 * @param {(error: Error) => void} [onRefused] Hears of each bad gesture, which is then left out.
 * @returns {StampedGesture[]}
 */
export function checkScript(gestures, subject, onRefused) {
  if (typeof gestures !== "object" || !gestures || !(Symbol.iterator in gestures)) {
    throw refusal("gestures", gestures, "a list of gestures, each with its step");
  }
  const script = [];
  let index = 0;
  for (const gesture of /** @type {Iterable<any>} */ (gestures)) {
    if (index === MOST_GESTURES) throw new Error(`A replay takes ${index} gestures at most.`);
    try {
      const { type, step, ...fields } = { ...gesture };
      delete fields.from;
      script.push({
        ...checkGesture(type, fields, subject),
        step: checkNumber("step", step, STEP),
      });
    } catch (cause) {
      const error = new Error(`gestures[${index}]: ${/** @type {Error} */ (cause).message}`);
      if (!onRefused) throw error;
      onRefused(error);
    }
    index++;
  }
  return script.sort((a, b) => a.step - b.step);
}
