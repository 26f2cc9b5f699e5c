"""The programs of `interior_point`, by a method that forms no matrix.

    minimise    ½ Σ qⱼθⱼ² + Σ cᵢ max(0, bᵢ − aᵢ·θ)

Given a guess α at the multipliers, round off the corner of each row's loss, so that
its slope is

    uᵢ = αᵢ + σ (bᵢ − aᵢ·θ),  clipped to lie between 0 and cᵢ.

This is the augmented Lagrangian (Rockafellar, 1976). Its gradient is Qθ − Aᵀu. Its
Hessian is Q + σ Σ aᵢaᵢᵀ over the free rows, whose u is not clipped, so conjugate
gradients find a Newton step from those rows alone. Near its minimum, u becomes the next
guess and σ grows. The guesses converge to the program's own multipliers.
"""

import math
from collections.abc import Sequence
from typing import Callable, NamedTuple, Optional

from ..numerics.design import Design
from ..numerics.vectors import (
    Vector,
    add,
    add_scaled,
    divide,
    dot,
    gather,
    multiply,
    scale,
    subtract,
)
from .interior_point import Program
from .truncated_newton import Curvature, newton_direction

GROWTH = 1.2  # of σ. If it grows faster, each Newton step meets more corners
NEAR_MINIMUM = 25.0  # θ is near it once gᵀQ⁻¹g is at most this times ‖u − α‖² / σ
BIAS_DAMPING = 1e-6  # the curvature of an unpenalised θⱼ, as a share of a free row's
# The share of rᵀM⁻¹r that conjugate gradients may leave. It shrinks at each step with
# the same guess, since rough steps can zigzag for ever when σ is large.
ROUGHEST, TIGHTENING, FINEST = 0.1, 0.7, 1e-5
LENGTH_TOLERANCE = 0.02  # the share of a step's length that may be in error
MAX_HALVINGS = 100

# The design of some of A's rows.
Rows = Callable[[Sequence[int]], Design]


class State(NamedTuple):
    theta: Vector
    shortfalls: Vector  # b − Aθ
    guess: Vector  # α
    sigma: float
    multipliers: Vector  # u
    gradient: Vector
    roughness: float  # of the next Newton step
    rows_read: int  # by conjugate gradients, so far


def start(program: Program) -> State:
    """θ = 0, α = 0 and σ = 1, which suits multipliers of about 1."""
    theta, guess = [0.0] * program.design.width, [0.0] * program.design.height
    first = State(theta, program.bounds, guess, 1.0, [], [], ROUGHEST, 0)
    return measure(program, first)


def measure(program: Program, state: State) -> State:
    """Bring u and the gradient up to date."""
    u = clipped(state.guess, state.sigma, state.shortfalls, row_costs(program))
    q_theta = multiply(program.quadratic, state.theta)
    gradient = subtract(q_theta, program.design.weighted_sum(u))
    return state._replace(multipliers=u, gradient=gradient)


def row_costs(program: Program) -> Vector:
    """A constraint that must hold has an infinite cost."""
    return program.costs or [math.inf] * program.design.height


def clipped(
    x: Sequence[float], t: float, v: Sequence[float], costs: Sequence[float]
) -> Vector:
    """x + t v, with each entry clipped to lie between 0 and its cost."""
    terms = zip(x, v, costs)
    return [0.0 if (u := a + t * b) < 0.0 else c if u > c else u for a, b, c in terms]


def step(
    program: Program, rows: Rows, diagonal: Vector, state: State
) -> Optional[State]:
    """Renew the guess if θ is near the minimum, then take one Newton step.

    `diagonal` is that of AᵀA. The free rows' share of it makes the preconditioner.
    """
    design, _, _, quadratic = program
    change = subtract(state.multipliers, state.guess)
    terms = zip(state.gradient, quadratic, diagonal)
    error = sum([g * (g / (q or d)) for g, q, d in terms])  # gᵀQ⁻¹g
    if error <= NEAR_MINIMUM * dot(change, change) / state.sigma:
        renewed = state._replace(guess=state.multipliers, sigma=GROWTH * state.sigma)
        state = measure(program, renewed._replace(roughness=ROUGHEST))

    pairs = enumerate(zip(state.multipliers, row_costs(program)))
    free = rows([i for i, (u, cost) in pairs if 0.0 < u < cost])
    free_diagonal = scale(free.height / design.height, diagonal)
    direction, products = rough_direction(quadratic, free, free_diagonal, state)
    gains = design.times(direction)
    length = best_length(program, state, direction, gains)
    if length == 0.0:
        return None
    moved = state._replace(
        theta=add_scaled(state.theta, length, direction),
        shortfalls=add_scaled(state.shortfalls, -length, gains),
        roughness=max(TIGHTENING * state.roughness, FINEST),
        rows_read=state.rows_read + products * free.height,
    )
    return measure(program, moved)


def rough_direction(
    quadratic: Vector, free: Design, diagonal: Vector, state: State
) -> tuple[Vector, int]:
    """The Newton direction, and the number of products with the Hessian that it took.

    The preconditioner is M = Q + the diagonal. It converges sooner without σ.
    """
    damped = [q or BIAS_DAMPING * state.sigma for q in quadratic]
    m, products = add(damped, diagonal), 0

    def hessian_times(v: Vector) -> Vector:
        nonlocal products
        products += 1
        terms = zip(damped, v, free.weighted_sum(scale(state.sigma, free.times(v))))
        return [q * x + total for q, x, total in terms]

    # `newton_direction` leaves the share √(gᵀM⁻¹g / size), so choose the size to suit.
    size = dot(state.gradient, divide(state.gradient, m)) / state.roughness**2
    curvature = Curvature(hessian_times, lambda v: divide(v, m))
    return newton_direction(curvature, state.gradient, size or 1.0), products


def best_length(
    program: Program, state: State, direction: Vector, gains: Vector
) -> float:
    """Bisect for the length, up to 1, at which the slope along the direction is 0.

    `gains` is A times the direction. Only the rows whose u changes on the way count.
    """
    costs, sigma = row_costs(program), state.sigma
    unclipped = add_scaled(state.guess, sigma, state.shortfalls)
    ends = zip(state.multipliers, clipped(unclipped, -sigma, gains, costs))
    pick = gather([i for i, (first, last) in enumerate(ends) if first != last])
    z, first, moving, caps = map(pick, (unclipped, state.multipliers, gains, costs))
    first_slope = dot(state.gradient, direction)
    bend = dot(multiply(program.quadratic, direction), direction)

    low, high, length = 0.0, 1.0, 1.0
    for _ in range(MAX_HALVINGS):
        change = subtract(clipped(z, -sigma * length, moving, caps), first)
        if first_slope + length * bend - dot(change, moving) <= 0.0:
            low = length
        else:
            high = length
        if high - low <= LENGTH_TOLERANCE * high:
            return high
        length = (low + high) / 2
    return 0.0
