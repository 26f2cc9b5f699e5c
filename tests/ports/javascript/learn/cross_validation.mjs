// Judge each candidate on rows that it was not fitted to, and choose. A score is { mean, stdError }.

import { min, positions, range, sum } from "../builtins.mjs";
import { norm } from "../numerics/vectors.mjs";
import { stratifiedFolds } from "./folds.mjs";

/** { used, heldOut } for each fold. */
export function makeSplits(labels, folds, generator) {
  const foldOf = stratifiedFolds(labels, folds, generator);
  return range(0, folds).map((fold) => ({
    used: positions(foldOf, (f) => f !== fold),
    heldOut: positions(foldOf, (f) => f === fold),
  }));
}

/** The mean of the folds' losses, and its standard error. */
export function scoreOf(losses) {
  const k = losses.length;
  const mean = sum(losses) / k;
  return { mean, stdError: norm(losses.map((loss) => loss - mean)) / Math.sqrt(k * (k - 1)) };
}

/** The one-standard-error rule. The most regularised candidate comes first. */
export function choose(scores) {
  const means = scores.map(({ mean }) => mean);
  const best = scores[means.indexOf(min(means))];
  return means.findIndex((mean) => mean <= best.mean + best.stdError);
}

export const geometricGrid = (first, last, count) =>
  range(0, count).map((m) => first * (last / first) ** (m / (count - 1)));
