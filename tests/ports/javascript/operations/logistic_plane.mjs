import { filled } from "../builtins.mjs";
import { fromTheta } from "../learn/hyperplane.mjs";
import { fitPenalised } from "../learn/regression.mjs";
import { METHODS } from "../optimize/minimize.mjs";

/** The hyperplane of a fit to two classes, with weights of 1 and the same penalty on each column. */
export function logisticPlane(rows, labels, l2) {
  const { thetas } = fitPenalised(
    rows,
    labels,
    filled(rows.length, 1),
    filled(rows[0].length, l2),
    METHODS.newton,
  );
  return fromTheta(thetas[0]);
}
