// The SVM under a kernel, by SMO on β = αy.

import { filled, min } from "../builtins.mjs";
import { dot, multiply, scale, subtract } from "../numerics/vectors.mjs";
import { run } from "../optimize/driver.mjs";
import * as workingSet from "../optimize/working_set.mjs";
import { cachedRows } from "./kernel_cache.mjs";
import { landmarkCoefficients } from "./kernel_logistic.mjs";
import { gramDiagonal, kernelRow } from "./kernels.mjs";
import { clearOfRounding, relativeGap } from "./rounding.mjs";
import { bestBias, dualObjective, primalObjective } from "./svm.mjs";

export const TOLERANCE = 1e-8;

/** β is in [0, C] for a positive row, and in [−C, 0] for a negative one. */
export function dualBox(kernel, rows, signs, costs) {
  const limits = multiply(signs, costs);
  return {
    row: cachedRows(kernel, rows),
    diagonal: gramDiagonal(kernel, rows),
    low: limits.map((limit) => Math.min(limit, 0)),
    high: limits.map((limit) => Math.max(limit, 0)),
  };
}

/** The machine that β defines, stretched if that costs less than its shortfalls. */
export function assess(box, state, signs, costs, steps) {
  const noise = 4 * workingSet.gradientError(box, state.beta);
  const scores = subtract(signs, state.gradient);
  let squaredNorm = dot(state.beta, scores);
  let bias = bestBias(scores, signs, costs);
  const margins = scores.map((score, i) => signs[i] * (score + bias) - noise);
  let objective = primalObjective(squaredNorm, margins, costs);
  let alpha = state.beta.map(Math.abs);
  const dual = dualObjective(squaredNorm, alpha);
  if (min(margins) > 0) {
    const t = 1 / min(margins);
    const pays = (t * t * squaredNorm) / 2 < objective * (1 - TOLERANCE / 2);
    if (pays && alpha.every((a, i) => t * a <= costs[i])) {
      [alpha, bias, squaredNorm] = [scale(t, alpha), t * bias, t * t * squaredNorm];
      objective = squaredNorm / 2;
    }
  }
  const gap = objective !== 0 && Number.isFinite(objective) ? Math.abs(1 - dual / objective) : 1;
  const norm = Math.sqrt(Math.max(squaredNorm, 0));
  return { alpha, bias, weights: [], norm, objective, gap, steps, lastStep: state };
}

/** Run SMO from α = 0 until the gap closes, or it has moved `maxPairs` pairs. */
export function fitKernelSvm(kernel, rows, signs, costs, maxPairs, watch) {
  const box = dualBox(kernel, rows, signs, costs);
  const judge = ({ whole, pairs }) => assess(box, whole, signs, costs, pairs);

  function finished(state) {
    const machine = judge(state);
    watch?.(machine);
    return machine.gap <= TOLERANCE || state.pairs >= maxPairs;
  }

  const whole = { beta: filled(rows.length, 0), gradient: signs };
  const first = { whole, moved: [], pairs: 0, stalled: 0 };
  const { state: last } = run(first, (state) => workingSet.step(box, state), finished, maxPairs);
  return judge(last);
}

/** From a linear SVM on the kernel's features: β over the landmarks, judged by the scores that it gives. */
export function fromFeatures(linear, kernel, features, rows, signs, costs) {
  const beta = landmarkCoefficients(features, linear.weights);
  const landmarks = features.landmarks.map((i) => rows[i]);
  // As one column, in units of ‖w‖, the scores make a linear SVM with the same objective.
  const size = linear.norm || 1;
  const column = rows.map((x) => [dot(beta, kernelRow(kernel, x, landmarks)) / size]);
  const line = { weights: [linear.norm], bias: linear.bias };
  const { plane, objective } = clearOfRounding(line, column, signs, costs, 1);
  const gap = relativeGap(objective, linear.objective, linear.gap);
  return { beta: scale(plane.weights[0] / size, beta), bias: plane.bias, objective, gap };
}
