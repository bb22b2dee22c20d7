// The rows of a report's tables, as English text.
import { rounded } from "./fitted-rig.js";

/** @import { FitNumber, Reading } from "./types.js" */

/** Those that differ from the rig file's field. @type {Record<string, string>} */
const NAMES = {
  damping: "viscous friction",
  friction: "dry friction",
  springRest: "spring's rest",
  torqueConstant: "torque constant",
  lag: "lag of the inputs",
};

/** With an exponent if `size` is small. @type {(value: number, size?: number) => string} */
const written = (value, size = value) =>
  (value !== 0 && Math.abs(size) < 1e-3 ? value.toExponential() : `${value}`).replaceAll("-", "−");

/**
 * The value has no more digits than its uncertainty warrants.
 * @param {FitNumber} row
 */
export function describeNumber({ part, quantity, axis, unit, guess, value, uncertainty, shown }) {
  const step = 10 ** (Math.floor(Math.log10(uncertainty || 1e-12)) - 1);
  return {
    name: [part && `${part}:`, NAMES[quantity] ?? quantity, axis].filter(Boolean).join(" "),
    guess: written(rounded(guess, 4)),
    value: written(rounded(Math.round(value / step) * step)),
    uncertainty: written(uncertainty, Math.max(uncertainty, Math.abs(value))),
    unit,
    shown,
  };
}

/**
 * Such as "deg, reversed, zero at 180".
 * @param {Reading} reading
 */
export function describeReading({ role, unit, scale, zeros, absolute, wraps }) {
  const places = [...new Set(zeros.map((zero) => written(rounded(zero, 5))))];
  return [
    unit === "counts" ? `${written(rounded(Math.abs(scale), 5))} of the SI unit` : unit,
    scale < 0 && "reversed",
    role !== "time" && zeros.some((zero) => zero !== 0) && `zero at ${places.join(" and ")}`,
    absolute && "an absolute angle",
    wraps && "wraps round",
  ]
    .filter(Boolean)
    .join(", ");
}
