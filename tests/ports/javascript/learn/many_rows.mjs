// Shortcuts for large tables. They change the time that a fit takes, and not its answer.

import { everyKth, max } from "../builtins.mjs";
import { addDiagonal, blockedOuterSum, blockedSum, columnBlocks, times } from "../numerics/matrices.mjs";
import { dot, multiply, scale, subtract } from "../numerics/vectors.mjs";
import { METHODS, TOLERANCE, minimize } from "../optimize/minimize.mjs";
import * as newton from "../optimize/newton.mjs";
import { toSigns } from "./hyperplane.mjs";

export const MANY = 1000;
export const STRIDE = 11;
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

/** A θ near the table's optimum, by steps with the sample's Hessian while each halves the distance left. */
export function headStart(whole, sample, theta, watch) {
  const { state: rough } = minimize(sample, theta, METHODS.newton);
  if (!(whole.value(rough.point.theta) < 2 * rough.point.value)) return { theta, steps: 0 };
  const borrowed = { ...whole, hessian: () => rough.curvature, trusts: null };

  function step(objective, state) {
    const following = newton.step(objective, state);
    return following !== null && following.optimality < state.optimality / 2 ? following : null;
  }

  const finished = (now) => now.optimality < TOLERANCE / 2;
  const { state, steps } = minimize(
    borrowed,
    rough.point.theta,
    { ...METHODS.newton, step },
    watch,
    finished,
  );
  return { theta: state.point.theta, steps };
}
