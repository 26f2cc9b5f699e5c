// Train a perceptron, epoch by epoch, as the variant "plain", "pocket" or "averaged".
//
//   learner  { mistakes(theta, among), update(theta, i), weights }
//   screen   { rows, weights, leeway }

import { filled, max, min, range, sum } from "../builtins.mjs";
import { addScaled, dot, scale, subtract } from "../numerics/vectors.mjs";
import { run } from "../optimize/driver.mjs";

export const EXACT_ROWS = 1000;
export const FIRST_SAMPLE = 128;
export const BY_WEIGHT = 0.75;

export function start(learner, theta, variant) {
  const screens = variant === "pocket" ? samples(learner.weights) : [];
  const pocketErrors = screens.map((s) => errors({ ...learner, weights: s.weights }, theta, s.rows));
  const lag = filled(theta.length, 0);
  return { theta, updates: 0, visits: 0, lag, pocket: theta, pocketErrors, screens };
}

/** The total weight of θ's mistakes among some rows. */
export function errors(learner, theta, among) {
  return sum(learner.mistakes(theta, among).map((i) => learner.weights[i]));
}

/** Samples that favour the heavy rows, each about four times the last, ending with the whole table. */
export function samples(weights) {
  const [count, mean] = [weights.length, sum(weights) / weights.length];
  const lengths = weights.map((weight) => BY_WEIGHT * (weight / mean) + (1 - BY_WEIGHT));
  const perDraw = weights.map((weight, i) => weight / mean / lengths[i]);
  const found = [{ rows: range(0, count), weights, leeway: 0 }];
  for (let stride = 5; count > EXACT_ROWS && count / stride >= FIRST_SAMPLE; stride = 4 * stride + 1) {
    let [row, end] = [0, lengths[0]];
    const rows = range(0, count, stride).map((step) => {
      while (end <= step + 0.5) end += lengths[++row];
      return row;
    });
    const wide = min(weights) < max(weights) ? 2.5 * Math.sqrt(FIRST_SAMPLE / rows.length) : 0;
    found.unshift({ rows, weights: perDraw, leeway: Math.max(0.5, wide) });
  }
  return found;
}

/** θ's errors on each sample if it beats the pocket's record, and otherwise null. */
export function challenge(learner, theta, screens, record) {
  const counts = [];
  for (const [k, screen] of screens.entries()) {
    const lost = learner.mistakes(theta, screen.rows).map((i) => screen.weights[i]);
    const count = sum(lost);
    if (count - record[k] > screen.leeway * Math.sqrt(dot(lost, lost))) return null;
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
      const counts = pocketErrors.length > 0 ? challenge(learner, theta, state.screens, pocketErrors) : null;
      if (counts !== null) [pocket, pocketErrors] = [theta, counts];
    }
    visits++;
  }
  return { ...state, theta, updates, visits, lag, pocket, pocketErrors };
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
