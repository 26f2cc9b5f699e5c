// Conjugate gradient, with Polak and Ribière's β.

import { addScaled, dot, norm, scale, subtract } from "../numerics/vectors.mjs";
import { downhill } from "./descent.mjs";
import { TIGHT, lineSearch } from "./line_search.mjs";

/** Search along the direction, then mix it with the new gradient, unless it no longer helps. */
export function step(objective, state) {
  const found = lineSearch(objective, state, TIGHT);
  if (found === null) return null;
  const [old, gradient] = [state.point.gradient, found.point.gradient];
  const beta = dot(scale(1 / norm(old), gradient), subtract(gradient, old)) / norm(old);
  const steepest = downhill(objective, found.point, found.length);
  const direction = addScaled(steepest.direction, beta, state.direction);
  return beta <= 0 || dot(direction, gradient) >= 0 ? steepest : { ...steepest, direction };
}
