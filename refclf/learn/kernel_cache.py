"""Rows of a Gram matrix, on demand. For 20,000 rows the whole would take 3.2 GB."""

import struct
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
    to_bytes = struct.Struct(f"{len(rows)}d").pack  # twice as quick as `array` alone

    @lru_cache(maxsize=max(2, CACHE_BYTES // (8 * len(rows))))
    def row(x: tuple[float, ...]) -> Sequence[float]:
        return array("d", to_bytes(*kernel_row(kernel, x, points)))

    return lambda i: row(points[i])  # equal rows share an entry
