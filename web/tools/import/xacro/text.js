// The ${expressions} and $(commands) in a xacro's attributes and text.
import { quote } from "../notes.js";
import { folderOf, joined } from "../paths.js";
import { missingFile } from "../refusals.js";
import { describe } from "../xml.js";
import { evaluate, GLOBALS } from "./python/evaluate.js";
import { namespace, taking } from "./python/library.js";
import { asText, checkLength, isTrue, numberIn, shown, str } from "./python/values.js";
import { readYaml } from "./yaml.js";

/** @import { Tag } from "../xml.js" */
/** @import { Value } from "./python/values.js" */
/** @import { Scope } from "./scope.js" */
/** @import { Expansion } from "./types.js" */

/** @typedef {{ tag: Tag, scope: Scope, expansion: Expansion }} Place Where a text stands. */

/** An escaped opening, an expression, a command, an opening that never closes, or plain text. */
const PIECE = /\$(\$+[{(])|\$\{([^}]*)\}|\$\(([^)]*)\)|(\$[{(])|[^$]+|\$+/g;

/** Text that spells a number or a truth value becomes one, unless it is in single quotes. @param {Value} value */
export function typed(value) {
  if (typeof value !== "string") return value;
  if (/^'.*'$/s.test(value)) return value.slice(1, -1);
  return /^([tT]rue|[fF]alse)$/.test(value) ? /^t/i.test(value) : (numberIn(value) ?? value);
}

/** @param {Value} value */
export function truthOf(value) {
  const meant = typeof value === "string" ? typed(value.trim()) : value;
  if (typeof meant !== "string") return isTrue(meant);
  throw new Error(`${shown(value)} is neither true nor false`);
}

/** Where a relative path may start: beside the file being read, or the one that holds the tag. @param {Place} place */
export const foldersAt = ({ tag, expansion }) =>
  [expansion.openFiles.at(-1) ?? "", tag.file].map(folderOf);

/** The functions under the name `xacro`. @param {Place} place */
function xacroFunctions(place) {
  const { tag, expansion } = place;
  const { files, notes, args } = expansion;
  const warn = (/** @type {Value[]} */ values) => {
    notes.add("reading", "The xacro warns", quote(values.map(str).join(" ")));
    return "";
  };
  return {
    load_yaml: taking("filename", (reference) => {
      const file = files.includedText(asText(reference), foldersAt(place));
      if (!file) throw missingFile(reference, describe(tag));
      return readYaml(file, (source) => expressionValue(source, place));
    }),
    abs_filename: taking("filename", (path) =>
      asText(path).startsWith("$(find ") ? path : joined(foldersAt(place)[0], path),
    ),
    dotify: taking("dict", (dict) => dict),
    arg: taking("name", (name) => args.get(asText(name), tag)),
    tokenize: taking("s sep? skip_empty?", (text, between = ",; ", skipsEmpty = true) =>
      Array.from(asText(text), (letter) => (asText(between).includes(letter) ? "\0" : letter))
        .join("")
        .split("\0")
        .filter((word) => word || !isTrue(skipsEmpty)),
    ),
    message: () => "",
    print_location: () => "",
    warning: warn,
    error: warn,
    fatal(/** @type {Value[]} */ values) {
      throw new Error(`it stops with ${quote(values.map(str).join(" "))}`);
    },
  };
}

/** @type {(name: string, place: Place) => Value} */
function valueNamed(name, place) {
  const { scope, expansion } = place;
  const property = scope.find("properties", name);
  if (property) return property();
  const offered = GLOBALS.lookUp(name);
  if (offered !== undefined) return offered;
  const functions = namespace(xacroFunctions(place));
  const own = name === "xacro" ? functions : functions.lookUp(name);
  const later = expansion.anywhere.find("properties", name);
  if (later)
    expansion.notes.add("reading", "Properties were used above their definitions", quote(name));
  if (later || own) return later ? later() : /** @type {Value} */ (own);
  throw new Error(`${quote(name)} is not defined`);
}

/**
 * @param {string} source
 * @param {Place} place
 * @param {(name: string) => Value} [names]
 */
function expressionValue(source, place, names = (name) => valueNamed(name, place)) {
  try {
    return evaluate(source, names, place.expansion.work);
  } catch (error) {
    throw Object.assign(Object(error), { expression: Object(error).expression ?? source });
  }
}

/** A package stays a name until its file is looked for. @param {string} name */
const packagePath = (name) => `$(find ${name})`;

/** The environment is never read, so that a model cannot copy it. Arguments stand in. @type {(words: string[], place: Place) => string} */
function commandValue([command, ...words], place) {
  const { tag, expansion } = place;
  const [name, ...rest] = words;
  if (command === "dirname" || command === "cwd") return foldersAt(place)[0] || ".";
  if (command === "optenv" && name) return expansion.args.get(name, tag, rest.join(" "));
  if (words.length === 1) {
    if (command === "arg" || command === "env") return expansion.args.get(name, tag);
    if (/^find(-pkg-share)?$/.test(command)) return packagePath(name);
    if (command === "anon") return name;
  }
  throw new Error(`$(${[command, ...words].join(" ").slice(0, 100)}) is no command of xacro`);
}

/** In `$(eval …)` the names are arguments, and commands are functions. @type {(source: string, place: Place) => string} */
function evalCommand(source, place) {
  const argument = (/** @type {string} */ name) => typed(commandValue(["arg", name], place));
  /** @param {string} name */
  function names(name) {
    if (name === "arg") return taking("name", (one) => argument(asText(one)));
    if (/^(find|env|optenv|anon|dirname)$/.test(name)) {
      return (/** @type {Value[]} */ values) => commandValue([name, ...values.map(str)], place);
    }
    return /^(true|false)$/.test(name) ? name === "true" : (GLOBALS.lookUp(name) ?? argument(name));
  }
  return str(expressionValue(str(valueOf(source, place)), place, names));
}

/**
 * A text that is one expression keeps that expression's type.
 * @param {string} text
 * @param {Place} place
 * @returns {Value}
 */
export function valueOf(text, place) {
  place.expansion.work.spendOn(text);
  if (!text.includes("$")) return text;
  const [, whole] = /^\$\(eval\s(.*)\)$/s.exec(text) ?? [];
  if (whole && !whole.includes("$(eval")) return evalCommand(whole, place);

  const values = Array.from(text.matchAll(PIECE), ([piece, escaped, source, command, open]) => {
    if (open) throw new Error(`${quote(text)} does not close its ${open}`);
    if (source !== undefined) return expressionValue(str(valueOf(source, place)), place);
    if (command === undefined) return escaped ?? piece;
    if (/^eval\s/.test(command)) return evalCommand(command.slice("eval".length), place);
    return commandValue(str(valueOf(command, place)).trim().split(/\s+/), place);
  });
  if (values.length === 1) return values[0];
  const joinedText = values.map(str).join("");
  checkLength(joinedText.length);
  return joinedText;
}
