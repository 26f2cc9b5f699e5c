"""Sequential minimal optimisation (Platt, 1998), for a quadratic program in a box:

    maximise  y·β − ½ βᵀKβ    subject to  lowᵢ ≤ βᵢ ≤ highᵢ,  Σ βᵢ = 0

The sum is fixed, so the smallest possible move raises one βᵢ and lowers another βⱼ by
the same amount. Along that line the objective is a parabola, with slope gᵢ − gⱼ and
curvature Kᵢᵢ + Kⱼⱼ − 2Kᵢⱼ, where g = y − Kβ is the gradient. β is optimal when no
unknown that can rise has a larger g than one that can fall.
"""

import math
from collections.abc import Sequence
from typing import Callable, NamedTuple, Optional

from ..numerics.vectors import Vector, argmax

# Where the curvature is not positive, this share of Kᵢᵢ takes its place. The step then
# runs to the edge of the box.
MIN_CURVATURE = 1e-12


class Box(NamedTuple):
    row: Callable[[int], Sequence[float]]  # row i of K, which may be too large to hold
    diagonal: Vector
    low: Vector
    high: Vector


class State(NamedTuple):
    beta: Vector
    gradient: Vector


def rising(box: Box, state: State) -> Vector:
    """The gradient of each unknown that can rise, and −∞ for the others."""
    unknowns = zip(state.gradient, state.beta, box.high)
    return [g if beta < high else -math.inf for g, beta, high in unknowns]


def falling(box: Box, state: State) -> Vector:
    """The gradient of each unknown that can fall, and ∞ for the others."""
    unknowns = zip(state.gradient, state.beta, box.low)
    return [g if beta > low else math.inf for g, beta, low in unknowns]


def violation(box: Box, state: State) -> float:
    """The steepest slope of any pair. It is at most 0 at the optimum."""
    return max(rising(box, state)) - min(falling(box, state))


def step(box: Box, state: State, tolerance: float = 0.0) -> Optional[State]:
    """Move one pair to the top of its parabola; None if no slope is steep enough.

    i has the largest gradient. Its partner j promises the largest gain, which is
    slope² / curvature (Fan, Chen and Lin, 2005).

    >>> kernel = [[1.0, 0.0], [0.0, 1.0]]
    >>> box = Box(lambda i: kernel[i], [1.0, 1.0], [0.0, -5.0], [5.0, 0.0])
    >>> step(box, State([0.0, 0.0], [1.0, -1.0]))
    State(beta=[1.0, -1.0], gradient=[0.0, 0.0])
    """
    up, down = rising(box, state), falling(box, state)
    i = argmax(up)
    top = up[i]
    if not top - min(down) > tolerance:
        return None
    row_i, own = box.row(i), box.diagonal[i]
    least = MIN_CURVATURE * (abs(own) or 1.0)
    j, best_gain, amount = i, -1.0, 0.0
    for k, g in enumerate(down):
        if g < top:
            curvature = own + box.diagonal[k] - 2.0 * row_i[k]  # Kᵢᵢ + Kₖₖ − 2Kᵢₖ
            peak = (top - g) / (curvature if curvature > least else least)
            if peak * (top - g) > best_gain:
                j, best_gain, amount = k, peak * (top - g), peak

    room_i, room_j = box.high[i] - state.beta[i], state.beta[j] - box.low[j]
    amount = min(amount, room_i, room_j)
    beta = list(state.beta)
    # Set an unknown exactly to a bound that it reaches, in spite of rounding.
    beta[i] = box.high[i] if amount == room_i else beta[i] + amount
    beta[j] = box.low[j] if amount == room_j else beta[j] - amount
    terms = zip(state.gradient, row_i, box.row(j))
    return State(beta, [g - amount * (ki - kj) for g, ki, kj in terms])  # g = y − Kβ
