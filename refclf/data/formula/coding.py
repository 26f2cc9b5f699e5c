"""From a formula's terms to encoded columns, as R's `model.matrix` makes them with treatment contrasts."""

import itertools
import math
from collections.abc import Callable, Iterator

from ... import limits
from ...errors import InputError
from ...spelling import option
from ...text import counted, quote
from ..columns.column import Cells, Column, Variable
from ..forms import undefined
from ..terms import Form, Term, named_apart
from .roles import Formula

Piece = tuple[int, Form]  # a column, by its place among those in use, with its form


def formula_terms(formula: Formula, columns: list[Column], rows: int) -> list[Term]:
    """The terms in order, but for words, unless so many rows of them would be past the limits."""
    products = _products_in_use(formula, columns)
    choices = list(_coded(products, columns))
    sizes = [math.prod(map(len, options)) for options in choices]
    advice = f"Use fewer interactions, or pool rare levels with {option('min_level')}."
    limits.check_size("The formula would make", 0, sum(sizes), advice)
    made = sum(len(product) > 1 or product[0][1] != Form() for product in products)  # each a cell a row
    limits.check_size("The formula would make", rows, made, "Use fewer interactions, or fewer rows.")
    terms = []
    for product, options in zip(products, choices):
        for forms in itertools.product(*reversed(options)):  # the first factor's level changes fastest
            terms.append(_term([j for j, _ in product], list(reversed(forms)), columns))
    return named_apart(terms)


def check_domains(terms: list[Term], variables: list[Variable], cells_of: Callable[[int], Cells]) -> None:
    """Stop on a cell such as 0 under log(). R would drop its row, or fail without saying where."""
    for j, form, rows in undefined(terms, [variable.values for variable in variables]):
        cells = cells_of(variables[j].index)
        text, x = cells.texts()[rows[0]].strip(), variables[j].values[rows[0]]
        cause = "is not positive, so" if x <= 0 and form.function == "log" else "is a value at which"
        raise cells.error_at(
            text,
            f"{cause} {quote(form.name_for(cells.name))} is no finite real number "
            f"({counted(len(rows), 'such row')}). Change that term, or correct the data; if the value marks "
            f"a gap, pass {option('na', [f'{cells.name}={text}'])}.",
        )


def _products_in_use(formula: Formula, columns: list[Column]) -> list[tuple[Piece, ...]]:
    """A column that "." brought in may have been left out since, and its terms go with it.

    A named factor is left out if it has one level. That level's indicator is 1, so its products stay.
    """
    place_of = {column.position - 1: j for j, column in enumerate(columns) if not column.text}
    products: dict[frozenset[Piece], tuple[Piece, ...]] = {}
    for product in formula.products:
        if all(index in place_of or index in formula.roles.insisted for index, _, _ in product):
            pieces = [(place_of[index], form) for index, form, _ in product if index in place_of]
            products.setdefault(frozenset(pieces), tuple(dict.fromkeys(pieces)))
    return sorted(filter(None, products.values()), key=len)


def _coded(products: list[tuple[Piece, ...]], columns: list[Column]) -> Iterator[list[list[Form]]]:
    """For each product, the forms that each of its columns takes.

    A factor leaves out its reference level if the rest of the product lies within an earlier term, which
    then stands for that level. So f has one level fewer in x + x:f, and all its levels in x:f alone.
    """
    covered: set[frozenset[Piece]] = {frozenset()}  # by the intercept
    for product in products:
        whole = frozenset(product)
        rests = [whole - {piece} for piece in product]
        yield [_forms(columns[j], form, rest in covered) for (j, form), rest in zip(product, rests)]
        covered.update([whole, *rests])  # no later product is shorter, so none asks about a smaller part


def _forms(column: Column, form: Form, has_reference: bool) -> list[Form]:
    if column.levels is None:
        return [form]
    if form != Form():
        raise InputError(
            f"{option('formula')} has {quote(form.name_for(column.name))}, but {quote(column.name)} is "
            f"categorical, with levels such as {quote(column.levels[-1])}.",
            "Write its name alone.",
        )
    return list(map(Form, column.levels[1:] if has_reference else column.levels))


def _term(places: list[int], forms: list[Form], columns: list[Column]) -> Term:
    name = ":".join(form.name_for(columns[j].name) for j, form in zip(places, forms))
    plain = Term(name, places, None if places[1:] else forms[0].level)
    return plain if plain.pieces == list(zip(places, forms)) else Term(name, places, None, forms)
