// BFGS and L-BFGS: Newton's method with an estimate B of H⁻¹, learned from the gradients alone.

import { identity, times } from "../numerics/matrices.mjs";
import { addScaled, dot, norm, scale, subtract } from "../numerics/vectors.mjs";
import { LOOSE, lineSearch } from "./line_search.mjs";
import { relativeGradient } from "./objective.mjs";

export const MEMORY = 20;

/** One step of BFGS, whose `curvature` is the matrix B. */
export function bfgsStep(objective, state) {
  const move = search(objective, state);
  if (move === null) return null;
  const { point, s, y } = move;
  const isFirst = state.curvature.length === 0;
  const old = isFirst ? identity(s.length).map((row) => scale(firstGuess(s, y), row)) : state.curvature;
  const inverse = updateInverse(old, s, y);
  const direction = scale(-1, times(inverse, point.gradient));
  return { point, optimality: relativeGradient(objective, point), direction, length: 1, curvature: inverse };
}

/** B + ρ(1 + ρ y·v) s sᵀ − ρ(s vᵀ + v sᵀ), with v = By. */
export function updateInverse(inverse, s, y) {
  const rho = 1 / dot(s, y);
  const v = times(inverse, y);
  const stretch = rho * (1 + rho * dot(y, v));
  return inverse.map((row, j) => addScaled(addScaled(row, stretch * s[j] - rho * v[j], s), -rho * s[j], v));
}

/** One step of L-BFGS, whose `curvature` is the latest pairs: s, y, s, y, … */
export function lbfgsStep(objective, state) {
  const move = search(objective, state);
  if (move === null) return null;
  const { point, s, y } = move;
  const pairs = [...state.curvature, s, y].slice(-2 * MEMORY);
  const direction = scale(-1, inverseTimes(pairs, point.gradient));
  return { point, optimality: relativeGradient(objective, point), direction, length: 1, curvature: pairs };
}

/** Bv, without forming B. */
export function inverseTimes(pairs, v) {
  const shares = [];
  for (let k = pairs.length - 2; k >= 0; k -= 2) {
    const [s, y] = [pairs[k], pairs[k + 1]];
    shares.push(dot(s, v) / dot(s, y));
    v = addScaled(v, -shares.at(-1), y);
  }
  v = scale(firstGuess(pairs.at(-2), pairs.at(-1)), v);
  for (let k = 0; k < pairs.length; k += 2) {
    const [s, y] = [pairs[k], pairs[k + 1]];
    v = addScaled(v, shares.pop() - dot(y, v) / dot(s, y), s);
  }
  return v;
}

/** γ = (s·y) / (y·y). */
export const firstGuess = (s, y) => dot(s, y) / norm(y) / norm(y);

/** The next point, the step s to it and the change y in the gradient; null once rounding hides them. */
export function search(objective, state) {
  const found = lineSearch(objective, state, LOOSE);
  if (found === null) return null;
  const { point } = found;
  const s = subtract(point.theta, state.point.theta);
  const y = subtract(point.gradient, state.point.gradient);
  return dot(s, y) > 0 ? { point, s, y } : null;
}
