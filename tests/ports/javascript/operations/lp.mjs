import { filled } from "../builtins.mjs";
import { fitLp, separate } from "../learn/lp.mjs";
import { fitUnpenalised } from "../learn/maximum_likelihood.mjs";
import { separatingDirection } from "../learn/separation.mjs";
import { dense, solveProgram, start, step } from "../optimize/interior_point.mjs";
import { METHODS } from "../optimize/minimize.mjs";
import { certified, lpGap } from "./evidence.mjs";
import { trace } from "./trace.mjs";

const programFor = ({ rows, bounds, costs, quadratic }) => ({ rows: dense(rows), bounds, costs, quadratic });

export const operations = {
  interior_point_trace(input) {
    const program = programFor(input);
    return trace(start(program), (state) => step(program, state), input.steps).map(
      ({ point }) => point.theta,
    );
  },
  solve_program(input) {
    const { state } = solveProgram(programFor(input));
    return { theta: state.point.theta, objective: state.value };
  },
  fit_lp: certified(lpGap, ({ rows, signs, weights }) => {
    const { plane, objective, optimality, overlap, lastStep } = fitLp(rows, signs, weights);
    const alpha = overlap ? lastStep.point.multipliers.slice(0, rows.length) : filled(rows.length, 0);
    return { ...plane, alpha, objective, optimality };
  }),
  separate({ rows, signs }) {
    const { plane, overlap } = separate(rows, signs);
    return plane === null ? { separable: false, shares: overlap.shares } : { separable: true, ...plane };
  },
  separating_direction: ({ rows, labels }) => separatingDirection(rows, labels),
  diagnose_separation: ({ rows, labels }) =>
    fitUnpenalised(rows, labels, filled(rows.length, 1), METHODS.newton).separation,
};
