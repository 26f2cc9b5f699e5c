// The online rule: θ ← θ + η (y − h(θ·x)) x, where h is the sigmoid or the step.

import { addScaled, dot } from "../numerics/vectors.mjs";

export function onlineUpdate(theta, row, label, rate, h) {
  return addScaled(theta, rate * (label - h(dot(theta, row))), row);
}

export function onlineEpoch(theta, rows, labels, order, rate, h) {
  for (const i of order) theta = onlineUpdate(theta, rows[i], labels[i], rate, h);
  return theta;
}
