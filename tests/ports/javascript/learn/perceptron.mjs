// The perceptron: when a row is on the wrong side, move the hyperplane towards it.

import { sum } from "../builtins.mjs";
import { step } from "../numerics/sigmoid.mjs";
import { addScaled, dot } from "../numerics/vectors.mjs";
import { toSigns } from "./hyperplane.mjs";
import { onlineUpdate } from "./online.mjs";

/** Rosenblatt's rule. A score of exactly 0 is a mistake. */
export function update(theta, row, sign, rate) {
  return sign * dot(theta, row) <= 0 ? addScaled(theta, rate * sign, row) : theta;
}

/** The same rule for labels 0 and 1: add a missed positive, and subtract a false one. */
export function updateByCases(theta, row, label, rate) {
  const predicted = step(dot(theta, row));
  if (label === 1 && predicted === 0) return addScaled(theta, rate, row);
  if (label === 0 && predicted === 1) return addScaled(theta, -rate, row);
  return theta;
}

/** Both cases in one line: θ ← θ + η (y − ŷ) x. */
export const trick = (theta, row, label, rate) => onlineUpdate(theta, row, label, rate, step);

/** Σ max(0, −y θ·x). */
export const loss = (theta, rows, signs) => sum(rows.map((x, i) => Math.max(0, -signs[i] * dot(theta, x))));

export function rosenblattLearner(rows, labels, weights, rate) {
  const signs = toSigns(labels);
  return {
    mistakes: (theta, among) => among.filter((i) => !(signs[i] * dot(theta, rows[i]) > 0)),
    update: (theta, i) => update(theta, rows[i], signs[i], rate * weights[i]),
    weights,
  };
}

export function trickLearner(rows, labels, weights, rate) {
  return {
    mistakes: (theta, among) => among.filter((i) => step(dot(theta, rows[i])) !== labels[i]),
    update: (theta, i) => trick(theta, rows[i], labels[i], rate * weights[i]),
    weights,
  };
}
