// The one loop that runs every solver.

/** Step until the state is finished, the steps run out, or `step` gives null. `watch` sees every state. */
export function run(state, step, finished, maxSteps, watch) {
  for (let steps = 0; ; steps++) {
    watch?.(state);
    const following = steps === maxSteps || finished(state) ? null : step(state);
    if (following === null) return { state, steps };
    state = following;
  }
}
