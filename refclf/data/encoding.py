"""Learn an encoding from a dataset, and apply it to make rows of numbers."""

import math
from array import array
from collections.abc import Iterator, Sequence
from itertools import repeat
from operator import mul, sub, truediv
from typing import NamedTuple, Optional

from ..errors import InputError
from ..learn.scaling import UNSCALED, Scaling, is_indicator, range_scaling, standard_scaling
from ..numerics.vectors import dot
from ..text import quote
from .dataset import Dataset
from .levels import totals
from .numeric import PLAIN, all_finite
from .recipe import Column, Encoding, check_term_count, product_terms
from .table import select
from .variables import Categorical, Numeric, Variable

SCALES = ("standard", "range", "none")
BLOCK_ROWS = 500

# A column's values, or for a categorical column the positions of its levels.
Values = Sequence[float]


def learn_encoding(
    dataset: Dataset, rows: Optional[Sequence[int]] = None, *, scale: str = "standard", degree: int = 1
) -> Encoding:
    """Learn fills and scalings from the given rows of the dataset, or all. Levels come from all of them."""
    if scale not in SCALES:
        raise InputError(f"--scale must be standard, range or none, not {quote(str(scale))}.")
    weights = list(select(dataset.weights or [1.0] * len(dataset.labels), rows))
    if not weights:
        raise InputError("There are no rows to learn from. Hold out fewer of them.")
    origin = dataset.origin
    encoding = Encoding(
        format=origin.format,
        has_header=origin.has_header,
        width=origin.width,
        index_base=origin.index_base,
        target=dataset.target,
        target_position=origin.target_position,
        classes=dataset.classes,
        columns=[_describe(v, rows, weights, dataset.missing == "fill") for v in dataset.variables],
        degree=degree,
        scalings=[],
    )
    check_term_count(encoding, len(dataset.labels))
    terms = _raw_terms(encoding, _values(dataset, encoding, rows))
    for (values, is_binary), name in zip(terms, encoding.terms):
        encoding.scalings.append(
            UNSCALED if is_binary else _scaling(name, list(values), dataset.weights and weights, scale)
        )
    return encoding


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


def _describe(variable: Variable, rows: Optional[Sequence[int]], weights: list[float], fill: bool) -> Column:
    if isinstance(variable, Categorical):
        return Column(variable.name, variable.position, variable.categories.levels, variable.pooled or None)
    return Column(
        variable.name,
        variable.position,
        fill=_mean(select(variable.values, rows), weights) if fill else None,
        binary=_is_binary(variable),
        style=None if variable.style == PLAIN else variable.style,
    )


def _is_binary(variable: Numeric) -> bool:
    return all(value == 0.0 or value == 1.0 or math.isnan(value) for value in variable.values)


def _mean(values: Values, weights: list[float]) -> float:
    """The weighted mean of the values that are present. With none, any constant serves, so it is 0."""
    present = [row for row, value in enumerate(values) if not math.isnan(value)]
    total = sum(select(weights, present))
    return float(dot([weights[row] / total for row in present], select(values, present)))


def _overflow(term: str) -> InputError:
    return InputError(
        f"The term {quote(term)} is too large for a float. Use smaller units or a lower --degree."
    )


def encode(dataset: Dataset, encoding: Encoding, rows: Optional[Sequence[int]] = None) -> list[list[float]]:
    """The given rows of the dataset, or all, as numbers."""
    encoded = encode_values(encoding, _values(dataset, encoding, rows))
    if not math.isfinite(sum(map(sum, encoded))):
        for name, values in zip(encoding.terms, zip(*encoded)):
            if not all_finite(values):
                raise _overflow(name)
    return encoded


def _values(dataset: Dataset, encoding: Encoding, rows: Optional[Sequence[int]]) -> list[Values]:
    return [
        filled(select(v.values, rows), column) if isinstance(v, Numeric) else select(v.categories.codes, rows)
        for v, column in zip(dataset.variables, encoding.columns)
    ]


def filled(values: Values, column: Column) -> Values:
    """The numbers with their gaps filled, if the column has a fill."""
    if column.fill is None or all_finite(values):
        return values
    return array("d", [column.fill if math.isnan(value) else value for value in values])


def encode_values(encoding: Encoding, columns: list[Values]) -> list[list[float]]:
    """Expand and scale the columns, and turn them into rows."""
    rows: list[list[float]] = []
    for start in range(0, len(columns[0]), BLOCK_ROWS):
        block = [values[start : start + BLOCK_ROWS] for values in columns]
        terms = [
            values if scaling == UNSCALED else _rescaled(values, scaling)
            for (values, _), scaling in zip(_raw_terms(encoding, block), encoding.scalings)
        ]
        rows += map(list, zip(*terms))
    return rows


def _rescaled(values: Values, scaling: Scaling) -> Iterator[float]:
    """`rescale`, but lazy. The floats of a row are then made together, and lie side by side in memory."""
    return map(truediv, map(sub, values, repeat(scaling.centre)), repeat(scaling.spread))


def _raw_terms(encoding: Encoding, columns: list[Values]) -> Iterator[tuple[Values, bool]]:
    """The values of each term before scaling, and whether they are only 0 and 1 apart from fills."""
    for column, values in zip(encoding.columns, columns):
        if column.levels is None:
            yield values, column.binary
        else:
            for level in range(1, len(column.levels)):
                yield [1.0 if code == level else 0.0 for code in values], True
    made: dict[tuple[int, ...], Values] = {(j,): values for j, values in enumerate(columns)}
    for product in map(tuple, product_terms(encoding)):
        values = array("d", map(mul, made[product[:-1]], columns[product[-1]]))
        made[product] = values
        yield values, all(encoding.columns[j].binary for j in product)


class OneClassLevel(NamedTuple):
    column: str
    level: str
    count: int  # type: ignore[assignment]  # of rows; it hides tuple.count, which nothing needs
    label: str


def one_class_levels(dataset: Dataset, rows: Optional[Sequence[int]] = None) -> list[OneClassLevel]:
    """The levels, and the values of 0/1 columns, whose rows all have one class. Each separates the data."""
    labels = select(dataset.labels, rows)
    weights = dataset.weights and select(dataset.weights, rows)
    found = []
    for variable in dataset.variables:
        codes: Values
        if isinstance(variable, Categorical):
            levels, codes = variable.categories.levels, select(variable.categories.codes, rows)
        elif _is_binary(variable):
            levels, codes = ["0", "1"], select(variable.values, rows)
        else:
            continue
        counts = totals(codes, weights)
        classes_of: dict[float, list[int]] = {}
        for value, label in set(zip(codes, labels)):
            classes_of.setdefault(value, []).append(label)
        for code, level in enumerate(levels):
            if len(classes_of.get(code, [])) == 1:
                name = dataset.classes[classes_of[code][0]]
                found.append(OneClassLevel(variable.name, level, max(1, round(counts[code])), name))
    return found
