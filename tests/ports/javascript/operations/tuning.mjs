import { choose, geometricGrid, makeSplits, scoreOf } from "../learn/cross_validation.mjs";
import { Generator } from "../numerics/generator.mjs";

export const operations = {
  make_splits: ({ labels, count, seed }) =>
    makeSplits(labels, count, new Generator(seed)).map(({ used, heldOut }) => ({ used, held_out: heldOut })),
  score_of({ losses }) {
    const { mean, stdError } = scoreOf(losses);
    return { mean, std_error: stdError };
  },
  choose: ({ means, std_errors }) => choose(means.map((mean, i) => ({ mean, stdError: std_errors[i] }))),
  geometric_grid: ({ first, last, count }) => geometricGrid(first, last, count),
};
