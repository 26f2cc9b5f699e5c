// Separate two classes by linear programming.

import { filled, sum } from "../builtins.mjs";
import { weightedSum } from "../numerics/matrices.mjs";
import { add, scale } from "../numerics/vectors.mjs";
import { CERTIFIED, converged, dense, solveProgram } from "../optimize/interior_point.mjs";
import { toRaw, whiten } from "./conditioning.mjs";
import { fromTheta, signedRows } from "./hyperplane.mjs";
import { clearOfRounding, flattened, relativeGap } from "./rounding.mjs";

/** Minimise Σ c max(0, 1 − y θ·x). The `overlap` is null if the classes are separated. */
export function fitLp(rows, signs, weights, watch) {
  const white = whiten(rows);
  const program = {
    rows: dense(signedRows(white.rows, signs)),
    bounds: filled(rows.length, 1),
    costs: weights,
    quadratic: filled(white.kept.length, 0),
  };
  const { state, steps } = solveProgram(program, (now) => now.value === 0 || converged(now), watch);
  const { plane, objective } = clearOfRounding(
    fromTheta(toRaw(white, state.point.theta)),
    rows,
    signs,
    weights,
    0,
  );
  if (objective === 0) return { plane, objective, optimality: 0, overlap: null, lastStep: state, steps };
  const optimality = relativeGap(objective, state.value, state.optimality);
  const proof = overlap(rows, signs, state.point.multipliers.slice(0, rows.length));
  return { plane: flattened(plane, rows), objective, optimality, overlap: proof, lastStep: state, steps };
}

/** A point in the convex hulls of both classes, and each row's share in it. */
export function overlap(rows, signs, multipliers) {
  const [positive, negative] = [1, -1].map((side) => {
    const own = multipliers.map((u, i) => (signs[i] === side ? u : 0));
    return scale(1 / sum(own), own);
  });
  return { point: weightedSum(rows, positive), shares: add(positive, negative) };
}

/** A plane with every margin at least 1, or the overlap that proves there is none. The other is null. */
export function separate(rows, signs) {
  const result = fitLp(rows, signs, filled(rows.length, 1));
  if (!(result.optimality <= CERTIFIED)) {
    throw new RangeError("The classes come too close for floating point to tell whether they touch.");
  }
  return { plane: result.overlap === null ? result.plane : null, overlap: result.overlap };
}
