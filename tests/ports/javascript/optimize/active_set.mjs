// Newton's method for the problem of SMO, with the unknowns at a bound held there.

import { filled, range, sum } from "../builtins.mjs";
import { cholesky, dependentColumns, solveLower, solveUpper } from "../numerics/cholesky.mjs";
import { addDiagonal } from "../numerics/matrices.mjs";
import { addScaled, dot, norm, scale } from "../numerics/vectors.mjs";

export const RIDGE = 1e-11;

function centred(v) {
  const mean = sum(v) / v.length;
  return v.map((x) => x - mean);
}

const perpendicular = (v, normals) => normals.reduce((rest, q) => addScaled(rest, -dot(q, rest), q), v);

/** A better β. Head for the optimum, hold any unknown that meets a bound, and go on. */
export function maximize(box, state) {
  const beta = [...state.beta];
  let free = range(0, beta.length);
  const factor = cholesky(addDiagonal(free.map(box.row), scale(RIDGE, box.diagonal)));
  if (dependentColumns(factor).length > 0) return beta;
  let v = solveLower(factor, centred(state.gradient));
  let constraint = filled(beta.length, 1);
  const normals = [];
  while (free.length > 1) {
    const normal = perpendicular(solveLower(factor, constraint), normals);
    normals.push(scale(1 / norm(normal), normal));
    v = perpendicular(v, normals.slice(-1));
    const newton = solveUpper(factor, v);
    const direction = centred(free.map((i) => newton[i]));
    let [length, blocked, bound] = [1, null, 0];
    for (const [k, i] of free.entries()) {
      const edge = direction[k] > 0 ? box.high[i] : box.low[i];
      const reach = (edge - beta[i]) / direction[k];
      if (direction[k] !== 0 && reach < length) [length, blocked, bound] = [reach, i, edge];
    }
    for (const [k, i] of free.entries()) {
      beta[i] = Math.min(Math.max(beta[i] + length * direction[k], box.low[i]), box.high[i]);
    }
    if (blocked === null) break;
    beta[blocked] = bound;
    v = scale(1 - length, v);
    free = free.filter((i) => i !== blocked);
    constraint = beta.map((_, i) => (i === blocked ? 1 : 0));
  }
  return beta;
}
