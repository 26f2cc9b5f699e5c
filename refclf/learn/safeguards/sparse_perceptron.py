"""A perceptron on rows that are mostly zeros.

A zero in x adds nothing to θ·x, and an update leaves its entry of θ alone. So each row
lists only its other cells, and the rule runs on the entries of θ that those meet.
"""

from collections.abc import Sequence
from typing import Any, Callable

from ...numerics.columns import (
    Columns,
    dense_rows,
    stored_cells,
    transposed,
)
from ...numerics.matrices import Matrix, times
from ...numerics.vectors import Vector, dot, gather, scale
from ..epochs import Learner
from ..hyperplane import with_constant

ROW_COST, CELL_COST = 40, 2  # the time to read a sparse row, counted in dense cells


def learner_on(
    matrix: Columns, learner_for: Callable[[Matrix], Learner]
) -> tuple[Learner, Callable[[Vector], Vector]]:
    """The learner for the rows (1, x), and a function from θ to their scores."""
    cells_per_row = stored_cells(matrix) / matrix.height
    if len(matrix.entries) < ROW_COST + CELL_COST * cells_per_row:
        rows = with_constant(dense_rows(matrix))
        return learner_for(rows), lambda theta: times(rows, theta)
    listed = transposed(matrix).entries
    positions = [[0, *[j + 1 for j in columns]] for columns, _ in listed]
    # Copies of the values lie side by side in memory, and are quicker to read.
    rows = with_constant([scale(1.0, values) for _, values in listed])
    rule, picks = learner_for(rows), list[Any](map(gather, positions))

    def mistakes(theta: Vector, among: Sequence[int]) -> list[int]:
        return [i for i in among if rule.mistakes(picks[i](theta), [i])]

    def update(theta: Vector, i: int) -> Vector:
        return rule.update(picks[i](theta), i)

    def scores(theta: Vector) -> Vector:
        return [dot(pick(theta), x) for pick, x in zip(picks, rows)]

    return Learner(mistakes, update, rule.weights, positions), scores
