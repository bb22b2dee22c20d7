// What simulators add to URDF. None of it is read, so whatever may change the motion is reported.
import { closedLoop } from "../refusals.js";
import { childNamed, childrenNamed, describe, everyTag } from "../xml.js";
import { noteRotors } from "./motors.js";

/** @import { Notes } from "../notes.js" */
/** @import { Tag } from "../xml.js" */

const LOOPS = /^(loop_joint|constraint|drake:(ball_constraint|linear_bushing_rpy)|connect|weld)$/;

/** The children of each tag that are read, or that only draw, sense or touch. */
const HARMLESS = new Map([
  [
    "robot",
    /^(link|joint|material|transmission|gazebo|mujoco|ros2_control|frame|sensor|.*collision_filter_group)$/,
  ],
  ["link", /^(inertial|visual|collision|contact|material|self_collision_checking)$/],
  ["joint", /^(parent|child|origin|axis|limit|dynamics|calibration|safety_controller)$/],
  ["inertial", /^(origin|mass|inertia)$/],
  [
    "gazebo",
    /^(material|visual|collision|sensor|mu\d?|k[pd]|fdir1|m(in|ax)[A-Z_].*|self_?collide|provideFeedback|.*FixedJoint.*|implicitSpringDamper)$/i,
  ],
  ["mujoco", /^(size|visual|asset|sensor|contact|keyframe|compiler)$/],
]);

/** The same, for attributes. */
const HARMLESS_ATTRIBUTES = new Map([
  ["dynamics", /^(damping|friction)$/],
  ["origin", /^(xyz|rpy|quat_xyzw)$/],
  ["inertia", /^i(xx|yy|zz|xy|xz|yz)$/],
  ["compiler", /^(.*dir|discardvisual|strippath|fusestatic|balanceinertia|angle|autolimits)$/],
]);

const LEFT_OUT = "Parts outside standard URDF are left out, and may matter to the motion";

/**
 * @param {Tag} robot
 * @param {Notes} notes
 */
export function reportExtensions(robot, notes) {
  const loop =
    everyTag(robot).find(({ name }) => LOOPS.test(name)) ??
    childrenNamed(robot, "gazebo")
      .flatMap((gazebo) => childrenNamed(gazebo, "joint"))
      .find((joint) => childNamed(joint, "child"));
  if (loop) throw closedLoop(`${describe(loop)} joins two links a second time`);

  /** @param {Tag} tag */
  function visit(tag) {
    for (const [name, value] of Object.entries(tag.attributes)) {
      const isLeftOut = HARMLESS_ATTRIBUTES.get(tag.name)?.test(name) === false;
      if (isLeftOut && Number(value) !== 0) notes.add(LEFT_OUT, `${name} of ${describe(tag)}`);
    }
    const harmless = HARMLESS.get(tag.name);
    if (!harmless) return;
    for (const child of tag.children) {
      if (harmless.test(child.name)) visit(child);
      else notes.add(LEFT_OUT, describe(child));
    }
  }
  visit(robot);
  noteRotors(robot, notes);
}
