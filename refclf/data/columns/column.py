"""A column at each stage: its cells, what a model remembers of it, and the values read from it."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple, Optional, cast

from ...errors import InputError
from ...numerics.vectors import all_finite
from ...text import quote
from ..cells import Key, key
from ..sparse import Sparse, mapped, rows_where, stored
from ..table import BETWEEN_CELLS, Packed, Table, select, unpack

Weights = Optional[Sequence[float]]
Marks = dict[str, list[str]]  # that the user declared to be gaps, by column; those under "" are for all


class Cells(NamedTuple):
    """Some rows of one column of a table. The marks that the user declared to be gaps are already blank."""

    source: str
    name: str
    packed: Packed
    rows: Sequence[int]  # of the table
    lines: Sequence[int]  # of all the table's rows
    na: frozenset[Key]

    def texts(self) -> Sequence[str]:
        return unpack(self.packed)

    def error_at(self, text: str, problem: str) -> InputError:
        """An error about the first cell that holds this text."""
        return self.error_in([cell.strip() for cell in self.texts()].index(text.strip()), problem)

    def error_in(self, position: int, problem: str) -> InputError:
        """An error about the cell at this position."""
        place = f"{self.source}, line {self.lines[self.rows[position]]}, column {quote(self.name)}"
        return InputError(f"{place}: {quote(self.texts()[position].strip())} {problem}")


def marks_for(na: Marks, *names: str) -> list[str]:
    """The marks for every column, and those for a column with any of these names."""
    return [mark for owner in ("", *names) for mark in na.get(owner, [])]


def cells_of(table: Table, index: int, rows: Sequence[int], na: Marks, alias: str = "") -> Cells:
    """`alias` is the name that the column had in training."""
    name, packed = table.names[index], table.columns[index]
    marks = frozenset(map(key, marks_for(na, name, alias)))
    if marks:
        texts = mapped(lambda text: "" if key(text) in marks else text, select(unpack(packed), rows))
        packed = texts if isinstance(texts, Sparse) else BETWEEN_CELLS.join(texts)
    elif len(rows) < table.row_count and isinstance(packed, str):
        packed = BETWEEN_CELLS.join(select(unpack(packed), rows))
    elif len(rows) < table.row_count:
        packed = cast(Packed, select(packed, rows))
    return Cells(table.source, name, packed, rows, table.lines, marks)


class NumberStyle(NamedTuple):
    """How a column wrote its numbers in training, which settles 1,234 in a new file that does not."""

    decimal_mark: str
    thousands_marks: bool
    unit: str  # "%", a currency sign or ""; it is dropped, so 12% is 12


class Column(NamedTuple):
    """A column of the file that the model uses: numeric, text, or categorical if it has levels."""

    name: str
    position: int  # in the training file, from 1
    levels: Optional[list[str]] = None  # the reference first
    pooled: Optional[list[str]] = None  # rare levels, which count as the level "(other)"
    fill: Optional[float] = None  # what a missing number becomes
    binary: bool = False  # a numeric column of only 0 and 1
    style: Optional[NumberStyle] = None  # None for plain numbers
    fill_level: Optional[str] = None  # what a missing level becomes
    unseen_level: Optional[str] = None  # what a level that training never saw becomes
    text: bool = False  # its terms are words

    @property
    def is_numeric(self) -> bool:
        return self.levels is None and not self.text


class Variable(NamedTuple):
    column: Column
    values: Sequence[Any]  # numbers with NaN in a gap, levels with None, or bags of words, which have no gaps

    @property
    def index(self) -> int:  # type: ignore[override]  # it hides tuple.index, which nothing needs
        return self.column.position - 1

    def gaps(self) -> list[int]:
        """The positions of the rows that have no value."""
        if self.column.is_numeric:
            return gaps_in(self.values)
        return rows_where(lambda level: level is None, self.values) if None in stored(self.values) else []


def gaps_in(values: Sequence[float]) -> list[int]:
    return [] if all_finite(stored(values)) else rows_where(lambda value: not math.isfinite(value), values)
