// Softmax regression for K classes. The unknowns are θ₁ … θ_{K−1}, end to end, with θ₀ = 0.

import { filled, range, sum } from "../builtins.mjs";
import {
  addDiagonal,
  joinBlocks,
  times,
  transpose,
  weightedOuterSum,
  weightedSum,
} from "../numerics/matrices.mjs";
import { weightedFactor } from "../numerics/orthogonal.mjs";
import { logSumExp, softmax } from "../numerics/sigmoid.mjs";
import { add, dot, multiply, scale, subtract } from "../numerics/vectors.mjs";

/** θ₀ … θ_{K−1}, one row each. */
export function byClass(theta, width) {
  return [
    filled(width, 0),
    ...range(0, theta.length, width).map((start) => theta.slice(start, start + width)),
  ];
}

/** The same probabilities, from weights that sum to zero over the classes. */
export function centred(thetas) {
  const mean = weightedSum(thetas, filled(thetas.length, 1 / thetas.length));
  return thetas.map((theta) => subtract(theta, mean));
}

/** z₀ … z_{K−1} for each row. Any offsets are laid out class by class, from class 1. */
export function scores(theta, { rows, penalties, offsets }) {
  const [, ...thetas] = byClass(theta, penalties.length);
  const z = thetas.flatMap((thetaK) => times(rows, thetaK));
  return transpose(byClass(offsets ? add(z, offsets) : z, rows.length));
}

/** −log p_y. */
export const loss = (scores, label) => logSumExp(scores.map((z) => z - scores[label]));

/** 1 − pₖ, in a form that cannot cancel. */
export const complement = (p, k) => (p[k] < 0.5 ? 1 - p[k] : sum(p.filter((_, m) => m !== k)));

/** pₖ − [y = k], for each class k. */
export const errorsOf = (p, label) => p.map((pK, k) => (k === label ? -complement(p, k) : pK));

export function cost(theta, problem) {
  const { labels, weights, penalties } = problem;
  const thetas = byClass(theta, penalties.length);
  const losses = scores(theta, problem).map((z, i) => loss(z, labels[i]));
  const penalty = sum(centred(thetas).map((thetaK) => dot(multiply(penalties, thetaK), thetaK)));
  return dot(weights, losses) + penalty / 2;
}

/** For each class, Σ c (pₖ − [y = k]) x + λ(θₖ − θ̄). */
export function gradient(theta, problem) {
  const { rows, labels, weights, penalties } = problem;
  const thetas = byClass(theta, penalties.length);
  const errors = scores(theta, problem).map((z, i) => scale(weights[i], errorsOf(softmax(z), labels[i])));
  const [columns, shifted] = [transpose(errors), centred(thetas)];
  return range(1, thetas.length).flatMap((k) =>
    add(weightedSum(rows, columns[k]), multiply(penalties, shifted[k])),
  );
}

/** For each pair of classes, Σ c pₖ([k = m] − pₘ) xxᵀ + ([k = m] − 1/K) diag(λ). */
export function hessian(theta, problem) {
  const { rows, weights, penalties } = problem;
  const thetas = byClass(theta, penalties.length);
  const probabilities = scores(theta, problem).map(softmax);

  function block(k, m) {
    const covariances = probabilities.map((p) => p[k] * (k === m ? complement(p, k) : -p[m]));
    const diagonal = scale((k === m ? 1 : 0) - 1 / thetas.length, penalties);
    return addDiagonal(weightedOuterSum(rows, multiply(weights, covariances)), diagonal);
  }

  return joinBlocks(range(1, thetas.length).map((k) => range(1, k + 1).map((m) => block(k, m))));
}

/** The factor of Σ c Σₖ pₖ ggᵀ, where g is the row's gradient if its label were k. */
export function hessianFactor(theta, problem) {
  const { rows, weights } = problem;
  const probabilities = scores(theta, problem).map(softmax);
  const gradientOf = (x, errors) => errors.slice(1).flatMap((error) => scale(error, x));
  const gradients = probabilities.flatMap((p, i) => p.map((_, k) => gradientOf(rows[i], errorsOf(p, k))));
  const shares = probabilities.flatMap((p, i) => scale(weights[i], p));
  return weightedFactor(gradients, shares);
}

export function objective(problem) {
  return {
    value: (theta) => cost(theta, problem),
    gradient: (theta) => gradient(theta, problem),
    hessian: (theta) => hessian(theta, problem),
    floor: 0,
  };
}
