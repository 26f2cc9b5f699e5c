// Solve in well-behaved coordinates, and map the answer back.

import { everyKth, filled, max, sorted, sum } from "../builtins.mjs";
import { logDeterminant, solveLower, solveUpper } from "../numerics/cholesky.mjs";
import { transpose } from "../numerics/matrices.mjs";
import { orthonormalize, weightedFactor } from "../numerics/orthogonal.mjs";
import { dot, norm, scale } from "../numerics/vectors.mjs";
import { rescale, unscale } from "./scaling.mjs";

export const SAMPLE = 1000;
export const FAR = 10;
export const VERY_FAR = 1000;
export const SAME = 1e-13;

/** The rows centred, scaled and with a leading 1; their scalings; and the penalty in those coordinates. */
export function centre(rows, penalties, totalWeight) {
  const sample = transpose(everyKth(rows, Math.ceil(rows.length / SAMPLE)));
  const scalings = sample.map((column, j) => {
    const rough = roughScaling(column);
    const spread = Math.hypot(rough.spread, Math.sqrt(penalties[j]) / Math.sqrt(totalWeight));
    return spread === 0 ? fallbackScaling(rows, j, rough.centre) : { centre: rough.centre, spread };
  });
  return {
    rows: scaledRows(rows, scalings),
    scalings,
    penalties: [0, ...scalings.map(({ spread }, j) => penalties[j] / spread / spread)],
  };
}

/** The rows with each column rescaled, and a leading 1. */
export function scaledRows(rows, scalings) {
  const columns = transpose(rows).map((column, j) => rescale(column, scalings[j]));
  return transpose([filled(rows.length, 1), ...columns]);
}

/** The θ that gives the same scores on the scaled rows. It inverts `unscale`. */
export function scaledTheta([intercept, ...weights], scalings) {
  const centres = scalings.map(({ centre }) => centre);
  const scaled = scalings.map(({ spread }, j) => (spread < Infinity ? weights[j] * spread : 0));
  return [intercept + dot(weights, centres), ...scaled];
}

/** The median, and the root mean square distance from it, unless outliers have inflated that. */
export function roughScaling(column) {
  const middle = sorted(column)[Math.floor(column.length / 2)];
  const distances = sorted(
    column.map((x) => Math.abs(x - middle)).filter((d) => d > SAME * Math.abs(middle)),
  );
  if (distances.length === 0) return { centre: middle, spread: 0 };
  const typical = distances[Math.floor((distances.length - 1) / 2)];
  return { centre: middle, spread: Math.min(norm(distances) / Math.sqrt(column.length), FAR * typical) };
}

/** For a column that is constant in the sample. An infinite spread zeroes a true constant. */
export function fallbackScaling(rows, j, middle) {
  return { centre: middle, spread: roughScaling(rows.map((row) => row[j])).spread || Infinity };
}

/** The set of values that lie very far from the rest, among the distinct ones. */
export function farValues(column) {
  const { centre: middle, spread } = roughScaling([...new Set(column)]);
  return new Set(column.filter((x) => spread > 0 && Math.abs(x - middle) > VERY_FAR * spread));
}

/** Centre the columns, make them uncorrelated, and leave out the dependent ones. */
export function whiten(rows) {
  const centred = centre(rows, filled(rows[0].length, 0), 1);
  const white = decorrelate(centred.rows, centred.scalings);
  if (white.kept.length > white.scalings.length) return white;
  const scalings = transpose(rows).map((column, j) => {
    const far = farValues(column);
    return far.size > 0 ? roughScaling(column.filter((x) => !far.has(x))) : white.scalings[j];
  });
  if (scalings.every((scaling, j) => scaling === white.scalings[j])) return white;
  const other = decorrelate(scaledRows(rows, scalings), scalings);
  return other.kept.length > white.kept.length ? other : white;
}

/** Downweight outliers, or they alone would decide which columns count as correlated. */
export function decorrelate(centred, scalings) {
  const sizes = centred.map((row) => Math.sqrt(centred.length) * Math.max(1, norm(row) / FAR));
  const basis = orthonormalize(centred.map((row, i) => scale(1 / sizes[i], row)));
  const white = basis.rows.map((row, i) => scale(sizes[i], row));
  return { rows: white, kept: basis.kept, factor: basis.factor, scalings };
}

/** Make the same columns uncorrelated under these row weights. */
export function rewhiten(rows, white, weights) {
  const centred = scaledRows(rows, white.scalings).map((row) => white.kept.map((j) => row[j]));
  const factor = weightedFactor(centred, weights);
  return { ...white, rows: centred.map((row) => solveLower(factor, row)), factor };
}

export const hasExtremeOutlier = (white) => max(white.rows.map(norm)) > VERY_FAR;

/** The lengths of the kept columns, before they were whitened. */
export const columnLengths = ({ factor }) => factor.below.map((left, j) => norm([...left, factor.pivots[j]]));

/** Weights on the whitened columns as weights on the centred ones. A dependent column gets 0. */
export function toCentred(white, theta) {
  const result = filled(white.scalings.length + 1, 0);
  for (const [k, weight] of solveUpper(white.factor, theta).entries()) result[white.kept[k]] = weight;
  return result;
}

export const toRaw = (white, theta) => unscale(toCentred(white, theta), white.scalings);

/** log det XᵀWX on the raw columns, minus the same on the whitened ones. */
export function logVolume(white) {
  const spreads = white.kept.slice(1).map((j) => white.scalings[j - 1].spread);
  return logDeterminant(white.factor) + 2 * sum(spreads.map(Math.log));
}
