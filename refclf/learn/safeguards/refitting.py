"""Fit one table many times, under hypotheses, with few Hessians.

The columns are whitened once. Each fit starts where the quadratic model puts it, and
goes on by L-BFGS, with the Hessian at the estimate as its first guess at the curvature.

Separated data needs no other method. J has no minimum there, but each step brings it
nearer to its lower bound, and the Newton decrement measures how far it still has to go.
"""

import math
from functools import lru_cache, partial
from typing import NamedTuple, Optional

from ...numerics.cholesky import Cholesky, solve, solve_lower, solve_upper
from ...numerics.columns import Columns, row_lengths, with_ones
from ...numerics.matrices import Matrix, times
from ...numerics.sparse import sparse
from ...numerics.vectors import Vector, add, add_scaled, dot, norm, scale, subtract
from ...optimize.bfgs import lbfgs_step
from ...optimize.minimize import Method, Watch, minimize
from ...optimize.newton import positive_factor
from ...optimize.objective import Objective, Point, State, evaluate
from .. import firth
from ..likelihood_ratio import Hypothesis, Refit, constrained, project
from ..logistic import Problem
from ..softmax import by_class
from .basis import coordinates
from .conditioning import EXTREME_OUTLIER, Whitened, has_extreme_outlier, whiten
from .objectives import objective_of
from .standard_errors import problem_on, recondition

DECREMENT = 1e-4  # at which J can still fall by 5e-9
MAX_SCORE_CHANGE = 4.0  # which changes no row's curvature by more than a factor of e⁴
STEPS_PER_HESSIAN, MAX_HESSIANS = 10, 50
MIN_REACHED = 0.4  # extrapolate only from a fit that has gone this share of the way
INSIDE = 1.92  # a rise in J just short of that at which a 95% interval ends
ROUNDING = 1e-6  # a change in J too small to show in a test or an interval


class Surface(NamedTuple):
    """J on whitened columns, and its lowest point."""

    white: Whitened
    problem: Problem
    objective: Objective
    tolerance: float  # for the Newton decrement
    best: Point
    hessian: Matrix  # at that point
    factor: Cholesky  # of that Hessian
    cost_at_zero: float
    is_firth: bool


def surface_of(
    matrix: Columns,
    labels: list[int],
    weights: Vector,
    thetas: Matrix,
    is_firth: bool,
    watch: Watch = None,
) -> Surface:
    """`thetas` is the estimate for each class but the first, or else a start."""
    white = whiten(matrix)
    scores = map(sparse(with_ones(matrix)).times, thetas)
    theta = [t for z in scores for t in coordinates(white.basis, z)]
    if has_extreme_outlier(white):  # whiten by curvature, as the standard errors do
        other = recondition(matrix, white, problem_on(white, labels, weights), theta)
        white, theta = other if len(other[1]) == len(theta) else (white, theta)
    problem = problem_on(white, labels, weights)
    plain = firth.objective(problem) if is_firth else objective_of(problem)
    point_at = lru_cache(2)(lambda *theta: evaluate(plain, list(theta)))
    objective = Objective(
        lambda theta: point_at(*theta).value,
        lambda theta: point_at(*theta).gradient,
        plain.hessian,
    )
    # An outlier's curvature can hide a slope from the decrement, so ask for more.
    longest = max(EXTREME_OUTLIER, *row_lengths(white.basis.matrix))
    tolerance = DECREMENT * math.sqrt(EXTREME_OUTLIER / longest)
    cost_at_zero = plain.value([0.0] * len(theta))

    def around(point: Point) -> Surface:
        hessian = plain.hessian(point.theta)
        local = point, hessian, positive_factor(hessian)
        return Surface(
            white, problem, objective, tolerance, *local, cost_at_zero, is_firth
        )

    first = around(evaluate(objective, theta))
    best = lowest(first, Hypothesis([], []), theta, first.factor, watch)
    if best is None:
        raise ArithmeticError("No minimum was found.")
    return first if best.theta == theta else around(best)


def quick_refit(surface: Surface, normals: Matrix, watch: Watch = None) -> Refit:
    """Like `refit_by_newton`, but only for hypotheses that have these normals."""
    objective, best, hessian = surface.objective, surface.best, surface.hessian
    # The quadratic model of J, as a function of the move from the estimate.
    bowl = objective._replace(
        gradient=partial(times, hessian), hessian=lambda _: hessian
    )
    quadratic, solved = constrained(bowl, normals), [best.theta]
    factor = positive_factor(quadratic.hessian(best.theta))

    def guess(hypothesis: Hypothesis) -> Vector:
        """On the line from the estimate through a fit nearby, or else by the model."""
        shift = subtract(project(best.theta, hypothesis), best.theta)
        near = min(solved, key=lambda t: math.dist(t, project(t, hypothesis)))
        move = subtract(near, best.theta)
        if (reached := dot(move, shift)) > MIN_REACHED * dot(shift, shift):
            return add_scaled(best.theta, dot(shift, shift) / reached, move)
        correction = solve(factor, quadratic.gradient(shift))
        return add(best.theta, subtract(shift, correction))

    def refit(hypothesis: Hypothesis) -> Point:
        start, cold = guess(hypothesis), project([0.0] * len(best.theta), hypothesis)
        if not objective.value(start) < surface.cost_at_zero:  # the model was far off
            start, cold = sorted([start, cold], key=objective.value)
        point = lowest(surface, hypothesis, start, factor, watch)
        if not point or (surface.is_firth and is_in_doubt(surface, hypothesis, point)):
            both = [point, lowest(surface, hypothesis, cold, factor, watch)]
            point = min(filter(None, both), key=lambda each: each.value, default=None)
        if not point or point.value < best.value - ROUNDING:
            raise ArithmeticError("No minimum was found, or one below the estimate's.")
        solved.append(point.theta)
        return point

    return refit


def is_in_doubt(surface: Surface, hypothesis: Hypothesis, point: Point) -> bool:
    """Far from the estimate, Firth's cost can have several minima.

    A lower one would change a test, but not the fact that a value is in the interval.
    """
    is_inside = any(hypothesis.values) and point.value < surface.best.value + INSIDE
    return not is_inside and not is_near(surface, point.theta, surface.best.theta)


def lowest(
    surface: Surface,
    hypothesis: Hypothesis,
    theta: Vector,
    factor: Cholesky,
    watch: Watch,
) -> Optional[Point]:
    """The least J under the hypothesis, or None if it is not certified.

    The factor is for the Hessian at the estimate. An old Hessian certifies θ only if no
    score has moved far since it was formed.
    """
    held = constrained(surface.objective, hypothesis.normals)
    formed_at = surface.best.theta
    for rounds in range(MAX_HESSIANS):
        if rounds or not is_near(surface, theta, formed_at):
            factor, formed_at = positive_factor(held.hessian(theta)), theta
        theta, decrement = descend(held, theta, factor, surface.tolerance, watch)
        if decrement < surface.tolerance and is_near(surface, theta, formed_at):
            return evaluate(surface.objective, theta)
        theta = project(theta, hypothesis)
    return None


def is_near(surface: Surface, theta: Vector, other: Vector) -> bool:
    """Whether the scores are so alike that a Hessian at one θ serves at the other."""
    design = surface.problem.design
    moves = by_class(subtract(theta, other), design.width)[1:]
    return all(max(map(abs, design.times(m))) < MAX_SCORE_CHANGE for m in moves)


def descend(
    objective: Objective, origin: Vector, factor: Cholesky, goal: float, watch: Watch
) -> tuple[Vector, float]:
    """A few steps of L-BFGS on u = Lᵀ(θ − origin), and the decrement at their end.

    In these coordinates H = LLᵀ is the identity, so the first step is Newton's.
    """

    def theta_at(u: Vector) -> Vector:
        return add(origin, solve_upper(factor, u))

    def start(_: Objective, point: Point) -> State:
        return State(point, norm(point.gradient), scale(-1.0, point.gradient), 1.0, [])

    changed = objective._replace(
        value=lambda u: objective.value(theta_at(u)),
        gradient=lambda u: solve_lower(factor, objective.gradient(theta_at(u))),
    )
    method, zeros = Method(start, lbfgs_step, STEPS_PER_HESSIAN), [0.0] * len(origin)
    state, _ = minimize(
        changed, zeros, method, watch, lambda now: norm(now.point.gradient) < goal
    )
    theta, value, gradient = state.point
    return theta_at(theta), norm(gradient) if value < math.inf else math.inf
