// Minimise a smooth objective by any of the methods.

import * as bfgs from "./bfgs.mjs";
import * as conjugateGradient from "./conjugate_gradient.mjs";
import * as descent from "./descent.mjs";
import { run } from "./driver.mjs";
import * as newton from "./newton.mjs";
import { evaluate } from "./objective.mjs";

export const TOLERANCE = 1e-9;

export const METHODS = {
  newton: { start: newton.start, step: newton.step, maxSteps: 200 },
  gd: { start: descent.start, step: descent.step, maxSteps: 20_000 },
  cg: { start: descent.start, step: conjugateGradient.step, maxSteps: 5_000 },
  bfgs: { start: descent.start, step: bfgs.bfgsStep, maxSteps: 5_000 },
  lbfgs: { start: descent.start, step: bfgs.lbfgsStep, maxSteps: 5_000 },
};

/** Gradient descent with no line search. */
export function fixedRate(rate, maxSteps) {
  const step = (objective, state) => descent.fixedStep(objective, state, rate);
  return { start: descent.start, step, maxSteps };
}

export const converged = (state) => state.optimality <= TOLERANCE && state.point.value < Infinity;

/** Run a method from θ, and give its last { state, steps }. */
export function minimize(objective, theta, method, watch, finished = converged) {
  const first = method.start(objective, evaluate(objective, theta));
  return run(first, (state) => method.step(objective, state), finished, method.maxSteps, watch);
}
