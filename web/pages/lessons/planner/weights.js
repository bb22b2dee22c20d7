// Q and R, with the gains and the poles that follow. Where the code has them as plain lists, the
// page's boxes and those lists are one.
import { usualWeights } from "furiko/challenge";

/** @import { Course } from "furiko/challenge" */

/**
 * @typedef {object} Tuning
 * @property {Course["rig"]} rig
 * @property {{ Q: number[], R: number[] }} weights
 * @property {boolean} isLinked Whether the code has both lists.
 * @property {import("furiko/analysis").Regulator} regulator
 */

export const RANGES = { Q: { min: 0, max: 1e12 }, R: { min: 1e-12, max: 1e12 } };

/**
 * Where the code says `const Q = [1, 2]`, with this many numbers that are allowed.
 * @type {(code: string, name: "Q" | "R", count: number) => { values: number[], from: number, to: number } | undefined}
 */
export function findList(code, name, count) {
  const match = new RegExp(`^((?:const|let|var) +${name} *= *\\[)([-+\\d.eE,\\s]*)\\]`, "m").exec(
    code,
  );
  if (!match) return undefined;
  const values = match[2].replace(/,\s*$/, "").split(",").map(parseFloat);
  const { min, max } = RANGES[name];
  if (values.length !== count || !values.every((value) => value >= min && value <= max))
    return undefined;
  const from = match.index + match[1].length;
  return { values, from, to: from + match[2].length };
}

/**
 * @param {Course} course
 * @param {string} code
 * @param {Tuning} [old] Its weights stand for a list that the code lacks.
 * @returns {Tuning}
 */
export function tuningOf(course, code, old) {
  const { rig } = course;
  const usual = () => {
    const { q, r } = usualWeights(course);
    return { Q: q, R: r };
  };
  const { Q, R } = old?.rig === rig ? old.weights : usual();
  const lists = [findList(code, "Q", Q.length), findList(code, "R", R.length)];
  const weights = { Q: lists[0]?.values ?? Q, R: lists[1]?.values ?? R };
  let regulator;
  try {
    regulator = course.regulator(weights.Q, weights.R);
  } catch {
    // There are no finite gains.
    regulator = { k: [], open: old?.rig === rig ? old.regulator.open : [], closed: [] };
  }
  return { rig, weights, isLinked: lists.every(Boolean), regulator };
}
