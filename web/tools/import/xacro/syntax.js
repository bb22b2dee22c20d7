// What marks a file as xacro, and the small grammars of its attributes.
import { everyTag } from "../xml.js";

/** @import { Tag } from "../xml.js" */

/** Until ROS Noetic these needed no prefix. Each is known from other tags by an attribute. */
const UNPREFIXED = new Map([
  ["property", "name"],
  ["macro", "name"],
  ["insert_block", "name"],
  ["arg", "default"],
  ["include", "filename"],
  ["if", "value"],
  ["unless", "value"],
]);

/** The directive or macro that a tag names, if it is xacro's. @param {Tag} tag */
export function directiveOf({ name, attributes }) {
  if (name.startsWith("xacro:")) return name.slice("xacro:".length);
  const attribute = UNPREFIXED.get(name);
  return attribute && attributes[attribute] !== undefined ? name : undefined;
}

/** "$(find package)" alone is no sign, since paths are resolved without xacro. */
const SUBSTITUTION = /\$\{|\$\((?!find )/;

/** Numbers stand in attributes, or else in SDF's text. @param {Tag} root */
export const isXacro = (root) =>
  root.children.some(directiveOf) ||
  everyTag(root).some(
    ({ name, attributes, text }) =>
      name.startsWith("xacro:") ||
      Object.values(attributes).some((value) => SUBSTITUTION.test(value ?? "")) ||
      (root.name === "sdf" && "xmlns:xacro" in root.attributes && SUBSTITUTION.test(text)),
  );

/**
 * @typedef {object} Parameter
 * @property {string} name With the stars of a block.
 * @property {boolean} isForwarded Whether `^` takes it from the caller's property of that name.
 * @property {string} [preset] Its default, not yet evaluated.
 */

const PARAMETER =
  /([^\s:=]+)(?:\s*:?=(\^\|?)?((?:\$\{[^}]*\}|\$\([^)]*\)|'[^']*'|"[^"]*"|[^\s'"])*))?/g;

/** A macro's, as in `params="name mass:=1 parent:=^|world *origin"`. @type {(macro: Tag) => Parameter[]} */
export const parametersOf = ({ attributes: { params = "" } }) =>
  Array.from(
    params.replace(/:=\s+(?=[^\s:=]+(\s|$))/g, ":=").matchAll(PARAMETER),
    ([, name, caret, preset]) => ({
      name,
      isForwarded: Boolean(caret),
      preset: preset?.replace(/^"(.*)"$/, "'$1'") || undefined,
    }),
  );
