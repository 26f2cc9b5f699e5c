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
    """How a column wrote its numbers in training, which settles 1,234 in a new file that does not."""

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
    if not table.delimiter or (table.delimiter == "," and not any("," in column for column in texts)):
        return {"."}
    marks: set[str] = set()
    for column in texts:
        if "." in column or "," in column:
            cells = [cell.strip() for cell in next(_blocks(column, 200)) if not is_missing(cell)]
            numerals = [numeral for numeral in map(read_numeral, cells) if numeral]
            if len(numerals) >= NUMERIC_SHARE * len(cells):
                marks.update(numeral.mark for numeral in numerals if numeral.mark)
    return marks


def learn_numbers(table: Table, index: int, rows: Sequence[int], marks: set[str]) -> Numbers | None:
    """A column's numbers and their style, or None if it is text. `marks` is from `decimal_marks`."""
    if plain := _read_plain(table.columns[index], marks):
        return plain._replace(values=select(plain.values, rows))
    cells = select(table.cells(index), rows)
    counts = Counter(cell for cell in cells if not is_missing(cell))
    numeric = sum(count for cell, count in counts.items() if looks_numeric(cell.strip()))
    if numeric < NUMERIC_SHARE * sum(counts.values()):
        return None
    return _read_styled(table, index, cells, marks, None)


def read_numbers(table: Table, index: int, marks: set[str], trained: NumberStyle) -> Numbers:
    """A column of new rows, which may be written in another style than in training, but not another unit."""
    numbers = _read_plain(table.columns[index], marks)
    if numbers is None:
        numbers = _read_styled(table, index, table.cells(index), marks, trained)
    subject, unit = f"Column {quote(table.names[index])}", numbers.style.unit
    if unit and trained.unit and unit != trained.unit:
        raise InputError(
            f"{subject} of {table.source} is in {unit}, but in training it was in {trained.unit}. Convert it."
        )
    if (unit == "%") != (trained.unit == "%"):
        note = f"{subject} has a % sign only {'here' if unit == '%' else 'in training'}: 12% counts as 12."
        return numbers._replace(notes=[*numbers.notes, note])
    return numbers


def _read_plain(column: str | Sequence[float], marks: set[str]) -> Numbers | None:
    """The numbers, if they have no unit and no mark but the table's decimal mark."""
    if not isinstance(column, str):
        return Numbers(column, PLAIN)
    used = {mark for mark in MARK_NAMES if mark in column}
    if used and (used != marks or len(used) > 1):
        return None
    values = plain_numbers(column.replace(",", "."))
    return None if values is None else Numbers(values, NumberStyle("," if "," in used else ".", False, ""))


def _read_styled(
    table: Table, index: int, cells: Sequence[str], marks: set[str], trained: NumberStyle | None
) -> Numbers:
    numerals = {}
    for text in dict.fromkeys(cell.strip() for cell in cells if not is_missing(cell)):
        numeral = read_numeral(text)
        if numeral is None:
            problem = "is not a finite number, in a column of numbers. Correct it or leave it empty"
            other_way = "" if trained else "; or name the column in --categorical or --ignore"
            raise table.error_at(index, text, f"{problem}{other_way}.")
        numerals[text] = numeral
    mark, notes = _decimal_mark(table, index, numerals, marks, trained or PLAIN)
    other_mark = "," if mark == "." else "."
    style = NumberStyle(mark, any(other_mark in text for text in numerals), _unit(table, index, numerals))
    value_of = {text: numeral.value(mark) for text, numeral in numerals.items()}
    return Numbers(array("d", [value_of.get(cell.strip(), math.nan) for cell in cells]), style, notes)


def _decimal_mark(
    table: Table, index: int, numerals: dict[str, Numeral], marks: set[str], trained: NumberStyle
) -> tuple[str, list[str]]:
    """The mark that the column proves. Failing that, with a note, the table's or the training file's."""
    proofs = [(numeral.mark, text) for text, numeral in numerals.items() if numeral.mark]
    if proofs:
        mark = Counter(mark for mark, _ in proofs).most_common(1)[0][0]
        for other, text in proofs:
            if other != mark:
                problem = f"has a decimal {MARK_NAMES[other]}, but other cells have a {MARK_NAMES[mark]}."
                raise table.error_at(index, text, f"{problem} Write the whole column one way.")
        return mark, []
    text = next((text for text, numeral in numerals.items() if numeral.is_ambiguous), "")
    if not text:
        return "," if marks == {","} else ".", []
    # Spreadsheets write semicolons in the locales where 1.234 is over a thousand.
    as_trained = trained.decimal_mark in text and not ("." in text and table.delimiter == ";")
    if len(marks) == 1 and (table.delimiter or "." in text):
        (mark,) = marks
    elif trained.thousands_marks or (as_trained and not marks):
        mark = trained.decimal_mark
    elif "," not in marks and text[0] in "$£":
        mark = "."
    else:
        raise table.error_at(
            index,
            text,
            f"is ambiguous: it could be {numerals[text].point:.12g} or {numerals[text].comma:.12g}. "
            "Save the file with decimal points and without thousands marks.",
        )
    reading = f"{quote(text)} is read as {numerals[text].value(mark):.12g}"
    return mark, [f"Column {quote(table.names[index])} could have either decimal mark: {reading}."]


def _unit(table: Table, index: int, numerals: dict[str, Numeral]) -> str:
    """The column's unit. A bare number may stand among dollars, but 0.5 among percentages may not."""
    unit = next((numeral.unit for numeral in numerals.values() if numeral.unit), "")
    for text, numeral in numerals.items():
        if numeral.unit != unit and (numeral.unit or (unit == "%" and numeral.value("."))):
            problem = f"lacks the {quote(unit)} of other cells. Write the whole column in one unit."
            raise table.error_at(index, text, problem)
    return unit
