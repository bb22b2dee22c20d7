// Motors as the user states them, and what they do at a joint.

/** @import { RigFile } from "furiko/import" */

/**
 * Any number may be still to come. A DC motor's own count once all of them are there.
 * @typedef {object} Motor
 * @property {string} joint Empty while it is not chosen.
 * @property {"limit" | "dc"} by
 * @property {number} [limit] N or N·m at the joint.
 * @property {number} [volts]
 * @property {number} [resistance] Ω.
 * @property {number} [torqueConstant] N·m/A, which is also the back-EMF in V·s/rad.
 * @property {number} [gear] Turns of the motor for one of the joint or the pulley.
 * @property {number} [pulleyRadius] m, on a slide.
 */

/** @typedef {{ joint: string, limit: number, damping: number }} Drive */
/** @typedef {readonly { name: string, type: string }[]} Joints */

/** The parameter of a rig whose motors, if it has several, are alike. */
export const SOLE_LIMIT = "maxTorque";

/**
 * The parameters that give the motors their strengths.
 * @param {import("furiko/engine").Rig} rig
 */
export const limitsOf = ({ motors, parameters }) =>
  SOLE_LIMIT in parameters
    ? [{ joint: motors[0].joint, name: SOLE_LIMIT }]
    : motors
        .map(({ joint }) => ({ joint, name: `${joint}.limit` }))
        .filter(({ name }) => name in parameters);

/** Without the noise of arithmetic, which a file would show. @param {number} value */
export const tidy = (value) => Number(value.toPrecision(6)) + 0;

/** @type {(joints: Joints, name: string) => boolean} */
export const isSlide = (joints, name) =>
  joints.some((joint) => joint.name === name && joint.type === "slide");

/**
 * A DC motor gives Kt (V − Kt ω) / R: a stall torque, less a part that acts as viscous friction.
 * @param {Motor} motor
 * @param {Joints} joints
 * @returns {Drive | null} Null unless it is a DC motor with all its numbers.
 */
export function dcDriveOf(motor, joints) {
  const { joint, volts, resistance, torqueConstant, gear = 1, pulleyRadius } = motor;
  const lever = isSlide(joints, joint) ? pulleyRadius : 1;
  if (motor.by !== "dc" || !volts || !resistance || !torqueConstant || !lever) return null;
  const perAmpere = (torqueConstant * gear) / lever;
  return {
    joint,
    limit: tidy((perAmpere * volts) / resistance),
    damping: tidy(perAmpere ** 2 / resistance),
  };
}

/** Whether it is a DC motor with a number still to come. @type {(motor: Motor, joints: Joints) => boolean} */
export const isHalfStated = (motor, joints) => motor.by === "dc" && !dcDriveOf(motor, joints);

const DC_NUMBERS = /** @type {const} */ ([
  "volts",
  "resistance",
  "torqueConstant",
  "gear",
  "pulleyRadius",
]);

/** For a tag, since a rig file keeps only what motors do at their joints. @param {Motor[]} motors */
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

/**
 * Of those motors that are stated fully.
 * @type {(motors: Motor[], joints: Joints) => Drive[]}
 */
export const drivesOf = (motors, joints) =>
  motors.flatMap((motor) => {
    const { joint, limit } = motor;
    if (!joint) return [];
    return dcDriveOf(motor, joints) ?? (limit ? { joint, limit, damping: 0 } : []);
  });

/**
 * What the user stated, unless the rig has since got other motors from a tag or an edited file.
 * @param {Motor[] | undefined} stated
 * @param {readonly { joint: string, limit: number }[]} actual
 * @param {Joints} joints
 * @returns {Motor[]}
 */
export function motorsInForce(stated, actual, joints) {
  /** @param {typeof actual} motors */
  const keyOf = (motors) => JSON.stringify(motors.map(({ joint, limit }) => [joint, limit]));
  const isKnown = (/** @type {Motor} */ { joint }) =>
    !joint ||
    joints.some(({ name }) => name === joint) ||
    actual.some((motor) => motor.joint === joint);
  if (stated?.every(isKnown) && keyOf(drivesOf(stated, joints)) === keyOf(actual)) return stated;
  return actual.map(({ joint, limit }) => ({ joint, by: "limit", limit }));
}

/**
 * A joint's viscous friction once one set of drives has replaced another.
 * @param {number} damping
 * @param {string} joint
 * @param {Drive[]} before
 * @param {Drive[]} after
 */
export function dampingAfter(damping, joint, before, after) {
  const [gone, come] = [before, after].map(
    (drives) => drives.find((drive) => drive.joint === joint)?.damping ?? 0,
  );
  if (gone === come) return damping;
  return Number((Math.max(0, tidy(damping - gone)) + come).toPrecision(15));
}

/**
 * @param {RigFile} file
 * @param {Drive[]} before Those whose back-EMF the file includes.
 * @param {Drive[]} after
 * @returns {RigFile}
 */
export const withDrives = (file, before, after) => ({
  ...file,
  bodies: file.bodies.map((body) => {
    const { joint } = body;
    if (!joint) return body;
    const damping = dampingAfter(joint.damping, joint.name, before, after);
    return { ...body, joint: { ...joint, damping } };
  }),
  motors: after.map(({ joint, limit }) => ({ joint, limit })),
});
