"""Learn the fills and scalings from the training rows, and turn values into rows of numbers."""

import math
from array import array
from collections.abc import Iterator, Sequence
from itertools import repeat
from operator import sub, truediv
from typing import Any, Optional

from ..errors import InputError
from ..learn.scaling import UNSCALED, Scaling, is_indicator, range_scaling, standard_scaling
from ..numerics.vectors import dot
from ..spelling import option
from ..text import quote
from .columns.column import Column, all_finite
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
    weights = list(select(dataset.weights or [1.0] * len(dataset.labels), rows))
    encoding, values = dataset.encoding, [select(column, rows) for column in dataset.values]
    columns = [_with_fill(c, v, weights) if dataset.fill else c for c, v in zip(encoding.columns, values)]
    values = list(map(filled, values, columns))
    scalings = [
        UNSCALED
        if term.level is not None or all(columns[j].binary for j in term.columns)
        else _scaling(term.name, list(_raw_term(term, values)), dataset.weights and weights, scale)
        for term in encoding.terms
    ]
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


def _scaling(term: str, values: list[float], weights: Optional[list[float]], scale: str) -> Scaling:
    if not all_finite(values):
        raise _overflow(term)
    if scale == "none":
        return UNSCALED
    if scale == "range":
        return range_scaling(values)
    scaling = standard_scaling(values, weights) if weights else unweighted_scaling(values)
    if not all_finite(scaling):
        raise _overflow(term)
    return scaling


def unweighted_scaling(values: list[float]) -> Scaling:
    """`standard_scaling` when every weight is 1, ten times faster: the deviation is a distance over √n.

    >>> unweighted_scaling([2.0, 2.0, 6.0, 6.0])
    Scaling(centre=4.0, spread=2.0)
    """
    count = len(values)
    mean = sum(values) / count
    deviation = math.dist(values, [mean] * count) / math.sqrt(count)
    if 1e-9 * abs(mean) < deviation < math.inf and not is_indicator(values):
        return Scaling(mean, deviation)
    return standard_scaling(values, [1.0] * count)  # constant, huge, or only 0 and 1


def _overflow(term: str) -> InputError:
    return InputError(
        f"The term {quote(term)} is too large for a float. Use other units, or lower {option('degree')}."
    )


def encode(dataset: Dataset, encoding: Encoding, rows: Rows = None) -> list[list[float]]:
    """The given rows of the dataset, or all, as numbers."""
    values = (select(column, rows) for column in dataset.values)
    encoded = encode_values(encoding, list(map(filled, values, encoding.columns)))
    if not math.isfinite(sum(map(sum, encoded))):
        for term, numbers in zip(encoding.terms, zip(*encoded)):
            if not all_finite(numbers):
                raise _overflow(term.name)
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
        terms = map(_rescaled, map(_raw_term, encoding.terms, repeat(block)), encoding.scalings)
        rows += map(list, zip(*terms))
    return rows


def _rescaled(values: Values, scaling: Scaling) -> Iterator[float]:
    """`rescale`, but lazy. The floats of a row are then made together, and lie side by side in memory."""
    if scaling == UNSCALED:
        return iter(values)
    return map(truediv, map(sub, values, repeat(scaling.centre)), repeat(scaling.spread))


def _raw_term(term: Term, columns: Sequence[Values]) -> Values:
    factors, wanted = [columns[j] for j in term.columns], term.level
    if wanted is not None:
        return [1.0 if level == wanted else 0.0 for level in factors[0]]
    return factors[0] if len(factors) == 1 else array("d", map(math.prod, zip(*factors)))
