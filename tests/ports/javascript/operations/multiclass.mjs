import { filled, max, range } from "../builtins.mjs";
import { score, toSigns } from "../learn/hyperplane.mjs";
import { classPairs, oneVsOne, oneVsRest, vote } from "../learn/multiclass.mjs";
import { fitLinearSvm } from "../learn/svm.mjs";
import { argmax } from "../numerics/vectors.mjs";
import { logisticPlane } from "./logistic_plane.mjs";

const classesIn = (labels) => max(labels) + 1;
const againstRest = (labels) => range(0, classesIn(labels)).map((k) => oneVsRest(labels, k));
const inPairs = (labels) => classPairs(classesIn(labels)).map((pair) => oneVsOne(labels, ...pair));
const decisionsAt = (planes, x) => planes.map((plane) => score(plane, x));
const report = (scores) => ({ scores, winner: argmax(scores) });

export const operations = {
  contests: ({ labels }) => ({
    class_pairs: classPairs(classesIn(labels)),
    one_vs_rest: againstRest(labels),
    one_vs_one: inPairs(labels),
  }),
  vote: ({ decisions, classes }) => report(vote(decisions, classes)),
  fit_one_vs_rest({ rows, labels, l2, queries }) {
    const planes = againstRest(labels).map((contest) => logisticPlane(rows, contest.labels, l2));
    return queries.map((x) => report(decisionsAt(planes, x)));
  },
  fit_one_vs_one({ rows, labels, cost, queries }) {
    const planes = inPairs(labels).map((contest) => {
      const members = contest.rows.map((i) => rows[i]);
      return fitLinearSvm(members, toSigns(contest.labels), filled(members.length, cost));
    });
    return queries.map((x) => report(vote(decisionsAt(planes, x), classesIn(labels))));
  },
};
