// URDF is read here and not by MuJoCo, whose reader refuses point masses, an undeclared world and
// COLLADA meshes, and ignores transmissions. The tests hold the two to the same motion.
import { inBodyFrame, massless } from "../inertia.js";
import { checkCount } from "../limits.js";
import { byName, checkKind, unknownEnd } from "../linkage/joints.js";
import { noteContacts } from "../linkage/omissions.js";
import { Ros2Control } from "../linkage/ros2-control.js";
import { ShapeReader } from "../linkage/shapes.js";
import { Values } from "../linkage/values.js";
import { quote } from "../notes.js";
import { checkJointCount, closedLoop } from "../refusals.js";
import { childNamed, childrenNamed, describe } from "../xml.js";
import { colourReader } from "./colours.js";
import { reportExtensions } from "./extensions.js";
import { readJoint } from "./joints.js";
import { readMotors } from "./motors.js";
import { originOf } from "./origin.js";

/** @import { RigBody } from "../../../engine/rig-file.js" */
/** @import { LinkageContext } from "../linkage/types.js" */
/** @import { Notes } from "../notes.js" */
/** @import { Context, Reading } from "../types.js" */
/** @import { Tag } from "../xml.js" */

const WORLD = "world";

/** @type {(joint: Tag, end: "parent" | "child") => string} */
const linkOf = (joint, end) => childNamed(joint, end)?.attributes.link ?? "";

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
      if (!links.has(name) && (end === "child" || name !== WORLD))
        throw unknownEnd(joint, end, name);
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

/**
 * The names of the links, parents first and without the world.
 * @type {(roots: string[], holders: Map<string, Tag>, notes: Notes) => string[]}
 */
function inOrder(roots, holders, notes) {
  for (const name of roots)
    notes.add("reading", "Links with no parent are fixed to the world", quote(name));
  /** @type {(name: string) => string[]} */
  const below = (name) =>
    [...holders].flatMap(([child, joint]) =>
      linkOf(joint, "parent") === name ? [child, ...below(child)] : [],
    );
  const ordered = [
    ...(holders.has(WORLD) ? [] : below(WORLD)),
    ...roots.flatMap((name) => [name, ...below(name)]),
  ];
  const adrift = [...holders].find(([child]) => !ordered.includes(child));
  if (adrift) throw closedLoop(`${describe(adrift[1])} is in a ring of joints with no root`);
  return ordered;
}

/** @type {(link: Tag, context: LinkageContext) => Pick<RigBody, "mass" | "centre" | "inertia">} */
function readInertial(link, context) {
  const { values, notes } = context;
  const name = quote(link.attributes.name ?? "");
  const [inertial, second] = childrenNamed(link, "inertial");
  if (second) throw new Error(`${describe(link)} has two <inertial> elements. Keep one.`);
  const { position, quaternion } = originOf(inertial, context);
  const mass = values.amount(childNamed(inertial, "mass"), "value");
  const entries = ["ixx", "iyy", "izz", "ixy", "ixz", "iyz"].map(
    (entry) => values.number(childNamed(inertial, "inertia"), entry) ?? 0,
  );
  if (mass === undefined) notes.add("masses", "Links that state no mass have none", name);
  else if (mass > 0 && !entries.some(Boolean))
    notes.add("masses", "Links with no inertia are point masses", name);
  return { mass: mass ?? 0, centre: position, inertia: inBodyFrame(entries, quaternion) };
}

/** @type {(robot: Tag, shared: Context) => Promise<Reading>} */
export async function readUrdf(robot, shared) {
  const { notes } = shared;
  const control = new Ros2Control([{ tag: robot, prefix: "" }], shared);
  const context = { ...shared, robot, control, values: new Values("attributes", notes) };
  const links = byName(childrenNamed(robot, "link"));
  const joints = byName(robot.children.filter(({ name }) => /^(drake:)?joint$/.test(name)));
  for (const [name, joint] of joints) {
    checkKind(joint, control.allowsMimic(name) ? childNamed(joint, "mimic") : undefined);
  }
  const isFixed = (/** @type {Tag} */ joint) => joint.attributes.type === "fixed";
  checkJointCount([...joints].flatMap(([name, joint]) => (isFixed(joint) ? [] : name)));
  checkCount("bodies", links.size);
  const holders = holdersOf([...joints.values()], links);

  const isWorld = (/** @type {string} */ name) => name === WORLD && !holders.has(name);
  const roots = [...links.keys()].filter((name) => !holders.has(name) && !isWorld(name));
  reportExtensions(robot, roots, notes);
  const ordered = inOrder(roots, holders, notes);
  if (!links.has(WORLD) && [...joints.values()].some((one) => linkOf(one, "parent") === WORLD)) {
    notes.add("reading", 'The link "world" is not declared, and is taken to be the world');
  }

  const model = { links: [...links.values()], file: robot.file, usualSize: 0 };
  const [shapes, colourOf] = [new ShapeReader(model, context), colourReader(robot, notes)];
  const draw = (/** @type {Tag} */ link) =>
    shapes.drawLink(link, (holder) => {
      const colour = colourOf(holder, link);
      return { pose: originOf(holder, context), colour, opacity: colour?.[3] ?? 1 };
    });
  /** @type {Map<string | null, Tag>} */
  const moving = new Map();
  const bodies = [];
  for (const name of ordered) {
    const [link, holder] = [/** @type {Tag} */ (links.get(name)), holders.get(name)];
    const parent = holder && !isWorld(linkOf(holder, "parent")) ? linkOf(holder, "parent") : null;
    const joint = holder && !isFixed(holder) ? readJoint(holder, context) : null;
    if (joint || moving.has(parent)) moving.set(name, link);
    const inertial = moving.has(name) ? readInertial(link, context) : massless();
    const pose = originOf(holder, context);
    bodies.push({ name, parent, ...pose, joint, ...inertial, shapes: await draw(link) });
  }
  noteContacts([...moving.values()], notes);
  const world = isWorld(WORLD) && links.get(WORLD);
  return {
    name: robot.attributes.name,
    gravity: [0, 0, -9.81],
    shapes: world ? await draw(world) : [],
    bodies,
    readMotors: () => readMotors(joints, context),
  };
}
