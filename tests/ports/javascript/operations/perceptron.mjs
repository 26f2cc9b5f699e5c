import { filled } from "../builtins.mjs";
import { answer, train } from "../learn/epochs.mjs";
import { toSigns, withConstant } from "../learn/hyperplane.mjs";
import { loss, rosenblattLearner, trick, trickLearner, update, updateByCases } from "../learn/perceptron.mjs";
import { Generator } from "../numerics/generator.mjs";

const LEARNERS = { rosenblatt: rosenblattLearner, trick: trickLearner };

export const operations = {
  perceptron_update: ({ theta, row, label, rate }) => ({
    update: update(theta, row, toSigns([label])[0], rate),
    update_by_cases: updateByCases(theta, row, label, rate),
    trick: trick(theta, row, label, rate),
  }),
  perceptron_loss: ({ theta, rows, signs }) => loss(theta, rows, signs),
  train_perceptron({ rows, labels, weights, rate, rule, variant, order, max_epochs, seed }) {
    const learner = LEARNERS[rule](withConstant(rows), labels, weights, rate);
    const zeros = filled(rows[0].length + 1, 0);
    const { state, steps } = train(learner, zeros, variant, order, max_epochs, new Generator(seed));
    return { theta: answer(state, variant), updates: state.updates, epochs: steps };
  },
};
