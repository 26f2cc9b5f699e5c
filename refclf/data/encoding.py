"""The recipe that turns a table's cells into rows of numbers: learned once, saved, and applied to new rows.

A term is one encoded column. A numeric column gives one, and a categorical column gives a 0/1 term for each
level but its first. The products of numeric columns, if any, come after those. Each term is then scaled.
"""

import math
from array import array
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import mul
from typing import NamedTuple, Optional

from .. import limits
from ..errors import InputError, LimitError
from ..learn.features import polynomial_terms
from ..learn.scaling import UNSCALED, Scaling, is_indicator, range_scaling, rescale, standard_scaling
from ..numerics.vectors import dot
from .cells import key
from .dataset import Dataset
from .levels import POOLED_LEVEL, totals
from .messages import check_size, quote
from .numeric import PLAIN, NumberStyle, all_finite
from .table import select
from .variables import Categorical, Numeric, Variable

SCALES = ("standard", "range", "none")

# A column's values, or for a categorical column the positions of its levels.
Values = Sequence[float]


class Column(NamedTuple):
    """A column of the file that the model uses. It is categorical if it has levels."""

    name: str
    position: int  # in the training file, from 1
    levels: Optional[list[str]] = None  # the reference first
    pooled: Optional[list[str]] = None  # rare levels, which count as the level "(other)"
    fill: Optional[float] = None  # what a missing number becomes
    binary: bool = False  # a numeric column of only 0 and 1
    style: Optional[NumberStyle] = None  # None for plain numbers


class Encoding(NamedTuple):
    format: str  # of the training file: "csv" or "libsvm"
    has_header: bool
    width: int  # its number of columns, with the target
    index_base: int  # the LIBSVM index of its first column
    target: str
    target_position: int
    classes: list[str]
    columns: list[Column]
    degree: int
    scalings: list[Scaling]  # one for each term

    @property
    def terms(self) -> list[str]:
        """The names of the encoded columns, such as `age`, `sex=male` and `age^2`."""
        names = []
        for column in self.columns:
            if column.levels is None:
                names.append(column.name)
            else:
                names += [f"{column.name}={level}" for level in column.levels[1:]]
        for product in _products(self):
            powers = [(self.columns[j].name, len(list(run))) for j, run in groupby(product)]
            names.append("*".join(name if power == 1 else f"{name}^{power}" for name, power in powers))
        return names


def _products(encoding: Encoding) -> list[list[int]]:
    """The terms of degree 2 and up, each as the positions in `encoding.columns` of its factors."""
    columns = encoding.columns
    numeric = [j for j, column in enumerate(columns) if column.levels is None]
    terms = polynomial_terms(len(numeric), encoding.degree)[len(numeric) :]
    products = [[numeric[k] for k in term] for term in terms]
    # The square of a 0/1 column is the column itself.
    return [p for p in products if not any(j == k and columns[j].binary for j, k in zip(p, p[1:]))]


def indicator_terms(encoding: Encoding) -> list[bool]:
    """For each term, whether it stands for a level of a categorical column."""
    flags: list[bool] = []
    for column in encoding.columns:
        flags += [False] if column.levels is None else [True] * (len(column.levels) - 1)
    return flags + [False] * len(_products(encoding))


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
        scaling = UNSCALED
        if not is_binary:
            values = list(values)
            if scale != "none":
                scaling = standard_scaling(values, weights) if scale == "standard" else range_scaling(values)
            if not (all_finite(values) and all_finite(scaling)):
                raise _overflow(name)
        encoding.scalings.append(scaling)
    return encoding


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
    values = variable.values
    return is_indicator(values[:10] if all_finite(values[:10]) else []) and all(
        value in (0.0, 1.0) or math.isnan(value) for value in set(values)
    )


def _mean(values: Values, weights: list[float]) -> float:
    """The weighted mean of the values that are present. With none, any constant serves, so it is 0."""
    present = [row for row, value in enumerate(values) if not math.isnan(value)]
    total = sum(select(weights, present))
    return float(dot([weights[row] / total for row in present], select(values, present)))


def _overflow(term: str) -> InputError:
    return InputError(
        f"The term {quote(term)} is too large for a float. Use smaller units or a lower --degree."
    )


def check_term_count(encoding: Encoding, rows: int, remedy: str = "") -> None:
    """Refuse an encoding that would be past the limits, by counting its terms without listing them."""
    degree = encoding.degree
    if not isinstance(degree, int) or degree < 1:
        raise InputError(f"--degree must be a whole number, 1 or more, not {quote(str(degree))}.")
    if degree > limits.DEGREE:
        raise LimitError(f"--degree is past the limit of {limits.DEGREE}. Lower it, or use a kernel.")
    levels = {column.name: len(column.levels) - 1 for column in encoding.columns if column.levels is not None}
    numeric = len(encoding.columns) - len(levels)
    if degree > 1 and not numeric:
        raise InputError("--degree multiplies numeric columns, and this fit has none. Leave it out.")
    polynomial = math.comb(numeric + degree, degree) - 1
    if sum(levels.values()) > polynomial:
        widest = quote(max(levels, key=levels.__getitem__))
        remedy = remedy or f"Pool rare levels with --min-level, or --ignore {widest}, which has the most."
    else:
        remedy = remedy or (
            "Lower --degree, or use a kernel." if degree > 1 else "Use fewer rows or columns."
        )
    check_size("Encoding would make", rows, polynomial + sum(levels.values()), remedy)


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
    terms = [
        values if scaling == UNSCALED else array("d", rescale(values, scaling))
        for (values, _), scaling in zip(_raw_terms(encoding, columns), encoding.scalings)
    ]
    # Floats come out of the arrays row by row, so each row lies together in memory for the solver.
    return list(map(list, zip(*terms)))


def _raw_terms(encoding: Encoding, columns: list[Values]) -> Iterator[tuple[Values, bool]]:
    """The values of each term before scaling, and whether they are only 0 and 1 apart from fills."""
    for column, values in zip(encoding.columns, columns):
        if column.levels is None:
            yield values, column.binary
        else:
            for level in range(1, len(column.levels)):
                yield [1.0 if code == level else 0.0 for code in values], True
    for product in _products(encoding):
        values = columns[product[0]]
        for j in product[1:]:
            values = array("d", map(mul, values, columns[j]))
        yield values, all(encoding.columns[j].binary for j in product)


def check_encoding(encoding: Encoding) -> None:
    """Raise InputError unless the parts of a loaded encoding fit together."""
    columns, classes = encoding.columns, encoding.classes
    positions = [encoding.target_position, *(column.position for column in columns)]
    names = [encoding.target, *(column.name for column in columns)]
    _require(encoding.format in ("csv", "libsvm"), "the format must be csv or libsvm")
    _require(encoding.index_base in (0, 1), "the index base must be 0 or 1")
    _require(2 <= encoding.width <= limits.COLUMNS + 2, f"the width must be 2 to {limits.COLUMNS:,}")
    _require(2 <= len(classes) <= limits.CLASSES, f"there must be 2 to {limits.CLASSES:,} classes")
    _require(_are_distinct(classes), "the classes must differ")
    _require(bool(columns) and _are_distinct(names), "there must be columns, with different names")
    _require(len(set(positions)) == len(positions), "the columns must have different positions")
    _require(all(1 <= position <= encoding.width for position in positions), "a position is past the width")
    for column in columns:
        _check_column(column)
    check_term_count(encoding, 1)
    _require(len(encoding.scalings) == len(encoding.terms), "there must be one scaling for each term")
    usable = all(all_finite(scaling) and scaling.spread > 0 for scaling in encoding.scalings)
    _require(usable, "each scaling must be finite, with a spread above 0")


def _check_column(column: Column) -> None:
    name, levels = quote(column.name), column.levels
    _require(levels is None or (len(levels) > 1 and _are_distinct(levels)), f"{name} needs distinct levels")
    _require(not column.pooled or POOLED_LEVEL in (levels or []), f"{name} needs the level {POOLED_LEVEL}")
    _require(column.fill is None or math.isfinite(column.fill), f"the fill of {name} must be finite")
    _require((column.style or PLAIN).decimal_mark in (".", ","), f"{name} has an unknown decimal mark")


def _are_distinct(texts: list[str]) -> bool:
    return len(set(map(key, texts))) == len(texts)


def _require(holds: bool, rule: str) -> None:
    if not holds:
        raise InputError(f"The model's encoding is damaged: {rule}. Fit the model again.")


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
