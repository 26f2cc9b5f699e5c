import * as firth from "../learn/firth.mjs";
import { stratifiedFolds } from "../learn/folds.mjs";
import { classTotals, goodness, oddsRatio, standardErrors, wald } from "../learn/inference.mjs";
import { makeProblem } from "../learn/logistic.mjs";
import { fitUnpenalised } from "../learn/maximum_likelihood.mjs";
import { fitFirth, fitPenalised } from "../learn/regression.mjs";
import { rangeScaling, rescale, standardScaling, unscale } from "../learn/scaling.mjs";
import { chiSquareTail, criticalZ, twoSidedP } from "../numerics/distributions.mjs";
import { Generator } from "../numerics/generator.mjs";
import { METHODS } from "../optimize/minimize.mjs";
import { certified, firthSlope, regressionSlope } from "./evidence.mjs";

const report = ({ thetas, objective, stdErrors, dependent, lastStep }) => ({
  thetas,
  objective,
  std_errors: stdErrors,
  dependent,
  optimality: lastStep.optimality,
});

export const operations = {
  chi_square_tail: ({ statistic, freedom }) => chiSquareTail(statistic, freedom),
  two_sided_p: ({ z }) => twoSidedP(z),
  critical_z: ({ level }) => criticalZ(level),
  wald({ estimate, std_error, level }) {
    const { pValue, ...rest } = wald(estimate, std_error, level);
    return { ...rest, p_value: pValue };
  },
  odds_ratio: ({ coefficient }) => oddsRatio(coefficient),
  standard_errors: ({ hessian }) => standardErrors(hessian),
  goodness({ log_likelihood, unknowns, labels, weights }) {
    const result = goodness(log_likelihood, unknowns, classTotals(labels, weights));
    return {
      deviance: result.deviance,
      null_deviance: result.nullDeviance,
      aic: result.aic,
      pseudo_r2: result.pseudoR2,
      likelihood_ratio: result.likelihoodRatio,
      freedom: result.freedom,
      p_value: result.pValue,
    };
  },
  rescale: ({ column, weights }) => ({
    standard: rescale(column, standardScaling(column, weights)),
    range: rescale(column, rangeScaling(column)),
  }),
  unscale({ theta, centres, spreads }) {
    const scalings = centres.map((centre, j) => ({ centre, spread: spreads[j] }));
    return unscale(theta, scalings);
  },
  stratified_folds: ({ labels, count, seed }) => stratifiedFolds(labels, count, new Generator(seed)),
  fit_penalised: certified(regressionSlope, ({ rows, labels, weights, penalties, method }) =>
    report(fitPenalised(rows, labels, weights, penalties, METHODS[method])),
  ),
  fit_unpenalised: certified(regressionSlope, ({ rows, labels, weights, method }) => {
    const { separation, estimate } = fitUnpenalised(rows, labels, weights, METHODS[method]);
    if (estimate === null) throw new Error(separation === null ? "The linear program failed." : "separated");
    return report(estimate);
  }),
  firth_cost({ theta, rows, labels, weights }) {
    const problem = makeProblem(rows, labels, weights);
    return { cost: firth.cost(theta, problem), gradient: firth.gradient(theta, problem) };
  },
  fit_firth: certified(firthSlope, ({ rows, labels, weights }) => report(fitFirth(rows, labels, weights))),
};
