// A URDF's joint, with what its transmission and the simulators' tags add to it.
import { addRotor, narrowRange, stopsAt } from "../linkage/joints.js";
import { Values } from "../linkage/values.js";
import { quote } from "../notes.js";
import { childNamed, childrenNamed, everyTag } from "../xml.js";
import { gazeboTags } from "./extensions.js";

/** @import { RigJoint } from "../../../engine/rig-file.js" */
/** @import { Ros2Control } from "../linkage/ros2-control.js" */
/** @import { LinkageContext } from "../linkage/types.js" */
/** @import { Tag } from "../xml.js" */

/** @typedef {LinkageContext & { robot: Tag, control: Ros2Control }} UrdfContext */

/** @type {(tag: Tag, context: UrdfContext) => number[] | null} */
function readRange(tag, { values, notes, speeds }) {
  const { name = "", type } = tag.attributes;
  const limit = childNamed(tag, "limit");
  const ends = ["lower", "upper"].map((end) => values.number(limit, end));
  speeds.add(name, values.number(limit, "velocity"));
  if (type !== "continuous" && ends.every((end) => end === undefined)) {
    notes.add("limits", "Joints without limits move freely", quote(name));
    return null;
  }
  const range = stopsAt({ name, type }, [ends[0] ?? 0, ends[1] ?? 0], notes);
  if (range && ends.includes(undefined)) {
    notes.add("limits", "A lower or upper limit that is absent is 0, as URDF has it", quote(name));
  }
  return range;
}

/**
 * A safety controller acts through the motor, and ROS gives a continuous joint none.
 * @type {(joint: RigJoint, tag: Tag, isDriven: boolean, context: UrdfContext) => void}
 */
function applySoftLimits(joint, tag, isDriven, { values, notes }) {
  const safety = childNamed(tag, "safety_controller");
  const limits = ["soft_lower_limit", "soft_upper_limit"].map(
    (end) => values.number(safety, end) ?? 0,
  );
  if (values.number(safety, "k_velocity"))
    notes.add("left-out", "The k_velocity of <safety_controller> is left out", quote(joint.name));
  if (!limits.some(Boolean)) return;
  if (isDriven && tag.attributes.type !== "continuous") {
    narrowRange(joint, limits, "<safety_controller>", notes);
  } else {
    notes.add(
      "limits",
      "The soft limits of <safety_controller> are left out where a joint is passive or continuous",
      quote(joint.name),
    );
  }
}

/** @type {(name: string, context: UrdfContext) => Pick<RigJoint, "stiffness" | "springRest">} */
function readSpring(name, { robot, notes }) {
  const gazebo = { ...robot, children: gazeboTags(robot, name).toReversed() };
  const values = new Values("elements", notes);
  const stiffness =
    values.amount(gazebo, "springStiffness") ?? values.amount(gazebo, "spring_stiffness") ?? 0;
  const rest =
    values.number(gazebo, "springReference") ?? values.number(gazebo, "spring_reference");
  if (stiffness) notes.add("reading", "Springs were read from <gazebo>", quote(name));
  return { stiffness, springRest: stiffness && (rest ?? 0) };
}

/** @type {(tag: Tag, context: UrdfContext) => RigJoint} */
export function readJoint(tag, context) {
  const { robot, control, values, notes } = context;
  const { name = "", type } = tag.attributes;
  const dynamics = childNamed(tag, "dynamics");
  const axis = values.direction(childNamed(tag, "axis"), "xyz", 3);
  if (!axis)
    notes.add("reading", "Joints without an axis have the x axis, as URDF has it", quote(name));
  if (childNamed(tag, "mimic")) {
    notes.add(
      "reading",
      "Joints whose <mimic> is turned off by <ros2_control> move on their own",
      quote(name),
    );
  }
  /** @type {RigJoint} */
  const joint = {
    name,
    type: type === "prismatic" ? "slide" : "hinge",
    axis: axis ?? [1, 0, 0],
    position: [0, 0, 0],
    range: readRange(tag, context),
    damping: values.amount(dynamics, "damping") ?? 0,
    friction: values.amount(dynamics, "friction") ?? 0,
    armature: 0,
    ...readSpring(name, context),
  };
  const transmissions = childrenNamed(robot, "transmission").filter((transmission) =>
    childrenNamed(transmission, "joint").some((one) => (one.attributes.name ?? one.text) === name),
  );
  for (const tags of transmissions.map((transmission) => everyTag(transmission))) {
    const stated = (/** @type {string} */ kind) =>
      values.number(
        tags.find((one) => one.name === kind),
        "value",
      );
    addRotor(joint, stated, notes);
  }
  control.limit(joint);
  applySoftLimits(joint, tag, transmissions.length > 0 || control.commands(name), context);
  return joint;
}
