// URDF is read here and not by MuJoCo, whose reader refuses point masses, an undeclared world and
// COLLADA meshes, and ignores transmissions. The tests hold the two to the same motion.
import { inBodyFrame } from "../inertia.js";
import { checkCount } from "../limits.js";
import { quote } from "../notes.js";
import { checkJointCount, closedLoop, compoundJoint, freeJoint } from "../refusals.js";
import { childNamed, childrenNamed, describe } from "../xml.js";
import { reportExtensions } from "./extensions.js";
import { readMotors } from "./motors.js";
import { shapeReader } from "./shapes.js";
import { Values } from "./values.js";

/** @import { RigBody, RigJoint } from "../../../engine/rig-file.js" */
/** @import { Notes } from "../notes.js" */
/** @import { Context, Reading } from "../types.js" */
/** @import { Tag } from "../xml.js" */

const WORLD = "world";

/** @type {(robot: Tag, kind: string) => Map<string, Tag>} */
function byName(robot, kind) {
  const tags = new Map();
  for (const tag of childrenNamed(robot, kind)) {
    const { name } = tag.attributes;
    if (!name) throw new Error(`${describe(tag)} needs a name.`);
    if (tags.has(name)) {
      throw new Error(`${describe(tag)} has the name of line ${tags.get(name).line}. Rename one.`);
    }
    tags.set(name, tag);
  }
  return tags;
}

/** @type {(joint: Tag, end: "parent" | "child") => string} */
const linkOf = (joint, end) => childNamed(joint, end)?.attributes.link ?? "";

/** @param {Tag} joint */
function checkKind(joint) {
  const { type = "" } = joint.attributes;
  const mimic = childNamed(joint, "mimic")?.attributes.joint;
  if (type === "floating")
    throw freeJoint(describe(joint), 'Change its type from "floating" to "fixed"');
  if (type === "planar")
    throw compoundJoint(
      `${describe(joint)} is planar`,
      "two prismatic joints and a continuous one",
    );
  if (/^(spherical|ball)$/.test(type))
    throw compoundJoint(`${describe(joint)} is a ball joint`, "three continuous joints");
  if (!/^(revolute|continuous|prismatic|fixed)$/.test(type)) {
    throw new Error(
      `${describe(joint)} has the type ${quote(type)}. Use revolute, continuous, prismatic or fixed.`,
    );
  }
  if (mimic && type !== "fixed") {
    throw closedLoop(`${describe(joint)} has a <mimic> of ${quote(mimic)}`);
  }
}

/**
 * The joint that holds each link, by the link's name.
 * @param {Tag[]} joints
 * @param {Map<string, Tag>} links
 */
function holdersOf(joints, links) {
  /** @type {Map<string, Tag>} */
  const holders = new Map();
  for (const joint of joints) {
    const [parent, child] = [linkOf(joint, "parent"), linkOf(joint, "child")];
    for (const [end, name] of [
      ["parent", parent],
      ["child", child],
    ]) {
      if (links.has(name) || (end === "parent" && name === WORLD)) continue;
      throw new Error(
        `${describe(joint)} has the ${end} ${quote(name)}, which is no link of the model. Mend the name.`,
      );
    }
    const other = holders.get(child);
    if (other)
      throw closedLoop(
        `${describe(other)} and ${describe(joint)} both hold the link ${quote(child)}`,
      );
    holders.set(child, joint);
  }
  return holders;
}

/** @type {(tag: Tag, values: Values, notes: Notes) => number[] | null} */
function readRange(tag, values, notes) {
  const { name = "", type } = tag.attributes;
  const limit = childNamed(tag, "limit");
  const [lower, upper] = ["lower", "upper"].map((end) => values.number(limit, end));
  if (values.number(limit, "velocity")) notes.add("Limits of speed are left out", quote(name));
  if (type === "continuous") {
    if (lower || upper)
      notes.add("Continuous joints turn freely, whatever their limits", quote(name));
    return null;
  }
  const range = [lower ?? 0, upper ?? 0].map((end) => Math.min(1e9, Math.max(-1e9, end)));
  if (lower === undefined && upper === undefined) {
    notes.add("Joints without limits move freely", quote(name));
  } else if (range[0] > range[1] || range[1] - range[0] >= 2000) {
    notes.add("Joints whose limits are reversed, or endless, move freely", quote(name));
  } else {
    if (lower === undefined || upper === undefined) {
      notes.add("A lower or upper limit that is absent is 0, as URDF has it", quote(name));
    }
    return range;
  }
  return null;
}

/** @type {(tag: Tag | undefined, values: Values, notes: Notes) => RigJoint | null} */
function readJoint(tag, values, notes) {
  if (!tag || tag.attributes.type === "fixed") return null;
  const { name = "", type } = tag.attributes;
  const dynamics = childNamed(tag, "dynamics");
  const axis = values.direction(childNamed(tag, "axis"), "xyz", 3);
  if (!axis) notes.add("Joints without an axis have the x axis, as URDF has it", quote(name));
  return {
    name,
    type: type === "prismatic" ? "slide" : "hinge",
    axis: axis ?? [1, 0, 0],
    position: [0, 0, 0],
    range: readRange(tag, values, notes),
    damping: values.amount(dynamics, "damping") ?? 0,
    friction: values.amount(dynamics, "friction") ?? 0,
    armature: 0,
    stiffness: 0,
    springRest: 0,
  };
}

/** @type {(link: Tag, values: Values, notes: Notes) => Pick<RigBody, "mass" | "centre" | "inertia">} */
function readInertial(link, values, notes) {
  const name = quote(link.attributes.name ?? "");
  const [inertial, second] = childrenNamed(link, "inertial");
  if (second) throw new Error(`${describe(link)} has two <inertial> elements. Keep one.`);
  const { position, quaternion } = values.origin(inertial);
  const mass = values.amount(childNamed(inertial, "mass"), "value");
  const entries = ["ixx", "iyy", "izz", "ixy", "ixz", "iyz"].map(
    (entry) => values.number(childNamed(inertial, "inertia"), entry) ?? 0,
  );
  if (mass === undefined) notes.add("Links that state no mass have none", name);
  else if (mass > 0 && !entries.some(Boolean))
    notes.add("Links with no inertia are point masses", name);
  return { mass: mass ?? 0, centre: position, inertia: inBodyFrame(entries, quaternion) };
}

/**
 * @param {Tag} robot
 * @param {Context} context
 * @returns {Promise<Reading>}
 */
export async function readUrdf(robot, context) {
  const { notes } = context;
  const values = new Values(notes);
  const links = byName(robot, "link");
  const joints = [...byName(robot, "joint").values()];
  joints.forEach(checkKind);
  checkJointCount(
    joints.flatMap(({ attributes: { name = "", type } }) => (type === "fixed" ? [] : name)),
  );
  checkCount("bodies", links.size);
  const holders = holdersOf(joints, links);
  reportExtensions(robot, notes);

  const isWorld = (/** @type {string} */ name) => name === WORLD && !holders.has(name);
  const roots = [...links.keys()].filter((name) => !holders.has(name) && !isWorld(name));
  for (const name of roots) notes.add("Links with no parent are fixed to the world", quote(name));
  /** @type {(name: string) => string[]} */
  const below = (name) =>
    [...holders].flatMap(([child, joint]) =>
      linkOf(joint, "parent") === name ? [child, ...below(child)] : [],
    );
  const ordered = [
    ...(isWorld(WORLD) ? below(WORLD) : []),
    ...roots.flatMap((name) => [name, ...below(name)]),
  ];
  const adrift = joints.find((joint) => !ordered.includes(linkOf(joint, "child")));
  if (adrift) throw closedLoop(`${describe(adrift)} is in a ring of joints with no root`);
  if (!links.has(WORLD) && joints.some((joint) => linkOf(joint, "parent") === WORLD)) {
    notes.add('The link "world" is not declared, and is taken to be the world');
  }

  const shapesOf = shapeReader(robot, values, context);
  const moving = new Set();
  const bodies = [];
  for (const name of ordered) {
    const [link, holder] = [/** @type {Tag} */ (links.get(name)), holders.get(name)];
    const parent = holder && !isWorld(linkOf(holder, "parent")) ? linkOf(holder, "parent") : null;
    const joint = readJoint(holder, values, notes);
    if (joint || moving.has(parent)) moving.add(name);
    const inertial = moving.has(name)
      ? readInertial(link, values, notes)
      : { mass: 0, centre: [0, 0, 0], inertia: [0, 0, 0, 0, 0, 0] };
    const shapes = await shapesOf(link);
    bodies.push({ name, parent, ...values.origin(holder), joint, ...inertial, shapes });
  }
  return {
    name: robot.attributes.name,
    gravity: [0, 0, -9.81],
    shapes: isWorld(WORLD) ? await shapesOf(links.get(WORLD)) : [],
    bodies,
    readMotors: () => readMotors(robot, values, notes),
  };
}
