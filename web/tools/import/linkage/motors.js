// A model's motors are its drives, within their joints' efforts.
import { brief, listed, quote } from "../notes.js";
import { unclearMotor } from "../refusals.js";
import { describe } from "../xml.js";

/** @import { RigMotor } from "../../../engine/rig-file.js" */
/** @import { Notes } from "../notes.js" */
/** @import { Tag } from "../xml.js" */
/** @import { Drive } from "./types.js" */

/** @typedef {(name: string) => { isFixed: boolean, effort?: number } | undefined} JointNamed */

/** Models write 0, -1 or a huge number for none. @param {number} [effort] */
export const isLimit = (effort = 0) => effort > 0 && effort <= 1e9;

/**
 * The most that a drive gives both ways.
 * @type {(low: number | undefined, high: number | undefined, joint: string, notes: Notes) => number | undefined}
 */
export function weakerEnd(low, high, joint, notes) {
  if (low === undefined || high === undefined) return low === undefined ? high : Math.abs(low);
  if (Math.abs(low) !== high) {
    notes.add(
      "motors",
      "Motors that are stronger one way have the weaker limit both ways",
      `${quote(joint)} (${brief(low)} to ${brief(high)})`,
    );
  }
  return Math.min(Math.abs(low), high);
}

/** The tag of the one joint that it drives. @type {(transmission: Tag, notes: Notes) => Tag} */
export function jointOfTransmission(transmission, notes) {
  const joints = transmission.children.filter(({ name }) => /joint$/i.test(name));
  if (joints.length !== 1) {
    throw unclearMotor(
      `${describe(transmission)} drives ${joints.length} joints, and a motor drives one`,
    );
  }
  const reduction = [transmission, ...transmission.children]
    .flatMap(({ children }) => children)
    .find(({ name, text }) => /^mechanical_?reduction$/i.test(name) && text && Number(text) !== 1);
  if (reduction) {
    notes.add(
      "motors",
      `A joint's effort is taken to be at the joint, so ${reduction.name} is not multiplied in`,
      describe(transmission),
    );
  }
  return joints[0];
}

/**
 * @param {Drive[]} drives
 * @param {JointNamed} jointNamed
 * @param {Notes} notes
 * @returns {RigMotor[]}
 */
export function motorsOf(drives, jointNamed, notes) {
  /** @type {Map<string, number | undefined>} */
  const limits = new Map();
  const whole = new Map(drives.flatMap(({ joint, motor }) => (motor ? [[joint, motor]] : [])));
  for (const name of new Set(drives.map(({ joint }) => joint))) {
    const own = drives.filter(({ joint }) => joint === name);
    const joint = jointNamed(name);
    if (!joint) {
      throw unclearMotor(`${describe(own[0].tag)} drives ${quote(name)}, which the model lacks`);
    }
    if (joint.isFixed) {
      notes.add("motors", "Motors on fixed joints are left out", quote(name));
      continue;
    }
    if (whole.has(name)) {
      limits.set(name, whole.get(name)?.limit);
      continue;
    }
    const stated = own.flatMap(({ limit }) => limit ?? []);
    if (isLimit(joint.effort)) stated.push(Number(joint.effort));
    limits.set(name, stated.length ? Math.min(...stated) : joint.effort);
    if (own.every(({ isServo }) => isServo)) {
      notes.add(
        "motors",
        "Position and velocity drives became force motors of the same effort",
        quote(name),
      );
    }
  }

  // An effort of 0 beside a real one marks a passive joint. Alone, it is an exporter's blank.
  const isAnyLimited = [...limits.values()].some(isLimit);
  const unlimited = [...limits].filter(
    ([, limit]) => !isLimit(limit) && !(limit === 0 && isAnyLimited),
  );
  if (unlimited.length) {
    const names = listed(unlimited.map(([name]) => quote(name)));
    throw unclearMotor(`The model has a motor on ${names}, but gives no effort as its limit`, [
      ...limits.keys(),
    ]);
  }
  return [...limits].flatMap(([joint, limit]) => {
    if (limit) return whole.get(joint) ?? { joint, limit };
    notes.add("motors", "Joints with a drive and an effort of 0 are passive", quote(joint));
    return [];
  });
}
