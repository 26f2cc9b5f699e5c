// Pairwise coupling. r[k][m] is the probability of class k, given that the class is k or m.

import { filled, range, sum } from "../builtins.mjs";
import { cholesky, solve } from "../numerics/cholesky.mjs";
import { transpose } from "../numerics/matrices.mjs";
import { logSumExp, sigmoid } from "../numerics/sigmoid.mjs";
import { addScaled, argmax, dot, scale } from "../numerics/vectors.mjs";
import { classPairs } from "./multiclass.mjs";

/** J(p) = Σ (rₘₖpₖ − rₖₘpₘ)². */
function disagreement(p, r) {
  const gaps = classPairs(p.length).map(([k, m]) => r[m][k] * p[k] - r[k][m] * p[m]);
  return dot(gaps, gaps);
}

/** log p for each class, from the log odds of the later class of each pair. */
export function couple(logOdds, classes) {
  const every = range(0, classes);
  const z = every.map(() => filled(classes, 0));
  for (const [i, [k, m]] of classPairs(classes).entries()) [z[m][k], z[k][m]] = [logOdds[i], -logOdds[i]];
  const r = every.map((k) => every.map((m) => (k === m ? 0 : sigmoid(z[k][m]))));
  const losses = transpose(r).map((column) => dot(column, column));
  const likely = argmax(scale(-1, losses));
  const rest = every.filter((k) => k !== likely);

  const factor = cholesky(rest.map((k) => rest.map((m) => (k === m ? losses[k] : -r[k][m] * r[m][k]))));
  const pulls = rest.map((k) => r[k][likely] * r[likely][k]);
  const u = solve(factor, pulls);
  const v = solve(factor, filled(rest.length, 1));
  u.splice(likely, 0, 1);
  v.splice(likely, 0, 0);
  const ratios = addScaled(u, disagreement(u, r) / sum(u), v);

  // A ratio too small for a float is taken from its own pair, so its log is finite.
  const logs = ratios.map((ratio, k) => (ratio === 0 ? z[k][likely] : Math.log(ratio)));
  const total = logSumExp(logs);
  return logs.map((log) => log - total);
}
