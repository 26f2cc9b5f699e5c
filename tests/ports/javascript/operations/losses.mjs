import { leastSquaresClassifier } from "../learn/least_squares.mjs";
import * as logistic from "../learn/logistic.mjs";
import { onlineEpoch } from "../learn/online.mjs";
import * as softmaxRegression from "../learn/softmax.mjs";
import {
  logSumExp,
  logit,
  sigmoid,
  sigmoidDerivative,
  softmax,
  softplus,
  step,
} from "../numerics/sigmoid.mjs";

const ACTIVATIONS = { sigmoid, step };

function derivatives(model, theta, problem) {
  return {
    cost: model.cost(theta, problem),
    gradient: model.gradient(theta, problem),
    hessian: model.hessian(theta, problem),
  };
}

export const operations = {
  sigmoid: ({ values }) => values.map(sigmoid),
  sigmoid_derivative: ({ values }) => values.map(sigmoidDerivative),
  logit: ({ values }) => values.map(logit),
  softplus: ({ values }) => values.map(softplus),
  step: ({ values }) => values.map(step),
  log_sum_exp: ({ scores }) => logSumExp(scores),
  softmax: ({ scores }) => softmax(scores),
  logistic_cost({ theta, rows, labels, weights, l2 }) {
    const problem = logistic.makeProblem(rows, labels, weights, l2);
    return {
      ...derivatives(logistic, theta, problem),
      likelihood: logistic.likelihood(theta, problem),
      hypothesis: rows.map((row) => logistic.hypothesis(theta, row)),
    };
  },
  signed_cost: ({ theta, rows, signs }) => ({
    cost: logistic.signedCost(theta, rows, signs),
    gradient: logistic.signedGradient(theta, rows, signs),
  }),
  softmax_cost: ({ theta, rows, labels, weights, l2 }) =>
    derivatives(softmaxRegression, theta, logistic.makeProblem(rows, labels, weights, l2)),
  online_epoch: ({ theta, rows, labels, order, rate, h }) =>
    onlineEpoch(theta, rows, labels, order, rate, ACTIVATIONS[h]),
  least_squares_classifier: ({ rows, labels }) => leastSquaresClassifier(rows, labels),
};
