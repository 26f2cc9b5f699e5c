"""Which rows are not data?"""

from collections.abc import Sequence
from typing import Optional

from ...errors import InputError
from ..cells import is_missing, looks_numeric
from ..formats.layout import Known, weigh
from ..formats.splitting import Row
from ..table import BETWEEN_CELLS, Table, unpack

TOTALS = ("total", "totals", "grand total", "sum")


def ends_with_totals(table: Table, texts: set[int]) -> bool:
    """Whether the last row opens with a word like Total, in a column that has it nowhere else.

    In the columns of `texts` it is a word like any other.
    """
    for index, column in enumerate(table.columns):
        if last := column.rpartition(BETWEEN_CELLS)[2].strip() if isinstance(column, str) else "0":
            is_total = last.rstrip(":").lower() in TOTALS and table.row_count > 1 and index not in texts
            return is_total and [cell.strip() for cell in table.cells(index)].count(last) == 1
    return False


def check_one_header(table: Table, known: Known, target: Optional[int] = None, is_start: bool = True) -> None:
    """Stop on the header repeated, or on a labelled first row of questions or units, as surveys export.

    `is_start` is false for the later pieces of a file.
    """
    if not (table.header and table.delimiter):
        return
    has_words = not all(looks_numeric(name) for name in table.header if name)
    repeats: Sequence[int] = range(table.row_count if has_words else 0)
    for name, column in reversed(list(zip(table.header, map(str, table.columns)))):
        cells = unpack(column) if repeats and name in column else []
        repeats = [row for row in repeats if cells[row].strip("\ufeff ") == name] if cells else []
    tops = zip(*(str(column).split(BETWEEN_CELLS, 50)[: 50 if is_start else 1] for column in table.columns))
    rows = [Row(0, list(map(str.strip, cells))) for cells in tops]
    first = weigh(rows, known)
    lone = [x for x in first.odd_words[:9] if sum(str(column).count(x) for column in table.columns) == 1]
    is_words = not (first.numbers or first.repeated_words or known.is_text) and bool(first.names or lone[1:])
    if repeats or (is_words and len(rows) > 2 and (target is None or not is_missing(rows[0].cells[target]))):
        raise InputError(
            f"{table.source}, line {table.lines[min(repeats or [0])]} looks like a second header. Remove it"
            f"{'' if repeats else ' or, if it is data, move it further down'}."
        )
