// Numbers as people type them: "4,25 mm", "１５０ｃｍ", "1 200 mm", "5' 7\"".
import { InputError } from "../../../camera/checks.js";

/** @typedef {{ unit: "m" | "mm" | "°", min: number, max: number }} Range */

/** @type {[RegExp, number][]} Metres. */
const LENGTH_UNITS = [
  [/^(mm|millimet(er|re)s?|ミリ(メートル)?)$/, 0.001],
  [/^(cm|centimet(er|re)s?|センチ(メートル)?)$/, 0.01],
  [/^(m|met(er|re)s?|メートル)$/, 1],
  [/^(in|inch(es)?|["”]|''|′′|インチ)$/, 0.0254],
  [/^(ft|foot|feet|['’′]|フィート)$/, 0.3048],
];
/** "o" is what the ordinal sign º, often typed for a degree, normalises to. */
const DEGREES = /^(°|o|deg|degrees?|度)$/;

/**
 * @param {string} text
 * @param {Range} range A number without a unit is taken to be in its unit.
 * @returns {number} In the range's unit.
 */
export function parseQuantity(text, range) {
  const details = { text: text.trim(), ...range };
  const plain = text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\p{Cf}/gu, "")
    .replace(/[、٫]/g, ",")
    .replace(/。/g, ".")
    .replace(/(\d)\s+(?=\d{3}(?!\d))/g, "$1")
    .replace(/\s*([.,])\s*/g, "$1")
    .replace(/^\s*\+?\s*|\.?\s*$/g, "");
  if (/^[-−–ー]\s*[\d.,]/.test(plain)) throw new InputError("out-of-range", undefined, details);

  // Only the last of several parts, as in "1 m 50 cm", may have a fraction.
  const [, whole, wholeUnit, number, unit] =
    plain.match(/^(?:(\d+)\s*([^\d\s.,]+)\s*)?([\d.,]*\d)\s*([^\d\s.,]*)$/) ?? [];
  const lacksUnit = whole !== undefined && unit === "";
  const offset = whole === undefined ? 0 : Number(whole) * factorOf(wholeUnit, range);
  const values = (number === undefined || lacksUnit ? [] : readingsOf(number))
    .map((value) => Number((offset + value * factorOf(unit, range)).toPrecision(12)))
    .filter(Number.isFinite);
  if (values.length === 0) throw new InputError("not-a-number", undefined, details);

  const allowed = values.filter((value) => value >= range.min && value <= range.max);
  if (allowed.length === 0) throw new InputError("out-of-range", undefined, details);
  if (allowed.length > 1 && number.includes(",")) {
    throw new InputError("ambiguous-number", undefined, details);
  }
  return allowed[0];
}

/**
 * What the digits may mean, likeliest first: "1,200" is 1.2 to some and 1200 to others.
 * @param {string} digits
 */
function readingsOf(digits) {
  const readings = [];
  if (/^\d*[.,]?\d+$/.test(digits)) readings.push(Number(digits.replace(",", ".")));
  const grouped = digits.match(/^([1-9]\d{0,2}([.,])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?$/);
  if (grouped) readings.push(Number(`${grouped[1].replace(/\D/g, "")}.${grouped[3] ?? 0}`));
  return readings;
}

/**
 * NaN for a unit that is unknown or of another kind.
 * @param {string} unit
 * @param {Range} range
 */
function factorOf(unit, range) {
  if (unit === "") return 1;
  if (range.unit === "°") return DEGREES.test(unit) ? 1 : NaN;
  const metres = (/** @type {string} */ name) =>
    LENGTH_UNITS.find(([pattern]) => pattern.test(name))?.[1] ?? NaN;
  return metres(unit) / metres(range.unit);
}

/**
 * Without trailing zeros, and never "-0".
 * @param {number} value
 * @param {number} decimals
 */
export const formatNumber = (value, decimals) => String(Number(value.toFixed(decimals)) + 0);
