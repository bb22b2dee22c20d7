// Reads SDF 1.2 and later. Each body keeps its link's frame, and a nested model's parts are named
// model::part.
import { moved, ORIGIN } from "../../../engine/geometry.js";
import { massless } from "../inertia.js";
import { checkCount } from "../limits.js";
import { checkKind } from "../linkage/joints.js";
import { gazeboColour } from "../linkage/materials.js";
import { noteContacts } from "../linkage/omissions.js";
import { Ros2Control } from "../linkage/ros2-control.js";
import { ShapeReader } from "../linkage/shapes.js";
import { Values } from "../linkage/values.js";
import { quote } from "../notes.js";
import { checkJointCount } from "../refusals.js";
import { childNamed } from "../xml.js";
import { Frames, seenFrom } from "./frames.js";
import { readInertial } from "./inertial.js";
import { lockedAt, readJoint } from "./joints.js";
import { readMotors } from "./motors.js";
import { reportOmissions } from "./omissions.js";
import { growTree } from "./tree.js";
import { chooseMechanism, gravityOf, readWorld } from "./world.js";

/** @import { RigBody } from "../../../engine/rig-file.js" */
/** @import { Context, Reading } from "../types.js" */
/** @import { Tag } from "../xml.js" */
/** @import { Model, Part } from "./model.js" */
/** @import { Branch, Joint, Link } from "./tree.js" */
/** @import { SdfContext } from "./types.js" */

/** Of a model in a model. One that the user chose moves, whatever it says. @param {Model} model */
const isStatic = ({ lineage }) => lineage.slice(0, -2).some((model) => model.isStatic);

/** @type {(link: Link, context: SdfContext) => Promise<RigBody["shapes"]>} */
const draw = (link, { shapes, frames, values, notes }) =>
  shapes.drawLink(link.tag, (holder) => {
    const pose = frames.inLink(link, holder);
    const colour = gazeboColour(childNamed(holder, "material"), notes);
    const opacity = (colour?.[3] ?? 1) * (1 - (values.number(holder, "transparency") ?? 0));
    return { pose, colour, opacity };
  });

/** @type {(branch: Branch, context: SdfContext) => Promise<RigBody>} */
async function readBody({ link, parent, joint, carrier }, context) {
  const { frames, control, notes } = context;
  let pose = seenFrom(parent ? frames.inWorld(parent) : ORIGIN, frames.inWorld(link));
  const moving = joint && !joint.isFixed ? readJoint(joint, link, context) : null;
  if (moving) control.limit(moving);
  const lock = joint && lockedAt(joint.tag, context);
  if (joint && lock !== undefined) {
    notes.add("limits", "Joints whose limits are equal are fixed, as in Gazebo", quote(joint.name));
    if (lock) pose = moved(pose, readJoint(joint, link, context), lock);
  }
  return {
    name: link.name,
    parent: parent?.name ?? null,
    ...pose,
    joint: moving,
    ...(carrier ? await readInertial(link, context) : massless()),
    shapes: await draw(link, context),
  };
}

/** @type {(part: Part, name: string, links: Map<Tag | undefined, Link>, context: SdfContext) => Joint} */
function connect(part, name, links, context) {
  const { frames, control, notes } = context;
  const { model, tag } = part;
  const mimic = childNamed(childNamed(tag, "axis"), "mimic") ?? childNamed(tag, "drake:mimic");
  checkKind(tag, control.allowsMimic(name) ? mimic : undefined);
  const [parent, child] = /** @type {const} */ (["parent", "child"]).map((end) =>
    links.get(frames.linkOf(frames.endOf(part, end))),
  );
  const isFixed = tag.attributes.type === "fixed" || lockedAt(tag, context) !== undefined;
  if (!isFixed && isStatic(model))
    notes.add("reading", "The joints of static models are fixed", quote(name));
  return { ...part, name, parent, child, isFixed: isFixed || isStatic(model) };
}

/** @type {(root: Tag, shared: Context) => Promise<Reading>} */
export async function readSdf(root, shared) {
  const { notes } = shared;
  const base = { ...shared, values: new Values("elements", notes) };
  const world = readWorld(root, base);
  const chosen = chooseMechanism(world, shared.model, base);
  const models = chosen.models.flatMap(({ family }) => family);
  /** @param {Model} model */
  const prefixOf = ({ lineage }) =>
    lineage
      .slice(0, chosen.models.length > 1 ? -1 : -2)
      .reduce((prefix, { name, isMerged }) => (isMerged ? prefix : `${name}::${prefix}`), "");
  const nameOf = (/** @type {Part} */ { model, tag }) => prefixOf(model) + tag.attributes.name;
  const partsOf = (/** @type {"links" | "joints"} */ kind) =>
    models.flatMap((model) => Array.from(model[kind].values(), (tag) => ({ model, tag })));

  const links = partsOf("links").map((part) => ({
    ...part,
    name: nameOf(part),
    isStatic: isStatic(part.model),
  }));
  checkCount("bodies", links.length);
  const holders = models.flatMap((model) =>
    [model.tag, model.include ?? []].flat().map((tag) => ({ tag, prefix: prefixOf(model) })),
  );
  const tags = links.map(({ tag }) => tag);
  const context = {
    ...base,
    frames: new Frames(base),
    shapes: new ShapeReader({ links: tags, file: root.file, usualSize: 1 }, base),
    control: new Ros2Control(holders, shared),
  };
  const linkOfTag = new Map(links.map((link) => [link.tag, link]));
  const joints = [...chosen.joints, ...partsOf("joints")].map((part) =>
    connect(part, nameOf(part), linkOfTag, context),
  );
  checkJointCount(joints.flatMap(({ name, isFixed }) => (isFixed ? [] : name)));
  reportOmissions(world, models, notes);

  const branches = growTree(links, joints, notes);
  const bodies = [];
  for (const branch of branches) bodies.push(await readBody(branch, context));
  noteContacts(
    branches.flatMap(({ link, carrier }) => (carrier ? link.tag : [])),
    notes,
  );
  return {
    name: chosen.models[0].name,
    gravity: gravityOf(world, base),
    shapes: [],
    bodies,
    readMotors: () => readMotors(joints, holders, context),
  };
}
