"""Split lines into cells, at a delimiter or at runs of white space."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice, repeat
from typing import NamedTuple, Optional

from ... import limits
from ..text import Line

SPACE = " "  # as a delimiter, it stands for any run of spaces and tabs
MAX_CELL_LINES = 50_000


class Row(NamedTuple):
    line: int
    cells: list[str]
    has_stray_quote: bool = False  # one that opens a cell but does not enclose it, and so was kept as text


def split_regular(lines: Sequence[str], delimiter: str, width: int) -> Optional[list[Sequence[str]]]:
    """The columns, if each line is one row of standard CSV with `width` cells. That needs no loop in Python.

    >>> split_regular(["1,a", "2,b"], ",", 2), split_regular(["1,a", "2"], ",", 2)
    ([['1', '2'], ['a', 'b']], None)
    """
    text = delimiter.join(lines)
    if delimiter == SPACE:
        return None
    if '"' not in text:
        cells, counts = text.split(delimiter), set(map(str.count, lines, repeat(delimiter)))
        return [cells[j::width] for j in range(width)] if counts == {width - 1} else None
    with suppress(csv.Error):
        rows = list(_standard_rows(lines, delimiter))
        if len(rows) == len(lines) and set(map(len, rows)) == {width}:
            return list(zip(*rows))
    return None


def split_rows(
    lines: Iterable[Line], delimiter: str, width: int = 0, more: Iterable[Line] = ()
) -> Iterator[Row]:
    r"""Every row, blank or not. `width` is the number of cells to expect, if that is known.

    A quoted cell that is still open at the end of the lines goes on in `more`.

    >>> [row.cells for row in split_rows(enumerate(['1  "a \\"b\\""', '2\t"c', 'd"']), SPACE)]
    [['1', 'a "b"'], ['2', 'c\nd']]
    """
    numbered = iter(lines)
    ahead: deque[Line] = deque()  # lines that were read in search of a closing quote
    while entry := ahead.popleft() if ahead else next(numbered, None):
        number, line = entry
        if '"' not in line:
            words = line.replace("\t", SPACE).split(SPACE) if delimiter == SPACE else line.split(delimiter)
            has_blanks = delimiter == SPACE or len(words) == 1
            yield Row(number, list(filter(str.strip, words)) if has_blanks else words)
            continue
        row, span = _split_quoted(number, line, delimiter), [line]
        if row.has_stray_quote and not ahead:
            ahead.extend(_up_to_closing_quote(chain(numbered, more)))
            span += [text for _, text in ahead]
        # Tab-separated text often has no quoting. If each line is a full row, no quote joins cells or lines.
        if delimiter == "\t" and width > 1 and all(text.count("\t") == width - 1 for text in span if text):
            if len(row.cells) != width:
                row = Row(number, [_split_quoted(number, cell, "\t").cells[0] for cell in line.split("\t")])
        elif span[1:] and not (whole := _split_quoted(number, "\n".join(span), delimiter)).has_stray_quote:
            row = whole
            ahead.clear()
        yield row


def _up_to_closing_quote(lines: Iterable[Line]) -> Iterator[Line]:
    """The search is limited, so that a stray quote does not draw the rest of the file into memory."""
    length = 0
    for number, line in islice(lines, MAX_CELL_LINES):
        yield number, line
        length += len(line) + 1
        if line.count('"') % 2 or length > limits.LINE_LENGTH:
            return


def _standard_rows(lines: Iterable[str], delimiter: str) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)


def _split_quoted(number: int, text: str, delimiter: str) -> Row:
    """The csv module reads the standard form. It refuses padding, R's escapes and very long cells."""
    if delimiter != SPACE:
        with suppress(csv.Error):
            return Row(number, next(_standard_rows([text], delimiter)))
    marks = " \t" if delimiter == SPACE else re.escape(delimiter)
    doubled, escaped = '[^"]*(?:""[^"]*)*', r'[^"]*(?:(?<=\\)"[^"]*)*'
    end = f"[{marks}]+" if delimiter == SPACE else f" *{marks}"
    pattern = f' *(?:"({escaped})"|"({doubled})"|([^{marks}]*)){end}'
    found = re.findall(pattern, (text.strip(marks) if delimiter == SPACE else text) + delimiter)
    cells = [plain or standard.replace('""', '"') or r.replace('\\"', '"') for r, standard, plain in found]
    return Row(number, cells, any(plain.startswith('"') or "\n" in plain for *_, plain in found))
