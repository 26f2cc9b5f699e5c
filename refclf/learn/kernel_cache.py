"""Rows of a Gram matrix, on demand. For 20,000 rows the whole would take 3.2 GB."""

from array import array
from collections.abc import Sequence
from functools import lru_cache
from typing import Callable

from ..numerics.matrices import Matrix
from .kernels import Kernel, kernel_row

CACHE_BYTES = 256_000_000


def cached_rows(kernel: Kernel, rows: Matrix) -> Callable[[int], Sequence[float]]:
    """A function from i to row i of the Gram matrix, which keeps the latest rows."""
    points = list(map(tuple, rows))  # math.dist would copy a list on every call

    @lru_cache(maxsize=max(2, CACHE_BYTES // (8 * len(rows))))
    def row(i: int) -> Sequence[float]:
        return array("d", kernel_row(kernel, points[i], points))

    return row
