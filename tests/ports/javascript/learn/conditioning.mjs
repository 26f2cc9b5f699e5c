// Solve in well-behaved coordinates, and map the answer back.

import { everyKth, filled, sorted, sum } from "../builtins.mjs";
import { logDeterminant, solveUpper } from "../numerics/cholesky.mjs";
import { transpose } from "../numerics/matrices.mjs";
import { orthonormalize } from "../numerics/orthogonal.mjs";
import { norm, scale } from "../numerics/vectors.mjs";
import { rescale, unscale } from "./scaling.mjs";

export const SAMPLE = 1000;
export const FAR = 10;
export const SAME = 1e-13;

/** The rows centred, scaled and with a leading 1; their scalings; and the penalty in those coordinates. */
export function centre(rows, penalties, totalWeight) {
  const sample = transpose(everyKth(rows, Math.ceil(rows.length / SAMPLE)));
  const scalings = sample.map((column, j) => {
    const rough = roughScaling(column);
    const spread = Math.hypot(rough.spread, Math.sqrt(penalties[j]) / Math.sqrt(totalWeight));
    return spread === 0 ? fallbackScaling(rows, j, rough.centre) : { centre: rough.centre, spread };
  });
  const columns = transpose(rows).map((column, j) => rescale(column, scalings[j]));
  return {
    rows: transpose([filled(rows.length, 1), ...columns]),
    scalings,
    penalties: [0, ...scalings.map(({ spread }, j) => penalties[j] / spread / spread)],
  };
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

/** Centre the columns, make them uncorrelated, and leave out the dependent ones. */
export function whiten(rows) {
  const centred = centre(rows, filled(rows[0].length, 0), 1);
  const sizes = centred.rows.map((row) => Math.sqrt(rows.length) * Math.max(1, norm(row) / FAR));
  const basis = orthonormalize(centred.rows.map((row, i) => scale(1 / sizes[i], row)));
  const white = basis.rows.map((row, i) => scale(sizes[i], row));
  return { rows: white, kept: basis.kept, factor: basis.factor, scalings: centred.scalings };
}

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
