"""Find a separating direction by linear programming. `separation` has the notation."""

from functools import cache
from typing import Optional

from ...numerics.cholesky import cholesky, dependent_columns, solve
from ...numerics.columns import Columns, column_of, row_lengths, scale_rows, take_rows
from ...numerics.design import Design
from ...numerics.matrices import Matrix, join_blocks, transpose, weighted_sum
from ...numerics.orthogonal import DEPENDENT
from ...numerics.sparse import design_of
from ...numerics.vectors import Vector, add, multiply, scale, subtract
from ...optimize.interior_point import Program
from ...optimize.interior_point_safeguards import solve_program
from ...optimize.objective import State
from ..softmax import by_class
from .basis import Basis

FINAL_PRODUCT = 1e-14  # the mean of s u at which the linear program stops
RISING = 0.1  # a Newton step raises a separated margin by about 1, and no other much
FLAT = 1e-9  # a squared pivot, as a share of its entry of AᵀA
NOISE = 1e-11  # in a direction, an entry below this share of the largest

Found = Optional[tuple[Vector, list[bool]]]


def separating_direction(matrix: Columns, labels: list[int]) -> Found:
    """A θ that makes the most margins positive, and which they are; None on failure.

    The program only asks for Aθ = s ≥ 0, and its dual only for Aᵀu = 0 with u ≥ 0. Zero
    solves both. But an interior-point method ends in the middle of the solutions, where
    each margin has exactly one of s and u positive (Goldman and Tucker). So the margins
    with s > u are those that can be positive. One that can reach no more than about
    √FINAL_PRODUCT of its row's length counts as 0.
    """
    shrunk = scale_rows(matrix, [1.0 / length for length in row_lengths(matrix)])
    design = margin_design(shrunk, design_of(shrunk), labels)
    program = Program(design, [0.0] * design.height, None, [0.0] * design.width)
    final_gap = FINAL_PRODUCT * design.height
    state, _ = solve_program(program, lambda state: state.gap <= final_gap)
    if state.gap > final_gap:
        return None
    theta, slacks, multipliers = state.point
    return theta, [s > u for s, u in zip(slacks, multipliers)]


def separating_flat_direction(
    basis: Basis, labels: list[int], newton: State, large: float
) -> Found:
    """The same, among the directions that move only large or rising margins.

    Those directions are few, and move few margins, so their program is tiny. It gives
    None if it separates nothing, which proves nothing.
    """
    design = margin_design(basis.matrix, basis.design, labels)
    rivals = range(max(labels))
    weights = [weight for weight in basis.weights for _ in rivals]
    margins = zip(
        weights, design.times(newton.point.theta), design.times(newton.direction)
    )
    held = [w if now < large and change < RISING else 0.0 for w, now, change in margins]
    gram, directions, changes = design.weighted_outer_sum(held), [], []
    factor = cholesky(gram, FLAT)
    for j in dependent_columns(factor):
        d = scale(-1.0, solve(factor, gram[j]))
        d[j] = 1.0
        left = design.weighted_sum(multiply(held, design.times(d)))  # by rounding
        d = subtract(d, solve(factor, left))
        largest = max(map(abs, d))
        directions.append([x / largest if abs(x) > NOISE * largest else 0.0 for x in d])
        moves = design.times(directions[-1])
        changes.append(column_of([m if abs(m) > DEPENDENT else 0.0 for m in moves]))
    reduced = Columns(design.height, changes)
    moved = [i for i, length in enumerate(row_lengths(reduced)) if length]
    found = (
        separating_direction(take_rows(reduced, moved), [1] * len(moved))
        if moved
        else None
    )
    if found is None or not any(found[1]):
        return None
    is_positive = dict(zip(moved, found[1]))
    direction = weighted_sum(directions, found[0])
    return direction, [is_positive.get(i, False) for i in range(design.height)]


def margin_design(matrix: Columns, data: Design, labels: list[int]) -> Design:
    """A, whose row for x against class k has x in the place of θ_y, and −x in θₖ's.

    Written out it would be mostly zeros, and K² times the size of the data.
    """
    classes = max(labels) + 1

    def margins(theta: Vector) -> Vector:
        by_row = zip(
            [0.0] * data.height, *map(data.times, by_class(theta, data.width)[1:])
        )
        return [
            z[y] - z[k]
            for z, y in zip(by_row, labels)
            for k in range(classes)
            if k != y
        ]

    def per_class(values: Vector, sign: float) -> Matrix:
        """The margins' values by class and row. A row's own class has ± their sum."""
        table = []
        for i, y in enumerate(labels):
            rivals = values[i * (classes - 1) : (i + 1) * (classes - 1)]
            table.append([*rivals[:y], sign * sum(rivals), *rivals[y:]])
        return transpose(table)

    def margin_sum(weights: Vector) -> Vector:
        sums = map(data.weighted_sum, per_class(weights, -1.0)[1:])
        return [-entry for part in sums for entry in part]

    @cache
    def rows_of(k: int) -> tuple[list[int], Design]:
        members = [i for i, y in enumerate(labels) if y == k]
        return members, design_of(take_rows(matrix, members))

    def weighted_outer_sum(weights: Vector) -> Matrix:
        table = per_class(weights, 1.0)

        def against(k: int, m: int) -> Matrix:
            members, design = rows_of(k)
            return design.weighted_outer_sum([-table[m][i] for i in members])

        def block(k: int, m: int) -> Matrix:
            if k == m:
                return data.weighted_outer_sum(table[k])
            # Only a margin of class k over m, or of m over k, involves both.
            return list(map(add, against(k, m), against(m, k)))

        lower = [[block(k, m) for m in range(1, k + 1)] for k in range(1, classes)]
        return join_blocks(lower)

    height, width = (classes - 1) * data.height, (classes - 1) * data.width
    return Design(height, width, margins, margin_sum, weighted_outer_sum)
