// Learning when only some positives are labelled, each with the same probability α.

import { positions, sum } from "../builtins.mjs";
import { cholesky, solve } from "../numerics/cholesky.mjs";
import { times } from "../numerics/matrices.mjs";
import { logit, sigmoid, sigmoidDerivative } from "../numerics/sigmoid.mjs";
import { add, dot, multiply } from "../numerics/vectors.mjs";
import * as logistic from "./logistic.mjs";

/** α as the mean of h(x) over the labelled rows. From a single row its `stdError` is null. */
export function labelFrequency(predictions, labels, weights) {
  const known = positions(labels, (y) => y === 1);
  const values = known.map((i) => predictions[i]);
  const counts = known.map((i) => weights[i]);
  const [total, labelled] = [sum(counts), known.length];
  const alpha = dot(counts, values) / total;
  if (labelled === 1) return { alpha, stdError: null, labelled };
  const deviations = values.map((h, i) => (counts[i] / total) * (h - alpha));
  return { alpha, stdError: Math.sqrt((dot(deviations, deviations) * labelled) / (labelled - 1)), labelled };
}

/** The standard error of α, from the mean and the fit of h. Each set of rows is { scores, labels, weights }. */
export function fullStdError(training, held, crossFitted) {
  const labelled = dot(held.weights, held.labels);
  const shares = held.weights.map((weight, i) => (weight * held.labels[i]) / labelled);
  const alpha = dot(shares, held.scores.map(sigmoid));
  const throughMean = held.scores.map((z, i) => (held.labels[i] * (sigmoid(z) - alpha)) / labelled);
  const slopes = multiply(shares, held.scores.map(sigmoidDerivative));
  const throughFit = fitInfluences(training, [sum(slopes), dot(slopes, held.scores)]);
  const influences = crossFitted ? add(throughFit, throughMean) : [...throughFit, ...throughMean];
  const weights = crossFitted ? training.weights : [...training.weights, ...held.weights];
  return Math.sqrt(dot(weights, multiply(influences, influences)));
}

/** How far each row moves α by moving the fit, taken as the logistic regression g(a + bz) on its own score. */
export function fitInfluences({ scores, labels, weights }, gradient) {
  const rows = scores.map((z) => [1, z]);
  const residuals = scores.map((z, i) => -logistic.error(z, labels[i]));
  const penalty = Math.max(0, dot(multiply(weights, residuals), scores));
  const hessian = logistic.hessian([0, 1], { rows, labels, weights, penalties: [0, penalty] });
  return multiply(residuals, times(rows, solve(cholesky(hessian), gradient)));
}

export const correctedProbability = (h, alpha) => Math.min(h / alpha, 1);

/** What to add to a logistic model's intercept, so that its boundary is where h(x) / α = ½. */
export const interceptShift = (alpha) => -logit(alpha / 2);
