// Python's values, as xacro's expressions see them. An int is a bigint, a float a number, None null,
// a list an array, a tuple a frozen array, and a dict a Map.
import { IMPORT_LIMITS } from "../../limits.js";

/**
 * @typedef {bigint | number | boolean | string | null | List | Dict | Callable | Namespace} Value
 * @typedef {{ [index: number]: Value } & any[]} List
 * @typedef {Map<any, any>} Dict
 * @typedef {(values: any[], named: Dict) => Value} Callable
 * @typedef {{ lookUp: (name: string) => Value | undefined }} Namespace
 */

/** Counts the work of one expansion, so that an endless or huge one ends quickly. */
export class Work {
  #steps = 0;

  /** @param {number} steps */
  spend(steps) {
    if ((this.#steps += steps) <= IMPORT_LIMITS.xacroSteps) return;
    throw new Error(`it takes more than ${IMPORT_LIMITS.xacroSteps} steps, which is the limit`);
  }

  /**
   * Pays for each letter and item, before anything prints or compares them.
   * @template {Value} T
   * @param {T} value
   */
  spendOn(value) {
    this.spend(typeof value === "string" ? 1 + value.length / LETTERS_A_STEP : 1);
    if (Array.isArray(value) || value instanceof Map) for (const one of value) this.spendOn(one);
    return value;
  }
}

const LETTERS_A_STEP = 10;

/** Before a text or a list of this length is made. @param {number} length */
export function checkLength(length) {
  if (length <= IMPORT_LIMITS.xacroLength) return;
  throw new Error(`a value is longer than ${IMPORT_LIMITS.xacroLength}, which is the limit`);
}

/** @param {Value[]} items */
export const tuple = (items) => /** @type {List} */ (Object.freeze([...items]));

/** @type {(value: unknown) => value is bigint | boolean} */
export const isWhole = (value) => typeof value === "bigint" || typeof value === "boolean";

/** @type {(value: unknown) => value is bigint | boolean | number} */
export const isNumeric = (value) => isWhole(value) || typeof value === "number";

/** @param {Value} value */
export function isTrue(value) {
  if (Array.isArray(value)) return value.length > 0;
  return value instanceof Map ? value.size > 0 : Number.isNaN(value) || Boolean(value);
}

/** How a message shows a value. @param {Value} value */
export const shown = (value) =>
  `${typeof value === "string" ? "the text " : ""}${repr(value).slice(0, 60)}`;

/** @param {Value} value */
export function asFloat(value) {
  if (isNumeric(value)) return Number(value);
  throw new Error(`${shown(value)} is not a number`);
}

/** @param {Value} value */
export function asIndex(value) {
  if (isWhole(value)) return Number(value);
  throw new Error(`${shown(value)} is not a whole number`);
}

/** @param {Value} value */
export function asText(value) {
  if (typeof value === "string") return value;
  throw new Error(`${shown(value)} is not text`);
}

/** @type {(value: Value) => any[]} */
export function itemsOf(value) {
  if (typeof value === "string" || Array.isArray(value)) return [...value];
  if (value instanceof Map) return [...value.keys()];
  throw new Error(`${shown(value)} is not a list`);
}

/** The int or float that a text spells, if any. @param {string} text */
export function numberIn(text) {
  const word = text.trim();
  if (/^[+-]?\d{1,300}$/.test(word)) return BigInt(word);
  if (/^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(word)) return Number(word);
  if (/^[+-]?inf(inity)?$/i.test(word)) return word.startsWith("-") ? -Infinity : Infinity;
  return /^[+-]?nan$/i.test(word) ? NaN : undefined;
}

/** Python writes at least two digits of an exponent. @param {string} text */
export const withLongExponent = (text) => text.replace(/(e[+-])(\d)$/, "$10$2");

/** @param {number} value */
function floatText(value) {
  if (!Number.isFinite(value)) return String(value).toLowerCase().replace("inity", "");
  if (value === 0) return Object.is(value, -0) ? "-0.0" : "0.0";
  const size = Math.abs(value);
  if (size < 1e-4 || size >= 1e16) return withLongExponent(value.toExponential());
  return Number.isInteger(value) ? `${value}.0` : String(value);
}

/** @type {(value: Value) => string} */
export function repr(value) {
  if (typeof value === "string") return value.includes("'") ? `"${value}"` : `'${value}'`;
  if (typeof value === "number") return floatText(value);
  if (typeof value === "bigint") return String(value);
  if (typeof value === "boolean") return value ? "True" : "False";
  if (value instanceof Map) {
    return `{${[...value].map(([key, item]) => `${repr(key)}: ${repr(item)}`).join(", ")}}`;
  }
  if (Array.isArray(value)) {
    const items = value.map(repr).join(", ");
    return Object.isFrozen(value) ? `(${items}${value.length === 1 ? "," : ""})` : `[${items}]`;
  }
  return value === null ? "None" : typeof value === "function" ? "<function>" : "<namespace>";
}

/** @param {Value} value */
export const str = (value) => (typeof value === "string" ? value : repr(value));
