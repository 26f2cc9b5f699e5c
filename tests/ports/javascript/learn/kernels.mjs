// Kernels. A kernel is { name } and whichever it uses of { gamma, degree, coef0, function }.

import { filled, max, range, sum } from "../builtins.mjs";
import { cholesky, dependentColumns } from "../numerics/cholesky.mjs";
import { addDiagonal } from "../numerics/matrices.mjs";
import { argmax, dot, multiply, norm, subtract } from "../numerics/vectors.mjs";
import { polynomialFeatures, polynomialTerms } from "./features.mjs";

export const NEGATIVE = 1e-9;
export const EXPLAINED = 1e-12;

const factorial = (n) => range(1, n + 1).reduce((product, k) => product * k, 1);

/** K(x, z) for each z in the rows. */
export function kernelRow(kernel, x, rows) {
  const { name, gamma, degree, coef0 } = kernel;
  if (kernel.function) return rows.map((z) => kernel.function(x, z));
  if (name === "rbf") return rows.map((z) => norm(subtract(x, z))).map((d) => Math.exp(-gamma * d * d));
  if (name === "poly") return rows.map((z) => (gamma * dot(x, z) + coef0) ** degree);
  return rows.map((z) => dot(x, z));
}

export const gramMatrix = (kernel, rows) => rows.map((x) => kernelRow(kernel, x, rows));

export const gramDiagonal = (kernel, rows) => rows.map((x) => kernelRow(kernel, x, [x])[0]);

/** 1 / (columns × the variance of all the cells). */
export function defaultGamma(rows, weights) {
  const total = sum(weights);
  const shares = weights.map((weight) => weight / total);
  const average = (ofRow) => dot(shares, rows.map(ofRow));
  const mean = average((row) => sum(row) / row.length);
  const spread = average((row) => sum(row.map((x) => (x - mean) * (x - mean))));
  return spread > 0 ? 1 / spread : 1;
}

/** Whether a symmetric matrix has a negative eigenvalue. */
export function isIndefinite(gram) {
  const lift = NEGATIVE * (max(gram.flat().map(Math.abs)) || 1);
  return dependentColumns(cholesky(addDiagonal(gram, filled(gram.length, lift)))).length > 0;
}

/** The polynomial kernel's φ(x), for coef0 ≥ 0. */
export function polynomialMap({ gamma, degree, coef0 }, x) {
  const terms = [[], ...polynomialTerms(x.length, degree)];
  const roots = terms.map((term) => {
    const constants = degree - term.length;
    let orderings = factorial(degree) / factorial(constants);
    for (const j of new Set(term)) orderings /= factorial(term.filter((k) => k === j).length);
    return Math.sqrt(orderings * gamma ** term.length * coef0 ** constants);
  });
  return multiply(roots, polynomialFeatures(x, terms));
}

/** The rows of L in K = LLᵀ, with their landmarks and factor; null if they need too many features. */
export function kernelFeatures(kernel, rows, maxFeatures) {
  const diagonal = gramDiagonal(kernel, rows);
  const unexplained = [...diagonal];
  const needsFeature = (k) => unexplained[k] > EXPLAINED * Math.abs(diagonal[k]);
  const features = { rows: rows.map(() => []), landmarks: [], factor: { below: [], pivots: [] } };
  while (true) {
    const i = argmax(unexplained.map((left, k) => (needsFeature(k) ? left : 0)));
    if (!needsFeature(i)) return features;
    if (features.landmarks.length === maxFeatures) return null;
    const [left, pivot] = [[...features.rows[i]], Math.sqrt(unexplained[i])];
    for (const [k, entry] of kernelRow(kernel, rows[i], rows).entries()) {
      const feature = (entry - dot(features.rows[k], left)) / pivot;
      features.rows[k].push(feature);
      unexplained[k] -= feature * feature;
    }
    unexplained[i] = 0;
    features.landmarks.push(i);
    features.factor.below.push(left);
    features.factor.pivots.push(pivot);
  }
}
