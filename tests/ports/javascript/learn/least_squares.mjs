// Least squares as a classifier: fit a straight line to the labels 0 and 1, and cut it at ½.

import { filled } from "../builtins.mjs";
import { cholesky, solve } from "../numerics/cholesky.mjs";
import { weightedOuterSum, weightedSum } from "../numerics/matrices.mjs";
import { toRaw, whiten } from "./conditioning.mjs";

/** The θ = (b, w) that minimises Σ (w·x + b − y)². */
export function leastSquares(rows, targets) {
  const white = whiten(rows);
  const factor = cholesky(weightedOuterSum(white.rows, filled(rows.length, 1)));
  return toRaw(white, solve(factor, weightedSum(white.rows, targets)));
}

export function leastSquaresClassifier(rows, labels) {
  const [intercept, ...weights] = leastSquares(rows, labels);
  return { weights, bias: intercept - 0.5 };
}
