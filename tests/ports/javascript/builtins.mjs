// What Python has built in and JavaScript lacks. Nothing here spreads an array into arguments, which
// overflows the stack on a long one.

export const sum = (values) => values.reduce((total, x) => total + x, 0);

export const max = (values) => values.reduce((most, x) => Math.max(most, x), -Infinity);

export const min = (values) => values.reduce((least, x) => Math.min(least, x), Infinity);

export const filled = (count, value) => new Array(count).fill(value);

/** start, start + stride, … up to but not including stop. */
export function range(start, stop, stride = 1) {
  const values = [];
  for (let i = start; i < stop; i += stride) values.push(i);
  return values;
}

/** The first entry, and every k-th after it. */
export const everyKth = (values, k) => range(0, values.length, k).map((i) => values[i]);

/** The positions of the entries that pass the test. */
export const positions = (values, test) => range(0, values.length).filter((i) => test(values[i]));

/** A stable, ascending copy. The keys are compared, not subtracted, since they may be infinite. */
export function sorted(values, key = (x) => x) {
  return [...values].sort((a, b) => (key(a) < key(b) ? -1 : key(a) > key(b) ? 1 : 0));
}
