// The functions of Python that xacro offers. Nothing here reaches outside its arguments.
import { fixed } from "./format.js";
import { BINARY, order, UNARY } from "./operators.js";
import {
  asFloat,
  asIndex,
  asText,
  checkLength,
  isTrue,
  isWhole,
  itemsOf,
  numberIn,
  repr,
  shown,
  str,
  tuple,
} from "./values.js";

/** @import { Callable, Dict, Namespace, Value } from "./values.js" */

/** @type {(members: Record<string, Value>) => Namespace} */
export const namespace = (members) => ({
  lookUp: (name) => (Object.hasOwn(members, name) ? members[name] : undefined),
});

/** @type {(callee: Value, values: Value[], named?: Dict) => Value} */
export function call(callee, values, named = new Map()) {
  if (typeof callee !== "function") throw new Error(`${shown(callee)} is not a function`);
  return callee(values, named);
}

/**
 * A function that takes its values by position or by these names. A name with "?" may be left out.
 * @param {string} signature
 * @param {(...values: any[]) => Value} compute
 * @returns {Callable}
 */
export function taking(signature, compute) {
  const parameters = signature.match(/\S+/g) ?? [];
  const names = parameters.map((name) => name.replace("?", ""));
  return (values, named) => {
    const all = names.map((name, i) => (i < values.length ? values[i] : named.get(name)));
    const isShort = parameters.some((name, i) => !name.endsWith("?") && all[i] === undefined);
    const isLong = values.length + named.size > all.filter((one) => one !== undefined).length;
    if (isShort || isLong) throw new Error(`a function takes (${names.join(", ")})`);
    return compute(...all);
  };
}

/** @type {(signature: string, compute: (...values: number[]) => number) => Callable} */
const real = (signature, compute) =>
  taking(signature, (...values) => {
    const given = values.filter((value) => value !== undefined);
    const result = compute(...given.map(asFloat));
    if (Number.isFinite(result)) return result;
    throw new Error(`a function has no real value at ${given.map(repr).join(", ")}`);
  });

/** @type {(compute: (value: number) => number) => Callable} */
const whole = (compute) =>
  taking("x", (x) =>
    isWhole(x) ? BigInt(x) : BigInt(asFloat(real("x", compute)([x], new Map()))),
  );

const SAME_IN_JAVASCRIPT = /** @type {const} */ ([
  ...["sin", "cos", "tan", "asin", "acos", "atan", "sinh", "cosh", "tanh", "asinh", "acosh"],
  ...["atanh", "sqrt", "cbrt", "exp", "expm1", "log2", "log10", "log1p"],
]);

/** @type {Record<string, Value>} */
export const MATH = {
  pi: Math.PI,
  tau: 2 * Math.PI,
  e: Math.E,
  inf: Infinity,
  nan: NaN,
  ...Object.fromEntries(
    SAME_IN_JAVASCRIPT.map((name) => [name, real("x", /** @type {any} */ (Math)[name])]),
  ),
  atan2: real("y x", Math.atan2),
  pow: real("x y", Math.pow),
  hypot: real("x y z?", Math.hypot),
  fabs: real("x", Math.abs),
  fmod: real("x y", (x, y) => x % y),
  copysign: real("x y", (x, y) => (y < 0 || Object.is(y, -0) ? -Math.abs(x) : Math.abs(x))),
  log: real("x base?", (x, base = Math.E) => Math.log(x) / Math.log(base)),
  radians: real("x", (x) => x * (Math.PI / 180)),
  degrees: real("x", (x) => x * (180 / Math.PI)),
  floor: whole(Math.floor),
  ceil: whole(Math.ceil),
  trunc: whole(Math.trunc),
  isclose: taking("a b rel_tol? abs_tol?", (a, b, share = 1e-9, least = 0) => {
    const [x, y] = [a, b].map(asFloat);
    const allowed = Math.max(asFloat(share) * Math.max(Math.abs(x), Math.abs(y)), asFloat(least));
    return x === y || (Number.isFinite(x - y) && Math.abs(x - y) <= allowed);
  }),
  isnan: taking("x", (x) => Number.isNaN(asFloat(x))),
  isinf: taking("x", (x) => Math.abs(asFloat(x)) === Infinity),
  isfinite: taking("x", (x) => Number.isFinite(asFloat(x))),
};

/** @type {(all: Value, key?: Value, isReversed?: Value) => Value[]} */
function sorted(all, key = null, isReversed = false) {
  const pairs = itemsOf(all).map((item) => [key === null ? item : call(key, [item]), item]);
  const sign = isTrue(isReversed) ? -1 : 1;
  return pairs.sort(([a], [b]) => sign * order(a, b)).map(([, item]) => item);
}

/** @type {(isGreatest: boolean) => Callable} */
const extreme = (isGreatest) => (values, named) => {
  const [first] = sorted(values.length === 1 ? values[0] : values, named.get("key"), isGreatest);
  if (first === undefined) throw new Error("an empty list has no least or greatest item");
  return first;
};

/** @type {(...bounds: Value[]) => Value[]} */
function range(...bounds) {
  const given = bounds.filter((bound) => bound !== undefined).map(asIndex);
  const [start, stop, step = 1] = given.length === 1 ? [0, ...given] : given;
  const length = Math.ceil(asFloat(BINARY.Div(stop - start, step)));
  checkLength(length);
  return Array.from({ length }, (_, i) => BigInt(start + i * step));
}

/** @type {(x: Value, digits?: Value) => Value} */
function round(x, digits = null) {
  const places = digits === null ? 0 : Math.min(asIndex(digits), 99);
  const unit = 10 ** Math.max(0, -places);
  const rounded = unit * Number(fixed(asFloat(x) / unit, Math.max(0, places)));
  return digits === null || isWhole(x) ? call(MATH.trunc, [rounded]) : rounded;
}

/** @param {Value[]} lists */
function zip(lists) {
  const columns = lists.map(itemsOf);
  const length = columns.length && Math.min(...columns.map((column) => column.length));
  return Array.from({ length }, (_, i) => tuple(columns.map((column) => column[i])));
}

/** @param {Value} value */
const parsed = (value) => (typeof value === "string" ? (numberIn(value) ?? value) : value);

/** @type {Record<string, (value: Value) => boolean>} */
const TYPES = {
  bool: (value) => typeof value === "boolean",
  int: isWhole,
  float: (value) => typeof value === "number",
  str: (value) => typeof value === "string",
  list: (value) => Array.isArray(value) && !Object.isFrozen(value),
  tuple: (value) => Array.isArray(value) && Object.isFrozen(value),
  dict: (value) => value instanceof Map,
};

/** @type {Record<string, Callable>} */
export const BUILT_INS = {
  bool: taking("x", isTrue),
  int: taking("x", (x) =>
    typeof x === "string" ? BigInt(asIndex(parsed(x))) : call(MATH.trunc, [x]),
  ),
  float: taking("x", (x) => asFloat(parsed(x))),
  str: taking("x", str),
  repr: taking("x", repr),
  list: taking("items?", (items = []) => itemsOf(items)),
  tuple: taking("items?", (items = []) => tuple(itemsOf(items))),
  set: taking("items?", (items = []) => [
    ...new Map(itemsOf(items).map((item) => [repr(item), item])).values(),
  ]),
  ord: taking("c", (letter) => BigInt(asText(letter).codePointAt(0) ?? asIndex(letter))),
  dict: ([pairs = []], named) =>
    new Map([...(pairs instanceof Map ? pairs : itemsOf(pairs)), ...named]),
  type: taking("x", (x) => BUILT_INS[Object.keys(TYPES).find((name) => TYPES[name](x)) ?? "type"]),
  isinstance: taking("x type", (x, type) =>
    Object.keys(TYPES).some((name) => [type].flat().includes(BUILT_INS[name]) && TYPES[name](x)),
  ),
  len: taking("items", (items) => BigInt(itemsOf(items).length)),
  abs: taking("x", (x) =>
    isWhole(x) ? UNARY[Number(x) < 0 ? "USub" : "UAdd"](x) : Math.abs(asFloat(x)),
  ),
  round: taking("number ndigits?", round),
  divmod: taking("a b", (a, b) => tuple([BINARY.FloorDiv(a, b), BINARY.Mod(a, b)])),
  min: extreme(false),
  max: extreme(true),
  sum: taking("items start?", (items, start = 0n) =>
    itemsOf(items).reduce((total, item) => BINARY.Add(total, item), start),
  ),
  all: taking("items", (items) => itemsOf(items).every(isTrue)),
  any: taking("items", (items) => itemsOf(items).some(isTrue)),
  range: taking("start stop? step?", range),
  sorted: taking("items key? reverse?", sorted),
  reversed: taking("items", (items) => itemsOf(items).reverse()),
  enumerate: taking("items start?", (items, start = 0n) =>
    itemsOf(items).map((item, i) => tuple([BINARY.Add(start, BigInt(i)), item])),
  ),
  zip,
  map: ([change, ...lists]) => zip(lists).map((values) => call(change, values)),
  filter: taking("test items", (test, items) =>
    itemsOf(items).filter((item) => isTrue(test === null ? item : call(test, [item]))),
  ),
};
