"""Separation: when the maximum-likelihood estimate does not exist (Albert and Anderson, 1984).

A row has a lead over each rival class k, (θ_y − θₖ)·x. With two classes that is its one margin, ±θ·x.
Suppose some θ makes every lead at least 0, and some of them positive. Going further along that θ always
raises the likelihood, so there is no maximum.

    complete        every lead can be positive at once
    quasi-complete  some can, while the rest stay at exactly 0
    none            none can, and the estimate is finite

The leads are linear in θ: call them Aθ. By Stiemke's lemma, there is no separation exactly when some weights
u, all positive, have Aᵀu = 0.
"""

import math
from typing import NamedTuple, Optional

from ..numerics.cholesky import cholesky
from ..numerics.matrices import Matrix, join_blocks, times, transpose, weighted_outer_sum, weighted_sum
from ..numerics.sigmoid import softmax
from ..numerics.vectors import Vector, dot, norm, scale
from ..optimize import interior_point
from ..optimize.objective import State
from .logistic import Problem
from .softmax import by_class

COLLAPSED = 1e-10  # a squared pivot of H below this share of its value at θ = 0 is mostly rounding
SETTLED = 1e-14  # the mean product s·u at which the linear program has sorted the leads


class Separation(NamedTuple):
    kind: str
    columns: list[int]  # the columns to blame
    rows: list[int]  # the rows for which some wrong class can be ruled out with certainty


def separates_completely(problem: Problem, cost: float) -> bool:
    """A row without the lead has a loss of log 2 or more. So a total well below that proves every lead."""
    return cost < min(problem.weights) * math.log(2.0) / 2


def has_collapsed(hessian: Matrix, first_pivots: Vector) -> bool:
    """Whether the cost has become flat in some direction, as it does along a separating one."""
    return any(now**2 <= COLLAPSED * first**2 for now, first in zip(cholesky(hessian).pivots, first_pivots))


def proves_finite(problem: Problem, newton: State) -> bool:
    """A Newton step Δ offers Stiemke's weights for free. Only data that fails this needs the linear program.

    To first order the step changes a rival's probability to pₖ(1 + Δₖ·x − Σ pₘΔₘ·x), and it is built to make
    the gradient zero, which says Aᵀu = 0 for these u. They are positive if no probability falls by 100%.
    Asking for under 50% leaves room for rounding. A probability that has underflowed plays no part in H, so
    the other rows prove it without that one.
    """
    if norm(newton.direction) * max(map(norm, problem.rows)) < 0.25:
        return True  # no score changes by as much as ¼
    width = len(problem.penalties)
    thetas, steps = by_class(newton.point.theta, width), by_class(newton.direction, width)
    for x, y in zip(problem.rows, problem.labels):
        changes = times(steps, x)
        if max(changes) - min(changes) < 0.5:
            continue  # no class can then fall that far below the mean
        p = softmax(times(thetas, x))
        mean = dot(p, changes)
        if any(k != y and p[k] > 0.0 and not mean - change < 0.5 for k, change in enumerate(changes)):
            return False
    return True


def separating_direction(rows: Matrix, labels: list[int]) -> Optional[tuple[Vector, list[bool]]]:
    """A θ that makes as many leads positive as possible, and which leads those are; None if the solver fails.

    The program only asks for Aθ = s ≥ 0, and its dual only for Aᵀu = 0 with u ≥ 0. Zero solves both, but an
    interior-point method ends in the middle of the solutions, where each lead has exactly one of s and u
    positive (Goldman and Tucker). So the leads with s > u are the ones that can be positive. One that can
    reach no more than about √SETTLED of its row's length counts as 0.
    """
    classes = max(labels) + 1
    count = len(rows) * (classes - 1)
    leads = lead_rows([scale(1.0 / norm(row), row) for row in rows], labels)
    program = interior_point.Program(leads, [0.0] * count, [], [0.0] * (len(rows[0]) * (classes - 1)))
    state, _ = interior_point.solve_program(program, lambda state: state.gap <= SETTLED * count)
    if state.gap > SETTLED * count:
        return None
    return state.point.theta, [s > u for s, u in zip(state.point.slacks, state.point.multipliers)]


def lead_rows(rows: Matrix, labels: list[int]) -> interior_point.Rows:
    """The matrix A of leads. The lead of x over class k has x in the place of θ_y, and −x in that of θₖ.

    Written out it would be mostly zeros, and K² times the size of the data. Its products need only the data.
    """
    classes, width = max(labels) + 1, len(rows[0])

    def leads(theta: Vector) -> Vector:
        thetas = by_class(theta, width)
        result = []
        for x, y in zip(rows, labels):
            scores = times(thetas, x)
            result += [scores[y] - scores[k] for k in range(classes) if k != y]
        return result

    def per_class(values: Vector, sign: float) -> Matrix:
        """One value a lead, as a table of classes by rows. A row's own class has ± its rivals' sum."""
        table = []
        for i, y in enumerate(labels):
            rivals = values[i * (classes - 1) : (i + 1) * (classes - 1)]
            table.append([*rivals[:y], sign * sum(rivals), *rivals[y:]])
        return transpose(table)

    def sum_of_leads(weights: Vector) -> Vector:
        return [-entry for pulls in per_class(weights, -1.0)[1:] for entry in weighted_sum(rows, pulls)]

    def outer_sum_of_leads(weights: Vector) -> Matrix:
        table = per_class(weights, 1.0)

        def block(k: int, m: int) -> Matrix:
            if k == m:
                return weighted_outer_sum(rows, table[k])
            # Only a lead of class k over m, or of m over k, involves both.
            both = [i for i, y in enumerate(labels) if y in (k, m)]
            return weighted_outer_sum([rows[i] for i in both], [-table[k + m - labels[i]][i] for i in both])

        return join_blocks([[block(k, m) for m in range(1, k + 1)] for k in range(1, classes)])

    return interior_point.Rows(leads, sum_of_leads, outer_sum_of_leads)
