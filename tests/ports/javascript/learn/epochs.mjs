// Train a perceptron, epoch by epoch, as the variant "plain", "pocket" or "averaged".
//
//   learner  { mistakes(theta, among), update(theta, i), weights }

import { filled, range, sum } from "../builtins.mjs";
import { addScaled, scale, subtract } from "../numerics/vectors.mjs";
import { run } from "../optimize/driver.mjs";

export const EXACT_ROWS = 1000;
export const FIRST_SAMPLE = 128;

export function start(learner, theta, variant) {
  const pocketErrors =
    variant === "pocket" ? samples(learner).map((rows) => errors(learner, theta, rows)) : [];
  return { theta, updates: 0, visits: 0, lag: filled(theta.length, 0), pocket: theta, pocketErrors };
}

/** The total weight of θ's mistakes among some rows. */
export function errors(learner, theta, among) {
  return sum(learner.mistakes(theta, among).map((i) => learner.weights[i]));
}

/** Evenly spaced samples of the rows, each about four times the last, ending with every row. */
export function samples(learner) {
  const count = learner.weights.length;
  const strides = [1];
  while (count > EXACT_ROWS && Math.floor(count / (4 * strides[0] + 1)) >= FIRST_SAMPLE) {
    strides.unshift(4 * strides[0] + 1);
  }
  return strides.map((stride) => range(0, count, stride));
}

/** θ's errors on each sample if it beats the pocket's record, and otherwise null. */
export function challenge(learner, theta, record) {
  const counts = [];
  for (const [k, rows] of samples(learner).entries()) {
    const wrong = learner.mistakes(theta, rows);
    const count = sum(wrong.map((i) => learner.weights[i]));
    if (wrong.length > 0 && count - record[k] > count / Math.sqrt(wrong.length) / 2) return null;
    counts.push(count);
  }
  return counts.at(-1) < record.at(-1) ? counts : null;
}

/** Visit rows in the given order, and learn from each one that is wrong when its turn comes. */
export function epoch(learner, state, order) {
  let { theta, updates, visits, lag, pocket, pocketErrors } = state;
  for (const i of order) {
    if (learner.mistakes(theta, [i]).length > 0) {
      const before = theta;
      theta = learner.update(theta, i);
      lag = addScaled(lag, visits, subtract(theta, before));
      updates++;
      const counts = pocketErrors.length > 0 ? challenge(learner, theta, pocketErrors) : null;
      if (counts !== null) [pocket, pocketErrors] = [theta, counts];
    }
    visits++;
  }
  return { theta, updates, visits, lag, pocket, pocketErrors };
}

/** The θ that a variant reports. */
export function answer({ theta, visits, lag, pocket }, variant) {
  if (variant === "averaged" && visits > 0) return subtract(theta, scale(1 / visits, lag));
  return variant === "pocket" ? pocket : theta;
}

/** The rows of one epoch, in the order "given", "shuffled", "random" or "misclassified". */
export function chooseRows(learner, theta, order, generator) {
  const count = learner.weights.length;
  const everyone = range(0, count);
  if (order === "shuffled") return generator.shuffled(count);
  if (order === "random") return everyone.map(() => generator.below(count));
  if (order === "misclassified") {
    const wrong = learner.mistakes(theta, everyone);
    if (wrong.length > 0) return [wrong[generator.below(wrong.length)]];
  }
  return everyone;
}

export const isClean = (learner, theta) =>
  learner.mistakes(theta, range(0, learner.weights.length)).length === 0;

/** Run epochs from θ until the variant's answer makes a clean pass, or they run out. */
export function train(learner, theta, variant, order, maxEpochs, generator, watch) {
  return run(
    start(learner, theta, variant),
    (state) => epoch(learner, state, chooseRows(learner, state.theta, order, generator)),
    (state) => isClean(learner, answer(state, variant)),
    maxEpochs,
    watch,
  );
}
