// Put a column on a common scale. A scaling is { centre, spread }, and x becomes (x − centre) / spread.

import { max, min, sum } from "../builtins.mjs";
import { dot, norm, scale } from "../numerics/vectors.mjs";

export const UNSCALED = Object.freeze({ centre: 0, spread: 1 });

/** The weighted mean and population standard deviation. */
export function moments(column, weights) {
  if (min(column) === max(column)) return { mean: column[0], deviation: 0 };
  const shares = scale(1 / sum(weights), weights);
  const mean = dot(shares, column);
  return { mean, deviation: norm(column.map((x, i) => Math.sqrt(shares[i]) * (x - mean))) };
}

export function standardScaling(column, weights) {
  if (isIndicator(column)) return UNSCALED;
  const { mean, deviation } = moments(column, weights);
  return { centre: mean, spread: deviation || 1 };
}

/** Send the smallest value to −1 and the largest to 1. */
export function rangeScaling(column) {
  if (isIndicator(column)) return UNSCALED;
  const [low, high] = [min(column), max(column)];
  return { centre: low / 2 + high / 2, spread: high / 2 - low / 2 || 1 };
}

export const isIndicator = (column) => column.every((x) => x === 0 || x === 1);

export const rescale = (column, { centre, spread }) => column.map((x) => (x - centre) / spread);

/** An intercept and weights for scaled columns, rewritten to give the same scores on raw ones. */
export function unscale([intercept, ...scaled], scalings) {
  const weights = scaled.map((w, j) => w / scalings[j].spread);
  const centres = scalings.map(({ centre }) => centre);
  return [intercept - dot(weights, centres), ...weights];
}
