// Gazebo's plugins are programs, and none is run. Some state a motor, and many only report.
import { quote } from "../notes.js";
import { closedLoop } from "../refusals.js";
import { childNamed, childrenNamed, describe } from "../xml.js";
import { isLimit, weakerEnd } from "./motors.js";
import { numbersIn } from "./values.js";

/** @import { Notes } from "../notes.js" */
/** @import { Tag } from "../xml.js" */
/** @import { JointNamed } from "./motors.js" */
/** @import { Drive } from "./types.js" */

const FORCE = /applyjointforce/;
const SERVO = /joint(position|trajectory)?controller/;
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
  if (isDrive(plugin) || HARMLESS.test(file)) return;
  notes.add("Gazebo's plugins are not run, and these may change the motion", describe(plugin));
}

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
      notes.add("The motors are the joints that Gazebo's plugins drive");
      const isServo = !FORCE.test(fileOf(plugin));
      return [{ joint, tag: plugin, isServo, limit: isLimit(limit) ? limit : undefined }];
    }
    notes.add("Plugins that drive a joint with no limit of effort are left out", quote(joint));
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
