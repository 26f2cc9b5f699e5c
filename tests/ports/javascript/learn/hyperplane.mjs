// Hyperplanes: the points x with w·x + b = 0. A plane is { weights, bias }.

import { min } from "../builtins.mjs";
import { addScaled, dot, norm, scale } from "../numerics/vectors.mjs";

export const score = (plane, x) => dot(plane.weights, x) + plane.bias;

export const signedDistance = (plane, x) => score(plane, x) / norm(plane.weights);

/** The nearest point of the hyperplane. */
export const project = (plane, x) =>
  addScaled(x, -signedDistance(plane, x) / norm(plane.weights), plane.weights);

/** The smallest y × distance. */
export const margin = (plane, rows, signs) => min(rows.map((x, i) => signs[i] * signedDistance(plane, x)));

/** The hyperplanes w·x + b = −1 and w·x + b = +1. */
export function band({ weights, bias }) {
  return [
    { weights, bias: bias + 1 },
    { weights, bias: bias - 1 },
  ];
}

/** The line Ax + By + C = 0 as [m, k] in y = mx + k. */
export function slopeAndIntercept(a, b, c) {
  if (b === 0) throw new RangeError("vertical");
  return [-a / b, -c / b];
}

export const withConstant = (rows) => rows.map((row) => [1, ...row]);

/** Split θ = (b, w). */
export const fromTheta = ([bias, ...weights]) => ({ weights, bias });

export const toSigns = (labels) => labels.map((label) => 2 * label - 1);

export const signedRows = (rows, signs) => rows.map((row, i) => (signs[i] > 0 ? row : scale(-1, row)));
