"""The quickest proof of separation: a column has one class to one side of the rest.

If every row of class k has x ≤ t and every other row has x ≥ t, then lowering the score
of k by x − t hurts no row, and helps those with x ≠ t. A level that lacks a class is
the usual case. The proof takes comparisons alone, so rounding plays no part in it.
"""

from collections import Counter
from typing import Optional

from ...numerics.columns import Columns, Entries, expanded
from .conditioning import ROUNDING

SAMPLE_ROWS = 100  # enough to show that most dense columns are of no use


def one_sided(matrix: Columns, labels: list[int]) -> dict[int, list[int]]:
    """Each such column, with the rows that it helps.

    >>> from refclf.numerics.columns import from_rows
    >>> one_sided(from_rows([[1.0, 0.0], [2.0, 5.0], [2.0, 0.0]]), [0, 0, 1])
    {0: [0], 1: [1]}
    """
    height, sizes, found = matrix.height, Counter(labels), {}
    sample = range(0, height, height // SAMPLE_ROWS + 1)
    sample_sizes = Counter(labels[:: sample.step])
    for j, column in enumerate(matrix.entries):
        if len(column.rows) == height and len(sample_sizes) == len(sizes):
            few = Entries(sample, column.values[:: sample.step])
            if threshold(few, labels, sample_sizes) is None:
                continue
        if (t := threshold(column, labels, sizes)) is not None:
            cells = enumerate(expanded(column, height)) if t else zip(*column)
            if rows := [i for i, x in cells if abs(x - t) > ROUNDING * abs(t)]:
                found[j] = rows
    return found


def threshold(
    column: Entries, labels: list[int], sizes: Counter[int]
) -> Optional[float]:
    """The t that puts a class to one side, if any does. `sizes` counts each class."""
    values: dict[int, list[float]] = {label: [] for label in sizes}
    for i, x in zip(*column):
        values[labels[i]].append(x)
    ranges = []
    for label, listed in values.items():
        listed += [0.0] * (len(listed) < sizes[label])
        ranges.append((min(listed), max(listed)))
    (_, high), *above = sorted(ranges)
    if high <= above[0][0]:
        return high
    *below, (low, _) = sorted(ranges, key=lambda ends: ends[::-1])
    return low if below[-1][1] <= low else None
