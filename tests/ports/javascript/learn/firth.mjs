// Firth's estimate, for two classes: maximise ℓ(θ) + ½ log det I(θ).

import { cholesky, dependentColumns, logDeterminant, solveLower } from "../numerics/cholesky.mjs";
import { weightedSum } from "../numerics/matrices.mjs";
import { sigmoid, sigmoidDerivative } from "../numerics/sigmoid.mjs";
import { dot, multiply, subtract } from "../numerics/vectors.mjs";
import { METHODS, converged, minimize } from "../optimize/minimize.mjs";
import * as logistic from "./logistic.mjs";

export function cost(theta, problem) {
  const factor = cholesky(logistic.hessian(theta, problem));
  if (dependentColumns(factor).length > 0) return Infinity;
  return logistic.cost(theta, problem) - logDeterminant(factor) / 2;
}

/** c h(1 − h) xᵀI⁻¹x for each row. */
export function leverages(theta, problem) {
  const factor = cholesky(logistic.hessian(theta, problem));
  return logistic.scores(theta, problem).map((score, i) => {
    const reduced = solveLower(factor, problem.rows[i]);
    return problem.weights[i] * sigmoidDerivative(score) * dot(reduced, reduced);
  });
}

/** The usual gradient, minus Σ leverage × (½ − h) x. */
export function gradient(theta, problem) {
  const pulls = logistic.scores(theta, problem).map((score) => 0.5 - sigmoid(score));
  const correction = weightedSum(problem.rows, multiply(leverages(theta, problem), pulls));
  return subtract(logistic.gradient(theta, problem), correction);
}

/** The information stands in for the Hessian. */
export function objective(problem) {
  return {
    value: (theta) => cost(theta, problem),
    gradient: (theta) => gradient(theta, problem),
    hessian: (theta) => logistic.hessian(theta, problem),
  };
}

/** Newton's method from θ and, if that falls short, BFGS. It gives the last { state, steps }. */
export function train(problem, theta, watch) {
  const first = minimize(objective(problem), theta, METHODS.newton, watch);
  if (converged(first.state)) return first;
  const { state, steps } = minimize(objective(problem), first.state.point.theta, METHODS.bfgs, watch);
  return { state, steps: first.steps + steps };
}
