"""Prove that the classes are separated, or that they are not.

A row has a margin over each rival class k, (θ_y − θₖ)·x. With two classes that is its
one margin, ±θ·x. The data is separated if some θ makes no margin negative, and some of
them positive.

The margins are linear in θ: call them Aθ. By Stiemke's lemma, there is no separation
exactly when some weights u, all positive, have Aᵀu = 0.
"""

import math
from typing import Optional

from ...numerics.cholesky import cholesky
from ...numerics.design import Design, dense
from ...numerics.matrices import Matrix, join_blocks, times, transpose
from ...numerics.sigmoid import softmax
from ...numerics.vectors import Vector, dot, norm, scale
from ...optimize.interior_point import Program
from ...optimize.interior_point_safeguards import solve_program
from ...optimize.objective import State
from ..logistic import Problem
from ..softmax import by_class, scores

COLLAPSED = 1e-10  # a squared pivot of H below this share of its first is rounding
FINAL_PRODUCT = 1e-14  # the mean of s u at which the linear program stops


def separates_completely(problem: Problem, cost: float) -> bool:
    """A row with a margin of 0 or less costs log 2 or more. So a lower J has none."""
    return cost < min(problem.weights) * math.log(2.0) / 2


def has_collapsed(hessian: Matrix, first_pivots: Vector) -> bool:
    """Whether J has become flat in some direction, as it does in a separating one."""
    pairs = zip(cholesky(hessian).pivots, first_pivots)
    return any(now**2 <= COLLAPSED * first**2 for now, first in pairs)


def proves_finite(problem: Problem, newton: State) -> bool:
    """Whether a Newton step Δ supplies Stiemke's weights, which rule out separation.

    To first order the step changes a rival's probability to pₖ(1 + Δₖ·x − Σ pₘΔₘ·x). It
    is built to make the gradient 0, which says that Aᵀu = 0 for these u. They are
    positive if no probability falls by 100%, and asking for under 50% leaves room for
    rounding. A probability that has underflowed plays no part in H, so it is skipped.
    """
    steps = by_class(newton.direction, problem.design.width)[1:]
    changes = [problem.design.times(step) for step in steps]  # Δₖ·x
    if all(max(map(abs, by_row)) < 0.25 for by_row in changes):
        return True
    by_row = transpose([[0.0] * problem.design.height, *changes])
    for change, z, y in zip(
        by_row, scores(newton.point.theta, problem), problem.labels
    ):
        p = softmax(z)
        mean = dot(p, change)
        rivals = [k for k in range(len(p)) if k != y and p[k] > 0.0]
        if not all(mean - change[k] < 0.5 for k in rivals):
            return False
    return True


def separating_direction(
    rows: Matrix, labels: list[int]
) -> Optional[tuple[Vector, list[bool]]]:
    """A θ that makes the most margins positive, and which they are; None on failure.

    The program only asks for Aθ = s ≥ 0, and its dual only for Aᵀu = 0 with u ≥ 0. Zero
    solves both. But an interior-point method ends in the middle of the solutions, where
    each margin has exactly one of s and u positive (Goldman and Tucker). So the margins
    with s > u are those that can be positive. One that can reach no more than about
    √FINAL_PRODUCT of its row's length counts as 0.
    """
    design = margin_design([scale(1.0 / norm(row), row) for row in rows], labels)
    program = Program(design, [0.0] * design.height, None, [0.0] * design.width)
    final_gap = FINAL_PRODUCT * design.height
    state, _ = solve_program(program, lambda state: state.gap <= final_gap)
    if state.gap > final_gap:
        return None
    theta, slacks, multipliers = state.point
    return theta, [s > u for s, u in zip(slacks, multipliers)]


def margin_design(rows: Matrix, labels: list[int]) -> Design:
    """A, whose row for x against class k has x in the place of θ_y, and −x in θₖ's.

    Written out it would be mostly zeros, and K² times the size of the data.
    """
    data, classes = dense(rows), max(labels) + 1

    def margins(theta: Vector) -> Vector:
        thetas, result = by_class(theta, data.width), []
        for x, y in zip(rows, labels):
            z = times(thetas, x)
            result += [z[y] - z[k] for k in range(classes) if k != y]
        return result

    def per_class(values: Vector, sign: float) -> Matrix:
        """The margins' values by class and row. A row's own class has ± their sum."""
        table = []
        for i, y in enumerate(labels):
            rivals = values[i * (classes - 1) : (i + 1) * (classes - 1)]
            table.append([*rivals[:y], sign * sum(rivals), *rivals[y:]])
        return transpose(table)

    def weighted_sum(weights: Vector) -> Vector:
        sums = map(data.weighted_sum, per_class(weights, -1.0)[1:])
        return [-entry for part in sums for entry in part]

    def weighted_outer_sum(weights: Vector) -> Matrix:
        table = per_class(weights, 1.0)

        def block(k: int, m: int) -> Matrix:
            if k == m:
                return data.weighted_outer_sum(table[k])
            # Only a margin of class k over m, or of m over k, involves both.
            both = [i for i, y in enumerate(labels) if y in (k, m)]
            negated = [-table[k + m - labels[i]][i] for i in both]
            return dense([rows[i] for i in both]).weighted_outer_sum(negated)

        lower = [[block(k, m) for m in range(1, k + 1)] for k in range(1, classes)]
        return join_blocks(lower)

    height, width = (classes - 1) * data.height, (classes - 1) * data.width
    return Design(height, width, margins, weighted_sum, weighted_outer_sum)
