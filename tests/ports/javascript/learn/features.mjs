// Explicit polynomial features. A term lists the columns that it multiplies: [0, 0, 1] is x₀²x₁.

import { range } from "../builtins.mjs";

/** Every product of 1 to `degree` columns, lowest degree first. */
export function polynomialTerms(columns, degree) {
  let terms = [];
  let latest = range(0, columns).map((j) => [j]);
  for (let power = 1; power <= degree; power++) {
    if (power > 1) latest = latest.flatMap((term) => range(term.at(-1), columns).map((j) => [...term, j]));
    terms = terms.concat(latest);
  }
  return terms;
}

export function polynomialFeatures(row, terms) {
  return terms.map((term) => term.reduce((product, j) => product * row[j], 1));
}
