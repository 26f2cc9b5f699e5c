"""Give an unpenalised fit its standard errors, unless rounding has spoilt them.

An outlier's curvature can swamp that of the other rows, or can still be changing at the
last step. Then whiten with each row weighted by its curvature, and solve again, until
two rounds give the same errors.
"""

from typing import Any, Callable, NamedTuple, Optional

from ...numerics import sigmoid
from ...numerics.cholesky import (
    Cholesky,
    cholesky,
    dependent_columns,
    is_accurate,
    solve,
)
from ...numerics.columns import Columns
from ...numerics.design import to_rows
from ...numerics.matrices import Matrix
from ...numerics.orthogonal import weighted_factor
from ...numerics.vectors import Vector, multiply, norm, subtract
from ...optimize.minimize import converged
from ...optimize.objective import State
from .. import logistic, softmax
from ..inference import Goodness, class_totals, covariance_root, goodness
from ..logistic import Problem
from ..softmax import by_class
from .basis import coordinates
from .conditioning import Whitened, rewhiten, to_raw

MAX_ROUNDS = 5
NEGLIGIBLE = 1e-6  # a change in a score, or a relative change in a standard error


class Optimum(NamedTuple):
    """An unpenalised fit in the solver's coordinates, where sandwich errors start."""

    white: Whitened
    problem: Problem
    theta: Vector
    factor: Cholesky  # of the Hessian


class Estimate(NamedTuple):
    thetas: Matrix  # (b, w) for each class; with two classes, only for class 1
    objective: float
    last_step: State  # in the solver's coordinates
    steps: int
    dependent: list[int]  # the columns that were left out, whose coefficients are 0
    std_errors: Optional[Matrix] = None  # as `thetas`, with 0 for what is not estimated
    goodness: Optional[Goodness] = None
    posed: Any = None  # what a penalised fit leaves for the next: a `ridge_path.Posed`
    root: Optional[Matrix] = None  # R, a row for each entry of θ; the covariance is RRᵀ
    optimum: Optional[Optimum] = None


class Solution(NamedTuple):
    state: State
    steps: int
    value: float  # of the objective on the raw columns
    factor: Optional[Cholesky] = None  # of the last state's Hessian, if it is at hand


def problem_on(
    white: Whitened, labels: list[int], weights: Vector, l2: float = 0.0
) -> Problem:
    design = white.basis.design
    return Problem(design, labels, weights, [0.0] + [l2] * (design.width - 1))


def with_standard_errors(
    matrix: Columns,
    labels: list[int],
    weights: Vector,
    white: Whitened,
    solution: Solution,
    solver: Callable[[Whitened, Vector], Solution],
    max_rounds: int = MAX_ROUNDS,
) -> Estimate:
    """The estimate. `solver` solves again, in given coordinates and from a start."""
    hessian_of = softmax.hessian if max(labels) > 1 else logistic.hessian
    previous = None
    for rounds in range(max_rounds + 1):
        problem = problem_on(white, labels, weights)
        theta = solution.state.point.theta
        hessian = (
            solution.state.curvature if solution.factor else hessian_of(theta, problem)
        )
        factor = solution.factor or cholesky(hessian)
        is_well_conditioned = is_accurate(factor, hessian)
        if not is_well_conditioned:
            factor = hessian_factor(theta, problem)
        estimate = in_raw_units(white, problem, solution, factor)
        if converged(solution.state) and not dependent_columns(factor):
            step = solve(factor, solution.state.point.gradient)
            changes = map(
                problem.design.times, by_class(step, problem.design.width)[1:]
            )
            largest_change = max([max(map(abs, by_row)) for by_row in changes])
            if is_well_conditioned and largest_change < NEGLIGIBLE:
                return estimate
            if previous is not None and errors_agree(previous, estimate):
                return estimate
            previous, theta = estimate, subtract(theta, step)
        white, theta = recondition(matrix, white, problem, theta)
        if rounds == max_rounds or len(white.basis.kept) < problem.design.width:
            break
        again = solver(white, theta)
        solution = again._replace(steps=solution.steps + again.steps)
    return (previous or estimate)._replace(std_errors=None, root=None)


def hessian_factor(theta: Vector, problem: Problem) -> Cholesky:
    """The Cholesky factor of the unpenalised Hessian, with twice as many digits.

    The Hessian is Σ c Σₖ pₖ ggᵀ, where g is the row's gradient if its label were k. So
    it can be factored from those gradients, without being formed.
    """
    gradients, weights = [], []
    scores = softmax.scores(theta, problem)
    for x, z, weight in zip(to_rows(problem.design), scores, problem.weights):
        p = sigmoid.softmax(z)
        for k, p_k in enumerate(p):
            errors = softmax.errors_of(p, k)[1:]
            gradients.append([error * entry for error in errors for entry in x])
            weights.append(weight * p_k)
    return weighted_factor(gradients, weights)


def errors_agree(first: Estimate, second: Estimate) -> bool:
    pairs = zip(first.std_errors or [], second.std_errors or [])
    return all(abs(a - b) <= NEGLIGIBLE * b for pair in pairs for a, b in zip(*pair))


def recondition(
    matrix: Columns, white: Whitened, problem: Problem, theta: Vector
) -> tuple[Whitened, Vector]:
    """The columns whitened under the curvature at θ, and θ on those columns."""
    probabilities = map(sigmoid.softmax, softmax.scores(theta, problem))
    doubts = [sum(sorted(p)[:-1]) for p in probabilities]  # 1 − the largest p
    curvatures = multiply(problem.weights, doubts)
    new, new_theta = rewhiten(matrix, white, curvatures), []
    for theta_k in by_class(theta, len(white.basis.kept))[1:]:
        new_theta += coordinates(new.basis, problem.design.times(theta_k))
    return new, new_theta


def in_raw_units(
    white: Whitened, problem: Problem, solution: Solution, factor: Cholesky
) -> Estimate:
    """The estimate and its errors on the raw columns. Class 0 is the reference."""
    state, steps, value, _ = solution
    theta, width = state.point.theta, len(white.scalings) + 1
    first, cost = (0, softmax.cost) if max(problem.labels) > 1 else (1, logistic.cost)
    thetas = by_class(each_to_raw(white, theta), width)[first:]
    root = covariance_root(factor, lambda column: each_to_raw(white, column))
    errors = by_class(list(map(norm, root)), width)[first:]
    dependent = sorted(j - 1 for j in set(range(width)) - set(white.basis.kept))
    totals = class_totals(problem.labels, problem.weights)
    summary = goodness(-cost(theta, problem), len(theta), totals)
    estimate = Estimate(thetas, value, state, steps, dependent, errors, summary)
    return estimate._replace(root=root, optimum=Optimum(white, problem, theta, factor))


def each_to_raw(white: Whitened, theta: Vector) -> Vector:
    """`to_raw` for each class after the reference."""
    parts = by_class(theta, len(white.basis.kept))[1:]
    return [entry for part in parts for entry in to_raw(white, part)]
