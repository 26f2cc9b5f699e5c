"""A primal-dual interior-point method for linear and diagonal-quadratic programs.

    minimise  ½ Σ qⱼθⱼ² + Σ cᵢξᵢ    subject to  aᵢ·θ + ξᵢ − sᵢ = bᵢ,  sᵢ ≥ 0,  ξᵢ ≥ 0

Row i asks for aᵢ·θ ≥ bᵢ. It has a surplus sᵢ, and may fall short by ξᵢ at a cost of cᵢ a unit. In a hard
program no row may fall short, and there is no ξ. With multipliers uᵢ ≥ 0 for the rows and vᵢ = cᵢ − uᵢ ≥ 0
for the shortfalls, a point is optimal when the rows' equations hold and

    Qθ = Aᵀu,    sᵢuᵢ = 0,    ξᵢvᵢ = 0.

The products add up to the duality gap. The method keeps every s, ξ, u and v positive, and takes Newton steps
on these equations with each 0 replaced by a target that shrinks (Mehrotra's predictor and corrector, 1992).
"""

import math
from typing import Callable, NamedTuple, Optional

from ..numerics.cholesky import Cholesky, cholesky, solve
from ..numerics.matrices import (
    Matrix,
    add_diagonal,
    blocked_outer_sum,
    blocked_sum,
    column_blocks,
    identity,
    times,
    transpose,
)
from ..numerics.orthogonal import weighted_factor
from ..numerics.vectors import EPSILON, Vector, add, add_scaled, divide, dot, multiply, scale, subtract
from .driver import run

TOLERANCE = 1e-11  # what the method aims at
CERTIFIED = 1e-6  # what is good enough, should rounding stop it sooner
MAX_STEPS = 250
BOUNDARY = 0.995  # the share of the way to the nearest zero that a step may go
ROOM = 3.0  # the first slacks. Bounds are about 1, and less room than this makes the first steps short
REFINE = 1e-4  # the relative gap below which each direction is solved for twice
NOISE = 1e-14  # a balance error below this share of Σ u is rounding
REACH = 1e7  # how far off a better θ may lie


class Rows(NamedTuple):
    """The matrix A, given by the three products that the method needs."""

    times: Callable[[Vector], Vector]  # Aθ
    weighted_sum: Callable[[Vector], Vector]  # Aᵀu
    weighted_outer_sum: Callable[[Vector], Matrix]  # AᵀDA


class Program(NamedTuple):
    rows: Rows
    bounds: Vector  # b
    costs: Vector  # c; empty for a hard program
    quadratic: Vector  # q; zeros for a linear program


class Move(NamedTuple):
    """A point, or a direction from one. The two lists pair up: s then ξ, against u then v."""

    theta: Vector
    slacks: Vector
    multipliers: Vector


class State(NamedTuple):
    point: Move
    row_errors: Vector  # b − Aθ − ξ + s
    balance_errors: Vector  # Aᵀu − Qθ
    value: float  # the objective at θ
    gap: float  # Σ su + Σ ξv
    optimality: float  # the larger of the objective's possible error and the rows' errors, each relative


def dense(matrix: Matrix) -> Rows:
    """The products for a matrix that is written out in full."""
    blocks = list(column_blocks(matrix))
    return Rows(
        lambda theta: times(matrix, theta),
        lambda weights: blocked_sum(blocks, weights),
        lambda weights: blocked_outer_sum(blocks, weights),
    )


def converged(state: State) -> bool:
    return state.optimality <= TOLERANCE


def solve_program(
    program: Program,
    finished: Callable[[State], bool] = converged,
    watch: Optional[Callable[[State], None]] = None,
) -> tuple[State, int]:
    """The last state and the number of steps. Here, minimise θ²/2 subject to 2θ ≥ 1:

    >>> state, _ = solve_program(Program(dense([[2.0]]), [1.0], [], [1.0]))
    >>> round(state.point.theta[0], 9)
    0.5
    """
    first, steps = run(start(program), lambda state: step(program, state), finished, MAX_STEPS, watch)
    if not CERTIFIED < first.optimality < math.inf or finished(first):
        return first, steps
    # AᵀDA can lose a direction in which the objective is nearly flat. A careful step keeps it. That is the
    # second choice, because in a direction that is exactly flat it follows the rounding.
    second, more = run(start(program), lambda state: step(program, state, True), finished, MAX_STEPS, watch)
    return second, steps + more


def shares(program: Program) -> Vector:
    """Each product's share of the gap. It follows the cost, so a row of weight k acts as k copies."""
    return scale(0.5, program.costs + program.costs) if program.costs else [1.0] * len(program.bounds)


def start(program: Program) -> State:
    """θ = 0, with every slack the same. The equations need not hold yet."""
    multipliers = shares(program)
    return measure(program, Move([0.0] * len(program.quadratic), [ROOM] * len(multipliers), multipliers))


def measure(program: Program, point: Move) -> State:
    """How far a point is from meeting each condition."""
    count = len(program.bounds)
    shortfalls = subtract(program.bounds, program.rows.times(point.theta))
    pull = multiply(program.quadratic, point.theta)
    row_errors = add(shortfalls, point.slacks[:count])
    value = dot(pull, point.theta) / 2
    if program.costs:
        row_errors = subtract(row_errors, point.slacks[count:])
        value += dot(program.costs, [x if x > 0.0 else 0.0 for x in shortfalls])
    u = point.multipliers[:count]
    balance_errors = subtract(program.rows.weighted_sum(u), pull)
    gap = dot(point.slacks, point.multipliers)
    doubt = max(gap, abs(value - dual_bound(program, point, balance_errors)))
    optimality = max(
        doubt / value if value > 0.0 else math.inf,
        max([abs(error) / (1.0 + abs(x)) for error, x in zip(row_errors, shortfalls)]),
    )
    return State(point, row_errors, balance_errors, value, gap, optimality)


def dual_bound(program: Program, point: Move, balance_errors: Vector) -> float:
    """No θ has an objective below  b·u − ½ θᵀQθ − Σ (|rⱼθⱼ| + rⱼ² / 2qⱼ),  where r holds the balance errors.

    A small r is not enough: where qⱼ is tiny or 0, it can hide a far better θ a long way off. That is taken
    to be REACH at most. The exception is the bias of a quadratic program, which the other unknowns hold in.
    """
    u = point.multipliers[: len(program.bounds)]
    bound, noise = dot(program.bounds, u), NOISE * sum(u)
    for theta, q, r in zip(point.theta, program.quadratic, balance_errors):
        excess = max(abs(r) - noise, 0.0)
        is_bias = q == 0.0 and any(program.quadratic)
        distance = 0.0 if is_bias else excess / q if excess < REACH * q else REACH
        bound -= q * theta * theta / 2 + abs(r * theta) + excess * distance / 2
    return bound


def step(program: Program, state: State, careful: bool = False) -> Optional[State]:
    """Aim at a gap of zero to see how far that gets, then aim at a gap that can be reached."""
    point = state.point
    count = len(program.bounds)
    ratios = divide(point.slacks, point.multipliers)
    stiffness = [1.0 / ratio for ratio in per_row(ratios, count, 1.0)]
    if careful:
        units = identity(len(point.theta))
        rows = transpose([program.rows.times(unit) for unit in units])
        factor = weighted_factor(rows + units, stiffness + program.quadratic)
    else:
        factor = cholesky(add_diagonal(program.rows.weighted_outer_sum(stiffness), program.quadratic))

    predictor = direction(program, state, factor, stiffness, scale(-1.0, point.slacks), 1.0)
    trial = advance(point, predictor, 1.0)
    keep = min(dot(trial.slacks, trial.multipliers) / state.gap, 1.0) ** 3

    weights = shares(program)
    target = keep * state.gap / sum(weights)
    # The predictor also shows the term Δs Δu that Newton's linear model leaves out.
    pairs = zip(weights, point.slacks, point.multipliers, predictor.slacks, predictor.multipliers)
    pushes = [(target * weight - ds * du) / u - s for weight, s, u, ds, du in pairs]
    moved = advance(point, direction(program, state, factor, stiffness, pushes, 1.0 - keep), BOUNDARY)

    if not (min(moved.slacks) > 0.0 and min(moved.multipliers) > 0.0):
        return None
    following = measure(program, moved)
    at_rounding = state.optimality <= CERTIFIED and following.optimality >= state.optimality
    return None if at_rounding or not EPSILON**2 * following.value < following.gap < math.inf else following


def direction(
    program: Program, state: State, factor: Cholesky, stiffness: Vector, pushes: Vector, repair: float
) -> Move:
    """Solve Newton's equations. Each pair must meet  Δslack = push − (slack / multiplier) Δmultiplier.

    With Δv = −Δu and the stiffness D = 1 / (s/u + ξ/v), the rows' equations become Δu = D(h − AΔθ), where h
    gathers the known terms. That leaves a system with one equation for each column, however many the rows:

        (Q + AᵀDA) Δθ = AᵀDh + the balance errors

    Only the share `repair` of the errors is removed. If they fell faster than the gap, the iterates of a
    program with many optimal points would run off to infinity.
    """
    point = state.point
    h = add_scaled(per_row(pushes, len(stiffness), -1.0), repair, state.row_errors)
    right = add_scaled(program.rows.weighted_sum(multiply(stiffness, h)), repair, state.balance_errors)
    theta = solve(factor, right)
    multipliers = multiply(stiffness, subtract(h, program.rows.times(theta)))
    if state.gap < REFINE * state.value:
        # Near the end D is huge, and rounding upsets the balance. Solving again for what is left restores it.
        left = subtract(program.rows.weighted_sum(multipliers), multiply(program.quadratic, theta))
        change = solve(factor, add_scaled(left, repair, state.balance_errors))
        theta = add(theta, change)
        multipliers = subtract(multipliers, multiply(stiffness, program.rows.times(change)))
    if program.costs:
        multipliers += scale(-1.0, multipliers)
    slacks = [
        push - slack * (change / multiplier)
        for push, slack, multiplier, change in zip(pushes, point.slacks, point.multipliers, multipliers)
    ]
    return Move(theta, slacks, multipliers)


def per_row(values: Vector, count: int, sign: float) -> Vector:
    """Each row's entry for s, plus or minus its entry for ξ if it has one."""
    return add_scaled(values[:count], sign, values[count:]) if len(values) > count else values


def advance(point: Move, move: Move, share: float) -> Move:
    """Take the whole move, or the given share of the way to the first slack or multiplier to reach zero."""
    fastest = -min(min(divide(move.slacks, point.slacks)), min(divide(move.multipliers, point.multipliers)))
    length = share / fastest if fastest > share else 1.0
    return Move(
        add_scaled(point.theta, length, move.theta),
        add_scaled(point.slacks, length, move.slacks),
        add_scaled(point.multipliers, length, move.multipliers),
    )
