// SDF lets a joint point either way, and needs no root. A rig is a tree that grows from the world.
import { quote } from "../notes.js";
import { closedLoop } from "../refusals.js";
import { describe } from "../xml.js";

/** @import { Notes } from "../notes.js" */
/** @import { Part } from "./model.js" */

/** @typedef {Part & { name: string, isStatic: boolean }} Link */
/** @typedef {Part & { name: string, parent?: Link, child?: Link, isFixed: boolean }} Joint An absent end is the world. */

/**
 * @typedef {object} Branch
 * @property {Link} link
 * @property {Link} [parent]
 * @property {Joint} [joint] What holds it to its parent.
 * @property {Joint} [carrier] The nearest joint that moves it.
 */

/** Parents first. @type {(links: Link[], joints: Joint[], notes: Notes) => Branch[]} */
export function growTree(links, joints, notes) {
  /** @type {Map<Link | undefined, Branch>} */
  const branches = new Map();
  const unused = new Set(joints);

  /** @param {Branch} branch */
  function add(branch) {
    branches.set(branch.link, branch);
    growFrom(branch.link);
  }

  /** @param {Link | undefined} parent */
  function growFrom(parent) {
    const { carrier } = branches.get(parent) ?? {};
    for (const joint of unused) {
      if (joint.parent !== parent && joint.child !== parent) continue;
      unused.delete(joint);
      const link = joint.parent === parent ? joint.child : joint.parent;
      if (link && !branches.has(link)) {
        add({ link, parent, joint, carrier: joint.isFixed ? carrier : joint });
      } else if (!joint.isFixed || branches.get(link)?.carrier !== carrier) {
        throw closedLoop(`${describe(joint.tag)} joins two links a second time`);
      }
    }
  }

  const grounded = links.filter(({ isStatic }) => isStatic);
  for (const link of grounded) branches.set(link, { link });
  for (const root of [undefined, ...grounded]) growFrom(root);
  const isHeld = (/** @type {Link} */ link) => joints.some(({ child }) => child === link);
  for (const link of [...links.filter((one) => !isHeld(one)), ...links]) {
    if (branches.has(link)) continue;
    notes.add("reading", "Links with no parent are fixed to the world", quote(link.name));
    add({ link });
  }
  return [...branches.values()];
}
