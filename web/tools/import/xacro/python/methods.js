// The methods of Python's texts, lists and dicts.
import { braceFormat } from "./format.js";
import { BUILT_INS, namespace, taking } from "./library.js";
import { isEqual, itemAt } from "./operators.js";
import { asIndex, asText, checkLength, itemsOf, shown, tuple } from "./values.js";

/** @import { Dict, List, Value } from "./values.js" */

/** @type {(pieces: string[], between: string) => string} */
function joined(pieces, between) {
  checkLength(pieces.reduce((length, piece) => length + piece.length + between.length, 0));
  return pieces.join(between);
}

/** @type {(text: string, letters: Value | undefined, ends: number[]) => string} */
function stripped(text, letters, ends) {
  const kept = [...text].map((letter) => !asText(letters ?? " \t\n").includes(letter));
  const [first, last] = [kept.indexOf(true), kept.lastIndexOf(true) + 1];
  return [...text].slice(ends[0] && first, ends[1] || first < 0 ? last : undefined).join("");
}

/** @param {string} text */
const backwards = (text) => [...text].reverse().join("");

/** @type {(text: string, between?: Value, most?: Value) => string[]} */
function split(text, between = null, most = -1n) {
  const cuts = asIndex(most) < 0 ? Infinity : asIndex(most);
  if (between === null) {
    const words = [...text.matchAll(/\S+/g)].slice(0, cuts + 1);
    return words.map((word, i) => (i < cuts ? word[0] : text.slice(word.index)));
  }
  const pieces = text.split(asText(between));
  const rest = pieces.splice(cuts);
  return rest.length ? [...pieces, rest.join(asText(between))] : pieces;
}

/** @param {string} text */
const capitalized = (text) => text.slice(0, 1).toUpperCase() + text.slice(1).toLowerCase();

/** @type {(text: string) => Record<string, Value>} */
const textMethods = (text) => ({
  split: taking("sep? maxsplit?", (between, most) => split(text, between, most)),
  rsplit: taking("sep? maxsplit?", (between = null, most) =>
    split(backwards(text), between && backwards(asText(between)), most)
      .map(backwards)
      .reverse(),
  ),
  join: taking("items", (items) => joined(itemsOf(items).map(asText), text)),
  replace: taking("old new", (old, next) => joined(text.split(asText(old)), asText(next))),
  strip: taking("chars?", (letters) => stripped(text, letters, [1, 1])),
  lstrip: taking("chars?", (letters) => stripped(text, letters, [1, 0])),
  rstrip: taking("chars?", (letters) => stripped(text, letters, [0, 1])),
  lower: taking("", () => text.toLowerCase()),
  upper: taking("", () => text.toUpperCase()),
  capitalize: taking("", () => capitalized(text)),
  title: taking("", () => text.replace(/\p{L}+/gu, capitalized)),
  zfill: taking("width", (width) => {
    checkLength(asIndex(width));
    return text.replace(
      /^[+-]?/,
      (sign) => sign + "0".repeat(Math.max(0, asIndex(width) - text.length)),
    );
  }),
  removeprefix: taking("prefix", (part) =>
    text.startsWith(asText(part)) ? text.slice(part.length) : text,
  ),
  removesuffix: taking("suffix", (part) =>
    text.endsWith(asText(part)) ? text.slice(0, text.length - part.length) : text,
  ),
  startswith: taking("prefix", (all) => [all].flat().some((one) => text.startsWith(asText(one)))),
  endswith: taking("suffix", (all) => [all].flat().some((one) => text.endsWith(asText(one)))),
  find: taking("sub", (part) => BigInt(text.indexOf(asText(part)))),
  rfind: taking("sub", (part) => BigInt(text.lastIndexOf(asText(part)))),
  index: taking("sub", (part) => {
    if (!text.includes(asText(part))) throw new Error(`${shown(part)} is not in the text`);
    return BigInt(text.indexOf(part));
  }),
  count: taking("sub", (part) => BigInt(text.split(asText(part)).length - 1)),
  isnumeric: taking("", () => /^\p{N}+$/u.test(text)),
  isdigit: taking("", () => /^\d+$/.test(text)),
  format: (values, named) => braceFormat(text, values, named),
});

/** Loops in xacro are macros that call themselves, and pop a list. @type {(list: List) => Record<string, Value>} */
const listMethods = (list) => ({
  index: taking("value", (value) => {
    const place = list.findIndex((item) => isEqual(item, value));
    if (place < 0) throw new Error(`${shown(value)} is not in the list`);
    return BigInt(place);
  }),
  count: taking("value", (value) => BigInt(list.filter((item) => isEqual(item, value)).length)),
  pop: taking("index?", (index = -1n) => {
    if (list.at(asIndex(index)) === undefined) throw new Error(`there is no item ${index}`);
    return list.splice(asIndex(index), 1)[0];
  }),
  append: taking("value", (value) => {
    list.push(value);
    return null;
  }),
  extend: taking("items", (items) => {
    checkLength(list.length + itemsOf(items).length);
    for (const item of itemsOf(items)) list.push(item);
    return null;
  }),
  copy: taking("", () => [...list]),
});

/** @type {(dict: Dict) => Record<string, Value>} */
const dictMethods = (dict) => ({
  get: taking("key default?", (key, absent = null) => (dict.has(key) ? dict.get(key) : absent)),
  keys: taking("", () => [...dict.keys()]),
  values: taking("", () => [...dict.values()]),
  items: taking("", () => [...dict].map(tuple)),
  copy: taking("", () => new Map(dict)),
  pop: taking("key default?", (key, absent) => {
    const item = dict.has(key) || absent === undefined ? itemAt(dict, key) : absent;
    dict.delete(key);
    return item;
  }),
  update(values, named) {
    for (const [key, item] of /** @type {Dict} */ (BUILT_INS.dict(values, named)))
      dict.set(key, item);
    return null;
  },
});

/** `value.name`. A dict's items can be had so too, as xacro allows for YAML. @type {(value: Value, name: string) => Value} */
export function memberOf(value, name) {
  let member;
  if (typeof value === "string") member = namespace(textMethods(value)).lookUp(name);
  else if (Array.isArray(value)) member = namespace(listMethods(value)).lookUp(name);
  else if (value instanceof Map)
    member = namespace(dictMethods(value)).lookUp(name) ?? value.get(name);
  else if (typeof value === "object") member = value?.lookUp(name);
  if (member === undefined) throw new Error(`${shown(value)} has no "${name}"`);
  return member;
}
