import { range } from "../builtins.mjs";
import { largestPenalty, path, softThreshold, train, violations } from "../learn/lasso.mjs";
import { makeProblem } from "../learn/logistic.mjs";
import { certified, lassoViolation } from "./evidence.mjs";

const problemOf = ({ rows, labels, weights, l2 }) => makeProblem(rows, labels, weights, l2);

/** Past two classes only the intercepts' differences are unique, so class 0's is made 0. */
function byClass(theta, { rows }) {
  const width = rows[0].length;
  const thetas = range(0, theta.length, width).map((j) => theta.slice(j, j + width));
  return thetas.length === 1 ? thetas : thetas.map(([b, ...w]) => [b - theta[0], ...w]);
}

export const operations = {
  soft_threshold: ({ values, penalty }) => values.map((z) => softThreshold(z, penalty)),
  violations: ({ theta, gradient, penalties }) => violations(theta, gradient, penalties),
  largest_penalty: (input) => largestPenalty(problemOf(input)),
  fit_lasso: certified(lassoViolation, (input) => ({
    thetas: byClass(train(problemOf(input), input.l1), input),
  })),
  lasso_path: (input) => path(problemOf(input), input.l1s).map((theta) => byClass(theta, input)),
};
