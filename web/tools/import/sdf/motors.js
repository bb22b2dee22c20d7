// SDF has no tag for a motor. Its drives are ros2_control's or a plugin's, or else the efforts tell.
import { isLimit, motorsOf } from "../linkage/motors.js";
import { dcDrives, pluginDrives } from "../linkage/plugins.js";
import { quote } from "../notes.js";
import { limitOf } from "./joints.js";

/** @import { RigMotor } from "../../../engine/rig-file.js" */
/** @import { JointNamed } from "../linkage/motors.js" */
/** @import { Drive } from "../linkage/types.js" */
/** @import { Tag } from "../xml.js" */
/** @import { Joint } from "./tree.js" */
/** @import { SdfContext } from "./types.js" */

/**
 * An effort on every one of several joints says nothing, since URDF demands one and converters keep it.
 * @type {(joints: Joint[], jointNamed: JointNamed, context: SdfContext) => Drive[]}
 */
function drivesByEffort(joints, jointNamed, { notes }) {
  const moving = joints.filter(({ isFixed }) => !isFixed);
  const limited = moving.filter(({ name }) => isLimit(jointNamed(name)?.effort));
  if (limited.length === moving.length && moving.length > 1) {
    notes.add(
      "motors",
      "Every joint states an effort, which does not tell the driven ones from the passive",
    );
    return [];
  }
  return limited.map(({ name, tag }) => {
    notes.add("motors", "The motors are the joints that state an effort", quote(name));
    return { joint: name, tag, isServo: false };
  });
}

/** @type {(joints: Joint[], holders: { tag: Tag, prefix: string }[], context: SdfContext) => RigMotor[]} */
export function readMotors(joints, holders, context) {
  const { control, values, notes } = context;
  /** @type {JointNamed} */
  function jointNamed(name) {
    const joint = joints.find((one) => one.name === name);
    return joint && { isFixed: joint.isFixed, effort: values.number(limitOf(joint.tag), "effort") };
  }

  let drives = control.readDrives();
  if (!drives.length) drives = pluginDrives(holders, jointNamed, notes);
  drives.push(...dcDrives(holders, notes));
  if (!drives.length) drives = drivesByEffort(joints, jointNamed, context);
  return motorsOf(drives, jointNamed, notes);
}
