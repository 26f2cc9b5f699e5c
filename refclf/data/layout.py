"""How a delimited file is laid out, judged from its first rows: the delimiter, titles and the header."""

import csv
import io
from collections import Counter
from itertools import islice
from typing import NamedTuple, Optional

from ..errors import InputError
from ..text import quote
from .cells import is_missing, key, looks_numeric
from .size import check_size

# In order of preference. A comma comes last because it also turns up inside numbers and sentences.
DELIMITERS = ("\t", ";", "|", ",")
DELIMITER_NAMES = {"tab": "\t", "\\t": "\t", "semicolon": ";", "bar": "|", "comma": ",", "space": " "}
SAMPLE_ROWS = 200
MOST_TITLES = 30


class Row(NamedTuple):
    line: int
    cells: list[str]


class Layout(NamedTuple):
    delimiter: str
    first_line: int  # of the header, or of the data if there is none
    has_header: bool
    width: int
    least_width: int  # a row may stop here, because the columns after it are empty


def named_delimiter(name: str) -> str:
    """The character that `--delimiter` means."""
    delimiter = DELIMITER_NAMES.get(name.lower(), name)
    if len(delimiter) != 1 or delimiter in '"\r\n\0' or delimiter.isalnum():
        raise InputError(f"--delimiter must be one mark such as ';', or 'tab' or 'space', not {quote(name)}.")
    return delimiter


def declared_delimiter(sample: str) -> Optional[str]:
    """The delimiter named by a first line such as `sep=;`, which Excel reads and some programs write."""
    line = sample.partition("\n")[0].strip('" ')
    if line[:4].lower() == "sep=" and len(line) > 4 and not line[4:].strip(line[4]):
        return named_delimiter(line[4])
    return None


def sample_rows(sample: str, delimiter: str) -> list[Row]:
    """The first rows that are not blank. Faults are left for the full reading to report."""
    reader = csv.reader(io.StringIO(sample), delimiter=delimiter, skipinitialspace=True)
    rows: list[Row] = []
    line = 1
    try:
        for cells in reader:
            check_size(
                f"Line {line} has", 1, len(cells), "Keep fewer columns, and put each row on its own line."
            )
            if "".join(cells).strip() and not (line == 1 and declared_delimiter(sample)):
                rows.append(Row(line, list(map(str.strip, cells))))
            if len(rows) == SAMPLE_ROWS:
                break
            line = reader.line_num + 1
    except csv.Error:
        pass
    return rows


def find_delimiter(sample: str) -> str:
    """The delimiter that gives the most rows of one width, and then the most numbers.

    >>> find_delimiter("1,5;2,5;0\\n3,5;4,5;1\\n")
    ';'
    """

    def merit(delimiter: str) -> tuple[int, float]:
        rows = sample_rows(sample, delimiter)
        width = usual_width(rows)
        if width < 2:
            return 0, 0.0
        numbers = sum(map(looks_numeric, rows[-1].cells)) / len(rows[-1].cells)
        return sum(len(row.cells) >= width >= filled_width(row.cells) for row in rows), numbers

    present = [delimiter for delimiter in DELIMITERS if delimiter in sample] or [","]
    return present[0] if len(present) == 1 else max(present, key=merit)


def usual_width(rows: list[Row]) -> int:
    """The commonest number of cells. Rows of one cell may be titles, so they count only if all are so."""
    widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
    return widths.most_common(1)[0][0] if widths else 1


def filled_width(cells: list[str]) -> int:
    """The number of cells up to the last that is not blank."""
    width = len(cells)
    while width and not cells[width - 1].strip():
        width -= 1
    return width


def find_layout(source: str, rows: list[Row], delimiter: str, header: Optional[bool]) -> Layout:
    """Where the table starts, and whether with a header. `header` is the user's word on that, if any."""
    rows = rows[count_titles(rows) :]
    if header is None:
        header = starts_with_header(source, rows)
    return layout_from(rows, delimiter, header)


def layout_from(rows: list[Row], delimiter: str, has_header: bool) -> Layout:
    """The layout of a table that starts at the first of these rows."""
    first = rows[0]
    if has_header:
        named = filled_width(first.cells)
        return Layout(delimiter, first.line, True, len(first.cells), named)
    width = usual_width(rows)
    used = max(filled_width(row.cells) for row in rows if len(row.cells) == width)
    return Layout(delimiter, first.line, False, width, used)


def count_titles(rows: list[Row]) -> int:
    """The number of rows above the table."""
    width = usual_width(rows)
    used = max(filled_width(row.cells) for row in rows if len(row.cells) == width)
    most_filled = max(len(row.cells) - row.cells.count("") for row in rows if len(row.cells) == width)

    def is_full(cells: list[str]) -> bool:
        return len(cells) >= used and filled_width(cells) <= width and 2 * sum(map(bool, cells)) > most_filled

    for start, row in enumerate(rows[:MOST_TITLES]):
        if is_full(row.cells) and not _gives_way(rows[start:]):
            if start == 0 or _looks_like_header(rows[start:]):
                return start
            break
    # Above anything but a clear header, only a lone piece of text is a title. The rest may be faulty data.
    start = 0
    while start < min(len(rows) - 1, MOST_TITLES) and used > 1 and _is_lone_text(rows[start].cells, rows[-1]):
        start += 1
    return start


def _gives_way(rows: list[Row]) -> bool:
    """Whether the first row is a comment or has more gaps than the second, and a clear header follows."""
    if len(rows) < 3:
        return False
    first, second = rows[0].cells, rows[1].cells
    if first[0].startswith("# ") and second[0].startswith("# "):
        return True
    if first[0].startswith("# ") or first.count("") > second.count(""):
        found = _evidence(rows[1:])
        return bool(found.words_over_numbers) and not found.numbers
    return False


def _is_lone_text(cells: list[str], data: Row) -> bool:
    alone = filled_width(cells) == 1 and not looks_numeric(cells[0]) and not is_missing(cells[0])
    return alone and (len(cells) == 1 or looks_numeric(data.cells[0]))


class Evidence(NamedTuple):
    """The cells of a first row, sorted by how they compare with the cells below them."""

    words_over_numbers: list[str]
    numbers: list[str]
    repeated_words: list[str]
    odd_words: list[str]  # absent from a column in which a few words repeat many times


def _evidence(rows: list[Row]) -> Evidence:
    found = Evidence([], [], [], [])
    for index, cell in enumerate(rows[0].cells):
        if is_missing(cell):
            continue
        if looks_numeric(cell):
            found.numbers.append(cell)
            continue
        column = (row.cells[index] for row in rows[1:] if index < len(row.cells))
        below = [text for text in column if not is_missing(text)]
        if 2 * sum(map(looks_numeric, islice(below, 20))) > min(len(below), 20):
            found.words_over_numbers.append(cell)
        elif key(cell) in set(map(key, set(below))):
            found.repeated_words.append(cell)
        elif len(below) >= 10 * len(set(below)) > 0:
            found.odd_words.append(cell)
    return found


def _looks_like_header(rows: list[Row]) -> bool:
    found = _evidence(rows)
    if found.words_over_numbers:
        return len(found.words_over_numbers) > len(found.numbers)
    return not found.numbers and not found.repeated_words


def starts_with_header(source: str, rows: list[Row]) -> bool:
    """Whether the first row holds names. It is an error if the row looks as much like names as like data."""
    if _looks_like_header(rows):
        return True
    found = _evidence(rows)
    words = found.words_over_numbers or ([] if found.repeated_words else found.odd_words)
    count = len(found.numbers)
    if count > 1 and found.numbers == list(map(str, range(count))):
        # pandas names columns 0, 1, 2, … unless told otherwise. A run of two or three may also be data.
        over_fractions = count == 3 and any("." in row.cells[0] for row in rows)
        if count > 3 or over_fractions or words or not rows[0].cells[0]:
            return True
    if words:
        raise InputError(
            f"{source}, line {rows[0].line}, column {rows[0].cells.index(words[0]) + 1}: {quote(words[0])} "
            "is unlike the cells below it, but the rest of the row looks like data. Pass --header if the row "
            "holds names; otherwise correct the cell or pass --no-header."
        )
    return False
