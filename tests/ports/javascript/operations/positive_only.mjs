import { filled } from "../builtins.mjs";
import { withConstant } from "../learn/hyperplane.mjs";
import { hypothesis } from "../learn/logistic.mjs";
import { fitUnpenalised } from "../learn/maximum_likelihood.mjs";
import { correctedProbability, interceptShift, labelFrequency } from "../learn/positive_unlabeled.mjs";
import { METHODS } from "../optimize/minimize.mjs";
import { certified, regressionSlope } from "./evidence.mjs";

export const operations = {
  label_frequency({ predictions, labels, weights }) {
    const { alpha, stdError, labelled } = labelFrequency(predictions, labels, weights);
    return { alpha, std_error: stdError, labelled };
  },
  corrected_probability: ({ h, alpha }) => correctedProbability(h, alpha),
  intercept_shift: ({ alpha }) => interceptShift(alpha),
  fit_positive_unlabeled: certified(regressionSlope, ({ rows, labels, held_rows, held_labels, queries }) => {
    const [theta] = fitUnpenalised(rows, labels, filled(rows.length, 1), METHODS.newton).estimate.thetas;
    const predictions = (points) => withConstant(points).map((x) => hypothesis(theta, x));
    const { alpha } = labelFrequency(predictions(held_rows), held_labels, filled(held_rows.length, 1));
    const probabilities = predictions(queries).map((h) => correctedProbability(h, alpha));
    return { thetas: [theta], alpha, probabilities };
  }),
};
