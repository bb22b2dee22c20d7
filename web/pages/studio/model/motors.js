// Motors as the user types them, and as a rig file states them.

/** @import { Rig } from "furiko/engine" */
/** @import { RigFile } from "furiko/import" */

/**
 * Any number may be still to come. Those of another `by` are kept, for a change of mind.
 * @typedef {object} Motor
 * @property {string} joint Empty while it is not chosen.
 * @property {keyof typeof LIMIT_FIELDS} by
 * @property {number} [limit] N or N·m at the joint.
 * @property {number} [volts]
 * @property {number} [resistance] Ω.
 * @property {number} [torqueConstant] N·m/A, which is also the back-EMF in V·s/rad.
 * @property {number} [gear] Turns of the motor for one of the joint or the pulley.
 * @property {number} [pulleyRadius] m, on a slide.
 * @property {number} [acceleration] A stepper's largest, in m/s² or rad/s².
 * @property {number} [maxSpeed] m/s or rad/s.
 */

/** @typedef {RigFile["motors"][number]} RigMotor */
/** @typedef {readonly { name: string, type: string }[]} Joints */

/** The ways to give a motor, each with the field that holds its limit. */
export const LIMIT_FIELDS = /** @type {const} */ ({
  limit: "limit",
  dc: "volts",
  stepper: "acceleration",
});
export const WAYS = /** @type {Motor["by"][]} */ (Object.keys(LIMIT_FIELDS));

/** Without the noise of arithmetic, which a file would show. @param {number} value */
export const tidy = (value) => Number(value.toPrecision(6)) + 0;

/** @type {(joints: Joints, name: string) => boolean} */
export const isSlide = (joints, name) =>
  joints.some((joint) => joint.name === name && joint.type === "slide");

/** That of its limit. @type {(motor: Pick<RigMotor, "joint" | "type">, joints: Joints) => string} */
export function unitOf({ joint, type = "force" }, joints) {
  const [force, acceleration] = isSlide(joints, joint) ? ["N", "m/s²"] : ["N·m", "rad/s²"];
  return { force, voltage: "V", acceleration }[type];
}

/** Null while it lacks a number. @type {(motor: Motor, joints: Joints) => RigMotor | null} */
export function rigMotorOf(motor, joints) {
  const { joint, by, resistance, torqueConstant, gear = 1, maxSpeed = null } = motor;
  const limit = motor[LIMIT_FIELDS[by]];
  if (!joint || !limit) return null;
  if (by === "limit") return { joint, type: "force", limit };
  if (by === "stepper") return { joint, type: "acceleration", limit, maxSpeed };
  const lever = isSlide(joints, joint) ? motor.pulleyRadius : 1;
  if (!resistance || !torqueConstant || !lever) return null;
  return { joint, type: "voltage", limit, torqueConstant, resistance, gear: gear / lever };
}

/**
 * A motor that is being typed in a new way is still the one that was given before.
 * @type {(motors: Motor[], joints: Joints) => RigMotor[]}
 */
export const rigMotorsOf = (motors, joints) =>
  motors.flatMap((motor) =>
    [motor.by, ...WAYS].flatMap((by) => rigMotorOf({ ...motor, by }, joints) ?? []).slice(0, 1),
  );

/** A blank torque or force is no lack, since the trial suggests one. @type {(motor: Motor, joints: Joints) => boolean} */
export const isHalfStated = (motor, joints) =>
  !rigMotorOf(motor, joints) && (motor.by !== "limit" || rigMotorsOf([motor], joints).length > 0);

/** @type {(motor: RigMotor, joints: Joints) => Motor} */
function asTyped({ joint, type, limit, resistance, torqueConstant, gear = 1, maxSpeed }, joints) {
  if (type === "acceleration")
    return { joint, by: "stepper", acceleration: limit, ...(maxSpeed && { maxSpeed }) };
  if (type !== "voltage") return { joint, by: "limit", limit };
  // A file keeps only the quotient of a gear and its pulley.
  const drive = isSlide(joints, joint) ? { pulleyRadius: 1 / gear } : { gear };
  return { joint, by: "dc", volts: limit, resistance, torqueConstant, ...drive };
}

/**
 * What the user typed, unless the rig has since got other motors from a tag, a fit or an edited file.
 * @param {Motor[] | undefined} typed
 * @param {RigMotor[]} actual
 * @param {Joints} joints
 * @returns {Motor[]}
 */
export function motorsInForce(typed = [], actual, joints) {
  /** @param {RigMotor[]} motors */
  const keyOf = (motors) =>
    JSON.stringify(
      motors.map((motor) => asTyped(motor, joints)),
      (_, value) => (typeof value === "number" ? tidy(value) : value),
    );
  /** @type {(motors: Motor[], wanted: RigMotor[]) => boolean} */
  const give = (motors, wanted) => keyOf(rigMotorsOf(motors, joints)) === keyOf(wanted);
  const names = ["", ...joints.map(({ name }) => name), ...actual.map(({ joint }) => joint)];
  if (typed.every(({ joint }) => names.includes(joint)) && give(typed, actual)) return typed;
  return actual.map((motor) => typed.find((one) => give([one], [motor])) ?? asTyped(motor, joints));
}

/**
 * The parameters that hold the numbers of one of a rig's motors, by the motor's field.
 * @type {(rig: Rig, motor: Rig["motors"][number]) => [keyof RigMotor, string][]}
 */
export const parametersOfMotor = ({ parameters }, { joint, limitParameter }) => [
  ["limit", limitParameter],
  .../** @type {const} */ (["torqueConstant", "resistance", "gear", "maxSpeed"]).flatMap((field) =>
    [`${joint}.${field}`, field]
      .filter((name) => name in parameters)
      .map((name) => /** @type {[keyof RigMotor, string]} */ ([field, name])),
  ),
];

const DC_NUMBERS = /** @type {const} */ ([
  "volts",
  "resistance",
  "torqueConstant",
  "gear",
  "pulleyRadius",
]);

/** For a tag, since a rig file does not keep a gear and its pulley apart. @param {Motor[]} motors */
export const writeMotors = (motors) =>
  motors
    .map((motor) => {
      const numbers = motor.by === "dc" ? DC_NUMBERS.map((name) => motor[name] ?? 0) : [];
      return [encodeURIComponent(motor.joint), motor.limit ?? 0, ...numbers].join(" ");
    })
    .join(", ");

/** @type {(text: string) => Motor[]} */
export const readMotors = (text) =>
  text.split(", ").map((part) => {
    const [joint, ...numbers] = part.split(" ");
    const given = ["limit", ...DC_NUMBERS]
      .map((name, i) => [name, Number(numbers[i])])
      .filter(([, value]) => Number(value) > 0 && Number.isFinite(value));
    return {
      joint: String(new URLSearchParams(`joint=${joint}`).get("joint")),
      by: numbers.length > 1 ? "dc" : "limit",
      ...Object.fromEntries(given),
    };
  });
