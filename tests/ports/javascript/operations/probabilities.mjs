import { couple } from "../learn/coupling.mjs";
import * as curves from "../learn/curves.mjs";
import { fitPlatt } from "../learn/platt.mjs";
import { certified, plattSlope } from "./evidence.mjs";

export const operations = {
  fit_platt: certified(plattSlope, ({ scores, labels, weights }) => ({
    theta: fitPlatt(scores, labels, weights),
  })),
  couple: ({ log_odds, classes }) => couple(log_odds, classes).map(Math.exp),
  ranking({ labels, scores, weights }) {
    const tallies = curves.sweep(labels, scores, weights);
    return {
      roc_curve: curves.rocCurve(tallies),
      auc: curves.auc(tallies),
      precision_recall_curve: curves.precisionRecallCurve(tallies),
      average_precision: curves.averagePrecision(tallies),
    };
  },
  brier_score: ({ labels, probabilities, weights }) => curves.brierScore(labels, probabilities, weights),
};
