"""Fit logistic or softmax regression from raw rows: condition the columns, minimise, and map the answer back.

Labels run from 0 to K − 1 and each occurs. Rows come without the leading 1, and their weights are positive.
"""

from typing import NamedTuple, Optional

from ..numerics.matrices import Matrix
from ..numerics.vectors import Vector
from ..optimize.minimize import METHODS, Method, Watch, converged, minimize
from ..optimize.objective import Objective, State
from . import firth, logistic, many_rows, softmax
from .conditioning import Whitened, centre, log_volume, to_raw, whiten
from .inference import Goodness, class_totals, goodness, standard_errors
from .logistic import Problem, make_problem
from .scaling import unscale
from .separation import proves_finite


class Estimate(NamedTuple):
    thetas: Matrix  # (b, w) for each class. With two classes there is one, for class 1 against class 0
    objective: float
    last_step: State  # in the solver's coordinates
    steps: int
    dependent: list[int]  # the columns left out, whose weights are 0
    std_errors: Matrix  # shaped as `thetas`, with 0 for what was not estimated; empty for a penalised fit
    goodness: Optional[Goodness]


def objective_of(problem: Problem) -> Objective:
    """Logistic regression for two classes, and softmax for more."""
    if max(problem.labels) > 1:
        plain = softmax.objective(problem)
    elif len(problem.rows) > many_rows.MANY:
        plain = many_rows.logistic_objective(problem)
    else:
        plain = logistic.objective(problem)
    return Objective(
        plain.value, plain.gradient, plain.hessian, plain.floor, lambda state: proves_finite(problem, state)
    )


def zeros_for(problem: Problem) -> Vector:
    """The θ that gives every class the same probability."""
    return [0.0] * (max(problem.labels) * len(problem.penalties))


def fit_penalised(
    rows: Matrix, labels: list[int], weights: Vector, penalties: Vector, method: Method, watch: Watch = None
) -> Estimate:
    """Minimise Σ c × loss + ½ Σ λⱼwⱼ², given one λ for each column. The optimum always exists.

    >>> fit = fit_penalised([[-1.0], [1.0]], [0, 1], [1.0, 1.0], [1.0], METHODS["newton"])
    >>> round(fit.thetas[0][1], 6)  # the w that solves w = 2 g(−w)
    0.674832
    """
    centred = centre(rows, penalties, sum(weights))
    problem = Problem(centred.rows, labels, weights, centred.penalties)
    objective, theta, first_steps = objective_of(problem), zeros_for(problem), 0
    is_large = len(rows) > many_rows.MANY and method is METHODS["newton"]
    sample = many_rows.thinned(problem) if is_large else None
    if sample is not None:
        theta, first_steps = many_rows.head_start(objective, objective_of(sample), theta, watch)
    state, steps = minimize(objective, theta, method, watch)
    thetas = softmax.by_class(state.point.theta, len(problem.penalties))
    thetas = [unscale(theta, centred.scalings) for theta in thetas]
    thetas = thetas[1:] if len(thetas) == 2 else softmax.centred(thetas)
    return Estimate(thetas, state.point.value, state, first_steps + steps, [], [], None)


def fit_firth(rows: Matrix, labels: list[int], weights: Vector, watch: Watch = None) -> Estimate:
    """Firth's estimate, for two classes."""
    white = whiten(rows)
    problem = make_problem(white.rows, labels, weights)
    objective = firth.objective(problem)
    state, steps = minimize(objective, zeros_for(problem), METHODS["newton"], watch)
    if not converged(state):
        # On very few rows the information is a poor stand-in for the Hessian. BFGS learns the true one.
        state, more = minimize(objective, state.point.theta, METHODS["bfgs"], watch)
        steps += more
    return with_inference(white, problem, state, steps, state.point.value - log_volume(white) / 2)


def with_inference(white: Whitened, problem: Problem, state: State, steps: int, value: float) -> Estimate:
    """The estimate and its standard errors in the units of the raw columns. Class 0 is the reference."""
    theta, width = state.point.theta, len(white.scalings) + 1

    def convert(vector: Vector) -> Vector:
        return [
            entry for part in softmax.by_class(vector, len(white.kept))[1:] for entry in to_raw(white, part)
        ]

    plain = objective_of(problem)
    first = 1 if max(problem.labels) == 1 else 0
    thetas = softmax.by_class(convert(theta), width)[first:]
    errors = softmax.by_class(standard_errors(plain.hessian(theta), convert), width)[first:]
    kept = set(white.kept)
    dependent = [j - 1 for j in range(width) if j not in kept]
    summary = goodness(-plain.value(theta), len(theta), class_totals(problem.labels, problem.weights))
    return Estimate(thetas, value, state, steps, dependent, errors, summary)
