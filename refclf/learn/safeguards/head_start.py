"""Start a large fit from the answer to a smaller one. This changes only the time."""

import math
from typing import Callable, NamedTuple, Optional

from ...numerics.cholesky import HALF_THE_DIGITS, cholesky, solve_upper
from ...numerics.columns import (
    Columns,
    column_at,
    from_rows,
    stored_cells,
    take_rows,
    transposed,
)
from ...numerics.matrices import Matrix
from ...numerics.sparse import design_of
from ...numerics.vectors import Vector, multiply, scale
from ...optimize.minimize import METHODS, minimize
from ..inference import class_totals
from ..logistic import Problem
from ..softmax import by_class
from .objectives import objective_of, zeros_for

STRIDE = 11  # a prime, so that a table in a repeating order is still sampled fairly
MIN_SAMPLE_ROWS = 500
MIN_ROWS_PER_UNKNOWN = 20  # with fewer, the sample's optimum is too far off to help
ROUGH = 1e-2  # the optimality at which a sample has told all that it can
WIDE = 1.5  # a table is wide if its cells outnumber its pairs of rows by this factor


class Narrow(NamedTuple):
    matrix: Columns
    problem: Problem
    widen: Callable[[Vector], Vector]  # from its θ to that of the wide problem


def first_guess(matrix: Columns, problem: Problem) -> tuple[Vector, Optional[Matrix]]:
    """The optimum for a sample, with its Hessian, or else that for the intercepts."""
    theta, totals = zeros_for(problem), class_totals(problem.labels, problem.weights)
    if problem.offsets is not None:
        return theta, None
    theta[:: problem.design.width] = [math.log(n / totals[0]) for n in totals[1:]]
    sample = sampled(matrix, problem)
    if sample is None:
        return theta, None
    rough, _ = minimize(
        objective_of(sample),
        theta,
        METHODS["newton"],
        finished=lambda state: state.optimality < ROUGH,
    )
    if objective_of(problem).value(rough.point.theta) < 2.0 * rough.point.value:
        return rough.point.theta, rough.curvature
    return theta, None  # the sample has missed something that matters


def sampled(matrix: Columns, problem: Problem) -> Optional[Problem]:
    """A sample, weighted to stand for all the rows; None where none would help."""
    labels, classes = problem.labels[::STRIDE], max(problem.labels) + 1
    unknowns = (classes - 1) * problem.design.width
    least = max(MIN_SAMPLE_ROWS, MIN_ROWS_PER_UNKNOWN * unknowns)
    if len(labels) < least or len(set(labels)) < classes:
        return None
    weights = scale(STRIDE, problem.weights[::STRIDE])
    # A sample can be separated though the table is not, so it always has a penalty.
    penalties = [max(p, sum(weights) / len(weights)) for p in problem.penalties]
    design = design_of(take_rows(matrix, range(0, matrix.height, STRIDE)))
    return Problem(design, labels, weights, penalties)


def row_space(matrix: Columns, problem: Problem) -> Optional[Narrow]:
    """For a wide table under a penalty, the same problem with a column for each row.

    The best w is Λ⁻¹Xᵀβ for some β, where Λ = diag(λ). If XΛ⁻¹Xᵀ = LLᵀ and v = Lᵀβ,
    then the scores Xw are Lv, and the penalty is ½‖v‖². So L can take the place of X.
    """
    height, width = matrix.height, problem.design.width
    if stored_cells(matrix) < WIDE * height * (height + 1) or not all(
        problem.penalties[1:]
    ):
        return None
    shares = [0.0] + [1.0 / penalty for penalty in problem.penalties[1:]]  # Λ⁻¹
    rows = [column_at(*row, width) for row in transposed(matrix).entries]
    by_row = design_of(Columns(width, rows))  # Xᵀ
    factor = cholesky(by_row.weighted_outer_sum(shares), HALF_THE_DIGITS)
    lower = from_rows(
        [
            [1.0, *left, pivot] + [0.0] * (height - 1 - len(left))
            for left, pivot in zip(*factor)
        ]
    )

    def widen(theta: Vector) -> Vector:
        wide: Vector = []
        for b, *v in by_class(theta, height + 1)[1:]:
            wide += [b, *multiply(shares, by_row.times(solve_upper(factor, v)))[1:]]
        return wide

    penalties = [0.0] + [1.0] * height
    return Narrow(
        lower, problem._replace(design=design_of(lower), penalties=penalties), widen
    )
