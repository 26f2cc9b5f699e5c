import { filled } from "../builtins.mjs";
import { fitOverlap, limitsOf, withFiniteValues } from "../learn/finite_terms.mjs";
import * as firth from "../learn/firth.mjs";
import { assess, dualBox, fromFeatures } from "../learn/kernel_svm.mjs";
import { gramMatrix } from "../learn/kernels.mjs";
import { makeProblem } from "../learn/logistic.mjs";
import { fitUnpenalised } from "../learn/maximum_likelihood.mjs";
import { fitPenalised, objectiveOf, zerosFor } from "../learn/regression.mjs";
import { clearOfRounding } from "../learn/rounding.mjs";
import { hessianFactor } from "../learn/softmax.mjs";
import { cholesky } from "../numerics/cholesky.mjs";
import { times } from "../numerics/matrices.mjs";
import { norm, subtract } from "../numerics/vectors.mjs";
import { maximize } from "../optimize/active_set.mjs";
import { lbfgsStep } from "../optimize/bfgs.mjs";
import { METHODS, converged } from "../optimize/minimize.mjs";
import { evaluate } from "../optimize/objective.mjs";

const problemFor = ({ rows, labels, weights, l2 }) => makeProblem(rows, labels, weights, l2);

export const operations = {
  lbfgs_step({ theta, direction, pairs, ...table }) {
    const objective = objectiveOf(problemFor(table));
    const point = evaluate(objective, theta);
    const state = lbfgsStep(objective, { point, direction, length: 1, curvature: pairs });
    return state && { theta: state.point.theta, direction: state.direction };
  },
  hessian_factor: ({ theta, ...table }) => hessianFactor(theta, problemFor(table)).pivots,
  train_firth(table) {
    const problem = problemFor(table);
    const { state } = firth.train(problem, zerosFor(problem));
    return { theta: state.point.theta, converged: converged(state) };
  },
  best_stretch({ weights, bias, rows, signs, costs, penalty }) {
    const { plane, objective } = clearOfRounding({ weights, bias }, rows, signs, costs, penalty);
    return { ...plane, objective };
  },
  solution_at({ kernel, rows, signs, costs, beta }) {
    const state = { beta, gradient: subtract(signs, times(gramMatrix(kernel, rows), beta)) };
    const box = dualBox(kernel, rows, signs, costs);
    const { alpha, bias, objective, gap } = assess(box, state, signs, costs, 0);
    return { alpha, bias, objective, gap };
  },
  active_set({ matrix, gradient, low, high }) {
    const box = { row: (i) => matrix[i], diagonal: matrix.map((row, i) => row[i]), low, high };
    return maximize(box, { beta: filled(gradient.length, 0), gradient });
  },
  from_features({ kernel, landmarks, rows, signs, costs, ...linear }) {
    const basis = landmarks.map((i) => rows[i]);
    const features = { landmarks, factor: cholesky(gramMatrix(kernel, basis)) };
    return fromFeatures({ ...linear, norm: norm(linear.weights) }, kernel, features, rows, signs, costs);
  },
  offset_cost({ theta, offsets, ...table }) {
    const { value, gradient, hessian } = objectiveOf({ ...problemFor(table), offsets });
    return { cost: value(theta), gradient: gradient(theta), hessian: hessian(theta) };
  },
  warm_start({ rows, labels, weights, penalties, start }) {
    const values = [];
    const watch = (state) => values.push(state.point.value);
    const { thetas, objective } = fitPenalised(rows, labels, weights, penalties, METHODS.newton, watch, start);
    return { thetas, objective, first: values[0] };
  },
  finite_terms({ rows, labels, weights, penalties }) {
    const { separation } = fitUnpenalised(rows, labels, weights, METHODS.newton);
    const [overlap, limits] = [fitOverlap(rows, labels, weights, separation.rows), limitsOf(rows, labels)];
    const fit = withFiniteValues(rows, labels, weights, overlap, limits, penalties);
    return fit && { limits, thetas: fit.thetas, std_errors: fit.stdErrors, share: fit.share };
  },
};
