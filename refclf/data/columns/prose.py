"""Which columns look like prose, and which words does each cell of a text column have?"""

import sys
from collections.abc import Sequence

from ...learn.words import Bag, bag_of_words
from ..sparse import mapped
from .column import Cells, Column
from .features import are_dates

MIN_WORDS = 3
MIN_CAPITALISED_WORDS = 6  # fewer are likelier to be a name or an address than a headline
MIN_PROSE_LEVELS = 100  # fewer phrases are likelier to be a list of choices


def read_bags(cells: Cells) -> Sequence[Bag]:
    """An empty cell has no words, and NA is a word like any other. The rows share each word's string."""
    return mapped(lambda text: tuple(map(sys.intern, bag_of_words(text))), cells.texts())


def is_prose(column: Column, is_used: bool) -> bool:
    """Whether a column that was read as levels has many phrases, and not names, codes or dates."""
    levels = column.levels or []
    if len(levels) < (MIN_PROSE_LEVELS if is_used else 2):
        return False
    some = levels[:: len(levels) // 100 + 1]
    return 3 * sum(map(_is_phrase, some)) >= len(some) and not are_dates(levels)


def _is_phrase(text: str) -> bool:
    words = sum(any(map(str.isalpha, part)) for part in text.split())
    return words >= (MIN_CAPITALISED_WORDS if text.istitle() else MIN_WORDS)
