"""Pose a penalised problem once, and solve it for one penalty after another.

Conditioning the columns and narrowing a wide table can cost as much as the steps from a
warm start. So each fit leaves them for the next.
"""

import math
from itertools import cycle
from typing import NamedTuple, Optional

from ...numerics.columns import Columns
from ...numerics.sparse import design_of
from ...numerics.vectors import Vector, scale
from ...optimize.minimize import METHODS, Method, Watch, converged
from ...optimize.objective import State
from ..logistic import Problem
from ..scaling import Scaling
from .conditioning import centre
from .head_start import Smaller, row_space
from .objectives import objective_of, without_cancellation
from .quick_newton import solve_problem

# Past this share of the rows' weight, a penalty has at least doubled a column's spread.
MAX_SCALED_PENALTY = 0.75
MAX_UNCANCELLED = 1e-3
MAX_FALL = 1e-7  # as a share of J


class Posed(NamedTuple):
    matrix: Columns  # centred and scaled, with a leading 1
    scalings: list[Scaling]
    problem: Problem
    strength: float  # the sum of the penalties on the columns as they were given
    is_reusable: bool  # whether the scalings suit a weaker penalty too
    narrow: Optional[Smaller] = None  # the same problem with a column for each row
    narrow_theta: Optional[Vector] = None


def pose(
    matrix: Columns, labels: list[int], weights: Vector, penalties: Vector
) -> Posed:
    centred, scalings, rescaled = centre(matrix, penalties, sum(weights))
    problem = Problem(design_of(centred), labels, weights, rescaled)
    is_reusable = max(rescaled) <= MAX_SCALED_PENALTY * sum(weights)
    return Posed(centred, scalings, problem, sum(penalties), is_reusable)


def reposed(earlier: Optional[Posed], penalties: Vector) -> Optional[Posed]:
    """The earlier problem with its penalties in proportion, if it will serve."""
    if not (
        earlier and earlier.is_reusable and 0.0 < sum(penalties) < earlier.strength
    ):
        return None

    def weakened(problem: Problem) -> Problem:
        ratio = sum(penalties) / earlier.strength
        return problem._replace(penalties=scale(ratio, problem.penalties))

    narrow = earlier.narrow
    return earlier._replace(
        problem=weakened(earlier.problem),
        strength=sum(penalties),
        narrow=narrow and narrow._replace(problem=weakened(narrow.problem)),
    )


def is_near_minimum(posed: Posed, state: State) -> bool:
    """Whether the penalty proves it: J can fall by at most about Σ gⱼ² / 2λⱼ.

    A small gradient alone can mislead where a column has huge values, and its small
    ones matter.
    """
    penalties = cycle(posed.problem.penalties)  # the same for each class
    falls = [g * g / (2 * p) for g, p in zip(state.point.gradient, penalties) if p]
    return sum(falls) <= MAX_FALL * state.point.value


def rejudged(posed: Posed, state: State) -> State:
    """A slope that is small only because its terms are small is no sign of a minimum.

    At one they cancel. If they do not, the share that is left becomes the optimality.
    """
    if not converged(state) or is_near_minimum(posed, state):
        return state
    theta, value, gradient = state.point
    problem = without_cancellation(posed.matrix, posed.problem)
    terms = objective_of(problem).gradient(theta)
    bounds = cycle([math.sqrt(p * value) for p in problem.penalties])
    sizes = [abs(total) + bound for total, bound in zip(terms, bounds)]
    left = max([abs(g) / size for g, size in zip(gradient, sizes) if size], default=0.0)
    return state._replace(optimality=left) if left > MAX_UNCANCELLED else state


def solve_posed(
    posed: Posed, method: Optional[Method], start: Optional[Vector], watch: Watch
) -> tuple[State, int, Posed]:
    """A wide table is solved in its narrow form first, and then judged as it stands."""
    matrix, problem, earlier = posed.matrix, posed.problem, 0
    if narrow := None if method else posed.narrow or row_space(matrix, problem):
        state, earlier = solve_problem(*narrow[:2], None, posed.narrow_theta, watch)
        posed = posed._replace(narrow=narrow, narrow_theta=state.point.theta)
        theta = narrow.to_whole(state.point.theta)
        # Otherwise rounding has lost a direction that matters.
        if objective_of(problem).value(theta) < 2.0 * state.point.value:
            start = theta
    state, steps = solve_problem(matrix, problem, method, start, watch)
    if method is not METHODS["newton"]:  # which has better evidence than the gradient
        state = rejudged(posed, state)
    return state, earlier + steps, posed
