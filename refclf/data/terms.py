"""What a model remembers of its training file, and the terms that it makes of the columns.

A term is one encoded column. A numeric column gives one, and a categorical column gives a 0/1 term for each
level but its first. The products of numeric columns, if any, come after those. Last come the 0/1
terms for the words of the text columns. A formula makes its own, but for the words. Each term is then scaled.
"""

import math
from itertools import groupby
from typing import Any, Callable, NamedTuple, Optional

from .. import limits
from ..errors import InputError, LimitError
from ..fitted.sample import Legend
from ..learn.features import polynomial_terms
from ..learn.scaling import Scaling
from ..spelling import either, option
from ..text import distinct_terms, quote
from .columns.column import Column, Marks

FUNCTIONS: dict[str, Callable[[float], float]] = {"log": math.log, "sqrt": math.sqrt}


class Form(NamedTuple):
    """How a term uses one column: it is 1 at the level, or else function(x) raised to the power."""

    level: Optional[str] = None
    function: str = ""  # "log" or "sqrt", if not x itself
    power: float = 1.0

    def name_for(self, column: str) -> str:
        """What the column is called in this form.

        >>> Form("male").name_for("sex"), Form(function="log", power=2.0).name_for("x")
        ('sex=male', 'I(log(x)^2)')
        """
        if self.level is not None:
            return f"{column}={self.level}"
        name = f"{self.function}({column})" if self.function else column
        return name if self.power == 1.0 else f"I({name}^{repr(self.power).removesuffix('.0')})"


class Term(NamedTuple):
    name: str  # such as age, sex=male, age^2 or message:free
    columns: list[int]  # by their place in `Encoding.columns`; the term is their product
    level: Optional[str] = None  # if given, the term is instead 1 where its one column has this level or word
    forms: Optional[list[Form]] = None  # one for each of `columns`, if a formula asks for more than the above

    @property
    def pieces(self) -> list[tuple[int, Form]]:
        """The columns whose product the term is, each with its form."""
        return list(zip(self.columns, self.forms or [Form(self.level)] * len(self.columns)))

    def measurements(self, columns: list[Column]) -> list[tuple[int, Form]]:
        """The pieces that have units: those that are neither a level nor a 0/1 column."""
        return [(j, form) for j, form in self.pieces if form.level is None and not columns[j].binary]

    @property
    def is_slope_of_level(self) -> bool:
        """Whether it is a number at one level and 0 at the others, as sex=male:age is."""
        return len({form.level is None for form in self.forms or []}) == 2

    @property
    def shape(self) -> tuple[tuple[int, Optional[Form]], ...]:
        """Its pieces, with None for any level. The terms of one factor or one interaction share it."""
        return tuple((j, form if form.level is None else None) for j, form in self.pieces)


class Encoding(NamedTuple):
    format: str  # of the training file
    has_header: bool
    width: int  # its number of columns, with the target
    index_base: int  # the LIBSVM index of its first column
    target: str
    target_position: int
    classes: list[str]  # of two, the second is positive
    labels: list[Any]  # the classes in the type that they came in, such as numbers from a data frame
    na: Marks
    exact: list[str]  # the columns whose spellings are kept apart
    columns: list[Column]
    degree: int
    terms: list[Term]
    scalings: list[Scaling]  # one for each term
    formula: Optional[str] = None  # as the user wrote it; prediction needs only the terms
    trials: Optional[str] = None  # the column of trials, if the target counts the successes among them
    shares: bool = False  # whether it gives them as shares of the trials

    @property
    def term_names(self) -> list[str]:
        return [term.name for term in self.terms]

    @property
    def has_text(self) -> bool:
        return any(column.text for column in self.columns)

    @property
    def has_products(self) -> bool:
        """Whether some term cannot move while the others stand still, as with a:b, or x beside log(x)."""
        numbers = [term.columns[0] for term in self.terms if term.level is None]
        return any(term.columns[1:] for term in self.terms) or len(set(numbers)) < len(numbers)

    @property
    def references(self) -> list[str]:
        """Such as sex=female. A factor has none if each of its terms has all its levels, as in x:f alone."""
        firsts = {j: Form(column.levels[0]) for j, column in enumerate(self.columns) if column.levels}
        terms = [term for term in self.terms if term.forms or term.columns[0] in firsts]
        full = {(j, term.shape) for term in terms for j, form in term.pieces if form == firsts.get(j)}
        compared = {j for term in terms for j in term.columns if (j, term.shape) not in full}
        return [form.name_for(self.columns[j].name) for j, form in firsts.items() if j in compared]

    @property
    def legend(self) -> Legend:
        names = [column.name for column in self.columns]
        return Legend(self.term_names, self.classes, names, self.scalings, has_formula=bool(self.formula))


def make_terms(columns: list[Column], degree: int, rows: int) -> list[Term]:
    """The terms in order, but for words, unless so many rows of them would be past the limits."""
    _check_term_count([column for column in columns if not column.text], degree, rows)
    terms = []
    for j, column in enumerate(columns):
        indicators = [Term(f"{column.name}={level}", [j], level) for level in (column.levels or [])[1:]]
        terms += [Term(column.name, [j])] if column.is_numeric else indicators
    numeric = [j for j, column in enumerate(columns) if column.is_numeric]
    for product in polynomial_terms(len(numeric), degree)[len(numeric) :]:
        powers = [(columns[numeric[k]], len(list(run))) for k, run in groupby(product)]
        if not any(column.binary and power > 1 for column, power in powers):  # 0² and 1² are nothing new
            name = "*".join(column.name + f"^{power}" * (power > 1) for column, power in powers)
            terms.append(Term(name, [numeric[k] for k in product]))
    return named_apart(terms)


def with_words(encoding: Encoding, vocabularies: dict[int, list[str]]) -> list[Term]:
    """The encoding's terms, with these words for its text columns."""
    terms = [term for term in encoding.terms if term.columns[0] not in vocabularies]
    count = len(terms) + sum(map(len, vocabularies.values()))
    limits.check_size("With a term for each word, encoding would make", 0, count, "Use a sample of the rows.")
    for j, words in vocabularies.items():
        terms += [Term(f"{encoding.columns[j].name}:{word}", [j], word) for word in words]
    return named_apart(terms)


def check_vocabularies(encoding: Encoding) -> None:
    """Stop on a text column that has no terms."""
    used = {term.columns[0] for term in encoding.terms}
    for j, column in enumerate(encoding.columns):
        if column.text and j not in used:
            raise InputError(
                f"The vocabulary of {quote(column.name)} is empty: no word is in two training rows.",
                f"Add rows, put spaces between the words, or leave the column out of {option('text')}.",
            )


def named_apart(terms: list[Term]) -> list[Term]:
    names = distinct_terms([term.name for term in terms])
    return [term if term.name == name else term._replace(name=name) for term, name in zip(terms, names)]


def _check_term_count(columns: list[Column], degree: int, rows: int) -> None:
    if not isinstance(degree, int) or degree < 1:
        raise InputError(f"{option('degree')} must be a whole number, 1 or more, not {quote(str(degree))}.")
    if degree > limits.DEGREE:
        raise LimitError(
            f"{option('degree')} is past the limit of {limits.DEGREE}. Lower it, or use a kernel."
        )
    levels = {column.name: len(column.levels) - 1 for column in columns if column.levels is not None}
    if degree > 1 and len(levels) == len(columns):
        raise InputError(
            f"{option('degree')} multiplies numeric columns, and this fit has none. Leave it out."
        )
    products, indicators = math.comb(len(columns) - len(levels) + degree, degree) - 1, sum(levels.values())
    remedy = f"Lower {option('degree')}, or use a kernel." if degree > 1 else "Use fewer columns."
    if degree > 1:  # the products are written out in full
        limits.check_size("Encoding would make", rows, products, remedy)
    if indicators > products:
        widest = either("--ignore ", "ignore=") + quote(max(levels, key=levels.__getitem__))
        remedy = f"Pool rare levels with {option('min_level')}, or {widest}, which has the most."
    limits.check_size("Encoding would make", 0, products + indicators, remedy)
