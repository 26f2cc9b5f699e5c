"""A table from Python objects: a dict of columns, a pandas or polars frame, a list of records, or one."""

import math
from array import array
from collections.abc import Iterable, Mapping
from typing import Any

from ...errors import InputError
from ...limits import CLASSES, check_size
from ...text import counted, quote
from ..cells import tidy
from ..table import BETWEEN_CELLS, Packed, Table


def table_from_python(data: Any) -> Table:
    """None and NaN are gaps, and lines count the rows from 1.

    >>> table_from_python([{"age": 31, "sex": "f"}, {"sex": "m"}]).texts("age")
    ['31', '']
    """
    columns, rows = _named_columns(data), 0
    packed: list[Packed] = []
    originals: dict[int, dict[str, object]] = {}
    for name, column in columns:
        values = list(column.values() if isinstance(column, Mapping) else column)
        if packed and len(values) != rows:
            raise InputError(
                f"Column {quote(name)} has {counted(len(values), 'value')}, but {quote(columns[0][0])} has "
                f"{rows:,}. Give every column the same length."
            )
        rows = len(values)
        check_size("The table has", rows, len(columns))
        if _are_measurements(values):
            packed.append(array("d", values))
            continue
        cells = list(map(_cell, values))
        if len(found := dict(zip(cells, values))) <= CLASSES + 1:  # it could be a target, with gaps
            originals[len(packed)] = {tidy(text): _plain(x) for text, x in found.items()}
        packed.append(text := BETWEEN_CELLS.join(cells))
        if text.count(BETWEEN_CELLS) > max(rows - 1, 0):
            raise InputError(f"Remove the null characters from column {quote(name)}.")
    table = Table("table", [name for name, _ in columns], packed, range(1, rows + 1))
    table.values = originals
    for index, (_, values) in enumerate(columns):
        kind = getattr(values, "dtype", None)
        if str(kind).startswith("Categorical"):  # polars' has no order of its own, unlike its Enum
            table.declared[index] = "string"
        elif (levels := getattr(kind, "categories", None)) is not None:
            table.declared[index] = list(map(_cell, levels))
    return table


def _are_measurements(values: list[Any]) -> bool:
    """Whether they are finite floats, too varied to be classes. These need not go through text."""
    is_floats = all(issubclass(kind, float) for kind in set(map(type, values)))
    return is_floats and all(map(math.isfinite, values)) and len(set(values)) > CLASSES + 1


def _named_columns(data: Any) -> list[tuple[str, Any]]:
    if hasattr(data, "get_columns"):
        return [(column.name, column) for column in data.get_columns()]
    if hasattr(data, "items"):
        columns = [(str(name), values) for name, values in data.items()]
        is_record = not all(_is_sequence(values) for _, values in columns)
        return [(name, [value]) for name, value in columns] if is_record else columns
    records: list[Any] = list(data) if _is_sequence(data) else [None]
    if not all(hasattr(record, "get") for record in records):
        raise InputError("The data must be a path, a dict of columns, a data frame or a list of dicts.")
    names = dict.fromkeys(name for record in records for name in record.keys())  # noqa: SIM118
    check_size("The table has", len(records), len(names))
    return [(str(name), [record.get(name) for record in records]) for name in names]


def _is_sequence(values: object) -> bool:
    return isinstance(values, Iterable) and not isinstance(values, (str, bytes))


def _plain(value: Any) -> object:
    """A NumPy number, string or truth value as Python's own."""
    return value.item() if getattr(getattr(value, "dtype", None), "kind", "O") in "biufU" else value


def _cell(value: object) -> str:
    if isinstance(value, str):
        return value
    text = str(value)
    return "" if text in ("None", "nan", "<NA>", "NaT") else text  # the gaps of Python, NumPy and pandas
