// Many classes from a classifier for two. A contest is { rows, labels }: positions, and a 0 or 1 for each.

import { filled, positions, range } from "../builtins.mjs";

export function oneVsRest(labels, k) {
  return { rows: range(0, labels.length), labels: labels.map((label) => (label === k ? 1 : 0)) };
}

/** Every pair [negative, positive], with the later class positive. */
export const classPairs = (classes) =>
  range(0, classes).flatMap((k) => range(k + 1, classes).map((m) => [k, m]));

export function oneVsOne(labels, negative, positive) {
  const rows = positions(labels, (label) => label === negative || label === positive);
  return { rows, labels: rows.map((i) => (labels[i] === positive ? 1 : 0)) };
}

/** Each class's votes, plus its summed decisions squashed into (−⅓, ⅓) to settle ties. */
export function vote(decisions, classes) {
  const [votes, sums] = [filled(classes, 0), filled(classes, 0)];
  for (const [pair, [negative, positive]] of classPairs(classes).entries()) {
    const decision = decisions[pair];
    const share = decision > 0 ? 1 : decision < 0 ? 0 : 0.5;
    votes[positive] += share;
    votes[negative] += 1 - share;
    sums[positive] += decision;
    sums[negative] -= decision;
  }
  return votes.map((count, k) => count + sums[k] / (Math.abs(sums[k]) + 1) / 3);
}
