// The sigmoid and its kin. Each takes exp only of a number that is at most 0.

import { max, sum } from "../builtins.mjs";
import { argmax } from "./vectors.mjs";

export function sigmoid(z) {
  if (z >= 0) return 1 / (1 + Math.exp(-z));
  const odds = Math.exp(z);
  return odds / (1 + odds);
}

export function sigmoidDerivative(z) {
  const odds = Math.exp(-Math.abs(z));
  return odds / ((1 + odds) * (1 + odds));
}

/** The log odds, which are −∞ at 0 and ∞ at 1. */
export function logit(p) {
  return p < 0.25 ? Math.log(p / (1 - p)) : Math.log1p((2 * p - 1) / (1 - p));
}

/** log(1 + eᶻ). */
export function softplus(z) {
  return z > 0 ? z + Math.log1p(Math.exp(-z)) : Math.log1p(Math.exp(z));
}

export function logSumExp(scores) {
  const top = argmax(scores);
  const others = scores.filter((_, k) => k !== top).map((z) => Math.exp(z - scores[top]));
  return scores[top] + Math.log1p(sum(others));
}

export function softmax(scores) {
  const largest = max(scores);
  const powers = scores.map((z) => Math.exp(z - largest));
  const total = sum(powers);
  return powers.map((power) => power / total);
}

export const step = (z) => (z > 0 ? 1 : 0);
