// A URDF's motors are what ros2_control commands, or else its transmissions, or else Gazebo's plugins.
import { isLimit, jointOfTransmission, motorsOf } from "../linkage/motors.js";
import { dcDrives, pluginDrives } from "../linkage/plugins.js";
import { brief, quote } from "../notes.js";
import { childNamed, childrenNamed, everyTag } from "../xml.js";

/** @import { RigMotor } from "../../../engine/rig-file.js" */
/** @import { JointNamed } from "../linkage/motors.js" */
/** @import { Drive } from "../linkage/types.js" */
/** @import { Notes } from "../notes.js" */
/** @import { Tag } from "../xml.js" */
/** @import { UrdfContext } from "./joints.js" */

/** @type {(transmission: Tag, notes: Notes) => Drive[]} */
function driveOf(transmission, notes) {
  const tag = jointOfTransmission(transmission, notes);
  const joint = tag.attributes.name ?? tag.text;
  const interfaces = everyTag(transmission).filter(({ name }) => name === "hardwareInterface");
  const commands = interfaces.filter(({ text }) => !text.endsWith("JointStateInterface"));
  if (interfaces.length && !commands.length) {
    notes.add(
      "motors",
      "Joints whose transmission only reports their state are passive",
      quote(joint),
    );
    return [];
  }
  const isServo = commands.length > 0 && !commands.some(({ text }) => /effort/i.test(text));
  return [{ joint, tag: transmission, isServo }];
}

/** @type {(joints: Map<string, Tag>, context: UrdfContext) => RigMotor[]} */
export function readMotors(joints, { robot, control, values, notes, replacesMotors }) {
  /** @type {JointNamed} */
  function jointNamed(name) {
    const joint = joints.get(name);
    const effort = values.number(childNamed(joint, "limit"), "effort");
    return joint && { isFixed: joint.attributes.type === "fixed", effort };
  }

  const transmitted = childrenNamed(robot, "transmission").flatMap((tag) => driveOf(tag, notes));
  const commanded = control.readDrives();
  for (const { joint } of commanded.length ? transmitted : []) {
    if (control.commands(joint)) continue;
    notes.add(
      "motors",
      "Transmissions that <ros2_control> does not command are left out",
      quote(joint),
    );
  }
  const holders = childrenNamed(robot, "gazebo").map((tag) => ({ tag, prefix: "" }));
  const drives = [
    ...([commanded, transmitted].find(({ length }) => length) ??
      pluginDrives(holders, jointNamed, notes)),
    ...dcDrives(holders, notes),
  ];
  for (const name of drives.length || replacesMotors ? [] : joints.keys()) {
    const { isFixed, effort = 0 } = jointNamed(name) ?? {};
    if (isFixed || !isLimit(effort)) continue;
    notes.add(
      "motors",
      "URDF asks every joint for an effort, so that alone makes no motor. The efforts",
      `${quote(name)} (${brief(effort)})`,
    );
  }
  return motorsOf(drives, jointNamed, notes);
}
