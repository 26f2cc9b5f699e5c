// Gram–Schmidt: X = QLᵀ, with orthonormal columns in Q.

import { filled } from "../builtins.mjs";
import { cholesky } from "./cholesky.mjs";
import { times, transpose, weightedOuterSum } from "./matrices.mjs";
import { add, norm, scale, subtract } from "./vectors.mjs";

export const DEPENDENT = 1e-9;

/** The rows of Q, the columns of X that were kept, and their factor L. */
export function orthonormalize(rows, tolerance = DEPENDENT) {
  const result = { rows: rows.map(() => []), kept: [], factor: { below: [], pivots: [] } };
  const basis = [];
  for (const [j, column] of transpose(rows).entries()) {
    if (basis.length === rows.length) break;
    const length = norm(column);
    let rest = column;
    let explained = filled(basis.length, 0);
    for (let pass = 0; pass < 2; pass++) {
      const projection = times(basis, rest);
      rest = subtract(rest, times(result.rows, projection));
      explained = add(explained, projection);
      if (norm(rest) > length / 2) break;
    }
    const pivot = norm(rest);
    if (pivot > tolerance * length) {
      const unit = scale(1 / pivot, rest);
      basis.push(unit);
      result.rows.forEach((row, i) => row.push(unit[i]));
      result.kept.push(j);
      result.factor.below.push(explained);
      result.factor.pivots.push(pivot);
    }
  }
  return result;
}

/** The Cholesky factor of XᵀWX, from X itself, so that heavy rows do not swamp the others. */
export function weightedFactor(rows, weights) {
  const weighted = rows.map((row, i) => scale(Math.sqrt(weights[i]), row));
  const { kept, factor } = orthonormalize(weighted, 0);
  return kept.length === rows[0].length ? factor : cholesky(weightedOuterSum(rows, weights));
}
