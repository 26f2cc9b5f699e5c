"""BFGS and L-BFGS: Newton's method with an estimate B of H⁻¹, learned from gradients.

A step s that changes the gradient by y reveals the curvature along s, since Hs ≈ y. The
update makes By = s, and keeps B symmetric and positive definite:

    B ← (I − ρ s yᵀ) B (I − ρ y sᵀ) + ρ s sᵀ,    ρ = 1 / (s·y)

The Wolfe conditions ensure that s·y > 0. B starts as γI, with γ = (s·y) / (y·y).
"""

from typing import Optional

from ..numerics.matrices import Matrix, identity, times
from ..numerics.vectors import Vector, add_scaled, dot, norm, scale, subtract
from .line_search import LOOSE, line_search
from .objective import Objective, Point, State, relative_gradient

MEMORY = 20  # the pairs (s, y) that L-BFGS keeps


def bfgs_step(objective: Objective, state: State) -> Optional[State]:
    """One step of BFGS, whose `curvature` is the matrix B."""
    move = search(objective, state)
    if move is None:
        return None
    point, s, y = move
    inverse = state.curvature
    if len(inverse) == 0:
        inverse = [scale(first_guess(s, y), row) for row in identity(len(s))]
    inverse = update_inverse(inverse, s, y)
    direction = scale(-1.0, times(inverse, point.gradient))  # −Bg
    return State(point, relative_gradient(objective, point), direction, 1.0, inverse)


def update_inverse(inverse: Matrix, s: Vector, y: Vector) -> Matrix:
    """The update multiplied out, with v = By:  B + ρ(1 + ρ y·v) s sᵀ − ρ(s vᵀ + v sᵀ).

    >>> update_inverse([[1.0]], [1.0], [4.0])
    [[0.25]]
    """
    rho = 1.0 / dot(s, y)
    v = times(inverse, y)
    stretch = rho * (1.0 + rho * dot(y, v))
    return [
        add_scaled(add_scaled(row, stretch * s[j] - rho * v[j], s), -rho * s[j], v)
        for j, row in enumerate(inverse)
    ]


def lbfgs_step(objective: Objective, state: State) -> Optional[State]:
    """One step of L-BFGS. In place of B, its `curvature` is the latest s, y, s, y, …"""
    move = search(objective, state)
    if move is None:
        return None
    point, s, y = move
    pairs = [*state.curvature, s, y][-2 * MEMORY :]
    direction = scale(-1.0, inverse_times(pairs, point.gradient))
    return State(point, relative_gradient(objective, point), direction, 1.0, pairs)


def inverse_times(pairs: Matrix, v: Vector) -> Vector:
    """Bv without B: apply the update's factors to v in turn, from right to left."""
    shares = []
    for k in range(len(pairs) - 2, -1, -2):
        s, y = pairs[k], pairs[k + 1]
        shares.append(dot(s, v) / dot(s, y))
        v = add_scaled(v, -shares[-1], y)  # (I − ρ y sᵀ) v
    v = scale(first_guess(pairs[-2], pairs[-1]), v)  # γv
    for k in range(0, len(pairs), 2):
        s, y = pairs[k], pairs[k + 1]
        v = add_scaled(v, shares.pop() - dot(y, v) / dot(s, y), s)
    return v


def first_guess(s: Vector, y: Vector) -> float:
    """γ = (s·y) / (y·y): one over the curvature that a step has met."""
    return dot(s, y) / norm(y) / norm(y)


def search(
    objective: Objective, state: State
) -> Optional[tuple[Point, Vector, Vector]]:
    """The next point, with its s and y; None once rounding hides them."""
    found = line_search(objective, state, LOOSE)
    if found is None:
        return None
    point = found[0]
    s = subtract(point.theta, state.point.theta)
    y = subtract(point.gradient, state.point.gradient)
    return (point, s, y) if dot(s, y) > 0.0 else None
