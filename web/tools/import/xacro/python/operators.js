// Python's operators, by the names that its syntax tree gives them.
import { percentFormat } from "./format.js";
import {
  asFloat,
  asIndex,
  asText,
  checkLength,
  isNumeric,
  isTrue,
  isWhole,
  itemsOf,
  repr,
  shown,
  tuple,
} from "./values.js";

/** @import { List, Value } from "./values.js" */
/** @typedef {(a: Value, b: Value) => Value} Operator */

/** @type {(value: Value) => value is string | List} */
const isSequence = (value) => typeof value === "string" || Array.isArray(value);

/** These items, as the same kind of sequence. @type {(like: string | List, items: Value[]) => Value} */
const sameKind = (like, items) =>
  typeof like === "string" ? items.join("") : Object.isFrozen(like) ? tuple(items) : items;

/**
 * Two ints give an int, and a float on either side gives a float.
 * @param {(a: any, b: any) => bigint | number} compute
 * @returns {Operator}
 */
const arithmetic = (compute) => (a, b) => {
  if (!isWhole(a) || !isWhole(b)) return compute(asFloat(a), asFloat(b));
  const result = compute(BigInt(a), BigInt(b));
  if (!Number.isFinite(Number(result))) throw new Error("a number is too large");
  return result;
};

/** @param {Value} value */
function divisor(value) {
  if (asFloat(value) === 0) throw new Error("it divides by zero");
  return value;
}

/** It has the divisor's sign. @type {(a: any, b: any) => any} */
function remainder(a, b) {
  const rest = a % b;
  if (!rest) return typeof b === "bigint" ? rest : 0 * Math.sign(b);
  return rest < 0 === b < 0 ? rest : rest + b;
}

/** @type {(a: any, b: any) => bigint | number} */
function floorQuotient(a, b) {
  const quotient = (a - remainder(a, b)) / b;
  return typeof quotient === "bigint" ? quotient : Math.round(quotient);
}

/** @type {Operator} */
function power(a, b) {
  const result = asFloat(a) ** asFloat(b);
  if (!Number.isFinite(result)) throw new Error(`${repr(a)} ** ${repr(b)} is no real number`);
  if (!isWhole(a) || !isWhole(b) || Number(b) < 0) return result;
  return Number.isSafeInteger(result) ? BigInt(result) : BigInt(a) ** BigInt(b);
}

/** @type {(sequence: string | List, times: Value) => Value} */
function repeated(sequence, times) {
  if (!isWhole(times)) throw new Error(`${shown(sequence)} is not a number`);
  const count = sequence.length && Math.max(0, Number(times));
  checkLength(sequence.length * count);
  return sameKind(sequence, Array(count).fill(itemsOf(sequence)).flat());
}

/** @type {Operator} */
function sum(a, b) {
  if (!isSequence(a) || typeof a !== typeof b) return arithmetic((x, y) => x + y)(a, b);
  const items = [...a, ...itemsOf(b)];
  checkLength(items.length);
  return sameKind(a, items);
}

/** @type {(compute: (a: any, b: any) => any) => Operator} */
const bitwise = (compute) => (a, b) => {
  const result = compute(BigInt(asIndex(a)), BigInt(asIndex(b)));
  return typeof a === "boolean" && typeof b === "boolean" ? Boolean(result) : result;
};

/** @type {Record<string, Operator>} */
export const BINARY = {
  Add: sum,
  Sub: arithmetic((a, b) => a - b),
  Mult(a, b) {
    if (isSequence(a)) return repeated(a, b);
    return isSequence(b) ? repeated(b, a) : arithmetic((x, y) => x * y)(a, b);
  },
  Div: (a, b) => asFloat(a) / asFloat(divisor(b)),
  FloorDiv: (a, b) => arithmetic(floorQuotient)(a, divisor(b)),
  Mod: (a, b) =>
    typeof a === "string" ? percentFormat(a, b) : arithmetic(remainder)(a, divisor(b)),
  Pow: power,
  BitAnd: bitwise((a, b) => a & b),
  BitOr: bitwise((a, b) => a | b),
  BitXor(a, b) {
    if (typeof a !== "number" && typeof b !== "number") return bitwise((x, y) => x ^ y)(a, b);
    throw new Error("^ is no power in Python; write **");
  },
};

/** @type {Record<string, (value: Value) => Value>} */
export const UNARY = {
  Not: (value) => !isTrue(value),
  UAdd: (value) => BINARY.Mult(1n, isWhole(value) ? value : asFloat(value)),
  USub: (value) => BINARY.Mult(-1n, isWhole(value) ? value : asFloat(value)),
};

/** @type {(a: Value, b: Value) => boolean} */
export function isEqual(a, b) {
  if (isNumeric(a) && isNumeric(b)) return Number(a) === Number(b);
  if (Array.isArray(a) && Array.isArray(b)) {
    const isAlike = a.length === b.length && Object.isFrozen(a) === Object.isFrozen(b);
    return isAlike && a.every((item, i) => isEqual(item, b[i]));
  }
  if (a instanceof Map && b instanceof Map) {
    return a.size === b.size && [...a].every(([key, item]) => isEqual(item, b.get(key)));
  }
  return a === b;
}

/** Negative if `a` comes first. @type {(a: Value, b: Value) => number} */
export function order(a, b) {
  if (isEqual(a, b)) return 0;
  if (typeof a === "string" && typeof b === "string") return a < b ? -1 : 1;
  if (!Array.isArray(a) || !Array.isArray(b)) return asFloat(a) - asFloat(b);
  const first = a.findIndex((item, i) => i < b.length && !isEqual(item, b[i]));
  return first < 0 ? a.length - b.length : order(a[first], b[first]);
}

/** @type {(item: Value, all: Value) => boolean} */
const isIn = (item, all) =>
  typeof all === "string"
    ? all.includes(asText(item))
    : itemsOf(all).some((one) => isEqual(one, item));

/** @type {Record<string, (a: Value, b: Value) => boolean>} */
export const COMPARISONS = {
  Eq: isEqual,
  NotEq: (a, b) => !isEqual(a, b),
  Lt: (a, b) => order(a, b) < 0,
  LtE: (a, b) => order(a, b) <= 0,
  Gt: (a, b) => order(a, b) > 0,
  GtE: (a, b) => order(a, b) >= 0,
  Is: (a, b) => a === b,
  IsNot: (a, b) => a !== b,
  In: isIn,
  NotIn: (a, b) => !isIn(a, b),
};

/** `all[key]`. @type {Operator} */
export function itemAt(all, key) {
  const items = all instanceof Map ? all : Array.isArray(all) ? all : itemsOf(all);
  const item = items instanceof Map ? items.get(key) : items.at(asIndex(key));
  if (item === undefined) throw new Error(`there is no item ${repr(key)}`);
  return item;
}

/** `all[start:stop:step]`. @type {(all: Value, bounds: Value[]) => Value} */
export function sliced(all, bounds) {
  if (!isSequence(all)) throw new Error(`${shown(all)} is not a list`);
  const [start, stop, step = 1] = bounds.map((one) => (one === null ? undefined : asIndex(one)));
  divisor(step);
  const mirrored = (/** @type {number | undefined} */ i) => (i === undefined ? i : -1 - i);
  const items =
    step > 0
      ? itemsOf(all).slice(start, stop)
      : itemsOf(all).reverse().slice(mirrored(start), mirrored(stop));
  return sameKind(
    all,
    items.filter((_, i) => i % step === 0),
  );
}
