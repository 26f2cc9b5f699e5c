"""A primal-dual interior-point method for linear and diagonal-quadratic programs.

    minimise    ½ Σ qⱼθⱼ² + Σ cᵢξᵢ
    subject to  aᵢ·θ + ξᵢ − sᵢ = bᵢ,  sᵢ ≥ 0,  ξᵢ ≥ 0

Row i asks for aᵢ·θ ≥ bᵢ. It has a surplus sᵢ, and may fall short by ξᵢ at a cost of cᵢ
a unit. In a hard program no row may fall short, and there is no ξ. With multipliers
uᵢ ≥ 0 for the rows and vᵢ = cᵢ − uᵢ ≥ 0 for the shortfalls, a point is optimal when the
rows' equations hold and

    Qθ = Aᵀu,    sᵢuᵢ = 0,    ξᵢvᵢ = 0.

The products add up to the duality gap. The method keeps every s, ξ, u and v positive,
and takes Newton steps on these equations with each 0 replaced by a target that shrinks
(Mehrotra, 1992). `interior_point_safeguards` adds what the last few digits need.
"""

import math
from typing import Callable, NamedTuple, Optional

from ..numerics.cholesky import Cholesky, cholesky, solve
from ..numerics.design import Design
from ..numerics.matrices import add_diagonal
from ..numerics.vectors import (
    Vector,
    add,
    add_scaled,
    divide,
    dot,
    multiply,
    scale,
    subtract,
)

INITIAL_SLACK = 3.0  # bounds are about 1; a smaller slack makes the first steps short
MAX_STEP_SHARE = 0.995  # of the way to the nearest zero

# Solves Newton's equations: from h and the dual residuals, to Δθ and Δu.
Solver = Callable[[Vector, Vector], tuple[Vector, Vector]]


class Program(NamedTuple):
    design: Design  # A
    bounds: Vector  # b
    costs: Optional[Vector]  # c; None for a hard program
    quadratic: Vector  # q; zeros for a linear program


class Variables(NamedTuple):
    """A point, or a direction from one. Slack k is paired with multiplier k."""

    theta: Vector
    slacks: Vector  # every s, then every ξ
    multipliers: Vector  # every u, then every v


class State(NamedTuple):
    point: Variables
    primal_residuals: Vector  # b − Aθ − ξ + s
    dual_residuals: Vector  # Aᵀu − Qθ
    value: float  # the objective at θ
    dual_value: float  # b·u − ½ θᵀQθ
    gap: float  # Σ su + Σ ξv
    optimality: float  # the largest relative error, in the objective or in a row


def start(program: Program) -> State:
    """θ = 0, with every slack the same. The equations need not hold yet."""
    multipliers = gap_shares(program)
    theta, slacks = [0.0] * program.design.width, [INITIAL_SLACK] * len(multipliers)
    return measure(program, Variables(theta, slacks, multipliers))


def gap_shares(program: Program) -> Vector:
    """A product's share of the gap follows its cost: weight k acts as k copies."""
    if program.costs is None:
        return [1.0] * program.design.height
    return scale(0.5, program.costs + program.costs)


def measure(program: Program, point: Variables) -> State:
    """How far a point is from meeting each condition."""
    design, bounds, costs, quadratic = program
    u = point.multipliers[: design.height]
    shortfalls = subtract(bounds, design.times(point.theta))  # b − Aθ
    primal_residuals = add(shortfalls, per_row(point.slacks, design.height, -1.0))
    q_theta = multiply(quadratic, point.theta)
    dual_residuals = subtract(design.weighted_sum(u), q_theta)
    value = dot(q_theta, point.theta) / 2
    dual_value = dot(bounds, u) - value
    if costs is not None:
        value += dot(costs, [x if x > 0.0 else 0.0 for x in shortfalls])
    gap = dot(point.slacks, point.multipliers)
    optimality = max(
        max(gap, abs(value - dual_value)) / value if value > 0.0 else math.inf,
        max([abs(r) / (1.0 + abs(x)) for r, x in zip(primal_residuals, shortfalls)]),
    )
    return State(
        point, primal_residuals, dual_residuals, value, dual_value, gap, optimality
    )


def step(
    program: Program, state: State, solver: Optional[Solver] = None
) -> Optional[State]:
    """Predict how far a step towards a gap of 0 can go, then aim at what is reachable.

    Here, minimise θ²/2 subject to 2θ ≥ 1:

    >>> from refclf.numerics.design import dense
    >>> program = Program(dense([[2.0]]), [1.0], None, [1.0])
    >>> state = start(program)
    >>> while state.optimality > 1e-9:
    ...     state = step(program, state)
    >>> round(state.point.theta[0], 6)
    0.5
    """
    point, shares = state.point, gap_shares(program)
    solver = solver or newton_solver(program, row_weights(program, point))

    predictor = direction(program, state, solver, scale(-1.0, point.slacks), 1.0)
    trial = advance(point, predictor, 1.0)
    sigma = min(dot(trial.slacks, trial.multipliers) / state.gap, 1.0) ** 3
    target = sigma * state.gap / sum(shares)  # the gap should shrink to σ times itself

    # Each pair aims at (s + Δs)(u + Δu) = target. The predictor supplies the Δs Δu.
    second_order = multiply(predictor.slacks, predictor.multipliers)
    pairs = zip(shares, second_order, point.slacks, point.multipliers)
    aims = [(target * share - ds_du) / u - s for share, ds_du, s, u in pairs]
    corrector = direction(program, state, solver, aims, 1.0 - sigma)
    moved = advance(point, corrector, MAX_STEP_SHARE)
    is_interior = min(moved.slacks) > 0.0 and min(moved.multipliers) > 0.0
    return measure(program, moved) if is_interior else None


def direction(
    program: Program, state: State, solver: Solver, aims: Vector, repair: float
) -> Variables:
    """The Newton direction, in which each pair meets  Δs = aim − (s / u) Δu.

    It removes only the share `repair` of the residuals. If they fell faster than the
    gap, the iterates of a program with many optimal points would run off to infinity.
    """
    aim_by_row = per_row(aims, program.design.height, -1.0)
    h = add_scaled(aim_by_row, repair, state.primal_residuals)
    theta, multipliers = solver(h, scale(repair, state.dual_residuals))
    if program.costs is not None:
        multipliers += scale(-1.0, multipliers)  # Δv = −Δu
    pairs = zip(aims, state.point.slacks, state.point.multipliers, multipliers)
    slacks = [aim - s * (du / u) for aim, s, u, du in pairs]
    return Variables(theta, slacks, multipliers)


def row_weights(program: Program, point: Variables) -> Vector:
    """D = 1 / (s/u + ξ/v). It grows for the rows that end exactly on their bounds."""
    ratios = divide(point.slacks, point.multipliers)
    return [1.0 / ratio for ratio in per_row(ratios, program.design.height, 1.0)]


def newton_solver(
    program: Program, weights: Vector, factor: Optional[Cholesky] = None
) -> Solver:
    """The rows' equations give Δu = D(h − AΔθ), where h gathers the known terms.

    That leaves one equation for each column, however many rows there are:

        (Q + AᵀDA) Δθ = AᵀDh + the dual residuals
    """
    design, _, _, quadratic = program
    if factor is None:
        factor = cholesky(add_diagonal(design.weighted_outer_sum(weights), quadratic))

    def solver(h: Vector, residuals: Vector) -> tuple[Vector, Vector]:
        theta = solve(factor, add(design.weighted_sum(multiply(weights, h)), residuals))
        return theta, multiply(weights, subtract(h, design.times(theta)))

    return solver


def per_row(values: Vector, count: int, sign: float) -> Vector:
    """Each row's entry for s, plus or minus its entry for ξ if it has one."""
    if len(values) == count:
        return values
    return add_scaled(values[:count], sign, values[count:])


def advance(point: Variables, move: Variables, share: float) -> Variables:
    """Take the whole move, or a share of the way to the first s, ξ, u or v to hit 0."""
    fastest_fall = -min(
        min(divide(move.slacks, point.slacks)),
        min(divide(move.multipliers, point.multipliers)),
    )
    length = share / fastest_fall if fastest_fall > share else 1.0
    return Variables(
        add_scaled(point.theta, length, move.theta),
        add_scaled(point.slacks, length, move.slacks),
        add_scaled(point.multipliers, length, move.multipliers),
    )
