// Separation: when no maximum-likelihood estimate exists. A row leads a rival class k by (θ_y − θₖ)·x.

import { filled, max, min, positions, range, sum } from "../builtins.mjs";
import { cholesky } from "../numerics/cholesky.mjs";
import { joinBlocks, times, transpose, weightedOuterSum, weightedSum } from "../numerics/matrices.mjs";
import { softmax } from "../numerics/sigmoid.mjs";
import { dot, norm, scale } from "../numerics/vectors.mjs";
import { solveProgram } from "../optimize/interior_point.mjs";
import { byClass, scores } from "./softmax.mjs";

export const COLLAPSED = 1e-10;
export const SETTLED = 1e-14;

/** Whether the cost is so low that every lead must be positive. */
export const separatesCompletely = (problem, cost) => cost < (min(problem.weights) * Math.LN2) / 2;

/** Whether the cost has become flat in some direction, as it does along a separating one. */
export function hasCollapsed(hessian, firstPivots) {
  const { below, pivots } = cholesky(hessian);
  return pivots.some((now, j) => now ** 2 <= COLLAPSED * Math.max(firstPivots[j], norm(below[j])) ** 2);
}

/** Whether a Newton step lowers no rival's probability by half, which proves a finite optimum. */
export function provesFinite(problem, newton) {
  if (norm(newton.direction) * max(problem.rows.map((row) => norm(row))) < 0.25) return true;
  const z = scores(newton.point.theta, problem);
  const steps = byClass(newton.direction, problem.penalties.length);
  return problem.rows.every((x, i) => {
    const changes = times(steps, x);
    if (max(changes) - min(changes) < 0.5) return true;
    const p = softmax(z[i]);
    const mean = dot(p, changes);
    return changes.every((change, k) => k === problem.labels[i] || p[k] === 0 || mean - change < 0.5);
  });
}

/** A θ that makes as many leads positive as possible, and which those are; null if the solver fails. */
export function separatingDirection(rows, labels) {
  const rivals = max(labels);
  const count = rows.length * rivals;
  const units = rows.map((row) => scale(1 / norm(row), row));
  const program = {
    rows: leadRows(units, labels),
    bounds: filled(count, 0),
    costs: [],
    quadratic: filled(rows[0].length * rivals, 0),
  };
  const { state } = solveProgram(program, ({ gap }) => gap <= SETTLED * count);
  if (state.gap > SETTLED * count) return null;
  const { theta, slacks, multipliers } = state.point;
  return { theta, positive: slacks.map((s, lead) => s > multipliers[lead]) };
}

/** The products of the matrix of leads, which is never written out. */
export function leadRows(rows, labels) {
  const classes = max(labels) + 1;

  function leads(theta) {
    const thetas = byClass(theta, rows[0].length);
    return labels.flatMap((y, i) => {
      const scores = times(thetas, rows[i]);
      return scores.filter((_, k) => k !== y).map((rival) => scores[y] - rival);
    });
  }

  /** One value a lead, as a table of classes by rows. A row's own class has ± its rivals' sum. */
  function perClass(values, sign) {
    const table = labels.map((y, i) => {
      const rivals = values.slice(i * (classes - 1), (i + 1) * (classes - 1));
      return [...rivals.slice(0, y), sign * sum(rivals), ...rivals.slice(y)];
    });
    return transpose(table);
  }

  function sumOfLeads(weights) {
    const [, ...table] = perClass(weights, -1);
    return table.flatMap((pulls) => scale(-1, weightedSum(rows, pulls)));
  }

  function outerSumOfLeads(weights) {
    const table = perClass(weights, 1);

    function block(k, m) {
      if (k === m) return weightedOuterSum(rows, table[k]);
      const both = positions(labels, (y) => y === k || y === m);
      return weightedOuterSum(
        both.map((i) => rows[i]),
        both.map((i) => -table[k + m - labels[i]][i]),
      );
    }

    return joinBlocks(range(1, classes).map((k) => range(1, k + 1).map((m) => block(k, m))));
  }

  return { times: leads, weightedSum: sumOfLeads, weightedOuterSum: outerSumOfLeads };
}
