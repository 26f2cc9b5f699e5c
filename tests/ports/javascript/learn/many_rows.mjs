// Shortcuts for large tables. They change the time that a fit takes, and not its answer.

import { everyKth, max } from "../builtins.mjs";
import { solve } from "../numerics/cholesky.mjs";
import {
  addDiagonal,
  blockedOuterSum,
  blockedSum,
  columnBlocks,
  identity,
  times,
} from "../numerics/matrices.mjs";
import { dot, multiply, scale, subtract } from "../numerics/vectors.mjs";
import { bfgsStep } from "../optimize/bfgs.mjs";
import { run } from "../optimize/driver.mjs";
import { METHODS, TOLERANCE, minimize } from "../optimize/minimize.mjs";
import { positiveFactor } from "../optimize/newton.mjs";
import { evaluate, relativeGradient } from "../optimize/objective.mjs";
import { toSigns } from "./hyperplane.mjs";

export const MANY = 1000;
export const STRIDE = 11;
export const MAX_STEPS = 25;
export const ROWS_PER_UNKNOWN = 20;

/** `logistic.objective`, with each row's margin m and exp(−|m|) kept from the latest θ. */
export function logisticObjective({ rows, labels, weights, penalties }) {
  const [blocks, signs] = [columnBlocks(rows), toSigns(labels)];
  const pulls = multiply(weights, signs);
  let latest = null;

  function marginsAndOdds(theta) {
    if (latest === null || theta.some((entry, j) => entry !== latest.theta[j])) {
      const margins = multiply(signs, times(rows, theta));
      latest = { theta: [...theta], margins, odds: margins.map((m) => Math.exp(-Math.abs(m))) };
    }
    return latest;
  }

  return {
    value(theta) {
      const { margins, odds } = marginsAndOdds(theta);
      const losses = odds.map((e, i) => Math.log1p(e) - Math.min(margins[i], 0));
      return dot(weights, losses) + dot(multiply(penalties, theta), theta) / 2;
    },
    gradient(theta) {
      const { margins, odds } = marginsAndOdds(theta);
      const wrong = odds.map((e, i) => (margins[i] > 0 ? e : 1) / (1 + e));
      return subtract(multiply(penalties, theta), blockedSum(blocks, multiply(pulls, wrong)));
    },
    hessian(theta) {
      const variances = marginsAndOdds(theta).odds.map((e) => e / ((1 + e) * (1 + e)));
      return addDiagonal(blockedOuterSum(blocks, multiply(weights, variances)), penalties);
    },
    floor: 0,
  };
}

/** A sample of the rows, weighted to stand for them all; null if it would be too small or lack a class. */
export function thinned(problem) {
  const labels = everyKth(problem.labels, STRIDE);
  const rivals = max(problem.labels);
  const enough = Math.max(MANY / 2, ROWS_PER_UNKNOWN * rivals * problem.penalties.length);
  if (labels.length < enough || new Set(labels).size <= rivals) return null;
  const weights = scale(STRIDE, everyKth(problem.weights, STRIDE));
  return { ...problem, rows: everyKth(problem.rows, STRIDE), labels, weights };
}

/** A θ near the table's optimum: solve the sample, and go on by BFGS from the sample's Hessian. */
export function headStart(whole, sample, theta, watch) {
  const { state: rough } = minimize(sample, theta, METHODS.newton);
  const point = evaluate(whole, rough.point.theta);
  if (!(point.value < 2 * rough.point.value)) return { theta, steps: 0 };
  const factor = positiveFactor(rough.curvature);
  const curvature = identity(theta.length).map((unit) => solve(factor, unit));
  const direction = scale(-1, times(curvature, point.gradient));
  const first = { point, optimality: relativeGradient(whole, point), direction, length: 1, curvature };

  const finished = (now) => -dot(now.point.gradient, now.direction) < (TOLERANCE / 3) ** 2 * now.point.value;
  const { state, steps } = run(first, (now) => bfgsStep(whole, now), finished, MAX_STEPS, watch);
  return { theta: state.point.theta, steps };
}
