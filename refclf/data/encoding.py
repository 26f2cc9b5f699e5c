"""Learn the fills and scalings from the training rows, and turn values into rows of numbers."""

import math
from array import array
from collections.abc import Iterable, Sequence
from itertools import repeat
from operator import truediv
from typing import Any, Optional

from ..errors import InputError
from ..learn.features import polynomial_features
from ..learn.scaling import UNSCALED, range_scaling, rescale, standard_scalings
from ..numerics.vectors import all_finite, dot
from ..spelling import option
from ..text import quote
from .columns.column import Column
from .columns.levels import totals
from .dataset import Dataset
from .table import select
from .terms import Encoding, Term

SCALES = ("standard", "range", "none")
BLOCK_ROWS = 500

Values = Sequence[Any]  # of one column: its numbers, or its levels
Rows = Optional[Sequence[int]]  # positions in the dataset, or None for all


def learn_encoding(dataset: Dataset, rows: Rows = None, scale: str = "standard") -> Encoding:
    """Learn fills and scalings from the given rows of the dataset, or all. Levels come from all of them."""
    weights = dataset.row_weights(rows)
    encoding, values = dataset.encoding, [select(column, rows) for column in dataset.values]
    columns = [_with_fill(c, v, weights) if dataset.fill else c for c, v in zip(encoding.columns, values)]
    values = list(map(filled, values, columns))
    terms = [t for t in encoding.terms if t.level is None and not all(columns[j].binary for j in t.columns)]
    raw = _raw_terms(terms, values)
    _check_finite(terms, raw)
    found = standard_scalings(raw, weights) if scale == "standard" else []
    found = list(map(range_scaling, raw)) if scale == "range" else found
    _check_finite(terms, found)
    by_name = {term.name: scaling for term, scaling in zip(terms, found)}
    scalings = [by_name.get(term.name, UNSCALED) for term in encoding.terms]
    return encoding._replace(columns=columns, scalings=scalings)


def _with_fill(column: Column, values: Values, weights: list[float]) -> Column:
    """Gaps take the mean. Among levels they have their own if training had gaps, and else the commonest."""
    if column.levels is not None:
        counts = totals(values, weights)
        commonest = max(column.levels, key=lambda level: counts.get(level, 0.0))
        return column._replace(fill_level=column.fill_level or commonest)
    present = [row for row, value in enumerate(values) if not math.isnan(value)]
    shares = map(truediv, select(weights, present), repeat(sum(select(weights, present))))
    return column._replace(fill=float(dot(list(shares), select(values, present))))


def _check_finite(terms: list[Term], columns: Iterable[Values]) -> None:
    for term, values in zip(terms, columns):
        if not all_finite(values):
            advice = f"Use other units, or lower {option('degree')}."
            raise InputError(f"The term {quote(term.name)} is too large for a float.", advice)


def encode(dataset: Dataset, encoding: Encoding, rows: Rows = None) -> list[list[float]]:
    """The given rows of the dataset, or all, as numbers."""
    values = (select(column, rows) for column in dataset.values)
    encoded = encode_values(encoding, list(map(filled, values, encoding.columns)))
    if not math.isfinite(sum(map(sum, encoded))):
        _check_finite(encoding.terms, zip(*encoded))
    return encoded


def filled(values: Values, column: Column) -> Values:
    """The values with their gaps filled, if the column has a fill."""
    if column.fill_level is not None:
        return [level or column.fill_level for level in values]
    if column.fill is None or all_finite(values):
        return values
    return array("d", [column.fill if math.isnan(value) else value for value in values])


def encode_values(encoding: Encoding, columns: Sequence[Values]) -> list[list[float]]:
    """Make and scale the terms, and turn them into rows."""
    rows: list[list[float]] = []
    for start in range(0, len(columns[0]), BLOCK_ROWS):
        block = [values[start : start + BLOCK_ROWS] for values in columns]
        # Scaling is lazy, so the floats of a row are made together, and lie side by side in memory.
        rows += map(list, zip(*map(rescale, _raw_terms(encoding.terms, block), encoding.scalings)))
    return rows


def _raw_terms(terms: list[Term], columns: Sequence[Values]) -> list[Values]:
    """The values of each term, before scaling."""
    products = [term.columns for term in terms if len(term.columns) > 1]
    multiplied = (
        zip(*(polynomial_features(list(row), products) for row in zip(*columns))) if products else iter(())
    )

    def values(term: Term) -> Values:
        if term.level is not None:
            return [1.0 if level == term.level else 0.0 for level in columns[term.columns[0]]]
        return columns[term.columns[0]] if len(term.columns) == 1 else next(multiplied)

    return list(map(values, terms))
