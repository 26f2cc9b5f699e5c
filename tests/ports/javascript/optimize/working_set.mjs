// SMO on a few unknowns at a time. A state is { whole, moved, pairs }, where `whole` is a state of SMO.

import { range, sorted } from "../builtins.mjs";
import { addScaled } from "../numerics/vectors.mjs";
import { run } from "./driver.mjs";
import * as smo from "./smo.mjs";

export const SIZE = 128;
export const PROGRESS = 0.1;
export const MAX_STEPS = 10 * SIZE;

/** The unknowns that have just moved and are still free, then the steepest from either end in turn. */
export function choose(box, { whole, moved }) {
  const [up, down] = [smo.rising(box, whole), smo.falling(box, whole)];
  const free = moved.filter((i) => box.low[i] < whole.beta[i] && whole.beta[i] < box.high[i]);
  const chosen = new Set(free.slice(0, SIZE / 2));
  const everyone = range(0, whole.beta.length);
  const risers = sorted(everyone, (i) => -up[i]);
  const fallers = sorted(everyone, (i) => down[i]);
  for (let rank = 0; rank < everyone.length && chosen.size < SIZE; rank++) {
    chosen.add(risers[rank]).add(fallers[rank]);
  }
  return sorted(chosen);
}

/** One round: choose, solve the small problem, and carry its changes into the whole gradient. */
export function step(box, submatrix, state) {
  const chosen = choose(box, state);
  const matrix = submatrix(chosen);
  const pick = (values) => chosen.map((i) => values[i]);
  const small = {
    row: (k) => matrix[k],
    diagonal: pick(box.diagonal),
    low: pick(box.low),
    high: pick(box.high),
  };
  const beta = [...state.whole.beta];
  let { gradient } = state.whole;
  const first = { beta: pick(beta), gradient: pick(gradient) };
  const tolerance = PROGRESS * Math.max(smo.violation(small, first), 0);
  const movePair = (current) => smo.step(small, current, tolerance);
  const { state: last, steps } = run(first, movePair, () => false, MAX_STEPS);

  const moved = [];
  for (const [k, i] of chosen.entries()) {
    if (last.beta[k] !== beta[i]) {
      gradient = addScaled(gradient, beta[i] - last.beta[k], box.row(i));
      beta[i] = last.beta[k];
      moved.push(i);
    }
  }
  return moved.length > 0 ? { whole: { beta, gradient }, moved, pairs: state.pairs + steps } : null;
}
