"""Start a large fit from the answer to a smaller one. This changes only the time."""

import math
from typing import Callable, NamedTuple, Optional

from ...numerics.columns import Columns, take_rows
from ...numerics.sparse import design_of
from ...numerics.vectors import Vector, scale
from ..inference import class_totals
from ..logistic import Problem
from ..softmax import by_class
from .narrowing import is_wide, narrowed
from .objectives import zeros_for

STRIDE = 11  # a prime, so that a table in a repeating order is still sampled fairly
MIN_SAMPLE_ROWS = 500
MIN_ROWS_PER_UNKNOWN = 20  # with fewer, the sample's optimum is too far off to help


class Smaller(NamedTuple):
    matrix: Columns
    problem: Problem
    to_whole: Callable[[Vector], Vector]  # from its θ to that of the whole problem


def intercepts_alone(problem: Problem) -> Vector:
    """The θ that gives every row the shares of the classes."""
    theta, totals = zeros_for(problem), class_totals(problem.labels, problem.weights)
    theta[:: problem.design.width] = [math.log(n / totals[0]) for n in totals[1:]]
    return theta


def sampled(matrix: Columns, problem: Problem) -> Optional[Smaller]:
    """A sample, weighted to stand for all the rows; None where none would help."""
    labels, classes = problem.labels[::STRIDE], max(problem.labels) + 1
    unknowns = (classes - 1) * problem.design.width
    least = max(MIN_SAMPLE_ROWS, MIN_ROWS_PER_UNKNOWN * unknowns)
    if len(labels) < least or len(set(labels)) < classes or problem.offsets:
        return None
    weights = scale(STRIDE, problem.weights[::STRIDE])
    # A sample would overfit a rare level, so penalise each by the weight of one row.
    mean = sum(weights) / len(weights)
    sizes = [
        max(map(abs, x), default=1.0) if len(x) < matrix.height else 0.1
        for _, x in matrix.entries
    ]
    penalties = [p + mean * size * size for p, size in zip(problem.penalties, sizes)]
    rows = take_rows(matrix, range(0, matrix.height, STRIDE))
    return Smaller(rows, Problem(design_of(rows), labels, weights, penalties), list)


def part_of(problem: Problem, sample: Smaller) -> Optional[Problem]:
    """The sample's rows as they count in the table, if it has a penalty.

    Without one, the standard errors will need the whole Hessian anyway.
    """
    if not any(problem.penalties):
        return None
    weights = problem.weights[::STRIDE]
    return sample.problem._replace(weights=weights, penalties=problem.penalties)


def row_space(matrix: Columns, problem: Problem) -> Optional[Smaller]:
    """For a wide table under a penalty, the same problem with a column for each row."""
    if not is_wide(matrix) or not all(problem.penalties[1:]):
        return None
    lower, widen = narrowed(matrix, problem.penalties)
    penalties = [0.0] + [1.0] * matrix.height

    def to_whole(theta: Vector) -> Vector:
        return [x for part in by_class(theta, len(penalties))[1:] for x in widen(part)]

    return Smaller(
        lower, problem._replace(design=design_of(lower), penalties=penalties), to_whole
    )
