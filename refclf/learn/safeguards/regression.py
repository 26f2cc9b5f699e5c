"""Logistic and softmax regression on raw rows: condition, minimise, and map back.

Labels run from 0 to K − 1, and each occurs. The matrix comes without the leading 1,
and the row weights are positive.
"""

from typing import Optional

from ...numerics.columns import Columns, take_columns
from ...numerics.matrices import Matrix
from ...numerics.vectors import Vector, gather, scale, subtract
from ...optimize.minimize import METHODS, Method, Watch, converged, minimize
from ...optimize.objective import Point
from .. import firth, softmax
from ..logistic import Problem
from ..scaling import unscale
from .conditioning import (
    Whitened,
    has_extreme_outlier,
    log_volume,
    scaled_theta,
    whiten,
)
from .objectives import objective_of, zeros_for
from .ridge_path import Posed, pose, reposed, solve_posed
from .standard_errors import Estimate, Solution, problem_on, with_standard_errors

FLAT = 10.0  # if doubling θ adds less to Firth's cost, look there for another minimum
HIGH_LEVERAGE = 0.3  # at which one row may be holding the fit in a local minimum
DISTINCT = 1e-6  # a difference in that cost that is more than rounding


def fit_penalised(
    matrix: Columns,
    labels: list[int],
    weights: Vector,
    penalties: Vector,
    method: Optional[Method],
    watch: Watch = None,
    start: Optional[Matrix] = None,
    posed: Optional[Posed] = None,
) -> Estimate:
    """Minimise Σ c × loss + ½ Σ λⱼwⱼ², given a λ for each column. An optimum exists.

    With no method it is truncated Newton, which forms no Hessian that it cannot afford.
    `start` is the `thetas` of an earlier estimate, such as that for a nearby penalty.
    Its `posed` saves more work, if its rows were these and its penalties in proportion.

    >>> from refclf.numerics.columns import from_rows
    >>> matrix, labels = from_rows([[-1.0], [1.0]]), [0, 1]
    >>> fit = fit_penalised(matrix, labels, [1.0, 1.0], [1.0], METHODS["newton"])
    >>> round(fit.thetas[0][1], 6)  # the w that solves w = 2 sigmoid(−w)
    0.674832
    """
    used = [j for j, column in enumerate(matrix.entries) if column.rows]
    if len(used) < len(penalties):  # an empty column has a coefficient of 0, at no cost
        pick, places = gather(used), [0, *(j + 1 for j in used)]
        start = start and [list(gather(places)(theta_k)) for theta_k in start]
        data = take_columns(matrix, used), labels, weights, list(pick(penalties))
        fit = fit_penalised(*data, method, watch, start, posed)
        found = [dict(zip(places, theta_k)) for theta_k in fit.thetas]
        every = range(len(penalties) + 1)
        return fit._replace(thetas=[[t.get(j, 0.0) for j in every] for t in found])
    posed = reposed(posed, penalties) or pose(matrix, labels, weights, penalties)
    problem, scalings, theta = posed.problem, posed.scalings, None
    if start is not None:
        if len(start) > 1:  # class 0 is the reference
            start = [subtract(theta_k, start[0]) for theta_k in start[1:]]
        theta = [t for theta_k in start for t in scaled_theta(theta_k, scalings)]
    state, steps, posed = solve_posed(posed, method, theta, watch)
    if start is not None and not converged(state):  # a far start can leave it stuck
        return fit_penalised(matrix, labels, weights, penalties, method, watch)
    thetas = softmax.by_class(state.point.theta, problem.design.width)
    thetas = [unscale(theta_k, scalings) for theta_k in thetas]
    thetas = thetas[1:] if len(thetas) == 2 else softmax.centred(thetas)
    return Estimate(thetas, state.point.value, state, steps, [], posed=posed)


def fit_firth(
    matrix: Columns, labels: list[int], weights: Vector, watch: Watch = None
) -> Estimate:
    """Firth's estimate, for two classes."""

    def solver(white: Whitened, theta: Vector) -> Solution:
        problem = problem_on(white, labels, weights)
        state, steps = firth.train(problem, theta, watch)
        return Solution(state, steps, state.point.value - log_volume(white) / 2)

    white = whiten(matrix)
    problem = problem_on(white, labels, weights)
    solutions = [solver(white, zeros_for(problem))]
    first = solutions[0].state
    for theta in other_starts(white, problem, first.point):
        other, _ = firth.train(problem, theta)
        if other.point.value < first.point.value - DISTINCT or not converged(first):
            solutions.append(solver(white, theta))
    estimates = [
        with_standard_errors(matrix, labels, weights, white, solution, solver)
        for solution in solutions
    ]
    return min(estimates, key=lambda fit: (not converged(fit.last_step), fit.objective))


def other_starts(white: Whitened, problem: Problem, found: Point) -> Matrix:
    """Where Firth's cost may have a lower minimum than the one found from 0."""
    starts, leverage = [], max(firth.leverages(found.theta, problem))
    # An outlier adds a minimum near 0, which a lightly penalised fit does not have.
    if leverage > HIGH_LEVERAGE or has_extreme_outlier(white):
        ridge = objective_of(problem_on(white, problem.labels, problem.weights, 0.1))
        state, _ = minimize(ridge, zeros_for(problem), METHODS["newton"])
        starts.append(state.point.theta)
    # A few rows that are nearly separated can have another minimum farther out.
    if firth.cost(far := scale(2.0, found.theta), problem) < found.value + FLAT:
        starts.append(far)
    return starts
