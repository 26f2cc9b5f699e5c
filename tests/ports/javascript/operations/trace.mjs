import { run } from "../optimize/driver.mjs";

/** The state after each of a solver's first steps. */
export function trace(first, step, steps) {
  const states = [];
  const watch = (state) => states.push(state);
  run(first, step, () => false, steps, watch);
  return states.slice(1);
}
