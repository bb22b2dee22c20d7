// Where each part of an SDF model lies, and which link it moves with. The rules are those of
// http://sdformat.org/tutorials?tut=pose_frame_semantics, with all joints at zero.
import { DEGREE, inverse, ORIGIN, rotated, scale, within } from "../../../engine/geometry.js";
import { IMPORT_LIMITS } from "../limits.js";
import { unknownEnd } from "../linkage/joints.js";
import { isTrue, lookLikeDegrees, rollPitchYaw } from "../linkage/values.js";
import { quote } from "../notes.js";
import { childNamed, describe } from "../xml.js";
import { FIRST_WITH_FRAMES } from "./versions.js";

/** @import { Pose } from "../../../engine/geometry.js" */
/** @import { LinkageContext } from "../linkage/types.js" */
/** @import { Tag } from "../xml.js" */
/** @import { Model, Part } from "./model.js" */

/** @type {(pose: Pose) => Pose} */
function undone({ position, quaternion }) {
  const back = inverse(quaternion);
  return { position: scale(rotated(back, position), -1), quaternion: back };
}

/** A pose as seen from a frame, where both are given in a third. @type {(frame: Pose, pose: Pose) => Pose} */
export const seenFrom = (frame, pose) => within(undone(frame), pose);

/** The numbers of a tag's <pose>. @type {(tag: Tag | undefined, context: LinkageContext) => Pose} */
export function statedPose(tag, { values, notes }) {
  const pose = childNamed(tag, "pose");
  if (!pose?.text) return ORIGIN;
  const { rotation_format: format = "euler_rpy", degrees } = pose.attributes;
  if (format !== "euler_rpy" && format !== "quat_xyzw") {
    throw new Error(
      `${describe(pose)} has rotation_format=${quote(format)}. Use euler_rpy or quat_xyzw.`,
    );
  }
  const numbers = values.list(tag, "pose", format === "euler_rpy" ? 6 : 7) ?? [];
  const [position, turning] = [numbers.slice(0, 3), numbers.slice(3)];
  if (format === "quat_xyzw") {
    const length = Math.hypot(...turning);
    if (length < 1e-9) throw new Error(`${describe(pose)} has a quaternion of zero length.`);
    return { position, quaternion: [3, 0, 1, 2].map((i) => turning[i] / length) };
  }
  if (isTrue(degrees)) return { position, quaternion: rollPitchYaw(scale(turning, DEGREE)) };
  if (lookLikeDegrees(turning)) {
    notes.add(
      "degrees",
      "Angles that look like degrees were read as radians, as SDF has them",
      describe(pose),
    );
  }
  return { position, quaternion: rollPitchYaw(turning) };
}

/** @type {(joint: Tag, end: "parent" | "child") => string} */
const endName = (joint, end) =>
  (childNamed(joint, end) ?? childNamed(joint, `drake:${end}`))?.text ?? "";

/** Gazebo Classic also took a link's name with its model's before it, or without its nested model's. @type {(model: Model, name: string) => Part | undefined} */
function findLoosely(model, name) {
  const own = name.startsWith(`${model.name}::`) && model.find(name.slice(model.name.length + 2));
  const owners = model.family.filter(({ links }) => links.has(name));
  return own || (owners.length === 1 ? owners[0].find(name) : undefined);
}

export class Frames {
  #context;
  /** @type {Map<Tag, Pose>} Each in its model's frame, or a model's in its parent's. */
  #poses = new Map();
  /** @type {Set<Tag>} */
  #pending = new Set();

  /** @param {LinkageContext} context */
  constructor(context) {
    this.#context = context;
  }

  /** @type {(model: Model, name: string) => Part | undefined} */
  #lookUp(model, name) {
    const part = model.find(name.trim() || "__model__");
    if (part || name.trim() !== "world") {
      return part ?? (model.version < FIRST_WITH_FRAMES ? findLoosely(model, name) : undefined);
    }
    return model.lineage.at(-1)?.find("__model__");
  }

  /** @type {(model: Model, name: string, user: Tag) => Part} */
  #frameNamed(model, name, user) {
    const part = this.#lookUp(model, name);
    if (part) return part;
    throw new Error(`${describe(user)} names the frame ${quote(name)}, which the model lacks.`);
  }

  /** @type {(joint: Part, end: "parent" | "child") => Part} */
  endOf({ model, tag }, end) {
    const name = endName(tag, end);
    const part = name && this.#lookUp(model, name);
    if (part) return part;
    throw unknownEnd(tag, end, name);
  }

  /** @type {<T>(tag: Tag, work: () => T) => T} */
  #following(tag, work) {
    if (this.#pending.has(tag) || this.#pending.size >= IMPORT_LIMITS.shapes) {
      throw new Error(`The frames that place ${describe(tag)} lead back to it, or never end.`);
    }
    this.#pending.add(tag);
    const result = work();
    this.#pending.delete(tag);
    return result;
  }

  /** What a part's pose is relative to unless it says. @type {(part: Part) => Part} */
  #holderOf({ model, tag }) {
    if (tag.name.endsWith("joint")) return this.endOf({ model, tag }, "child");
    return this.#frameNamed(model, (tag.name === "frame" && tag.attributes.attached_to) || "", tag);
  }

  /** @type {(model: Model, tag: Tag) => Part | undefined} */
  #relativeTo(model, tag) {
    const pose = childNamed(tag, "pose");
    const { relative_to: name, frame: oldName } = pose?.attributes ?? {};
    if (pose && name) return this.#frameNamed(model, name, pose);
    if (!pose || !oldName) return undefined;
    // SDF 1.5 and 1.6 had this attribute, and the Gazebo of their day never read it.
    const part = model.version < FIRST_WITH_FRAMES ? this.#lookUp(model, oldName) : undefined;
    if (part && part.tag !== tag) return part;
    this.#context.notes.add(
      "reading",
      "The attribute frame of these poses has no effect",
      describe(pose),
    );
    return undefined;
  }

  /** @type {(model: Model) => Pose} In its parent's frame. */
  #place(model) {
    const { include, parent, tag } = model;
    if (!parent) return ORIGIN;
    const placer = include && childNamed(include, "pose") ? include : tag;
    const base = this.#relativeTo(parent, placer);
    const pose = within(
      base ? this.#poseIn(parent, base) : ORIGIN,
      statedPose(placer, this.#context),
    );
    const handle = childNamed(include, "placement_frame")?.text || tag.attributes.placement_frame;
    if (!handle) return pose;
    return within(pose, undone(this.#poseIn(model, this.#frameNamed(model, handle, placer))));
  }

  /** @type {(part: Part) => Pose} */
  #ownPose(part) {
    const { model, tag } = part;
    const pose =
      this.#poses.get(tag) ??
      this.#following(tag, () => {
        if (tag === model.tag) return this.#place(model);
        const base = this.#relativeTo(model, tag) ?? this.#holderOf(part);
        return within(this.#poseIn(model, base), statedPose(tag, this.#context));
      });
    this.#poses.set(tag, pose);
    return pose;
  }

  /** @type {(scope: Model, part: Part) => Pose} */
  #poseIn(scope, part) {
    const { lineage } = part.model;
    // The world is the only frame outside a model that it can name.
    if (!lineage.includes(scope)) return undone(this.inWorld({ model: scope, tag: scope.tag }));
    return lineage
      .slice(0, lineage.indexOf(scope))
      .reduce(
        (pose, model) => within(this.#ownPose({ model, tag: model.tag }), pose),
        part.tag === part.model.tag ? ORIGIN : this.#ownPose(part),
      );
  }

  /** @type {(part: Part) => Pose} */
  inWorld(part) {
    return this.#poseIn(part.model.lineage.at(-1) ?? part.model, part);
  }

  /** @type {(model: Model, name: string, user: Tag) => Pose} */
  namedInWorld(model, name, user) {
    return this.inWorld(this.#frameNamed(model, name, user));
  }

  /** Of a visual or a collision. @type {(link: Part, holder: Tag) => Pose} */
  inLink(link, holder) {
    const [base, pose] = [this.#relativeTo(link.model, holder), statedPose(holder, this.#context)];
    return base ? seenFrom(this.inWorld(link), within(this.inWorld(base), pose)) : pose;
  }

  /** The link that a frame moves with, or none for the world. @type {(part: Part) => Tag | undefined} */
  linkOf(part) {
    const { model, tag } = part;
    if (tag.name === "link") return tag;
    return this.#following(tag, () => {
      if (tag !== model.tag) return this.linkOf(this.#holderOf(part));
      if (!model.parent) return undefined;
      const { canonical_link: name } = tag.attributes;
      if (name) return this.linkOf(this.#frameNamed(model, name, tag));
      return model.family.flatMap(({ links }) => [...links.values()]).at(0);
    });
  }
}
