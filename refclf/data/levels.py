"""Read a column of categories: its levels, and for each row the position of its level."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Optional, TypeVar

from .cells import MISSING, Key, key, tidy

T = TypeVar("T")

GAP = -1  # the code of a missing cell
UNSEEN = -2  # the code of a level that training never saw
MISSING_LEVEL = "(missing)"
POOLED_LEVEL = "(other)"


class Categories(NamedTuple):
    levels: list[str]
    codes: Sequence[int]


def totals(values: Sequence[T], weights: Optional[Sequence[float]]) -> dict[T, float]:
    """The number of rows with each value, where a row of weight k counts k times."""
    if weights is None:
        return dict(Counter(values))
    sums: dict[T, float] = {}
    for value, weight in zip(values, weights):
        sums[value] = sums.get(value, 0.0) + weight
    return sums


def learn_categories(cells: Sequence[str], weights: Optional[Sequence[float]]) -> Categories:
    """Merge the spellings of each level, and sort the levels.

    >>> learn_categories(["Yes", "No", "yes ", "?", "Yes"], None)
    Categories(levels=['No', 'Yes'], codes=[1, 0, 1, -1, 1])
    """
    counts = totals(cells, weights)
    keys = {cell: key(cell) for cell in counts}
    gaps = MISSING - {"na"} if _na_is_a_code(set(keys.values())) else MISSING
    names: dict[Key, str] = {}
    # A level takes its commonest spelling. Ties go by the text, so the order of the rows does not matter.
    for cell in sorted(counts, key=lambda cell: (-counts[cell], len(cell.strip()), cell)):
        if keys[cell] not in gaps and keys[cell] not in names:
            names[keys[cell]] = tidy(cell)
    order = _sorted_keys(names)
    code_of_key = {level: code for code, level in enumerate(order)}
    code_of_cell = {cell: code_of_key.get(level, GAP) for cell, level in keys.items()}
    return Categories([names[level] for level in order], list(map(code_of_cell.__getitem__, cells)))


def _sorted_keys(names: dict[Key, str]) -> list[Key]:
    """As numbers if all are numbers, else by the code points of their names."""
    if any(isinstance(level, str) for level in names):
        return sorted(names, key=names.__getitem__)
    return sorted(names)


def _na_is_a_code(keys: set[Key]) -> bool:
    """Whether NA stands among codes, where it is Namibia, North America or sodium and not a gap."""
    if "na" not in keys:
        return False
    others = keys - MISSING
    if others & {"emea", "apac", "latam"}:
        return True
    if "no" in others and len(others) <= 2:  # the answer, not Norway
        return False
    return 2 * sum(isinstance(k, str) and len(k) == 2 and k.isalpha() for k in others) > len(others)


def without_unused(categories: Categories) -> Categories:
    """The same rows, without the levels that none of them has."""
    levels, codes = categories
    used = set(codes) - {GAP}
    if len(used) == len(levels):
        return categories
    names = {key(levels[code]): levels[code] for code in used}
    return recode(categories, [names[level] for level in _sorted_keys(names)])


def recode(categories: Categories, levels: list[str], others: int = GAP) -> Categories:
    """The same rows under a new list of levels. A level that is not in it gets the code `others`."""
    position = {level: code for code, level in enumerate(levels)}
    new_code = {code: position.get(level, others) for code, level in enumerate(categories.levels)}
    new_code[GAP] = GAP
    return Categories(levels, list(map(new_code.__getitem__, categories.codes)))


def find_level(levels: Sequence[str], text: str) -> Optional[int]:
    """The position of the level that this text spells."""
    return next((code for code, level in enumerate(levels) if key(level) == key(text)), None)


def read_codes(cells: Sequence[str], levels: list[str], pooled: Iterable[str] = ()) -> list[int]:
    """The code of each cell of new rows, GAP or UNSEEN. Each depends on its own cell alone.

    >>> read_codes(["na", "", "FR", "de"], ["DE", "NA"])
    [1, -1, -2, 0]
    """
    known = {key(level): code for code, level in enumerate(levels)}
    known.update((key(level), known[POOLED_LEVEL]) for level in pooled)
    gap = known.get(MISSING_LEVEL, GAP)
    keys = {cell: key(cell) for cell in set(cells)}
    code_of = {cell: known.get(level, gap if level in MISSING else UNSEEN) for cell, level in keys.items()}
    return list(map(code_of.__getitem__, cells))
