// Looking things up in a compiled model. The constants are those of MuJoCo's mjmodel.h.
import { quote } from "../notes.js";

/** @import { Model } from "./compile.js" */

export const JOINT = { free: 0, ball: 1, slide: 2, hinge: 3 };

export const GEOM = {
  plane: 0,
  heights: 1,
  sphere: 2,
  capsule: 3,
  ellipsoid: 4,
  cylinder: 5,
  box: 6,
};

export const FLAGS = {
  constraint: 1,
  equality: 2,
  frictionloss: 4,
  limit: 8,
  contact: 16,
  spring: 32,
  damper: 64,
  gravity: 128,
  actuation: 2048,
};

/** Turning constraints off turns these off too. */
const CONSTRAINTS = FLAGS.equality | FLAGS.frictionloss | FLAGS.limit | FLAGS.contact;

/** @type {(model: Model, flag: keyof typeof FLAGS) => boolean} */
export const isEnabled = ({ disableflags }, flag) =>
  !((disableflags | (disableflags & FLAGS.constraint ? CONSTRAINTS : 0)) & FLAGS[flag]);

/** @param {number} count */
export const indices = (count) => Array.from({ length: count }, (_, i) => i);

/** @type {(array: number[], index: number, width: number) => number[]} */
export const row = (array, index, width) => array.slice(width * index, width * (index + 1));

/** @type {(model: Model, kind: "body" | "geom" | "mesh", index: number) => import("../../../engine/geometry.js").Pose} */
export const poseOf = (model, kind, index) => ({
  position: row(model[`${kind}_pos`], index, 3),
  quaternion: row(model[`${kind}_quat`], index, 4),
});

/** The text that starts at a place in one of the model's buffers. @type {(buffer: number[], start: number) => string} */
export const textAt = (buffer, start) =>
  start < 0
    ? ""
    : new TextDecoder().decode(Uint8Array.from(buffer.slice(start, buffer.indexOf(0, start))));

/** "" where it has none. @type {(model: Model, kind: string, index: number) => string} */
export const nameOf = (model, kind, index) => textAt(model.names, model[`name_${kind}adr`][index]);

/** How a note points at one of a kind. @type {(model: Model, kind: string, index: number) => string} */
export function labelOf(model, kind, index) {
  const name = nameOf(model, kind, index);
  return `${kind} ${name ? quote(name) : index + 1}`;
}

/**
 * A name for every one of a kind, made up where the model gives none.
 * @param {Model} model
 * @param {"body" | "jnt"} kind
 * @param {(index: number) => string} suggest
 */
export function namesOf(model, kind, suggest) {
  const names = indices(model[`n${kind}`]).map((index) => nameOf(model, kind, index));
  names.forEach((name, index) => (names[index] = name || unused(suggest(index), names)));
  return names;
}

/** @type {(name: string, taken: string[]) => string} */
export const unused = (name, taken) => (taken.includes(name) ? unused(`${name}_`, taken) : name);
