"""Read a column of numbers. A gap becomes NaN; every other value is finite.

Most columns hold what `float` reads, and are converted whole. Only the others are looked at cell by cell.
"""

from __future__ import annotations

import math
from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..errors import InputError
from ..text import quote
from .cells import MISSING, Numeral, is_missing, looks_numeric, read_numeral
from .table import BETWEEN_CELLS, Table, select

NUMERIC_SHARE = 0.8  # a column with this share of numbers is numeric, and its other cells are mistakes
MARK_NAMES = {".": "point", ",": "comma"}


class NumberStyle(NamedTuple):
    """How a column wrote its numbers in training, which settles what 1,234 means in new rows."""

    decimal_mark: str
    thousands_marks: bool
    unit: str  # "%", a currency sign or ""; it is dropped, so 12% is 12


PLAIN = NumberStyle(".", False, "")


class Numbers(NamedTuple):
    values: Sequence[float]
    style: NumberStyle
    notes: Sequence[str] = ()


def all_finite(values: Sequence[float]) -> bool:
    """Whether there is no NaN or infinity. A finite sum proves it in one quick pass."""
    return math.isfinite(sum(values)) or all(map(math.isfinite, values))


def gaps_in(values: Sequence[float]) -> list[int]:
    """The positions of the values that are not finite."""
    return [] if all_finite(values) else [row for row, value in enumerate(values) if not math.isfinite(value)]


def plain_numbers(column: str) -> Sequence[float] | None:
    r"""The values of a table's column, if every cell is missing or a finite number as programs write it.

    >>> list(plain_numbers("1.5\0NA\0 2e3")), plain_numbers("1_000"), plain_numbers("inf")
    ([1.5, nan, 2000.0], None, None)
    """
    if "_" in column or not column.isascii():  # float() reads 1_000 and the digits of every script
        return None
    values = array("d")
    for cells in _blocks(column):
        try:
            block = list(map(float, cells))
        except ValueError:
            try:
                block = [math.nan if cell.strip().lower() in MISSING else float(cell) for cell in cells]
            except ValueError:
                return None
        if not all(is_missing(cells[row]) for row in gaps_in(block)):
            return None
        values.fromlist(block)
    return values


def _blocks(column: str, size: int = 20_000) -> Iterator[list[str]]:
    """The cells of a column, about `size` characters at a time: few enough to stay in the cache."""
    start = 0
    while (end := column.find(BETWEEN_CELLS, start + size)) >= 0:
        yield column[start:end].split(BETWEEN_CELLS)
        start = end + 1
    yield column[start:].split(BETWEEN_CELLS)


def decimal_marks(table: Table) -> set[str]:
    """The decimal marks that the top of the table proves. They decide for a column that could have either."""
    texts = [column for column in table.columns if isinstance(column, str)]
    if not table.delimiter or (table.delimiter != ";" and not any("," in column for column in texts)):
        return {"."}
    marks: set[str] = set()
    for column in texts:
        cells = [cell.strip() for cell in next(_blocks(column, 500)) if not is_missing(cell)]
        numerals = [numeral for numeral in map(read_numeral, cells) if numeral]
        if len(numerals) >= NUMERIC_SHARE * len(cells):
            marks.update(numeral.mark for numeral in numerals if numeral.mark)
    return marks


def learn_numbers(table: Table, index: int, rows: Sequence[int], marks: set[str]) -> Numbers | None:
    """A column's numbers and their style, or None if it is text. `marks` is from `decimal_marks`."""
    column = table.columns[index]
    if not isinstance(column, str):
        return Numbers(select(column, rows), PLAIN)
    mark = "," if "," in column and "." not in column else "."
    values = plain_numbers(column.replace(mark, "."))
    is_usual = mark == "." and "," not in marks and (marks or table.delimiter != ";")
    if values is not None and (is_usual or mark not in column or _proves(mark, column)):
        return Numbers(select(values, rows), NumberStyle(mark, False, ""))
    cells = select(table.cells(index), rows)
    counts = Counter(cell.strip() for cell in cells if not is_missing(cell))
    if sum(count for text, count in counts.items() if looks_numeric(text)) < NUMERIC_SHARE * sum(
        counts.values()
    ):
        return None
    remedy = "Correct it or leave it empty; or name the column in --categorical or --ignore."
    numerals = _numerals(table, index, list(counts), remedy)
    mark, notes = _decimal_mark(table, index, numerals, marks)
    other_mark = "," if mark == "." else "."
    style = NumberStyle(mark, any(other_mark in text for text in numerals), _unit(table, index, numerals))
    return Numbers(_values(cells, numerals, mark), style, notes)


def _proves(mark: str, column: str) -> bool:
    """Whether some cell can be read only with this decimal mark, as 1.5 can and 1.500 cannot."""
    numerals = (read_numeral(cell.strip()) for cells in _blocks(column) for cell in cells if mark in cell)
    return any(numeral and numeral.mark == mark for numeral in numerals)


def _numerals(table: Table, index: int, texts: list[str], remedy: str) -> dict[str, Numeral]:
    numerals = {}
    for text in texts:
        numeral = read_numeral(text)
        if numeral is None:
            raise table.error_at(index, text, f"is not a finite number, in a column of numbers. {remedy}")
        numerals[text] = numeral
    return numerals


def _values(cells: Sequence[str], numerals: dict[str, Numeral], mark: str) -> Sequence[float]:
    value_of = {text: numeral.value(mark) for text, numeral in numerals.items()}
    return array("d", [value_of.get(cell.strip(), math.nan) for cell in cells])


def _decimal_mark(
    table: Table, index: int, numerals: dict[str, Numeral], marks: set[str]
) -> tuple[str, list[str]]:
    """The column's decimal mark, with a note if the column alone did not prove it."""
    proofs = [(numeral.mark, text) for text, numeral in numerals.items() if numeral.mark]
    if proofs:
        mark = Counter(mark for mark, _ in proofs).most_common(1)[0][0]
        for other, text in proofs:
            if other != mark:
                problem = f"has a decimal {MARK_NAMES[other]}, but other cells have a {MARK_NAMES[mark]}."
                raise table.error_at(index, text, f"{problem} Write the whole column one way.")
        return mark, []
    doubtful = next((text for text, numeral in numerals.items() if numeral.is_ambiguous), None)
    if doubtful is None:
        return "," if marks == {","} else ".", []
    if len(marks) == 1 and table.delimiter:
        (mark,) = marks
    elif "," not in marks and ("." in doubtful or doubtful[0] in "$£"):
        mark = "."
    else:
        raise _ambiguous(table, index, doubtful, numerals[doubtful])
    reading = f"{quote(doubtful)} is read as {numerals[doubtful].value(mark):.12g}"
    return mark, [f"Column {quote(table.names[index])} could have either decimal mark: {reading}."]


def _ambiguous(table: Table, index: int, text: str, numeral: Numeral) -> InputError:
    return table.error_at(
        index,
        text,
        f"is ambiguous: it could be {numeral.point:.12g} or {numeral.comma:.12g}. "
        "Save the file with decimal points and without thousands marks.",
    )


def _unit(table: Table, index: int, numerals: dict[str, Numeral]) -> str:
    """The column's unit. A bare number may stand among dollars, but 0.5 among percentages may not."""
    unit = next((numeral.unit for numeral in numerals.values() if numeral.unit), "")
    for text, numeral in numerals.items():
        if numeral.unit != unit and (numeral.unit or (unit == "%" and numeral.value("."))):
            problem = f"lacks the {quote(unit)} of other cells. Write the whole column in one unit."
            raise table.error_at(index, text, problem)
    return unit


def read_numbers(table: Table, index: int, style: NumberStyle) -> Numbers:
    """A column of new rows. A value depends on its own cell and the training style, never on other rows."""
    column = table.columns[index]
    if not isinstance(column, str):
        return Numbers(column, style)
    values = plain_numbers(column)
    if values is not None and (not table.delimiter or (style.decimal_mark == "." and style.unit != "%")):
        return Numbers(values, style)
    cells = table.cells(index)
    texts = list(dict.fromkeys(cell.strip() for cell in cells if not is_missing(cell)))
    numerals = _numerals(table, index, texts, "Correct it or leave it empty.")
    mark = _mark_for_new_rows(table, index, numerals, style)
    return Numbers(_values(cells, numerals, mark), style, _unit_notes(table, index, numerals, style))


def _mark_for_new_rows(table: Table, index: int, numerals: dict[str, Numeral], style: NumberStyle) -> str:
    """The mark by which to read 1,234 or 1.234. Other cells can make that an error, never another number."""
    mark = style.decimal_mark
    doubtful = [text for text, numeral in numerals.items() if numeral.is_ambiguous]
    if table.delimiter == "," and not style.thousands_marks and all("." in text for text in doubtful):
        mark = "."  # a file with commas between its cells writes 1.234 as programs do
    contradicted = any(numeral.mark not in ("", mark) for numeral in numerals.values())
    for text in doubtful:
        if contradicted or (mark not in text and not style.thousands_marks):
            raise _ambiguous(table, index, text, numerals[text])
    return mark


def _unit_notes(table: Table, index: int, numerals: dict[str, Numeral], style: NumberStyle) -> list[str]:
    notes: list[str] = []
    for text, numeral in numerals.items():
        if numeral.unit and style.unit and numeral.unit != style.unit:
            raise table.error_at(index, text, f"is not in {quote(style.unit)}, as in training. Convert it.")
        if not notes and (numeral.unit == "%") != (style.unit == "%") and numeral.value("."):
            notes.append(
                f"Column {quote(table.names[index])} had {'a' if style.unit == '%' else 'no'} % sign in "
                f"training; {quote(text)} is read as {numeral.value(style.decimal_mark):.12g}."
            )
    return notes
