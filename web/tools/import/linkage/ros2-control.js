// <ros2_control>, by the rules of its own parser: hardware_interface/src/component_parser.cpp.
import { quote } from "../notes.js";
import { closedLoop } from "../refusals.js";
import { childNamed, childrenNamed, describe } from "../xml.js";
import { narrowRange } from "./joints.js";
import { jointOfTransmission, weakerEnd } from "./motors.js";
import { START_NOTE } from "./omissions.js";
import { isFalse, numbersIn } from "./values.js";

/** @import { RigJoint } from "../../../engine/rig-file.js" */
/** @import { Context } from "../types.js" */
/** @import { Tag } from "../xml.js" */
/** @import { Drive } from "./types.js" */

/** @param {Tag} tag */
const nameOf = ({ attributes: { name = "" } }) => name.trim();

/** Of two with one name, the last counts. @type {(tag: Tag, name: string) => Tag | undefined} */
const parameter = (tag, name) =>
  childrenNamed(tag, "param").findLast((one) => nameOf(one) === name);

/** @param {Tag} tag */
const turnsLimitsOff = (tag) => isFalse(childNamed(tag, "limits")?.attributes.enable);

export class Ros2Control {
  #notes;
  #speeds;
  #transmissions;
  /** @type {{ name: string, tag: Tag }[]} */
  #joints;

  /**
   * @param {{ tag: Tag, prefix: string }[]} models With what the rig puts before their joints' names.
   * @param {Context} context
   */
  constructor(models, { notes, speeds }) {
    /** @param {string} kind */
    const all = (kind) =>
      models.flatMap(({ tag: model, prefix }) =>
        childrenNamed(model, "ros2_control")
          .flatMap((control) => childrenNamed(control, kind))
          .map((tag) => ({ name: prefix + nameOf(tag), tag })),
      );
    this.#notes = notes;
    this.#speeds = speeds;
    this.#joints = all("joint");
    this.#transmissions = all("transmission");
  }

  /** @param {string} joint */
  #tagsOf(joint) {
    return this.#joints.flatMap(({ name, tag }) => (name === joint ? tag : []));
  }

  /** An interface's min and max. One that is no number spoils both. @type {(command: Tag, joint: Tag) => (number | undefined)[]} */
  #limitsOf(command, joint) {
    const ends = ["min", "max"].map((end) => parameter(command, end)?.text || undefined);
    if (!ends.some(Boolean)) return [];
    const limits = ends.map((text) => (text ? numbersIn(text, 1, this.#notes)[0] : undefined));
    const isOff = turnsLimitsOff(command) || turnsLimitsOff(joint);
    if (!isOff && !limits.some(Number.isNaN)) return limits;
    const cause = isOff ? "are turned off" : "are not numbers";
    this.#notes.add(
      "limits",
      `Limits of <ros2_control> that ${cause} are left out`,
      describe(command),
    );
    return [];
  }

  /** Whether it leaves the joint's <mimic> in force. @param {string} joint */
  allowsMimic(joint) {
    return !this.#tagsOf(joint).some(({ attributes }) => isFalse(attributes.mimic));
  }

  /** Narrows a joint's range to what may be commanded, and notes the rest. @param {RigJoint} joint */
  limit(joint) {
    const notes = this.#notes;
    for (const tag of this.#tagsOf(joint.name)) {
      // Until ROS Jazzy, a mimic was a parameter.
      const leader = parameter(tag, "mimic");
      if (leader) throw closedLoop(`${describe(tag)} mimics ${quote(leader.text)}`);
      for (const command of childrenNamed(tag, "command_interface")) {
        const [kind, [low, high]] = [nameOf(command), this.#limitsOf(command, tag)];
        if (kind === "effort" || (low === undefined && high === undefined)) continue;
        if (kind === "position") {
          narrowRange(joint, [low ?? -Infinity, high ?? Infinity], "<ros2_control>", notes);
        } else if (kind === "velocity") {
          for (const end of [low, high]) this.#speeds.add(joint.name, end && Math.abs(end));
        } else
          notes.add(
            "left-out",
            "Limits of other command interfaces are left out",
            describe(command),
          );
      }
      const starts = tag.children.map((one) => parameter(one, "initial_value"));
      if ([...starts, parameter(tag, "initial_position")].some((one) => Number(one?.text))) {
        notes.add("left-out", START_NOTE, quote(joint.name));
      }
    }
  }

  /** @param {string} joint */
  commands(joint) {
    return this.#tagsOf(joint).some((tag) => childNamed(tag, "command_interface"));
  }

  /** @returns {Drive[]} */
  readDrives() {
    const notes = this.#notes;
    for (const { tag } of this.#transmissions) jointOfTransmission(tag, notes);
    const drives = this.#joints.flatMap(({ name, tag }) =>
      childrenNamed(tag, "command_interface").map((command) => {
        const isServo = !/^(effort|torque|force)$/.test(nameOf(command));
        const [low, high] = nameOf(command) === "effort" ? this.#limitsOf(command, tag) : [];
        return { joint: name, tag, isServo, limit: weakerEnd(low, high, name, notes) };
      }),
    );
    if (drives.length)
      notes.add("motors", "The motors are the joints that <ros2_control> commands");
    return drives;
  }
}
