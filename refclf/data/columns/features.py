"""Which columns are of no use to a model, and which are not what they seem?"""

import math
import re
from collections.abc import Sequence
from itertools import filterfalse
from typing import Optional

from ..cells import looks_numeric, tidy
from ..sparse import Sparse, stored
from ..table import Table, select
from .column import Cells, Variable, Weights
from .numbers import NUMERIC_SHARE, correct_it

CONSTANT = "constant"
MOSTLY_MISSING = "over half missing"
IDENTIFIER = "a row number or identifier"
MANY_LEVELS = 20
FEW_ROWS = 4  # so few groups of trials are the arms of a study
LONG_COLUMN = 30  # so many measurements would have ties, if they nearly filled their range
CASES = "row|record|case|obs|observation|serial|sample|subject|participant|customer|user|patient|passenger"
SURE_NAMES = rf"uid|identifier|unnamed0\d*|level0|({CASES})(id|no|nr|num|number|names?|index)"
VAGUE_NAMES = rf"|#|№|index|idx|no|nr|sno|unnamed\d*|{CASES}"
MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\.?"
)
DAY = r"\d\d?(?:st|nd|rd|th|\.)?"
DATES = [
    r"\d{4}[-/.年]\d\d?[-/.月]\d\d?",
    r"\d\d?[-/.] ?\d\d?[-/.] ?(?:\d{4}|\d\d)\b",
    r"(?:19|20)\d\d[-/](?:0[1-9]|1[0-2])$",
    rf"(?:[a-z]+,? )?{DAY}[- ]{MONTH}(?:,?[- ]\d\d|$)",
    rf"(?:[a-z]+,? )?{MONTH}[- ](?:{DAY},? )?\d\d",
    r"\d\d?:\d\d\b",
]


def why_useless(variable: Variable, table: Table, weights: Weights, fill: bool, first: bool) -> Optional[str]:
    """Why to leave this column out, or None. It is `first` if every column before it was left out."""
    index, levels, gaps = variable.index, variable.column.levels, variable.gaps()
    declared = table.declared.get(index)
    if declared == "row names":
        return IDENTIFIER
    if is_over_half(gaps, len(variable.values), weights):
        return MOSTLY_MISSING
    if is_constant(variable.values) and not (fill and gaps and levels):
        return CONSTANT
    if levels is not None and not (isinstance(declared, list) and len(levels) <= MANY_LEVELS):
        if declared == "date" or are_dates(levels):
            return "dates"
        if is_free_text(variable, weights):
            return f"text with {len(levels):,} distinct values in {len(variable.values) - len(gaps):,} cells"
    if type(variable.values) is Sparse:  # most of its rows are alike
        return None
    return IDENTIFIER if table.header and is_named_identifier(table.header[index], variable, first) else None


def is_over_half(rows: Sequence[int], row_count: int, weights: Weights) -> bool:
    """Whether these rows are more than half of all, where a row of weight k counts k times."""
    if weights is None or not rows:
        return 2 * len(rows) > row_count
    return 2 * sum(select(weights, rows)) > sum(weights)


def is_constant(values: Sequence[object]) -> bool:
    present = (x for x in stored(values) if x is not None and x == x)  # NaN differs from itself
    first = next(present, None)
    return all(value == first for value in present)


def is_binary(values: Sequence[float]) -> bool:
    """Whether the numbers are only 0 and 1."""
    return all(map(math.isnan, filterfalse({0.0, 1.0}.__contains__, stored(values))))


def are_dates(levels: list[str]) -> bool:
    """Whether nearly all start with a date or a time of day.

    >>> [are_dates([text]) for text in ("2024-03-01T10:00", "1/3/24", "1 March 2024", "Decile 10", "10-20")]
    [True, True, True, False, False]
    """
    some = levels[:: len(levels) // 100 + 1]
    dates = sum(re.match("|".join(DATES), text, re.I) is not None for text in some if re.search(r"\d", text))
    return dates >= NUMERIC_SHARE * len(some)


def is_free_text(variable: Variable, weights: Weights) -> bool:
    """Whether most cells differ. Weights count as rows only in a short table, not in a long list of names."""
    count, values = len(variable.column.levels or []), variable.values
    if weights is None or count > MANY_LEVELS:
        return 2 * count > len(values) - values.count(None)
    return 2 * count > sum(max(weight, 1.0) for weight, level in zip(weights, values) if level is not None)


def words_of(name: str) -> list[str]:
    return [word.lower() for word in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+", name)]


def names_a_case(name: str, vaguely: bool = True) -> bool:
    words = words_of(name) or [name.strip()]
    patterns = f"{SURE_NAMES}|{VAGUE_NAMES}" if vaguely else SURE_NAMES
    return "id" in (words[0], words[-1]) or bool(re.fullmatch(patterns, "".join(words)))


def is_named_identifier(name: str, variable: Variable, first: bool) -> bool:
    """Whole numbers or many codes, named as an id. A vaguer name needs the first column, or no repeats."""
    if not names_a_case(name):
        return False
    may_repeat = names_a_case(name, vaguely=False) or first
    if variable.column.levels is not None:
        return may_repeat and len(variable.column.levels) > MANY_LEVELS / 2
    present = [value for value in variable.values if not math.isnan(value)]
    is_distinct, is_flag = len(set(present)) == len(present), set(present) == {0, 1}
    return all(value.is_integer() for value in present) and (is_distinct or (may_repeat and not is_flag))


def is_numbering(variable: Variable, is_grouped: bool) -> bool:
    """A long column of distinct whole numbers that nearly fill their range, and are not years.

    Where each row is a group of trials, as for each age, only numbers from 0 or 1 count, and so do names.
    """
    if variable.column.levels:
        return is_grouped and len(variable.column.levels) == len(variable.values) > FEW_ROWS
    if type(variable.values) is Sparse:
        return False
    first = variable.values[:100]  # enough to rule out most columns
    if len(set(first)) < len(first) or any(x % 1 > 0 for x in variable.values):
        return False
    present = [value for value in variable.values if not math.isnan(value)]
    low, high = min(present, default=0), max(present, default=0)
    is_full = len(present) >= max(LONG_COLUMN, 0.75 * (high - low + 1)) and (low <= 1 or not is_grouped)
    return is_full and len(set(present)) == len(present) and not 1500 <= low <= high <= 2100


def check_not_spoilt_numbers(cells: Cells, levels: list[str]) -> None:
    """Stop on numbers that a few words spoil: a mark for gaps, a unit, or a limit such as <5."""
    numeral = r"^(\W*?)[-+]?\d+(?:[.,]\d+)?"
    words = [level for level in levels[:: len(levels) // 100 + 1] + levels[-3:] if not looks_numeric(level)]
    forms = {re.sub(numeral, r"\1#", word) for word in words}
    numbers = sum(re.match(numeral, level) is not None for level in levels[:100])
    # 1, 2, 3 and 4+ are levels, and so are 0, 1 and unknown. 0, 1 and a dash are not.
    least = MANY_LEVELS if re.search(r"\d", "".join(words)) else 2 if re.search(r"\w", "".join(words)) else 1
    if 0 < len(forms) <= 3 and numbers > least and not are_dates(levels):
        first = next(text for text in cells.texts() if tidy(text) in words)
        raise cells.error_at(
            first, f"is not a number, though other cells are. {correct_it(may_be_text=True)}."
        )
