"""The support vector machine: the hyperplane with the widest margin.

    primal   minimise  ½‖w‖² + Σ Cᵢ max(0, 1 − yᵢ(w·xᵢ + b))
    dual     maximise  Σ αᵢ − ½‖Σ αᵢyᵢxᵢ‖²    subject to  0 ≤ αᵢ ≤ Cᵢ,  Σ αᵢyᵢ = 0

Cᵢ is C times the row's weight. C = ∞ is the hard margin, where no row may enter the band w·x + b = ±1.
Every dual value is below every primal value, so the gap between the two bounds the error of both.

At the optimum w = Σ αᵢyᵢxᵢ. A row outside the band has α = 0, a row inside it has α = Cᵢ, and a row on its
edge is free to have any α between. The rows with α > 0 are the support vectors.
"""

import math
from typing import Callable, NamedTuple, Optional

from ..numerics.matrices import Matrix, times
from ..numerics.vectors import Vector, norm, scale
from ..optimize.interior_point import Program, State, dense, solve_program
from .conditioning import centre
from .hyperplane import from_theta, signed_rows
from .rounding import clear_of_rounding, relative_gap
from .scaling import unscale

LEVEL = 1e-12  # sums of costs that agree to this share are equal


class Machine(NamedTuple):
    alpha: Vector
    bias: float
    weights: Vector  # w; empty under a kernel, where it cannot be written out
    norm: float  # ‖w‖, so that the margin is 1 / norm
    objective: float
    gap: float  # the duality gap, as a share of the objective
    steps: int
    last_step: object


def hinge(margin: float) -> float:
    """max(0, 1 − y × score): how far a row falls short of the edge of the band."""
    return 1.0 - margin if margin < 1.0 else 0.0


def primal_objective(squared_norm: float, margins: Vector, costs: Vector) -> float:
    """½‖w‖² + Σ Cᵢ hinge, from each row's y × score.

    >>> primal_objective(4.0, [2.0, 0.5], [10.0, 10.0])
    7.0
    """
    return squared_norm / 2 + sum([cost * hinge(m) for cost, m in zip(costs, margins) if m < 1.0])


def dual_objective(squared_norm: float, alpha: Vector) -> float:
    """Σ α − ½‖w‖², where w = Σ αyx."""
    return sum(alpha) - squared_norm / 2


def best_bias(scores: Vector, signs: Vector, costs: Vector) -> float:
    """The b that minimises the hinge losses, given each row's w·x; the middle one, if many do.

    A row is on the edge of the band at b = y − w·x. Below that a positive row pulls b up by its cost, and
    above it a negative row pulls b down. Walk up the edges until the two pulls balance. This needs no
    free support vector, and averaging y − w·x over all the support vectors would be wrong.

    >>> best_bias([0.0, 1.0], [-1.0, 1.0], [1.0, 1.0])
    -0.5
    """
    if math.inf in costs:
        costs = [1.0] * len(costs)  # where no row need fall short, any costs give the same b
    edges = sorted(zip([y - score for y, score in zip(signs, scores)], signs, costs), key=lambda row: row[0])
    raising = [0.0] * len(edges)
    for k in range(len(edges) - 1, 0, -1):
        _, y, cost = edges[k]
        raising[k - 1] = raising[k] + (cost if y > 0.0 else 0.0)
    lowering = 0.0
    for k, (edge, y, cost) in enumerate(edges[:-1]):
        lowering += cost if y < 0.0 else 0.0
        if lowering > raising[k] * (1.0 + LEVEL):
            return edge
        if lowering >= raising[k] * (1.0 - LEVEL):
            return (edge + edges[k + 1][0]) / 2
    return edges[-1][0]


def fit_linear_svm(
    rows: Matrix, signs: Vector, costs: Vector, watch: Optional[Callable[[State], None]] = None
) -> Machine:
    """Solve the primal and the dual together, by the interior-point method. Hard margins must be feasible.

    >>> machine = fit_linear_svm([[0.0], [1.0], [4.0]], [-1.0, -1.0, 1.0], [math.inf] * 3)
    >>> round(1 / machine.norm, 6), [i for i, alpha in enumerate(machine.alpha) if alpha > 0]
    (1.5, [1, 2])
    """
    hard = math.inf in costs
    centred = centre(rows, [1.0] * len(rows[0]), sum(costs))
    # Dividing the objective by a constant moves no optimum, and starts the multipliers near their final size.
    unit = max(centred.penalties) if hard else max(costs)
    program = Program(
        dense(signed_rows(centred.rows, signs)),
        [1.0] * len(rows),
        [] if hard else [cost / unit for cost in costs],
        [penalty / unit for penalty in centred.penalties],
    )
    state, steps = solve_program(program, watch=watch)
    theta = [0.0, *state.point.theta[1:]]
    theta[0] = best_bias(times(centred.rows, theta), signs, costs)
    plane = from_theta(unscale(theta, centred.scalings))
    plane, objective = clear_of_rounding(plane, rows, signs, costs, 1.0)
    gap = relative_gap(objective, unit * state.value, state.optimality)
    alpha = support_multipliers(state, unit, costs)
    return Machine(alpha, plane.bias, plane.weights, norm(plane.weights), objective, gap, steps, state)


def support_multipliers(state: State, unit: float, costs: Vector) -> Vector:
    """An interior point has no exact zeros. Of a row's surplus and its α, the smaller is the zero.

    For the comparison, α is taken as a share of what it might have been: its cost, or the largest α.
    """
    alpha = scale(unit, state.point.multipliers[: len(costs)])
    largest = max(alpha)
    return [
        min(a, cost) if a > surplus * min(cost, largest) else 0.0
        for a, surplus, cost in zip(alpha, state.point.slacks[: len(costs)], costs)
    ]
