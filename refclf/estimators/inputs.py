"""Check what a caller passes as X, y and sample_weight, and copy it into plain lists.

Some messages keep to scikit-learn's phrases, because its checks of an estimator look for them.
"""

import copy
import math
import sys
from array import array
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Optional

from .. import limits
from ..errors import InputError, InputTypeError, LimitError
from ..fitted.sample import Sample
from ..numerics.columns import Columns, from_rows
from ..numerics.matrices import Matrix
from ..numerics.vectors import Vector, all_finite
from ..text import counted, listing, quote
from .settings import is_finite

MAX_FRACTIONAL_CLASSES = 10  # more labels with fractions than this are a measurement


class Habits(NamedTuple):
    """The form in which the caller gave the data, and so expects the fitted attributes."""

    names: Sequence[str] = ()
    arrays: bool = False
    label_arrays: bool = False


def habits_of(X: Any, y: Any) -> Habits:
    return Habits(column_names(X), is_array(X), is_array(X) or is_array(y))


def checked_sample(X: Any, y: Any, sample_weight: Any, validation: Any) -> tuple[Sample, list[Any]]:
    """The rows that have some weight, and their classes in sorted order."""
    rows = checked_rows(X)
    if not rows or not rows[0]:
        found = (
            f"0 feature(s) (shape=({len(rows)}, 0)) while a minimum of 1 is required" if rows else "no rows"
        )
        raise InputError(f"X is empty: it has {found}.", "Give a column, and a row for each of two classes.")
    labels, weights = checked_labels(y, len(rows)), checked_weights(sample_weight, len(rows))
    kept = [i for i, weight in enumerate(weights) if weight > 0.0]
    classes = sorted_classes([labels[i] for i in kept])
    codes = {label: k for k, label in enumerate(classes)}
    terms = column_names(X) or default_terms(len(rows[0]))
    whole = Sample(
        from_rows(rows, len(terms)),
        [codes.get(label, -1) for label in labels],
        weights,
        range(len(rows)),
        terms,
    )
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
    return Sample(
        from_rows(rows, len(terms)),
        list(map(classes.index, labels)),
        [1.0] * len(rows),
        range(len(rows)),
        terms,
    )


def checked_matrix(X: Any, width: int, reader: str) -> Columns:
    return from_rows(checked_rows(X, width, reader), width)


def checked_rows(X: Any, width: Optional[int] = None, reader: str = "refclf") -> Matrix:
    """X as rows of finite floats, all of one length."""
    if len(getattr(X, "shape", ())) == 2:
        limits.check_size("X has", *X.shape)
    given = as_list(X, "X", "a sequence of rows")
    rows: Matrix = []
    for i, cells in enumerate(given):
        row = _floats(
            cells, f"Row {i} of X", "Reshape your data: a column is [[1], [2]], and a row [[1, 2]]."
        )
        if not rows:
            limits.check_size("X has", len(given), len(row))
            if width not in (None, len(row)):
                raise InputError(
                    f"X has {len(row)} features, but {reader} is expecting {width} features as input."
                )
            width = len(row)
        if len(row) != width:
            raise InputError(f"Row {i} of X has {counted(len(row), 'value')}, where {width} are expected.")
        rows.append(row)
    return rows


def _floats(cells: Any, subject: str, hint: str = "") -> Vector:
    values = cells if isinstance(cells, list) else as_list(cells, subject, "a sequence of numbers", hint)
    try:
        if all_finite(floats := array("d", values).tolist()):
            return floats
    except (TypeError, ValueError, OverflowError):
        pass
    j, value = next((j, value) for j, value in enumerate(values) if not is_finite(value))
    place = f"{subject} has {quote(str(value))} at position {j}, which is not a finite number."
    if isinstance(value, complex):
        raise InputError(place, "Complex data not supported: give the two parts as two columns.")
    if isinstance(value, (str, float, int)) or value is None:
        raise InputError(place, "Encode text, and fill any gap, NaN or inf first; or let refclf.fit do it.")
    raise InputTypeError(
        place, "Each cell of the argument must be a number or, for refclf.fit, a string or number."
    )


def checked_labels(y: Any, count: int) -> list[Any]:
    """y as a list with one label for each row. It may be given as a column."""
    if y is None:
        raise InputError("y should be a 1d array or a sequence of labels, not None.")
    is_time = getattr(getattr(y, "dtype", None), "kind", "") in ("m", "M")  # `tolist` can make them numbers
    labels = _one_per_row(list(y) if is_time else as_list(y, "y", "a sequence of labels"), "y", count)
    labels = [label[0] if isinstance(label, list) and len(label) == 1 else label for label in labels]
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
    has_fractions = any(isinstance(label, float) and not label.is_integer() for label in classes)
    if has_fractions and len(classes) > max(2, min(MAX_FRACTIONAL_CLASSES, len(labels) // 2)):
        raise InputError(
            f"y looks continuous: it has {len(classes):,} values, with fractions, in {len(labels):,} rows.",
            "Group its values into classes or, if they are classes already, give them as text.",
        )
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
        raise InputError("sample_weight must have no negative value, and a finite total weight above zero.")
    return weights


def _one_per_row(values: list[Any], name: str, count: int) -> list[Any]:
    if len(values) != count:
        raise InputError(f"X has {counted(count, 'row')}, but {name} has {counted(len(values), 'value')}.")
    return values


def as_list(values: Any, subject: str, expected: str, hint: str = "") -> list[Any]:
    """A list from a sequence, a data frame, a sparse matrix or an array."""
    for conversion in ("to_numpy", "toarray", "__array__", "tolist"):
        if hasattr(values, conversion):
            values = getattr(values, conversion)()
    if isinstance(values, (str, bytes, Mapping, set)) or not isinstance(values, Iterable):
        raise InputError(f"{subject} must be {expected}, not a {type(values).__name__}. {hint}".rstrip())
    return list(values)


def column_names(X: Any) -> list[str]:
    """The names in a data frame's header, if it has any."""
    names = list(getattr(X, "columns", ()))
    return names if all(isinstance(name, str) for name in names) else []


def check_names(X: Any, known: Sequence[str]) -> None:
    """A data frame must have the columns of the one that was fitted, or its values would be misread."""
    names = column_names(X)
    if names and known and names != list(known):
        raise InputError(
            f"X has the columns {listing(names)}, but the fit had {listing(known)}, in that order."
        )


def default_terms(width: int) -> list[str]:
    return [f"x{j + 1}" for j in range(width)]


def is_array(value: Any) -> bool:
    """Whether it is an array, a data frame or a sparse matrix."""
    return hasattr(value, "__array__") or hasattr(value, "toarray")


def like(given: Any, values: list[Any]) -> Any:
    return as_result(values, is_array(given))


def as_result(values: list[Any], as_array: bool) -> Any:
    """The list, or an array for a caller who gave one, and so has NumPy loaded."""
    numpy = sys.modules.get("numpy") if as_array else None
    return values if numpy is None or (values and isinstance(values[0], tuple)) else numpy.asarray(values)


def clone(estimator: Any) -> Any:
    """An unfitted estimator with the same settings. Another library's is copied as it is."""
    if not hasattr(estimator, "_holding"):
        return copy.deepcopy(estimator)
    params = estimator.get_params(deep=False)
    return type(estimator)(**{n: clone(v) if hasattr(v, "fit") else v for n, v in params.items()})
