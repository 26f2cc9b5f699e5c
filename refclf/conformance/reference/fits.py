"""The operations of the stages `optimisers`, `fits` and `positive-only`, and those on separation."""

from typing import Any, Optional

from ...learn import firth, folds, inference, logistic, positive_unlabeled, scaling
from ...learn.hyperplane import with_constant
from ...learn.logistic import make_problem
from ...learn.safeguards import maximum_likelihood, regression, separating_program
from ...learn.safeguards.objectives import objective_of
from ...learn.safeguards.standard_errors import Estimate
from ...numerics import distributions
from ...numerics.cholesky import solve
from ...numerics.columns import from_rows
from ...numerics.generator import Generator
from ...numerics.matrices import Matrix
from ...numerics.vectors import Vector, scale
from ...optimize import bfgs, newton
from ...optimize import line_search as search
from ...optimize import minimize as methods
from ...optimize.minimize import METHODS
from ...optimize.objective import State, evaluate
from .evidence import certified, firth_slope, regression_slope
from .operation import Fields, Operation, Refusal, first_states, named


def line_search(
    theta: Vector, direction: Vector, length: float, flatness: float, **problem: Any
) -> Optional[float]:
    objective = objective_of(make_problem(**problem))
    found = search.line_search(
        objective, State(evaluate(objective, theta), 1.0, direction, length, []), flatness
    )
    return None if found is None else found[1]


def newton_direction(hessian: Matrix, gradient: Vector) -> Vector:
    return scale(-1.0, solve(newton.positive_factor(hessian), gradient))


def optimiser_trace(theta: Vector, method: str, rate: Optional[float], steps: int, **problem: Any) -> Matrix:
    objective = objective_of(make_problem(**problem))
    chosen = METHODS[method] if rate is None else methods.fixed_rate(rate, steps)
    first = chosen.start(objective, evaluate(objective, theta))
    return [
        state.point.theta for state in first_states(first, lambda now: chosen.step(objective, now), steps)
    ]


def minimize(theta: Vector, method: str, **problem: Any) -> Fields:
    state, _ = methods.minimize(objective_of(make_problem(**problem)), theta, METHODS[method])
    return {"theta": state.point.theta, "objective": state.point.value, "converged": methods.converged(state)}


def goodness(log_likelihood: float, unknowns: int, labels: list[int], weights: Vector) -> inference.Goodness:
    return inference.goodness(log_likelihood, unknowns, inference.class_totals(labels, weights))


def rescale(column: Vector, weights: Vector) -> Fields:
    return {
        "standard": list(scaling.rescale(column, scaling.standard_scalings([column], weights)[0])),
        "range": list(scaling.rescale(column, scaling.range_scaling(column))),
    }


def unscale(theta: Vector, centres: Vector, spreads: Vector) -> Vector:
    return scaling.unscale(theta, list(map(scaling.Scaling, centres, spreads)))


def stratified_folds(labels: list[int], count: int, seed: int) -> list[int]:
    return folds.stratified_folds(labels, count, Generator(seed))


@certified(regression_slope)
def fit_penalised(rows: Matrix, labels: list[int], weights: Vector, penalties: Vector, method: str) -> Fields:
    estimate = regression.fit_penalised(from_rows(rows), labels, weights, penalties, METHODS[method])
    return fitted(estimate)


@certified(regression_slope)
def fit_unpenalised(rows: Matrix, labels: list[int], weights: Vector, method: str) -> Fields:
    estimate = maximum_likelihood.fit_unpenalised(from_rows(rows), labels, weights, METHODS[method]).estimate
    if estimate is None:
        raise Refusal("separated")
    return _with_errors(estimate)


def firth_cost(theta: Vector, rows: Matrix, labels: list[int], weights: Vector) -> Fields:
    problem = make_problem(rows, labels, weights)
    return {"cost": firth.cost(theta, problem), "gradient": firth.gradient(theta, problem)}


@certified(firth_slope)
def fit_firth(rows: Matrix, labels: list[int], weights: Vector) -> Fields:
    return _with_errors(regression.fit_firth(from_rows(rows), labels, weights))


def fitted(estimate: Estimate) -> Fields:
    optimality = estimate.last_step.optimality
    return {"thetas": estimate.thetas, "objective": estimate.objective, "optimality": optimality}


def _with_errors(estimate: Estimate) -> Fields:
    return {**fitted(estimate), "std_errors": estimate.std_errors, "dependent": estimate.dependent}


def diagnose_separation(rows: Matrix, labels: list[int]) -> Optional[inference.Separation]:
    return maximum_likelihood.fit_unpenalised(
        from_rows(rows), labels, [1.0] * len(rows), METHODS["newton"]
    ).separation


def separating_direction(rows: Matrix, labels: list[int]) -> Optional[Fields]:
    found = separating_program.separating_direction(from_rows(rows), labels)
    return None if found is None else {"theta": found[0], "positive": found[1]}


@certified(regression_slope)
def fit_positive_unlabeled(
    rows: Matrix, labels: list[int], held_rows: Matrix, held_labels: list[int], queries: Matrix
) -> Fields:
    theta, alpha = positive_unlabeled.train(
        with_constant(rows), labels, with_constant(held_rows), held_labels
    )
    asked = [logistic.hypothesis(theta, row) for row in with_constant(queries)]
    return {
        "thetas": [theta],
        "alpha": alpha,
        "probabilities": [positive_unlabeled.corrected_probability(h, alpha) for h in asked],
    }


OPERATIONS: dict[str, Operation] = named(
    *(line_search, newton_direction, bfgs.update_inverse, bfgs.inverse_times, optimiser_trace, minimize),
    *(distributions.chi_square_tail, distributions.two_sided_p, distributions.critical_z),
    *(inference.standard_errors, inference.wald, inference.odds_ratio, goodness),
    *(rescale, unscale, stratified_folds, fit_penalised, fit_unpenalised, firth_cost, fit_firth),
    *(diagnose_separation, separating_direction),
    *(positive_unlabeled.label_frequency, positive_unlabeled.corrected_probability),
    *(positive_unlabeled.intercept_shift, fit_positive_unlabeled),
)
