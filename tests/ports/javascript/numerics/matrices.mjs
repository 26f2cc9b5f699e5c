// A matrix is an array of its rows.

import { range } from "../builtins.mjs";
import { dot, multiply } from "./vectors.mjs";

export function transpose(matrix) {
  return matrix.length === 0 ? [] : matrix[0].map((_, j) => matrix.map((row) => row[j]));
}

export function identity(size) {
  return range(0, size).map((i) => range(0, size).map((j) => (i === j ? 1 : 0)));
}

/** A + diag(d). */
export function addDiagonal(matrix, diagonal) {
  return matrix.map((row, i) => row.map((entry, j) => (i === j ? entry + diagonal[j] : entry)));
}

/** Av. */
export const times = (matrix, v) => matrix.map((row) => dot(row, v));

/** Xᵀw. */
export const weightedSum = (rows, weights) => times(transpose(rows), weights);

/** XᵀWX, from its lower triangle. */
export function weightedOuterSum(rows, weights) {
  const columns = transpose(rows);
  const lower = columns.map((column, j) => times(columns.slice(0, j + 1), multiply(column, weights)));
  return lower.map((row, j) => row.concat(lower.slice(j + 1).map((later) => later[j])));
}

/** One symmetric matrix from the lower triangle of a grid of symmetric blocks. */
export function joinBlocks(lower) {
  return lower.flatMap((left, k) => {
    const blocks = [...left, ...lower.slice(k + 1).map((later) => later[k])];
    return blocks[0].map((_, j) => blocks.flatMap((block) => block[j]));
  });
}
