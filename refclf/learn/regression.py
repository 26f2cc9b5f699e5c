"""Fit logistic or softmax regression from raw rows: condition the columns, minimise, and map the answer back.

Labels run from 0 to K − 1 and each occurs. Rows come without the leading 1, and their weights are positive.
"""

from typing import Callable, NamedTuple, Optional

from ..numerics import sigmoid
from ..numerics.cholesky import Cholesky, cholesky, dependent_columns, is_accurate, solve
from ..numerics.matrices import Matrix, times, weighted_sum
from ..numerics.vectors import Vector, multiply, norm, subtract
from ..optimize.minimize import METHODS, Method, Watch, converged, minimize
from ..optimize.objective import Objective, State
from . import firth, logistic, many_rows, softmax
from .conditioning import VERY_FAR, Whitened, centre, log_volume, rewhiten, to_raw, whiten
from .inference import Goodness, class_totals, errors_from_factor, goodness
from .logistic import Problem, make_problem
from .scaling import unscale
from .separation import proves_finite

MAX_ROUNDS = 5
SETTLED = 1e-6  # a negligible change in a score or a standard error


class Estimate(NamedTuple):
    thetas: Matrix  # (b, w) for each class. With two classes there is one, for class 1 against class 0
    objective: float
    last_step: State  # in the solver's coordinates
    steps: int
    dependent: list[int]  # the columns left out, whose weights are 0
    std_errors: Matrix  # shaped as `thetas`, with 0 for what was not estimated; empty if there are none
    goodness: Optional[Goodness]


class Solution(NamedTuple):
    state: State
    steps: int
    value: float  # of the objective on the raw columns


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

    def solver(white: Whitened, theta: Vector) -> Solution:
        objective = firth.objective(make_problem(white.rows, labels, weights))
        state, steps = minimize(objective, theta, METHODS["newton"], watch)
        if not converged(state):
            # On very few rows the information is a poor stand-in for the Hessian. BFGS learns the true one.
            state, more = minimize(objective, state.point.theta, METHODS["bfgs"], watch)
            steps += more
        return Solution(state, steps, state.point.value - log_volume(white) / 2)

    white = whiten(rows)
    problem = make_problem(white.rows, labels, weights, l2=1.0)
    starts = [zeros_for(problem)]
    if max(map(norm, white.rows)) > VERY_FAR:
        # An outlier adds a local minimum near 0, so start from a penalised fit too.
        starts.append(minimize(objective_of(problem), starts[0], METHODS["newton"])[0].point.theta)
    estimates = [refine(rows, labels, weights, white, solver(white, theta), solver) for theta in starts]
    return min(estimates, key=lambda estimate: (not converged(estimate.last_step), estimate.objective))


def refine(
    rows: Matrix,
    labels: list[int],
    weights: Vector,
    white: Whitened,
    solution: Solution,
    solver: Callable[[Whitened, Vector], Solution],
    max_rounds: int = MAX_ROUNDS,
) -> Estimate:
    """The estimate, with standard errors only if they can be trusted.

    An outlier's curvature can swamp that of the other rows, or still be changing at the last step. Then
    whiten with each row weighted by its curvature, and solve again, until two rounds give the same errors.
    """
    certified = None
    for rounds in range(max_rounds + 1):
        problem = make_problem(white.rows, labels, weights)
        point = solution.state.point
        hessian = objective_of(problem).hessian(point.theta)
        factor = cholesky(hessian)
        is_plain = is_accurate(factor, hessian)
        if not is_plain:
            factor = softmax.hessian_factor(point.theta, problem)
        estimate, theta = with_inference(white, problem, solution, factor), point.theta
        if converged(solution.state) and not dependent_columns(factor):
            step = solve(factor, point.gradient)
            is_settled = is_plain and norm(step) * max(map(norm, white.rows)) < SETTLED
            if is_settled or (certified is not None and errors_agree(certified, estimate)):
                return estimate
            certified, theta = estimate, subtract(theta, step)
        white, theta = recondition(rows, white, weights, theta)
        if rounds == max_rounds or dependent_columns(white.factor):
            break
        state, more, value = solver(white, theta)
        solution = Solution(state, solution.steps + more, value)
    return (certified or estimate)._replace(std_errors=[])


def errors_agree(first: Estimate, second: Estimate) -> bool:
    pairs = zip(first.std_errors, second.std_errors)
    return all(abs(a - b) <= SETTLED * b for errors in pairs for a, b in zip(*errors))


def recondition(rows: Matrix, white: Whitened, weights: Vector, theta: Vector) -> tuple[Whitened, Vector]:
    """The columns whitened under the curvature at θ, and θ on those columns."""
    thetas = softmax.by_class(theta, len(white.kept))
    probabilities = [sigmoid.softmax(times(thetas, x)) for x in white.rows]
    curvatures = [weight * sum(sorted(p)[:-1]) for weight, p in zip(weights, probabilities)]
    new = rewhiten(rows, white, curvatures)
    parts = [weighted_sum(new.rows, multiply(curvatures, times(white.rows, part))) for part in thetas[1:]]
    return new, [entry for part in parts for entry in part]


def with_inference(white: Whitened, problem: Problem, solution: Solution, factor: Cholesky) -> Estimate:
    """The estimate and its standard errors in the units of the raw columns. Class 0 is the reference."""
    theta, width = solution.state.point.theta, len(white.scalings) + 1

    def convert(vector: Vector) -> Vector:
        return [
            entry for part in softmax.by_class(vector, len(white.kept))[1:] for entry in to_raw(white, part)
        ]

    first = 1 if max(problem.labels) == 1 else 0
    thetas = softmax.by_class(convert(theta), width)[first:]
    errors = softmax.by_class(errors_from_factor(factor, convert), width)[first:]
    kept = set(white.kept)
    dependent = [j - 1 for j in range(width) if j not in kept]
    totals = class_totals(problem.labels, problem.weights)
    summary = goodness(-objective_of(problem).value(theta), len(theta), totals)
    return Estimate(thetas, solution.value, solution.state, solution.steps, dependent, errors, summary)
