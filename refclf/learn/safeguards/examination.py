"""Run Newton's method on an unpenalised problem, and prove what its steps suggest."""

import math
from typing import NamedTuple, Optional

from ...numerics.cholesky import cholesky
from ...numerics.columns import Columns
from ...numerics.matrices import transpose
from ...numerics.vectors import Vector, dot, norm, scale
from ...optimize.minimize import METHODS, Watch, converged
from ...optimize.objective import State
from ..logistic import Problem
from ..softmax import errors_of, probabilities
from .blame import separating_theta
from .conditioning import Whitened
from .quick_newton import probe
from .separating_program import Found, separating_direction, separating_flat_direction
from .separation import has_collapsed, proves_finite, separates_completely
from .standard_errors import (
    Solution,
)

NEARLY_FLAT = 0.3  # a squared decrement, for rows of weight 1
LARGE_MARGIN, HUGE_MARGIN = 4.0, 12.0  # which may be those of separated rows
SLOW = 0.3  # a little under 1 / e
SMALL_ERROR = 0.5  # in the probabilities of a class that may be separated


class Finding(NamedTuple):
    direction: Vector
    is_positive: list[bool]  # for each margin, whether the direction separates it
    is_whole: bool = True  # whether it is known that no direction separates more


def examine(
    white: Whitened,
    problem: Problem,
    start: Optional[Vector],
    watch: Watch,
    wants_whole: bool = False,
) -> tuple[Solution, Optional[Finding]]:
    """Where Newton's method ended, and what is separated; None if that is unknown.

    `wants_whole` asks for every margin that can be separated, instead of any.
    """
    basis, labels, steps = white.basis, problem.labels, 0
    flat = NEARLY_FLAT * sum(problem.weights) / len(labels)
    falls = [math.inf]  # the squared decrement at each step so far

    def runs_off(state: State) -> bool:
        """J has almost stopped falling, but slowly, and some scores are moving fast.

        A step cuts the cost of separated rows by 1 / e. Near a minimum, by far more.
        """
        falls.append(-dot(state.point.gradient, state.direction))
        is_slow = falls[-2] < flat and falls[-1] > SLOW * falls[-2]
        return is_slow and not proves_finite(problem, state)

    # First pause at the sign of separation. If that finds none, run on and look wider.
    for is_first in [False] if wants_whole else [True, False]:
        pause, large = (runs_off, HUGE_MARGIN) if is_first else (None, LARGE_MARGIN)
        state, more = probe(
            basis.matrix, problem, METHODS["newton"], start, watch, pause
        )
        start, steps = state.point.theta, steps + more
        solution = Solution(state, steps, state.point.value)
        if separates_completely(problem, state.point.value):
            return solution, Finding(start, [True] * (max(labels) * len(labels)))
        # Newton's method has converged only if its last step passed `proves_finite`.
        factor = cholesky(state.curvature) if converged(state) else None
        if factor and not has_collapsed(factor, problem, basis.factor):
            return solution._replace(factor=factor), Finding(start, [])
        if not wants_whole and (
            found := one_class_apart(basis.matrix, problem, start)
            or separating_flat_direction(basis, labels, state, large)
        ):
            return solution, Finding(*found, is_whole=False)
    found = separating_direction(basis.matrix, labels)
    return solution, found and Finding(*found)


def one_class_apart(matrix: Columns, problem: Problem, theta: Vector) -> Found:
    """Among many classes, try each that θ predicts well against all the rest."""
    labels, classes = problem.labels, range(max(problem.labels) + 1)
    if len(classes) == 2:
        return None
    errors = transpose(list(map(errors_of, probabilities(theta, problem), labels)))
    for own in [k for k in classes if norm(errors[k]) < SMALL_ERROR]:
        sides = [int(y == own) for y in labels]
        if d := separating_theta(matrix, problem._replace(labels=sides)):
            parts = [scale((k == own) - (own == 0), d) for k in classes[1:]]
            is_positive = [own in (y, k) for y in labels for k in classes if k != y]
            return [t for part in parts for t in part], is_positive
    return None
