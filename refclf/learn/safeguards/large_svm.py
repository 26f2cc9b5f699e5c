"""The linear SVM by the augmented Lagrangian, whose memory follows the non-zero cells.

The interior-point method factors a matrix with a row for each column, and reads every
row at every step. This method factors nothing, and mostly reads the rows on the edge of
the band. It gives fewer digits, and needs more steps where C is large.
"""

import math
from typing import Callable, Optional

from ...numerics.columns import Columns, take_columns
from ...numerics.row_subsets import row_subsets
from ...numerics.vectors import Vector, divide, dot, multiply, norm, scale, subtract
from ...optimize import augmented_lagrangian
from ...optimize.augmented_lagrangian import State, row_costs
from ...optimize.driver import run
from ...optimize.interior_point import Program
from ..hyperplane import signed_design
from ..svm import SVMSolution, best_bias, dual_objective, primal_objective

TOLERANCE = 1e-7  # the relative duality gap that the method aims at
MAX_STEPS = 1000
# A typical multiplier is about 0.3 C, or 3 / ‖x‖² if that is less.
UNIT_PER_COST, UNIT_TIMES_LENGTH = 0.3, 3.0

Watch = Optional[Callable[[SVMSolution], None]]


def train(
    matrix: Columns,
    signs: Vector,
    costs: Vector,
    penalties: Vector,
    max_rows_read: float,
    watch: Watch = None,
) -> SVMSolution:
    """The problem of `svm.train`. The matrix has a leading column of ones.

    >>> from refclf.numerics.columns import from_rows
    >>> matrix = from_rows([[1.0, 0.0], [1.0, 1.0], [1.0, 4.0]])
    >>> fit = train(matrix, [-1.0, -1.0, 1.0], [math.inf] * 3, [1.0], 1e6)
    >>> round(1 / fit.norm, 5), [i for i, alpha in enumerate(fit.alpha) if alpha > 0]
    (1.5, [1, 2])
    """
    count = matrix.height
    used = [j for j, column in enumerate(matrix.entries) if any(column.values)]
    kept, penalties = take_columns(matrix, used), [penalties[j - 1] for j in used[1:]]
    squares = [dot(x, x) for _, x in kept.entries]
    length = sum(divide(squares[1:], penalties)) / count or 1.0  # the mean ‖x‖²
    # Divide the objective by this, so that the multipliers are about 1.
    unit = min(UNIT_PER_COST * sum(costs) / count, UNIT_TIMES_LENGTH / length)
    subset, gaps = row_subsets(kept), Vector()
    design = subset(range(count))
    program = Program(
        design=signed_design(design, signs),
        bounds=[1.0] * count,
        costs=[cost / unit for cost in costs],
        quadratic=[0.0] + [p / unit for p in penalties],
    )

    def step(state: State) -> Optional[State]:  # the signs cancel in the Hessian
        return augmented_lagrangian.step(program, subset, squares, state)

    def record(state: State) -> None:
        now = solution_at(program, state, signs, unit, len(gaps))
        gaps.append(now.gap)
        if watch is not None:
            watch(now)

    def finished(state: State) -> bool:
        return gaps[-1] <= TOLERANCE or state.rows_read > max_rows_read

    first = augmented_lagrangian.start(program)
    state, steps = run(first, step, finished, MAX_STEPS, record)
    fit = solution_at(program, state, signs, unit, steps)
    b = best_bias(design.times([0.0, *(fit.weights or [])]), signs, costs)
    found = dict(zip(used[1:], fit.weights or []))
    w = [found.get(j, 0.0) for j in range(1, len(matrix.entries))]
    return fit._replace(alpha=list(map(min, fit.alpha, costs)), bias=b, weights=w)


def solution_at(
    program: Program, state: State, signs: Vector, unit: float, steps: int
) -> SVMSolution:
    """Make θ and u feasible, so that their values bound the optimum from both sides."""
    theta, margins = state.theta, subtract(program.bounds, state.shortfalls)
    size = dot(multiply(program.quadratic, theta), theta)  # ‖w‖²
    objective, t = primal_objective(size, margins, row_costs(program)), 1.0
    if (least := min(margins)) > 0.0:  # stretch θ until no row falls short, if it pays
        objective, t = min((objective, t), (size / least / least / 2, 1.0 / least))
    alpha = balanced(state.multipliers, signs)
    pull = program.design.weighted_sum(alpha)[1:]  # Σ αyx
    bound = dual_objective(dot(pull, divide(pull, program.quadratic[1:])), alpha)
    gap = abs(1.0 - bound / objective) if 0.0 < objective < math.inf else 1.0
    b, *w = scale(t, theta)
    return SVMSolution(
        scale(unit, alpha), b, w, norm(w), unit * objective, gap, steps, state
    )


def balanced(multipliers: Vector, signs: Vector) -> Vector:
    """Shrink the multipliers of the class that has more, until Σ αy = 0.

    >>> balanced([1.0, 3.0, 2.0], [1.0, 1.0, -1.0])
    [0.5, 1.5, 2.0]
    """
    total, excess = sum(multipliers), dot(multipliers, signs)
    share = (total - abs(excess)) / (total + abs(excess)) if total else 1.0
    return [share * u if y * excess > 0.0 else u for u, y in zip(multipliers, signs)]
