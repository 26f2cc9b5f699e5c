// The lasso and the elastic net: minimise F(θ) = J(θ) + Σ λⱼ|θⱼ|, where J has any L2 penalty.

import { filled, max, range } from "../builtins.mjs";
import { addDiagonal, transpose, weightedSum } from "../numerics/matrices.mjs";
import { add, addScaled, dot, multiply } from "../numerics/vectors.mjs";
import { FALL, MAX_TRIALS, NOISE } from "../optimize/line_search.mjs";
import { TOLERANCE } from "../optimize/minimize.mjs";
import { evaluate } from "../optimize/objective.mjs";
import { classTotals } from "./inference.mjs";
import * as logistic from "./logistic.mjs";
import * as softmax from "./softmax.mjs";

const MAX_STEPS = 200;
const SWEEPS = 50;

/** The t that minimises ½(t − z)² + λ|t|. */
export const softThreshold = (z, penalty) => (z > penalty ? z - penalty : z < -penalty ? z + penalty : 0);

/** Σ λⱼ|θⱼ|. */
const l1Cost = (theta, penalties) => dot(penalties, theta.map(Math.abs));

/** How far each entry is from the KKT conditions. */
export function violations(theta, gradient, penalties) {
  return gradient.map((g, j) =>
    Math.abs(theta[j] === 0 ? softThreshold(g, penalties[j]) : g + Math.sign(theta[j]) * penalties[j]),
  );
}

/** Improve each entry of the step Δ in turn, on g·Δ + ½ ΔᵀHΔ + Σ λⱼ|θⱼ + Δⱼ|. */
function sweep({ theta, gradient }, hessian, penalties, first) {
  const step = [...first];
  for (const [j, t] of theta.entries()) {
    const [slope, bend] = [gradient[j] + dot(hessian[j], step), hessian[j][j]];
    if (bend !== 0) step[j] = softThreshold(bend * (t + step[j]) - slope, penalties[j]) / bend - t;
  }
  return step;
}

/** Halve the step until F falls by a share of what its slope promises; null if it never does. */
function backtrack(smooth, penalties, point, step) {
  const before = point.value + l1Cost(point.theta, penalties);
  const after = point.value + l1Cost(add(point.theta, step), penalties);
  const promised = dot(point.gradient, step) + after - before;
  for (let halvings = 0; halvings < MAX_TRIALS; halvings++) {
    const length = 0.5 ** halvings;
    const theta = addScaled(point.theta, length, step);
    const ceiling = before * (1 + NOISE) + FALL * length * promised;
    if (smooth.value(theta) + l1Cost(theta, penalties) <= ceiling) return evaluate(smooth, theta);
  }
  return null;
}

/** Coordinate descent on Newton's quadratic, until the KKT conditions hold. */
export function train(problem, l1, start = withoutTerms(problem)) {
  const smooth = smoothPart(problem);
  const penalties = start.map((_, j) => (isIntercept(j, problem) ? 0 : l1));
  let point = evaluate(smooth, start);
  for (let steps = 0; steps < MAX_STEPS && point !== null; steps++) {
    const worst = max(violations(point.theta, point.gradient, penalties));
    if (worst <= TOLERANCE * point.value) return point.theta;
    const hessian = smooth.hessian(point.theta);
    let step = filled(start.length, 0);
    for (let i = 0; i < SWEEPS; i++) step = sweep(point, hessian, penalties, step);
    point = backtrack(smooth, penalties, point, step);
  }
  throw new Error("Coordinate descent did not reach the minimum.");
}

/** θ for each penalty, from the largest down. Each fit starts from the last. */
export function path(problem, l1s) {
  const thetas = [];
  for (const l1 of l1s) thetas.push(train(problem, l1, thetas.at(-1)));
  return thetas;
}

const isIntercept = (j, { penalties }) => j % penalties.length === 0;

/** The best θ with every w at 0: the classes' log odds. */
function withoutTerms({ labels, weights, penalties }) {
  const totals = classTotals(labels, weights);
  const thetas = totals.map((total) => [Math.log(total / totals[0]), ...filled(penalties.length - 1, 0)]);
  return thetas.length === 2 ? thetas[1] : thetas.flat();
}

/** λ_max: from there up, w = 0 meets the KKT conditions. */
export function largestPenalty(problem) {
  const slopes = smoothPart(problem).gradient(withoutTerms(problem));
  return max(slopes.map((g, j) => (isIntercept(j, problem) ? 0 : Math.abs(g))));
}

/** J. Past two classes the unknowns are θ₀ … θ_{K−1}, and the loss depends on each θₖ − θ₀. */
export function smoothPart(problem) {
  const [width, classes] = [problem.penalties.length, max(problem.labels) + 1];
  if (classes === 2) return logistic.objective(problem);
  const loss = softmax.objective({ ...problem, penalties: filled(width, 0) });
  const l2 = range(0, classes).flatMap(() => problem.penalties);
  const differences = (theta) => theta.slice(width).map((t, j) => t - theta[j % width]);
  const withClass0 = (slopes) => [
    ...weightedSum(softmax.byClass(slopes, width), filled(classes, -1)),
    ...slopes,
  ];
  return {
    value: (theta) => loss.value(differences(theta)) + dot(multiply(l2, theta), theta) / 2,
    gradient: (theta) => add(withClass0(loss.gradient(differences(theta))), multiply(l2, theta)),
    hessian: (theta) =>
      addDiagonal(transpose(loss.hessian(differences(theta)).map(withClass0)).map(withClass0), l2),
  };
}
