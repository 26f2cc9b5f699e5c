"""Finish an unpenalised fit, once its estimate is known to exist."""

from ...numerics.cholesky import solve_lower, solve_upper
from ...numerics.columns import Columns
from ...numerics.vectors import Vector, multiply
from ...optimize.minimize import METHODS, Method, Watch, converged, minimize
from ...optimize.objective import State, evaluate
from ..logistic import Problem
from ..softmax import by_class
from .basis import Basis
from .conditioning import Whitened
from .objectives import objective_of, zeros_for
from .standard_errors import (
    MAX_ROUNDS,
    Estimate,
    Solution,
    hessian_factor,
    problem_on,
    with_standard_errors,
)


def finished_fit(
    matrix: Columns,
    white: Whitened,
    problem: Problem,
    solution: Solution,
    method: Method,
    watch: Watch,
) -> Estimate:
    """The estimate by the chosen method. `solution` is where Newton's method ended."""
    labels, weights = problem.labels, problem.weights
    is_newton = method is METHODS["newton"]

    def solver(white: Whitened, theta: Vector) -> Solution:
        problem = problem_on(white, labels, weights)
        objective = objective_of(problem)._replace(
            accurate_factor=lambda theta: hessian_factor(theta, problem)
        )
        if is_newton:
            state, steps = minimize(objective, theta, method, watch)
        else:
            state, steps = uncorrelated_fit(white.basis, problem, theta, method, watch)
        return Solution(state, steps, state.point.value)

    if not is_newton:
        solution = solver(white, zeros_for(problem))
    elif solution.factor is None:  # it has not converged yet
        rest = solver(white, solution.state.point.theta)
        solution = rest._replace(steps=solution.steps + rest.steps)
    rounds = MAX_ROUNDS if is_newton or converged(solution.state) else 0
    return with_standard_errors(
        matrix, labels, weights, white, solution, solver, rounds
    )


def uncorrelated_fit(
    basis: Basis, problem: Problem, theta: Vector, method: Method, watch: Watch
) -> tuple[State, int]:
    """Solve for Lᵀθ, where XᵀWX = LLᵀ. Only Newton's method is as quick without it."""
    design, factor = problem.design, basis.factor
    uncorrelated = design._replace(
        times=lambda v: design.times(solve_upper(factor, v)),
        weighted_sum=lambda u: solve_lower(factor, design.weighted_sum(u)),
    )
    scores = map(design.times, by_class(theta, design.width)[1:])
    start = [
        t for z in scores for t in uncorrelated.weighted_sum(multiply(basis.weights, z))
    ]
    objective = objective_of(problem._replace(design=uncorrelated))
    state, steps = minimize(objective, start, method, watch)
    parts = by_class(state.point.theta, design.width)[1:]
    theta = [t for part in parts for t in solve_upper(factor, part)]
    return state._replace(point=evaluate(objective_of(problem), theta)), steps
