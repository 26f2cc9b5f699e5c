import { filled } from "../builtins.mjs";
import { train } from "../learn/epochs.mjs";
import { polynomialFeatures, polynomialTerms } from "../learn/features.mjs";
import { band, fromTheta, margin, project, score, signedDistance } from "../learn/hyperplane.mjs";
import { cachedRows } from "../learn/kernel_cache.mjs";
import { landmarkCoefficients } from "../learn/kernel_logistic.mjs";
import { kernelLearner } from "../learn/kernel_perceptron.mjs";
import { fitKernelSvm } from "../learn/kernel_svm.mjs";
import * as kernels from "../learn/kernels.mjs";
import { bestBias, dualObjective, fitLinearSvm, primalObjective } from "../learn/svm.mjs";
import { Generator } from "../numerics/generator.mjs";
import { run } from "../optimize/driver.mjs";
import * as smo from "../optimize/smo.mjs";
import { certified, kernelGap, linearGap } from "./evidence.mjs";
import { logisticFit } from "./logistic_fit.mjs";
import { trace } from "./trace.mjs";

const MAX_PAIRS = 100_000;

const report = ({ weights, bias, alpha, objective, gap }) => ({
  weights,
  bias,
  alpha,
  objective,
  optimality: gap,
});

function boxProblem({ matrix, signs, low, high }) {
  return {
    box: { row: (i) => matrix[i], diagonal: matrix.map((row, i) => row[i]), low, high },
    first: { beta: filled(signs.length, 0), gradient: signs },
  };
}

export const operations = {
  svm_objectives: ({ squared_norm, margins, costs, alpha }) => ({
    primal: primalObjective(squared_norm, margins, costs),
    dual: dualObjective(squared_norm, alpha),
  }),
  best_bias: ({ scores, signs, costs }) => bestBias(scores, signs, costs),
  fit_linear_svm: certified(linearGap, ({ rows, signs, costs }) => report(fitLinearSvm(rows, signs, costs))),
  distances: ({ rows, signs, ...plane }) => ({
    signed_distance: rows.map((x) => signedDistance(plane, x)),
    project: rows.map((x) => project(plane, x)),
    margin: margin(plane, rows, signs),
    band: band(plane),
  }),
  polynomial_features({ row, degree }) {
    const terms = polynomialTerms(row.length, degree);
    return { terms, values: polynomialFeatures(row, terms) };
  },
  gram_matrix: ({ kernel, rows }) => kernels.gramMatrix(kernel, rows),
  default_gamma: ({ rows, weights }) => kernels.defaultGamma(rows, weights),
  is_indefinite: ({ gram }) => kernels.isIndefinite(gram),
  polynomial_map: ({ kernel, x }) => kernels.polynomialMap(kernel, x),
  kernel_features({ kernel, rows, max_features }) {
    const features = kernels.kernelFeatures(kernel, rows, max_features);
    if (features === null) throw new Error("too many features");
    return { rows: features.rows, width: features.landmarks.length };
  },
  kernel_perceptron({ kernel, rows, labels, weights, rate, max_epochs }) {
    const learner = kernelLearner(cachedRows(kernel, rows), labels, weights, rate);
    const zeros = filled(2 * rows.length, 0);
    const { state, steps } = train(learner, zeros, "plain", "given", max_epochs, new Generator(0));
    return { beta: state.theta.slice(rows.length), updates: state.updates, epochs: steps };
  },
  kernel_logistic({ kernel, rows, labels, l2, queries }) {
    const features = kernels.kernelFeatures(kernel, rows, rows.length);
    const { weights, bias } = fromTheta(logisticFit(features.rows, labels, l2).thetas[0]);
    const plane = { weights: landmarkCoefficients(features, weights), bias };
    const landmarks = features.landmarks.map((i) => rows[i]);
    return queries.map((x) => score(plane, kernels.kernelRow(kernel, x, landmarks)));
  },
  smo_trace(input) {
    const { box, first } = boxProblem(input);
    return trace(first, (state) => smo.step(box, state), input.steps).map(({ beta }) => beta);
  },
  solve_box(input) {
    const { box, first } = boxProblem(input);
    const movePair = (state) => smo.step(box, state, 1e-9);
    return { beta: run(first, movePair, () => false, MAX_PAIRS).state.beta };
  },
  fit_kernel_svm: certified(kernelGap, ({ kernel, rows, signs, costs }) =>
    report(fitKernelSvm(kernel, rows, signs, costs, MAX_PAIRS)),
  ),
};
