// Predict from the JSON of a model file.

import { couple } from "./learn/coupling.mjs";
import { polynomialFeatures } from "./learn/features.mjs";
import { kernelRow } from "./learn/kernels.mjs";
import { vote } from "./learn/multiclass.mjs";
import { correctedProbability, interceptShift } from "./learn/positive_unlabeled.mjs";
import { bagOfWords } from "./learn/words.mjs";
import { times } from "./numerics/matrices.mjs";
import { sigmoid, softmax, softplus, step } from "./numerics/sigmoid.mjs";
import { add, argmax, multiply } from "./numerics/vectors.mjs";

/** For a row of cells by column name, { label, probabilities } or { label, scores }; null if it has none. */
export function predict(model, row) {
  const { classes } = model.encoding;
  const x = encode(model.encoding, row);
  if (x === null) return null;
  const scores = scoresOf(model, x, classes.length);
  const probabilities = probabilitiesOf(model, scores);
  const label = classes[decide(model, scores, probabilities)];
  return probabilities === null ? { label, scores } : { label, probabilities };
}

function decide({ threshold = null }, scores, probabilities) {
  if (threshold !== null) return probabilities[1] > threshold ? 1 : 0;
  return scores.length === 1 ? step(scores[0]) : argmax(scores);
}

/** The row's scaled terms, or null if a cell cannot be used. */
function encode({ columns, terms, scalings, na }, row) {
  const values = columns.map((column) => valueOf(column, row[column.name], na));
  if (values.includes(null)) return null;
  const x = terms.map((term, j) => (termAt(term, values) - scalings[j].centre) / scalings[j].spread);
  return x.every(Number.isFinite) ? x : null;
}

/** A cell's number, level or words, or null for a gap or an unseen level that nothing stands in for. */
function valueOf({ name, levels, pooled, fill, fill_level, unseen_level, text }, cell, na) {
  if (text) return isMark(cell, name, na) ? [] : bagOfWords(cell);
  if (levels === null) return cell === "" ? fill : Number(cell);
  if (cell === "") return fill_level;
  if (pooled?.includes(cell)) return "(other)";
  return levels.includes(cell) ? cell : unseen_level;
}

/** Whether the cell is one of its column's marks for a gap, or of those for every column. */
function isMark(cell, name, na) {
  const marks = Object.entries(na).flatMap(([key, listed]) => (key === name || key === "" ? listed : []));
  return marks.some((mark) => mark.toLowerCase() === cell.toLowerCase());
}

function termAt({ columns, level, forms }, values) {
  if (forms) return forms.reduce((product, form, k) => product * formAt(form, values[columns[k]]), 1);
  if (level !== null) return [values[columns[0]]].flat().includes(level) ? 1 : 0;
  return polynomialFeatures(values, [columns])[0];
}

/** NaN where it is not finite, so that log(0) is not hidden by a negative power. */
function formAt({ level, function: name, power }, value) {
  if (level !== null) return value === level ? 1 : 0;
  const inner = name === "" ? value : { log: Math.log, sqrt: Math.sqrt }[name](value);
  return Number.isFinite(inner) ? inner ** power : NaN;
}

/** The scores of the only rule, or one from each part. */
function rawScores({ rule, parts }, x) {
  if (rule === null) return parts.flatMap((part) => rawScores(part, x));
  const features = rule.kernel === null ? x : kernelRow(rule.kernel, x, rule.basis);
  return add(rule.intercepts, times(rule.weights, features));
}

function scoresOf({ fit, calibration }, x, classes) {
  const raw = rawScores(fit, x);
  const scores = calibration ? add(calibration.intercepts, multiply(calibration.slopes, raw)) : raw;
  if (fit.strategy !== "ovo" || classes === 2) return scores;
  return calibration ? couple(scores, classes) : vote(scores, classes);
}

/** One for each class, or null if the model has none. */
function probabilitiesOf({ estimator, fit, calibration }, scores) {
  const [z] = scores;
  if (estimator.model === "pu") {
    const { alpha } = fit.details.frequency;
    const p = correctedProbability(sigmoid(z - interceptShift(alpha)), alpha);
    return [1 - p, p];
  }
  if (!calibration && (estimator.settings.estimator ?? estimator).model !== "logistic") return null;
  if (scores.length === 1) return [sigmoid(-z), sigmoid(z)];
  if (fit.strategy === "") return softmax(scores);
  if (fit.strategy === "ovo") return calibration ? softmax(scores) : null;
  return softmax(scores.map((score) => -softplus(-score))); // the sigmoids themselves can all underflow
}
