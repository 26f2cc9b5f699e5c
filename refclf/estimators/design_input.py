"""Check what a caller passes as X, and copy it into columns. Sparse input is never written out.

Some messages keep to scikit-learn's phrases, because its checks of an estimator look for them.
"""

from array import array
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from numbers import Integral
from typing import Any, NamedTuple, Optional

from .. import limits
from ..errors import InputError, InputTypeError
from ..numerics.columns import Columns, column_at, column_of, from_sparse_rows
from ..numerics.vectors import all_finite, gather
from ..text import counted, listing, quote
from .settings import is_finite

RESHAPE = "Reshape your data: a column is [[1], [2]], and a row [[1, 2]]."


class Given(NamedTuple):
    """A checked X."""

    matrix: Columns
    names: Sequence[str]  # of the columns, if they have any
    is_sparse: bool = False
    is_dicts: bool = False


class Expected(NamedTuple):
    """What an earlier X settles about a later one."""

    width: int
    names: Sequence[str] = ()
    is_dicts: bool = False  # if so, there may be keys that the earlier one happened to lack
    reader: str = "refclf"


def checked_design(X: Any, expected: Optional[Expected] = None) -> Given:
    """X may be rows of numbers, an array, a data frame, a SciPy matrix, or rows that are dicts."""
    names = list(getattr(X, "columns", ()))
    names = names if all(isinstance(name, str) for name in names) else []
    if names and expected and expected.names and names != list(expected.names):  # it would be misread
        raise InputError(
            f"X has the columns {listing(names)}, but the fit had {listing(expected.names)}, in that order."
        )
    if hasattr(X, "tocsc"):
        return Given(_from_scipy(X, expected), [], is_sparse=True)
    if len(getattr(X, "shape", ())) == 2:
        limits.check_size("X has", *X.shape)
        X = _converted(X, "to_numpy", "toarray", "__array__")
        if getattr(getattr(X, "dtype", None), "kind", "O") in "biuf":
            _check_width(X.shape[1], expected)
            return Given(_from_cells(array("d", X.astype("d").tobytes()), *X.shape), names)
    rows = as_list(X, "X", "a sequence of rows")
    if rows and isinstance(rows[0], Mapping):
        return _from_dicts(rows, expected)
    return Given(_from_rows(rows, expected), names)


def _check_width(width: int, expected: Optional[Expected]) -> None:
    if expected and width != expected.width:
        raise InputError(
            f"X has {width} features, but {expected.reader} is expecting {expected.width} features as input."
        )


def _from_rows(rows: list[Any], expected: Optional[Expected]) -> Columns:
    cells, width = array("d"), expected.width if expected else 0
    for i, row in enumerate(rows):
        is_plain = type(row) in (list, tuple)
        row = list(row) if is_plain else as_list(row, f"Row {i} of X", "a sequence of numbers", RESHAPE)
        try:
            cells.fromlist(row)
        except (TypeError, ValueError, OverflowError):
            raise not_finite(f"Row {i} of X", enumerate(row)) from None
        if i == 0:
            limits.check_size("X has", len(rows), width := len(row))
            _check_width(width, expected)
        elif len(row) != width:
            raise InputError(f"Row {i} of X has {counted(len(row), 'value')}, where {width} are expected.")
    return _from_cells(cells, len(rows), width)


def _from_cells(cells: "array[float]", height: int, width: int) -> Columns:
    """The cells stand row after row."""
    return _finite(Columns(height, [column_of(cells[j::width]) for j in range(width)]))


def _from_scipy(X: Any, expected: Optional[Expected]) -> Columns:
    if len(X.shape) != 2:
        raise InputError(f"X must have rows and columns, but its shape is {X.shape}.", RESHAPE)
    height, width = X.shape
    limits.check_sparse_size("X has", X.nnz, width)
    limits.check_size("X has", height, 1)
    _check_width(width, expected)
    if X.dtype.kind == "c":
        raise InputError("Complex data not supported: give the two parts as two columns.")
    X = X.tocsc(copy=True)
    X.sum_duplicates()  # this also sorts each column's rows
    every_row, starts = list(range(height)), X.indptr.tolist()  # the columns share the row numbers
    values, columns = array("d", X.data.astype("d").tobytes()), []
    for start, end in zip(starts, starts[1:]):
        rows = gather(X.indices[start:end].tolist())(every_row)
        columns.append(column_at(rows, values[start:end], height))
    return _finite(Columns(height, columns))


def _finite(matrix: Columns) -> Columns:
    for j, column in enumerate(matrix.entries):
        if not all_finite(column.values):
            i, value = next((i, value) for i, value in zip(*column) if not is_finite(value))
            raise not_finite(f"Row {i} of X", [(j, value)])
    return matrix


def _from_dicts(rows: list[Any], expected: Optional[Expected]) -> Given:
    """The keys are the columns' positions, or else their names. Names are put in sorted order."""
    if not all(isinstance(row, Mapping) for row in rows):
        raise InputError("Some rows of X are dicts, and some are not. Give them all one form.")
    keys = dict.fromkeys(chain.from_iterable(rows))
    is_named = any(isinstance(key, str) for key in keys)
    for key in keys:
        if not (isinstance(key, str) if is_named else isinstance(key, Integral) and int(key) >= 0):
            raise InputError(
                f"X has the key {quote(str(key))}. Make all its keys whole numbers from 0, or all text."
            )
    if expected is None:
        width = len(keys) if is_named else int(max(keys, default=-1)) + 1
        expected = Expected(width, sorted(keys) if is_named else [], is_dicts=True)
    width, names = expected.width, expected.names
    if keys and is_named != bool(names) and (is_named or expected.is_dicts):
        here, there = ("text", "positions from 0") if is_named else ("numbers", "names")
        raise InputError(f"The keys of X are {here}, but the fit knows its columns by their {there}.")
    limits.check_sparse_size("X has", sum(map(len, rows)), width)
    place_of: dict[Any, int] = dict(zip(names if is_named else range(width), range(width)))
    if not expected.is_dicts and (unknown := [str(key) for key in keys if key not in place_of]):
        known = listing(names) if is_named else f"0 to {width - 1}"
        raise InputError(f"X has the keys {listing(unknown)}, but the fit had the columns {known}.")

    def placed(i: int, row: Mapping[Any, Any]) -> dict[int, float]:
        values = finite_floats(row.values(), f"Row {i} of X", row)
        return {place_of[key]: value for key, value in zip(row, values) if key in place_of}

    return Given(from_sparse_rows(map(placed, range(len(rows)), rows), width), names, True, True)


def finite_floats(values: Iterable[Any], subject: str, places: Iterable[Any]) -> "array[float]":
    """`values` must bear being read twice. `places` has the position or the key of each."""
    try:
        if all_finite(floats := array("d", values)):
            return floats
    except (TypeError, ValueError, OverflowError):
        pass
    raise not_finite(subject, zip(places, values))


def not_finite(subject: str, cells: Iterable[tuple[Any, Any]]) -> InputError:
    """The error for the first value that is not a finite number. Each comes with its position or key."""
    j, value = next((j, value) for j, value in cells if not is_finite(value))
    where = f"under {quote(j)}" if isinstance(j, str) else f"at position {j}"
    place = f"{subject} has {quote(str(value))} {where}, which is not a finite number."
    if isinstance(value, complex):
        return InputError(place, "Complex data not supported: give the two parts as two columns.")
    if isinstance(value, (str, float, int)) or value is None:
        return InputError(place, "Encode text, and fill any gap, NaN or inf first; or let refclf.fit do it.")
    return InputTypeError(
        place, "Each cell of the argument must be a number or, for refclf.fit, a string or number."
    )


def as_list(values: Any, subject: str, expected: str, hint: str = "") -> list[Any]:
    """A list from a sequence, a data frame, a sparse matrix or an array."""
    values = _converted(values, "to_numpy", "toarray", "__array__", "tolist")
    if isinstance(values, (str, bytes, Mapping, set)) or not isinstance(values, Iterable):
        raise InputError(f"{subject} must be {expected}, not a {type(values).__name__}. {hint}".rstrip())
    return list(values)


def _converted(values: Any, *conversions: str) -> Any:
    for conversion in conversions:
        if hasattr(values, conversion):
            values = getattr(values, conversion)()
    return values
