"""Is a column numbers, and how are they written? A gap becomes NaN; every other value is finite.

Most columns hold what `float` reads, and are converted whole. Only the others are looked at cell by cell.
"""

import math
from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import filterfalse
from typing import NamedTuple, Optional

from ...errors import InputError
from ...spelling import option
from ...text import quote
from ..cells import MISSING, Numeral, is_missing, looks_numeric, read_numeral
from ..sparse import Sparse, stored
from ..table import BETWEEN_CELLS, Table
from .column import Cells, NumberStyle, gaps_in

NUMERIC_SHARE = 0.8  # a column with this share of numbers is numeric, and its other cells are mistakes
DIGITS = "0123456789.,"
MARK_NAMES = {".": "point", ",": "comma"}
PLAIN = NumberStyle(".", False, "")


class Numbers(NamedTuple):
    values: Sequence[float]
    style: NumberStyle
    example: str = ""  # of how a cell was read, unless all are plain


class Locale(NamedTuple):
    """What the table as a whole shows. It decides for a column that could have either decimal mark."""

    decimal_marks: set[str]
    delimiter: str


def correct_it(may_be_text: bool = False) -> str:
    """The advice for a stray cell. Only a feature that is still being learned may be text instead."""
    other_ways = f"; or name the column in {option('categorical')} or {option('ignore')}"
    return f"Correct it, or pass it to {option('na')} if it marks a gap" + other_ways * may_be_text


def locale_of(table: Table) -> Locale:
    texts = [column for column in table.columns if isinstance(column, str)]
    if not table.delimiter or (table.delimiter == "," and not any("," in column for column in texts)):
        return Locale({"."}, table.delimiter)
    marks: set[str] = set()
    for column in texts:
        if "." in column or "," in column:
            cells = [cell.strip() for cell in next(_blocks(column, 200)) if not is_missing(cell)]
            numerals = [numeral for numeral in map(read_numeral, cells) if numeral]
            if len(numerals) >= NUMERIC_SHARE * len(cells):
                marks.update(numeral.mark for numeral in numerals if numeral.mark)
    return Locale(marks, table.delimiter)


def _blocks(column: str, size: int = 20_000) -> Iterator[list[str]]:
    """The cells of a column, about `size` characters at a time: few enough to stay in the cache."""
    start = 0
    while (end := column.find(BETWEEN_CELLS, start + size)) >= 0:
        yield column[start:end].split(BETWEEN_CELLS)
        start = end + 1
    yield column[start:].split(BETWEEN_CELLS)


def learn_numbers(cells: Cells, locale: Locale, may_be_text: bool = True) -> Optional[Numbers]:
    """The numbers, or None if the column is text. So are age groups such as 20-, 30- and 40+."""
    if plain := read_plain(cells, locale):
        return plain
    counts = {text: count for text, count in Counter(cells.texts()).items() if not is_missing(text)}
    numeric = sum(count for text, count in counts.items() if looks_numeric(text))
    are_groups = counts and all(text.strip()[-1] in "-+" for text in counts)
    if numeric < NUMERIC_SHARE * sum(counts.values()) or are_groups:
        return None
    return _read_styled(cells, locale, PLAIN, may_be_text)


def read_numbers(cells: Cells, locale: Locale, trained: Optional[NumberStyle] = None) -> Numbers:
    """A column that must be numbers. New rows may differ from training in style, but not in unit."""
    numbers = read_plain(cells, locale) or _read_styled(cells, locale, trained or PLAIN, may_be_text=False)
    units = numbers.style.unit, (trained or numbers.style).unit
    units_clash = units[0] != units[1] and (all(units) or "%" in units)
    if units_clash and any(abs(x) > 0 for x in stored(numbers.values)):
        here, there = (f"in {unit}" if unit else "bare numbers" for unit in units)
        raise InputError(
            f"Column {quote(cells.name)} of {cells.source} is {here}, but in training it was {there}. "
            f"Convert it{', writing 0.35 as 35% or 35% as 0.35' if '%' in units else ''}."
        )
    return numbers


def read_weights(cells: Cells, locale: Locale) -> Sequence[float]:
    subject = f"Column {quote(cells.name)} of {cells.source}, given to {option('weights')},"
    if (numbers := learn_numbers(cells, locale, may_be_text=False)) is None:
        raise InputError(f"{subject} holds text. Name a column of numbers.")
    if negative := [row for row, weight in enumerate(numbers.values) if weight < 0]:
        raise cells.error_at(cells.texts()[negative[0]], "is negative. A weight must be 0 or more.")
    if not 0 < sum(weight for weight in numbers.values if weight > 0) < math.inf:
        raise InputError(f"{subject} must add up to a finite number above 0. Rescale it or name another.")
    return numbers.values


def read_plain(cells: Cells, locale: Locale) -> Optional[Numbers]:
    """The numbers, if every cell is a gap or is written as programs write, with the table's decimal mark."""
    column = cells.packed
    if type(column) is Sparse and isinstance(column.default, str):
        listed = cells._replace(packed=BETWEEN_CELLS.join([column.default, *column.values]))
        if (numbers := read_plain(listed, locale)) is None:
            return None
        default, *others = numbers.values
        return Numbers(Sparse(column.height, column.rows, others, default), numbers.style)
    if not isinstance(column, str):
        return Numbers(column, PLAIN)
    used = {mark for mark in MARK_NAMES if mark in column}
    if (used and used != locale.decimal_marks) or len(used) > 1 or "_" in column or not column.isascii():
        return None  # float() would read 1_000, and the digits of every script
    values = array("d")
    for texts in _blocks(column.replace(",", ".")):
        try:
            block = list(map(float, texts))
        except ValueError:
            try:
                block = [math.nan if text.strip().lower() in MISSING else float(text) for text in texts]
            except ValueError:
                return None
        if not all(is_missing(texts[row]) for row in gaps_in(block)):
            return None
        values.fromlist(block)
    return Numbers(values, NumberStyle("," if "," in used else ".", False, ""))


def _read_styled(cells: Cells, locale: Locale, trained: NumberStyle, may_be_text: bool) -> Numbers:
    texts, numerals = list(map(str.strip, cells.texts())), {}
    for text in filterfalse(is_missing, dict.fromkeys(texts)):
        if (numeral := read_numeral(text)) is None:
            raise cells.error_at(text, f"is not a finite number, among numbers. {correct_it(may_be_text)}.")
        numerals[text] = numeral
    mark = _decimal_mark(cells, numerals, locale, trained)
    other_mark = "," if mark == "." else "."
    style = NumberStyle(mark, any(other_mark in text for text in numerals), _unit(cells, numerals))
    value_of = {text: value for text, n in numerals.items() if (value := n.value(mark)) not in cells.na}
    unusual = (text for text in value_of if numerals[text].is_ambiguous or text.lstrip("-").strip(DIGITS))
    example = next((f"{quote(text)} as {value_of[text]:.12g}" for text in unusual), "")
    return Numbers(array("d", [value_of.get(text, math.nan) for text in texts]), style, example)


def _decimal_mark(cells: Cells, numerals: dict[str, Numeral], locale: Locale, trained: NumberStyle) -> str:
    """The mark that the column proves. Failing that, the table's or the training file's."""
    marks, delimiter = locale
    if proofs := [(numeral.mark, text) for text, numeral in numerals.items() if numeral.mark]:
        mark = Counter(mark for mark, _ in proofs).most_common(1)[0][0]
        for other, text in proofs:
            if other != mark:
                problem = f"has a decimal {MARK_NAMES[other]}, but other cells have a {MARK_NAMES[mark]}."
                raise cells.error_at(text, f"{problem} Write the whole column one way.")
        return mark
    text = next((text for text, numeral in numerals.items() if numeral.is_ambiguous), "")
    if not text or (len(marks) == 1 and (delimiter or "." in text)):
        return "," if marks == {","} else "."
    # Spreadsheets write semicolons in the locales where 1.234 is over a thousand.
    as_trained = trained.decimal_mark in text and not ("." in text and delimiter == ";")
    if trained.thousands_marks or (as_trained and not marks):
        return trained.decimal_mark
    if "," not in marks and text[0] in "$£":
        return "."
    problem = f"is ambiguous: it could be {numerals[text].point:.12g} or {numerals[text].comma:.12g}."
    raise cells.error_at(text, f"{problem} Save the file with decimal points and without thousands marks.")


def _unit(cells: Cells, numerals: dict[str, Numeral]) -> str:
    """The column's unit. A bare number may stand among dollars, but 0.5 among percentages may not."""
    unit = next((numeral.unit for numeral in numerals.values() if numeral.unit), "")
    for text, numeral in numerals.items():
        if numeral.unit != unit and (numeral.unit or (unit == "%" and numeral.value("."))):
            problem = f"lacks the {quote(unit)} of other cells. Write the whole column in one unit."
            raise cells.error_at(text, problem)
    return unit
