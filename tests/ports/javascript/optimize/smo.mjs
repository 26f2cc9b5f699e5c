// Sequential minimal optimisation: maximise y·β − ½ βᵀKβ in a box, with Σ β = 0.
//
//   box    { row, diagonal, low, high }, where row(i) is row i of K
//   state  { beta, gradient }

import { max, min } from "../builtins.mjs";
import { argmax } from "../numerics/vectors.mjs";

export const FLAT = 1e-12;

/** The gradient of each unknown that can rise, and −∞ for the others. */
export const rising = (box, { beta, gradient }) =>
  gradient.map((g, i) => (beta[i] < box.high[i] ? g : -Infinity));

/** The gradient of each unknown that can fall, and ∞ for the others. */
export const falling = (box, { beta, gradient }) =>
  gradient.map((g, i) => (beta[i] > box.low[i] ? g : Infinity));

/** The steepest slope of any pair. */
export const violation = (box, state) => max(rising(box, state)) - min(falling(box, state));

/** Move one pair to the top of its parabola; null if no pair's slope exceeds the tolerance. */
export function step(box, state, tolerance = 0) {
  const [up, down] = [rising(box, state), falling(box, state)];
  const i = argmax(up);
  const top = up[i];
  if (!(top - min(down) > tolerance)) return null;
  const [rowI, own] = [box.row(i), box.diagonal[i]];
  const flat = FLAT * (Math.abs(own) || 1);
  let [j, bestGain, bestPeak] = [i, -1, 0];
  for (const [k, g] of down.entries()) {
    if (g < top) {
      const peak = (top - g) / Math.max(own + box.diagonal[k] - 2 * rowI[k], flat);
      const gain = peak * (top - g);
      if (gain > bestGain) [j, bestGain, bestPeak] = [k, gain, peak];
    }
  }

  const [roomI, roomJ] = [box.high[i] - state.beta[i], state.beta[j] - box.low[j]];
  const amount = Math.min(bestPeak, roomI, roomJ);
  const beta = [...state.beta];
  beta[i] = amount === roomI ? box.high[i] : beta[i] + amount;
  beta[j] = amount === roomJ ? box.low[j] : beta[j] - amount;
  const rowJ = box.row(j);
  return { beta, gradient: state.gradient.map((g, k) => g - amount * (rowI[k] - rowJ[k])) };
}
