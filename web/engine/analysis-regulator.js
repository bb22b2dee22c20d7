// Checks the matrices of an LQR for cpp/analysis/design.hpp.
import { checkNumber, refusal } from "./checks.js";

/**
 * @typedef {object} Regulator
 * @property {number[][]} k u = −k x
 * @property {{ re: number, im: number }[]} open Poles, in 1/s.
 * @property {{ re: number, im: number }[]} closed
 */

/** `kMostValues` of cpp/maths/matrix.hpp. */
const SIZE = { min: 1, max: 24, whole: true };
const ENTRY = { min: -1e12, max: 1e12 };

/** @type {(name: string, rows: any[], height: number, width: number) => number[][]} */
function checkRows(name, rows, height, width) {
  /** @type {(list: unknown, length: number) => boolean} */
  const has = (list, length) => Array.isArray(list) && list.length === length;
  if (!has(rows, height) || !Array.from(rows).every((row) => has(row, width))) {
    throw refusal(name, rows, `${height} rows of ${width} numbers`);
  }
  return rows.map((row, i) =>
    Array.from(row, (entry, j) => checkNumber(`${name}[${i}][${j}]`, entry, ENTRY)),
  );
}

/**
 * From a diagonal or rows; one number serves where there is one entry.
 * @type {(name: string, given: unknown, size: number, least: number) => number[][]}
 */
function checkWeights(name, given, size, least) {
  const list = typeof given === "number" ? [given] : given;
  if (!Array.isArray(list) || list.length !== size) {
    throw refusal(name, given, `a list of ${size}: the diagonal, or the rows`);
  }
  const isDiagonal = !Array.isArray(list[0]);
  const rows = isDiagonal
    ? Array.from(list, (entry, i) => Array.from(list, (_, j) => (i === j ? entry : 0)))
    : checkRows(name, list, size, size);
  rows.forEach((row, i) => {
    checkNumber(`${name}[${i}]${isDiagonal ? "" : `[${i}]`}`, row[i], { ...ENTRY, min: least });
    if (row.some((entry, j) => entry !== rows[j][i])) throw new Error(`${name} must be symmetric.`);
  });
  return rows;
}

/**
 * @param {(problem: object) => Regulator} solve
 * @param {{ a: number[][], b: number[][] }} model
 * @param {{ q: unknown, r: unknown, period: number }} weights
 * @returns {Regulator}
 */
export function designRegulator(solve, { a, b }, { q, r, period }) {
  const states = checkNumber("the number of states", a?.length, SIZE);
  const inputs = checkNumber("the number of inputs", b?.[0]?.length, SIZE);
  const regulator = solve({
    a: checkRows("A", a, states, states),
    b: checkRows("B", b, states, inputs),
    q: checkWeights("Q", q, states, 0),
    r: checkWeights("R", r, inputs, 1e-12),
    period: checkNumber("period", period, { min: 1e-6, max: 1, unit: "s" }),
  });
  const { k, open, closed } = regulator;
  const numbers = [...k.flat(), ...[...open, ...closed].flatMap(Object.values)];
  if (!numbers.every(Number.isFinite)) throw new Error("These Q and R give no finite gains.");
  return regulator;
}
