"""The perceptron (Rosenblatt, 1958): move the hyperplane towards each mistake.

    x  one row, with a leading 1      y  its side, −1 or +1      η  the learning rate

    if y θ·x ≤ 0:   θ ← θ + η y x

The update raises y θ·x by η‖x‖². If every row has ‖x‖ ≤ R, and some θ of length 1 gives
every row y θ·x ≥ γ > 0, then from θ = 0 there are at most (R / γ)² updates (Novikoff,
1962). If no hyperplane separates the classes, the updates never end.
"""

from collections.abc import Sequence

from ..numerics.matrices import Matrix
from ..numerics.sigmoid import step
from ..numerics.vectors import Vector, add_scaled, dot, scale
from .epochs import Learner
from .hyperplane import to_signs
from .online import online_update


def update(theta: Vector, row: Vector, sign: float, rate: float) -> Vector:
    """Rosenblatt's rule. A score of exactly 0 is a mistake, or θ = 0 would never move.

    >>> update([0.0, 0.0], [1.0, 2.0], -1.0, 1.0)
    [-1.0, -2.0]
    """
    if sign * dot(theta, row) <= 0.0:  # y θ·x ≤ 0
        return add_scaled(theta, rate * sign, row)  # θ + η y x
    return theta


def train(rows: Matrix, signs: Vector, max_epochs: int) -> Vector:
    """Sweep the rows until a whole pass makes no mistake, or the epochs run out.

    >>> train([[1.0, 2.0], [1.0, -1.0]], [1.0, -1.0], max_epochs=10)
    [1.0, 2.0]
    """
    theta = [0.0] * len(rows[0])
    for _ in range(max_epochs):
        before = theta
        for x, y in zip(rows, signs):
            theta = update(theta, x, y, rate=1.0)  # from θ = 0, η only scales θ
        if theta is before:  # no row needed an update
            break
    return theta


def loss(margin: float) -> float:
    """max(0, −y θ·x). At a mistake its gradient is −yx: `update` is a gradient step."""
    return -margin if margin < 0.0 else 0.0


def update_by_cases(theta: Vector, row: Vector, label: int, rate: float) -> Vector:
    """The rule for labels 0 and 1: add a missed positive, and subtract a false one."""
    predicted = step(dot(theta, row))  # ŷ
    if label == 1 and predicted == 0:
        return add_scaled(theta, rate, row)  # θ + η x
    if label == 0 and predicted == 1:
        return add_scaled(theta, -rate, row)  # θ − η x
    return theta


def trick(theta: Vector, row: Vector, label: int, rate: float) -> Vector:
    """The perceptron trick: both cases in one line.

    >>> trick([1.0, 1.0], [1.0, 2.0], 0, 0.5)
    [0.5, 0.0]
    """
    return online_update(theta, row, label, rate, step)  # θ + η (y − ŷ) x


def rosenblatt_learner(
    rows: Matrix, labels: list[int], weights: Vector, rate: float
) -> Learner:
    """`update` in the form that `epochs` takes. A row's weight multiplies its η."""
    signs, rates = to_signs(labels), scale(rate, weights)

    def mistakes(theta: Vector, among: Sequence[int]) -> list[int]:
        return [i for i in among if not signs[i] * dot(theta, rows[i]) > 0.0]

    return Learner(
        mistakes, lambda theta, i: update(theta, rows[i], signs[i], rates[i]), weights
    )


def trick_learner(
    rows: Matrix, labels: list[int], weights: Vector, rate: float
) -> Learner:
    """The same for `trick`, which takes a score of 0 as a prediction of class 0."""
    rates = scale(rate, weights)

    def mistakes(theta: Vector, among: Sequence[int]) -> list[int]:
        return [i for i in among if step(dot(theta, rows[i])) != labels[i]]

    return Learner(
        mistakes, lambda theta, i: trick(theta, rows[i], labels[i], rates[i]), weights
    )
