// Logistic regression. A problem is { rows, labels, weights, penalties }, and each row has a leading 1.
// It may also have `offsets`: a known part of each score, which is not fitted.

import { filled, sum } from "../builtins.mjs";
import { addDiagonal, weightedOuterSum, weightedSum } from "../numerics/matrices.mjs";
import { sigmoid, sigmoidDerivative, softplus } from "../numerics/sigmoid.mjs";
import { add, dot, multiply } from "../numerics/vectors.mjs";

/** The problem with the penalty l2 on every entry of θ but the intercept. */
export function makeProblem(rows, labels, weights = filled(rows.length, 1), l2 = 0) {
  return { rows, labels, weights, penalties: [0, ...filled(rows[0].length - 1, l2)] };
}

export const hypothesis = (theta, row) => sigmoid(dot(theta, row));

/** Xθ, plus any offsets. */
export const scores = (theta, { rows, offsets }) => rows.map((x, i) => dot(theta, x) + (offsets?.[i] ?? 0));

/** −log h if y = 1, and −log(1 − h) if y = 0. */
export const loss = (score, label) => softplus(label === 1 ? -score : score);

/** h − y, in a form that cannot cancel. */
export const error = (score, label) => (label === 1 ? -sigmoid(-score) : sigmoid(score));

export function logLikelihood(theta, problem) {
  const losses = scores(theta, problem).map((score, i) => loss(score, problem.labels[i]));
  return -dot(problem.weights, losses);
}

export const likelihood = (theta, problem) => Math.exp(logLikelihood(theta, problem));

/** −ℓ(θ) + ½ Σ λⱼθⱼ². */
export function cost(theta, problem) {
  return -logLikelihood(theta, problem) + dot(multiply(problem.penalties, theta), theta) / 2;
}

/** Σ c (h − y) x + λθ. */
export function gradient(theta, problem) {
  const { rows, labels, weights, penalties } = problem;
  const errors = scores(theta, problem).map((score, i) => error(score, labels[i]));
  return add(weightedSum(rows, multiply(weights, errors)), multiply(penalties, theta));
}

/** Σ c h(1 − h) xxᵀ + diag(λ). */
export function hessian(theta, problem) {
  const { rows, weights, penalties } = problem;
  const variances = scores(theta, problem).map(sigmoidDerivative);
  return addDiagonal(weightedOuterSum(rows, multiply(weights, variances)), penalties);
}

export function objective(problem) {
  return {
    value: (theta) => cost(theta, problem),
    gradient: (theta) => gradient(theta, problem),
    hessian: (theta) => hessian(theta, problem),
    floor: 0,
  };
}

/** Σ log(1 + exp(−y θ·x)), for labels ±1. */
export const signedCost = (theta, rows, signs) =>
  sum(rows.map((x, i) => softplus(-signs[i] * dot(theta, x))));

/** −Σ g(−y θ·x) y x, for labels ±1. */
export function signedGradient(theta, rows, signs) {
  const pulls = rows.map((x, i) => -signs[i] * sigmoid(-signs[i] * dot(theta, x)));
  return weightedSum(rows, pulls);
}
