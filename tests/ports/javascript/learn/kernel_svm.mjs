// The SVM under a kernel, by SMO on β = αy.

import { filled, min } from "../builtins.mjs";
import { dot, multiply, subtract } from "../numerics/vectors.mjs";
import { run } from "../optimize/driver.mjs";
import * as workingSet from "../optimize/working_set.mjs";
import { cachedRows } from "./kernel_cache.mjs";
import { gramDiagonal, gramMatrix } from "./kernels.mjs";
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

/** The machine that β defines, with its best bias and its duality gap. */
export function assess(state, signs, costs, steps) {
  const scores = subtract(signs, state.gradient);
  const squaredNorm = dot(state.beta, scores);
  const bias = bestBias(scores, signs, costs);
  const margins = scores.map((score, i) => signs[i] * (score + bias));
  const least = min(margins);
  let objective = primalObjective(squaredNorm, margins, costs);
  if (least > 0) objective = Math.min(objective, squaredNorm / 2 / least / least);
  const alpha = state.beta.map(Math.abs);
  const gap = objective === 0 ? Infinity : Math.abs(1 - dualObjective(squaredNorm, alpha) / objective);
  const norm = Math.sqrt(Math.max(squaredNorm, 0));
  return { alpha, bias, weights: [], norm, objective, gap, steps, lastStep: state };
}

/** Run SMO from α = 0 until the gap closes, or it has moved `maxPairs` pairs. */
export function fitKernelSvm(kernel, rows, signs, costs, maxPairs, watch) {
  const box = dualBox(kernel, rows, signs, costs);

  function submatrix(chosen) {
    const points = chosen.map((i) => rows[i]);
    return gramMatrix(kernel, points);
  }

  function finished({ whole, pairs }) {
    const machine = assess(whole, signs, costs, pairs);
    watch?.(machine);
    return machine.gap <= TOLERANCE || pairs >= maxPairs;
  }

  const first = { whole: { beta: filled(rows.length, 0), gradient: signs }, moved: [], pairs: 0 };
  const { state: last } = run(first, (state) => workingSet.step(box, submatrix, state), finished, maxPairs);
  return assess(last.whole, signs, costs, last.pairs);
}
