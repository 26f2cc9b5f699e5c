"""Start a large fit from the answer for a sample. This changes only the time taken."""

from typing import Optional

from ...numerics.cholesky import solve
from ...numerics.columns import Columns, take_rows
from ...numerics.matrices import identity, times
from ...numerics.sparse import design_of
from ...numerics.vectors import Vector, dot, scale
from ...optimize.bfgs import bfgs_step
from ...optimize.driver import run
from ...optimize.minimize import METHODS, TOLERANCE, Watch, minimize
from ...optimize.newton import positive_factor
from ...optimize.objective import Objective, State, evaluate, relative_gradient
from ..logistic import Problem

STRIDE = 11  # a prime, so that a table in a repeating order is still sampled fairly
MIN_SAMPLE_ROWS = 500
MIN_ROWS_PER_UNKNOWN = 20  # with fewer, the sample's optimum is too far off to help
MAX_STEPS = 25


def sampled(matrix: Columns, problem: Problem) -> Optional[Problem]:
    """A sample, weighted to stand for all the rows; None where none would help."""
    labels, classes = problem.labels[::STRIDE], max(problem.labels) + 1
    unknowns = (classes - 1) * problem.design.width
    least = max(MIN_SAMPLE_ROWS, MIN_ROWS_PER_UNKNOWN * unknowns)
    if len(labels) < least or len(set(labels)) < classes or problem.offsets:
        return None
    weights = scale(STRIDE, problem.weights[::STRIDE])
    return Problem(
        design_of(take_rows(matrix, range(0, matrix.height, STRIDE))),
        labels,
        weights,
        problem.penalties,
    )


def head_start(
    whole: Objective, sample: Objective, theta: Vector, watch: Watch
) -> tuple[Vector, int]:
    """A θ near the whole table's optimum, and the steps taken on the whole table.

    The Hessian is most of the cost of a Newton step, and the sample's is nearly the
    table's. So solve the sample, and go on from there by BFGS, which corrects that
    Hessian from gradients alone.
    """
    rough, _ = minimize(sample, theta, METHODS["newton"])
    point = evaluate(whole, rough.point.theta)
    if not point.value < 2.0 * rough.point.value:
        return theta, 0  # the sample has missed something that matters
    factor = positive_factor(rough.curvature)
    inverse = [solve(factor, unit) for unit in identity(len(theta))]
    direction = scale(-1.0, times(inverse, point.gradient))
    first = State(point, relative_gradient(whole, point), direction, 1.0, inverse)

    def finished(state: State) -> bool:
        """By BFGS's estimate of the Newton decrement, with room for its error."""
        squared_decrement = -dot(state.point.gradient, state.direction)
        return squared_decrement < (TOLERANCE / 3) ** 2 * state.point.value

    last, steps = run(
        first, lambda state: bfgs_step(whole, state), finished, MAX_STEPS, watch
    )
    return last.point.theta, steps
