"""Train a perceptron, epoch by epoch. Where no hyperplane separates, its last θ is as likely bad as good:

plain      the last θ
pocket     the θ with the fewest mistakes so far, checked after every update (Gallant, 1990)
averaged   the mean of θ after every row visited (Freund and Schapire, 1999)
"""

import math
from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate
from typing import Callable, NamedTuple, Optional

from ..numerics.generator import Generator
from ..numerics.vectors import Vector, add_scaled, dot, scale
from ..optimize.driver import run

EXACT_ROWS = 1000  # up to this many rows, the pocket counts a candidate's mistakes on all of them
FIRST_SAMPLE = 128
BY_WEIGHT = 0.75  # the share of a sample that is drawn by weight; the rest keeps light rows in view


class Learner(NamedTuple):
    mistakes: Callable[[Vector, Sequence[int]], list[int]]  # which of these rows θ gets wrong
    update: Callable[[Vector, int], Vector]  # θ after learning from one such row
    weights: Vector


class Screen(NamedTuple):
    rows: Sequence[int]  # a heavy row can be drawn more than once
    weights: Vector  # for each row of the table, what one draw of it counts for
    leeway: float  # the standard deviations by which a candidate may trail the pocket here


class State(NamedTuple):
    theta: Vector
    updates: int
    visits: int
    lag: Vector  # Σ (visits before an update) × (its change): all that the average needs
    pocket: Vector
    pocket_errors: Vector  # its errors on each screen
    screens: list[Screen]  # empty unless there is a pocket


def start(learner: Learner, theta: Vector, variant: str) -> State:
    screens = samples(learner.weights) if variant == "pocket" else []
    counts = [errors(learner._replace(weights=s.weights), theta, s.rows) for s in screens]
    return State(theta, 0, 0, [0.0] * len(theta), theta, counts, screens)


def errors(learner: Learner, theta: Vector, among: Sequence[int]) -> float:
    """The total weight of θ's mistakes among some rows."""
    return sum([learner.weights[i] for i in learner.mistakes(theta, among)])


def samples(weights: Vector) -> list[Screen]:
    """Samples of the rows, each about four times the last, ending with the whole table.

    A few heavy rows can decide the error, so a sample must not miss them. Lay the rows end to end, the
    heavier the longer, and draw at even steps. A draw then counts for its row's weight over its length.
    """
    count, mean = len(weights), sum(weights) / len(weights)
    lengths = [BY_WEIGHT * (weight / mean) + (1.0 - BY_WEIGHT) for weight in weights]
    ends = list(accumulate(lengths))
    per_draw = [weight / mean / length for weight, length in zip(weights, lengths)]
    found, stride = [Screen(range(count), weights, 0.0)], 5
    while count > EXACT_ROWS and count // stride >= FIRST_SAMPLE:
        rows = [bisect(ends, step + 0.5) for step in range(0, count, stride)]
        # Uneven steps make θ jump, so a good θ that a small sample drops may have no successor as good.
        wide = 2.5 * math.sqrt(FIRST_SAMPLE / len(rows)) if min(weights) < max(weights) else 0.0
        found.insert(0, Screen(rows, per_draw, max(0.5, wide)))
        stride = 4 * stride + 1
    return found


def challenge(learner: Learner, theta: Vector, screens: list[Screen], record: Vector) -> Optional[Vector]:
    """θ's errors on each sample, if it has fewer on the whole table than the pocket's record.

    Reading every row after every update takes time that grows as the square of the rows. So on a large
    table a candidate is dropped as soon as a sample puts it behind the pocket by more than chance would.
    """
    counts = []
    for screen, to_beat in zip(screens, record):
        lost = [screen.weights[i] for i in learner.mistakes(theta, screen.rows)]
        counts.append(sum(lost))
        if counts[-1] - to_beat > screen.leeway * math.sqrt(dot(lost, lost)):
            return None
    return counts if counts[-1] < record[-1] else None


def epoch(learner: Learner, state: State, order: Sequence[int]) -> State:
    """Visit rows in the given order, and learn from each one that is wrong when its turn comes."""
    theta, updates, visits, lag, pocket, record, screens = state
    for i in order:
        if learner.mistakes(theta, [i]):
            before, theta = theta, learner.update(theta, i)
            lag = [total + visits * (new - old) for total, new, old in zip(lag, theta, before)]
            updates += 1
            counts = challenge(learner, theta, screens, record) if record else None
            if counts is not None:
                pocket, record = theta, counts
        visits += 1
    return State(theta, updates, visits, lag, pocket, record, screens)


def answer(state: State, variant: str) -> Vector:
    """The θ that a variant reports. An update after t of T visits is in the last T − t terms of the mean."""
    if variant == "averaged" and state.visits:
        return add_scaled(state.theta, -1.0, scale(1.0 / state.visits, state.lag))
    return state.pocket if variant == "pocket" else state.theta


def choose_rows(learner: Learner, theta: Vector, order: str, generator: Generator) -> Sequence[int]:
    """The rows of one epoch.

    given          every row, in the order given
    shuffled       every row, in a new random order
    random         as many rows, each drawn at random
    misclassified  one row, drawn from those that θ gets wrong
    """
    count = len(learner.weights)
    if order == "shuffled":
        return generator.shuffled(count)
    if order == "random":
        return [generator.below(count) for _ in range(count)]
    if order == "misclassified":
        wrong = learner.mistakes(theta, range(count))
        return [wrong[generator.below(len(wrong))]] if wrong else range(count)
    return range(count)


def is_clean(learner: Learner, theta: Vector) -> bool:
    """Whether a pass over the rows would find no mistake."""
    return not learner.mistakes(theta, range(len(learner.weights)))


def train(
    learner: Learner,
    theta: Vector,
    variant: str,
    order: str,
    max_epochs: int,
    generator: Generator,
    watch: Optional[Callable[[State], None]] = None,
) -> tuple[State, int]:
    """Run epochs from θ until the variant's answer makes a clean pass, or they run out."""
    return run(
        start(learner, theta, variant),
        lambda state: epoch(learner, state, choose_rows(learner, state.theta, order, generator)),
        lambda state: is_clean(learner, answer(state, variant)),
        max_epochs,
        watch,
    )
