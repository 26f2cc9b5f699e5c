"""The RBF kernel on a table whose rows repeat each other in many of the columns.

Squared distances add over the columns, so the kernel is the product of its values on
two groups of them. Levels, flags and small counts make a group in which the rows show
few patterns, and that factor is needed only once for each pair of patterns.
"""

from ...numerics.matrices import Matrix
from ...numerics.vectors import Vector, gather, multiply
from ..kernel_cache import GramRow, cached, cached_rows
from ..kernels import Kernel, kernel_row

MAX_PATTERNS = 0.2  # as a share of the rows
MIN_COLUMNS = 8  # a smaller group saves less than the product costs


def factored_rows(kernel: Kernel, rows: Matrix) -> GramRow:
    """The same as `cached_rows`, to within rounding."""
    group, pattern_of = repetitive_columns(rows) if kernel.name == "rbf" else ([], [])
    if len(group) < MIN_COLUMNS:
        return cached_rows(kernel, rows)
    others = sorted(set(range(len(rows[0]))) - set(group))
    examples = dict(zip(pattern_of, rows)).values()  # one row with each pattern
    among_patterns = cached_rows(kernel, [[x[j] for j in group] for x in examples])
    rest = [tuple([x[j] for j in others]) for x in rows]
    for_each_row = gather(pattern_of)

    def row_for(point: tuple[int, tuple[float, ...]]) -> Vector:
        pattern, x = point
        factors = for_each_row(list(among_patterns(pattern)))
        return multiply(factors, kernel_row(kernel, x, rest))

    return cached(row_for, list(zip(pattern_of, rest)))


def repetitive_columns(rows: Matrix) -> tuple[list[int], list[int]]:
    """Columns that show few patterns together, and the number of each row's pattern.

    Columns with few values are tried first. Patterns are numbered as they appear.

    >>> repetitive_columns([[0.1 * i, float(i % 2)] for i in range(10)])
    ([1], [0, 1, 0, 1, 0, 1, 0, 1, 0, 1])
    """
    columns, group, pattern_of = list(zip(*rows)), list[int](), [0] * len(rows)
    for j in sorted(range(len(columns)), key=lambda j: len(set(columns[j]))):
        seen: dict[tuple[int, float], int] = {}
        finer = [seen.setdefault(key, len(seen)) for key in zip(pattern_of, columns[j])]
        if len(seen) > MAX_PATTERNS * len(rows):
            break
        group.append(j)
        pattern_of = finer
    return group, pattern_of
