// A matrix is an array of its rows.

import { range } from "../builtins.mjs";
import { add, dot, multiply } from "./vectors.mjs";

export const BLOCK = 500;

const blockOf = (values, k) => values.slice(k * BLOCK, (k + 1) * BLOCK);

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
export const weightedSum = (rows, weights) => blockedSum(columnBlocks(rows), weights);

/** XᵀWX. */
export const weightedOuterSum = (rows, weights) => blockedOuterSum(columnBlocks(rows), weights);

/** The columns of each BLOCK rows in turn. */
export function columnBlocks(rows) {
  return range(0, Math.ceil(rows.length / BLOCK)).map((k) => transpose(blockOf(rows, k)));
}

/** Xᵀw, from the `columnBlocks` of X. */
export function blockedSum(blocks, weights) {
  return blocks.map((columns, k) => times(columns, blockOf(weights, k))).reduce(add);
}

/** XᵀWX, from the `columnBlocks` of X. Only its lower triangle is computed. */
export function blockedOuterSum(blocks, weights) {
  const parts = blocks.map((columns, k) => {
    const blockWeights = blockOf(weights, k);
    return columns.map((column, j) => times(columns.slice(0, j + 1), multiply(column, blockWeights)));
  });
  const lower = parts.reduce((total, part) => total.map((row, j) => add(row, part[j])));
  return lower.map((row, j) => row.concat(lower.slice(j + 1).map((later) => later[j])));
}

/** One symmetric matrix from the lower triangle of a grid of symmetric blocks. */
export function joinBlocks(lower) {
  return lower.flatMap((left, k) => {
    const blocks = [...left, ...lower.slice(k + 1).map((later) => later[k])];
    return blocks[0].map((_, j) => blocks.flatMap((block) => block[j]));
  });
}
