// The bag of words.

const MIN_ROWS = 2;

/** Unicode's full case folding, which JavaScript lacks. One character at a time, no sigma is final. */
function fold(c) {
  if (c === "ı") return c;
  return /\p{Script=Cherokee}/u.test(c) ? c.toUpperCase() : c.toLowerCase().toUpperCase().toLowerCase();
}

/** The distinct words, in the order in which they first occur. */
export function bagOfWords(text) {
  const folded = [...text.replaceAll("\u00ad", "").normalize("NFKD")].map(fold).join("").normalize("NFC");
  const runs = folded.match(/[\p{L}\p{N}_][\p{L}\p{N}\p{M}_\u200c\u200d]*/gu) ?? [];
  return [...new Set(runs.map((run) => run.replace(/[\u200c\u200d]+$/, "")))];
}

/** The words that are in two rows or more, sorted. A row of weight less than 1 is still a row. */
export function vocabulary(bags, weights) {
  const rowsWith = new Map();
  for (const [i, bag] of bags.entries()) {
    for (const word of bag) rowsWith.set(word, (rowsWith.get(word) ?? 0) + Math.max(weights[i], 1));
  }
  return [...rowsWith.keys()].filter((word) => rowsWith.get(word) >= MIN_ROWS).sort(byCodePoint);
}

/** JavaScript's own order is that of UTF-16, which puts U+10000 before U+E000. */
function byCodePoint(a, b) {
  let i = 0;
  while (i < a.length && a[i] === b[i]) i++;
  return (a.codePointAt(i) ?? -1) - (b.codePointAt(i) ?? -1);
}
