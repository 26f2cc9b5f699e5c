import { couple } from "../learn/coupling.mjs";
import { auc, averagePrecision, brierScore, precisionRecallCurve, rocCurve, sweep } from "../learn/curves.mjs";
import { fitPlatt } from "../learn/platt.mjs";

export const operations = {
  fit_platt: ({ scores, labels, weights }) => fitPlatt(scores, labels, weights),
  couple: ({ log_odds, classes }) => couple(log_odds, classes).map(Math.exp),
  ranking({ labels, scores, weights }) {
    const tallies = sweep(labels, scores, weights);
    return {
      roc_curve: rocCurve(tallies),
      auc: auc(tallies),
      precision_recall_curve: precisionRecallCurve(tallies),
      average_precision: averagePrecision(tallies),
    };
  },
  brier_score: ({ labels, probabilities, weights }) => brierScore(labels, probabilities, weights),
};
