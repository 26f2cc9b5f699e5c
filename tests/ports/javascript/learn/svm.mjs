// The support vector machine: minimise ½‖w‖² + Σ Cᵢ hinge. Infinite costs are the hard margin.
//
//   machine  { alpha, bias, weights, norm, objective, gap, steps, lastStep }

import { filled, max, min, sorted, sum } from "../builtins.mjs";
import { times, transpose } from "../numerics/matrices.mjs";
import { norm, scale } from "../numerics/vectors.mjs";
import { converged, dense, solveProgram } from "../optimize/interior_point.mjs";
import { centre } from "./conditioning.mjs";
import { fromTheta, signedRows } from "./hyperplane.mjs";
import { clearOfRounding, flattened, relativeGap } from "./rounding.mjs";
import { unscale } from "./scaling.mjs";

export const LEVEL = 1e-12;
export const CANCELLED = 1e-8;

export const hinge = (margin) => (margin < 1 ? 1 - margin : 0);

/** Rows with no shortfall are skipped, since ∞ × 0 is NaN. */
export function primalObjective(squaredNorm, margins, costs) {
  return squaredNorm / 2 + sum(margins.map((m, i) => (m < 1 ? costs[i] * hinge(m) : 0)));
}

export const dualObjective = (squaredNorm, alpha) => sum(alpha) - squaredNorm / 2;

/** The b that minimises the hinge losses, given each row's w·x; the middle one, if many do. */
export function bestBias(scores, signs, costs) {
  const hard = costs.includes(Infinity);
  const rows = signs.map((y, i) => ({ edge: y - scores[i], y, cost: hard ? 1 : costs[i] }));
  const edges = sorted(rows, ({ edge }) => edge);
  const raising = filled(edges.length, 0);
  for (let k = edges.length - 1; k > 0; k--) {
    raising[k - 1] = raising[k] + (edges[k].y > 0 ? edges[k].cost : 0);
  }
  let lowering = 0;
  for (const [k, { edge, y, cost }] of edges.slice(0, -1).entries()) {
    if (y < 0) lowering += cost;
    if (lowering > raising[k] * (1 + LEVEL)) return edge;
    if (lowering >= raising[k] * (1 - LEVEL)) return (edge + edges[k + 1].edge) / 2;
  }
  return edges.at(-1).edge;
}

/** Solve the primal and the dual together, by the interior-point method. Hard margins must be feasible. */
export function fitLinearSvm(rows, signs, costs, watch) {
  const hard = costs.includes(Infinity);
  const centred = centre(rows, filled(rows[0].length, 1), sum(costs));
  const unit = max(hard ? centred.penalties : costs);
  const program = {
    rows: dense(signedRows(centred.rows, signs)),
    bounds: filled(rows.length, 1),
    costs: hard ? [] : costs.map((cost) => cost / unit),
    quadratic: centred.penalties.map((penalty) => penalty / unit),
  };
  const { state, steps } = solveProgram(program, converged, watch);
  const theta = [0, ...state.point.theta.slice(1)];
  theta[0] = bestBias(times(centred.rows, theta), signs, costs);
  const { plane, objective } = clearOfRounding(
    fromTheta(unscale(theta, centred.scalings)),
    rows,
    signs,
    costs,
    1,
  );
  const gap = relativeGap(objective, unit * state.value, state.optimality);
  const alpha = supportMultipliers(state, unit, costs);
  // Under a small C a tiny w is right. It is noise only if Σ αyx has cancelled.
  const sizes = transpose(rows).map((column) => sum(alpha) * (max(column) - min(column)));
  const isNoise = plane.weights.every((w, j) => Math.abs(w) <= CANCELLED * sizes[j]);
  const { weights, bias } = isNoise ? flattened(plane, rows) : plane;
  return { alpha, weights, bias, norm: norm(weights), objective, gap, steps, lastStep: state };
}

/** An interior point has no exact zeros. Of a row's surplus and its α, the smaller is the zero. */
export function supportMultipliers({ point }, unit, costs) {
  const alpha = scale(unit, point.multipliers.slice(0, costs.length));
  const largest = max(alpha);
  return alpha.map((a, i) => (a > point.slacks[i] * Math.min(costs[i], largest) ? Math.min(a, costs[i]) : 0));
}
