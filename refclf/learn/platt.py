"""Platt's method: turn any classifier's score into a probability.

    z  a row's score      y  its label, 0 or 1      c  its weight: it counts c times

    p(y = 1 | z) = sigmoid(a + bz)

This is logistic regression on one column. The scores must come from models that were
fitted without their rows, since a model is too sure of the rows that it has seen.

If the scores separate the classes, the most likely slope b is infinite. So Platt moves
each label a little towards ½, by Laplace's rule of succession. If the positive rows
weigh N₊ in all and the negative rows N₋, the targets are

    t = (N₊ + 1) / (N₊ + 2)  where y = 1          t = 1 / (N₋ + 2)  where y = 0

and a row costs −c (t log p + (1 − t) log(1 − p)). That is the log loss of two rows: a
positive one of weight ct, and a negative one of weight c(1 − t).
"""

from ..numerics.matrices import Matrix
from ..numerics.vectors import Vector
from ..optimize.minimize import METHODS, minimize
from ..optimize.objective import State
from . import logistic
from .scaling import Scaling, moments, rescale, unscale


def smoothed_problem(
    rows: Matrix, labels: list[int], weights: Vector, l2: float = 0.0
) -> logistic.Problem:
    """Each row twice: with its own label, and then with the other.

    >>> problem = smoothed_problem([[1.0, -3.0], [1.0, 5.0]], [0, 1], [2.0, 6.0])
    >>> problem.labels, problem.weights
    ([0, 1, 1, 0], [1.5, 5.25, 0.5, 0.75])
    """
    totals = [0.0, 0.0]  # N₋ and N₊
    for y, c in zip(labels, weights):
        totals[y] += c
    moved = [c / (totals[y] + 2.0) for y, c in zip(labels, weights)]
    kept = [c - share for c, share in zip(weights, moved)]
    opposite = [1 - y for y in labels]
    return logistic.make_problem(rows + rows, labels + opposite, kept + moved, l2)


def train(scores: Vector, labels: list[int], weights: Vector) -> tuple[Vector, State]:
    """θ = (a, b), and the last state of Newton's method, which certifies it.

    With one row of each class the targets are ⅓ and ⅔, whose odds are ½ and 2:

    >>> import math
    >>> theta, _ = train([0.0, 1.0], [0, 1], [1.0, 1.0])
    >>> [round(math.exp(t), 6) for t in theta]
    [0.5, 4.0]
    """
    [(mean, deviation)] = moments([scores], weights)
    scaling = Scaling(mean, deviation or 1.0)  # so that the scores' units do not matter
    rows = [[1.0, z] for z in rescale(scores, scaling)]
    l2 = 0.0 if deviation else 1.0  # any slope suits equal scores; a penalty chooses 0
    objective = logistic.objective(smoothed_problem(rows, labels, weights, l2))
    state, _ = minimize(objective, [0.0, 0.0], METHODS["newton"])
    return unscale(state.point.theta, [scaling]), state
