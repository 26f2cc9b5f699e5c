// Solve Ax = b by A = LLᵀ. A factor is { below, pivots }: L to the left of its diagonal, and the diagonal.

import { filled, positions, sum } from "../builtins.mjs";
import { addScaled, dot } from "./vectors.mjs";

export const ROUNDING = 1e-13;
export const HALF_THE_DIGITS = 1e-8;

/** The factor of a positive semidefinite matrix. A dependent column has the pivot 0. */
export function cholesky(matrix) {
  const factor = { below: [], pivots: [] };
  for (const [j, row] of matrix.entries()) {
    const left = solveLower(factor, row.slice(0, j));
    const unexplained = row[j] - dot(left, left);
    factor.below.push(left);
    factor.pivots.push(unexplained > ROUNDING * Math.abs(row[j]) ? Math.sqrt(unexplained) : 0);
  }
  return factor;
}

export const dependentColumns = (factor) => positions(factor.pivots, (pivot) => pivot === 0);

/** Whether every pivot has kept half its digits. */
export const isAccurate = (factor, matrix) =>
  factor.pivots.every((pivot, j) => pivot * pivot > HALF_THE_DIGITS * matrix[j][j]);

/** Solve Lx = b. */
export function solveLower({ below, pivots }, b) {
  const x = [];
  for (const [j, entry] of b.entries()) {
    x.push(pivots[j] === 0 ? 0 : (entry - dot(below[j], x)) / pivots[j]);
  }
  return x;
}

/** Solve Lᵀx = b. */
export function solveUpper({ below, pivots }, b) {
  const x = filled(b.length, 0);
  for (let j = x.length - 1; j >= 0; j--) {
    if (pivots[j] !== 0 && b[j] !== 0) {
      x[j] = b[j] / pivots[j];
      b = addScaled(b.slice(0, j), -x[j], below[j]);
    }
  }
  return x;
}

/** Solve Ax = b. The unknown of a dependent column is 0. */
export const solve = (factor, b) => solveUpper(factor, solveLower(factor, b));

export const logDeterminant = (factor) => 2 * sum(factor.pivots.map(Math.log));
