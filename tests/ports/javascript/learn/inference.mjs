// What an unpenalised fit says about its own uncertainty.

import { filled, max, sum } from "../builtins.mjs";
import { cholesky, solveUpper } from "../numerics/cholesky.mjs";
import { chiSquareTail, criticalZ, twoSidedP } from "../numerics/distributions.mjs";
import { identity, transpose } from "../numerics/matrices.mjs";
import { norm } from "../numerics/vectors.mjs";

/** The roots of the diagonal of H⁻¹. */
export function standardErrors(hessian) {
  return errorsFromFactor(cholesky(hessian), (theta) => theta);
}

/** The same from the factor of H, for a linear map of θ. */
export function errorsFromFactor(factor, convert) {
  const columns = identity(factor.pivots.length).map((unit) => convert(solveUpper(factor, unit)));
  return transpose(columns).map(norm);
}

/** The test that a coefficient is 0, and its confidence interval. */
export function wald(estimate, stdError, level = 0.95) {
  const [z, reach] = [estimate / stdError, criticalZ(level) * stdError];
  return { z, pValue: twoSidedP(z), low: estimate - reach, high: estimate + reach };
}

export const oddsRatio = (coefficient) => Math.exp(coefficient);

export function classTotals(labels, weights) {
  const totals = filled(max(labels) + 1, 0);
  for (const [i, label] of labels.entries()) totals[label] += weights[i];
  return totals;
}

/** Compare a fit with the null model, which gives every row the classes' overall shares. */
export function goodness(logLikelihood, unknowns, totals) {
  const everything = sum(totals);
  const nullDeviance = -2 * sum(totals.map((total) => total * (Math.log(total) - Math.log(everything))));
  const deviance = -2 * logLikelihood;
  const fall = nullDeviance - deviance;
  const freedom = unknowns - (totals.length - 1);
  return {
    deviance,
    nullDeviance,
    aic: deviance + 2 * unknowns,
    pseudoR2: fall / nullDeviance,
    likelihoodRatio: fall,
    freedom,
    pValue: freedom === 0 ? 1 : chiSquareTail(fall, freedom),
  };
}
