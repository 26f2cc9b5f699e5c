"""The pocket and the averaged perceptron, for classes that no hyperplane separates.

There the perceptron never settles, and its last θ is as likely to be bad as good. The
variants make the same updates, and differ in the θ that they report:

    plain      the last θ
    pocket     the θ with the fewest mistakes so far (Gallant, 1990)
    averaged   the mean of θ after every row visited (Freund and Schapire, 1999)
"""

from collections.abc import Sequence
from typing import Callable, NamedTuple, Optional

from ..numerics.generator import Generator
from ..numerics.vectors import Vector, add_scaled, scale
from ..optimize.driver import run


class Learner(NamedTuple):
    """A perceptron's rule on one table, whose rows are given by their index."""

    mistakes: Callable[[Vector, Sequence[int]], list[int]]  # those that θ gets wrong
    update: Callable[[Vector, int], Vector]  # θ after learning from one such row
    weights: Vector
    # For sparse rows: the entries of θ that each can change. `update` gives only those.
    positions: Sequence[Sequence[int]] = ()


class Pocket(NamedTuple):
    theta: Vector
    errors: float


class State(NamedTuple):
    theta: Vector
    updates: int
    visits: int
    timed_changes: Vector  # Σ t Δθ, where the change Δθ came after t visits
    pocket: Optional[Pocket]


Challenge = Callable[[Learner, Pocket, Vector], Pocket]


def errors(learner: Learner, theta: Vector) -> float:
    """The total weight of the rows that θ gets wrong."""
    wrong = learner.mistakes(theta, range(len(learner.weights)))
    return sum([learner.weights[i] for i in wrong])


def challenge(learner: Learner, pocket: Pocket, theta: Vector) -> Pocket:
    """Put θ in the pocket if it makes fewer errors than the θ that is there."""
    count = errors(learner, theta)
    return Pocket(list(theta), count) if count < pocket.errors else pocket


def epoch(
    learner: Learner, state: State, order: Sequence[int], challenge: Challenge
) -> State:
    """Visit rows in the given order, and learn from each that is wrong at its turn."""
    theta, updates, visits, timed_changes, pocket = state
    theta, timed_changes = theta[:], timed_changes[:]  # copies, to change in place
    for i in order:
        if learner.mistakes(theta, [i]):
            positions = learner.positions[i] if learner.positions else range(len(theta))
            for j, new in zip(positions, learner.update(theta, i)):
                timed_changes[j] += visits * (new - theta[j])
                theta[j] = new
            updates += 1
            if pocket is not None:
                pocket = challenge(learner, pocket, theta)
        visits += 1
    return State(theta, updates, visits, timed_changes, pocket)


def answer(state: State, variant: str) -> Vector:
    """The θ that a variant reports."""
    if variant == "averaged" and state.visits:
        # A change after t of T visits is missing from the first t terms of the mean.
        missing = scale(1.0 / state.visits, state.timed_changes)
        return add_scaled(state.theta, -1.0, missing)  # θ − Σ t Δθ / T
    return state.theta if state.pocket is None else state.pocket.theta


def choose_rows(
    learner: Learner, theta: Vector, order: str, generator: Generator
) -> Sequence[int]:
    """The rows that one epoch visits."""
    count = len(learner.weights)
    if order == "shuffled":  # every row, in a new random order
        return generator.shuffled(count)
    if order == "random":  # as many rows, drawn with replacement
        return [generator.below(count) for _ in range(count)]
    if order == "misclassified":  # one row, drawn from the mistakes
        wrong = learner.mistakes(theta, range(count))
        return [wrong[generator.below(len(wrong))]] if wrong else range(count)
    return range(count)  # "given"


def train(
    learner: Learner,
    theta: Vector,
    variant: str,
    order: str,
    max_epochs: int,
    generator: Generator,
    watch: Optional[Callable[[State], None]] = None,
    challenge: Challenge = challenge,
) -> tuple[State, int]:
    """Run epochs from θ until the variant's answer makes no error, or they run out.

    >>> from refclf.learn.perceptron import rosenblatt_learner
    >>> rows = [[1.0, 0.0], [1.0, 1.0], [1.0, 2.0]]
    >>> learner = rosenblatt_learner(rows, [1, 0, 1], [1.0] * 3, rate=1.0)
    >>> state, _ = train(learner, [0.0, 0.0], "pocket", "given", 10, Generator(0))
    >>> state.pocket
    Pocket(theta=[1.0, 0.0], errors=1.0)
    """

    def step(state: State) -> State:
        rows = choose_rows(learner, state.theta, order, generator)
        return epoch(learner, state, rows, challenge)

    def finished(state: State) -> bool:
        return errors(learner, answer(state, variant)) == 0.0

    pocket = Pocket(theta, errors(learner, theta)) if variant == "pocket" else None
    first = State(theta, 0, 0, [0.0] * len(theta), pocket)
    return run(first, step, finished, max_epochs, watch)
