"""A table of named columns, before anything is decided about what they mean."""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from typing import TypeVar, Union, cast

from ..errors import InputError
from ..numerics.vectors import gather
from ..spelling import option
from ..text import counted, listing, quote
from .cells import Key, key, tidy
from .sparse import Sparse, mapped

T = TypeVar("T")

# A column of text is one string, with this between its cells: a fraction of the memory of a string per cell.
BETWEEN_CELLS = "\0"

# A sparse file has its mostly-zero columns as `Sparse`. Cells that came as numbers stay numbers.
Packed = Union[str, "array[float]", Sparse]


class Table:
    """Columns of equal length. Methods that take an `index` count from 0; users count columns from 1."""

    format = "csv"
    delimiter = ""  # "" unless the table came from delimited text
    index_base = 1  # the LIBSVM index of the first column
    is_sparse = False  # whether the file leaves out its zeros
    ignored = 0  # LIBSVM values that were skipped, because no model needs them
    blank_lines: Sequence[int] = ()  # between its rows

    def __init__(
        self,
        source: str,
        names: list[str] | None,
        columns: Sequence[Packed],
        lines: Sequence[int],  # on which each row starts
        notes: Sequence[str] = (),
    ) -> None:
        if not lines:
            raise no_rows(source, notes)
        self.source, self.header, self.columns, self.lines = source, names, columns, lines
        self.has_header, self.row_count, self.notes = names is not None, len(lines), list(notes)
        self.declared: dict[int, str | list[str]] = {}  # levels, or a type such as "numeric" or "date"
        self.values: dict[int, dict[str, object]] = {}  # the Python value of each text, if there are few
        self.set_names([f"x{j + 1}" for j in range(len(columns))] if names is None else names)

    def set_names(self, names: list[str]) -> None:
        self.names = [tidy(name) or f"column{j + 1}" for j, name in enumerate(names)]
        self._indices: dict[Key, int] = {}
        for index, name in enumerate(self.names):
            first = self._indices.setdefault(key(name), index)
            if first != index:
                named = f"both named {quote(name)}"
                if self.names[first] != name:
                    named = (
                        f"named {quote(self.names[first])} and {quote(name)}, which count as the same name"
                    )
                raise InputError(
                    f"In the header of {self.source}, columns {first + 1} and {index + 1} are {named}. "
                    "Rename one of them."
                )

    def __repr__(self) -> str:
        return f"<Table {self.source}: {counted(self.row_count, 'row')} of {listing(self.names)}>"

    def find(self, name: str) -> int | None:
        """The index of the column of this name, if there is one."""
        return self._indices.get(key(name), self._indices.get(key(f"# {name}")))  # as NumPy starts a header

    def index(self, column: str | int, keyword: str = "") -> int:
        """The index of a column given by name or by 1-based number. A name wins over a number."""
        index, number = self.find(str(column)), key(str(column))
        if index is not None:
            return index
        if isinstance(number, int) and 1 <= number <= len(self.names):
            return number - 1
        message = f"{self.source} has no column {quote(str(column))}{keyword and ' for ' + option(keyword)}. "
        message += f"Give a number from 1 to {len(self.names)}, or one of {listing(self.names)}."
        if self.format == "csv" and not self.has_header:
            message += f" If its first row holds names, pass {option('header', True)}."
        raise InputError(message)

    def texts(self, column: str | int) -> list[str]:
        """The cells of a column given by name or by 1-based number, without the spaces round them."""
        return list(map(str.strip, self.cells(self.index(column))))

    def cells(self, index: int) -> list[str]:
        """The cells of a column as they were written."""
        return list(unpack(self.columns[index]))


def no_rows(source: str, notes: Sequence[str] = ()) -> InputError:
    return InputError(" ".join([f"{source} has no rows of data.", *notes, "Check the file."]))


def unpack(column: Packed) -> Sequence[str]:
    if isinstance(column, str):
        return column.split(BETWEEN_CELLS)
    return mapped(lambda cell: cell if isinstance(cell, str) else repr(cell).removesuffix(".0"), column)


def select(values: Sequence[T], rows: Sequence[int] | None) -> Sequence[T]:
    """The values at the given positions, which rise. All, uncopied, if `rows` is None or the whole range."""
    if rows is None or rows == range(len(values)):
        return values
    if type(values) is Sparse:
        return values.take(rows)
    chosen = list(gather(rows)(values))
    if isinstance(values, array):  # a quarter of the memory of a list
        return cast("Sequence[T]", array(values.typecode, cast("list[int]", chosen)))
    return chosen
