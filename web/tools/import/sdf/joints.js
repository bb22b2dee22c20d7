// An SDF joint has a frame of its own, and its axis may be given in any other.
import { inverse, rotated, scale } from "../../../engine/geometry.js";
import { addRotor, stopsAt } from "../linkage/joints.js";
import { isTrue } from "../linkage/values.js";
import { quote } from "../notes.js";
import { childNamed } from "../xml.js";
import { seenFrom } from "./frames.js";
import { LAST_WITH_MODEL_AXES } from "./versions.js";

/** @import { RigJoint } from "../../../engine/rig-file.js" */
/** @import { LinkageContext } from "../linkage/types.js" */
/** @import { Tag } from "../xml.js" */
/** @import { Frames } from "./frames.js" */
/** @import { Joint, Link } from "./tree.js" */

/** Exporters write out SDF's default, which is this or more. */
const NO_LIMIT = 1e16;

/** @param {Tag} joint */
export const limitOf = (joint) => childNamed(childNamed(joint, "axis"), "limit");

/** Undefined where it has none. @type {(joint: Tag, context: LinkageContext) => number[] | undefined} */
function limitsOf(joint, { values }) {
  const [low = -Infinity, high = Infinity] = ["lower", "upper"].map((end) =>
    values.number(limitOf(joint), end),
  );
  return low > -NO_LIMIT || high < NO_LIMIT ? [low, high] : undefined;
}

/** Equal limits hold a joint still, which is how models wrote a fixed one before SDF 1.5. @type {(joint: Tag, context: LinkageContext) => number | undefined} */
export function lockedAt(joint, context) {
  if (!/^(revolute|prismatic)$/.test(joint.attributes.type ?? "")) return undefined;
  const [low, high] = limitsOf(joint, context) ?? [];
  return low === high ? low : undefined;
}

/**
 * In the frame of the link that it moves. If that is its parent, the axis points the other way, so
 * that the joint's position keeps its sign.
 * @type {(joint: Joint, link: Link, context: LinkageContext & { frames: Frames }) => RigJoint}
 */
export function readJoint(joint, link, context) {
  const { frames, values, notes } = context;
  const { model, tag, name } = joint;
  const { type } = tag.attributes;
  const axis = childNamed(tag, "axis");
  const dynamics = childNamed(axis, "dynamics");

  const direction = values.direction(axis, "xyz", 3);
  if (!direction)
    notes.add("reading", "Joints without an axis have the z axis, as SDF has it", quote(name));
  const isInModel =
    model.version <= LAST_WITH_MODEL_AXES || isTrue(values.text(axis, "use_parent_model_frame"));
  const basisName = childNamed(axis, "xyz")?.attributes.expressed_in || (isInModel && "__model__");
  const [own, body] = [frames.inWorld(joint), frames.inWorld(link)];
  const basis = basisName ? frames.namedInWorld(model, basisName, tag) : own;
  const inWorld = rotated(basis.quaternion, direction ?? [0, 0, 1]);

  context.speeds.add(name, values.number(limitOf(tag), "velocity"));
  const limits = limitsOf(tag, context);
  const stiffness = values.amount(dynamics, "spring_stiffness") ?? 0;
  /** @type {RigJoint} */
  const read = {
    name,
    type: type === "prismatic" ? "slide" : "hinge",
    axis: scale(rotated(inverse(body.quaternion), inWorld), link === joint.child ? 1 : -1),
    position: type === "prismatic" ? [0, 0, 0] : seenFrom(body, own).position,
    range: limits ? stopsAt({ name, type }, limits, notes) : null,
    damping: values.amount(dynamics, "damping") ?? 0,
    friction: values.amount(dynamics, "friction") ?? 0,
    armature: 0,
    stiffness,
    springRest: stiffness && (values.number(dynamics, "spring_reference") ?? 0),
  };
  addRotor(read, (kind) => values.number(tag, kind), notes);
  return read;
}
