// The mass of an SDF link: stated, or by default, or from its collision shapes.
import { inBodyFrame } from "../inertia.js";
import { isTrue } from "../linkage/values.js";
import { quote } from "../notes.js";
import { massOfShapes } from "../solids.js";
import { childNamed, childrenNamed, describe } from "../xml.js";
import { statedPose } from "./frames.js";

/** @import { RigBody } from "../../../engine/rig-file.js" */
/** @import { SdfContext } from "./types.js" */
/** @import { Link } from "./tree.js" */

/** @typedef {Pick<RigBody, "mass" | "centre" | "inertia">} Inertial */

/** In kg/m³. */
const WATER = 1000;

/** A stated mass scales the densities. @type {(link: Link, context: SdfContext) => Promise<Inertial>} */
async function fromCollisions(link, context) {
  const { frames, values, notes, store } = context;
  const inertial = childNamed(link.tag, "inertial");
  const parts = [];
  for (const collision of childrenNamed(link.tag, "collision")) {
    const density =
      values.amount(collision, "density") ?? values.amount(inertial, "density") ?? WATER;
    const shapes = await context.shapes.shapesOf(
      collision,
      frames.inLink(link, collision),
      link.tag,
    );
    if (shapes.length === 0) {
      throw new Error(
        `${describe(collision)} gives its link's mass, and its shape cannot be read.`,
      );
    }
    parts.push(...shapes.map((shape) => ({ shape, density })));
  }
  const filled = massOfShapes(parts, store);
  if (!filled)
    throw new Error(`${describe(link.tag)} takes its mass from collisions, and has none.`);
  notes.add(
    "reading",
    "Inertias were worked out from the collision shapes, as the model asks",
    quote(link.name),
  );
  const mass = values.amount(inertial, "mass") ?? filled.mass;
  return { ...filled, mass, inertia: filled.inertia.map((entry) => (entry * mass) / filled.mass) };
}

/** @type {(link: Link, context: SdfContext) => Promise<Inertial>} */
export async function readInertial(link, context) {
  const { values, notes } = context;
  const inertial = childNamed(link.tag, "inertial");
  if (isTrue(inertial?.attributes.auto)) return fromCollisions(link, context);
  const { position, quaternion } = statedPose(inertial, context);
  const mass = values.amount(inertial, "mass");
  const stated = ["ixx", "iyy", "izz", "ixy", "ixz", "iyz"].map((entry) =>
    values.number(childNamed(inertial, "inertia"), entry),
  );
  if (mass === undefined)
    notes.add("masses", "Links that state no mass have 1 kg, as SDF has it", quote(link.name));
  if (stated.slice(0, 3).includes(undefined)) {
    notes.add(
      "masses",
      "A moment of inertia that is absent is 1 kg·m², as SDF has it",
      quote(link.name),
    );
  }
  const entries = stated.map((entry, i) => entry ?? (i < 3 ? 1 : 0));
  return { mass: mass ?? 1, centre: position, inertia: inBodyFrame(entries, quaternion) };
}
