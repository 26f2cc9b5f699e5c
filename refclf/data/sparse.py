"""A column of a sparse file, and the few operations that the rules for a column need.

They take any sequence. On a sparse one, their time follows the cells that it lists, not its length.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import compress
from typing import Any, Callable


class Sparse(Sequence[Any]):
    """A sequence that lists some rows, in rising order, with their values. The others hold `default`.

    >>> list(Sparse(4, [1], ["yes"], "no"))
    ['no', 'yes', 'no', 'no']
    """

    __slots__ = ("default", "height", "rows", "values")

    def __init__(self, height: int, rows: Sequence[int], values: Sequence[Any], default: Any) -> None:
        self.height, self.rows, self.values, self.default = height, rows, values, default

    def __len__(self) -> int:
        return self.height

    def __iter__(self) -> Iterator[Any]:
        cells = [self.default] * self.height
        for row, value in zip(self.rows, self.values):
            cells[row] = value
        return iter(cells)

    def __getitem__(self, row: Any) -> Any:
        if isinstance(row, slice):
            return list(self)[row]
        row = range(self.height)[row]
        place = bisect_left(self.rows, row)
        return self.values[place] if place < len(self.rows) and self.rows[place] == row else self.default

    def is_mostly_default(self) -> bool:
        return 2 * len(self.rows) < self.height

    def take(self, chosen: Sequence[int]) -> "Sparse":
        """The chosen rows, which must be in rising order. One may be chosen more than once."""
        rows, values = [], []
        for row, value in zip(self.rows, self.values):
            place = bisect_left(chosen, row)
            while place < len(chosen) and chosen[place] == row:
                rows.append(place)
                values.append(value)
                place += 1
        return Sparse(len(chosen), rows, values, self.default)


def stored(column: Sequence[Any]) -> Sequence[Any]:
    """Every value that occurs in the column, but a sparse column's default only once."""
    if type(column) is not Sparse:
        return column
    return [*column.values, column.default] if len(column.rows) < column.height else column.values


def mapped(function: Callable[[Any], Any], column: Sequence[Any]) -> Sequence[Any]:
    """The function of each value. It is called once for each distinct one."""
    if type(column) is Sparse:
        return Sparse(column.height, column.rows, mapped(function, column.values), function(column.default))
    return list(map({value: function(value) for value in set(column)}.__getitem__, column))


def rows_where(test: Callable[[Any], object], column: Sequence[Any]) -> list[int]:
    """The positions of the values that pass the test."""
    if type(column) is Sparse and not test(column.default):
        return list(compress(column.rows, map(test, column.values)))
    return list(compress(range(len(column)), map(test, column)))
