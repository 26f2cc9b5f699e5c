// Maximum likelihood with no penalty: either the estimate, or the reason that there is none.

import { filled, max, positions, range, sorted } from "../builtins.mjs";
import { cholesky } from "../numerics/cholesky.mjs";
import { transpose } from "../numerics/matrices.mjs";
import { norm } from "../numerics/vectors.mjs";
import { METHODS, converged, minimize } from "../optimize/minimize.mjs";
import { centre, columnLengths, hasExtremeOutlier, toCentred, whiten } from "./conditioning.mjs";
import { makeProblem } from "./logistic.mjs";
import { MAX_ROUNDS, objectiveOf, refine, zerosFor } from "./regression.mjs";
import { hasCollapsed, separatesCompletely, separatingDirection } from "./separation.mjs";
import { byClass, hessianFactor } from "./softmax.mjs";

export const PATIENCE = 20;
export const QUICK_STEPS = 200;
export const FEW = 4;
export const NEGLIGIBLE = 1e-6;

/** The separation, which is null if the linear program failed, and the estimate, if there is one. */
export function fitUnpenalised(rows, labels, weights, method, watch) {
  const white = whiten(rows);
  const problem = makeProblem(white.rows, labels, weights);
  const rivals = max(labels);
  const { trace, finite } = tryNewton(problem);
  const last = trace.at(-1);
  let leads = { theta: last.point.theta, positive: filled(rows.length * rivals, !finite) };
  if (!finite && !separatesCompletely(problem, last.point.value)) {
    leads = separatingDirection(white.rows, labels);
    if (leads === null) return { separation: null, estimate: null };
  }

  if (leads.positive.includes(true)) {
    const thetas = byClass(leads.theta, white.kept.length).map((theta) => toCentred(white, theta));
    if (leads.positive.every(Boolean)) {
      return { separation: completeSeparation(rows, labels, thetas), estimate: null };
    }
    return { separation: quasiSeparation(rows, labels, white, thetas, leads.positive), estimate: null };
  }

  function solver(white, theta) {
    const problem = makeProblem(white.rows, labels, weights);
    const objective = { ...objectiveOf(problem), factor: (theta) => hessianFactor(theta, problem) };
    const { state, steps } = minimize(objective, theta, method, watch);
    return { state, steps, value: state.point.value };
  }

  const isSolved = finite && method === METHODS.newton;
  if (isSolved) trace.forEach((earlier) => watch?.(earlier));
  const solution = isSolved
    ? { state: last, steps: trace.length - 1, value: last.point.value }
    : solver(white, zerosFor(problem));
  const rounds = method === METHODS.newton || converged(solution.state) ? MAX_ROUNDS : 0;
  const estimate = refine(rows, labels, weights, white, solution, solver, rounds);
  return { separation: { kind: "none", columns: [], rows: [] }, estimate };
}

/** The columns and rows to blame; null if the linear program failed. */
export function quasiSeparation(rows, labels, white, thetas, positive) {
  const lengths = columnLengths(white);
  const sizes = thetas.map((theta) => theta.map((w, j) => w * (lengths[white.kept.indexOf(j)] ?? 0)));
  const [columns, rivals] = [sorted(largestFirst(sizes, NEGLIGIBLE)), max(labels)];
  if (hasExtremeOutlier(white)) {
    const found = separatingDirection(whiten(rows.map((row) => columns.map((j) => row[j]))).rows, labels);
    if (found === null || !found.positive.includes(true)) return null;
    positive = found.positive;
  }
  const separated = new Set(positions(positive, Boolean).map((lead) => Math.floor(lead / rivals)));
  return { kind: "quasi-complete", columns, rows: sorted(separated) };
}

/** Newton's states until the answer is plain or in doubt, and whether the last proves a finite optimum. */
export function tryNewton(problem) {
  const trace = [];
  const { state: last } = minimize(
    objectiveOf(problem),
    zerosFor(problem),
    { ...METHODS.newton, maxSteps: PATIENCE },
    (state) => trace.push(state),
    (state) => converged(state) || separatesCompletely(problem, state.point.value),
  );
  const firstPivots = cholesky(trace[0].curvature).pivots;
  return { trace, finite: converged(last) && !hasCollapsed(last.curvature, firstPivots) };
}

/** Weights on the centred columns that separate completely, or null if a short run of L-BFGS finds none. */
export function tryCompleteSeparation(rows, labels) {
  const problem = makeProblem(centre(rows, filled(rows[0].length, 0), 1).rows, labels);
  const separates = (state) => separatesCompletely(problem, state.point.value);
  const finished = (state) => converged(state) || separates(state);
  const brief = { ...METHODS.lbfgs, maxSteps: QUICK_STEPS };
  const { state } = minimize(objectiveOf(problem), zerosFor(problem), brief, null, finished);
  return separates(state) ? byClass(state.point.theta, problem.penalties.length) : null;
}

/** Blame the few largest columns if they are enough on their own, and otherwise all that have a weight. */
export function completeSeparation(rows, labels, thetas) {
  const ranked = largestFirst(thetas, 0);
  const enough = range(1, Math.min(FEW + 1, ranked.length))
    .map((count) => ranked.slice(0, count))
    .find((columns) => {
      const narrow = rows.map((row) => columns.map((j) => row[j]));
      return tryCompleteSeparation(narrow, labels) !== null;
    });
  return { kind: "complete", columns: sorted(enough ?? ranked), rows: range(0, rows.length) };
}

/** The columns that have a weight in some class, by its size. */
export function largestFirst(thetas, negligible) {
  const sizes = transpose(thetas).slice(1).map(norm);
  const smallest = negligible * max(sizes);
  const columns = positions(sizes, (size) => size > smallest);
  return sorted(columns, (j) => -sizes[j]);
}
