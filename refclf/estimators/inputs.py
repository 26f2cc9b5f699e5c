"""Check what a caller passes as y and sample_weight, and make a sample of them and X.

Some messages keep to scikit-learn's phrases, because its checks of an estimator look for them.
"""

import copy
import math
import sys
from collections.abc import Sequence
from operator import eq
from typing import Any, NamedTuple

from .. import limits
from ..errors import InputError, LimitError
from ..fitted.sample import Sample
from ..numerics.columns import dense_rows
from ..numerics.matrices import Matrix
from ..numerics.vectors import Vector
from ..text import counted, quote
from .design_input import Expected, as_list, checked_design, finite_floats

MAX_FRACTIONAL_CLASSES = 10  # more labels with fractions than this are a measurement


class Habits(NamedTuple):
    """The form in which the caller gave the data, and so expects the fitted attributes."""

    names: Sequence[str] = ()
    arrays: bool = False
    label_arrays: bool = False
    dicts: bool = False


def checked_sample(X: Any, y: Any, sample_weight: Any, validation: Any) -> tuple[Sample, list[Any], Habits]:
    """The rows that have some weight, their classes in sorted order, and the form that they came in."""
    matrix, names, is_sparse, is_dicts = checked_design(X)
    height, width = matrix.height, len(matrix.entries)
    if not height or not width:
        found = (
            f"0 feature(s) (shape=({height}, 0)) while a minimum of 1 is required" if height else "no rows"
        )
        raise InputError(f"X is empty: it has {found}.", "Give a column, and a row for each of two classes.")
    labels, weights = checked_labels(y, height), checked_weights(sample_weight, height)
    kept = [i for i, weight in enumerate(weights) if weight > 0.0]
    classes = sorted_classes([labels[i] for i in kept])
    code_of = {label: k for k, label in enumerate(classes)}
    codes, terms = [code_of.get(label, -1) for label in labels], list(names or default_terms(width))
    sample = Sample(matrix, codes, weights, list(range(height)), terms, is_sparse=is_sparse)
    sample = sample.subset(kept) if len(kept) < height else sample
    if validation is not None:
        expected = Expected(width, names, is_dicts)
        sample = sample._replace(validation=_validation_sample(validation, expected, terms, classes))
    return sample, classes, Habits(names, is_array(X), is_array(X) or is_array(y), is_dicts)


def _validation_sample(validation: Any, expected: Expected, terms: list[str], classes: list[Any]) -> Sample:
    if not isinstance(validation, (tuple, list)) or len(validation) != 2:
        raise InputError("validation must be a pair (X, y).")
    matrix = checked_design(validation[0], expected).matrix
    labels = checked_labels(validation[1], matrix.height)
    for label in labels:
        if label not in classes:
            raise InputError(f"The validation label {quote(str(label))} is not one of the labels in y.")
    return Sample(matrix, list(map(classes.index, labels)), [1.0] * len(labels), range(len(labels)), terms)


def checked_rows(X: Any, width: int) -> Matrix:
    """X as rows of so many finite floats."""
    return dense_rows(checked_design(X, Expected(width)).matrix)


def checked_labels(y: Any, count: int) -> list[Any]:
    """y as a list with one label for each row. It may be given as a column."""
    if y is None:
        raise InputError("y should be a 1d array or a sequence of labels, not None.")
    is_time = getattr(getattr(y, "dtype", None), "kind", "") in ("m", "M")  # `tolist` can make them numbers
    labels = _one_per_row(list(y) if is_time else as_list(y, "y", "a sequence of labels"), "y", count)
    if {int, float, bool, str}.issuperset(map(type, labels)) and all(map(eq, labels, labels)):  # no NaN
        return labels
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
    given = as_list(sample_weight, "sample_weight", "a sequence of numbers")
    weights = finite_floats(given, "sample_weight", range(len(given))).tolist()
    _one_per_row(weights, "sample_weight", count)
    if min(weights) < 0.0 or not 0.0 < sum(weights) < math.inf:
        raise InputError("sample_weight must have no negative value, and a finite total weight above zero.")
    return weights


def _one_per_row(values: list[Any], name: str, count: int) -> list[Any]:
    if len(values) != count:
        raise InputError(f"X has {counted(count, 'row')}, but {name} has {counted(len(values), 'value')}.")
    return values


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
