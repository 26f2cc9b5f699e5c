"""The one loop that runs every solver, and hands out each state on the way."""

from typing import Callable, Optional, TypeVar

State = TypeVar("State")


def run(
    state: State,
    step: Callable[[State], Optional[State]],
    finished: Callable[[State], bool],
    max_steps: int,
    watch: Optional[Callable[[State], None]] = None,
) -> tuple[State, int]:
    """Step until the state is finished, the steps run out, or `step` returns None.

    `watch` sees every state, the first included. The result is the last state and the
    number of steps. Whether that state is good enough is for the caller to judge.

    >>> run(1, lambda n: 2 * n, lambda n: n > 100, max_steps=50)
    (128, 7)
    """
    steps = 0
    while True:
        if watch is not None:
            watch(state)
        following = None if steps == max_steps or finished(state) else step(state)
        if following is None:
            return state, steps
        state = following
        steps += 1
