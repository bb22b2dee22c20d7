// MJCF's actuators, as a rig's motors and as drag and springs on its joints.
import { clamp } from "../../../engine/geometry.js";
import { brief, quote } from "../notes.js";
import { unclearMotor } from "../refusals.js";
import { gearOf, jointOf } from "./actuators.js";
import { indices, row } from "./model.js";

/** @import { RigJoint, RigMotor } from "../../../engine/rig-file.js" */
/** @import { Notes } from "../notes.js" */
/** @import { Context } from "../types.js" */
/** @import { Actuator, Effect } from "./actuators.js" */
/** @import { Model } from "./compile.js" */

/**
 * The damping or armature that a joint's actuators state, through their gears.
 * @type {(model: Model, joint: number, what: "damping" | "armature") => number}
 */
export const addedByActuators = (model, joint, what) =>
  indices(model.nactuator)
    .filter((actuator) => jointOf(model, actuator) === joint)
    .reduce(
      (sum, actuator) => sum + model[`actuator_${what}`][actuator] * gearOf(model, actuator) ** 2,
      0,
    );

/** No control changes its force while its joint is at rest. @param {Effect} effect */
const isPassive = ({ reach: [low, high] }) => low === high;

/**
 * The one actuator that drives a joint, if its force is a gain on its control less a drag. That is a
 * DC motor's law: the gain is n Kt / R, and the drag (n Kt)² / R.
 * @type {(joint: number, actuators: Actuator[]) => Actuator | undefined}
 */
function likeDcMotor(joint, actuators) {
  const own = actuators.filter(
    (one) => one.joint === joint && one.effect && !isPassive(one.effect),
  );
  const { gain = 0, damping = 0, stiffness } = own[0]?.effect ?? {};
  return own.length === 1 && gain > 0 && damping > 0 && !stiffness ? own[0] : undefined;
}

/**
 * A force motor with its actuator's drag, as a voltage motor where the model says that it is one.
 * @type {(motor: RigMotor, model: Model, index: number, actuator: Actuator, notes: Notes) => RigMotor}
 */
function inVolts(motor, model, index, { takesVolts, effect }, notes) {
  const { gain = 1, damping = 0 } = effect ?? {};
  const gear = Math.abs(gearOf(model, index));
  const [limit, torqueConstant, resistance] = [
    motor.limit / gain,
    damping / gain / gear,
    damping / gain ** 2,
  ].map((value) => Number(value.toPrecision(8)));
  const numbers = { limit, torqueConstant, resistance, gear };
  if (!takesVolts) {
    const stated = Object.entries(numbers).map(([name, value]) => `${name} ${brief(value)}`);
    notes.add(
      "motors",
      'An actuator with drag is a force motor. If its control is in volts, give it the type "voltage" with these numbers, and take its drag out of the damping',
      `${quote(motor.joint)} (${stated.join(", ")})`,
    );
    return motor;
  }
  const control = model.actuator_ctrladr[index];
  const supply = Math.min(...row(model.actuator_ctrlrange, control, 2).map(Math.abs));
  const item = `${quote(motor.joint)} (${brief(limit)} V)`;
  notes.add("motors", "DC motors became voltage motors, whose inputs are in volts", item);
  if (!model.actuator_ctrllimited[control] || limit < supply * (1 - 1e-6))
    notes.add(
      "motors",
      "A limit on a DC motor's current or torque became the voltage that reaches it at rest",
      item,
    );
  return { joint: motor.joint, type: "voltage", ...numbers };
}

/** @type {(joint: RigJoint, effect: Effect, label: string, notes: Notes) => void} */
function addEffect(joint, { centre, damping, stiffness, friction }, label, notes) {
  const item = (/** @type {number} */ value) =>
    `${brief(value)} on ${quote(joint.name)} from ${label}`;
  joint.friction += friction;
  if (joint.damping + damping < 0)
    notes.add("motors", "Actuators' negative drag is left out", item(damping));
  else if (damping) {
    joint.damping += damping;
    notes.add(
      "motors",
      "Actuators' back-EMF and other drag became damping of their joints",
      item(damping),
    );
  }
  const total = joint.stiffness + stiffness;
  if (total < 0) notes.add("motors", "Actuators' negative stiffness is left out", item(stiffness));
  else if (stiffness) {
    joint.springRest = total && (joint.stiffness * joint.springRest + stiffness * centre) / total;
    joint.stiffness = total;
    notes.add("motors", "Actuators' stiffness became springs of their joints", item(stiffness));
  }
}

/**
 * A motor that the caller replaces takes its drag and its spring with it. Passive actuators stay.
 * @param {RigJoint[]} joints In MuJoCo's order.
 * @param {Actuator[]} actuators
 * @param {Context} context
 */
export function addDragAndSprings(joints, actuators, { notes, speeds, replacesMotors }) {
  for (const actuator of actuators) {
    const { label, joint, isOn, takesVolts, effect, remarks } = actuator;
    if (!isOn) notes.add("motors", "Actuators that the model turns off are left out", label);
    else if (effect && (isPassive(effect) || !replacesMotors)) {
      // A voltage motor brings its own back-EMF.
      const isVoltage = takesVolts && likeDcMotor(joint, actuators) === actuator;
      addEffect(joints[joint], isVoltage ? { ...effect, damping: 0 } : effect, label, notes);
      speeds.add(joints[joint].name, effect.topSpeed);
      for (const remark of remarks) notes.add("motors", remark, label);
      if (isPassive(effect))
        notes.add("motors", "Actuators that cannot move a joint from rest are no motors", label);
      if (isPassive(effect) && effect.reach[0] && !effect.stiffness)
        notes.add(
          "motors",
          "Actuators' constant forces are left out",
          `${brief(effect.reach[0])} of ${label}`,
        );
    } else if (replacesMotors) {
      notes.add(
        "motors",
        "The actuators that were replaced are left out, with any back-EMF or spring",
        label,
      );
    }
  }
}

/**
 * @param {Model} model
 * @param {string[]} joints Their names.
 * @param {Actuator[]} actuators
 * @param {Notes} notes
 * @returns {RigMotor[]}
 */
export function readMotors(model, joints, actuators, notes) {
  /** @type {Map<number, number[]>} */
  const reaches = new Map();
  for (const { label, joint, effect } of actuators.filter(({ isOn }) => isOn)) {
    if (!effect)
      throw unclearMotor(`The ${label} acts on a site or a body, and a rig's motors act on joints`);
    if (isPassive(effect)) continue;
    const others = reaches.get(joint);
    if (others)
      notes.add(
        "motors",
        "Several actuators on a joint became one motor, as strong as all together",
        quote(joints[joint]),
      );
    reaches.set(
      joint,
      effect.reach.map((end, i) => end + (others?.[i] ?? 0)),
    );
  }

  return [...reaches].map(([index, reach]) => {
    const [least, most] = row(model.jnt_actfrcrange, index, 2);
    const [low, high] = reach.map((end) =>
      model.jnt_actfrclimited[index] ? clamp(end, least, most) : end,
    );
    const [joint, limit] = [joints[index], Math.min(-low, high)];
    const span = `${brief(low)} to ${brief(high)}`;
    if (limit > 1e9)
      throw unclearMotor(`The model has a motor on ${quote(joint)}, but nothing limits its force`, [
        joint,
      ]);
    if (!(limit > 0))
      throw unclearMotor(`The motor on ${quote(joint)} pushes one way only, from ${span}`, [joint]);
    if (Math.abs(low + high) > 1e-6 * limit) {
      notes.add(
        "motors",
        "Motors that are stronger one way have the weaker limit both ways",
        `${quote(joint)} (${span})`,
      );
    }
    const sole = likeDcMotor(index, actuators);
    const motor = { joint, limit };
    return sole ? inVolts(motor, model, actuators.indexOf(sole), sole, notes) : motor;
  });
}
