// Fit logistic or softmax regression from raw rows: condition the columns, minimise, and map the answer back.
//
//   estimate  { thetas, objective, lastStep, steps, dependent, stdErrors, goodness }
//   solution  { state, steps, value }, with the value of the objective on the raw columns

import { filled, max, range, sorted, sum } from "../builtins.mjs";
import { cholesky, dependentColumns, isAccurate, solve } from "../numerics/cholesky.mjs";
import { times, weightedSum } from "../numerics/matrices.mjs";
import * as sigmoid from "../numerics/sigmoid.mjs";
import { multiply, norm, scale, subtract } from "../numerics/vectors.mjs";
import { METHODS, converged, minimize } from "../optimize/minimize.mjs";
import {
  centre,
  hasExtremeOutlier,
  logVolume,
  rewhiten,
  scaledTheta,
  toRaw,
  whiten,
} from "./conditioning.mjs";
import * as firth from "./firth.mjs";
import { classTotals, errorsFromFactor, goodness } from "./inference.mjs";
import * as logistic from "./logistic.mjs";
import { unscale } from "./scaling.mjs";
import { provesFinite } from "./separation.mjs";
import * as softmax from "./softmax.mjs";

export const MAX_ROUNDS = 5;
export const SETTLED = 1e-6;
export const FLAT = 10;
export const HIGH_LEVERAGE = 0.3;
export const DISTINCT = 1e-6;

/** Logistic regression for two classes, and softmax for more. */
export function objectiveOf(problem) {
  const plain = max(problem.labels) > 1 ? softmax.objective(problem) : logistic.objective(problem);
  return { ...plain, trusts: (state) => provesFinite(problem, state) };
}

export const zerosFor = (problem) => filled(max(problem.labels) * problem.penalties.length, 0);

/** Minimise Σ c × loss + ½ Σ λⱼwⱼ², given a λ for each column. `start` is an earlier fit's `thetas`. */
export function fitPenalised(rows, labels, weights, penalties, method, watch, start) {
  const centred = centre(rows, penalties, sum(weights));
  const problem = { rows: centred.rows, labels, weights, penalties: centred.penalties };
  const unknowns = start?.length > 1 ? start.slice(1).map((part) => subtract(part, start[0])) : start;
  const first = unknowns?.flatMap((part) => scaledTheta(part, centred.scalings)) ?? zerosFor(problem);
  const { state, steps } = minimize(objectiveOf(problem), first, method, watch);
  // A far start can leave the method stuck.
  if (start && !converged(state)) return fitPenalised(rows, labels, weights, penalties, method, watch);
  const { theta, value } = state.point;
  const raw = softmax.byClass(theta, problem.penalties.length).map((part) => unscale(part, centred.scalings));
  const thetas = raw.length === 2 ? raw.slice(1) : softmax.centred(raw);
  return { thetas, objective: value, lastStep: state, steps, dependent: [], stdErrors: [], goodness: null };
}

/** Firth's estimate, for two classes: the lowest of the minima that a few starts lead to. */
export function fitFirth(rows, labels, weights, watch) {
  function solver(white, theta) {
    const { state, steps } = firth.train(logistic.makeProblem(white.rows, labels, weights), theta, watch);
    return { state, steps, value: state.point.value - logVolume(white) / 2 };
  }

  const white = whiten(rows);
  const problem = logistic.makeProblem(white.rows, labels, weights);
  const first = solver(white, zerosFor(problem));
  const others = otherStarts(white, problem, first.state.point)
    .map((theta) => solver(white, theta))
    .filter(({ value }) => value < first.value - DISTINCT || !converged(first.state));
  const estimates = [first, ...others].map((found) => refine(rows, labels, weights, white, found, solver));
  const certified = estimates.filter((estimate) => converged(estimate.lastStep));
  return sorted(certified.length > 0 ? certified : estimates, (estimate) => estimate.objective)[0];
}

/** Where Firth's cost may have a lower minimum than the one that was found from 0. */
export function otherStarts(white, problem, found) {
  const starts = [];
  // An outlier adds a minimum near 0, which a lightly penalised fit does not have.
  if (max(firth.leverages(found.theta, problem)) > HIGH_LEVERAGE || hasExtremeOutlier(white)) {
    const ridge = objectiveOf(logistic.makeProblem(problem.rows, problem.labels, problem.weights, 0.1));
    starts.push(minimize(ridge, zerosFor(problem), METHODS.newton).state.point.theta);
  }
  // A few rows that are nearly separated can have another minimum farther out.
  const far = scale(2, found.theta);
  if (firth.cost(far, problem) < found.value + FLAT) starts.push(far);
  return starts;
}

/** The estimate, with standard errors only if the last step is negligible or two rounds agree on them. */
export function refine(rows, labels, weights, white, solution, solver, maxRounds = MAX_ROUNDS) {
  let [certified, estimate] = [null, null];
  for (let rounds = 0; rounds <= maxRounds; rounds++) {
    const problem = logistic.makeProblem(white.rows, labels, weights);
    let { theta } = solution.state.point;
    const hessian = objectiveOf(problem).hessian(theta);
    let factor = cholesky(hessian);
    const isPlain = isAccurate(factor, hessian);
    if (!isPlain) factor = softmax.hessianFactor(theta, problem);
    estimate = withInference(white, problem, solution, factor);
    if (converged(solution.state) && dependentColumns(factor).length === 0) {
      const step = solve(factor, solution.state.point.gradient);
      const isSettled = isPlain && norm(step) * max(white.rows.map(norm)) < SETTLED;
      if (isSettled || (certified !== null && errorsAgree(certified, estimate))) return estimate;
      [certified, theta] = [estimate, subtract(theta, step)];
    }
    ({ white, theta } = recondition(rows, white, weights, theta));
    if (rounds === maxRounds || dependentColumns(white.factor).length > 0) break;
    const more = solver(white, theta);
    solution = { ...more, steps: solution.steps + more.steps };
  }
  return { ...(certified ?? estimate), stdErrors: [] };
}

export function errorsAgree(first, second) {
  const earlier = first.stdErrors.flat();
  return second.stdErrors.flat().every((error, j) => Math.abs(earlier[j] - error) <= SETTLED * error);
}

/** The columns whitened under the curvature at θ, and θ on those columns. */
export function recondition(rows, white, weights, theta) {
  const thetas = softmax.byClass(theta, white.kept.length);
  const probabilities = white.rows.map((x) => sigmoid.softmax(times(thetas, x)));
  const curvatures = probabilities.map((p, i) => weights[i] * sum(sorted(p).slice(0, -1)));
  const fresh = rewhiten(rows, white, curvatures);
  const project = (part) => weightedSum(fresh.rows, multiply(curvatures, times(white.rows, part)));
  return { white: fresh, theta: thetas.slice(1).flatMap(project) };
}

/** The estimate and its standard errors in the units of the raw columns. Class 0 is the reference. */
export function withInference(white, problem, { state, steps, value }, factor) {
  const { theta } = state.point;
  const width = white.scalings.length + 1;

  function convert(vector) {
    const [, ...parts] = softmax.byClass(vector, white.kept.length);
    return parts.flatMap((part) => toRaw(white, part));
  }

  const plain = objectiveOf(problem);
  const first = max(problem.labels) === 1 ? 1 : 0;
  return {
    thetas: softmax.byClass(convert(theta), width).slice(first),
    objective: value,
    lastStep: state,
    steps,
    dependent: range(0, width - 1).filter((j) => !white.kept.includes(j + 1)),
    stdErrors: softmax.byClass(errorsFromFactor(factor, convert), width).slice(first),
    goodness: goodness(-plain.value(theta), theta.length, classTotals(problem.labels, problem.weights)),
  };
}
