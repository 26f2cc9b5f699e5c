// SMO on a few unknowns at a time. A state is { whole, moved, pairs, stalled }; `whole` is a state of SMO.

import { range, sorted, sum } from "../builtins.mjs";
import { EPSILON, addScaled, multiply } from "../numerics/vectors.mjs";
import { maximize } from "./active_set.mjs";
import { run } from "./driver.mjs";
import * as smo from "./smo.mjs";

export const SIZE = 128;
export const PROGRESS = 0.1;
export const MAX_STEPS = 10 * SIZE;
export const STEP_COST = 50_000;
export const MAX_NEWTON_UNKNOWNS = 1_500;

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

/** The problem in the chosen unknowns, and its first state. */
export function restricted(box, whole, chosen) {
  const pick = (values) => chosen.map((i) => values[i]);
  const rows = [];
  const small = {
    row: (k) => (rows[k] ??= pick(box.row(chosen[k]))),
    diagonal: pick(box.diagonal),
    low: pick(box.low),
    high: pick(box.high),
  };
  return [small, { beta: pick(whole.beta), gradient: pick(whole.gradient) }];
}

/** The state where the chosen unknowns have these values, and those that moved. */
export function updated(box, whole, chosen, values) {
  const beta = [...whole.beta];
  let { gradient } = whole;
  const moved = [];
  for (const [k, i] of chosen.entries()) {
    if (values[k] !== beta[i]) {
      gradient = addScaled(gradient, beta[i] - values[k], box.row(i));
      beta[i] = values[k];
      moved.push(i);
    }
  }
  return { whole: { beta, gradient }, moved };
}

/** The size of the rounding errors in y − Kβ. */
export const gradientError = (box, beta) => EPSILON * (1 + sum(multiply(beta, box.diagonal).map(Math.abs)));

/** One round, of SMO or of Newton's method; null if nothing is left to gain but rounding. */
export function step(box, state) {
  const isFree = ({ beta }, i) => box.low[i] < beta[i] && beta[i] < box.high[i];
  const free = range(0, box.low.length).filter((i) => isFree(state.whole, i));
  if (free.length ** 3 < STEP_COST * state.stalled && free.length > 2 && free.length <= MAX_NEWTON_UNKNOWNS) {
    const values = maximize(...restricted(box, state.whole, free));
    return { ...updated(box, state.whole, free, values), pairs: state.pairs, stalled: 0 };
  }

  const chosen = choose(box, state);
  const [small, first] = restricted(box, state.whole, chosen);
  const violation = smo.violation(small, first);
  if (!(violation > gradientError(box, state.whole.beta))) return null;
  const movePair = (current) => smo.step(small, current, PROGRESS * violation);
  const { state: last, steps } = run(first, movePair, () => false, MAX_STEPS);
  const { whole, moved } = updated(box, state.whole, chosen, last.beta);
  if (moved.length === 0) return null;
  const crossings = moved.filter((i) => !(isFree(state.whole, i) && isFree(whole, i))).length;
  const stalled = state.stalled + Math.max(steps - crossings, 0);
  return { whole, moved, pairs: state.pairs + steps, stalled };
}
