"""The perceptron (Rosenblatt, 1958): when a row is on the wrong side, move the hyperplane towards it.

    x  one row, with a leading 1      y  its side, −1 or +1      η  the learning rate

    if y θ·x ≤ 0:   θ ← θ + η y x

The update raises y θ·x by η‖x‖². If every row has ‖x‖ ≤ R and some unit θ gives every row y θ·x ≥ γ, then
from θ = 0 there are at most (R / γ)² updates (Novikoff, 1962). If none does, the updates never end.
"""

from collections.abc import Sequence

from ..numerics.matrices import Matrix
from ..numerics.sigmoid import step
from ..numerics.vectors import Vector, add_scaled, dot, multiply, scale
from .epochs import Learner
from .hyperplane import to_signs
from .online import online_update


def update(theta: Vector, row: Vector, sign: float, rate: float) -> Vector:
    """Rosenblatt's rule. A score of exactly 0 is a mistake, or θ = 0 would never move.

    >>> update([0.0, 0.0], [1.0, 2.0], -1.0, 1.0)
    [-1.0, -2.0]
    """
    return add_scaled(theta, rate * sign, row) if sign * dot(theta, row) <= 0.0 else theta


def update_by_cases(theta: Vector, row: Vector, label: int, rate: float) -> Vector:
    """The same rule for labels 0 and 1: add a missed positive, and subtract a false one."""
    predicted = step(dot(theta, row))
    if label == 1 and predicted == 0:
        return add_scaled(theta, rate, row)
    if label == 0 and predicted == 1:
        return add_scaled(theta, -rate, row)
    return theta


def trick(theta: Vector, row: Vector, label: int, rate: float) -> Vector:
    """The perceptron trick: both cases in one line, θ ← θ + η (y − ŷ) x. It is the online rule with the step.

    >>> trick([1.0, 1.0], [1.0, 2.0], 0, 0.5)
    [0.5, 0.0]
    """
    return online_update(theta, row, label, rate, step)


def loss(theta: Vector, rows: Matrix, signs: Vector) -> float:
    """Σ max(0, −y θ·x). A wrong row's term has gradient −yx, so the rule is gradient descent, row by row."""
    return sum([max(0.0, -margin) for margin in multiply(signs, [dot(theta, x) for x in rows])])


def rosenblatt_learner(rows: Matrix, labels: list[int], weights: Vector, rate: float) -> Learner:
    """Rosenblatt's rule on a table. A row's weight multiplies its learning rate."""
    signs, rates = to_signs(labels), scale(rate, weights)

    def mistakes(theta: Vector, among: Sequence[int]) -> list[int]:
        return [i for i in among if not signs[i] * dot(theta, rows[i]) > 0.0]

    return Learner(mistakes, lambda theta, i: update(theta, rows[i], signs[i], rates[i]), weights)


def trick_learner(rows: Matrix, labels: list[int], weights: Vector, rate: float) -> Learner:
    """The trick on a table. It differs only at a score of 0, which it takes as a prediction of class 0."""
    rates = scale(rate, weights)

    def mistakes(theta: Vector, among: Sequence[int]) -> list[int]:
        return [i for i in among if step(dot(theta, rows[i])) != labels[i]]

    return Learner(mistakes, lambda theta, i: trick(theta, rows[i], labels[i], rates[i]), weights)
