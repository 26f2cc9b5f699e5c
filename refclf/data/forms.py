"""The values of a formula's terms: functions and powers of columns, and their products with levels."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import repeat
from operator import mul
from typing import Any

from ..numerics.columns import Entries, column_at, column_of
from ..numerics.vectors import gather
from .columns.column import gaps_in
from .terms import FUNCTIONS, Form, Term


def transformed(values: Sequence[float], form: Form) -> Sequence[float]:
    """function(x) raised to the power, for each x. Where that is no finite real number, it is NaN.

    >>> transformed([4.0, 0.0, -1.0], Form(function="sqrt", power=-1.0))
    [0.5, nan, nan]
    """
    try:
        return _applied(values, form)
    except (ValueError, OverflowError):
        return [_value_or_nan(x, form) for x in values]


def _applied(values: Sequence[float], form: Form) -> list[float]:
    inner = map(FUNCTIONS[form.function], values) if form.function else values
    return list(inner if form.power == 1.0 else map(math.pow, inner, repeat(form.power)))


def _value_or_nan(x: float, form: Form) -> float:
    try:
        return _applied([x], form)[0]
    except (ValueError, OverflowError):
        return math.nan


def undefined(terms: list[Term], columns: Sequence[Sequence[Any]]) -> Iterator[tuple[int, Form, list[int]]]:
    """Each column and form that has no value in some rows, as log(0) has none, with those rows."""
    for j, form in dict.fromkeys(piece for term in terms if term.forms for piece in term.shape):
        if form is not None and form != Form():
            failed = gaps_in(transformed(columns[j], form))
            if rows := [row for row in failed if math.isfinite(columns[j][row])]:  # the others are gaps
                yield j, form, rows


def formed_columns(terms: list[Term], columns: Sequence[Sequence[Any]]) -> Iterator[Entries]:
    """The columns of terms that have one shape. A row is in one of them at most, so they take one pass."""
    shape, height = terms[0].shape, len(columns[0])
    numbers = [transformed(columns[j], form) for j, form in shape if form is not None]
    product = numbers[0] if numbers else [1.0] * height
    for values in numbers[1:]:
        product = list(map(mul, product, values))
    factors = [columns[j] for j, form in shape if form is None]
    if not factors:
        yield from repeat(column_of(product), len(terms))
        return
    rows_of = defaultdict(list)
    for row, levels in enumerate(zip(*factors)):
        rows_of[levels].append(row)
    for term in terms:
        rows = rows_of[tuple(form.level for _, form in term.pieces if form.level is not None)]
        yield column_at(rows, gather(rows)(product), height)
