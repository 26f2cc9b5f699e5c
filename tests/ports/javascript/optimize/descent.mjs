// Gradient descent: θ ← θ − t g.

import { addScaled, norm, scale } from "../numerics/vectors.mjs";
import { TIGHT, lineSearch } from "./line_search.mjs";
import { evaluate, relativeGradient } from "./objective.mjs";

/** The state that heads straight down the gradient. */
export function downhill(objective, point, length) {
  const optimality = relativeGradient(objective, point);
  return { point, optimality, direction: scale(-1, point.gradient), length, curvature: [] };
}

export function start(objective, point) {
  return downhill(objective, point, 1 / (norm(point.gradient) || 1));
}

export function fixedStep(objective, state, rate) {
  const point = evaluate(objective, addScaled(state.point.theta, -rate, state.point.gradient));
  return Number.isFinite(point.value) ? downhill(objective, point, rate) : null;
}

export function step(objective, state) {
  const found = lineSearch(objective, state, TIGHT);
  return found === null ? null : downhill(objective, found.point, found.length);
}
