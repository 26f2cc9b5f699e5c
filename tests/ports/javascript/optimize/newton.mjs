// Damped Newton: head for the minimum of the quadratic that matches the objective.

import { cholesky, dependentColumns, isAccurate, solve, solveLower } from "../numerics/cholesky.mjs";
import { addDiagonal } from "../numerics/matrices.mjs";
import { norm, scale } from "../numerics/vectors.mjs";
import { LOOSE, lineSearch } from "./line_search.mjs";
import { sizeOf } from "./objective.mjs";

export const NEAR = 1e-6;
export const BOOSTS = [1e-12, 1e-9, 1e-6, 1e-3, 1, 1e1, 1e3, 1e6, 1e12];

/** The Newton direction and the decrement at a point. */
export function start(objective, point) {
  const hessian = objective.hessian(point.theta);
  let factor = positiveFactor(hessian);
  if (objective.factor && !isAccurate(factor, hessian)) factor = objective.factor(point.theta);
  const direction = scale(-1, solve(factor, point.gradient));
  const decrement = dependentColumns(factor).length > 0 ? Infinity : norm(solveLower(factor, point.gradient));
  const optimality = decrement / Math.sqrt(sizeOf(objective, point));
  const state = { point, optimality, direction, length: 1, curvature: hessian };
  const doubted = optimality < NEAR && objective.trusts && !objective.trusts(state);
  return doubted ? { ...state, optimality: NEAR } : state;
}

export function step(objective, state) {
  const found = lineSearch(objective, state, LOOSE);
  return found === null ? null : start(objective, found.point);
}

/** Factor H, with its diagonal raised until it is positive definite. */
export function positiveFactor(hessian) {
  let factor = cholesky(hessian);
  const diagonal = hessian.map((row, j) => Math.abs(row[j]) || 1);
  for (const boost of BOOSTS) {
    if (dependentColumns(factor).length === 0) break;
    factor = cholesky(addDiagonal(hessian, scale(boost, diagonal)));
  }
  return factor;
}
