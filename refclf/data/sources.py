"""Wherever the Python calls want data, they take a path, a table, or columns by name."""

import os
from collections.abc import Iterable, Mapping
from typing import Any, Callable, Union

from ..errors import InputError
from .dataset import prepare
from .output import Path
from .reading import read_table
from .table import Table, table_from_columns

Data = Union[Path, Table, Mapping[str, Iterable[object]]]


def as_table(data: Data, read: Callable[[Path], Table] = read_table) -> Table:
    if isinstance(data, (str, os.PathLike)):
        return read(data)
    return data if isinstance(data, Table) else table_from_columns(data)


def checked_columns(options: dict[str, Any]) -> dict[str, Any]:
    """The options, if all are about columns. A model's settings are easily put among them by mistake."""
    known = prepare.__kwdefaults__ or {}
    if unknown := options.keys() - known.keys():
        raise InputError(
            f"There is no option {min(unknown)!r} here. A model's settings go to its estimator, as in "
            f"SVM(C=10), and a file's to read_table. The options for columns are {', '.join(known)}."
        )
    return options


def paths_of(*sources: object) -> list[Path]:
    """The files that these sources may have come from."""
    names = [source.source if isinstance(source, Table) else source for source in sources]
    return [os.path.abspath(name) for name in names if isinstance(name, (str, os.PathLike))]
