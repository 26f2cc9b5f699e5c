// Tail areas of the chi-square and normal distributions, by the upper incomplete gamma function.

export const TERMS = 100;

/** P(χ² > statistic): by a series on the left, and a continued fraction on the right. */
export function chiSquareTail(statistic, freedom) {
  const a = freedom / 2;
  const x = statistic / 2;
  if (x <= 0) return 1;
  if (x === Infinity) return 0;
  const front = Math.exp(a * Math.log(x) - x - logGammaOfHalf(freedom));
  const terms = TERMS + 10 * Math.ceil(Math.sqrt(a));
  if (x < a + 1) {
    let series = 1;
    for (let n = terms; n > 0; n--) series = 1 + (series * x) / (a + n);
    return 1 - (front * series) / a;
  }
  let fraction = 0;
  for (let n = terms; n > 0; n--) fraction = (n * (n - a)) / (x + 2 * n + 1 - a - fraction);
  return front / (x + 1 - a - fraction);
}

/** log Γ(n / 2). */
export function logGammaOfHalf(n) {
  let total = n % 2 === 1 ? Math.log(Math.PI) / 2 : 0;
  for (let k = n - 2; k > 0; k -= 2) total += Math.log(k / 2);
  return total;
}

/** P(|Z| > |z|) for a standard normal Z. */
export const twoSidedP = (z) => chiSquareTail(z * z, 1);

/** The z with P(|Z| < z) = level, by bisection. */
export function criticalZ(level) {
  let [low, high] = [0, 40];
  for (let halvings = 0; halvings < 60; halvings++) {
    const middle = (low + high) / 2;
    if (twoSidedP(middle) > 1 - level) low = middle;
    else high = middle;
  }
  return high;
}
