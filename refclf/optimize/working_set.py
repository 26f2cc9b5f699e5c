"""SMO on a few unknowns at a time.

One step of SMO reads the whole gradient to move two unknowns, though most unknowns sit
at a bound and will never move again. So hold all but the most promising fixed. What is
left is a smaller problem of the same form, on which steps are cheap. The whole gradient
is brought up to date once, at the end.
"""

from typing import Callable, NamedTuple, Optional

from ..numerics.matrices import Matrix
from ..numerics.vectors import Vector, add_scaled
from . import smo
from .driver import run

SIZE = 128  # unknowns in the working set
PROGRESS = 0.1  # the small problem is left when its violation has shrunk to this share
MAX_STEPS = 10 * SIZE


class State(NamedTuple):
    whole: smo.State
    moved: list[int]  # the unknowns that the last round moved
    pairs: int  # the steps of SMO so far


def start(gradient: Vector) -> State:
    """β = 0, where the gradient is the linear term y."""
    return State(smo.State([0.0] * len(gradient), gradient), [], 0)


def choose(box: smo.Box, state: State) -> list[int]:
    """Those that have just moved and are still free, then the steepest of each kind."""
    beta = state.whole.beta
    up, down = smo.rising(box, state.whole), smo.falling(box, state.whole)
    free = [i for i in state.moved if box.low[i] < beta[i] < box.high[i]]
    chosen, everyone = set(free[: SIZE // 2]), range(len(beta))
    risers = sorted(everyone, key=lambda i: -up[i])
    for i, j in zip(risers, sorted(everyone, key=lambda j: down[j])):
        if len(chosen) >= SIZE:
            break
        chosen.update((i, j))
    return sorted(chosen)


def step(
    box: smo.Box, submatrix: Callable[[list[int]], Matrix], state: State
) -> Optional[State]:
    """One round: choose, solve the small problem, and update the whole gradient.

    `submatrix` gives the entries of K among the chosen unknowns.
    """
    chosen = choose(box, state)
    matrix = submatrix(chosen)
    small = smo.Box(
        lambda k: matrix[k],
        [box.diagonal[i] for i in chosen],
        [box.low[i] for i in chosen],
        [box.high[i] for i in chosen],
    )
    beta, gradient = list(state.whole.beta), state.whole.gradient
    first = smo.State([beta[i] for i in chosen], [gradient[i] for i in chosen])
    tolerance = PROGRESS * max(smo.violation(small, first), 0.0)
    last, pairs = run(
        first, lambda now: smo.step(small, now, tolerance), lambda _: False, MAX_STEPS
    )

    moved = []
    for i, new in zip(chosen, last.beta):
        if new != beta[i]:
            gradient = add_scaled(gradient, beta[i] - new, box.row(i))
            beta[i] = new
            moved.append(i)
    if not moved:
        return None
    return State(smo.State(beta, gradient), moved, state.pairs + pairs)
