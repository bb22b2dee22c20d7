// Expands xacro by the rules of ROS's own program. Each tag keeps the file and line that it came from.
import { checkCount, IMPORT_LIMITS } from "../limits.js";
import { listed, quote } from "../notes.js";
import { badXacro, missingFile } from "../refusals.js";
import { describe, everyTag, holding } from "../xml.js";
import { str, Work } from "./python/values.js";
import { Scope } from "./scope.js";
import { directiveOf, parametersOf } from "./syntax.js";
import { foldersAt, truthOf, typed, valueOf } from "./text.js";

/** @import { Context } from "../types.js" */
/** @import { Tag } from "../xml.js" */
/** @import { Arguments } from "./arguments.js" */
/** @import { Value } from "./python/values.js" */
/** @import { Place } from "./text.js" */
/** @import { Expansion } from "./types.js" */

/** @typedef {Tag | string | [name: string, value: string]} Output A child, text, or an attribute. */

/** A tag takes about as long as this many parts of an expression. */
const TAG_STEPS = 10;

/** A tag of the model's own format is never the call of a macro that has its name. */
const STANDARD_TAG =
  /^(link|joint|inertial?|mass|origin|pose|visual|collision|geometry|box|cylinder|sphere|mesh|material|color|limit|axis|dynamics|transmission|gazebo|ros2_control|sensor|plugin|model|body|geom)$/;

/**
 * Gives an error the tag at fault, and the call that led there.
 * @template T
 * @param {Place} place
 * @param {() => T} work
 */
function at({ tag, expansion }, work) {
  try {
    return work();
  } catch (error) {
    const { code, message, expression } = Object(error);
    if (code) throw error;
    const call = expansion.calls.findLast((one) => one !== tag);
    const cause = error instanceof RangeError ? "it nests too deeply" : message.replace(/\.$/, "");
    throw badXacro(
      `${describe(tag)}${call ? `, reached from ${describe(call)},` : ""}`,
      expression === undefined ? cause : `in ${quote(expression.trim())}, ${cause}`,
      error,
    );
  }
}

/** @type {(place: Place, name: string) => Value} */
function attribute(place, name) {
  const text = place.tag.attributes[name];
  if (text === undefined) throw new Error(`it needs the attribute ${name}`);
  return valueOf(text, place);
}

/** @type {(place: Place, name: string, absent: boolean) => boolean} */
const flag = (place, name, absent) =>
  place.tag.attributes[name] === undefined ? absent : truthOf(attribute(place, name));

/** A property that is worked out at its first use, in the scope of its definition. @type {(text: string, place: Place) => () => Value} */
function lazily(text, place) {
  /** @type {Value | undefined} */
  let value;
  let isStarted = false;
  return () =>
    at(place, () => {
      if (value !== undefined) return value;
      if (isStarted) throw new Error('it is defined by itself, which needs lazy_eval="false"');
      isStarted = true;
      const literal = typed(text);
      return (value = typeof literal === "string" ? typed(valueOf(literal, place)) : literal);
    });
}

/** @type {(scope: Scope, name: string, value: Value) => void} */
const define = (scope, name, value) => void scope.own.properties.set(name, () => value);

/** @param {Place} place */
function defineProperty(place) {
  const { tag, scope } = place;
  const name = str(attribute(place, "name"));
  const { value, default: preset, scope: reach } = tag.attributes;
  const [text, target] = [value ?? preset, scope.target(reach)];
  if (flag(place, "remove", false)) {
    for (const { own } of scope.chain) own.properties.delete(name);
  } else if (text === undefined) target.own.blocks.set(name, { tag, isWhole: false });
  else if (value === undefined && scope.find("properties", name)) return;
  else if (!reach && flag(place, "lazy_eval", true)) {
    target.own.properties.set(name, lazily(text, place));
  } else define(target, name, typed(valueOf(text, place)));
}

/** @param {Tag} macro */
const macroName = ({ attributes: { name = "" } }) => name.replace(/^xacro:/, "");

/** @param {Place} place */
function defineMacro({ tag, scope, expansion }) {
  if (!macroName(tag)) throw new Error("it needs the attribute name");
  for (const { own } of [scope, expansion.anywhere]) own.macros.set(macroName(tag), tag);
}

/** @param {Place} place */
function declareArgument(place) {
  const { name = "", default: preset } = place.tag.attributes;
  const { args } = place.expansion;
  args.expectLike(name, preset);
  args.declare(name, () => (preset === undefined ? preset : str(valueOf(preset, place))));
}

/** @type {(place: Place) => Output[]} */
function expandContent(place) {
  const { content, children } = place.tag;
  return (content ?? children).flatMap((node) =>
    typeof node === "string" ? str(valueOf(node, place)) : expandTag({ ...place, tag: node }),
  );
}

/** @type {(place: Place, name?: string) => Tag} */
function expandElement(place, name = place.tag.name) {
  const { file, line } = place.tag;
  const own = Object.keys(place.tag.attributes)
    .filter((key) => !/^xacro:|^xmlns:xacro$/.test(key))
    .map((key) => [key, str(attribute(place, key))]);
  const outputs = expandContent(place);
  const attributes = Object.fromEntries([...own, ...outputs.filter((one) => Array.isArray(one))]);
  const content = /** @type {(Tag | string)[]} */ (outputs.filter((one) => !Array.isArray(one)));
  return { name, attributes, ...holding(content), file, line };
}

/**
 * @template T
 * @param {Place} place With the file's root as its tag.
 * @param {(place: Place) => T} expand
 */
function expandFile(place, expand) {
  const { tag: root, expansion } = place;
  const { openFiles, anywhere, args } = expansion;
  if (openFiles.length >= IMPORT_LIMITS.depth) {
    throw new Error(
      `includes nest more than ${IMPORT_LIMITS.depth} deep, so a file includes itself`,
    );
  }
  args.roots.push(root);
  for (const tag of place.scope.isNamespace ? [] : root.children) {
    const { name = "", value } = tag.attributes;
    if (directiveOf(tag) === "macro") anywhere.own.macros.set(macroName(tag), tag);
    if (directiveOf(tag) !== "property" || value === undefined) continue;
    anywhere.own.properties.set(name, lazily(value, { ...place, tag }));
  }
  openFiles.push(root.file);
  const output = expand(place);
  openFiles.pop();
  return output;
}

/** @param {Place} place */
function include(place) {
  const { tag, expansion } = place;
  const { files, notes, openFiles } = expansion;
  const reference = str(attribute(place, "filename"));
  let { scope } = place;
  if (tag.attributes.ns) {
    scope = new Scope(scope, true);
    define(place.scope, str(attribute(place, "ns")), scope);
  }
  const isPattern = /[*?[]/.test(reference);
  const paths = isPattern ? files.matching(reference, foldersAt(place)) : [reference];
  const roots = paths.flatMap(
    (path) => files.includedXml(path, isPattern ? [""] : foldersAt(place), openFiles) ?? [],
  );
  if (roots.length === 0) {
    if (!isPattern && !flag(place, "optional", false)) throw missingFile(reference, describe(tag));
    notes.add("left-out", "Optional includes that were not found are left out", quote(reference));
  }
  return roots.flatMap((root) => expandFile({ tag: root, scope, expansion }, expandContent));
}

/** @param {Place} place */
function insertBlock(place) {
  const name = str(attribute(place, "name"));
  const block = place.scope.find("blocks", name);
  if (!block) throw new Error(`there is no block ${quote(name)}`);
  const inner = { ...place, tag: block.tag };
  return block.isWhole ? [expandElement(inner)] : expandContent(inner);
}

/** The macro, and the scope that it runs under: a namespace's for `space.name`. @type {(name: string, place: Place) => [Tag | undefined, Scope]} */
function findMacro(name, { scope, expansion }) {
  const spaces = name.split(".").slice(0, -1);
  const home = spaces.reduce((outer, space) => {
    const inner = outer.lookUp(space);
    return inner instanceof Scope ? inner : new Scope();
  }, scope);
  const macro = home.find("macros", name.split(".")[spaces.length]);
  return macro ? [macro, home] : [expansion.anywhere.find("macros", name), scope];
}

/**
 * Gives a macro's parameters their values, all worked out in the caller's scope.
 * @param {Tag} macro
 * @param {Scope} scope The macro's.
 * @param {Place} call
 * @param {string[]} given The names of the call's attributes.
 */
function bindParameters(macro, scope, call, given) {
  const parameters = parametersOf(macro);
  const stray = given.find((key) => !parameters.some(({ name }) => name === key));
  if (stray) {
    const names = listed(parameters.map(({ name }) => name)) || "none";
    throw new Error(`the macro has no parameter ${quote(stray)}; it has ${names}`);
  }
  for (const name of given) define(scope, name, typed(attribute(call, name)));
  const blocks = expandElement({ ...call, tag: { ...call.tag, attributes: {} } }).children;
  for (const { name, isForwarded, preset } of parameters) {
    if (given.includes(name)) continue;
    if (name.startsWith("*")) {
      const tag = blocks.shift();
      if (!tag) throw new Error(`it lacks the block ${quote(name)}`);
      scope.own.blocks.set(name.replace(/^\*+/, ""), { tag, isWhole: !name.startsWith("**") });
      continue;
    }
    const outer = isForwarded ? call.scope.lookUp(name) : undefined;
    if (outer !== undefined) define(scope, name, typed(outer));
    else if (preset !== undefined) define(scope, name, typed(valueOf(preset, call)));
    else throw new Error(`it lacks the parameter ${quote(name)}`);
  }
  if (blocks.length) throw new Error(`the macro takes no block for ${describe(blocks[0])}`);
}

/** @type {(place: Place, name: string, ownAttribute?: string) => Output[]} */
function callMacro(place, name, ownAttribute) {
  const { tag, expansion } = place;
  const [macro, home] = findMacro(name, place);
  if (!macro) throw new Error(`there is no macro ${quote(name)}; include the file that defines it`);
  if (expansion.calls.length >= IMPORT_LIMITS.xacroCalls) {
    throw new Error(`macros call each other more than ${IMPORT_LIMITS.xacroCalls} deep`);
  }
  const scope = new Scope(home);
  const given = Object.keys(tag.attributes).filter(
    (key) => key !== ownAttribute && !key.startsWith("xmlns:"),
  );
  bindParameters(macro, scope, place, given);
  expansion.calls.push(tag);
  const output = expandContent({ tag: macro, scope, expansion });
  expansion.calls.pop();
  return output;
}

/** Until ROS Noetic a call needed no prefix. It is one if it fits a macro that is not running. @param {Place} place */
function isUnprefixedCall(place) {
  const { name, attributes, children } = place.tag;
  const [macro] = findMacro(name, place);
  if (!macro || STANDARD_TAG.test(name)) return false;
  if (place.expansion.calls.some((call) => call.name === `xacro:${name}`)) return false;
  const names = parametersOf(macro).map((parameter) => parameter.name);
  return (
    Object.keys(attributes).every((key) => names.includes(key)) &&
    children.length > 0 === names.some((one) => one.startsWith("*"))
  );
}

/** @type {Map<string, (place: Place) => Output[] | void>} */
const DIRECTIVES = new Map(
  Object.entries({
    property: defineProperty,
    macro: defineMacro,
    arg: declareArgument,
    include,
    insert_block: insertBlock,
    if: (place) => (truthOf(attribute(place, "value")) ? expandContent(place) : []),
    unless: (place) => (truthOf(attribute(place, "value")) ? [] : expandContent(place)),
    call: (place) => callMacro(place, str(attribute(place, "macro")), "macro"),
    element: (place) => [expandElement(place, str(attribute(place, "xacro:name")))],
    attribute: (place) => [[str(attribute(place, "name")), str(attribute(place, "value"))]],
  }),
);

/** @type {(place: Place) => Output[]} */
const expandTag = (place) =>
  at(place, () => {
    place.expansion.work.spend(TAG_STEPS);
    const name = directiveOf(place.tag) ?? (isUnprefixedCall(place) && place.tag.name);
    if (!name) return [expandElement(place)];
    const directive = DIRECTIVES.get(name);
    return directive ? (directive(place) ?? []) : callMacro(place, name);
  });

/**
 * @param {Tag} root
 * @param {Arguments} args
 * @param {Pick<Context, "files" | "notes">} context
 * @returns {Tag}
 */
export function expandXacro(root, args, { files, notes }) {
  const [work, anywhere] = [new Work(), new Scope()];
  /** @type {Expansion} */
  const expansion = { files, notes, args, work, anywhere, openFiles: [], calls: [] };
  const place = { tag: root, scope: new Scope(), expansion };
  // The root's name may use an argument that is declared inside it.
  const { content } = at(place, () =>
    expandFile({ ...place, tag: { ...root, attributes: {} } }, expandElement),
  );
  const bare = { ...place, tag: { ...root, ...holding([]) } };
  const expanded = { ...at(place, () => expandElement(bare)), ...holding(content ?? []) };
  checkCount("elements", everyTag(expanded).length);
  return expanded;
}
