// Python's three ways to put a value into text: %, str.format and f-strings.
import { asFloat, checkLength, isNumeric, repr, str, withLongExponent } from "./values.js";

/** @import { Dict, Value } from "./values.js" */

/** As `toFixed`, but an exact half goes to the even digit. @type {(value: number, digits: number) => string} */
export function fixed(value, digits) {
  const [, kept] = RegExp(`^(.*\\.\\d{${digits}})50*$`).exec(value.toFixed(100)) ?? [];
  return kept && /[02468]\.?$/.test(kept) ? kept.replace(/\.$/, "") : value.toFixed(digits);
}

/** @type {(value: number, digits: number) => string} */
function general(value, digits) {
  const [mantissa, exponent] = value.toExponential(digits - 1).split("e");
  if (Number(exponent) >= -4 && Number(exponent) < digits) {
    return String(Number(fixed(value, digits - 1 - Number(exponent))));
  }
  return withLongExponent(`${Number(mantissa)}e${exponent}`);
}

/**
 * @param {Value} value
 * @param {string} specification Such as ".3f" or "02d".
 */
export function formatted(value, specification) {
  const parts = /^(\+?)(0?)(\d{0,2})(?:\.(\d\d?))?([defgs]?)$/.exec(specification);
  if (!parts) throw new Error(`the format "${specification}" is not read`);
  const [, plus, zero, width, precision, type] = parts;
  if (type === "s" || (!type && !isNumeric(value))) {
    return str(value)
      .slice(0, precision ? Number(precision) : undefined)
      .padEnd(Number(width));
  }
  const [number, digits] = [asFloat(value), Number(precision ?? 6)];
  let text = str(value);
  if (type === "d") text = String(BigInt(Math.trunc(number)));
  else if (type === "f") text = fixed(number, digits);
  else if (type === "e") text = withLongExponent(number.toExponential(digits));
  else if (type === "g" || precision) text = general(number, digits || 1);
  const [sign, rest] = text.startsWith("-") ? ["-", text.slice(1)] : [plus, text];
  return zero
    ? sign + rest.padStart(Number(width) - sign.length, "0")
    : (sign + rest).padStart(Number(width));
}

/**
 * @param {string} template
 * @param {RegExp} field
 * @param {(...parts: string[]) => string} fill
 */
function filled(template, field, fill) {
  let length = 0;
  return template.replace(field, (...parts) => {
    const text = fill(...parts);
    checkLength((length += text.length));
    return text;
  });
}

/** @type {(value: Value | undefined) => Value} */
function given(value) {
  if (value === undefined) throw new Error("a format has too few values");
  return value;
}

/** `template % values`. @type {(template: string, values: Value) => string} */
export function percentFormat(template, values) {
  const left = Array.isArray(values) && Object.isFrozen(values) ? [...values] : [values];
  const text = filled(template, /%([^a-z%]{0,9})([a-z%])/g, (_, flags, type) => {
    if (type === "%") return "%";
    const value = given(left.shift());
    if (type === "s") return formatted(value, "s").padStart(Number(flags) || 0);
    return type === "r" ? repr(value) : formatted(value, flags + type.replace("i", "d"));
  });
  if (left.length) throw new Error("a format has too many values");
  return text;
}

/** `template.format(…)`. @type {(template: string, values: Value[], named: Dict) => string} */
export function braceFormat(template, values, named) {
  let next = 0;
  return filled(template, /\{\{|\}\}|\{([^{}:]*):?([^{}]{0,9})\}/g, (all, name, specification) => {
    if (name === undefined) return all[0];
    const value = /^\d*$/.test(name) ? values[name ? Number(name) : next++] : named.get(name);
    return formatted(given(value), specification);
  });
}
