import { makeProblem } from "../learn/logistic.mjs";
import { objectiveOf } from "../learn/regression.mjs";
import { solve } from "../numerics/cholesky.mjs";
import { scale } from "../numerics/vectors.mjs";
import { inverseTimes, updateInverse } from "../optimize/bfgs.mjs";
import { lineSearch } from "../optimize/line_search.mjs";
import { METHODS, converged, fixedRate, minimize } from "../optimize/minimize.mjs";
import { positiveFactor } from "../optimize/newton.mjs";
import { evaluate } from "../optimize/objective.mjs";
import { trace } from "./trace.mjs";

const objectiveFor = ({ rows, labels, weights, l2 }) => objectiveOf(makeProblem(rows, labels, weights, l2));

export const operations = {
  line_search({ theta, direction, length, flatness, ...problem }) {
    const objective = objectiveFor(problem);
    return (
      lineSearch(objective, { point: evaluate(objective, theta), direction, length }, flatness)?.length ??
      null
    );
  },
  newton_direction: ({ hessian, gradient }) => scale(-1, solve(positiveFactor(hessian), gradient)),
  update_inverse: ({ inverse, s, y }) => updateInverse(inverse, s, y),
  inverse_times: ({ pairs, v }) => inverseTimes(pairs, v),
  optimiser_trace({ theta, method, rate, steps, ...problem }) {
    const objective = objectiveFor(problem);
    const { start, step } = rate === null ? METHODS[method] : fixedRate(rate, steps);
    const first = start(objective, evaluate(objective, theta));
    return trace(first, (state) => step(objective, state), steps).map(({ point }) => point.theta);
  },
  minimize({ theta, method, ...problem }) {
    const { state } = minimize(objectiveFor(problem), theta, METHODS[method]);
    return { theta: state.point.theta, objective: state.point.value, converged: converged(state) };
  },
};
