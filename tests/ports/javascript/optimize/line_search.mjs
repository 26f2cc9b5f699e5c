// How far to go along a downhill direction, by the strong Wolfe conditions.

import { addScaled, dot } from "../numerics/vectors.mjs";
import { evaluate, sizeOf } from "./objective.mjs";

export const FALL = 1e-4;
export const LOOSE = 0.9;
export const TIGHT = 0.1;
export const MAX_TRIALS = 100;
export const NOISE = 1e-12;

/** The accepted { point, length }, or null if there is none. */
export function lineSearch(objective, { point: start, direction, length }, flatness) {
  const firstSlope = dot(start.gradient, direction);
  if (!(firstSlope < 0)) return null;
  const ceiling = start.value + NOISE * sizeOf(objective, start);
  let [tooShort, tooLong] = [0, Infinity];
  for (let trial = 0; trial < MAX_TRIALS; trial++) {
    const point = evaluate(objective, addScaled(start.theta, length, direction));
    const slope = dot(point.gradient, direction);
    const fell = point.value <= ceiling + FALL * length * firstSlope;
    if (fell && Math.abs(slope) <= -flatness * firstSlope) return { point, length };
    if (fell && slope < 0) tooShort = length;
    else tooLong = length;
    length = tooLong === Infinity ? 2 * length : (tooShort + tooLong) / 2;
  }
  return null;
}
