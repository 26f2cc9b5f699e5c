import { filled, max, range } from "../builtins.mjs";
import { fromTheta, score, toSigns } from "../learn/hyperplane.mjs";
import { classPairs, oneVsOne, oneVsRest, vote } from "../learn/multiclass.mjs";
import { argmax } from "../numerics/vectors.mjs";
import { logisticFit } from "./logistic_fit.mjs";
import * as svm from "./svm.mjs";

const classesIn = (labels) => max(labels) + 1;
const againstRest = (labels) => range(0, classesIn(labels)).map((k) => oneVsRest(labels, k));
const inPairs = (labels) => classPairs(classesIn(labels)).map((pair) => oneVsOne(labels, ...pair));
const decisionsAt = (planes, x) => planes.map((plane) => score(plane, x));
const report = (scores) => ({ scores, winner: argmax(scores) });

/** The parts of a fit, and the worst of their certificates. */
const joined = (parts) => ({
  parts,
  optimality: max(parts.map((part) => part.optimality)),
  converged: parts.every((part) => part.converged),
});

export const operations = {
  contests: ({ labels }) => ({
    class_pairs: classPairs(classesIn(labels)),
    one_vs_rest: againstRest(labels),
    one_vs_one: inPairs(labels),
  }),
  vote: ({ decisions, classes }) => report(vote(decisions, classes)),
  fit_one_vs_rest({ rows, labels, l2, queries, candidate }) {
    const fit = (contest, i) => logisticFit(rows, contest.labels, l2, candidate?.parts[i]);
    const parts = againstRest(labels).map(fit);
    const planes = parts.map(({ thetas }) => fromTheta(thetas[0]));
    return { ...joined(parts), predictions: queries.map((x) => report(decisionsAt(planes, x))) };
  },
  fit_one_vs_one({ rows, labels, cost, queries, candidate }) {
    const parts = inPairs(labels).map((contest, pair) =>
      svm.operations.fit_linear_svm({
        rows: contest.rows.map((i) => rows[i]),
        signs: toSigns(contest.labels),
        costs: filled(contest.rows.length, cost),
        candidate: candidate?.parts[pair],
      }),
    );
    const predictions = queries.map((x) => report(vote(decisionsAt(parts, x), classesIn(labels))));
    return { ...joined(parts), predictions };
  },
};
