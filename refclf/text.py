"""Text for people to read. Users' own text is escaped on its way, so that it cannot drive a terminal."""

import unicodedata
from collections.abc import Sequence
from itertools import accumulate
from textwrap import wrap
from typing import NamedTuple, Optional, Union

LONGEST_QUOTE = 40
LONGEST_LIST = 12
WIDTH = 100
BRIEF_LIST = 140  # characters, which leaves room on two lines for a label and a count
JOINERS = "\u200c\u200d"  # invisible, but part of the spelling of Persian and of Indic scripts


class Facts(NamedTuple):
    """Labelled statements, one under another."""

    items: list[tuple[str, str]]


class Grid(NamedTuple):
    """A table whose first row is its header and whose first column names the rows."""

    rows: list[list[str]]
    left: Sequence[int] = (0,)  # the columns of words, which are aligned on the left
    caption: str = ""


# A summary is a list of blocks, which a terminal and a web page each lay out in their own way.
Block = Union[str, Facts, Grid]


def printable(text: str) -> str:
    r"""The text with its control codes written out.

    >>> print(printable("red\x1b[31m"))
    red\x1b[31m
    """
    return text if text.isprintable() else "".join(c if _is_text(c) else repr(c)[1:-1] for c in text)


def _is_text(character: str) -> bool:
    """Python counts neither the joiners nor any space but ASCII's as printable."""
    return character.isprintable() or character in JOINERS or unicodedata.category(character) == "Zs"


def quote(text: str) -> str:
    """The text in quotes, with control codes escaped and a long tail cut off."""
    text = text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + "..."
    mark = repr(text)[0]
    return mark + printable(text.replace("\\", "\\\\").replace(mark, "\\" + mark)) + mark


def joined(texts: Sequence[str], most: int = LONGEST_LIST) -> str:
    """The first few texts, and the number of the rest."""
    return ", ".join(texts[:most]) + (f" and {len(texts) - most:,} more" if len(texts) > most else "")


def fitting(texts: Sequence[str], width: int) -> Sequence[str]:
    """The first text, and as many more as fit in so many characters with commas between them."""
    ends = accumulate(len(text) + len(", ") for text in texts)
    return texts[: max(1, sum(end <= width + len(", ") for end in ends))]


def joined_briefly(texts: Sequence[str], most: int = LONGEST_LIST) -> str:
    """As `joined`, but in at most two lines."""
    return joined(texts, len(fitting(texts[:most], BRIEF_LIST)))


def listing(texts: Sequence[str]) -> str:
    """The same, with each text quoted.

    >>> print(listing(["age", "sex"]))
    'age', 'sex'
    """
    return joined(list(map(quote, texts)))


def counted(count: int, noun: str) -> str:
    """A count with its noun.

    >>> counted(1, "row"), counted(1200, "row")
    ('1 row', '1,200 rows')
    """
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def first_notes(notes: list[str], most: int) -> list[str]:
    """At most so many, and then a count of the rest."""
    more = len(notes) - most
    return notes[:most] + ([f"There are {counted(more, 'more such note')}."] if more > 0 else [])


def distinct_terms(names: Sequence[str]) -> list[str]:
    """The names, numbered where one would repeat an earlier one or the intercept's.

    >>> distinct_terms(["intercept", "x^2", "x^2"])
    ['intercept (2)', 'x^2', 'x^2 (2)']
    """
    taken = {"intercept": None}
    for name in names:
        forms = (name if n == 1 else f"{name} ({n})" for n in range(1, len(taken) + 2))
        taken[next(form for form in forms if form not in taken)] = None
    return list(taken)[1:]


def number(value: Optional[float], digits: int = 6) -> str:
    """A number to so many significant digits, or a dash where there is none."""
    return "-" if value is None else f"{value + 0.0:.{digits}g}"


def percent(share: float) -> str:
    """A share in percent. Only a share of 1 is 100%.

    >>> percent(0.8006), percent(0.99999), percent(1.0)
    ('80.1%', '99.9%', '100.0%')
    """
    return f"{share if share > 1.0 - 1e-12 else min(share, 0.999):.1%}"


def as_text(blocks: Sequence[Block]) -> str:
    """Lay blocks out for a terminal, with a blank line between them."""
    paragraphs = []
    for block in blocks:
        if isinstance(block, Grid):
            lines = _wrapped("", block.caption)
            lines += _aligned([list(map(printable, row)) for row in block.rows], block.left)
        elif isinstance(block, Facts):
            indent = max(len(label) for label, _ in block.items) + 2
            lines = [line for label, fact in block.items for line in _wrapped(label.ljust(indent), fact)]
        else:
            lines = _wrapped("", block)
        paragraphs.append("\n".join(lines))
    return "\n\n".join(paragraphs)


def _wrapped(label: str, text: str) -> list[str]:
    indent = " " * len(label)
    return wrap(
        printable(text),
        WIDTH,
        initial_indent=label,
        subsequent_indent=indent,
        break_long_words=False,
        break_on_hyphens=False,
    )


def _aligned(rows: list[list[str]], left: Sequence[int]) -> list[str]:
    widths = [max(map(_columns_taken, column)) for column in zip(*rows)]
    lines = []
    for row in rows:
        gaps = [" " * (width - _columns_taken(cell)) for cell, width in zip(row, widths)]
        cells = [cell + gap if j in left else gap + cell for j, (cell, gap) in enumerate(zip(row, gaps))]
        lines.append("  ".join(cells).rstrip(" "))
    return lines


def _columns_taken(text: str) -> int:
    """On a terminal an East Asian character takes two columns, and an accent or a joiner none."""
    if text.isascii():
        return len(text)
    spacing = [c for c in text if unicodedata.category(c) not in ("Mn", "Me", "Cf")]
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in spacing)
