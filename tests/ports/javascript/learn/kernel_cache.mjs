// Rows of a Gram matrix, computed on demand.

import { kernelRow } from "./kernels.mjs";

export const CACHE_BYTES = 256_000_000;

/** A function from i to row i. A Map lists its keys as inserted, so the first is the least recently used. */
export function cachedRows(kernel, rows) {
  const capacity = Math.max(2, Math.floor(CACHE_BYTES / (8 * rows.length)));
  const cache = new Map();
  return (i) => {
    const row = cache.get(i) ?? kernelRow(kernel, rows[i], rows);
    cache.delete(i);
    cache.set(i, row);
    if (cache.size > capacity) cache.delete(cache.keys().next().value);
    return row;
  };
}
