"""The objective of logistic or softmax regression, whichever the labels call for."""

from ...numerics.columns import Columns
from ...numerics.vectors import Vector, gather, multiply
from ...optimize.objective import Objective
from .. import logistic, softmax
from ..logistic import Problem
from .separation import proves_finite


def objective_of(problem: Problem) -> Objective:
    """The textbook's objective for so many classes, with a check on Newton's method."""
    objective = softmax.objective if max(problem.labels) > 1 else logistic.objective
    return objective(problem)._replace(
        is_quadratic=lambda state: proves_finite(problem, state)
    )


def without_cancellation(matrix: Columns, problem: Problem) -> Problem:
    """The problem whose gradient sums the sizes of the terms: Σ |c (h − y) x|."""

    def sum_of_sizes(errors: Vector) -> Vector:
        pairs = ((x, gather(rows)(errors)) for rows, x in matrix.entries)
        return [sum(map(abs, multiply(x, e))) for x, e in pairs]

    return problem._replace(design=problem.design._replace(weighted_sum=sum_of_sizes))


def zeros_for(problem: Problem) -> Vector:
    """The θ that gives every class the same probability."""
    return [0.0] * (max(problem.labels) * problem.design.width)
