"""The support vector machine: the hyperplane with the widest margin.

    primal   minimise  ½‖w‖² + Σ Cᵢ max(0, 1 − yᵢ(w·xᵢ + b))
    dual     maximise  Σ αᵢ − ½‖Σ αᵢyᵢxᵢ‖²    subject to  0 ≤ αᵢ ≤ Cᵢ,  Σ αᵢyᵢ = 0

Cᵢ is C times the row's weight. C = ∞ is the hard margin, where no row may enter the
band between w·x + b = −1 and +1. No dual value is above any primal value, so the gap
between the two bounds the error of both.

At the optimum w = Σ αᵢyᵢxᵢ. A row outside the band has α = 0, a row inside it has
α = Cᵢ, and a row on its edge may have any α between. Those with α > 0 are the support
vectors.
"""

import math
from typing import NamedTuple, Optional

from ..numerics.design import Design, dense
from ..numerics.matrices import Matrix
from ..numerics.vectors import Vector, dot, norm, scale, subtract
from ..optimize.interior_point import Program, State
from ..optimize.interior_point_safeguards import Watch, solve_program
from .hyperplane import signed_design, with_constant

TIE = 1e-12  # sums of costs that agree to this share are equal


class SVMSolution(NamedTuple):
    alpha: Vector
    bias: float
    weights: Optional[Vector]  # w; None under a kernel, where it cannot be written out
    norm: float  # ‖w‖, so that the margin is 1 / norm
    objective: float
    gap: float  # the duality gap, as a share of the objective
    steps: int
    last_step: object


def hinge(margin: float) -> float:
    """max(0, 1 − y × score): how far a row falls short of the edge of the band."""
    return 0.0 if margin >= 1.0 else 1.0 - margin


def primal_objective(squared_norm: float, margins: Vector, costs: Vector) -> float:
    """½‖w‖² + Σ Cᵢ hinge, from each row's y × score.

    >>> primal_objective(4.0, [2.0, 0.5], [10.0, 10.0])
    7.0
    """
    # Rows with no loss are skipped, since C may be ∞.
    losses = [cost * hinge(m) for cost, m in zip(costs, margins) if not m >= 1.0]
    return squared_norm / 2 + sum(losses)


def dual_objective(squared_norm: float, alpha: Vector) -> float:
    """Σ α − ½‖w‖², where w = Σ αyx."""
    return sum(alpha) - squared_norm / 2


def train(
    design: Design, signs: Vector, costs: Vector, penalties: Vector, watch: Watch = None
) -> SVMSolution:
    """Solve the primal and the dual together, by the interior-point method.

    Each row of the design has a leading 1. `penalties` are all 1 for the problem above.
    In general it charges ½ Σ λⱼwⱼ², so that a safeguard can rescale the columns. A hard
    margin must be feasible.

    >>> design = dense([[1.0, 0.0], [1.0, 1.0], [1.0, 4.0]])
    >>> fit = train(design, [-1.0, -1.0, 1.0], [math.inf] * 3, [1.0])
    >>> round(1 / fit.norm, 6), [i for i, alpha in enumerate(fit.alpha) if alpha > 0]
    (1.5, [1, 2])
    """
    is_hard = math.inf in costs
    # Divide the objective by this, so that the multipliers are about 1.
    unit = max(penalties if is_hard else costs)
    program = Program(
        design=signed_design(design, signs),  # each row asks for y (w·x + b) …
        bounds=[1.0] * design.height,  # … to be 1 or more,
        costs=None if is_hard else [cost / unit for cost in costs],  # or pays C a unit
        quadratic=[0.0] + [p / unit for p in penalties],  # ½‖w‖², with b left free
    )
    state, steps = solve_program(program, watch=watch)
    w, alpha = state.point.theta[1:], support_multipliers(state, unit, costs)
    b, objective = best_bias(design.times([0.0, *w]), signs, costs), unit * state.value
    return SVMSolution(alpha, b, w, norm(w), objective, state.optimality, steps, state)


def fit_linear_svm(
    rows: Matrix, signs: Vector, costs: Vector, watch: Watch = None
) -> SVMSolution:
    """`train`, for columns far from 0. Moving the origin changes only b."""
    origin = [sorted(column)[len(rows) // 2] for column in zip(*rows)]  # the medians
    moved = dense(with_constant([subtract(x, origin) for x in rows]))
    fit = train(moved, signs, costs, [1.0] * len(origin), watch)
    return fit._replace(bias=fit.bias - dot(fit.weights or [], origin))


def support_multipliers(state: State, unit: float, costs: Vector) -> Vector:
    """The α of each row, exactly 0 unless the row is a support vector.

    At the optimum either a row's α or its surplus is 0, but an interior point has no
    exact zeros. So compare the two, taking α as a share of the largest it could be.
    """
    alpha = scale(unit, state.point.multipliers[: len(costs)])
    largest = max(alpha)
    return [
        min(a, cost) if a > surplus * min(cost, largest) else 0.0
        for a, surplus, cost in zip(alpha, state.point.slacks, costs)
    ]


def best_bias(scores: Vector, signs: Vector, costs: Vector) -> float:
    """The b with the least hinge loss, given each row's w·x; the middle one, if many.

    A row is on the edge of the band at b = y − w·x. While b is below that, a positive
    row pulls it up by its cost. While b is above, a negative row pulls it down. So walk
    up the edges until the pulls balance. This works even if no row ends on its edge.

    >>> best_bias([0.0, 1.0], [-1.0, 1.0], [1.0, 1.0])
    -0.5
    """
    if math.inf in costs:
        costs = [1.0] * len(costs)  # if no row falls short, any costs give the same b
    edges = sorted(zip(subtract(signs, scores), signs, costs), key=lambda row: row[0])
    upward = [0.0] * len(edges)  # the pull of the positive rows above each edge
    for k in range(len(edges) - 1, 0, -1):
        _, y, cost = edges[k]
        upward[k - 1] = upward[k] + (cost if y > 0.0 else 0.0)
    downward = 0.0
    for k, (edge, y, cost) in enumerate(edges[:-1]):
        downward += cost if y < 0.0 else 0.0
        if downward > upward[k] * (1.0 + TIE):
            return edge
        if downward >= upward[k] * (1.0 - TIE):  # the loss is flat up to the next edge
            return (edge + edges[k + 1][0]) / 2
    return edges[-1][0]
