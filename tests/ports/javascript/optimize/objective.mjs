// What an optimiser knows of a smooth problem, and what it carries from one step to the next.
//
//   objective  { value, gradient, hessian, floor, trusts, factor }, of which the last three are optional
//   point      { theta, value, gradient }
//   state      { point, optimality, direction, length, curvature }

import { max } from "../builtins.mjs";

export function evaluate(objective, theta) {
  return { theta, value: objective.value(theta), gradient: objective.gradient(theta) };
}

/** What a change in the objective is measured against. It is never 0. */
export function sizeOf({ floor = 1 }, point) {
  return Math.max(floor + Math.abs(point.value), 1e-300);
}

export function relativeGradient(objective, point) {
  return max(point.gradient.map(Math.abs)) / sizeOf(objective, point);
}
