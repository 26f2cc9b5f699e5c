"""The operations of the stage `safeguards`. Each calls directly what a whole fit would hide or repair."""

from typing import Any, Optional

from ...learn import firth, kernel_svm
from ...learn.hyperplane import Hyperplane
from ...learn.kernels import Features, Kernel, gram_matrix
from ...learn.logistic import make_problem
from ...learn.safeguards import margins, rounding, standard_errors
from ...learn.safeguards.finite_values import with_finite_values
from ...learn.safeguards.maximum_likelihood import fit_unpenalised
from ...learn.safeguards.objectives import objective_of
from ...learn.safeguards.regression import fit_penalised
from ...learn.svm import SVMSolution
from ...numerics.cholesky import cholesky
from ...numerics.columns import from_rows
from ...numerics.matrices import Matrix, times
from ...numerics.vectors import Vector, norm, subtract
from ...optimize import bfgs, smo, working_set
from ...optimize.active_set import maximize
from ...optimize.minimize import METHODS, converged
from ...optimize.objective import State, evaluate
from .margins import box_at_zero
from .operation import Fields, Operation, named


def lbfgs_step(theta: Vector, direction: Vector, pairs: Matrix, **problem: Any) -> Optional[Fields]:
    objective = objective_of(make_problem(**problem))
    state = bfgs.lbfgs_step(objective, State(evaluate(objective, theta), 1.0, direction, 1.0, pairs))
    return None if state is None else {"theta": state.point.theta, "direction": state.direction}


def hessian_factor(theta: Vector, **problem: Any) -> Vector:
    return standard_errors.hessian_factor(theta, make_problem(**problem)).pivots


def train_firth(**problem: Any) -> Fields:
    state, _ = firth.train(make_problem(**problem))
    return {"theta": state.point.theta, "converged": converged(state)}


def best_stretch(
    weights: Vector, bias: float, rows: Matrix, signs: Vector, costs: Vector, penalty: float
) -> Fields:
    plane, objective = rounding.best_stretch(
        Hyperplane(weights, bias), from_rows(rows), signs, costs, penalty
    )
    return {**plane._asdict(), "objective": objective}


def solution_at(kernel: Fields, rows: Matrix, signs: Vector, costs: Vector, beta: Vector) -> Fields:
    gradient = subtract(signs, times(gram_matrix(Kernel(**kernel), rows), beta))
    state = working_set.State(smo.State(beta, gradient), [], 0)
    fit = kernel_svm.solution_at(
        state, kernel_svm.dual_box(Kernel(**kernel), rows, signs, costs), signs, costs
    )
    return {"alpha": fit.alpha, "bias": fit.bias, "objective": fit.objective, "gap": fit.gap}


def active_set(matrix: Matrix, gradient: Vector, low: Vector, high: Vector) -> Vector:
    return maximize(*box_at_zero(matrix, gradient, low, high))


def from_features(
    kernel: Fields,
    landmarks: list[int],
    weights: Vector,
    bias: float,
    objective: float,
    gap: float,
    **table: Any,
) -> Fields:
    basis = [table["rows"][i] for i in landmarks]
    features = Features([], basis, cholesky(gram_matrix(Kernel(**kernel), basis)))
    linear = SVMSolution([], bias, weights, norm(weights), objective, gap, 0, None)
    fit, rule = margins.from_features(linear, Kernel(**kernel), features, **table)
    return {"beta": rule.beta, "bias": rule.bias, "objective": fit.objective, "gap": fit.gap}


def offset_cost(theta: Vector, **problem: Any) -> Fields:
    objective = objective_of(make_problem(**problem))
    _, cost, gradient = evaluate(objective, theta)
    return {"cost": cost, "gradient": gradient, "hessian": objective.hessian(theta)}


def warm_start(rows: Matrix, labels: list[int], weights: Vector, penalties: Vector, start: Matrix) -> Fields:
    states: list[State] = []
    fit = fit_penalised(from_rows(rows), labels, weights, penalties, METHODS["newton"], states.append, start)
    return {"thetas": fit.thetas, "objective": fit.objective, "first": states[0].point.value}


def finite_terms(rows: Matrix, labels: list[int], weights: Vector, penalties: Vector) -> Optional[Fields]:
    data = from_rows(rows), labels, weights
    _, _, overlap, limits = fit_unpenalised(*data, METHODS["newton"])
    found = overlap and with_finite_values(*data, overlap, list(limits), penalties)
    if not found:
        return None
    fit, share = found
    return {"limits": limits, "thetas": fit.thetas, "std_errors": fit.std_errors, "share": share}


OPERATIONS: dict[str, Operation] = named(
    *(lbfgs_step, hessian_factor, train_firth, best_stretch, solution_at, active_set, from_features),
    *(offset_cost, warm_start, finite_terms),
)
