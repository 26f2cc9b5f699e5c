"""SMO on a few unknowns at a time, and Newton's method when SMO stalls.

One step of SMO reads the whole gradient to move two unknowns, though most unknowns sit
at a bound and will never move again. So hold all but the most promising fixed. What is
left is a smaller problem of the same form, on which steps are cheap. The whole gradient
is brought up to date once, at the end.

SMO is good at finding which unknowns end at a bound, and slow to settle the others. So
when its steps among those have cost as much as factoring their matrix would, a round of
`active_set` takes its place.
"""

from functools import cache
from typing import NamedTuple, Optional

from ..numerics.vectors import EPSILON, Vector, dot, gather, multiply
from . import active_set, smo
from .driver import run

SIZE = 128  # unknowns in the working set
PROGRESS = 0.1  # the small problem is left when its violation has shrunk to this share
MAX_STEPS = 10 * SIZE
STEP_COST = 50_000  # of a step of SMO, where Newton's method in n unknowns costs n³
MAX_NEWTON_UNKNOWNS = 1_500  # their matrix and its factor take about 100 MB


class State(NamedTuple):
    whole: smo.State
    moved: list[int]  # the unknowns that the last round moved
    pairs: int  # the steps of SMO so far
    stalled: int = 0  # steps that met or left no bound, since Newton's method last ran


def start(gradient: Vector) -> State:
    """β = 0, where the gradient is the linear term y."""
    return State(smo.State([0.0] * len(gradient), gradient), [], 0)


def step(box: smo.Box, state: State) -> Optional[State]:
    """One round; None if nothing is left to gain but rounding."""
    bounds = enumerate(zip(box.low, state.whole.beta, box.high))
    free = [i for i, (low, beta, high) in bounds if low < beta < high]
    is_due = len(free) ** 3 < STEP_COST * state.stalled
    if is_due and 2 < len(free) <= MAX_NEWTON_UNKNOWNS:
        values = active_set.maximize(*restricted(box, state.whole, free))
        return State(*updated(box, state.whole, free, values), state.pairs)

    chosen = choose(box, state)
    small, first = restricted(box, state.whole, chosen)
    violation = smo.violation(small, first)
    if not violation > gradient_error(box, state.whole.beta):
        return None
    tolerance = PROGRESS * violation
    last, pairs = run(
        first, lambda now: smo.step(small, now, tolerance), lambda _: False, MAX_STEPS
    )
    whole, moved = updated(box, state.whole, chosen, last.beta)
    if not moved:
        return None
    inside = {i for i in moved if box.low[i] < whole.beta[i] < box.high[i]}
    crossings = len(moved) - len(inside.intersection(free))  # to or from a bound
    stalled = state.stalled + max(pairs - crossings, 0)
    return State(whole, moved, state.pairs + pairs, stalled)


def choose(box: smo.Box, state: State) -> list[int]:
    """Those that have just moved and are still free, then the steepest of each kind."""
    beta = state.whole.beta
    up, down = smo.rising(box, state.whole), smo.falling(box, state.whole)
    free = [i for i in state.moved if box.low[i] < beta[i] < box.high[i]]
    chosen, everyone = set(free[: SIZE // 2]), range(len(beta))
    risers = sorted(everyone, key=up.__getitem__, reverse=True)
    for i, j in zip(risers, sorted(everyone, key=down.__getitem__)):
        if len(chosen) >= SIZE:
            break
        chosen.update((i, j))
    return sorted(chosen)


def restricted(
    box: smo.Box, state: smo.State, chosen: list[int]
) -> tuple[smo.Box, smo.State]:
    """The problem in the chosen unknowns. A row of K is read only when it is needed."""
    pick = gather(chosen)
    vectors = box.diagonal, box.low, box.high, state.beta, state.gradient
    diagonal, low, high, beta, gradient = [list(pick(v)) for v in vectors]
    row = cache(lambda k: pick(box.row(chosen[k])))
    return smo.Box(row, diagonal, low, high), smo.State(beta, gradient)


def updated(
    box: smo.Box, state: smo.State, chosen: list[int], values: Vector
) -> tuple[smo.State, list[int]]:
    """The state where the chosen unknowns have these values, and those that moved."""
    beta = list(state.beta)
    for i, value in zip(chosen, values):
        beta[i] = value
    moved = [i for i in chosen if beta[i] != state.beta[i]]
    if not moved:
        return state, []
    changes = [beta[i] - state.beta[i] for i in moved]
    terms = zip(state.gradient, zip(*map(box.row, moved)))
    return smo.State(beta, [g - dot(changes, k) for g, k in terms]), moved  # g − KΔβ


def gradient_error(box: smo.Box, beta: Vector) -> float:
    """The size of the rounding errors in y − Kβ, whose terms may nearly cancel."""
    return EPSILON * (1.0 + sum(map(abs, multiply(beta, box.diagonal))))
