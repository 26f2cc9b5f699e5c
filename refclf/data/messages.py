"""Users' text inside messages: escaped, so that it cannot drive a terminal, and short."""

from collections.abc import Sequence

from .. import limits
from ..errors import LimitError

LONGEST_QUOTE = 40
LONGEST_LIST = 12


def quote(text: str) -> str:
    """The text in quotes, with control codes escaped and a long tail cut off."""
    return repr(text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + "...")


def listing(texts: Sequence[str]) -> str:
    """The first few texts, quoted, and the number of the rest.

    >>> print(listing(["age", "sex"]))
    'age', 'sex'
    """
    shown = ", ".join(map(quote, texts[:LONGEST_LIST]))
    return shown if len(texts) <= LONGEST_LIST else f"{shown} and {len(texts) - LONGEST_LIST:,} more"


def counted(count: int, noun: str) -> str:
    """A count with its noun.

    >>> counted(1, "row"), counted(1200, "row")
    ('1 row', '1,200 rows')
    """
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def check_size(subject: str, rows: int, columns: int, remedy: str) -> None:
    """Refuse a table that is past the limits. Call this before building it."""
    if columns > limits.COLUMNS:
        count = f"{columns:,}" if columns < 10**12 else "over a trillion"
        raise LimitError(f"{subject} {count} columns; the limit is {limits.COLUMNS:,}. {remedy}")
    if rows * columns > limits.CELLS:
        raise LimitError(
            f"{subject} {rows:,} rows of {columns:,} columns; the limit is {limits.CELLS:,} cells. {remedy}"
        )
