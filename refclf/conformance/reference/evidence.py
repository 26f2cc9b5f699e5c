"""The certificate in the reply of each `fit_` operation, and the measures behind it.

This is the port's side, written with the core. The runner checks it independently, in `optimality`.
"""

from functools import wraps
from typing import Any, Callable, Optional

from ...learn import firth, kernels, lasso, logistic, platt, svm
from ...learn.hyperplane import Hyperplane, score, with_constant
from ...learn.logistic import make_problem
from ...numerics.matrices import Matrix, times, weighted_sum
from ...numerics.vectors import Vector, dot, multiply
from ..optimality import CONVERGED
from .operation import Fields, Operation


def certified(measure: Callable[..., float]) -> Callable[[Operation], Operation]:
    """Add the certificate to a fit or a candidate. If the solver gives its own measure, that is used."""

    def decorate(solve: Operation) -> Operation:
        @wraps(solve)
        def operation(candidate: Optional[Fields] = None, **given: Any) -> Fields:
            fit = candidate or solve(**given)
            optimality = fit["optimality"] if "optimality" in fit else measure(fit, **given)
            return {**fit, "optimality": optimality, "converged": optimality <= CONVERGED}

        return operation

    return decorate


def largest_share(slopes: Vector, rows: Matrix, weights: Vector) -> float:
    """The largest slope, as a share of its column's Σ c|x|."""
    sizes = weighted_sum([list(map(abs, x)) for x in rows], weights)
    return max(abs(g) / (sizes[j % len(sizes)] or 1.0) for j, g in enumerate(slopes))


def regression_slope(
    fit: Fields,
    rows: Matrix,
    labels: list[int],
    weights: Optional[Vector] = None,
    penalties: Optional[Vector] = None,
    **_: Any,
) -> float:
    rows = with_constant(rows)
    problem = make_problem(rows, labels, weights)
    if penalties:
        problem = problem._replace(penalties=[0.0, *penalties])
    # The lasso's smooth part is the softmax cost with class 0 among its unknowns.
    objective = logistic.objective if max(labels) == 1 else lasso.smooth_part
    gradient = objective(problem).gradient([t for theta in fit["thetas"] for t in theta])
    return largest_share(gradient, rows, problem.weights)


def lasso_violation(fit: Fields, l1: float, **table: Any) -> float:
    problem, theta = make_problem(**table), [t for theta_k in fit["thetas"] for t in theta_k]
    corners = [l1 if j % problem.design.width else 0.0 for j in range(len(theta))]
    slopes = lasso.violations(theta, lasso.smooth_part(problem).gradient(theta), corners)
    return largest_share(slopes, table["rows"], problem.weights)


def firth_slope(fit: Fields, rows: Matrix, labels: list[int], weights: Vector) -> float:
    rows = with_constant(rows)
    return largest_share(firth.gradient(fit["thetas"][0], make_problem(rows, labels, weights)), rows, weights)


def platt_slope(fit: Fields, scores: Vector, labels: list[int], weights: Vector) -> float:
    rows = [[1.0, z] for z in scores]
    problem = platt.smoothed_problem(rows, labels, weights)
    return largest_share(logistic.gradient(fit["theta"], problem), rows, weights)


def _gap(primal: float, dual: float) -> float:
    return abs(primal - dual) / max(primal, 1.0)


def _margins(fit: Fields, rows: Matrix, signs: Vector) -> Vector:
    return multiply(signs, [score(Hyperplane(fit["weights"], fit["bias"]), x) for x in rows])


def lp_gap(fit: Fields, rows: Matrix, signs: Vector, weights: Vector) -> float:
    return _gap(svm.primal_objective(0.0, _margins(fit, rows, signs), weights), sum(fit["alpha"]))


def linear_gap(fit: Fields, rows: Matrix, signs: Vector, costs: Vector) -> float:
    w, pull = fit["weights"], weighted_sum(rows, multiply(fit["alpha"], signs))
    primal = svm.primal_objective(dot(w, w), _margins(fit, rows, signs), costs)
    return _gap(primal, svm.dual_objective(dot(pull, pull), fit["alpha"]))


def kernel_gap(fit: Fields, kernel: Fields, rows: Matrix, signs: Vector, costs: Vector) -> float:
    beta = multiply(fit["alpha"], signs)
    scores = times(kernels.gram_matrix(kernels.Kernel(**kernel), rows), beta)
    square, margins = dot(beta, scores), [y * (z + fit["bias"]) for y, z in zip(signs, scores)]
    return _gap(svm.primal_objective(square, margins, costs), svm.dual_objective(square, fit["alpha"]))
