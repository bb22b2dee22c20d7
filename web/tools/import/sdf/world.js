// Finds the mechanism to read among the models of a world. A file of one model is a world of one.
import { listed, quote } from "../notes.js";
import { severalModels } from "../refusals.js";
import { childNamed, childrenNamed, describe } from "../xml.js";
import { assemble, Model } from "./model.js";
import { versionOf } from "./versions.js";

/** @import { LinkageContext } from "../linkage/types.js" */
/** @import { Tag } from "../xml.js" */
/** @import { Part } from "./model.js" */

/** @typedef {{ models: Model[], joints: Part[] }} Mechanism With the world's joints that connect them. */

const SCENERY = /\b(sun|ground(_| |%20)?plane)\b/i;

/** @type {(root: Tag, context: LinkageContext) => Model} */
export function readWorld(root, { files, notes }) {
  const [world = root, ...others] = childrenNamed(root, "world");
  for (const other of others)
    notes.add("reading", "Only the file's first world is read", describe(other));
  return assemble(new Model(world, { version: versionOf(root) }), files);
}

/** A world that says nothing has SDF's own figure. @type {(world: Model, context: LinkageContext) => number[]} */
export const gravityOf = ({ tag }, { values }) =>
  values.list(tag, "gravity", 3) ??
  values.list(childNamed(tag, "physics"), "gravity", 3) ?? [
    0,
    0,
    tag.name === "world" ? -9.8 : -9.81,
  ];

/** @type {(world: Model) => Mechanism[]} */
function mechanismsIn(world) {
  /** @type {Mechanism[]} */
  let mechanisms = world.models.map((model) => ({ models: [model], joints: [] }));
  for (const tag of world.joints.values()) {
    const ends = ["parent", "child"]
      .map((end) => world.find(childNamed(tag, end)?.text ?? "")?.model.lineage.at(-2))
      .filter((model) => !model?.isStatic);
    const joined = mechanisms.filter(({ models }) => models.some((one) => ends.includes(one)));
    if (joined.length === 0) continue;
    const whole = {
      models: joined.flatMap(({ models }) => models),
      joints: [...joined.flatMap(({ joints }) => joints), { model: world, tag }],
    };
    mechanisms = mechanisms.flatMap((one) =>
      one === joined[0] ? whole : joined.includes(one) ? [] : one,
    );
  }
  return mechanisms;
}

/** @param {Mechanism} mechanism */
const hasMovingJoint = ({ models, joints }) =>
  [
    ...joints.map(({ tag }) => tag),
    ...models.flatMap(({ family }) => family).flatMap((model) => [...model.joints.values()]),
  ].some(({ attributes }) => attributes.type !== "fixed");

/** @type {(world: Model, wanted: string | undefined) => Mechanism} */
function pick(world, wanted) {
  const all = mechanismsIn(world);
  const jointed = all.filter(hasMovingJoint);
  const names = jointed.map(({ models }) => models[0].name);
  const lost = world.missing.filter(({ uri }) => !SCENERY.test(uri));
  if (wanted !== undefined) {
    const named = all.find(({ models }) => models.some(({ name }) => name === wanted));
    if (named) return named;
    const isWanted = (/** @type {(typeof lost)[number]} */ { tag, uri }) =>
      (childNamed(tag, "name")?.text ?? uri.split("/").at(-1)) === wanted;
    const cause = `${describe(world.tag)} has no model ${quote(wanted)}`;
    throw lost.find(isWanted)?.error ?? severalModels(cause, names);
  }
  const moving = jointed.filter(({ models }) => !models[0].isStatic);
  const [first, second] = moving.length ? moving : jointed;
  if (second) throw severalModels(`${describe(world.tag)} holds several models with joints`, names);
  if (!first && lost.length) throw lost[0].error;
  return first ?? all.at(-1) ?? { models: [], joints: [] };
}

/** @type {(world: Model, wanted: string | undefined, context: LinkageContext) => Mechanism} */
export function chooseMechanism(world, wanted, { notes }) {
  const chosen = pick(world, wanted);
  const others = world.models.filter((model) => !chosen.models.includes(model));
  const names = listed(chosen.models.map(({ name }) => quote(name)));
  for (const { name } of others) {
    notes.add(
      "left-out",
      `The rig is the model ${names}, and the world's others are left out`,
      quote(name),
    );
  }
  for (const { uri } of world.missing) {
    notes.add(
      "left-out",
      "The world's includes that are not among the files are left out",
      quote(uri),
    );
  }
  for (const { name, isStatic } of chosen.models) {
    if (isStatic)
      notes.add("reading", "The model is static in Gazebo, and the rig moves", quote(name));
  }
  return chosen;
}
