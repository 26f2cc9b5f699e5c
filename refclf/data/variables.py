"""Decide what a column is: numbers, categories, or of no use to a model."""

import math
import re
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple, Optional, Union

from ..errors import InputError
from ..text import listing, quote
from .cells import is_date, is_missing, looks_numeric
from .levels import GAP, MISSING_LEVEL, POOLED_LEVEL, Categories, find_level, recode, totals, without_unused
from .numeric import NUMERIC_SHARE, NumberStyle, gaps_in
from .table import Table, select

Weights = Optional[Sequence[float]]

CONSTANT = "constant"
MOSTLY_MISSING = "over half missing"
MANY_LEVELS = 20
IDENTIFIERS = (
    "index|idx|no|nr|sno|uid|identifier|unnamed|row|obs|"
    "(row|record|case|obs|observation|serial|customer|user|patient|passenger)(id|no|num|number|names?|index)"
)


class Numeric(NamedTuple):
    name: str
    position: int  # in the table, from 1
    values: Sequence[float]  # NaN in a gap
    style: NumberStyle


class Categorical(NamedTuple):
    name: str
    position: int
    categories: Categories  # the first level is the reference
    pooled: list[str]  # the rare levels that now count as POOLED_LEVEL


Variable = Union[Numeric, Categorical]


def gaps_of(variable: Variable) -> list[int]:
    """The positions of the rows that have no value."""
    if isinstance(variable, Numeric):
        return gaps_in(variable.values)
    return [row for row, code in enumerate(variable.categories.codes) if code == GAP]


def keep_rows(variable: Variable, rows: Sequence[int]) -> Variable:
    if isinstance(variable, Numeric):
        return variable._replace(values=select(variable.values, rows))
    levels, codes = variable.categories
    return variable._replace(categories=without_unused(Categories(levels, select(codes, rows))))


def is_over_half(rows: Sequence[int], row_count: int, weights: Weights) -> bool:
    """Whether these rows are more than half of all, where a row of weight k counts k times."""
    if weights is None:
        return 2 * len(rows) > row_count
    return 2 * sum(select(weights, rows)) > sum(weights)


def is_mostly_missing(cells: Sequence[str], weights: Weights) -> bool:
    gaps = [row for row, cell in enumerate(cells) if is_missing(cell)]
    return is_over_half(gaps, len(cells), weights)


def is_constant(variable: Variable) -> bool:
    if isinstance(variable, Categorical):
        return len(variable.categories.levels) < 2
    present = (value for value in variable.values if not math.isnan(value))
    first = next(present, None)
    return all(value == first for value in present)


def reason_to_leave_out(variable: Variable, table: Table, weights: Weights, fill: bool) -> Optional[str]:
    """Why a model should not use this column unless the user asks for it, or None."""
    gaps = gaps_of(variable)
    row_count = len(variable.values if isinstance(variable, Numeric) else variable.categories.codes)
    if is_over_half(gaps, row_count, weights):
        return MOSTLY_MISSING
    if isinstance(variable, Numeric):
        if table.header and _is_identifier(table.header[variable.position - 1], variable.values):
            return "a row number or identifier"
        return CONSTANT if is_constant(variable) else None
    if is_constant(variable) and not (fill and gaps):
        return CONSTANT
    return _reason_against_text(variable.categories, row_count - len(gaps), weights)


def _reason_against_text(categories: Categories, filled: int, weights: Weights) -> Optional[str]:
    levels, codes = categories
    some = levels[:: len(levels) // 100 + 1]
    if sum(map(is_date, some)) >= NUMERIC_SHARE * len(some):
        return "dates"
    # A short table of counts stands for many rows. A long list of names is no better for having weights.
    copies = float(filled)
    if weights is not None and len(levels) <= MANY_LEVELS:
        copies = sum(max(weight, 1.0) for weight, code in zip(weights, codes) if code != GAP)
    if 2 * len(levels) > copies:
        return f"text with {len(levels):,} distinct values in {filled:,} cells"
    return None


def words_among_numbers(levels: list[str]) -> list[str]:
    """The one or two levels, such as - or None, that keep a column from being numeric. Else nothing."""
    words = list(islice((level for level in levels if not looks_numeric(level)), 3))
    return words if len(words) <= 2 < len(levels) - len(words) else []


def _is_identifier(header_cell: str, values: Sequence[float]) -> bool:
    if not names_an_identifier(header_cell):
        return False
    present = [value for value in values if not math.isnan(value)]
    return all(value.is_integer() for value in present) and len(set(present)) == len(present)


def names_an_identifier(name: str) -> bool:
    """Whether a header cell is blank, or of the kind that heads row numbers.

    >>> [names_an_identifier(name) for name in ("", "row.names", "PassengerId", "user_id", "paid", "acid")]
    [True, True, True, True, False, False]
    """
    words = [word.lower() for word in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", name)]
    if not words:
        return name.strip() in ("", "#", "№")
    return "id" in (words[0], words[-1]) or re.fullmatch(IDENTIFIERS, "".join(words)) is not None


def with_missing_level(variable: Categorical) -> Categorical:
    """Give the gaps a level of their own, after the others."""
    levels, codes = variable.categories
    code = find_level(levels, MISSING_LEVEL)
    if code is None:
        code, levels = len(levels), [*levels, MISSING_LEVEL]
    return variable._replace(categories=Categories(levels, [code if c == GAP else c for c in codes]))


def pool(variable: Categorical, min_level: float, weights: Weights) -> Categorical:
    """Merge the levels that have fewer than `min_level` rows into one, after the others."""
    levels, codes = variable.categories
    counts = totals(codes, weights)
    rare = [level for code, level in enumerate(levels) if counts[code] < min_level]
    if not rare:
        return variable
    own = find_level(levels, POOLED_LEVEL)
    common = [level for code, level in enumerate(levels) if counts[code] >= min_level and code != own]
    merged = recode(variable.categories, [*common, POOLED_LEVEL], others=len(common))
    return variable._replace(categories=merged, pooled=rare)


def with_reference(variable: Categorical, level: str) -> Categorical:
    """Put this level first, so that the others are measured against it."""
    levels = variable.categories.levels
    code = find_level(levels, level)
    if code is None:
        raise InputError(
            f"--reference: the rows in use have no level {quote(level)} of {quote(variable.name)}. "
            f"Give one of {listing(levels)}."
        )
    reordered = [levels[code], *levels[:code], *levels[code + 1 :]]
    return variable._replace(categories=recode(variable.categories, reordered))
