"""What a model remembers of its training file, so that it can turn new cells into the same terms.

A term is one encoded column. A numeric column gives one, and a categorical column gives a 0/1 term for each
level but its first. The products of numeric columns, if any, come after those. Each term is then scaled.
"""

import math
from itertools import groupby
from typing import NamedTuple, Optional

from .. import limits
from ..errors import InputError, LimitError
from ..learn.features import polynomial_terms
from ..learn.scaling import Scaling
from ..text import distinct_terms, quote
from .cells import key
from .levels import POOLED_LEVEL
from .numeric import PLAIN, NumberStyle, all_finite
from .size import check_size


class Column(NamedTuple):
    """A column of the file that the model uses. It is categorical if it has levels."""

    name: str
    position: int  # in the training file, from 1
    levels: Optional[list[str]] = None  # the reference first
    pooled: Optional[list[str]] = None  # rare levels, which count as the level "(other)"
    fill: Optional[float] = None  # what a missing number becomes
    binary: bool = False  # a numeric column of only 0 and 1
    style: Optional[NumberStyle] = None  # None for plain numbers


class Encoding(NamedTuple):
    format: str  # of the training file: "csv" or "libsvm"
    has_header: bool
    width: int  # its number of columns, with the target
    index_base: int  # the LIBSVM index of its first column
    target: str
    target_position: int
    classes: list[str]
    columns: list[Column]
    degree: int
    scalings: list[Scaling]  # one for each term

    @property
    def terms(self) -> list[str]:
        """The names of the encoded columns, such as `age`, `sex=male` and `age^2`."""
        names = []
        for column in self.columns:
            if column.levels is None:
                names.append(column.name)
            else:
                names += [f"{column.name}={level}" for level in column.levels[1:]]
        for product in product_terms(self):
            powers = [(self.columns[j].name, len(list(run))) for j, run in groupby(product)]
            names.append("*".join(name if power == 1 else f"{name}^{power}" for name, power in powers))
        return distinct_terms(names)


def product_terms(encoding: Encoding) -> list[list[int]]:
    """The terms of degree 2 and up, each as the positions in `encoding.columns` of its factors."""
    columns = encoding.columns
    numeric = [j for j, column in enumerate(columns) if column.levels is None]
    terms = polynomial_terms(len(numeric), encoding.degree)[len(numeric) :]
    products = [[numeric[k] for k in term] for term in terms]
    # The square of a 0/1 column is the column itself.
    return [p for p in products if not any(j == k and columns[j].binary for j, k in zip(p, p[1:]))]


def check_term_count(encoding: Encoding, rows: int, remedy: str = "") -> None:
    """Refuse an encoding that would be past the limits, by counting its terms without listing them."""
    degree = encoding.degree
    if not isinstance(degree, int) or degree < 1:
        raise InputError(f"--degree must be a whole number, 1 or more, not {quote(str(degree))}.")
    if degree > limits.DEGREE:
        raise LimitError(f"--degree is past the limit of {limits.DEGREE}. Lower it, or use a kernel.")
    levels = {column.name: len(column.levels) - 1 for column in encoding.columns if column.levels is not None}
    numeric = len(encoding.columns) - len(levels)
    if degree > 1 and not numeric:
        raise InputError("--degree multiplies numeric columns, and this fit has none. Leave it out.")
    polynomial = math.comb(numeric + degree, degree) - 1
    indicators = sum(levels.values())
    if indicators > polynomial:
        widest = quote(max(levels, key=levels.__getitem__))
        usual = f"Pool rare levels with --min-level, or --ignore {widest}, which has the most."
    else:
        usual = "Lower --degree, or use a kernel." if degree > 1 else "Use fewer rows or columns."
    check_size("Encoding would make", rows, polynomial + indicators, remedy or usual)


def check_encoding(encoding: Encoding) -> None:
    """Raise InputError unless the parts of a loaded encoding fit together."""
    columns, classes = encoding.columns, encoding.classes
    positions = [encoding.target_position, *(column.position for column in columns)]
    names = [encoding.target, *(column.name for column in columns)]
    _require(encoding.format in ("csv", "libsvm"), "the format must be csv or libsvm")
    _require(encoding.index_base in (0, 1), "the index base must be 0 or 1")
    _require(2 <= encoding.width <= limits.COLUMNS + 2, f"the width must be 2 to {limits.COLUMNS:,}")
    _require(2 <= len(classes) <= limits.CLASSES, f"there must be 2 to {limits.CLASSES:,} classes")
    _require(_are_distinct(classes), "the classes must differ")
    _require(bool(columns) and _are_distinct(names), "there must be columns, with different names")
    _require(len(set(positions)) == len(positions), "the columns must have different positions")
    _require(all(1 <= position <= encoding.width for position in positions), "a position is past the width")
    for column in columns:
        _check_column(column)
    check_term_count(encoding, 1)
    _require(len(encoding.scalings) == len(encoding.terms), "there must be one scaling for each term")
    usable = all(all_finite(scaling) and scaling.spread > 0 for scaling in encoding.scalings)
    _require(usable, "each scaling must be finite, with a spread above 0")


def _check_column(column: Column) -> None:
    name, levels = quote(column.name), column.levels
    _require(levels is None or (len(levels) > 1 and _are_distinct(levels)), f"{name} needs distinct levels")
    _require(not column.pooled or POOLED_LEVEL in (levels or []), f"{name} needs the level {POOLED_LEVEL}")
    _require(column.fill is None or math.isfinite(column.fill), f"the fill of {name} must be finite")
    _require((column.style or PLAIN).decimal_mark in (".", ","), f"{name} has an unknown decimal mark")


def _are_distinct(texts: list[str]) -> bool:
    return len(set(map(key, texts))) == len(texts)


def _require(holds: bool, rule: str) -> None:
    if not holds:
        raise InputError(f"The model's encoding is damaged: {rule}. Fit the model again.")
