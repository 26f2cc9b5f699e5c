"""What one cell says: nothing, a number or a word."""

import math
import re
import unicodedata
from functools import cache
from typing import NamedTuple, Optional, Union

DOT_MARKS = [f".{letter}" for letter in "abcdefghijklmnopqrstuvwxyz_"]  # Stata's and SAS's kinds of gap
MISSING = frozenset(["", "na", "n/a", "#n/a", "<na>", "nan", "?", "null", "#null!", ".", *DOT_MARKS])
TYPOGRAPHY = str.maketrans("−–", "--", "\u200e\u200f")  # typeset minus signs, and marks of writing direction
SIGNS = {"0": "", "+0": "", "-0": "-", "(0)": "-", "0-": "-"}  # the last two are how accountants write a loss
# The currency signs that spreadsheets spell in letters.
CURRENCIES = frozenset(
    ["CHF", "EUR", "GBP", "USD", "Ft", "Kč", "Rp", "Rs", "kr", "lei", "zł", "лв", "元", "円"]
)

Key = Union[str, int, float]


class Numeral(NamedTuple):
    """A written number, read under each decimal mark. A reading is None where that mark cannot be meant."""

    point: Optional[float]
    comma: Optional[float]
    unit: str  # "%", a currency sign or ""

    @property
    def mark(self) -> str:
        """The decimal mark that this numeral proves, or "" if both can read it."""
        if self.point is None:
            return ","
        return "." if self.comma is None else ""

    @property
    def is_ambiguous(self) -> bool:
        """Whether the two marks give two different numbers, as for 1,234."""
        return not self.mark and self.point != self.comma

    def value(self, mark: str) -> float:
        """The number under the given decimal mark, or under the other if only that one fits."""
        reading = self.point if (self.mark or mark) == "." else self.comma
        assert reading is not None
        return reading


def is_missing(text: str) -> bool:
    return text.strip().lower() in MISSING


def read_numeral(text: str) -> Optional[Numeral]:
    """The readings of a finite number as people write it, or None for any other text.

    >>> read_numeral("1,234")
    Numeral(point=1234.0, comma=1.234, unit='')
    >>> read_numeral("-12,5 %")
    Numeral(point=None, comma=-12.5, unit='%')
    """
    match = _numeral_pattern().fullmatch(text.translate(TYPOGRAPHY))
    if match is None:
        return None
    before, digits, after = match.groups()
    frame = "".join(f"{before}0{after}".split())  # such as -$0 or (0%)
    unit = frame.strip("+-(0)")
    sign = SIGNS.get(frame.replace(unit, ""))
    if sign is None or (unit and not _is_unit(unit)):
        return None
    point, comma = _read_digits(sign, digits, "."), _read_digits(sign, digits, ",")
    return None if point is None and comma is None else Numeral(point, comma, unit)


def _is_unit(text: str) -> bool:
    is_sign = len(text) <= 3 and unicodedata.category(text[-1]) == "Sc"  # such as € or US$
    return text == "%" or is_sign or text.rstrip(".") in CURRENCIES


def _read_digits(sign: str, digits: str, mark: str) -> Optional[float]:
    if not _digits_pattern(mark).fullmatch(digits):
        return None
    for separator in (",", ".", "'", "’", " ", "\xa0", "\u2009", "\u202f"):
        if separator != mark:
            digits = digits.replace(separator, "")
    value = float(sign + digits.replace(mark, "."))
    return value if math.isfinite(value) else None


# The patterns are compiled on first use, because a clean file of numbers needs few of them.
@cache
def _numeral_pattern() -> re.Pattern[str]:
    start = r"(?:[0-9]|(?<!\w)[.,])"  # the point in Rs.500 is not a decimal mark
    digits = start + r"(?:[0-9.,'’ \xa0\u2009\u202f]{0,400}[0-9.])?(?:[eE][-+]?[0-9]+)?"
    return re.compile(rf"(\D{{0,20}}?)({digits})(\D{{0,20}})")


@cache
def _digits_pattern(mark: str) -> re.Pattern[str]:
    other = "," if mark == "." else "."
    thousands = rf"[1-9]\d{{0,2}}([{other}'’ \xa0\u2009\u202f])\d{{3}}(?:\1\d{{3}})*"
    lakhs = r"[1-9]\d?(?:,\d\d)+,\d{3}" if mark == "." else r"\d"
    return re.compile(rf"(?:(?:\d+|{thousands}|{lakhs})(?:[{mark}]\d*)?|[{mark}]\d+)(?:[eE][-+]?\d+)?")


def looks_numeric(text: str) -> bool:
    """Whether the text is meant as a number, even one that is refused, such as inf or 1_000."""
    try:
        float(text)
    except ValueError:
        return read_numeral(text) is not None
    return True


def tidy(text: str) -> str:
    """The text with its accents composed and its runs of spaces made single."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def key(text: str) -> Key:
    """What two spellings of one label, level or column name have in common.

    >>> key("1") == key("1.0") == key("+1"), key("Yes") == key("yes ")
    (True, True)
    """
    text = tidy(text)
    if text.isascii() and text.isdigit() and len(text) < 100:
        return int(text)  # long codes differ in digits that a float would lose
    numeral = None if text[:1].isalpha() or text.endswith("-") else read_numeral(text)  # 20- is an age group
    if numeral is not None and not numeral.unit:
        return numeral.value(".")
    return unicodedata.normalize("NFC", text.casefold())
