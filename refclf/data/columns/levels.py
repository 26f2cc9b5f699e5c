"""Which spellings are one level, which are gaps, and in what order do the levels stand?"""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, Optional

from ...errors import InputError
from ...spelling import option
from ...text import listing, quote
from ..cells import DOT_MARKS, MISSING, Key, is_missing, key, tidy
from ..sparse import Sparse, mapped, stored
from ..table import select
from .column import Cells, Variable, Weights

MISSING_LEVEL = "(missing)"
POOLED_LEVEL = "(other)"


def totals(values: Sequence[Any], weights: Weights) -> dict[Any, float]:
    """The number of rows with each value, where a row of weight k counts k times."""
    if type(values) is Sparse:
        listed = totals(values.values, weights and select(weights, values.rows))
        if len(values.rows) < len(values):
            others = (len(values) if weights is None else sum(weights, 0.0)) - sum(listed.values())
            listed[values.default] = listed.get(values.default, 0) + others
        return listed
    if weights is None:
        return dict(Counter(values))
    sums: dict[Any, float] = {}
    for value, weight in zip(values, weights):
        sums[value] = sums.get(value, 0.0) + weight  # NaN is not equal to itself, so it may be new each time
    return sums


def numbered(values: Sequence[Any]) -> list[int]:
    """Each value as a number from 0, in the order in which they are first met."""
    number_of = {value: number for number, value in enumerate(dict.fromkeys(values))}
    return list(map(number_of.__getitem__, values))


def learn_levels(
    cells: Cells, weights: Weights, exact: bool, declared: object
) -> tuple[list[str], Sequence[Optional[str]], list[list[str]]]:
    """The levels, each row's level, and the spellings that were merged.

    Declared levels keep their order. Others are sorted as numbers, or else without regard to case.
    """
    texts = cells.texts()
    if isinstance(declared, list):
        levels = [x for x in dict.fromkeys(map(tidy, declared)) if x and key(x) not in cells.na]
        values = read_levels(texts, levels, exact)
        allowed = {None, *levels}
        if stray := next((value for value in stored(values) if value not in allowed), None):
            problem = f"is not a declared level. Declare it, or change it to one of {listing(levels)}."
            raise cells.error_at(texts[values.index(stray)], problem)
        return levels, values, []
    counts = totals(texts, weights)
    keys = {text: key(text) for text in counts}
    gaps = _gap_marks(set(keys.values()))
    spellings: dict[Key, dict[str, None]] = {}
    # A level takes its commonest spelling. Ties go by the text, so the order of the rows does not matter.
    for text in sorted(counts, key=lambda text: (-counts[text], len(text.strip()), text)):
        if keys[text] not in gaps:
            spellings.setdefault(tidy(text) if exact else keys[text], {})[tidy(text)] = None
    level_of = {spelling: next(iter(group)) for group in spellings.values() for spelling in group}
    values = mapped(lambda text: level_of.get(tidy(text)), texts)
    is_numbers = not any(isinstance(level, str) for level in set(keys.values()) - gaps)
    levels = sorted(set(level_of.values()), key=lambda x: (key(x) if is_numbers else x.casefold(), x))
    merged = [list(group) for group in spellings.values() if len(group) > 1]
    if merged and len(levels) == 1:  # as with the genotypes AA, Aa and aa
        raise InputError(
            f"The values of column {quote(cells.name)} differ only in spelling: {listing(merged[0])}. "
            f"Name it in {option('exact')} to keep them apart, or leave it out."
        )
    return levels, values, merged


def _gap_marks(keys: set[Key]) -> frozenset[str]:
    """The usual marks, less any that stands among codes of its own shape: Namibia's NA, or .c beside .py."""
    words = [level for level in keys - MISSING if isinstance(level, str)] if keys & MISSING else []
    is_answer = "no" in words and len(words) <= 2  # and not Norway
    is_coded = 2 * sum(len(word) == 2 and word.isalpha() for word in words) > len(keys - MISSING)
    codes = ["na"] if (is_coded and not is_answer) or {"emea", "apac", "latam"} & keys else []
    return MISSING.difference(codes, DOT_MARKS if any(word[0] == "." for word in words) else [])


def read_levels(texts: Sequence[str], levels: Iterable[str], exact: bool) -> Sequence[Optional[str]]:
    """The level that each cell spells, or None for a gap. Any other cell stays as it is.

    >>> read_levels(["na", "", "FR", "de"], ["DE", "NA"], exact=False)
    ['NA', None, 'FR', 'DE']
    """
    spelling = tidy if exact else key
    known = {spelling(level): level for level in levels}
    return mapped(lambda text: known.get(spelling(text), None if is_missing(text) else tidy(text)), texts)


def settle_levels(
    variable: Variable, weights: Weights, least: float, given: Optional[str], exact: bool
) -> Variable:
    """Give any gaps a level of their own, pool the rare levels, and put the given reference first."""
    column, names = variable.column, variable.column.levels or []
    gap = read_levels([MISSING_LEVEL], names, exact)[0] or MISSING_LEVEL
    values = variable.values
    values = mapped(lambda level: level or gap, values) if None in stored(values) else values
    found = totals(values, weights)
    counts = {level: found[level] for level in [*names, gap] if level in found}
    reference = None if given is None else read_levels([given], [POOLED_LEVEL, *counts], exact)[0]
    pooled = rare_levels(counts, least, reference)
    level_of = {**dict(zip(counts, counts)), **dict.fromkeys(pooled, POOLED_LEVEL)}
    levels = sorted(dict.fromkeys(level_of.values()), key=lambda x: (x != reference, x == POOLED_LEVEL))
    if given is not None and reference not in levels:
        problem = f"The rows in use have no level {quote(given)} of {quote(column.name)}"
        raise InputError(f"{problem} for {option('reference')}. Give one of {listing(levels)}.")
    other = next((level for level in levels if key(level) == POOLED_LEVEL), None)
    column = column._replace(levels=levels, pooled=pooled or None, fill_level=level_of.get(gap))
    return Variable(column._replace(unseen_level=other), mapped(level_of.get, values) if pooled else values)


def rare_levels(counts: dict[str, float], least: float, reference: Optional[str]) -> list[str]:
    """The levels with under `least` rows, and the next smallest for as long as their pool has too few.

    >>> rare_levels({"a": 9, "b": 5, "c": 1}, 3, None)
    ['b', 'c']
    """
    rare: set[str] = set()
    size = 0.0
    for level in sorted(counts, key=lambda x: (counts[x] >= least, x == reference, counts[x])):
        if counts[level] < least or 0 < size < least or (rare and key(level) == POOLED_LEVEL):
            rare.add(level)
            size += counts[level]
    return [level for level in counts if level in rare]
