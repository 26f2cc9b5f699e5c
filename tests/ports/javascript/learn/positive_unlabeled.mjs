// Learning when only some positives are labelled, each with the same probability α.

import { positions, sum } from "../builtins.mjs";
import { logit } from "../numerics/sigmoid.mjs";
import { dot } from "../numerics/vectors.mjs";

/** α as the mean of h(x) over the labelled rows. From a single row its `stdError` is null. */
export function labelFrequency(predictions, labels, weights) {
  const known = positions(labels, (y) => y === 1);
  const values = known.map((i) => predictions[i]);
  const counts = known.map((i) => weights[i]);
  const [total, labelled] = [sum(counts), known.length];
  const alpha = dot(counts, values) / total;
  if (labelled === 1) return { alpha, stdError: null, labelled };
  const deviations = values.map((h, i) => (counts[i] / total) * (h - alpha));
  return { alpha, stdError: Math.sqrt((dot(deviations, deviations) * labelled) / (labelled - 1)), labelled };
}

export const correctedProbability = (h, alpha) => Math.min(h / alpha, 1);

/** What to add to a logistic model's intercept, so that its boundary is where h(x) / α = ½. */
export const interceptShift = (alpha) => -logit(alpha / 2);
