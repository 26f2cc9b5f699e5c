"""Split lines into cells, at a delimiter or at runs of white space."""

import csv
import re
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

SPACE = " "  # as a delimiter, it stands for any run of spaces and tabs


class Row(NamedTuple):
    line: int
    cells: list[str]
    has_stray_quote: bool = False  # one that opens a cell but does not enclose it, and so was kept as text


def split_rows(lines: Iterator[str], delimiter: str, first_line: int = 1, width: int = 0) -> Iterator[Row]:
    r"""Every row, blank or not. `width` is the number of cells to expect, if that is known.

    >>> [row.cells for row in split_rows(iter(['1  "a \\"b\\""', '2\t"c', 'd"']), SPACE)]
    [['1', 'a "b"'], ['2', 'c\nd']]
    """
    numbered = enumerate(lines, first_line)
    ahead: deque[tuple[int, str]] = deque()  # lines that were read in search of a closing quote
    while entry := ahead.popleft() if ahead else next(numbered, None):
        number, line = entry
        if '"' not in line:
            words = line.replace("\t", SPACE).split(SPACE) if delimiter == SPACE else line.split(delimiter)
            has_blanks = delimiter == SPACE or len(words) == 1
            yield Row(number, list(filter(str.strip, words)) if has_blanks else words)
            continue
        row, span = _split_quoted(number, line, delimiter), [line]
        if row.has_stray_quote and not ahead:
            while not (ahead and ahead[-1][1].count('"') % 2) and (entry := next(numbered, None)):
                ahead.append(entry)
            span += [text for _, text in ahead]
        # Tab-separated text often has no quoting. If each line is a full row, no quote joins cells or lines.
        if delimiter == "\t" and all(text.count("\t") == width - 1 for text in span if text):
            if len(row.cells) != width:
                row = Row(number, [_split_quoted(number, cell, "\t").cells[0] for cell in line.split("\t")])
        elif span[1:] and not (whole := _split_quoted(number, "\n".join(span), delimiter)).has_stray_quote:
            row = whole
            ahead.clear()
        yield row


def _split_quoted(number: int, text: str, delimiter: str) -> Row:
    """The csv module reads the standard form. It refuses padding, R's escapes and very long cells."""
    if delimiter != SPACE:
        with suppress(csv.Error):
            reader = csv.reader([text], delimiter=delimiter, skipinitialspace=True, strict=True)
            return Row(number, next(reader))
    marks = " \t" if delimiter == SPACE else re.escape(delimiter)
    doubled, escaped = '[^"]*(?:""[^"]*)*', r'[^"]*(?:(?<=\\)"[^"]*)*'
    end = f"[{marks}]+" if delimiter == SPACE else f" *{marks}"
    pattern = f' *(?:"({escaped})"|"({doubled})"|([^{marks}]*)){end}'
    found = re.findall(pattern, (text.strip(marks) if delimiter == SPACE else text) + delimiter)
    cells = [plain or standard.replace('""', '"') or r.replace('\\"', '"') for r, standard, plain in found]
    return Row(number, cells, any(plain.startswith('"') or "\n" in plain for *_, plain in found))
