// Predict from the JSON of a model file.

import { sum } from "./builtins.mjs";
import { polynomialFeatures } from "./learn/features.mjs";
import { kernelRow } from "./learn/kernels.mjs";
import { vote } from "./learn/multiclass.mjs";
import { correctedProbability, interceptShift } from "./learn/positive_unlabeled.mjs";
import { times } from "./numerics/matrices.mjs";
import { sigmoid, softmax, step } from "./numerics/sigmoid.mjs";
import { add, argmax } from "./numerics/vectors.mjs";

/** For a row of cells by column name, { label, probabilities } or { label, scores }; null if it has none. */
export function predict(model, row) {
  const { classes } = model.encoding;
  const x = encode(model.encoding, row);
  if (x === null) return null;
  const scores = scoresOf(model.fit, x, classes.length);
  const label = classes[scores.length === 1 ? step(scores[0]) : argmax(scores)];
  const probabilities = probabilitiesOf(model, scores);
  return probabilities === null ? { label, scores } : { label, probabilities };
}

/** The row's scaled terms, or null if a cell cannot be used. */
function encode({ columns, terms, scalings }, row) {
  const values = columns.map((column) => valueOf(column, row[column.name]));
  if (values.includes(null)) return null;
  return terms.map((term, j) => (termAt(term, values) - scalings[j].centre) / scalings[j].spread);
}

/** A cell's number or level, or null for a gap or an unseen level that nothing stands in for. */
function valueOf({ levels, pooled, fill, fill_level, unseen_level }, cell) {
  if (levels === null) return cell === "" ? fill : Number(cell);
  if (cell === "") return fill_level;
  if (pooled?.includes(cell)) return "(other)";
  return levels.includes(cell) ? cell : unseen_level;
}

function termAt({ columns, level }, values) {
  if (level !== null) return values[columns[0]] === level ? 1 : 0;
  return polynomialFeatures(values, [columns])[0];
}

function scoresOf({ rule, parts, strategy }, x, classes) {
  if (rule !== null) {
    const features = rule.kernel === null ? x : kernelRow(rule.kernel, x, rule.basis);
    return add(rule.intercepts, times(rule.weights, features));
  }
  const decisions = parts.flatMap((part) => scoresOf(part, x, 2));
  return strategy === "ovo" && classes > 2 ? vote(decisions, classes) : decisions;
}

/** One for each class, or null if the model has none. */
function probabilitiesOf({ estimator, fit }, scores) {
  const [z] = scores;
  if (estimator.model === "pu") {
    const { alpha } = fit.details.frequency;
    const p = correctedProbability(sigmoid(z - interceptShift(alpha)), alpha);
    return [1 - p, p];
  }
  if ((estimator.settings.estimator ?? estimator).model !== "logistic") return null;
  if (scores.length === 1) return [sigmoid(-z), sigmoid(z)];
  if (fit.strategy === "") return softmax(scores);
  if (fit.strategy === "ovo") return null;
  const sigmoids = scores.map(sigmoid);
  return sigmoids.map((p) => p / sum(sigmoids));
}
