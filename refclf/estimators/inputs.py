"""Check what a caller passes as X, y and sample_weight, and copy it into plain lists."""

import math
import sys
from array import array
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Optional

from .. import limits
from ..errors import InputError, LimitError
from ..numerics.matrices import Matrix
from ..numerics.vectors import Vector
from ..text import counted, listing, quote


class Sample(NamedTuple):
    """Checked rows. Their labels count from 0, and their weights are positive."""

    rows: Matrix
    labels: list[int]
    weights: Vector
    numbers: Sequence[int]  # where each row stood in the caller's data
    terms: list[str]  # the names of the columns
    validation: Any = None  # a Sample of other rows, for an estimator that wants some

    def subset(self, chosen: Sequence[int]) -> "Sample":
        return Sample(
            [self.rows[i] for i in chosen],
            [self.labels[i] for i in chosen],
            [self.weights[i] for i in chosen],
            [self.numbers[i] for i in chosen],
            self.terms,
        )


def checked_sample(X: Any, y: Any, sample_weight: Any, validation: Any) -> tuple[Sample, list[Any]]:
    """The rows that have some weight, and their classes in sorted order."""
    rows = checked_rows(X)
    if not rows or not rows[0]:
        raise InputError("X is empty. Give at least one row for each of two classes, and one column.")
    labels, weights = checked_labels(y, len(rows)), checked_weights(sample_weight, len(rows))
    kept = [i for i, weight in enumerate(weights) if weight > 0.0]
    classes = sorted_classes([labels[i] for i in kept])
    codes = {label: k for k, label in enumerate(classes)}
    terms = column_names(X) or default_terms(len(rows[0]))
    whole = Sample(rows, [codes.get(label, -1) for label in labels], weights, range(len(rows)), terms)
    held_out = None if validation is None else _validation_sample(validation, X, terms, classes)
    return whole.subset(kept)._replace(validation=held_out), classes


def _validation_sample(validation: Any, X: Any, terms: list[str], classes: list[Any]) -> Sample:
    if not isinstance(validation, (tuple, list)) or len(validation) != 2:
        raise InputError("validation must be a pair (X, y).")
    check_names(validation[0], column_names(X))
    rows = checked_rows(validation[0], len(terms))
    labels = checked_labels(validation[1], len(rows))
    for label in labels:
        if label not in classes:
            raise InputError(f"The validation label {quote(str(label))} is not one of the labels in y.")
    return Sample(rows, list(map(classes.index, labels)), [1.0] * len(rows), range(len(rows)), terms)


def checked_rows(X: Any, width: Optional[int] = None) -> Matrix:
    """X as rows of finite floats, all of one length."""
    if len(getattr(X, "shape", ())) == 2:
        _check_cells(*X.shape)
    given = as_list(X, "X", "a sequence of rows")
    rows: Matrix = []
    for i, cells in enumerate(given):
        row = _floats(cells, f"Row {i} of X", "For a single column write [[1], [2]]; for one row, [[1, 2]].")
        if not rows:
            _check_cells(len(given), len(row))
            width = len(row) if width is None else width
        if len(row) != width:
            raise InputError(f"Row {i} of X has {counted(len(row), 'value')}, where {width} are expected.")
        rows.append(row)
    return rows


def _check_cells(rows: int, columns: int) -> None:
    if rows * columns > limits.CELLS or columns > limits.COLUMNS:
        raise LimitError(
            f"X has {rows:,} rows of {columns:,} columns; the limits are {limits.CELLS:,} cells and "
            f"{limits.COLUMNS:,} columns. Use fewer, or a compiled library."
        )


def _floats(cells: Any, subject: str, hint: str = "") -> Vector:
    values = cells if isinstance(cells, list) else as_list(cells, subject, "a sequence of numbers", hint)
    try:
        floats = array("d", values).tolist()
        if math.isfinite(sum(floats)) or all(map(math.isfinite, floats)):
            return floats
    except (TypeError, ValueError, OverflowError):
        pass
    j = next(j for j, value in enumerate(values) if not is_finite(value))
    raise InputError(
        f"{subject} has {quote(str(values[j]))} at position {j}, which is not a finite number. "
        "Encode text and fill gaps first, or let refclf.fit do it."
    )


def is_finite(value: Any) -> bool:
    """Whether the value is a real number that a float can hold."""
    try:
        return math.isfinite(value)
    except (TypeError, ValueError, OverflowError):
        return False


def checked_labels(y: Any, count: int) -> list[Any]:
    """y as a list with one label for each row."""
    labels = _one_per_row(as_list(y, "y", "a sequence of labels"), "y", count)
    for i, label in enumerate(labels):
        if isinstance(label, (list, dict, set)) or getattr(label, "ndim", 0) != 0:
            raise InputError(
                f"y has a sequence at position {i}. Give one label for each row, in a flat list."
            )
        if label is None or str(label != label) != "False":  # True for NaN, and NA for pandas' NA
            raise InputError(f"y has a missing label at position {i}. Leave that row out.")
    return labels


def sorted_classes(labels: list[Any]) -> list[Any]:
    try:
        classes = sorted(set(labels))
    except TypeError:
        raise InputError("The labels in y cannot be sorted. Make them all numbers or all text.") from None
    if len(classes) < 2:
        raise InputError(f"y has one class, {quote(str(classes[0]))}, among the rows with weight. Give two.")
    if len(classes) > limits.CLASSES:
        raise LimitError(
            f"y has {len(classes):,} classes; the limit is {limits.CLASSES:,}. "
            "If it is a measurement, group its values."
        )
    return classes


def checked_weights(sample_weight: Any, count: int) -> Vector:
    """One weight for each row: none negative, and not all 0."""
    if sample_weight is None:
        return [1.0] * count
    weights = _one_per_row(_floats(sample_weight, "sample_weight"), "sample_weight", count)
    if min(weights) < 0.0 or not 0.0 < sum(weights) < math.inf:
        raise InputError("sample_weight must have no negative value, and a finite total above 0.")
    return weights


def _one_per_row(values: list[Any], name: str, count: int) -> list[Any]:
    if len(values) != count:
        raise InputError(f"X has {counted(count, 'row')}, but {name} has {counted(len(values), 'value')}.")
    return values


def as_list(values: Any, subject: str, expected: str, hint: str = "") -> list[Any]:
    """A list from a sequence, a data frame, a sparse matrix or an array."""
    for conversion in ("to_numpy", "toarray", "tolist"):
        if hasattr(values, conversion):
            values = getattr(values, conversion)()
    if isinstance(values, (str, bytes, Mapping, set)) or not isinstance(values, Iterable):
        raise InputError(f"{subject} must be {expected}, not a {type(values).__name__}. {hint}".rstrip())
    return list(values)


def column_names(X: Any) -> list[str]:
    """The names in a data frame's header, if it has any."""
    names = list(getattr(X, "columns", ()))
    return names if all(isinstance(name, str) for name in names) else []


def check_names(X: Any, known: list[str]) -> None:
    """A data frame must have the columns of the one that was fitted, or its values would be misread."""
    names = column_names(X)
    if names and known and names != known:
        raise InputError(
            f"X has the columns {listing(names)}, but the fit had {listing(known)}, in that order."
        )


def default_terms(width: int) -> list[str]:
    return [f"x{j + 1}" for j in range(width)]


def like(given: Any, values: list[Any]) -> Any:
    """An array for a caller who gave an array or a data frame, and so has NumPy loaded; else the list."""
    numpy = sys.modules.get("numpy") if hasattr(given, "__array__") else None
    return values if numpy is None or (values and isinstance(values[0], tuple)) else numpy.asarray(values)
