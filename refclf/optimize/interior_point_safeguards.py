"""Run the interior-point method to the end, in floating point.

Near the optimum the row weights D span thirty orders of magnitude, and Newton's
equations lose their accuracy. Nothing here changes the method. It solves those
equations more carefully, tightens the certificate, and stops when rounding takes over.
"""

import math
from typing import Callable, Optional

from ..numerics.design import to_rows
from ..numerics.matrices import identity
from ..numerics.orthogonal import weighted_factor
from ..numerics.vectors import EPSILON, Vector, add, multiply, subtract
from . import interior_point
from .driver import run
from .interior_point import Program, Solver, State, newton_solver, row_weights, start

TOLERANCE = 1e-11  # the optimality that the method aims at
CERTIFIED = 1e-6  # the optimality that is good enough, should rounding stop it sooner
MAX_STEPS = 250
REFINE_BELOW = 1e-4  # the relative gap below which each direction is refined
RESIDUAL_NOISE = 1e-14  # a dual residual below this share of Σ u is rounding
MAX_DISTANCE = 1e7  # how far away a better θ is taken to lie, at most

Watch = Optional[Callable[[State], None]]


def converged(state: State) -> bool:
    return state.optimality <= TOLERANCE


def solve_program(
    program: Program, finished: Callable[[State], bool] = converged, watch: Watch = None
) -> tuple[State, int]:
    """The last state, and the number of steps that led to it."""

    def attempt(from_rows: bool) -> tuple[State, int]:
        def step(state: State) -> Optional[State]:
            return guarded_step(program, state, from_rows)

        return run(start(program), step, finished, MAX_STEPS, watch)

    state, steps = attempt(from_rows=False)
    if finished(state) or not CERTIFIED < state.optimality < math.inf:
        return state, steps
    # Forming AᵀDA can lose a direction in which the objective is nearly flat, and
    # factoring from the rows keeps it. That is the second choice because, where the
    # objective is exactly flat, it follows the rounding errors.
    state, more = attempt(from_rows=True)
    return state, steps + more


def guarded_step(program: Program, state: State, from_rows: bool) -> Optional[State]:
    """The method's step, or None once rounding prevents any progress."""
    weights, factor = row_weights(program, state.point), None
    if from_rows:
        rows = to_rows(program.design) + identity(program.design.width)
        factor = weighted_factor(rows, weights + program.quadratic)  # of AᵀDA + Q
    solver = newton_solver(program, weights, factor)
    if state.gap < REFINE_BELOW * state.value:
        solver = refined(program, solver)
    following = interior_point.step(program, state, solver)
    if following is None or not EPSILON**2 * following.value < following.gap < math.inf:
        return None
    following = with_strict_bound(program, following)
    has_stalled = state.optimality <= min(CERTIFIED, following.optimality)
    return None if has_stalled else following


def refined(program: Program, solver: Solver) -> Solver:
    """Iterative refinement: solve again for what rounding left of Aᵀu − Qθ."""

    def refined_solver(h: Vector, residuals: Vector) -> tuple[Vector, Vector]:
        theta, u = solver(h, residuals)
        change = subtract(
            program.design.weighted_sum(u), multiply(program.quadratic, theta)
        )
        more_theta, more_u = solver([0.0] * len(h), add(change, residuals))
        return add(theta, more_theta), add(u, more_u)

    return refined_solver


def with_strict_bound(program: Program, state: State) -> State:
    """Judge the state against a lower bound that allows for its dual residuals r.

    No θ has an objective below  the dual value − Σ (|rⱼθⱼ| + rⱼ² / 2qⱼ).  So a small r
    is not enough: where qⱼ is tiny or 0, it can hide a much better θ far away. The bias
    of a quadratic program is exempt, since the other unknowns keep it from going far.
    """
    bound = state.dual_value
    noise = RESIDUAL_NOISE * sum(state.point.multipliers[: program.design.height])
    for theta, q, r in zip(state.point.theta, program.quadratic, state.dual_residuals):
        excess = max(abs(r) - noise, 0.0)
        distance = excess / q if excess < MAX_DISTANCE * q else MAX_DISTANCE
        is_bias = q == 0.0 and any(program.quadratic)
        bound -= abs(r * theta) + (0.0 if is_bias else excess * distance / 2)
    error = abs(state.value - bound) / state.value if state.value > 0.0 else math.inf
    return state._replace(optimality=max(state.optimality, error))
