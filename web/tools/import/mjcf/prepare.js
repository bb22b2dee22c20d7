// Gathers an MJCF model from its files, and cuts it down to what bears on a rig. What only draws or
// senses goes, so that a missing texture or an older release's setting cannot stop the import.
import { checkCount, IMPORT_LIMITS } from "../limits.js";
import { quote } from "../notes.js";
import { fileName, fileStem, folderOf, joined } from "../paths.js";
import { childNamed, childrenNamed, describe, everyTag } from "../xml.js";
import { noteUnusedTags } from "./omissions.js";

/** @import { Context } from "../types.js" */
/** @import { Tag } from "../xml.js" */

/**
 * @typedef {object} MeshAsset
 * @property {Tag} tag
 * @property {string} reference Its file, as the model has it.
 * @property {string[]} folders
 */

/**
 * @typedef {object} Sources
 * @property {Tag[]} models The main one, and then those that it attaches, in `attachedName`s.
 * @property {MeshAsset[]} meshes
 * @property {string[]} textured The materials that had a texture, by name.
 */

const UNUSED_SECTIONS = /^(visual|statistic|size|sensor|keyframe|custom|extension|contact)$/;
const UNUSED_TAGS = /^(texture|layer|skin|light|camera)$/;

/** Attributes that do not bear on the motion. Several belong to older releases of MuJoCo. */
const UNUSED_ATTRIBUTES = new Map([
  ["option", /^(timestep|integrator|solver|collision|apirate|mpr_.*)$/],
  ["flag", /^(sensornoise|passive)$/],
  ["compiler", /^(convexhull|exactmeshinertia)$/],
  ["material", /^texture$/],
  ["mujoco", /:|^xmlns$/],
]);

/** @param {number} index */
export const attachedName = (index) => `attached${index}.xml`;

/** @type {(tag: Tag, folder: string, context: Context, open: string[]) => Tag} */
function readReferred(tag, folder, { files }, open) {
  const { file = "" } = tag.attributes;
  const root = files.xml(file, [folder, folderOf(tag.file)]);
  if (!root)
    throw new Error(
      `The file ${quote(file)} of ${describe(tag)} is missing. Put it beside the model.`,
    );
  if (open.includes(root.file) || open.length > 50) {
    throw new Error(`${describe(tag)} makes ${quote(file)} include itself. Delete that line.`);
  }
  return root;
}

/** @type {(tag: Tag, folder: string, context: Context, open: string[], depth: number) => Tag[]} */
function included(tag, folder, context, open, depth) {
  if (depth > IMPORT_LIMITS.depth) {
    throw new Error(`${describe(tag)} is nested more than ${IMPORT_LIMITS.depth} deep.`);
  }
  return tag.children.flatMap((child) => {
    if (child.name !== "include") {
      return { ...child, children: included(child, folder, context, open, depth + 1) };
    }
    const root = readReferred(child, folder, context, open);
    return included(root, folder, context, [...open, root.file], depth);
  });
}

/** @param {Tag} root */
function refuseUnsupported(root) {
  const tendon = childrenNamed(root, "tendon").find(({ children }) => children.length)?.children[0];
  if (tendon) {
    throw new Error(
      `${describe(tendon)} is a tendon, and a rig has none. Delete it, and put its motor, ` +
        "stiffness or damping on a joint.",
    );
  }
  const other = everyTag(root).find(({ name }) => /^(composite|flexcomp|flex|plugin)$/.test(name));
  if (other) {
    throw new Error(
      `${describe(other)} cannot be part of a rig, which has rigid bodies and plain motors. Delete it.`,
    );
  }
}

/** @param {Tag} tag */
function simplify(tag) {
  const { name, attributes } = tag;
  tag.children = tag.children.filter((child) => !UNUSED_TAGS.test(child.name));
  if (name === "flag" && attributes.passive)
    attributes.spring = attributes.damper = attributes.passive;
  for (const key of Object.keys(attributes)) {
    if (key === "user" || UNUSED_ATTRIBUTES.get(name)?.test(key)) delete attributes[key];
  }
  // A height field's mass comes from its size alone.
  if (name === "hfield")
    tag.attributes = { name: nameOfAsset(tag), nrow: "2", ncol: "2", size: attributes.size };
  // MuJoCo takes a point mass or a thin rod on the diagonal alone.
  const full = name === "inertial" ? attributes.fullinertia?.trim().split(/\s+/) : undefined;
  if (full?.length === 6 && full.slice(3).every((entry) => Number(entry) === 0)) {
    Object.assign(attributes, { fullinertia: undefined, diaginertia: full.slice(0, 3).join(" ") });
  }
  tag.children.forEach(simplify);
}

/** @param {Tag} model */
function texturedMaterials(model) {
  const hasTexture = (/** @type {Tag | undefined} */ material) =>
    material?.attributes.texture ?? childNamed(material, "layer");
  const tags = everyTag(model);
  const classes = tags
    .filter((tag) => tag.name === "default" && hasTexture(childNamed(tag, "material")))
    .flatMap((tag) => everyTag(tag).filter(({ name }) => name === "default"))
    .map(({ attributes }) => attributes.class ?? "main");
  return tags
    .filter((tag) => tag.name === "material")
    .filter((tag) => hasTexture(tag) || classes.includes(tag.attributes.class ?? "main"))
    .flatMap(({ attributes }) => attributes.name ?? []);
}

/** Older releases let the topmost class of defaults have any name. @param {Tag} model */
function renameMainClass(model) {
  const names = childrenNamed(model, "default").flatMap(({ attributes }) => attributes.class ?? []);
  if (names.length !== 1) return;
  for (const { attributes } of everyTag(model)) {
    for (const key of ["class", "childclass"])
      if (attributes[key] === names[0]) attributes[key] = "main";
  }
}

/** An asset without a name has its file's. @param {Tag} tag */
const nameOfAsset = ({ attributes: { name, file } }) => name ?? (file && fileStem(file));

/** Stands for no mass and no inertia, which MuJoCo refuses in a body that moves. */
export const NEXT_TO_NOTHING = 1e-14;

/** @type {(root: Tag, sources: Sources, context: Context, open: string[]) => void} */
function gather(root, sources, context, open) {
  const folder = folderOf(root.file);
  const sections = included(root, folder, context, open, 0);
  const model = { ...root, children: sections.filter(({ name }) => !UNUSED_SECTIONS.test(name)) };
  sources.models.push(model);
  refuseUnsupported(model);

  const compilers = childrenNamed(model, "compiler");
  const settings = Object.assign({}, ...compilers.map(({ attributes }) => attributes));
  noteUnusedTags({ ...root, children: sections }, context.notes);
  sources.textured.push(...texturedMaterials(model));
  simplify(model);
  renameMainClass(model);
  const [boundmass, boundinertia] = [settings.boundmass, settings.boundinertia].map((bound) =>
    String(Math.max(Number(bound) || 0, NEXT_TO_NOTHING)),
  );
  const ours = {
    boundmass,
    boundinertia,
    meshdir: "",
    assetdir: "",
    strippath: "false",
    usethread: "false",
    discardvisual: "false",
  };
  model.children.push({ ...root, name: "compiler", attributes: ours, children: [] });

  const meshdir = settings.meshdir ?? settings.assetdir ?? "";
  for (const tag of childrenNamed(model, "asset").flatMap(({ children }) => children)) {
    const { file } = tag.attributes;
    if (file === undefined) continue;
    if (tag.name === "mesh") {
      tag.attributes.name = nameOfAsset(tag);
      if (settings.exactmeshinertia === "true") tag.attributes.inertia ??= "exact";
      const reference = settings.strippath === "true" ? fileName(file) : file;
      const folders = [folder, folderOf(tag.file)].flatMap((base) => [joined(base, meshdir), base]);
      sources.meshes.push({ tag, reference, folders });
    } else if (tag.name === "model") {
      const attached = readReferred(tag, folder, context, open);
      tag.attributes.file = attachedName(sources.models.length);
      gather(attached, sources, context, [...open, attached.file]);
    }
  }
}

/**
 * How many tags there will be, once `<replicate>` has multiplied them.
 * @type {(tag: Tag, names: RegExp) => number}
 */
function countOf(tag, names) {
  const own = tag.children.reduce(
    (sum, child) => sum + countOf(child, names),
    +names.test(tag.name),
  );
  return tag.name === "replicate" ? own * Math.max(1, Number(tag.attributes.count) || 1) : own;
}

/**
 * @param {Tag} root
 * @param {Context} context
 */
export function prepare(root, context) {
  /** @type {Sources} */
  const sources = { models: [], meshes: [], textured: [] };
  gather(root, sources, context, [root.file]);
  for (const model of sources.models) {
    checkCount("bodies", countOf(model, /^(body|attach)$/));
    checkCount("elements", countOf(model, /./));
  }
  return sources;
}

/** MuJoCo builds the convex hull of each mesh that can collide, which is slow. @param {Sources} sources */
export function switchOffCollisions({ models }) {
  for (const { name, attributes } of models.flatMap((model) => everyTag(model))) {
    if (name === "geom") Object.assign(attributes, { contype: "0", conaffinity: "0" });
  }
}
