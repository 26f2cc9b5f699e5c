"""A table of named columns, before anything is decided about what they mean."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar, cast

from ..errors import InputError
from ..text import counted, listing, quote
from .cells import Key, key, tidy
from .size import check_size

T = TypeVar("T")

# A column of text is one string, with this between its cells: a fraction of the memory of a string per cell.
BETWEEN_CELLS = "\0"

TOTALS = ("total", "totals", "grand total", "sum")


class Table:
    """Columns of equal length. Methods that take an `index` count from 0; users count columns from 1."""

    def __init__(
        self,
        source: str,
        header: list[str] | None,
        columns: Sequence[str | array[float]],
        lines: Sequence[int],
        delimiter: str = "",
        notes: Sequence[str] = (),
        header_line: int = 0,
        *,
        format: str = "csv",
        index_base: int = 1,
    ) -> None:
        self.source = source
        self.format = format
        self.delimiter = delimiter  # "" unless the table came from delimited text
        self.index_base = index_base  # the LIBSVM index of the first column
        self.header = header
        self.has_header = header is not None
        self.columns = columns
        self.lines = lines  # the line on which each row starts
        self.row_count = len(lines)
        self.notes = list(notes)
        self.blank_lines: list[int] = []  # between its rows
        if not lines:
            raise InputError(
                " ".join([f"{source} has no rows of data.", *notes, "Check that it is the right file."])
            )
        if header is None:
            self.names = [f"x{number}" for number in range(1, len(columns) + 1)]
        else:
            self.names = [tidy(cell) or f"column{number}" for number, cell in enumerate(header, 1)]
        if format == "libsvm":
            self.names[-1] = "label"
        self._indices: dict[Key, int] = {}
        for index, name in enumerate(self.names):
            first = self._indices.setdefault(key(name), index)
            if first != index:
                place = f"{source}, line {header_line}" if header_line else source
                raise InputError(
                    f"{place}: columns {first + 1} and {index + 1} are both named {quote(name)}. "
                    "Rename one of them."
                )

    def __repr__(self) -> str:
        return f"<Table {self.source}: {counted(self.row_count, 'row')} of {listing(self.names)}>"

    def find(self, name: str) -> int | None:
        """The index of the column of this name, if there is one."""
        return self._indices.get(key(name))

    def index(self, column: str | int, option: str = "") -> int:
        """The index of a column given by name or by 1-based number. A name wins over a number."""
        index = self.find(str(column))
        if index is not None:
            return index
        number = key(str(column))
        if isinstance(number, int) and 1 <= number <= len(self.names):
            return number - 1
        purpose = f" for {option}" if option else ""
        message = f"{self.source} has no column {quote(str(column))}{purpose}. "
        message += f"Give a number from 1 to {len(self.names)}, or one of {listing(self.names)}."
        if self.format == "csv" and not self.has_header:
            message += " If its first row holds names, pass --header."
        raise InputError(message)

    def texts(self, column: str | int) -> list[str]:
        """The cells of a column given by name or by 1-based number, without the spaces round them."""
        return list(map(str.strip, self.cells(self.index(column))))

    def cells(self, index: int) -> list[str]:
        """The cells of a column as they were written."""
        column = self.columns[index]
        if isinstance(column, str):
            return column.split(BETWEEN_CELLS)
        return [repr(value).removesuffix(".0") for value in column]

    def ends_with_totals(self) -> bool:
        """Whether the last row opens with a word like Total, in a column that has it nowhere else."""
        for index, column in enumerate(self.columns):
            last = column[column.rfind(BETWEEN_CELLS) + 1 :].strip() if isinstance(column, str) else "0"
            if last:
                is_total = last.rstrip(":").lower() in TOTALS
                return is_total and [cell.strip() for cell in self.cells(index)].count(last) == 1
        return False

    def error_at(self, index: int, text: str, problem: str) -> InputError:
        """An error about the first cell of a column that holds this text."""
        line = self.lines[[cell.strip() for cell in self.cells(index)].index(text.strip())]
        place = f"{self.source}, line {line}, column {quote(self.names[index])}"
        return InputError(f"{place}: {quote(text.strip())} {problem}")


def select(values: Sequence[T], rows: Sequence[int] | None) -> Sequence[T]:
    """The values at the given positions. All of them, uncopied, if `rows` is None or the whole range."""
    if rows is None or (isinstance(rows, range) and rows == range(len(values))):
        return values
    chosen = [values[row] for row in rows]
    if isinstance(values, array):  # a quarter of the memory of a list
        return cast("Sequence[T]", array(values.typecode, cast("list[int]", chosen)))
    return chosen


def table_from_columns(columns: Mapping[str, Iterable[object]], source: str = "table") -> Table:
    """A table from a dict of columns or a data frame. None and NaN are missing; lines count rows from 1.

    >>> table_from_columns({"age": [31, None], "sex": ["f", "m"]}).texts("age")
    ['31', '']
    """
    if not hasattr(columns, "items"):
        raise InputError(f"{source} must map each column's name to its values, as a dict or data frame does.")
    names: list[str] = []
    packed: list[str] = []
    rows = 0
    for name, values in columns.items():
        if isinstance(values, (str, bytes)) or not isinstance(values, Iterable):
            raise InputError(
                f"{source}, column {quote(str(name))}: give a sequence with a value for each row."
            )
        cells = list(map(_cell_from_value, values))
        if names and len(cells) != rows:
            raise InputError(
                f"{source}: column {quote(str(name))} has {counted(len(cells), 'value')}, but "
                f"{quote(names[0])} has {rows:,}. Give every column the same length."
            )
        rows = len(cells)
        names.append(str(name))
        check_size(f"{source} has at least", rows, len(names), "Use fewer rows or columns.")
        packed.append(BETWEEN_CELLS.join(cells))
        if packed[-1].count(BETWEEN_CELLS) > max(rows - 1, 0):
            raise InputError(
                f"{source}, column {quote(str(name))}: remove the null characters from its text."
            )
    return Table(source, names, packed, range(1, rows + 1))


def _cell_from_value(value: object) -> str:
    if isinstance(value, str):
        return value
    text = str(value)
    return "" if text in ("None", "nan", "<NA>", "NaT") else text  # the gaps of Python, NumPy and pandas
