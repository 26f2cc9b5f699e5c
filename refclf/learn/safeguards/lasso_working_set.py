"""The unknowns that a step of the lasso may move. This changes only the time.

They are those that are not 0, and those nearest to leaving 0. So the cost of a step
follows the terms that are kept, however many columns there are.
"""

import math
from typing import NamedTuple, Optional

from ...numerics.columns import Columns, stored_cells, take_columns
from ...numerics.design import Design
from ...numerics.matrices import add_diagonal
from ...numerics.sparse import design_of
from ...numerics.vectors import Vector, gather
from ...optimize.objective import Point
from ...optimize.truncated_newton import MAX_PRODUCTS
from .. import lasso
from ..logistic import Problem
from ..softmax import by_class
from .lasso_hessian import as_product, written_out
from .lasso_step import Quadratic, best_step, from_columns, from_matrix

MIN_NEWCOMERS = 10  # the set may gain this many unknowns, or half its size
NEAR = 0.8  # an unknown is near to leaving 0 if its slope is this share of its penalty
MAX_SIDE = 1000  # of a Hessian that is written out
SOLVES = 5  # about how many linear systems a step solves
RIDGE_PRODUCTS = 30  # about how many products Hv a step takes under an L2 penalty
FIRST_REACH = 3.0  # about the most that an unknown moves a score as it leaves 0
FLAT_SHARE = 0.1  # of the penalty, to damp the flat directions of dependent columns
ROUNDING = 1e-12  # the least damping, as a share


class WorkingSet(NamedTuple):
    unknowns: list[int]  # positions in θ; all the others are 0
    design: Design  # the whole table's, with an Xθ that reads only their columns
    quadratic: Quadratic
    price: float  # of a new one, in steps


def promising(
    point: Point, penalties: Vector, width: int, barred: set[int]
) -> list[int]:
    """The intercepts, the other unknowns that are not 0, and some that may leave 0.

    Softmax's first intercept stays put, as only the differences between them matter.
    Small entries come last, where they are cheapest to take out of a factor of H.
    """
    theta, _, gradient = point
    intercepts = list(range(width, len(theta), width)) or [0]
    kept = [u for u, t in enumerate(theta) if t and u % width]
    near = [u for u, g in enumerate(gradient) if abs(g) > NEAR * penalties[u]]
    near = [u for u in near if not theta[u] and u % width and u % width not in barred]
    kept.sort(key=lambda u: -abs(theta[u]))
    near.sort(key=lambda u: penalties[u] - abs(gradient[u]))
    return intercepts + kept + near[: max(MIN_NEWCOMERS, len(kept) // 2)]


def working_set(
    matrix: Columns,
    problem: Problem,
    penalties: Vector,
    point: Point,
    unknowns: list[int],
    objective: float,
) -> WorkingSet:
    """With the Hessian at this point. `matrix` is the problem's design."""
    height, width = matrix.height, len(matrix.entries)
    classes, places = [u // width for u in unknowns], [u % width for u in unknowns]
    design = reading_only(matrix, problem.design, sorted(set(places)))
    z = list(map(design.times, by_class(point.theta, width)[1:]))
    columns, pick = take_columns(matrix, places), gather(unknowns)
    theta, l1 = list(pick(point.theta)), list(pick(penalties))
    slopes = lasso.violations(theta, list(pick(point.gradient)), l1)
    worst, ridge = max(map(abs, slopes)), Vector()
    # Where H is nearly flat, Newton's step is absurdly long. So damp it, by amounts
    # that vanish at the minimum, until an unknown's own slope can do little more than
    # double it. The cells of a scaled column are about √(n / their number) in size.
    for j, t, slope, penalty in zip(places, theta, slopes, l1):
        reach = abs(t) + FIRST_REACH * math.sqrt(len(matrix.entries[j].rows) / height)
        push = abs(slope) + FLAT_SHARE * min(penalty, worst) + ROUNDING * objective
        ridge.append(problem.penalties[j] + push / reach)
    # Write H out if that and its factor take fewer multiply-adds than products would.
    # The small numbers are the measured overheads of Python's loops, in that unit.
    side, cells = len(unknowns), stored_cells(columns)
    cost = cells * (cells / height / 2 + 8) + side * side * (side / 6 + 30)
    # Far from the minimum the signs will change, and a long solve would be wasted.
    products = min(MAX_PRODUCTS, 10 * (objective / worst) ** 0.25 + 10)
    expected = RIDGE_PRODUCTS if any(problem.penalties) else SOLVES * products
    if side > MAX_SIDE or cost > expected * 8 * (cells + height):
        factors = as_product(columns, classes, problem.weights, z)
        quadratic = from_columns(*factors, ridge, objective, int(products))
        return WorkingSet(unknowns, design, quadratic, 0.0)
    hessian = written_out(columns, classes, problem.weights, z)
    ridge = [extra + ROUNDING * hessian[j][j] for j, extra in enumerate(ridge)]
    step_cost = len(z) * (2 * stored_cells(matrix) + 60 * (height + width))
    quadratic = from_matrix(add_diagonal(hessian, ridge))
    return WorkingSet(unknowns, design, quadratic, cost / step_cost)


def reading_only(matrix: Columns, design: Design, columns: list[int]) -> Design:
    """The matrix's design, for a θ that is 0 outside these columns."""
    if 2 * len(columns) >= design.width:
        return design
    times, pick = design_of(take_columns(matrix, columns)).times, gather(columns)
    return design._replace(times=lambda theta: times(list(pick(theta))))


def step_within(
    working: WorkingSet, problem: Problem, penalties: Vector, point: Point
) -> Optional[Point]:
    """The next point, with its gradient for every column."""
    pick, step = gather(working.unknowns), [0.0] * len(point.theta)
    part = Point(list(pick(point.theta)), point.value, list(pick(point.gradient)))
    changes = best_step(working.quadratic, part, list(pick(penalties)))
    for u, change in zip(working.unknowns, changes):
        step[u] = change
    smooth = lasso.smooth_part(problem._replace(design=working.design))
    return lasso.backtrack(smooth, penalties, point, step)
