// Under quasi-complete separation of two classes: which coefficients stay finite, and values for the others.
// The overlap is the rows that no direction separates.

import { positions, range, sum } from "../builtins.mjs";
import { identity, times, transpose } from "../numerics/matrices.mjs";
import { scale } from "../numerics/vectors.mjs";
import { METHODS, converged, minimize } from "../optimize/minimize.mjs";
import { centre, scaledRows, scaledTheta, toRaw, whiten } from "./conditioning.mjs";
import { classTotals, goodness } from "./inference.mjs";
import { fitUnpenalised } from "./maximum_likelihood.mjs";
import { objectiveOf } from "./regression.mjs";
import { unscale } from "./scaling.mjs";
import { separatingDirection } from "./separation.mjs";

export const SHARES = range(0, 13).map((k) => 10 ** -k);
export const SLACK = 10;

/** The estimate from the overlap alone, given the rows that are separated. */
export function fitOverlap(rows, labels, weights, separated) {
  const apart = new Set(separated);
  const kept = (values) => values.filter((_, i) => !apart.has(i));
  return fitUnpenalised(kept(rows), kept(labels), kept(weights), METHODS.newton).estimate;
}

/**
 * What each entry of θ tends to. An entry is linear in θ, as a score is, so it can join the table as one
 * more row. A separating direction raises it exactly if that row, labelled 1, is separated.
 */
export function limitsOf(rows, labels) {
  const white = whiten(rows);
  const entries = transpose(identity(white.kept.length).map((unit) => toRaw(white, unit)));
  return entries.map((entry) => {
    if (entry.every((x) => x === 0)) return "finite"; // a dependent column, whose coefficient stays 0
    const [falls, rises] = [0, 1].map((label) => {
      const found = separatingDirection([...white.rows, entry], [...labels, label]);
      if (found === null) throw new RangeError("The linear program failed.");
      return found.positive.at(-1);
    });
    if (rises) return falls ? "undetermined" : "+inf";
    return falls ? "-inf" : "finite";
  });
}

/**
 * Hold the finite estimates fixed, and fit the rest of θ under a penalty. That is cut to a `share` of itself
 * while the fit is clearly worse than no model at all. The result is null if no share will do.
 */
export function withFiniteValues(rows, labels, weights, overlap, limits, penalties) {
  const finitePart = (values) => values.map((x, j) => (limits[j] === "finite" ? x : 0));
  const theta = finitePart(overlap.thetas[0]);
  const offsets = times(rows, theta.slice(1)).map((score) => theta[0] + score);
  const free = positions(limits.slice(1), (limit) => limit !== "finite");
  const places = [0, ...free.map((j) => j + 1)];
  const columns = rows.map((row) => free.map((j) => row[j]));
  const lambdas = free.map((j) => penalties[j]);

  // A finite intercept is not among the unknowns, and to centre a column would move it.
  const held = limits[0] === "finite" ? 1 : 0;
  const uncentred = (scaling) => ({ centre: 0, spread: Math.hypot(scaling.centre, scaling.spread) });
  const scalings = centre(columns, lambdas, sum(weights)).scalings.map((s) => (held ? uncentred(s) : s));
  const scaled = scaledRows(columns, scalings).map((row) => row.slice(held));
  const rescaled = [0, ...scalings.map(({ spread }, j) => lambdas[j] / spread / spread)].slice(held);

  const { nullDeviance } = goodness(-overlap.objective, theta.length, classTotals(labels, weights));
  const worst = nullDeviance / 2 + (SLACK * sum(weights)) / weights.length;
  const first = places.map((j) => overlap.thetas[0][j]);
  let unknowns = scaledTheta(first, scalings).slice(held);
  for (const share of SHARES) {
    const problem = { rows: scaled, labels, weights, offsets, penalties: scale(share, rescaled) };
    const { state } = minimize(objectiveOf(problem), unknowns, METHODS.newton);
    unknowns = state.point.theta;
    if (converged(state) && state.point.value < worst) {
      const fitted = unscale([...theta.slice(0, held), ...unknowns], scalings);
      for (const [k, j] of places.entries()) theta[j] = fitted[k];
      return { thetas: [theta], stdErrors: overlap.stdErrors.map(finitePart), share };
    }
  }
  return null;
}
