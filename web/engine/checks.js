// Release builds of Embind turn a wrong value into NaN without a word, so every value is checked
// here first. Each error names the value's place, the value and what is allowed.

/** @typedef {{ min: number, max: number, unit?: string, whole?: boolean }} Range */

const LONGEST_QUOTE = 60;

/** @param {unknown} value */
function quoted(value) {
  let text;
  if (typeof value === "string") text = JSON.stringify(value);
  else if (Array.isArray(value)) text = `[${value.slice(0, 9).map(brief).join(", ")}]`;
  else text = brief(value);
  return text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text;
}

/** @param {unknown} value */
const brief = (value) =>
  Object(value) === value ? `a value of type ${typeof value}` : String(value);

/**
 * @param {string} name
 * @param {unknown} value
 * @param {string} allowed
 */
export const refusal = (name, value, allowed) =>
  new Error(`${name} must be ${allowed}, not ${quoted(value)}.`);

/**
 * @param {string} name
 * @param {unknown} value
 * @param {Range} range
 */
export function checkNumber(name, value, { min, max, unit, whole }) {
  const isInRange = typeof value === "number" && value >= min && value <= max;
  if (isInRange && (!whole || Number.isInteger(value))) return value;
  const kind = whole ? "a whole number" : "a number";
  throw refusal(name, value, `${kind} from ${min} to ${max}${unit ? ` ${unit}` : ""}`);
}

/**
 * @param {string} name
 * @param {unknown} value
 * @param {readonly string[]} choices
 */
export function checkChoice(name, value, choices) {
  if (typeof value === "string" && choices.includes(value)) return value;
  throw refusal(name, value, `one of ${choices.join(", ")}`);
}

/**
 * An object with no names but these.
 * @param {string} name
 * @param {unknown} value
 * @param {readonly string[]} names
 */
export function checkRecord(name, value, names) {
  if (typeof value !== "object" || value === null || Symbol.iterator in value) {
    throw refusal(name, value, `an object with any of ${names.join(", ")}`);
  }
  const record = /** @type {Record<string, unknown>} */ (value);
  const unknown = Object.keys(record).find((key) => !names.includes(key));
  if (unknown === undefined) return record;
  throw new Error(
    `${quoted(unknown)} (given as ${quoted(record[unknown])}) is unknown in ${name}; ` +
      `the names are ${names.join(", ")}.`,
  );
}

/**
 * A list with one number for each label.
 * @param {string} name
 * @param {unknown} value
 * @param {readonly string[]} labels
 * @param {(index: number) => Range} rangeOf
 */
export function checkList(name, value, labels, rangeOf) {
  const list = /** @type {ArrayLike<unknown> | null} */ (value);
  if (typeof list !== "object" || list?.length !== labels.length) {
    throw refusal(
      name,
      value,
      `${labels.length === 1 ? "a list of one number" : `${labels.length} numbers`} (${labels.join(", ")})`,
    );
  }
  return labels.map((label, i) => checkNumber(`${name}[${i}] (${label})`, list[i], rangeOf(i)));
}
