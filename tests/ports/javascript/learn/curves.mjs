// Judge a classifier at every threshold at once. A tally is { score, tp, fp }: the weights of the
// positive and the negative rows that have this score or a higher one.

import { range, sorted, sum } from "../builtins.mjs";
import { dot } from "../numerics/vectors.mjs";

/** A tally for each distinct score, from the highest down. */
export function sweep(labels, scores, weights) {
  const [passed, tallies] = [[0, 0], []];
  for (const i of sorted(range(0, scores.length), (row) => -scores[row])) {
    passed[labels[i]] += weights[i];
    if (tallies.at(-1)?.score === scores[i]) tallies.pop(); // no cut can part rows of equal score
    tallies.push({ score: scores[i], tp: passed[1], fp: passed[0] });
  }
  return tallies;
}

/** [false positive rate, recall] as the cut falls; empty unless both classes occur. */
export function rocCurve(tallies) {
  const all = tallies.at(-1);
  if (all.tp === 0 || all.fp === 0) return [];
  return [[0, 0], ...tallies.map(({ tp, fp }) => [fp / all.fp, tp / all.tp])];
}

export function auc(tallies) {
  const points = rocCurve(tallies);
  if (points.length === 0) return null;
  return sum(points.slice(1).map(([x, y], i) => ((x - points[i][0]) * (y + points[i][1])) / 2));
}

/** [recall, precision] as the cut falls; empty if no row is positive. */
export function precisionRecallCurve(tallies) {
  const all = tallies.at(-1);
  if (all.tp === 0) return [];
  return tallies.filter(({ tp, fp }) => tp + fp > 0).map(({ tp, fp }) => [tp / all.tp, tp / (tp + fp)]);
}

/** Σ (rise in recall) × precision. */
export function averagePrecision(tallies) {
  const points = precisionRecallCurve(tallies);
  if (points.length === 0) return null;
  return sum(points.map(([recall, precision], i) => (recall - (i ? points[i - 1][0] : 0)) * precision));
}

/** The mean of Σₖ (pₖ − [y = k])². Of two classes only the positive one counts. */
export function brierScore(labels, probabilities, weights) {
  const classes = probabilities[0].length;
  const counted = range(classes === 2 ? 1 : 0, classes);
  const errors = probabilities.map((p, i) => sum(counted.map((k) => (p[k] - Number(labels[i] === k)) ** 2)));
  return dot(weights, errors) / sum(weights);
}
