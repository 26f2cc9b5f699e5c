"""The objective of logistic or softmax regression, whichever the labels call for."""

from ...numerics.vectors import Vector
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


def zeros_for(problem: Problem) -> Vector:
    """The θ that gives every class the same probability."""
    return [0.0] * (max(problem.labels) * problem.design.width)
