// The kernel perceptron: score(x) = Σ βᵢ K(xᵢ, x).

import { addScaled } from "../numerics/vectors.mjs";
import { toSigns } from "./hyperplane.mjs";

/** A learner whose θ is every row's score, then every row's β. */
export function kernelLearner(gramRow, labels, weights, rate) {
  const [signs, count] = [toSigns(labels), labels.length];
  return {
    mistakes: (theta, among) => among.filter((i) => !(signs[i] * theta[i] > 0)),
    update(theta, i) {
      const change = rate * weights[i] * signs[i];
      const beta = theta.slice(count);
      beta[i] += change;
      return addScaled(theta.slice(0, count), change, gramRow(i)).concat(beta);
    },
    weights,
  };
}
