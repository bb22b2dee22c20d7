// What simulators add to URDF, and whatever else in it is not read.
import { noteOmissions } from "../linkage/omissions.js";
import { reportPlugin } from "../linkage/plugins.js";
import { closedLoop } from "../refusals.js";
import { childNamed, childrenNamed, describe, everyTag } from "../xml.js";

/** @import { Vocabulary } from "../linkage/omissions.js" */
/** @import { Notes } from "../notes.js" */
/** @import { Tag } from "../xml.js" */

const LOOPS =
  /^(loop_joint|constraint|drake:(ball_constraint|tendon_constraint|linear_bushing_rpy)|connect|weld)$/;

/** @type {Vocabulary} */
const VOCABULARY = {
  children: {
    robot:
      /^(link|(drake:)?joint|material|transmission|gazebo|mujoco|ros2_control|frame|sensor|.*collision_filter_group)$/,
    link: /^(inertial|visual|collision|contact(_coefficients)?|material|self_collision_checking)$/,
    joint: /^(parent|child|origin|axis|limit|dynamics|calibration|safety_controller|mimic)$/,
    inertial: /^(origin|mass|inertia)$/,
    visual: /^(origin|geometry|material|cast_shadows|drake:accepting_renderer)$/,
    transmission:
      /^(type|joint|actuator|hardwareInterface|mechanicalReduction|motorTorqueConstant|pulsesPerRevolution)$/,
    actuator: /^(hardwareInterface|mechanicalReduction|drake:(rotor_inertia|gear_ratio))$/,
    gazebo:
      /^(material|visual|collision|sensor|plugin|joint|spring_?(stiffness|reference)|mu\d?|k[pd]|fdir1|m(in|ax)[A-Z_].*|laserRetro|provideFeedback|.*FixedJoint.*|implicitSpringDamper|cfmDamping|fudgeFactor)$/i,
    mujoco: /^(size|visual|asset|sensor|contact|keyframe|compiler)$/,
  },
  attributes: {
    dynamics: /^(damping|friction)$/,
    limit: /^(lower|upper|effort|velocity)$/,
    origin: /^(xyz|rpy|quat_xyzw)$/,
    inertia: /^i(xx|yy|zz|xy|xz|yz)$/,
    compiler: /^(.*dir|discardvisual|strippath|fusestatic|balanceinertia|angle|autolimits)$/,
  },
};

/** What the <gazebo> tags say of a link or a joint. @type {(robot: Tag, name: string) => Tag[]} */
export const gazeboTags = (robot, name) =>
  childrenNamed(robot, "gazebo")
    .filter(({ attributes }) => attributes.reference === name)
    .flatMap(({ children }) => children);

/**
 * @param {Tag} robot
 * @param {string[]} roots The links that no joint holds. Gazebo needs one to fix them to the world.
 * @param {Notes} notes
 */
export function reportExtensions(robot, roots, notes) {
  const inGazebo = childrenNamed(robot, "gazebo").flatMap(({ children }) => children);
  const isAnchor = (/** @type {Tag} */ joint) =>
    joint.attributes.type === "fixed" &&
    childNamed(joint, "parent")?.text === "world" &&
    roots.includes(childNamed(joint, "child")?.text ?? "");
  const loop =
    everyTag(robot).find(({ name }) => LOOPS.test(name)) ??
    inGazebo.find((tag) => tag.name === "joint" && childNamed(tag, "child") && !isAnchor(tag));
  if (loop) throw closedLoop(`${describe(loop)} joins two links a second time`);
  for (const tag of inGazebo) if (tag.name === "plugin") reportPlugin(tag, notes);
  noteOmissions(robot, VOCABULARY, notes);
}
