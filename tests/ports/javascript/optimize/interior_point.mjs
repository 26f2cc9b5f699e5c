// A primal-dual interior-point method for linear and diagonal-quadratic programs.
//
//   program      { rows, bounds, costs, quadratic }, with no costs if it is hard
//   point, move  { theta, slacks, multipliers }

import { filled, max, min, sum } from "../builtins.mjs";
import { cholesky, solve } from "../numerics/cholesky.mjs";
import {
  addDiagonal,
  blockedOuterSum,
  blockedSum,
  columnBlocks,
  identity,
  times,
  transpose,
} from "../numerics/matrices.mjs";
import { weightedFactor } from "../numerics/orthogonal.mjs";
import { EPSILON, add, addScaled, divide, dot, multiply, scale, subtract } from "../numerics/vectors.mjs";
import { run } from "./driver.mjs";

export const TOLERANCE = 1e-11;
export const CERTIFIED = 1e-6;
export const MAX_STEPS = 250;
export const BOUNDARY = 0.995;
export const ROOM = 3;
export const REFINE = 1e-4;
export const NOISE = 1e-14;
export const REACH = 1e7;

const isSoft = (program) => program.costs.length > 0;

/** A program's `rows`: the products Aθ, Aᵀu and AᵀDA, for a matrix that is written out in full. */
export function dense(matrix) {
  const blocks = columnBlocks(matrix);
  return {
    times: (theta) => times(matrix, theta),
    weightedSum: (weights) => blockedSum(blocks, weights),
    weightedOuterSum: (weights) => blockedOuterSum(blocks, weights),
  };
}

export const converged = (state) => state.optimality <= TOLERANCE;

/** If plain steps give no certificate, start again with careful ones. */
export function solveProgram(program, finished = converged, watch) {
  const first = run(start(program), (state) => step(program, state), finished, MAX_STEPS, watch);
  const { optimality } = first.state;
  if (!(CERTIFIED < optimality && optimality < Infinity) || finished(first.state)) return first;
  const second = run(start(program), (state) => step(program, state, true), finished, MAX_STEPS, watch);
  return { state: second.state, steps: first.steps + second.steps };
}

/** Each product's share of the gap. */
export function shares(program) {
  return isSoft(program) ? scale(0.5, program.costs.concat(program.costs)) : filled(program.bounds.length, 1);
}

export function start(program) {
  const multipliers = shares(program);
  const theta = filled(program.quadratic.length, 0);
  return measure(program, { theta, slacks: filled(multipliers.length, ROOM), multipliers });
}

/** The state at a point: how far it is from meeting each condition. */
export function measure(program, point) {
  const count = program.bounds.length;
  const shortfalls = subtract(program.bounds, program.rows.times(point.theta));
  const pull = multiply(program.quadratic, point.theta);
  let rowErrors = add(shortfalls, point.slacks.slice(0, count));
  let value = dot(pull, point.theta) / 2;
  if (isSoft(program)) {
    rowErrors = subtract(rowErrors, point.slacks.slice(count));
    const hinges = shortfalls.map((x) => Math.max(x, 0));
    value += dot(program.costs, hinges);
  }
  const balanceErrors = subtract(program.rows.weightedSum(point.multipliers.slice(0, count)), pull);
  const gap = dot(point.slacks, point.multipliers);
  const doubt = Math.max(gap, Math.abs(value - dualBound(program, point, balanceErrors)));
  const optimality = Math.max(
    value > 0 ? doubt / value : Infinity,
    max(rowErrors.map((error, i) => Math.abs(error) / (1 + Math.abs(shortfalls[i])))),
  );
  return { point, rowErrors, balanceErrors, value, gap, optimality };
}

/** A value that no θ's objective is below. */
export function dualBound(program, point, balanceErrors) {
  const u = point.multipliers.slice(0, program.bounds.length);
  const noise = NOISE * sum(u);
  const isQuadratic = program.quadratic.some((q) => q !== 0);
  let bound = dot(program.bounds, u);
  for (const [j, theta] of point.theta.entries()) {
    const [q, r] = [program.quadratic[j], balanceErrors[j]];
    const excess = Math.max(Math.abs(r) - noise, 0);
    const isBias = q === 0 && isQuadratic;
    const distance = isBias ? 0 : excess < REACH * q ? excess / q : REACH;
    bound -= (q * theta * theta) / 2 + Math.abs(r * theta) + (excess * distance) / 2;
  }
  return bound;
}

/** Aim at a gap of zero to see how far that gets, then aim at a gap that can be reached. */
export function step(program, state, careful = false) {
  const { point, gap, optimality } = state;
  const ratios = divide(point.slacks, point.multipliers);
  const stiffness = perRow(ratios, program.bounds.length, 1).map((ratio) => 1 / ratio);
  let factor = cholesky(addDiagonal(program.rows.weightedOuterSum(stiffness), program.quadratic));
  if (careful) {
    const units = identity(point.theta.length);
    const rows = transpose(units.map((unit) => program.rows.times(unit)));
    factor = weightedFactor(rows.concat(units), stiffness.concat(program.quadratic));
  }

  const predictor = direction(program, state, factor, stiffness, scale(-1, point.slacks), 1);
  const trial = advance(point, predictor, 1);
  const keep = Math.min(dot(trial.slacks, trial.multipliers) / gap, 1) ** 3;

  const weights = shares(program);
  const aims = scale((keep * gap) / sum(weights), weights);
  const targets = subtract(aims, multiply(predictor.slacks, predictor.multipliers));
  const pushes = subtract(divide(targets, point.multipliers), point.slacks);
  const moved = advance(point, direction(program, state, factor, stiffness, pushes, 1 - keep), BOUNDARY);

  if (!(min(moved.slacks) > 0 && min(moved.multipliers) > 0)) return null;
  const following = measure(program, moved);
  const atRounding = optimality <= CERTIFIED && following.optimality >= optimality;
  const hasGap = EPSILON ** 2 * following.value < following.gap && following.gap < Infinity;
  return atRounding || !hasGap ? null : following;
}

/** Solve Newton's equations, removing the share `repair` of the errors. Near the end, solve twice. */
export function direction(program, state, factor, stiffness, pushes, repair) {
  const { point } = state;
  const h = addScaled(perRow(pushes, stiffness.length, -1), repair, state.rowErrors);
  const right = addScaled(program.rows.weightedSum(multiply(stiffness, h)), repair, state.balanceErrors);
  let theta = solve(factor, right);
  let u = multiply(stiffness, subtract(h, program.rows.times(theta)));
  if (state.gap < REFINE * state.value) {
    const left = subtract(program.rows.weightedSum(u), multiply(program.quadratic, theta));
    const change = solve(factor, addScaled(left, repair, state.balanceErrors));
    theta = add(theta, change);
    u = subtract(u, multiply(stiffness, program.rows.times(change)));
  }
  const multipliers = isSoft(program) ? u.concat(scale(-1, u)) : u;
  const slacks = pushes.map((push, i) => push - point.slacks[i] * (multipliers[i] / point.multipliers[i]));
  return { theta, slacks, multipliers };
}

/** Each row's entry for s, plus or minus its entry for ξ if it has one. */
export function perRow(values, count, sign) {
  return values.length > count ? addScaled(values.slice(0, count), sign, values.slice(count)) : values;
}

/** Take the whole move, or the given share of the way to the first slack or multiplier to reach zero. */
export function advance(point, move, share) {
  const rates = divide(move.slacks, point.slacks).concat(divide(move.multipliers, point.multipliers));
  const fastest = -min(rates);
  const length = fastest > share ? share / fastest : 1;
  return {
    theta: addScaled(point.theta, length, move.theta),
    slacks: addScaled(point.slacks, length, move.slacks),
    multipliers: addScaled(point.multipliers, length, move.multipliers),
  };
}
