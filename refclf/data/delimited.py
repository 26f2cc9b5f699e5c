"""Read CSV and its relatives into a table, once the layout is known."""

import csv
import io
import re
from array import array
from collections.abc import Iterator
from itertools import chain, islice

from ..errors import InputError
from ..text import counted, quote
from .layout import Layout, Row, declared_delimiter, filled_width, sample_rows
from .size import check_size
from .table import BETWEEN_CELLS, Table
from .text import Text

BLOCK_CELLS = 5_000  # rows are turned into columns a block at a time, so few cells are ever held apart


def first_rows(text: Text, delimiter: str) -> list[Row]:
    """The rows from which the layout is judged. There is at least one."""
    rows = sample_rows(text.sample(), delimiter)
    if not rows:
        raise InputError(f"{text.source} does not start with rows of data. Check that it is a CSV file.")
    return rows


def read_delimited(text: Text, layout: Layout, keep_width: int = 1) -> Table:
    """The table. Empty, unnamed columns at the right are dropped, though not the first `keep_width`."""
    _check_cell_count(text, layout)
    notes = _title_notes(text, layout)
    lines, blanks = array("i"), array("i")
    rows = _rows(text, layout, lines, blanks)
    header = next(rows) if layout.has_header else None
    columns = _pack_columns(rows, layout.width)
    while len(columns) > max(keep_width, layout.least_width) and _is_blank(columns[-1]):
        columns.pop()
    if header is None:
        table = Table(text.source, None, columns, lines, layout.delimiter, notes)
    else:
        table = Table(
            text.source, header[: len(columns)], columns, lines[1:], layout.delimiter, notes, lines[0]
        )
    table.blank_lines = [line for line in blanks if table.lines[0] < line < table.lines[-1]]
    return table


def _check_cell_count(text: Text, layout: Layout) -> None:
    # Blank lines add to the count of lines and quoted delimiters to that of delimiters, so take the lesser.
    rows = text.line_count - layout.first_line + 1
    if layout.width > 1:
        rows = min(rows, sum(chunk.count(layout.delimiter) for chunk in text.chunks) // (layout.width - 1))
    if layout.has_header:
        rows -= 1
    check_size(f"{text.source} has", rows, layout.width, "Split it, or keep fewer rows or columns.")


def _title_notes(text: Text, layout: Layout) -> list[str]:
    sample = text.sample()
    start = 1 if declared_delimiter(sample) else 0
    above = sample.split("\n", layout.first_line)[start : layout.first_line - 1]
    titles = [line for line in above if line.strip(layout.delimiter + '" \t')]
    if not titles:
        return []
    return [f"Skipped {counted(len(titles), 'line')} above the table, starting with {quote(titles[0])}."]


def _lines(text: Text, delimiter: str) -> Iterator[str]:
    """The lines, less the spaces that the csv module would refuse after a quote or take for a last cell."""
    chunks = text.take_chunks()
    if delimiter == " ":
        chunks = (re.sub(r"(?<! ) +\n", "\n", chunk) for chunk in chunks)
    else:
        padding = f'" +(?=[{re.escape(delimiter)}\n])'
        chunks = (re.sub(padding, '"', chunk) if '" ' in chunk else chunk for chunk in chunks)
    return chain.from_iterable(map(io.StringIO, chunks))


def _rows(text: Text, layout: Layout, lines: "array[int]", blanks: "array[int]") -> Iterator[list[str]]:
    """The rows that are not blank, all of one width. Each row's line goes in `lines` or in `blanks`."""
    table_lines: Iterator[str] = islice(_lines(text, layout.delimiter), layout.first_line - 1, None)
    if layout.width == 1:
        table_lines = (line if line.strip() else "\n" for line in table_lines)
    # Unless it is strict, the reader lets one stray quote swallow every row after it.
    reader = csv.reader(table_lines, delimiter=layout.delimiter, skipinitialspace=True, strict=True)
    line = layout.first_line
    try:
        for row in reader:
            # In a table of one column, programs write a missing value as "", and that is a row.
            if row and (row[0].strip() or "".join(row).strip() or (layout.width == 1 and row == [""])):
                lines.append(line)
                if len(row) != layout.width:
                    row = _fit_row(row, layout, f"{text.source}, line {line}")
                yield row
            else:
                blanks.append(line)
            line = layout.first_line + reader.line_num
    except csv.Error as error:
        raise InputError(
            f"{text.source}, line {line}: a quote is not closed, or a cell is too long ({error}). "
            f'Put the whole cell in quotes, and write a quote inside it as ""; {_other_delimiter(layout)}'
        ) from None


def _fit_row(row: list[str], layout: Layout, place: str) -> list[str]:
    """A row that differs from the rest only by empty cells at its end, brought to their width."""
    if len(row) >= layout.least_width and filled_width(row) <= layout.width:
        return (row + [""] * layout.width)[: layout.width]
    others = f"the header on line {layout.first_line} has" if layout.has_header else "other rows have"
    if len(row) > layout.width:
        remedy = f"Put quotes round any cell that holds {quote(layout.delimiter)}, or name every column"
        if layout.has_header and len(row) == layout.width + 1:
            remedy += " (R's write.table needs row.names=FALSE)"
    else:
        remedy = "Add the missing cells or remove the row"
    raise InputError(
        f"{place}, column {min(len(row), layout.width) + 1}: the row has {counted(len(row), 'cell')}, but "
        f"{others} {layout.width}. {remedy}; {_other_delimiter(layout)}"
    )


def _other_delimiter(layout: Layout) -> str:
    return f"if cells are not split by {quote(layout.delimiter)}, pass --delimiter."


def _pack_columns(rows: Iterator[list[str]], width: int) -> list[str]:
    parts: list[list[str]] = [[] for _ in range(width)]
    while block := list(islice(rows, max(50, BLOCK_CELLS // width))):
        for part, cells in zip(parts, zip(*block)):
            part.append(BETWEEN_CELLS.join(cells))
    columns = []
    for part in parts:
        columns.append(BETWEEN_CELLS.join(part))
        part.clear()
    return columns


def _is_blank(column: str) -> bool:
    return not column.replace(BETWEEN_CELLS, "").strip()
