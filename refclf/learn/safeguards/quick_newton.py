"""Reach the optimum of a large problem with few Hessians. This changes only the time.

The Hessian is most of the cost of a Newton step. So take a head start, go on by
truncated Newton, and form the Hessian to certify the last point.
"""

import math
from typing import Callable, Optional

from ...numerics.columns import Columns
from ...numerics.design import remembering
from ...numerics.matrices import Matrix
from ...numerics.vectors import Vector, dot
from ...optimize import newton, truncated_newton
from ...optimize.line_search import LOOSE, line_search
from ...optimize.minimize import METHODS, TOLERANCE, Method, Watch, converged, minimize
from ...optimize.objective import Objective, Point, State, size_of
from ..logistic import Problem
from .curvature import costs_of, curvatures
from .head_start import Smaller, intercepts_alone, part_of, sampled
from .objectives import objective_of, zeros_for
from .separation import separates_completely

CHEAP = 1.5e5  # multiply-adds, below which a Hessian is formed at every step
ROUGH = 1e-2  # the optimality at which a sample has told all that it can
MAX_PROBE_STEPS = 20


def solve_problem(
    matrix: Columns,
    problem: Problem,
    method: Optional[Method],
    start: Optional[Vector] = None,
    watch: Watch = None,
    finished: Callable[[State], bool] = converged,
    max_steps: Optional[int] = None,
) -> tuple[State, int]:
    """`minimize`, by truncated Newton if there is no method. `matrix` is the design."""
    classes, is_near = max(problem.labels) + 1, start is not None
    problem = problem._replace(design=remembering(problem.design, classes - 1))
    is_costly = costs_of(matrix, classes).hessian > CHEAP
    if method is None or (method is METHODS["newton"] and is_costly):
        hessian, sample = None, sampled(matrix, problem)
        if start is None:
            start, hessian = first_guess(problem, sample)
        curvature_at = curvatures(matrix, problem, hessian, is_near)
        if method is None:
            method = truncated_newton.method(curvature_at, TOLERANCE)
        else:
            truncated = truncated_newton.method(curvature_at, 0.0)
            method = ending_exactly(truncated, sample and part_of(problem, sample))
    method = method._replace(max_steps=max_steps or method.max_steps)
    theta = start or zeros_for(problem)
    return minimize(objective_of(problem), theta, method, watch, finished)


def first_guess(
    problem: Problem, sample: Optional[Smaller]
) -> tuple[Vector, Optional[Matrix]]:
    """A start, and any guess at the Hessian there."""
    if sample:
        state, _ = solve_problem(
            *sample[:2], METHODS["newton"], finished=lambda now: now.optimality < ROUGH
        )
        theta = state.point.theta
        # Otherwise the sample has missed something that matters.
        if objective_of(problem).value(theta) < 2.0 * state.point.value:
            return theta, objective_of(sample.problem).hessian(theta)
    return intercepts_alone(problem), None


def ending_exactly(truncated: Method, part: Optional[Problem]) -> Method:
    """Form the Hessian once the truncated step suggests that it will certify θ.

    Every row adds to H, so the Hessian of `part`, some of the rows, can only overstate
    the decrement. If even that certifies θ, the whole Hessian is not needed.
    """

    def start(objective: Objective, point: Point) -> State:
        state = truncated.start(objective, point)
        squared_decrement = abs(dot(point.gradient, state.direction))  # gᵀH⁻¹g, roughly
        optimality = math.sqrt(squared_decrement / size_of(objective, point))
        if optimality > TOLERANCE:
            return state._replace(optimality=optimality)
        return exact(objective, point)

    def exact(objective: Objective, point: Point) -> State:
        if part is not None:
            flatter = objective._replace(hessian=objective_of(part).hessian)
            if converged(bound := newton.start(flatter, point)):
                return bound
        return newton.start(objective, point)

    def step(objective: Objective, state: State) -> Optional[State]:
        if state.curvature:  # the estimate was wrong, so do not rely on it again
            return newton.step(objective, state)
        found = line_search(objective, state, LOOSE)
        if found is None:
            return exact(objective, state.point)
        is_last = state.optimality < truncated_newton.LAST_STEP
        return (exact if is_last else start)(objective, found[0])

    return Method(start, step, METHODS["newton"].max_steps)


def probe(
    matrix: Columns,
    problem: Problem,
    method: Optional[Method],
    start: Optional[Vector],
    watch: Watch,
    pause: Optional[Callable[[State], bool]],
) -> tuple[State, int]:
    """Run briefly, until it converges, separates completely or should pause."""

    def finished(state: State) -> bool:
        is_separated = separates_completely(problem, state.point.value)
        return converged(state) or is_separated or (pause is not None and pause(state))

    return solve_problem(
        matrix, problem, method, start, watch, finished, MAX_PROBE_STEPS
    )
