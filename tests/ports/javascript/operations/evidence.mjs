// The certificate in the reply of each `fit_` operation, and the measures behind it.

import { filled, max, sum } from "../builtins.mjs";
import * as firth from "../learn/firth.mjs";
import { score, withConstant } from "../learn/hyperplane.mjs";
import { gramMatrix } from "../learn/kernels.mjs";
import { smoothPart, violations } from "../learn/lasso.mjs";
import { gradient, makeProblem } from "../learn/logistic.mjs";
import { smoothedProblem } from "../learn/platt.mjs";
import { dualObjective, primalObjective } from "../learn/svm.mjs";
import { times, weightedSum } from "../numerics/matrices.mjs";
import { dot, multiply } from "../numerics/vectors.mjs";

const CONVERGED = 1e-6;

/** Add the certificate to a fit, or give that of a candidate. A solver's own measure is used if it has one. */
export const certified = (measure, solve) => (input) => {
  const fit = input.candidate ?? solve(input);
  const optimality = fit.optimality ?? measure(fit, input);
  return { ...fit, optimality, converged: optimality <= CONVERGED };
};

/** The largest slope, as a share of its column's Σ c|x|. */
function largestShare(slopes, { rows, weights }) {
  const absolute = rows.map((x) => x.map(Math.abs));
  const sizes = weightedSum(absolute, weights);
  return max(slopes.map((g, j) => Math.abs(g) / (sizes[j % sizes.length] || 1)));
}

function violation(thetas, problem, l1) {
  const theta = thetas.flat();
  const corners = theta.map((_, j) => (j % thetas[0].length === 0 ? 0 : l1));
  return largestShare(violations(theta, smoothPart(problem).gradient(theta), corners), problem);
}

export function regressionSlope({ thetas }, { rows, labels, weights = filled(rows.length, 1), penalties }) {
  const problem = makeProblem(withConstant(rows), labels, weights);
  return violation(thetas, penalties ? { ...problem, penalties: [0, ...penalties] } : problem, 0);
}

export const lassoViolation = ({ thetas }, { rows, labels, weights, l1, l2 }) =>
  violation(thetas, makeProblem(rows, labels, weights, l2), l1);

export function firthSlope({ thetas }, { rows, labels, weights }) {
  const problem = makeProblem(withConstant(rows), labels, weights);
  return largestShare(firth.gradient(thetas[0], problem), problem);
}

export function plattSlope({ theta }, { scores, labels, weights }) {
  const rows = scores.map((z) => [1, z]);
  const problem = smoothedProblem(rows, labels, weights, 0);
  return largestShare(gradient(theta, problem), problem);
}

const gap = (primal, dual) => Math.abs(primal - dual) / Math.max(primal, 1);
const margins = (plane, { rows, signs }) => rows.map((x, i) => signs[i] * score(plane, x));

export const lpGap = (fit, input) =>
  gap(primalObjective(0, margins(fit, input), input.weights), sum(fit.alpha));

export function linearGap(fit, input) {
  const pull = weightedSum(input.rows, multiply(fit.alpha, input.signs));
  const primal = primalObjective(dot(fit.weights, fit.weights), margins(fit, input), input.costs);
  return gap(primal, dualObjective(dot(pull, pull), fit.alpha));
}

export function kernelGap({ alpha, bias }, { kernel, rows, signs, costs }) {
  const beta = multiply(alpha, signs);
  const scores = times(gramMatrix(kernel, rows), beta);
  const [square, signed] = [dot(beta, scores), scores.map((z, i) => signs[i] * (z + bias))];
  return gap(primalObjective(square, signed, costs), dualObjective(square, alpha));
}
