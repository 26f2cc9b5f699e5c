"""Rows of a Gram matrix, on demand. For 20,000 rows the whole would take 3.2 GB."""

import struct
from array import array
from collections.abc import Hashable, Sequence
from functools import lru_cache
from typing import Callable, TypeVar

from ..numerics.matrices import Matrix
from ..numerics.vectors import Vector
from .kernels import Kernel, kernel_row

CACHE_BYTES = 256_000_000

GramRow = Callable[[int], Sequence[float]]  # from i to row i of the Gram matrix
Point = TypeVar("Point", bound=Hashable)


def cached_rows(kernel: Kernel, rows: Matrix) -> GramRow:
    """The Gram matrix of these rows."""
    points = list(map(tuple, rows))  # math.dist would copy a list on every call
    return cached(lambda x: kernel_row(kernel, x, points), points)


def cached(row_for: Callable[[Point], Vector], points: list[Point]) -> GramRow:
    """Keep the latest rows, at 8 bytes an entry. Equal points share one."""
    to_bytes = struct.Struct(f"{len(points)}d").pack  # twice as quick as `array` alone

    @lru_cache(maxsize=max(2, CACHE_BYTES // (8 * len(points))))
    def row(x: Point) -> Sequence[float]:
        return array("d", to_bytes(*row_for(x)))

    return lambda i: row(points[i])
