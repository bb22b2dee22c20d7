// Gazebo's plugins are programs, and none is run. Some state a motor, and many only report.
import { quote } from "../notes.js";
import { closedLoop, unclearMotor } from "../refusals.js";
import { childNamed, childrenNamed, describe } from "../xml.js";
import { isLimit, weakerEnd } from "./motors.js";
import { numbersIn, Values } from "./values.js";

/** @import { Notes } from "../notes.js" */
/** @import { Tag } from "../xml.js" */
/** @import { JointNamed } from "./motors.js" */
/** @import { Drive } from "./types.js" */

const FORCE = /applyjointforce/;
const SERVO = /joint(position|trajectory)?controller/;
/** That of the package gazebo_ros_motors. */
const DC_MOTOR = /gazeborosdcmotor/;
/** Each number of a voltage motor: its element there, and the plugin's default. */
const DC_NUMBERS = /** @type {const} */ ([
  ["limit", "motor_nominal_voltage", 24],
  ["torqueConstant", "electromotive_force_constant", 0.08],
  ["resistance", "electric_resistance", 1],
  ["gear", "gear_ratio", 1],
]);
/** They publish, sense or run the simulator, or hand over to the model's own control tags. */
const HARMLESS =
  /ros2?control|publisher|broadcaster|gazeborosstate|usercommands|(physics|sensors?|imu|contact|forcetorque|log)system|p3d|ftsensor/;

/** Each release spells the names its own way. @param {Tag} plugin */
const fileOf = ({ attributes: { filename = "" } }) => filename.toLowerCase().replace(/[-_]/g, "");

/** @param {Tag} plugin */
const isDrive = (plugin) =>
  [FORCE, SERVO].some((kind) => kind.test(fileOf(plugin))) && childNamed(plugin, "joint_name");

/** @type {(plugin: Tag, notes: Notes) => void} */
export function reportPlugin(plugin, notes) {
  const file = fileOf(plugin);
  if (file.includes("mimicjoint")) throw closedLoop(`${describe(plugin)} ties two joints together`);
  if (isDrive(plugin) || DC_MOTOR.test(file) || HARMLESS.test(file)) return;
  notes.add(
    "left-out",
    "Gazebo's plugins are not run, and these may change the motion",
    describe(plugin),
  );
}

/** @type {(plugin: Tag, prefix: string, notes: Notes) => Drive} */
function dcDriveOf(plugin, prefix, notes) {
  const values = new Values("elements", notes);
  const joint = prefix + (values.text(plugin, "motor_shaft_joint") ?? "shaft_joint");
  const numbers = DC_NUMBERS.map(([key, element, usual]) => {
    const value = values.number(plugin, element);
    if (value === undefined) {
      const item = `${element} of ${quote(joint)} (${usual})`;
      notes.add("motors", "Numbers that a DC motor's plugin lacks are its defaults", item);
    } else if (value <= 0) {
      throw unclearMotor(`${describe(plugin)} has ${element} ${value}, which must be over 0`, [
        joint,
      ]);
    }
    return [key, value ?? usual];
  });
  notes.add(
    "motors",
    "Gazebo's DC motors became voltage motors, without their inductance and their rotors' own inertia and damping",
    quote(joint),
  );
  const motor = { joint, type: "voltage", ...Object.fromEntries(numbers) };
  return { joint, tag: plugin, isServo: false, motor };
}

/** @type {(holders: { tag: Tag, prefix: string }[], notes: Notes) => Drive[]} */
export const dcDrives = (holders, notes) =>
  holders.flatMap(({ tag, prefix }) =>
    childrenNamed(tag, "plugin")
      .filter((plugin) => DC_MOTOR.test(fileOf(plugin)))
      .map((plugin) => dcDriveOf(plugin, prefix, notes)),
  );

/**
 * @param {{ tag: Tag, prefix: string }[]} holders
 * @param {JointNamed} jointNamed
 * @param {Notes} notes
 * @returns {Drive[]}
 */
export function pluginDrives(holders, jointNamed, notes) {
  /** @type {(plugin: Tag, joint: string) => Drive[]} */
  function driveOf(plugin, joint) {
    const [low, high] = ["cmd_min", "cmd_max"]
      .map((end) => childNamed(plugin, end))
      .map((end) => (end && numbersIn(end.text, 1, notes)[0]) || undefined);
    const limit = weakerEnd(low, high, joint, notes);
    const found = jointNamed(joint);
    if (found && (isLimit(limit) || isLimit(found.effort))) {
      notes.add("motors", "The motors are the joints that Gazebo's plugins drive");
      const isServo = !FORCE.test(fileOf(plugin));
      return [{ joint, tag: plugin, isServo, limit: isLimit(limit) ? limit : undefined }];
    }
    notes.add(
      "motors",
      "Plugins that drive a joint with no limit of effort are left out",
      quote(joint),
    );
    return [];
  }

  return holders.flatMap(({ tag, prefix }) =>
    childrenNamed(tag, "plugin")
      .filter(isDrive)
      .flatMap((plugin) =>
        childrenNamed(plugin, "joint_name").flatMap(({ text }) => driveOf(plugin, prefix + text)),
      ),
  );
}
