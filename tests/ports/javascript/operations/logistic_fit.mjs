import { filled } from "../builtins.mjs";
import { operations } from "./fits.mjs";

/** The reply of `fit_penalised`, with weights of 1 and the same penalty on each column. */
export function logisticFit(rows, labels, l2, candidate) {
  const [weights, penalties] = [filled(rows.length, 1), filled(rows[0].length, l2)];
  return operations.fit_penalised({ rows, labels, weights, penalties, method: "newton", candidate });
}
