"""Learn the fills, words and scalings from the training rows, and turn values into a matrix of numbers."""

import math
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, repeat
from operator import truediv
from typing import Any, Optional

from .. import limits
from ..errors import InputError
from ..learn.features import polynomial_features
from ..learn.scaling import UNSCALED, Scaling, auto_scalings, range_scaling, rescale, with_zeros_merged
from ..learn.words import vocabulary, word_columns
from ..numerics.columns import Columns, Entries, column_at, column_of, expanded
from ..numerics.vectors import all_finite, dot
from ..spelling import option
from ..text import quote
from .columns.column import Column, Weights
from .columns.levels import totals
from .dataset import Dataset
from .forms import formed_columns
from .sparse import Sparse, mapped, rows_where, stored
from .table import select
from .terms import Encoding, Term, check_vocabularies, with_words

SCALES = ("auto", "standard", "range", "none")

Values = Sequence[Any]  # of one column: its numbers, its levels or its bags of words
Rows = Optional[Sequence[int]]  # positions in the dataset, or None for all


def learn_encoding(dataset: Dataset, rows: Rows = None, scale: str = "auto") -> Encoding:
    """Learn fills, words and scalings from the given rows, or all. Levels come from all the rows."""
    weights = dataset.row_weights(rows)
    encoding, values = dataset.encoding, [select(column, rows) for column in dataset.values]
    columns = encoding.columns
    if vocabularies := {j: vocabulary(values[j], weights) for j, column in enumerate(columns) if column.text}:
        encoding = encoding._replace(terms=with_words(encoding, vocabularies))
        if not encoding.terms:  # with other terms, a fold can do without words
            check_vocabularies(encoding)
    if dataset.fill:
        columns = [_with_fill(c, cells, dataset.weights and weights) for c, cells in zip(columns, values)]
    terms = [term for term in encoding.terms if term.level is None and term.measurements(columns)]
    found: list[Scaling] = []
    if scale != "none":
        raw = list(_raw_terms(terms, columns, list(map(filled, values, columns))))
        _check_finite(terms, (column.values for column in raw))
        if scale == "range":
            total = sum(weights)
            found = [range_scaling(with_zeros_merged(column, weights, total)[0]) for column in raw]
        else:
            found = auto_scalings(Columns(len(weights), raw), weights, dataset.is_sparse and scale == "auto")
            if scale == "auto" and (slopes := [k for k, term in enumerate(terms) if term.is_slope_of_level]):
                matrix = Columns(len(weights), [raw[k] for k in slopes])  # mostly zeros, as in a sparse file
                for k, scaling in zip(slopes, auto_scalings(matrix, weights, is_sparse=True)):
                    found[k] = scaling
        _check_finite(terms, found)
    by_name = {term.name: scaling for term, scaling in zip(terms, found)}
    scalings = [by_name.get(term.name, UNSCALED) for term in encoding.terms]
    return encoding._replace(columns=columns, scalings=scalings)


def _with_fill(column: Column, values: Values, weights: Weights) -> Column:
    """Gaps take the mean. Among levels they have their own if training had gaps, and else the commonest."""
    if column.text:
        return column
    if column.levels is not None:
        counts = totals(values, weights)
        commonest = max(column.levels, key=lambda level: counts.get(level, 0.0))
        return column._replace(fill_level=column.fill_level or commonest)
    if type(values) is Sparse:  # one row for each distinct value
        values, weights = zip(*totals(values, weights).items())
    present = rows_where(math.isfinite, values)
    sizes = select(weights, present) if weights else [1.0] * len(present)
    shares = list(map(truediv, sizes, repeat(sum(sizes))))
    return column._replace(fill=float(dot(shares, select(values, present))))


def _check_finite(terms: list[Term], columns: Iterable[Values]) -> None:
    for term, values in zip(terms, columns):
        if not all_finite(values):
            advice = f"Use other units, or lower {'its power' if term.forms else option('degree')}."
            raise InputError(f"The term {quote(term.name)} is too large for a float.", advice)


def encode(dataset: Dataset, encoding: Encoding, rows: Rows = None) -> Columns:
    """The given rows of the dataset, or all, as numbers."""
    values = (select(column, rows) for column in dataset.values)
    matrix = encode_values(
        encoding, list(map(filled, values, encoding.columns)), len(select(dataset.labels, rows))
    )
    _check_finite(encoding.terms, (column.values for column in matrix.entries))
    return matrix


def filled(values: Values, column: Column) -> Values:
    """The values with their gaps filled, if the column has a fill."""
    if column.fill_level is not None:
        return mapped(lambda level: level or column.fill_level, values)
    if column.fill is None or all_finite(stored(values)):
        return values
    if type(values) is Sparse:
        default, *listed = filled([values.default, *values.values], column)
        return Sparse(len(values), values.rows, listed, default)
    return array("d", [column.fill if math.isnan(value) else value for value in values])


def encode_values(encoding: Encoding, columns: Sequence[Values], height: int) -> Columns:
    """Make the terms, and scale them."""
    raw = list(_raw_terms(encoding.terms, encoding.columns, columns))
    sizes = (height if centre else len(rows) for (rows, _), (centre, _) in zip(raw, encoding.scalings))
    advice = f"Use fewer rows; or fit with {option('scale', 'auto')}, which keeps the zeros of sparse data."
    limits.check_sparse_size("Encoding would make", sum(sizes), len(raw), advice)
    for j, scaling in enumerate(encoding.scalings):
        if scaling != UNSCALED:
            raw[j] = _scaled(raw[j], scaling, height)
    return Columns(height, raw)


def _scaled(column: Entries, scaling: Scaling, height: int) -> Entries:
    if scaling.centre == 0.0 and len(column.rows) < height:
        return column_at(column.rows, list(rescale(column.values, scaling)), height)
    return column_of(list(rescale(expanded(column, height), scaling)))


def _raw_terms(terms: list[Term], kinds: list[Column], columns: Sequence[Values]) -> Iterator[Entries]:
    """Each term's column, unscaled. The terms of a factor or a text stand together, and take one pass."""
    height = len(columns[0]) if columns else 0
    every_row = list(range(height))  # the factors share these objects, which saves most of their memory
    products = _products([term.columns for term in terms if term.columns[1:] and not term.forms], columns)
    for (multiplied, shape), group in groupby(terms, key=lambda t: (t.columns, t.forms and t.shape)):
        if shape:
            yield from formed_columns(list(group), columns)
            continue
        levels = [term.level for term in group]
        values = next(products) if multiplied[1:] else columns[multiplied[0]]
        if kinds[multiplied[0]].text:
            yield from word_columns(values, list(map(str, levels))).entries
            continue
        rows: Sequence[int] = every_row
        is_numeric = None in levels
        if type(values) is Sparse and (values.default == 0 if is_numeric else values.default not in levels):
            rows, values = values.rows, values.values  # its default makes only zeros
        if is_numeric:
            yield column_of(values) if rows is every_row else column_at(rows, values, height)
        else:
            rows_of = defaultdict(list)
            for row, level in zip(rows, values):
                rows_of[level].append(row)
            yield from (column_at(rows_of[level], [1.0] * len(rows_of[level]), height) for level in levels)


def _products(products: list[list[int]], columns: Sequence[Values]) -> Iterator[Values]:
    limits.check_size("Encoding would make", len(columns[0]), len(products), "Use fewer rows at a time.")
    used = sorted({j for product in products for j in product})  # a formula may multiply few of many
    place_of = dict(zip(used, range(len(used))))
    products = [[place_of[j] for j in product] for product in products]
    cells = array("d")  # row after row
    for row in zip(*(columns[j] for j in used)):
        cells.fromlist(polynomial_features(list(row), products))
    yield from (cells[k :: len(products)] for k in range(len(products)))
