// Numbers as a textbook prints them.

const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";

/** @param {string | number} value */
export const withMinus = (value) => String(value).replace("-", "−");

/** @type {(value: string | number, unit?: string) => string} Only the degree sign takes no space. */
export const withUnit = (value, unit = "") =>
  `${withMinus(value)}${unit === "°" ? "" : " "}${unit}`.trim();

/** @param {number} exponent */
export const powerOfTen = (exponent) =>
  `10${String(exponent).replace(/./g, (digit) => SUPERSCRIPTS[Number(digit)] ?? "⁻")}`;

/** @type {(value: number, decimals: number) => string} */
export const fixed = (value, decimals) =>
  withMinus(value.toFixed(decimals).replace(/^-(?=[0.]+$)/, ""));

/** To a few significant digits, with a power of ten where that is shorter. */
export function significant(/** @type {number} */ value, digits = 2) {
  if (value === 0) return "0";
  const [mantissa, exponent] = value.toExponential(digits - 1).split("e");
  const power = Number(exponent);
  if (power < -4 || power > 4) return `${withMinus(mantissa)}×${powerOfTen(power)}`;
  return fixed(Number(`${mantissa}e${power}`), Math.max(0, digits - 1 - power));
}

/** A share as a signed percentage. */
export const signedPercent = (/** @type {number} */ share, digits = 2) =>
  `${share > 0 ? "+" : ""}${significant(100 * share, digits)}\u00a0%`;
