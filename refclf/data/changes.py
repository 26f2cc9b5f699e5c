"""What becomes of the terms when one column is given another value, or is moved a little."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple, Optional, Union

from ..learn.effects import term_slope
from ..numerics.columns import Entries, column_of
from ..numerics.vectors import gather, scale
from .forms import formed_columns, transformed
from .terms import Encoding, Form, Term

Cells = dict[int, Entries]  # some terms' columns, by their place in (b, w)


class Slope(NamedTuple):
    """A numeric column, with the derivative of each term that it is in."""

    name: str
    cells: Cells


class Switch(NamedTuple):
    """A factor, a 0/1 column or a word, with its terms as they are if every row has the same level."""

    places: set[int]  # of all its terms; those that a level does not list are 0
    reference: Cells
    levels: dict[str, Cells]  # by the name of the effect


class Part(NamedTuple):
    """A term, as some forms of one column times the product of its other pieces."""

    place: int
    forms: list[Form]
    rest: Entries


def changes(encoding: Encoding, values: Sequence[Sequence[Any]]) -> Iterator[Union[Slope, Switch]]:
    """One for each column, and for each word of a text. `values` are the columns, with no gaps."""
    places_of = defaultdict(list)
    for place, term in enumerate(encoding.terms, 1):
        for j in set(term.columns):
            places_of[j].append(place)
    for j, places in sorted(places_of.items()):
        column, terms = encoding.columns[j], {place: encoding.terms[place - 1] for place in places}
        if column.text:
            ones = column_of([1.0] * len(values[j]))
            yield from (Switch({place}, {}, {term.name: {place: ones}}) for place, term in terms.items())
            continue
        parts = _parts(j, terms, values)
        if column.levels:
            by_level = defaultdict[Optional[str], Cells](dict)
            for place, forms, rest in parts:
                by_level[forms[0].level][place] = rest
            levels = {f"{column.name}={level}": by_level[level] for level in column.levels[1:]}
            yield Switch(set(places), by_level[column.levels[0]], levels)
        elif column.binary:
            yield Switch(set(places), _at(0.0, parts), {column.name: _at(1.0, parts)})
        else:
            yield Slope(column.name, _derivatives(values[j], parts))


def _parts(j: int, terms: dict[int, Term], values: Sequence[Sequence[Any]]) -> list[Part]:
    rest_of = {place: tuple(piece for piece in term.pieces if piece[0] != j) for place, term in terms.items()}
    by_shape = defaultdict(list)
    for pieces in dict.fromkeys(rest_of.values()):
        rest = Term("", [k for k, _ in pieces], None, [form for _, form in pieces])
        by_shape[rest.shape].append(rest)
    column_for = {
        tuple(rest.pieces): column
        for group in by_shape.values()
        for rest, column in zip(group, formed_columns(group, values))
    }
    return [
        Part(place, [form for k, form in term.pieces if k == j], column_for[rest_of[place]])
        for place, term in terms.items()
    ]


def _at(value: float, parts: list[Part]) -> Cells:
    cells = {}
    for place, forms, (rows, rest) in parts:
        if factor := math.prod(transformed([value], form)[0] for form in forms):
            cells[place] = Entries(rows, scale(factor, rest))
    return cells


def _derivatives(values: Sequence[float], parts: list[Part]) -> Cells:
    slopes_of = cache(lambda a, b: [term_slope(v, a, b) for v in values])
    cells = {}
    for place, forms, rest in parts:
        power = sum(form.power * {"": 1.0, "sqrt": 0.5, "log": 0.0}[form.function] for form in forms)
        log_power = sum(form.power for form in forms if form.function == "log")
        if (power, log_power) != (1.0, 0.0):
            pairs = zip(gather(rest.rows)(slopes_of(power, log_power)), rest.values)
            # Where the rest of the term is 0, so is its slope, even if the column has none there.
            rest = Entries(rest.rows, [x and slope * x for slope, x in pairs])
        cells[place] = rest
    return cells
