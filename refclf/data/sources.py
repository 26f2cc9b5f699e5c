"""Wherever the Python calls want data, they take a path, a table, or columns by name."""

import os
from collections.abc import Iterable, Mapping
from typing import Callable, Union

from .output import Path
from .reading import read_table
from .table import Table, table_from_columns

Data = Union[Path, Table, Mapping[str, Iterable[object]]]


def as_table(data: Data, read: Callable[[Path], Table] = read_table) -> Table:
    if isinstance(data, (str, os.PathLike)):
        return read(data)
    return data if isinstance(data, Table) else table_from_columns(data)


def paths_of(*sources: object) -> list[Path]:
    """The files that these sources may have come from."""
    names = [source.source if isinstance(source, Table) else source for source in sources]
    return [os.path.abspath(name) for name in names if isinstance(name, (str, os.PathLike))]
