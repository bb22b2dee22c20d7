// A URDF's motors are its transmissions, limited by the joints' effort.
import { brief, listed, quote } from "../notes.js";
import { unclearMotor } from "../refusals.js";
import { childNamed, childrenNamed, describe, everyTag } from "../xml.js";

/** @import { RigMotor } from "../../../engine/rig-file.js" */
/** @import { Notes } from "../notes.js" */
/** @import { Tag } from "../xml.js" */
/** @import { Values } from "./values.js" */

/**
 * The tags that name a driven joint, in the old style of transmission, the new one, or ROS 2's.
 * @param {Tag} robot
 * @param {Notes} notes
 */
function drivenJoints(robot, notes) {
  const transmissions = childrenNamed(robot, "transmission");
  if (transmissions.length === 0) {
    const commanded = childrenNamed(robot, "ros2_control")
      .flatMap((control) => childrenNamed(control, "joint"))
      .filter((joint) => childNamed(joint, "command_interface"));
    if (commanded.length) notes.add("The motors are the joints that <ros2_control> commands");
    return commanded;
  }
  return transmissions.flatMap((transmission) => {
    const joints = transmission.children.filter(({ name }) => /joint$/i.test(name));
    if (joints.length !== 1) {
      throw unclearMotor(
        `${describe(transmission)} drives ${joints.length} joints, and a motor drives one`,
      );
    }
    const reduction = everyTag(transmission).find(({ name }) => name === "mechanicalReduction");
    if (reduction?.text && Number(reduction.text) !== 1) {
      notes.add(
        "A joint's effort is taken to be at the joint, so mechanicalReduction is not multiplied in",
        describe(transmission),
      );
    }
    return joints;
  });
}

/**
 * @param {Tag} robot
 * @param {Values} values
 * @param {Notes} notes
 * @returns {RigMotor[]}
 */
export function readMotors(robot, values, notes) {
  /** @type {Map<string, number | undefined>} */
  const efforts = new Map();
  for (const driven of drivenJoints(robot, notes)) {
    const name = driven.attributes.name ?? driven.text;
    const joint = childrenNamed(robot, "joint").find(({ attributes }) => attributes.name === name);
    if (!joint) throw unclearMotor(`A motor drives ${describe(driven)}, which the model lacks`);
    if (joint.attributes.type === "fixed") {
      notes.add("Motors on fixed joints are left out", quote(name));
      continue;
    }
    efforts.set(name, values.number(childNamed(joint, "limit"), "effort"));
    const interfaces = everyTag(driven).filter((tag) =>
      /^(hardwareI|command_i)nterface/.test(tag.name),
    );
    if (
      interfaces.length &&
      !interfaces.some((tag) => /effort/i.test(tag.attributes.name ?? tag.text))
    ) {
      notes.add("Position and velocity drives became force motors of the same effort", quote(name));
    }
  }

  // An effort of 0 beside a real one marks a passive joint. Alone, it is an exporter's blank.
  const hasLimit = (/** @type {number | undefined} */ effort = 0) => effort > 0 && effort <= 1e9;
  const isAnyLimited = [...efforts.values()].some(hasLimit);
  const unlimited = [...efforts].filter(
    ([, effort]) => !hasLimit(effort) && !(effort === 0 && isAnyLimited),
  );
  if (unlimited.length) {
    const names = listed(unlimited.map(([name]) => quote(name)));
    throw unclearMotor(`The model has a motor on ${names}, but gives no effort as its limit`, [
      ...efforts.keys(),
    ]);
  }
  return [...efforts].flatMap(([joint, limit]) => {
    if (limit) return { joint, limit };
    notes.add("Joints with a transmission and an effort of 0 are passive", quote(joint));
    return [];
  });
}

/**
 * Drake's rotor inertia is no part of URDF. The note gives the armature that it amounts to.
 * @param {Tag} robot
 * @param {Notes} notes
 */
export function noteRotors(robot, notes) {
  for (const transmission of childrenNamed(robot, "transmission")) {
    const [inertia = 0, ratio = 1] = ["drake:rotor_inertia", "drake:gear_ratio"].map((name) => {
      const tag = everyTag(transmission).find((one) => one.name === name);
      return tag && Number(tag.attributes.value);
    });
    if (!inertia) continue;
    const joint = quote(childNamed(transmission, "joint")?.attributes.name ?? "");
    notes.add(
      "drake:rotor_inertia is left out. To have it, set the joint's armature in the rig file",
      `${brief(inertia * ratio ** 2)} for ${joint}`,
    );
  }
}
