"""Tell the changes to a row whose result the data determines from the rest.

Where columns are dependent, some directions of θ move no row's score, so the data says
nothing about them. A row that is changed, as an effect changes it, may be moved by such
a direction. Its score is then arbitrary.
"""

from collections import defaultdict
from collections.abc import Mapping

from ...numerics.columns import Columns, Entries
from .conditioning import whiten
from .infinite_terms import (
    NEGLIGIBLE,
    in_raw_units,
    null_space,
    with_constants_unscaled,
)

Direction = dict[int, float]  # its entries that are not 0, by their place in (b, w)
Cells = Mapping[int, Entries]  # some columns, by the same places; the others are 0
# How far each direction moves a row's score, as a rounded multiple of the first that
# does. If two rows have the same Move and one's score is infinite, so is the other's.
Move = tuple[tuple[int, str], ...]


def free_directions(matrix: Columns) -> list[Direction]:
    """A basis of the θ under which every row's score is 0."""
    white = whiten(matrix)
    scalings = with_constants_unscaled(white.scalings)
    vectors = [in_raw_units(v, scalings) for v in null_space(matrix, white).values()]
    return [{j: entry for j, entry in enumerate(v) if entry} for v in vectors]


def moved_rows(
    directions: list[Direction], cells: Cells, less: Cells
) -> dict[int, Move]:
    """The rows of the matrix `cells` − `less` whose score some direction moves."""
    moves = defaultdict[int, list[tuple[int, float]]](list)
    for k, direction in enumerate(directions):
        totals, sizes = defaultdict[int, float](float), defaultdict[int, float](float)
        for sign, columns in (1.0, cells), (-1.0, less):
            for j in direction.keys() & columns.keys():
                for i, x in zip(*columns[j]):
                    totals[i] += sign * direction[j] * x
                    sizes[i] += abs(direction[j] * x)
        for i, total in totals.items():
            if abs(total) > NEGLIGIBLE * sizes[i]:
                moves[i].append((k, total))
    return {
        i: tuple((k, f"{total / move[0][1]:.8g}") for k, total in move)
        for i, move in moves.items()
    }
