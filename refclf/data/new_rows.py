"""Read and encode rows for a model that is already fitted."""

from array import array
from typing import NamedTuple, Optional, Union

from ..errors import InputError
from ..text import counted, listing, quote
from .cells import is_missing, key, looks_numeric
from .delimited import first_rows, read_delimited
from .encoding import Values, encode_values, filled
from .layout import (
    DELIMITERS,
    MOST_TITLES,
    Layout,
    Row,
    count_titles,
    find_delimiter,
    layout_from,
    sample_rows,
)
from .levels import GAP, UNSEEN, read_codes
from .libsvm import ignored_note, read_libsvm
from .numeric import PLAIN, all_finite, decimal_marks, gaps_in, read_numbers
from .output import Path
from .reading import choose_format, given_delimiter
from .recipe import Column, Encoding, check_term_count
from .table import Table
from .text import Text, read_text


class EncodedRows(NamedTuple):
    rows: list[Optional[list[float]]]  # None where there can be no prediction
    notes: list[str]  # for each row, the reason for None or ""
    messages: list[str]  # about the file as a whole


def read_for(
    encoding: Encoding,
    source: Path,
    *,
    format: Optional[str] = None,
    delimiter: Optional[str] = None,
    encoding_name: str = "utf-8",
    header: Optional[bool] = None,
) -> Table:
    """Like `read_table`, but what the model knows settles the layout, so even one cell is enough."""
    text = read_text(source, encoding_name)
    sample = text.sample()
    is_libsvm = choose_format(sample, format, delimiter, header) == "libsvm"
    if encoding.format == "libsvm":
        only_labels = not (format or delimiter or header or any(mark in sample for mark in DELIMITERS))
        if is_libsvm or (only_labels and encoding.width > 2):
            return read_libsvm(text, _libsvm_indices(encoding))
    elif is_libsvm:
        raise _not_libsvm(text.source)
    delimiter = given_delimiter(sample, delimiter)
    layout = None if header is False else _layout_by_names(encoding, sample, delimiter)
    if layout is None:
        layout = _layout_by_cells(encoding, text, delimiter or _find_delimiter(encoding, text), header)
    return read_delimited(text, layout, keep_width=1 if layout.has_header else encoding.width)


def _libsvm_indices(encoding: Encoding) -> range:
    return range(encoding.index_base, encoding.index_base + encoding.width - 1)


def _not_libsvm(source: str) -> InputError:
    return InputError(
        f"{source} is in LIBSVM's format, but the model was fitted on a table. "
        "Give it a CSV file with the same columns; if this is one, pass --format csv."
    )


def _find_delimiter(encoding: Encoding, text: Text) -> str:
    sample, first = text.sample(), encoding.columns[0]
    delimiter = find_delimiter(sample)
    if len(encoding.columns) == 1 and (first.style or PLAIN).decimal_mark == delimiter and "," in sample:
        raise InputError(
            f"The commas in {text.source} could be decimal marks, as in training, or split its cells. "
            f"Put the name {quote(first.name)} above its column, or pass --delimiter."
        )
    return delimiter


def _layout_by_names(encoding: Encoding, sample: str, delimiter: Optional[str]) -> Optional[Layout]:
    """The layout under which an early row holds the names of all the model's columns."""
    names = {key(column.name) for column in encoding.columns}
    for candidate in [delimiter] if delimiter else DELIMITERS:
        rows = sample_rows(sample, candidate)
        for start, row in enumerate(rows[: MOST_TITLES + 1]):
            if names <= set(map(key, row.cells)) and not _has_data(encoding, rows[:start], len(row.cells)):
                return layout_from(rows[start:], candidate, has_header=True)
    return None


def _has_data(encoding: Encoding, above: list[Row], width: int) -> bool:
    """Whether a full row of data comes first. Then the names below it are only cells that look like names."""
    return any(len(row.cells) == width and all(row.cells) and _is_data(encoding, row.cells) for row in above)


def _layout_by_cells(encoding: Encoding, text: Text, delimiter: str, header: Optional[bool]) -> Layout:
    rows = first_rows(text, delimiter)
    titles = count_titles(rows)  # a first row of data with many gaps can pass for a title
    if not any(
        _is_data(encoding, row.cells) and len(row.cells) == len(rows[-1].cells) for row in rows[:titles]
    ):
        rows = rows[titles:]
    if header is None:
        header = not _is_data(encoding, rows[0].cells)
    return layout_from(rows, delimiter, header)


def _is_data(encoding: Encoding, cells: list[str]) -> bool:
    """Whether a row looks more like the model's values than like names."""
    names = {key(encoding.target), *(key(column.name) for column in encoding.columns)}
    levels = {
        key(level) for column in encoding.columns for level in (column.levels or []) + (column.pooled or [])
    }
    levels.update(map(key, encoding.classes))
    present = [cell for cell in cells if not is_missing(cell)]
    values = sum(looks_numeric(cell) or key(cell) in levels for cell in present)
    named = sum(key(cell) in names for cell in present)
    if values or named:
        return values > named
    return not present or (not encoding.has_header and all(column.levels for column in encoding.columns))


def _by_name(encoding: Encoding, table: Table) -> bool:
    """Whether to match columns by name. The names x1, x2, … of a model need not be those in a new header."""
    return table.has_header and (
        encoding.has_header or any(table.find(column.name) is not None for column in encoding.columns)
    )


def _locate(encoding: Encoding, table: Table) -> list[Optional[int]]:
    """The index in the table of each of the model's columns. None is a LIBSVM column of zeros."""
    columns, width = encoding.columns, len(table.names)
    if table.format == "libsvm":
        if encoding.format != "libsvm":
            raise _not_libsvm(table.source)
        return [_libsvm_column(encoding, table, column) for column in columns]
    if _by_name(encoding, table):
        absent = [column.name for column in columns if table.find(column.name) is None]
        if absent:
            raise InputError(
                f"{table.source} lacks {counted(len(absent), 'column')} that the model needs: "
                f"{listing(absent)}. Its columns are {listing(table.names)}. Add or rename them; "
                "if it has no header, pass --no-header."
            )
        return [table.find(column.name) for column in columns]
    if width == encoding.width:
        return [column.position - 1 for column in columns]
    if width == encoding.width - 1:
        target = encoding.target_position  # which this table lacks
        return [column.position - (2 if column.position > target else 1) for column in columns]
    if width == len(columns) == 1:
        return [0]
    raise InputError(
        f"{table.source} has {counted(width, 'column')}, but the model was fitted on {encoding.width} "
        f"with the target. Give the same columns in the same order, or a header that names "
        f"{listing([column.name for column in columns])}."
    )


def _libsvm_column(encoding: Encoding, table: Table, column: Column) -> Optional[int]:
    labels = len(table.names) - 1
    if column.position == encoding.width:  # the labels were a feature, under another --target
        return labels
    index = column.position - 1 + encoding.index_base - table.index_base
    return index if 0 <= index < labels else None


def encode_table(encoding: Encoding, table: Table) -> EncodedRows:
    """Encode every row that can be, and say why the others cannot."""
    check_term_count(encoding, table.row_count, "Split the file, and run the parts one by one.")
    messages = table.notes + _matching_messages(encoding, table)
    marks = decimal_marks(table)
    problems: dict[int, list[str]] = {}
    columns: list[Values] = []
    for column, index in zip(encoding.columns, _locate(encoding, table)):
        if column.levels is not None:
            cells = ["0"] * table.row_count if index is None else table.cells(index)
            columns.append(_level_codes(column, cells, problems))
        elif index is None:
            columns.append(array("d", [0.0]) * table.row_count)
        else:
            numbers = read_numbers(table, index, marks, column.style or PLAIN)
            messages += numbers.notes
            columns.append(filled(numbers.values, column))
            for row in gaps_in(columns[-1]):
                problems.setdefault(row, []).append(f"missing value in {quote(column.name)}")
    rows: list[Optional[list[float]]] = []
    for row, values in enumerate(encode_values(encoding, columns)):
        if row not in problems and not all_finite(values):
            problems[row] = ["a value is too large for a float once encoded"]
        rows.append(None if row in problems else values)
    return EncodedRows(rows, ["; ".join(problems.get(row, ())) for row in range(table.row_count)], messages)


def _level_codes(column: Column, cells: list[str], problems: dict[int, list[str]]) -> list[int]:
    codes = read_codes(cells, column.levels or [], column.pooled or [])
    for row, code in enumerate(codes):
        if code < 0:
            problem = "missing value" if code == GAP else f"unseen level {quote(cells[row].strip())}"
            problems.setdefault(row, []).append(f"{problem} in {quote(column.name)}")
    return codes


def _matching_messages(encoding: Encoding, table: Table) -> list[str]:
    if table.format == "libsvm":
        # `read_for` has already dropped such indices; a table from `read_table` still has them.
        known = _libsvm_indices(encoding)
        extra = (column for j, column in enumerate(table.columns[:-1], table.index_base) if j not in known)
        count = sum(value != 0 for column in extra for value in column)
        return [ignored_note(count, known)] if count else []
    if table.has_header != encoding.has_header and not _by_name(encoding, table):
        return [
            f"Only one of {table.source} and the training file has a header: columns are matched by position."
        ]
    return []


def read_labels(
    encoding: Encoding, table: Table, target: Union[str, int, None] = None
) -> list[Optional[int]]:
    """The position in `encoding.classes` of each row's label, or None where the label is missing."""
    index = _target_index(encoding, table) if target is None else table.index(target, "--target")
    cells = table.cells(index)
    codes = read_codes(cells, encoding.classes)
    if UNSEEN in codes:
        problem = (
            f"is not one of the model's classes, {listing(encoding.classes)}. Correct it, or check --target."
        )
        raise table.error_at(index, cells[codes.index(UNSEEN)], problem)
    return [None if code == GAP else code for code in codes]


def _target_index(encoding: Encoding, table: Table) -> int:
    index = None
    if table.format == "libsvm" or _by_name(encoding, table):
        index = table.find(encoding.target)
    elif len(table.names) == encoding.width:
        index = encoding.target_position - 1
    if index is None:
        raise InputError(
            f"{table.source} lacks the target column, {quote(encoding.target)}. "
            "Add it, or name the column of true labels with --target."
        )
    return index
