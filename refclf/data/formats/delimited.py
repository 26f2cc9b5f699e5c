"""Read CSV and its relatives into a table."""

from array import array
from bisect import bisect
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple, Optional

from ... import limits
from ...errors import InputError
from ...limits import check_size
from ...spelling import either, option
from ...text import counted, quote
from ..table import BETWEEN_CELLS, Table, no_rows
from ..text import Text
from . import layout
from .layout import Known
from .splitting import SPACE, Row, split_regular, split_rows

DELIMITER_NAMES = {"tab": "\t", "\\t": "\t", "semicolon": ";", "bar": "|", "comma": ",", "space": SPACE}
CHECKED_ROW_NAMES = 50_000
MIN_BLOCK_ROWS = 50
BLOCK_CELLS = 5_000  # rows are turned into columns a block at a time, so few cells are ever held apart

Block = Iterable[Sequence[str]]  # some rows, by column


class Shape(NamedTuple):
    delimiter: str
    first_line: int  # of the header, or of the data if there is none
    names: Optional[list[str]]
    width: int
    least_width: int  # a row may stop here, because the columns after it are empty
    has_row_names: bool
    notes: list[str]  # on the guesses that may surprise


def read_delimited(
    first: Text, others: Iterable[Text], delimiter: Optional[str], header: Optional[bool], known: Known
) -> Iterator[Table]:
    """A table for each piece that has rows. `delimiter` and `header` are the user's word, if any."""
    shape, blanks, row_names, count = _find_shape(first, delimiter, header, known), array("i"), list[str](), 0
    for text in chain([first], others):
        _check_size(text, shape)
        lines = array("i")
        columns = _pack(_blocks(text, shape, lines, blanks), shape.width)
        if not lines:
            continue
        kept = max(shape.least_width, 1 if shape.names else known.width)
        while len(columns) > kept and not columns[-1].replace(BETWEEN_CELLS, "").strip():
            columns.pop()
        table = Table(text.source, shape.names and shape.names[: len(columns)], columns, lines, shape.notes)
        table.delimiter, table.declared = shape.delimiter, {0: "row names"} if shape.has_row_names else {}
        # Blank lines at the end of a piece are within the table only if another row follows.
        start, end = 0 if count else bisect(blanks, lines[0]), bisect(blanks, lines[-1])
        table.blank_lines, blanks, count = blanks[start:end].tolist(), blanks[end:], count + len(lines)
        if shape.has_row_names:
            row_names += table.cells(0)[: CHECKED_ROW_NAMES - len(row_names)]
        yield table
    if not count:
        raise no_rows(first.source, shape.notes)
    is_quoted = any(line.startswith('"') for line in first.sample[shape.first_line :])
    if shape.has_row_names and not layout.are_row_names(row_names, is_quoted, count):
        raise InputError(
            f"{first.source}, line {shape.first_line}: the header is one cell short, but the rows do not "
            "start with clear row names. Name every column, and quote any cell that holds the delimiter."
        )


def _check_size(text: Text, shape: Shape) -> None:
    """Blank lines add to the count of lines, and quoted delimiters to theirs, so take the lesser."""
    count, header = text.line_count - shape.first_line + 1, shape.names is not None
    if count * shape.width > limits.CELLS:
        marks = sum(chunk.count(mark) for chunk in text.chunks for mark in {shape.delimiter, "\t"})
        check_size(f"{text.source} has", min(count, marks // max(shape.width - 1, 1)) - header, shape.width)


def _find_shape(text: Text, given: Optional[str], header: Optional[bool], known: Known) -> Shape:
    sample, notes = list(text.sample) or [""], []
    first = sample[0].strip('" ')
    if first[:4].lower() == "sep=" and len(set(first[4:])) == 1:  # Excel reads such a line
        sample[0], given = "", first[4] if given is None else given
    delimiter = layout.find_delimiter(sample, known) if given is None else _named_delimiter(given)
    rows = layout.sample_rows(sample, delimiter)
    if not rows:
        raise InputError(f"{text.source} does not start with rows of data. Check that it is a CSV file.")
    for line, cells, _ in rows:
        check_size(f"Line {line} has", 1, len(cells), "Keep fewer columns, and put each row on its own line.")
        if delimiter == SPACE and cells[0] == "#" and len(cells) > 1:  # a comment, or NumPy's header
            cells[:2] = [f"# {cells[1]}"]
    named = None if header is False else layout.with_row_names(rows, known)
    rows = named or rows[layout.count_titles(rows, known) :]
    line, first_cells, _ = rows[0]
    if titles := [title for title in sample[: line - 1] if title.strip(delimiter + '" \t')]:
        notes.append(f"Skipped {counted(len(titles), 'line')} above the table, from {quote(titles[0])}.")
    if named:
        notes.append(f"The header on line {line} is one cell short, so each row starts with its name.")
    elif header is None:
        header, is_shown = layout.starts_with_header(text.source, rows, known)
        if header and not is_shown:
            notes.append(f"Read line {line} as the header; {option('header', False)} makes it data.")
        elif not (header or known.names):
            notes.append(f"Read line {line} as data; {option('header', True)} makes it the header.")
    if not (header or named):
        return Shape(delimiter, line, None, layout.usual_width(rows), layout.used_width(rows), False, notes)
    names = [first_cells[0].removeprefix("# " * (delimiter == SPACE)), *first_cells[1:]]
    return Shape(delimiter, line, names, len(names), layout.filled_width(names), bool(named), notes)


def _named_delimiter(name: str) -> str:
    delimiter = DELIMITER_NAMES.get(name.lower(), name)
    if len(delimiter) != 1 or delimiter in '"\r\n\0' or delimiter.isalnum():
        subject = either("--delimiter", "delimiter=")
        raise InputError(f"{subject} must be one mark such as ';', or 'tab' or 'space', not {quote(name)}.")
    return delimiter


def _blocks(text: Text, shape: Shape, lines: "array[int]", blanks: "array[int]") -> Iterator[Block]:
    """The rows of data, a block at a time. Each row's line goes in `lines` or in `blanks`."""
    height, numbered = max(MIN_BLOCK_ROWS, len(text.sample)), text.take_lines(shape.first_line)
    more = chain(numbered, text.following)
    if shape.names is not None and text.first_line <= shape.first_line:
        header = split_rows(islice(numbered, 1), shape.delimiter, shape.width, more)
        yield zip(*_checked(header, text.source, shape, lines, blanks))
    while block := list(islice(numbered, height)):
        numbers, texts = zip(*block)
        columns = split_regular(texts, shape.delimiter, shape.width)
        if columns and any(all(map(str.strip, cells)) for cells in columns):  # so no row is blank
            lines.extend(numbers)
            yield columns
        else:
            rows = split_rows(block, shape.delimiter, shape.width, more)
            yield zip(*_checked(rows, text.source, shape, lines, blanks))


def _checked(
    rows: Iterable[Row], source: str, shape: Shape, lines: "array[int]", blanks: "array[int]"
) -> Iterator[list[str]]:
    """Those of the rows that are data, all made one width."""
    delimiter, first_line, names, width, least_width, *_ = shape
    for line, cells, has_stray_quote in rows:
        if has_stray_quote and delimiter != "\t":
            problem = 'a quote is not closed at the end of its cell. Write a quote inside a cell as ""'
            raise _fault(f"{source}, line {line}: {problem}", delimiter)
        # In a table of one column, programs write a gap as "", and that is a row.
        if not (cells and (width == len(cells) == 1 or cells[0].strip() or "".join(cells).strip())):
            blanks.append(line)
        elif line > first_line or names is None:
            if len(cells) != width and (len(cells) < least_width or layout.filled_width(cells) > width):
                others = f"the header on line {first_line} has" if names else "other rows have"
                problem = f"the row has {counted(len(cells), 'cell')}, but {others} {width}"
                remedy = "Quote any cell that holds the delimiter" if cells[width:] else "Add its cells"
                place = f"{source}, line {line}, column {min(len(cells), width) + 1}"
                raise _fault(f"{place}: {problem}. {remedy}, or remove the row", delimiter)
            lines.append(line)
            yield cells if len(cells) == width else (cells + [""] * width)[:width]


def _fault(message: str, delimiter: str) -> InputError:
    other = option("delimiter", "space" if delimiter == "\t" else None)
    return InputError(f"{message}; if not every {quote(delimiter)} splits cells, pass {other}.")


def pack_columns(rows: Iterator[list[str]], width: int) -> list[str]:
    blocks = iter(lambda: list(islice(rows, max(MIN_BLOCK_ROWS, BLOCK_CELLS // width))), [])
    return _pack((zip(*block) for block in blocks), width)


def _pack(blocks: Iterable[Block], width: int) -> list[str]:
    parts: list[list[str]] = [[] for _ in range(width)]
    for block in blocks:
        for part, cells in zip(parts, block):
            part.append(BETWEEN_CELLS.join(cells))
    return [BETWEEN_CELLS.join(parts.pop(0)) for _ in range(width)]  # each part is freed as it is joined
