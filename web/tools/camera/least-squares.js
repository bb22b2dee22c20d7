// Levenberg–Marquardt for a handful of parameters, each of order one.

/** @typedef {(parameters: number[]) => number[]} Residuals */

const MAX_ITERATIONS = 40;
const DIFFERENCE_STEP = 1e-6;

/**
 * @param {Residuals} residuals
 * @param {number[]} start
 * @returns {{ parameters: number[], cost: number }} The cost is the sum of squared residuals.
 */
export function minimise(residuals, start) {
  let parameters = start;
  let errors = residuals(start);
  let damping = 1e-3;
  for (let iteration = 0; iteration < MAX_ITERATIONS && damping < 1e8; iteration++) {
    const columns = jacobianColumns(residuals, parameters);
    const downhill = columns.map((column) => -inner(column, errors));
    const step = solve(normalMatrix(columns, damping), downhill);
    const trial = parameters.map((value, i) => value + step[i]);
    const trialErrors = residuals(trial);
    if (sumOfSquares(trialErrors) < sumOfSquares(errors)) {
      [parameters, errors, damping] = [trial, trialErrors, damping / 10];
    } else {
      damping *= 10;
    }
    if (Math.hypot(...step) < 1e-8) break;
  }
  return { parameters, cost: sumOfSquares(errors) };
}

/**
 * Each parameter's standard deviation for unit noise in every residual: huge or infinite for one
 * that the residuals do not determine.
 * @param {Residuals} residuals
 * @param {number[]} parameters
 */
export function standardErrors(residuals, parameters) {
  const matrix = normalMatrix(jacobianColumns(residuals, parameters), 1e-13);
  return parameters.map((_, i) => {
    const unitVector = parameters.map((_, j) => Number(i === j));
    const variance = solve(matrix, unitVector)[i];
    return variance > 0 ? Math.sqrt(variance) : Infinity;
  });
}

/** @param {number[]} values */
export const sumOfSquares = (values) => inner(values, values);

/** @type {(a: number[], b: number[]) => number} */
const inner = (a, b) => a.reduce((sum, value, i) => sum + value * b[i], 0);

/**
 * @param {Residuals} residuals
 * @param {number[]} parameters
 */
function jacobianColumns(residuals, parameters) {
  return parameters.map((value, i) => {
    const ahead = residuals(parameters.with(i, value + DIFFERENCE_STEP));
    const behind = residuals(parameters.with(i, value - DIFFERENCE_STEP));
    return ahead.map((error, row) => (error - behind[row]) / (2 * DIFFERENCE_STEP));
  });
}

/**
 * JᵀJ, with `damping` times its largest entry added along the diagonal.
 * @param {number[][]} columns
 * @param {number} damping
 */
function normalMatrix(columns, damping) {
  const ridge = damping * Math.max(...columns.map(sumOfSquares));
  return columns.map((a, i) => columns.map((b, j) => inner(a, b) + (i === j ? ridge : 0)));
}

/**
 * Gauss–Jordan elimination. A positive definite matrix needs no pivoting.
 * @param {number[][]} matrix
 * @param {number[]} vector
 */
function solve(matrix, vector) {
  let rows = matrix.map((row, i) => [...row, vector[i]]);
  for (let i = 0; i < rows.length; i++) {
    const pivot = rows[i].map((value) => value / rows[i][i]);
    rows = rows.map((row, j) => (i === j ? pivot : row.map((x, k) => x - row[i] * pivot[k])));
  }
  return rows.map((row) => row[vector.length]);
}
