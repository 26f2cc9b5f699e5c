// Fit logistic or softmax regression from raw rows: condition the columns, minimise, and map the answer back.
//
//   estimate  { thetas, objective, lastStep, steps, dependent, stdErrors, goodness }

import { filled, max, range, sum } from "../builtins.mjs";
import { METHODS, converged, minimize } from "../optimize/minimize.mjs";
import { centre, logVolume, toRaw, whiten } from "./conditioning.mjs";
import * as firth from "./firth.mjs";
import { classTotals, goodness, standardErrors } from "./inference.mjs";
import * as logistic from "./logistic.mjs";
import * as manyRows from "./many_rows.mjs";
import { unscale } from "./scaling.mjs";
import { provesFinite } from "./separation.mjs";
import * as softmax from "./softmax.mjs";

/** Logistic regression for two classes, and softmax for more. */
export function objectiveOf(problem) {
  let plain;
  if (max(problem.labels) > 1) plain = softmax.objective(problem);
  else if (problem.rows.length > manyRows.MANY) plain = manyRows.logisticObjective(problem);
  else plain = logistic.objective(problem);
  return { ...plain, trusts: (state) => provesFinite(problem, state) };
}

export const zerosFor = (problem) => filled(max(problem.labels) * problem.penalties.length, 0);

/** Minimise Σ c × loss + ½ Σ λⱼwⱼ², given one λ for each column. */
export function fitPenalised(rows, labels, weights, penalties, method, watch) {
  const centred = centre(rows, penalties, sum(weights));
  const problem = { rows: centred.rows, labels, weights, penalties: centred.penalties };
  const [objective, zeros] = [objectiveOf(problem), zerosFor(problem)];
  const sample = rows.length > manyRows.MANY && method === METHODS.newton ? manyRows.thinned(problem) : null;
  const first =
    sample === null
      ? { theta: zeros, steps: 0 }
      : manyRows.headStart(objective, objectiveOf(sample), zeros, watch);
  const { state, steps: more } = minimize(objective, first.theta, method, watch);
  const steps = first.steps + more;
  const { theta, value } = state.point;
  const raw = softmax.byClass(theta, problem.penalties.length).map((part) => unscale(part, centred.scalings));
  const thetas = raw.length === 2 ? raw.slice(1) : softmax.centred(raw);
  return { thetas, objective: value, lastStep: state, steps, dependent: [], stdErrors: [], goodness: null };
}

/** Firth's estimate, for two classes: by Newton's method and, if that falls short, BFGS. */
export function fitFirth(rows, labels, weights, watch) {
  const white = whiten(rows);
  const problem = logistic.makeProblem(white.rows, labels, weights);
  const objective = firth.objective(problem);
  let { state, steps } = minimize(objective, zerosFor(problem), METHODS.newton, watch);
  if (!converged(state)) {
    const more = minimize(objective, state.point.theta, METHODS.bfgs, watch);
    [state, steps] = [more.state, steps + more.steps];
  }
  return withInference(white, problem, state, steps, state.point.value - logVolume(white) / 2);
}

/** The estimate and its standard errors in the units of the raw columns. Class 0 is the reference. */
export function withInference(white, problem, state, steps, value) {
  const { theta } = state.point;
  const width = white.scalings.length + 1;

  function convert(vector) {
    const [, ...parts] = softmax.byClass(vector, white.kept.length);
    return parts.flatMap((part) => toRaw(white, part));
  }

  const plain = objectiveOf(problem);
  const first = max(problem.labels) === 1 ? 1 : 0;
  return {
    thetas: softmax.byClass(convert(theta), width).slice(first),
    objective: value,
    lastStep: state,
    steps,
    dependent: range(0, width - 1).filter((j) => !white.kept.includes(j + 1)),
    stdErrors: softmax.byClass(standardErrors(plain.hessian(theta), convert), width).slice(first),
    goodness: goodness(-plain.value(theta), theta.length, classTotals(problem.labels, problem.weights)),
  };
}
