// The guess with the fit's numbers in place of its own.
import { checkRigFile } from "../../engine/rig-file.js";

/** @import { RigFile } from "../../engine/rig-file.js" */

const DIGITS = 6;

/** @param {number} value */
export const rounded = (value, digits = DIGITS) => Number(value.toPrecision(digits)) + 0;

/** Each to the last digit of the largest, which clears what rounding left of a zero. @param {number[]} values */
function roundedTogether(values) {
  const largest = Math.max(...values.map(Math.abs), 1e-30);
  const step = 10 ** (Math.floor(Math.log10(largest)) + 1 - DIGITS);
  return values.map((value) => rounded(Math.round(value / step) * step));
}

/** @type {(numbers: Record<string, number>) => Record<string, number>} */
const roundedEach = (numbers) =>
  Object.fromEntries(Object.entries(numbers).map(([name, value]) => [name, rounded(value)]));

/**
 * @param {RigFile} guess
 * @param {any} result Of cpp/bindings/fit.cpp.
 */
export function fittedRig(guess, result) {
  const bodies = guess.bodies.map((body, i) => {
    const { mass, centre, inertia, joint } = result.bodies[i];
    // A point mass that stays one has only rounding for its inertia.
    const isPoint =
      inertia[0] + inertia[1] + inertia[2] < 1e-10 * mass * (1e-4 + Math.hypot(...centre) ** 2);
    return {
      ...body,
      mass: rounded(mass),
      centre: roundedTogether(centre),
      inertia: isPoint
        ? inertia.map(() => 0)
        : roundedTogether(inertia).map((entry, k) => (k < 3 ? Math.max(0, entry) : entry)),
      joint: body.joint && { ...body.joint, ...roundedEach(joint) },
    };
  });
  const motors = guess.motors.map((motor, i) =>
    motor.type === "voltage" ? { ...motor, ...roundedEach(result.motors[i]) } : motor,
  );
  return checkRigFile({ ...guess, bodies, motors });
}
