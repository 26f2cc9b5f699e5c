// Vectors are arrays of numbers. No function here changes its arguments.

import { max } from "../builtins.mjs";

export const EPSILON = Number.EPSILON;

export function dot(u, v) {
  if (u.length !== v.length) throw new RangeError("The vectors differ in length.");
  let total = 0;
  for (let i = 0; i < u.length; i++) total += u[i] * v[i];
  return total;
}

export const add = (u, v) => u.map((x, i) => x + v[i]);

export const subtract = (u, v) => u.map((x, i) => x - v[i]);

export const multiply = (u, v) => u.map((x, i) => x * v[i]);

export const divide = (u, v) => u.map((x, i) => x / v[i]);

export const scale = (c, v) => v.map((x) => c * x);

/** u + c v. */
export const addScaled = (u, c, v) => u.map((x, i) => x + c * v[i]);

/** ‖v‖, with no square that could overflow or vanish. */
export const norm = (v) => v.reduce((length, x) => Math.hypot(length, x), 0);

/** The position of the largest entry; the first, if several tie. */
export const argmax = (v) => v.indexOf(max(v));
