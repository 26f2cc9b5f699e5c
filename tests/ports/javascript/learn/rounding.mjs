// The hinge objective of a hyperplane as it will be used: in the raw units, and in floating point.

import { max, min, positions, sum } from "../builtins.mjs";
import { EPSILON, argmax, dot, scale } from "../numerics/vectors.mjs";
import { score } from "./hyperplane.mjs";

export const STRETCHES = [0, 1e-14, 1e-12, 1e-10, 1e-8, 3e-7, 1e-3];
export const SAME_SCORE = 1e-7;

/** Each row's y × score, less what rounding may have added to it. */
export function sureMargins(plane, rows, signs) {
  const sizes = { weights: plane.weights.map(Math.abs), bias: Math.abs(plane.bias) };
  return rows.map((x, i) => signs[i] * score(plane, x) - EPSILON * score(sizes, x.map(Math.abs)));
}

/** The stretch of the plane with the least (penalty / 2) ‖w‖² + Σ cost × hinge, and that objective. */
export function clearOfRounding(plane, rows, signs, costs, penalty) {
  const margins = sureMargins(plane, rows, signs);
  const size = dot(scale(penalty / 2, plane.weights), plane.weights);

  function objective(t) {
    const short = positions(margins, (m) => !(t * m >= 1));
    return t * t * size + sum(short.map((i) => costs[i] * (1 - t * margins[i])));
  }

  const best = 1 + STRETCHES[argmax(STRETCHES.map((stretch) => -objective(1 + stretch)))];
  return {
    plane: { weights: scale(best, plane.weights), bias: best * plane.bias },
    objective: objective(best),
  };
}

/** The share of the objective that may be in error, given the solver's value and its share in doubt. */
export function relativeGap(objective, solved, optimality) {
  if (!(0 < objective && objective < Infinity && optimality < 1)) return 1;
  return Math.abs(1 - (solved * (1 - optimality)) / objective);
}

/** An optimum can be w = 0. Make it exactly so, or rounding would rank the rows. */
export function flattened(plane, rows) {
  const scores = rows.map((x) => score(plane, x));
  if (!(max(scores) - min(scores) < SAME_SCORE)) return plane;
  return { weights: plane.weights.map(() => 0), bias: Number(scores[0].toFixed(6)) };
}
