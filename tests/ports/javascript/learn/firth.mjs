// Firth's estimate, for two classes: maximise ℓ(θ) + ½ log det I(θ).

import { cholesky, dependentColumns, logDeterminant, solveLower } from "../numerics/cholesky.mjs";
import { weightedSum } from "../numerics/matrices.mjs";
import { sigmoid, sigmoidDerivative } from "../numerics/sigmoid.mjs";
import { dot, subtract } from "../numerics/vectors.mjs";
import * as logistic from "./logistic.mjs";

export function cost(theta, problem) {
  const factor = cholesky(logistic.hessian(theta, problem));
  if (dependentColumns(factor).length > 0) return Infinity;
  return logistic.cost(theta, problem) - logDeterminant(factor) / 2;
}

/** The usual gradient, minus Σ leverage × (½ − h) x. */
export function gradient(theta, problem) {
  const factor = cholesky(logistic.hessian(theta, problem));
  const pulls = problem.rows.map((x, i) => {
    const [score, reduced] = [dot(theta, x), solveLower(factor, x)];
    const leverage = problem.weights[i] * sigmoidDerivative(score) * dot(reduced, reduced);
    return leverage * (0.5 - sigmoid(score));
  });
  return subtract(logistic.gradient(theta, problem), weightedSum(problem.rows, pulls));
}

/** The information stands in for the Hessian. */
export function objective(problem) {
  return {
    value: (theta) => cost(theta, problem),
    gradient: (theta) => gradient(theta, problem),
    hessian: (theta) => logistic.hessian(theta, problem),
  };
}
