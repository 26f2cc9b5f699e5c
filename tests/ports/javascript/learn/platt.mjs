// Platt's method: p(y = 1 | z) = sigmoid(a + bz), fitted to labels that are moved a little towards ½.

import { subtract } from "../numerics/vectors.mjs";
import { METHODS, minimize } from "../optimize/minimize.mjs";
import { classTotals } from "./inference.mjs";
import { makeProblem, objective } from "./logistic.mjs";
import { moments, rescale, unscale } from "./scaling.mjs";

/** Each row twice: with its own label, and then with the other. */
export function smoothedProblem(rows, labels, weights, l2) {
  const totals = classTotals(labels, weights);
  const moved = weights.map((c, i) => c / (totals[labels[i]] + 2));
  const opposite = labels.map((y) => 1 - y);
  return makeProblem(rows.concat(rows), labels.concat(opposite), subtract(weights, moved).concat(moved), l2);
}

/** [a, b]. */
export function fitPlatt(scores, labels, weights) {
  const { mean, deviation } = moments(scores, weights);
  const scaling = { centre: mean, spread: deviation || 1 };
  const rows = rescale(scores, scaling).map((z) => [1, z]);
  const l2 = deviation === 0 ? 1 : 0; // any slope suits equal scores; a penalty chooses 0
  const { state } = minimize(objective(smoothedProblem(rows, labels, weights, l2)), [0, 0], METHODS.newton);
  return unscale(state.point.theta, [scaling]);
}
