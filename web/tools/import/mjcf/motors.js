// MJCF's actuators, as limits of force at the joints.
import { brief, quote } from "../notes.js";
import { unclearMotor } from "../refusals.js";
import { indices, isEnabled, nameOf, row } from "./model.js";

/** @import { RigMotor } from "../../../engine/rig-file.js" */
/** @import { Notes } from "../notes.js" */
/** @import { Model } from "./compile.js" */

const ENDLESS = [-Infinity, Infinity];
/** mjTRN_JOINTINPARENT, the last kind of transmission that acts on one joint. */
const LAST_ON_JOINT = 1;
/** mjDYN_FILTER and mjDYN_FILTEREXACT, which lag behind the control and then equal it. */
const FILTERS = [2, 3];

/** @type {(range: number[], factor: number) => number[]} */
const times = (range, factor) =>
  range.map((end) => (factor ? end * factor : 0)).sort((a, b) => a - b);

/** @type {(range: number[], bounds: number[]) => number[]} */
const clamped = (range, [low, high]) => range.map((end) => Math.min(high, Math.max(low, end)));

/** @type {(model: Model, limited: string, range: string, index: number) => number[]} */
const boundsOf = (model, limited, range, index) =>
  model[limited][index] ? row(model[range], index, 2) : ENDLESS;

/** @type {(model: Model, actuator: number) => number} */
const gearOf = (model, actuator) => model.actuator_gear[6 * model.actuator_outadr[actuator]];

/** -1 for one that acts on something else. @type {(model: Model, actuator: number) => number} */
const jointOf = (model, actuator) =>
  model.actuator_trntype[actuator] <= LAST_ON_JOINT ? model.actuator_trnid[2 * actuator] : -1;

/**
 * The damping or armature that a joint's actuators add to its own, through their gears.
 * @type {(model: Model, joint: number, what: "damping" | "armature") => number}
 */
export const addedByActuators = (model, joint, what) =>
  indices(model.nactuator)
    .filter((actuator) => jointOf(model, actuator) === joint)
    .reduce(
      (sum, actuator) => sum + model[`actuator_${what}`][actuator] * gearOf(model, actuator) ** 2,
      0,
    );

/**
 * The least and the most force that an actuator can put on its joint.
 * @type {(model: Model, actuator: number, label: string, notes: Notes) => number[]}
 */
function reachOf(model, actuator, label, notes) {
  const dynamics = model.actuator_dyntype[actuator];
  const hasBias =
    model.actuator_biastype[actuator] && row(model.actuator_biasprm, actuator, 10).some(Boolean);
  const isPlain =
    !model.actuator_gaintype[actuator] && !hasBias && (!dynamics || FILTERS.includes(dynamics));
  let reach = ENDLESS;
  if (!isPlain) {
    notes.add(
      "Servos and other actuators with a law of their own became plain motors, limited by their range of force",
      label,
    );
  } else {
    const control = isEnabled(model, "clampctrl")
      ? boundsOf(
          model,
          "actuator_ctrllimited",
          "actuator_ctrlrange",
          model.actuator_ctrladr[actuator],
        )
      : ENDLESS;
    const activation = boundsOf(model, "actuator_actlimited", "actuator_actrange", actuator);
    reach = times(clamped(control, activation), model.actuator_gainprm[10 * actuator]);
    if (dynamics) notes.add("The lag of filtered actuators is left out", label);
  }
  if (model.actuator_delay[actuator]) {
    notes.add(
      "Actuators' delays are left out; the option delay gives one",
      `${brief(model.actuator_delay[actuator])} s of ${label}`,
    );
  }
  const gear = gearOf(model, actuator);
  if (gear < 0)
    notes.add(
      "An input has the sign of its joint, and so is reversed against a negative gear",
      label,
    );
  return times(
    clamped(reach, boundsOf(model, "actuator_forcelimited", "actuator_forcerange", actuator)),
    gear,
  );
}

/**
 * @param {Model} model
 * @param {string[]} joints Their names.
 * @param {Notes} notes
 * @returns {RigMotor[]}
 */
export function readMotors(model, joints, notes) {
  /** @type {Map<number, number[]>} */
  const reaches = new Map();
  for (const actuator of indices(model.nactuator)) {
    const name = nameOf(model, "actuator", actuator);
    const label = `actuator ${name ? quote(name) : actuator + 1}`;
    const group = model.actuator_group[actuator];
    if (
      !isEnabled(model, "actuation") ||
      (group >= 0 && group <= 30 && (model.disableactuator >> group) & 1)
    ) {
      notes.add("Actuators that the model turns off are left out", label);
      continue;
    }
    const joint = jointOf(model, actuator);
    if (joint < 0)
      throw unclearMotor(`The ${label} acts on a site or a body, and a rig's motors act on joints`);
    const [reach, others] = [reachOf(model, actuator, label, notes), reaches.get(joint)];
    if (others)
      notes.add(
        "Several actuators on a joint became one motor, as strong as all together",
        quote(joints[joint]),
      );
    reaches.set(
      joint,
      reach.map((end, i) => end + (others?.[i] ?? 0)),
    );
  }

  return [...reaches].flatMap(([index, reach]) => {
    const [low, high] = clamped(
      reach,
      boundsOf(model, "jnt_actfrclimited", "jnt_actfrcrange", index),
    );
    const [joint, limit] = [joints[index], Math.min(-low, high)];
    const span = `${brief(low)} to ${brief(high)}`;
    if (low === 0 && high === 0) {
      notes.add("Joints whose actuators give no force are passive", quote(joint));
      return [];
    }
    if (limit > 1e9)
      throw unclearMotor(`The model has a motor on ${quote(joint)}, but nothing limits its force`, [
        joint,
      ]);
    if (!(limit > 0))
      throw unclearMotor(`The motor on ${quote(joint)} pushes one way only, from ${span}`, [joint]);
    if (-low !== high) {
      notes.add(
        "Motors that are stronger one way have the weaker limit both ways",
        `${quote(joint)} (${span})`,
      );
    }
    return { joint, limit };
  });
}
