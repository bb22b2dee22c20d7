// What each MJCF actuator does to its joint, in a rig's terms: a force between two limits, less drag
// and a spring. All of it is measured in MuJoCo, whatever the actuator's kind.
import { boundaryOf, Dynamometer } from "./dynamometer.js";
import { indices, isEnabled, JOINT, labelOf, row } from "./model.js";

/** @import { MainModule, MjModel } from "@mujoco/mujoco" */
/** @import { Model } from "./compile.js" */
/** @import { JointState } from "./dynamometer.js" */

/**
 * At the joint, in its units.
 * @typedef {object} Effect
 * @property {number[]} reach The least and the most force, at rest at `centre`. Both may be infinite.
 * @property {number} centre
 * @property {number} damping
 * @property {number} stiffness
 * @property {number} friction
 * @property {number} [gain] The force for one unit of its control, unless it is a servo.
 * @property {number} [topSpeed] Of a servo that is told a speed.
 */

/**
 * @typedef {object} Actuator
 * @property {string} label
 * @property {number} joint Its index, or -1 where the actuator acts on something else.
 * @property {boolean} isOn
 * @property {boolean} [takesVolts]
 * @property {Effect} [effect] Of one that is on and acts on a joint.
 * @property {string[]} remarks Notes on what its effect leaves out.
 */

/** mjTRN_JOINTINPARENT, the last kind of transmission that acts on one joint. */
const LAST_ON_JOINT = 1;
/** mjINPUT_POS, mjINPUT_VEL and mjINPUT_FF: the inputs that a loop in the actuator follows. */
const SETPOINTS = 1 | 2 | 4;
/** mjINPUT_VOLTAGE */
const VOLTAGE = 8;

/** In rad or m, and the same per second: the step over which a slope is measured. */
const NUDGE = 1e-4;
/** In rad or m: how far a servo's range of positions is looked for. */
const FARTHEST = 1e4;
/** How far and how fast a joint goes in a swing-up, about. */
const WORKING = { hinge: { position: Math.PI, rate: 10 }, slide: { position: 1, rate: 2 } };
/** The share of its force by which a rig's motor may differ from MuJoCo's without a note. */
const TOLERANCE = 0.05;
/** A larger force is an unlimited one. */
const ENDLESS = 1e9;

/** @type {(model: Model, actuator: number) => number} */
export const gearOf = (model, actuator) => model.actuator_gear[6 * model.actuator_outadr[actuator]];

/** -1 for one that acts on something else. @type {(model: Model, actuator: number) => number} */
export const jointOf = (model, actuator) =>
  model.actuator_trntype[actuator] <= LAST_ON_JOINT ? model.actuator_trnid[2 * actuator] : -1;

/** Without the noise of a measurement. @param {number} value */
const rounded = (value) => (Math.abs(value) < 1e-10 ? 0 : Number(value.toPrecision(9)));

/** How fast a force falls with the rate and with the position. @type {(forceAt: (state: JointState) => number, centre: number) => { damping: number, stiffness: number }} */
function slopesOf(forceAt, centre) {
  /** @type {(position: number, rate: number) => number} */
  const fall = (position, rate) =>
    forceAt({ position: centre - position, rate: -rate }) -
    forceAt({ position: centre + position, rate });
  return {
    damping: rounded(fall(0, NUDGE) / (2 * NUDGE)),
    stiffness: rounded(fall(NUDGE, 0) / (2 * NUDGE)),
  };
}

/**
 * The middle of the positions at which an actuator can give no force: a spring's rest, or the middle
 * of a servo's range. `start` serves where they have no end.
 * @type {(meter: Dynamometer, start: number) => number}
 */
function centreOf(meter, start) {
  /** @type {((position: number) => boolean)[]} Each holds below its end, and fails above. */
  const tests = [
    (position) => meter.reach({ position, rate: 0 })[0] > 0,
    (position) => meter.reach({ position, rate: 0 })[1] >= 0,
  ];
  const ends = tests.map((test) => {
    const isBelow = test(start);
    return boundaryOf(
      (position) => test(position) === isBelow,
      start,
      isBelow ? FARTHEST : -FARTHEST,
    );
  });
  return ends.every((end) => Math.abs(end) < FARTHEST) ? rounded((ends[0] + ends[1]) / 2) : start;
}

/**
 * Takes out of a DC motor what would spoil a steady measurement, and gives its dry friction.
 * @type {(model: Model, live: MjModel, actuator: number, remarks: string[]) => number}
 */
function stripDcMotor(model, live, actuator, remarks) {
  const [dynamics, bias] = [live.actuator_dynprm, live.actuator_biasprm].map((all) =>
    all.subarray((actuator * all.length) / model.nactuator),
  );
  // The places of the parameters are those of MuJoCo's engine_forward.c.
  const [THERMAL_RESISTANCE, HEAT_CAPACITY, BRISTLE_STIFFNESS, BRISTLE_DAMPING] = [2, 3, 5, 6];
  const [COGGING, COULOMB] = [0, 3];
  if (bias[COGGING]) remarks.push("The cogging of DC motors is left out");
  if (dynamics[THERMAL_RESISTANCE])
    remarks.push("DC motors stay cold, so their heating is left out");
  bias[COGGING] = 0;
  dynamics[HEAT_CAPACITY] = Infinity;
  if (!dynamics[BRISTLE_STIFFNESS]) return 0;
  remarks.push("The LuGre friction of DC motors became dry friction, of its Coulomb level");
  // Zero would change the count of activations.
  [dynamics[BRISTLE_STIFFNESS], dynamics[BRISTLE_DAMPING]] = [1e-300, 0];
  return bias[COULOMB] * Math.abs(gearOf(model, actuator));
}

/** @type {(meter: Dynamometer, model: Model, actuator: number, remarks: string[]) => Omit<Effect, "friction">} */
function measure(meter, model, actuator, remarks) {
  const joint = jointOf(model, actuator);
  const centre = centreOf(meter, model.qpos0[joint]);
  const rest = { position: centre, rate: 0 };
  const lesser = meter.reach(rest, 0.5);
  const reach = meter
    .reach(rest)
    .map((end, i) =>
      end === lesser[i] && Math.abs(end) <= ENDLESS ? rounded(end) : end * Infinity,
    );
  if (!reach.every(Number.isFinite)) return { reach, centre, damping: 0, stiffness: 0 };

  const idle = slopesOf((state) => meter.force(state), centre);
  const isPassive = reach[0] === reach[1];
  const followsSpeed =
    model.actuator_gainprm[10 * actuator] === -model.actuator_biasprm[10 * actuator + 2];
  const isServo =
    model.actuator_ctrlspec[actuator] & SETPOINTS ||
    idle.stiffness > 0 ||
    centre !== model.qpos0[joint] ||
    followsSpeed;
  // A servo's pull toward its setpoint is no spring or drag of the machine, but for the part that no
  // setpoint can take away. That part shifts both ends of its reach.
  const middleAt = (/** @type {JointState} */ state) =>
    meter.reach(state).reduce((a, b) => a + b) / 2;
  const slopes = isServo && !isPassive ? slopesOf(middleAt, centre) : idle;
  if (isServo && !isPassive)
    remarks.push("Servos became plain motors, as strong as they are at rest");

  /** @type {Omit<Effect, "friction">} */
  const effect = { reach, centre, ...slopes };
  if (!isServo)
    effect.gain = rounded(
      Math.abs(meter.force(rest, NUDGE) - meter.force(rest, -NUDGE)) / (2 * NUDGE),
    );
  const control = model.actuator_ctrladr[actuator];
  if (followsSpeed && !isPassive && model.actuator_ctrllimited[control]) {
    const ends = row(model.actuator_ctrlrange, control, 2).map(Math.abs);
    effect.topSpeed = Math.min(...ends) / Math.abs(gearOf(model, actuator));
  }
  if (!isMatched(meter, model, joint, effect)) {
    remarks.push(
      isPassive
        ? "Dampers and other passive actuators act as they do near rest, with their control at zero"
        : "Actuators whose force is not linear in position and speed are matched near rest only",
    );
  }
  return effect;
}

/**
 * Whether the rig's linear law gives MuJoCo's reach wherever the joint works.
 * @type {(meter: Dynamometer, model: Model, joint: number, effect: Omit<Effect, "friction">) => boolean}
 */
function isMatched(meter, model, joint, { reach, centre, damping, stiffness }) {
  const working = WORKING[model.jnt_type[joint] === JOINT.slide ? "slide" : "hinge"];
  const ends = model.jnt_limited[joint]
    ? row(model.jnt_range, joint, 2)
    : [centre - working.position, centre + working.position];
  // A servo that spans its joint's range has no force left at the very ends.
  const positions = [0.1, 0.5, 0.9].map((share) => ends[0] + share * (ends[1] - ends[0]));
  return positions.every((position) =>
    [-working.rate, 0, working.rate].every((rate) => {
      const linear = reach.map((end) => end - damping * rate - stiffness * (position - centre));
      const slack = TOLERANCE * Math.max(...[...reach, ...linear].map(Math.abs)) + 1e-9;
      return meter.reach({ position, rate }).every((end, i) => Math.abs(end - linear[i]) <= slack);
    }),
  );
}

/** What a steady measurement cannot show. @type {(model: Model, actuator: number, mujoco: MainModule) => string[]} */
function remarksOn(model, actuator, { mjtBias, mjtDyn, mjtGain }) {
  const remarks = [];
  if (model.actuator_actnum[actuator]) {
    remarks.push("Actuators give their steady force at once, so their lag is left out");
  }
  if (model.actuator_delay[actuator]) {
    remarks.push(
      `Actuators' delays of ${model.actuator_delay[actuator]} s are left out; the option delay gives one`,
    );
  }
  if (gearOf(model, actuator) < 0) {
    remarks.push("An input has the sign of its joint, and so is reversed against a negative gear");
  }
  if (
    model.actuator_dyntype[actuator] === mjtDyn.mjDYN_USER.value ||
    model.actuator_gaintype[actuator] === mjtGain.mjGAIN_USER.value ||
    model.actuator_biastype[actuator] === mjtBias.mjBIAS_USER.value
  ) {
    remarks.push("The laws that a program gives to actuators of the type user are left out");
  }
  return remarks;
}

/**
 * @param {Model} model
 * @param {MjModel} live The same in MuJoCo's memory. It is of no other use afterwards.
 * @param {MainModule} mujoco
 * @returns {Actuator[]}
 */
export function measureActuators(model, live, mujoco) {
  if (!model.nactuator) return [];
  const meter = new Dynamometer(model, live, mujoco);
  const actuators = indices(model.nactuator).map((actuator) => {
    const [label, joint] = [labelOf(model, "actuator", actuator), jointOf(model, actuator)];
    const group = model.actuator_group[actuator];
    const isOn =
      isEnabled(model, "actuation") &&
      !(group >= 0 && group <= 30 && (model.disableactuator >> group) & 1);
    if (!isOn || joint < 0) return { label, joint, isOn, remarks: [] };

    const remarks = remarksOn(model, actuator, mujoco);
    const isDcMotor = model.actuator_biastype[actuator] === mujoco.mjtBias.mjBIAS_DCMOTOR.value;
    const friction = isDcMotor ? stripDcMotor(model, live, actuator, remarks) : 0;
    meter.select(actuator, joint);
    const effect = { ...measure(meter, model, actuator, remarks), friction };
    const takesVolts = isDcMotor && model.actuator_ctrlspec[actuator] === VOLTAGE;
    return { label, joint, isOn, takesVolts, effect, remarks };
  });
  meter.delete();
  return actuators;
}
