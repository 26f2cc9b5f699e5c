import { score, slopeAndIntercept } from "../learn/hyperplane.mjs";
import { cholesky, dependentColumns, logDeterminant, solve } from "../numerics/cholesky.mjs";
import { Generator } from "../numerics/generator.mjs";
import { times, transpose, weightedOuterSum, weightedSum } from "../numerics/matrices.mjs";
import { orthonormalize } from "../numerics/orthogonal.mjs";
import { add, addScaled, argmax, dot, multiply, norm, scale, subtract } from "../numerics/vectors.mjs";

function draw(method, { seed, draws, count }) {
  const generator = new Generator(seed);
  return Array.from({ length: draws }, () => generator[method](count));
}

export const operations = {
  vector_arithmetic: ({ u, c, v }) => ({
    dot: dot(u, v),
    add: add(u, v),
    subtract: subtract(u, v),
    multiply: multiply(u, v),
    scale: scale(c, v),
    add_scaled: addScaled(u, c, v),
  }),
  norm: ({ v }) => norm(v),
  argmax: ({ v }) => argmax(v),
  matrix_products: ({ rows, v, weights }) => ({
    transpose: transpose(rows),
    times: times(rows, v),
    weighted_sum: weightedSum(rows, weights),
    weighted_outer_sum: weightedOuterSum(rows, weights),
  }),
  cholesky_solve({ matrix, b }) {
    const factor = cholesky(matrix);
    return { ...factor, dependent: dependentColumns(factor), x: solve(factor, b) };
  },
  log_determinant: ({ matrix }) => logDeterminant(cholesky(matrix)),
  orthonormalize: ({ rows }) => orthonormalize(rows),
  score: ({ weights, bias, x }) => score({ weights, bias }, x),
  slope_and_intercept: ({ a, b, c }) => slopeAndIntercept(a, b, c),
  bits: (input) => draw("bits", input),
  uniform: (input) => draw("uniform", input),
  below: (input) => draw("below", input),
  normal: (input) => draw("normal", input),
  shuffled: (input) => draw("shuffled", input),
};
