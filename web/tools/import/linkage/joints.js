// Which joints a rig can hold, and how far they move.
import { brief, quote } from "../notes.js";
import { closedLoop, compoundJoint, freeJoint } from "../refusals.js";
import { describe } from "../xml.js";

/** @import { Notes } from "../notes.js" */
/** @import { Tag } from "../xml.js" */

/** Limits this far apart stand for none. */
const ENDLESS = 2000;

const BALL = ["a ball joint", "three continuous joints"];
/** What each is, and how to write it. */
const COMPOUND = new Map([
  ["planar", ["planar", "two prismatic joints and a continuous one"]],
  ["ball", BALL],
  ["spherical", BALL],
  ["universal", ["a universal joint", "two continuous joints"]],
  ["revolute2", ["a double hinge", "two continuous joints"]],
  ["screw", ["a screw", "a prismatic joint, with the turning part's inertia as mass"]],
]);

/**
 * @param {Tag} joint
 * @param {Tag} [mimic] What ties it to another joint.
 */
export function checkKind(joint, mimic) {
  const { type = "" } = joint.attributes;
  const [kind, parts] = COMPOUND.get(type) ?? [];
  if (kind) throw compoundJoint(`${describe(joint)} is ${kind}`, parts);
  if (type === "floating") {
    throw freeJoint(describe(joint), 'Change its type from "floating" to "fixed"');
  }
  if (type === "gearbox") throw closedLoop(`${describe(joint)} is a gearbox`);
  if (!/^(revolute|continuous|prismatic|fixed)$/.test(type)) {
    throw new Error(
      `${describe(joint)} has the type ${quote(type)}. Use revolute, continuous, prismatic or fixed.`,
    );
  }
  if (mimic && type !== "fixed") {
    throw closedLoop(`${describe(joint)} has a <mimic> of ${quote(mimic.attributes.joint ?? "")}`);
  }
}

/** @type {(joint: Tag, end: string, name: string) => Error} */
export const unknownEnd = (joint, end, name) =>
  new Error(
    `${describe(joint)} has the ${end} ${quote(name)}, which is no link of the model. Mend the name.`,
  );

/** @type {(tags: Tag[]) => Map<string, Tag>} */
export function byName(tags) {
  const named = new Map();
  for (const tag of tags) {
    const { name } = tag.attributes;
    if (!name) throw new Error(`${describe(tag)} needs a name.`);
    if (named.has(name)) {
      throw new Error(`${describe(tag)} has the name of line ${named.get(name).line}. Rename one.`);
    }
    named.set(name, tag);
  }
  return named;
}

/** @param {number[]} range */
const isUsable = ([low, high]) => low <= high && high - low < ENDLESS;

/**
 * @param {{ name: string, type?: string }} joint
 * @param {number[]} limits
 * @param {Notes} notes
 * @returns {number[] | null}
 */
export function stopsAt({ name, type }, limits, notes) {
  if (type === "continuous") {
    if (limits.some(Boolean)) {
      notes.add("limits", "Continuous joints turn freely, whatever their limits", quote(name));
    }
  } else if (isUsable(limits)) return limits;
  else
    notes.add("limits", "Joints whose limits are reversed, or endless, move freely", quote(name));
  return null;
}

/**
 * A drive that keeps its joint within some limits stands for stops there.
 * @param {{ name: string, range: number[] | null }} joint
 * @param {number[] | undefined} limits
 * @param {string} source What sets them.
 * @param {Notes} notes
 */
export function narrowRange(joint, limits, source, notes) {
  if (!limits) return;
  const { name, range } = joint;
  // Equal limits are an exporter's blank.
  const [low, high] = range && range[0] < range[1] ? range : [-Infinity, Infinity];
  const narrowed = [Math.max(low, limits[0]), Math.min(high, limits[1])];
  if (narrowed[0] === low && narrowed[1] === high) return;
  const item = `${quote(name)} (${narrowed.map(brief).join(" to ")})`;
  if (isUsable(narrowed) && narrowed[0] < narrowed[1]) {
    joint.range = narrowed;
    notes.add("limits", `The limits of ${source} became end stops`, item);
  } else
    notes.add("limits", `The limits of ${source} are empty or endless, and are left out`, item);
}

/**
 * @param {{ name: string, armature: number }} joint
 * @param {(name: string) => number | undefined} stated
 * @param {Notes} notes
 */
export function addRotor(joint, stated, notes) {
  const armature = (stated("drake:rotor_inertia") ?? 0) * (stated("drake:gear_ratio") ?? 1) ** 2;
  if (!armature) return;
  joint.armature += armature;
  notes.add(
    "motors",
    "drake:rotor_inertia, times the gear ratio squared, became the joint's armature",
    `${brief(armature)} for ${quote(joint.name)}`,
  );
}
