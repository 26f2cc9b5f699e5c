"""The check that a table is within the limits."""

from .. import limits
from ..errors import LimitError


def check_size(subject: str, rows: int, columns: int, remedy: str) -> None:
    """Refuse a table that is past the limits. Call this before building it."""
    if columns > limits.COLUMNS:
        count = f"{columns:,}" if columns < 10**12 else "over a trillion"
        raise LimitError(f"{subject} {count} columns; the limit is {limits.COLUMNS:,}. {remedy}")
    if rows * columns > limits.CELLS:
        raise LimitError(
            f"{subject} {rows:,} rows of {columns:,} columns; the limit is {limits.CELLS:,} cells. {remedy}"
        )
