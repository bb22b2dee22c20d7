// The one parser of values as people type and paste them: "48,5°", "１５０ｃｍ", "“−2.6”",
// "0,5 -2,6 1,4", "Length1: 40 cm". No regular expression here looks behind, which Safari before
// 16.4 could not even load.
import { convert } from "./numbers-units.js";

/**
 * @typedef {object} NumberFormat
 * @property {string} [unit] Of the result, and of a number typed without one.
 * @property {number} [min]
 * @property {number} [max]
 * @property {boolean} [whole]
 */

/**
 * @typedef {object} Shape
 * @property {string} [kind] "number" (the default), "numbers", "pairs", "name" or "names".
 * @property {string} [name] What messages call it.
 * @property {readonly NumberFormat[]} [items] Of a list of numbers: one for each.
 * @property {Record<string, NumberFormat>} [fields] Of pairs, by name. Without them, any passes.
 * @property {readonly string[]} [choices] Of names. Without them, any name passes.
 */

/** @typedef {NumberFormat & Shape} Format */
/** @typedef {(message: string) => void} Warn */

/** Characters. The pairs of a rig with eight joints take about 1,500. */
const LONGEST = 5000;
const PLAIN_NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/;

/** Text that is no value of its format. `code` and `details` let a page word it in any language. */
export class ValueError extends Error {
  /**
   * @param {"not-a-number" | "out-of-range" | "ambiguous-number" | "not-a-list" | "not-pairs" | "not-a-choice" | "too-long"} code
   * @param {string} text
   * @param {Format} format
   * @param {string} wanted
   */
  constructor(code, text, format, wanted) {
    super(`${format.name ?? "The value"} must be ${wanted}, not ${quoted(text)}.`);
    this.code = code;
    this.details = { text: text.trim(), ...format };
  }
}

/** @param {string} text */
const quoted = (text) => `"${text.length > 120 ? `${text.slice(0, 120)}…` : text}"`;

/**
 * Without the spaces, invisible marks and quotes that pasting puts around a value.
 * @param {string} text
 */
export const unquote = (text) =>
  text
    .trim()
    .replace(/^\p{Cf}*["'`‘-‟«»″「＂]([^]*)["'`‘-‟«»″」＂]\p{Cf}*$/u, "$1")
    .trim();

/**
 * Without full-width forms, typographic signs, or brackets around the whole.
 * @param {string} text
 */
const plain = (text) =>
  unquote(text)
    // Or 10² would be normalised to 102.
    .replace(/\d(?=[⁻⁰¹²³⁴-⁹])/g, "$&^")
    .normalize("NFKC")
    .replace(/\p{Cf}/gu, "")
    .replace(/[−‐-―]/g, "-")
    // A Japanese keyboard's minus key gives the mark of a long vowel.
    .replace(/(^|[^ぁ-鿿])ー/g, "$1-")
    .replace(/[、٫]/g, ",")
    .replace(/。/g, ".")
    .replace(/[^\S\n]+/g, " ")
    .replace(/ ?[×x*·] ?10\^/g, "e")
    .replace(/(^|[^\d.])10\^/g, "$11e")
    .replace(/^ ?[[({]([^]*)[\])}] ?$/, "$1")
    .trim();

/** Names with the same key differ only in what typing changes. */
const keyOf = (/** @type {string} */ name) => plain(name).toLowerCase().replace(/[\s_]/g, "-");

/** @type {(name: string, names: readonly string[]) => string | undefined} */
const findName = (name, names) =>
  names.includes(name) ? name : names.find((known) => keyOf(known) === keyOf(name));

/**
 * All that a number may mean, likeliest first: "1,200" is 1.2 to some and 1200 to others.
 * @param {string} text Plain.
 * @param {string} [unit]
 */
function readingsOf(text, unit) {
  const tight = text
    .toLowerCase()
    .replace(/(\d)\s(?=\d{3}(?!\d))/g, "$1")
    .replace(/\s*([.,])\s*/g, "$1")
    .replace(/[.,]$/, "");
  // Only the last of two parts, as in "1 m 50 cm", may have a fraction.
  const [, sign, whole = "0", wholeUnit = "", digits = "", power = "", lastUnit = ""] =
    tight.match(
      /^([+-]?) ?(?:(\d+) ?([^\d\s.,e][^\d\s.,]*) ?(?=[\d.,]+ ?[^\d.,e]))?([\d.,]*\d\.?)(e[+-]?\d+)? ?(1\/s|[^\d.,].*)?$/,
    ) ?? [];

  const grouped = digits.match(/^([1-9]\d{0,2}([.,])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?$/);
  return [
    digits.replace(",", "."),
    grouped ? `${grouped[1].replace(/\D/g, "")}.${grouped[3] ?? 0}` : "",
  ]
    .filter((number) => PLAIN_NUMBER.test(number))
    .map((number) => convert(+whole, wholeUnit, unit) + convert(+(number + power), lastUnit, unit))
    .filter((value) => !Number.isNaN(value))
    .map((value) => (sign === "-" ? 0 - value : value));
}

/** @type {(text: string, format: Format, readings: string[], warn?: Warn) => void} */
function doubt(text, format, [taken, other], warn) {
  const { name = "The value" } = format;
  if (warn) return warn(`${name} ${quoted(text)} is read as ${taken}; you may mean ${other}.`);
  throw new ValueError("ambiguous-number", text, format, `written as ${taken} or as ${other}`);
}

/** @type {(text: string, format: Format, warn?: Warn) => number} */
function readNumber(text, format, warn) {
  const { unit, whole, min = -Number.MAX_VALUE, max = Number.MAX_VALUE } = format;
  const digits = plain(text);
  const readings = readingsOf(digits, unit);
  const allowed = readings.filter((value) => value >= min && value <= max && !(whole && value % 1));
  if (allowed.length === 0) {
    const range =
      (format.min === undefined ? "" : ` from ${min}`) +
      (format.max === undefined ? "" : ` to ${max}`);
    const wanted = `a ${whole ? "whole " : ""}number${range}${unit ? `${range ? "" : " in"} ${unit}` : ""}`;
    throw new ValueError(readings.length ? "out-of-range" : "not-a-number", text, format, wanted);
  }
  // A point is a decimal point wherever that is allowed.
  if (allowed.length > 1 && digits.includes(",")) doubt(text, format, allowed.map(String), warn);
  return allowed[0];
}

/**
 * Commas part the numbers if that gives as many as are wanted. If not, they are decimal commas.
 * @type {(text: string, format: Format, warn?: Warn) => number[]}
 */
function readNumbers(text, format, warn) {
  const { name = "The value", items } = format;
  const joined = plain(text)
    .replace(/ ?[,;]$/, "")
    .replace(/([+-]) /g, "$1")
    .replace(/(\d) (?=[^\d\s.,;+-])/g, "$1");
  const [byCommas, bySpaces] = [/\s*[,;]\s*|\s+/, /\s*;\s*|\s*,\s+|\s+/].map((gap) =>
    joined.split(gap),
  );
  const parts = [byCommas, bySpaces].find(({ length }) => length === (items?.length ?? length));
  if (!parts) throw new ValueError("not-a-list", text, format, `${items?.length} numbers`);

  // Nobody parts one list both by commas and by semicolons.
  const hasDecimalCommas =
    bySpaces.length > 1 &&
    bySpaces.length < byCommas.length &&
    bySpaces.every((part) => /^[^.,]*\d(,\d)?[^.,]*$/.test(part));
  if (hasDecimalCommas && parts === byCommas) {
    if (joined.includes(";"))
      throw new ValueError("not-a-list", text, format, `${parts.length} numbers`);
    const other = bySpaces.map((part) => part.replace(",", "."));
    doubt(text, format, [byCommas.join(" "), other.join(" ")], warn);
  }

  // "50 -260 140 cm" has one unit for all, though "0.5 -2.6 140 cm" may not.
  const units = parts.map((part) => part.replace(/^[+-]?[\d.,]*(e[+-]?\d+)?/i, ""));
  const isShared = units.slice(0, -1).every((unit) => !unit);
  const values = parts.map((part, i) => {
    const item = { unit: format.unit, ...items?.[i], name: `${name}[${i}]` };
    const unit =
      isShared && !units[i] && (items?.at(-1) ?? format).unit === item.unit ? units.at(-1) : "";
    // "1,200" in a list is no thousand, though "1,200 mm" may be.
    return readNumber(unit || units[i] ? part + unit : part.replace(",", "."), item);
  });
  const bare = parts.map((part, i) => (units[i] ? values[i] : parseFloat(part.replace(",", "."))));
  if (`${bare}` !== `${values}`) doubt(text, format, [values.join(" "), bare.join(" ")], warn);
  return values;
}

/**
 * A name may hold spaces and points, as in "my link.mass: 0,4 kg; Joint1.damping = 0.1".
 * @type {(text: string, format: Format, warn?: Warn) => Record<string, number>}
 */
function readPairs(text, format, warn) {
  const { name = "The value", fields } = format;
  const refusal = () =>
    new ValueError(
      "not-pairs",
      text,
      format,
      'names and numbers, such as "length1: 0.4, mass1: 2"',
    );
  const [first, ...rest] = plain(text)
    .replace(/^[\s,;]+|[\s,;]+$/g, "")
    .split(/\s*[:=]\s*(?=["“]?[\d.,+-])/);
  if (first && rest.length === 0) throw refusal();

  let next = first;
  const pairs = rest.map((piece, i) => {
    const typed = unquote(next);
    let value = piece;
    if (i < rest.length - 1) {
      // A value ends at a mark that is no decimal comma, or else at the last space or comma.
      const [, before, after] =
        piece.match(/^(.*?\S) ?(?:[;\n]|,(?!\d))[\s,;]*(.+)$/) ??
        piece.match(/^(.*\S) (.+)$/) ??
        piece.match(/^(.+),(.+)$/) ??
        [];
      if (!after) throw refusal();
      [value, next] = [before, after];
    }
    const key = fields ? findName(typed, Object.keys(fields)) : typed;
    if (key === undefined) {
      const names = `named ${Object.keys(fields ?? {}).join(", ")}`;
      throw new ValueError("not-a-choice", typed, format, names);
    }
    return [key, readNumber(value, { ...fields?.[key], name: `${name}.${key}` }, warn)];
  });
  return Object.fromEntries(pairs);
}

/** @type {(text: string, format: Format) => string} */
function readName(text, format) {
  const { choices } = format;
  // A file's address keeps its capitals.
  if (!choices) return /[./]/.test(text) ? unquote(text) : keyOf(text);
  const choice = findName(text, choices);
  if (choice !== undefined) return choice;
  throw new ValueError("not-a-choice", text, format, `one of ${choices.join(", ")}`);
}

/** @type {(text: string, format: Format) => string[]} */
const readNames = (text, format) =>
  plain(text)
    .split(/[\s,;]+/)
    .map((name) => readName(name, format));

/** @type {Record<string, (text: string, format: Format, warn?: Warn) => unknown>} */
const READERS = {
  number: readNumber,
  numbers: readNumbers,
  pairs: readPairs,
  name: readName,
  names: readNames,
};

/**
 * Reads a value of any kind, or throws a `ValueError`.
 * @param {string} text
 * @param {Format} [format]
 * @param {Warn} [warn] Hears of text with two meanings, and the likelier is then taken. Without it,
 *   such text is refused.
 * @returns {any}
 */
export function parseValue(text, format = {}, warn) {
  const typed = String(text);
  if (typed.length > LONGEST) {
    throw new ValueError("too-long", typed, format, `at most ${LONGEST} characters`);
  }
  return READERS[format.kind ?? "number"](typed, format, warn);
}

/** @type {(text: string, format?: NumberFormat & { name?: string }, warn?: Warn) => number} */
export const parseNumber = parseValue;
