"""When a fit fails, look for the cause in its rows."""

import shlex
from collections.abc import Iterable, Sequence

from ..errors import ConvergenceError
from ..learn.conditioning import column_lengths, far_values, whiten
from ..learn.scaling import UNSCALED, Scaling
from ..numerics.cholesky import solve_upper
from ..numerics.vectors import multiply
from ..text import joined, listing, quote
from .inputs import Sample

MAX_LISTED = 6
MAX_COLUMNS = 200
COINCIDE = 1e-5  # the share of a column that the others leave unexplained


def diagnose(
    error: ConvergenceError, sample: Sample, scalings: Sequence[Scaling] = (), columns: Sequence[str] = ()
) -> ConvergenceError:
    """For rows from a table, give the scalings of the terms and the names of the columns."""
    # A slow solver fails with or without rounding, so its advice stays.
    if cause := _far_values(sample, scalings, columns) or (
        "" if error.is_slow else _coinciding(sample, columns)
    ):
        message = str(error) if error.is_slow else str(error).removesuffix(f" {error.advice}")
        error.args = (f"{message} The likely cause is {cause}",)
    return error


def _far_values(sample: Sample, scalings: Sequence[Scaling], columns: Sequence[str]) -> str:
    places: dict[tuple[str, str], list[str]] = {}
    for j, (term, column) in enumerate(zip(sample.terms, zip(*sample.rows))):
        far = far_values(list(column)) if term in columns or not columns else set()
        for x, number in zip(column, sample.numbers):
            if x in far:
                value = _unscaled(x, scalings[j] if scalings else UNSCALED)
                places.setdefault((term, value), []).append(str(number))
    found = [
        f"{quote(term)} is {value} in {'line' if columns else 'row'} {joined(numbers, MAX_LISTED)}"
        for (term, value), numbers in places.items()
    ]
    remedy = "Correct it, or leave out the row."
    if columns and len({value for _, value in places}) <= MAX_LISTED:
        remedy = f"If it stands for a gap, add --na {_as_argument(map('='.join, places))}."
    return f"a value far from the rest: {'; '.join(found[:MAX_LISTED])}. {remedy}" if found else ""


def _as_argument(items: Iterable[str]) -> str:
    """A list as it is typed after an option: an item that has a comma goes in double quotes."""
    return shlex.quote(",".join('"' + x.replace('"', '""') + '"' if "," in x else x for x in items))


def _unscaled(x: float, scaling: Scaling) -> str:
    """The shortest number that scales to x."""
    for digits in range(1, 18):
        value = float(f"{x * scaling.spread + scaling.centre:.{digits}g}")
        if (value - scaling.centre) / scaling.spread == x:
            break
    return str(value).removesuffix(".0")


def _coinciding(sample: Sample, columns: Sequence[str]) -> str:
    if len(sample.terms) > MAX_COLUMNS:
        return ""
    white = whiten(sample.rows)
    terms, lengths = [sample.terms[j - 1] for j in white.kept], column_lengths(white)
    found = {}
    for term, left, pivot, length in zip(terms, white.factor.below, white.factor.pivots, lengths):
        if pivot < COINCIDE * length:
            shares = multiply(solve_upper(white.factor, left), lengths)
            others = [terms[j] for j in range(1, len(left)) if abs(shares[j]) > length / 100]
            found[term] = f"{quote(term)} is nearly a combination of {listing(others)}"
    remedy = "Lower --degree." if columns else "Leave it out."
    if set(found) <= set(columns):
        remedy = f"Add --ignore {_as_argument(found)}."
    return f"that {'; '.join(found.values())}. {remedy}" if found else ""
