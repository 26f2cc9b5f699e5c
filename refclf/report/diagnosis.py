"""When a fit fails, look for the cause in its rows."""

from collections.abc import Sequence

from ..errors import ConvergenceError, RefclfError
from ..fitted.sample import Legend, Sample
from ..learn.safeguards.conditioning import far_values, whiten
from ..learn.scaling import UNSCALED, Scaling
from ..numerics.cholesky import solve_upper
from ..numerics.columns import expanded
from ..numerics.vectors import multiply
from ..spelling import option
from ..text import joined, listing, quote

MAX_LISTED = 6
MAX_COLUMNS = 200
COINCIDE = 1e-5  # the share of a column that the others leave unexplained


def diagnosed(error: ConvergenceError, sample: Sample, legend: Legend) -> RefclfError:
    """The error, with its likely cause as its advice if one is found."""
    cause = _far_values(sample, legend.scalings, legend.columns)
    if error.is_slow:  # a slow solver fails with or without rounding, so its advice stays
        return error.reworded(advice=f"{error.advice} The likely cause is {cause}") if cause else error
    cause = cause or _coinciding(sample, legend.columns)
    return error.reworded(advice=f"The likely cause is {cause}") if cause else error


def _far_values(sample: Sample, scalings: Sequence[Scaling], columns: Sequence[str]) -> str:
    places: dict[tuple[str, str], list[str]] = {}
    height, names = sample.matrix.height, set(columns)
    for j, (term, column) in enumerate(zip(sample.terms, sample.matrix.entries)):
        far = far_values(column, height) if term in names or not columns else set()
        for x, number in zip(expanded(column, height) if far else (), sample.numbers):
            if x in far:
                value = _unscaled(x, scalings[j] if scalings else UNSCALED)
                places.setdefault((term, value), []).append(str(number))
    found = [
        f"{quote(term)} is {value} in {'line' if columns else 'row'} {joined(numbers, MAX_LISTED)}"
        for (term, value), numbers in places.items()
    ]
    remedy = "Correct it, or leave out the row."
    if columns and len({value for _, value in places}) <= MAX_LISTED:
        remedy = f"If it stands for a gap, add {option('na', list(map('='.join, places)))}."
    return f"a value far from the rest: {'; '.join(found[:MAX_LISTED])}. {remedy}" if found else ""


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
    basis = whiten(sample.matrix).basis
    terms, lengths = [sample.terms[j - 1] for j in basis.kept], basis.lengths
    found = {}
    for term, left, pivot, length in zip(terms, basis.mixing.below, basis.mixing.pivots, lengths):
        if pivot < COINCIDE * length:
            shares = multiply(solve_upper(basis.mixing, left), lengths)
            others = [terms[j] for j in range(1, len(left)) if abs(shares[j]) > length / 100]
            found[term] = f"{quote(term)} is nearly a combination of {listing(others)}"
    remedy = f"Lower {option('degree')}." if columns else "Leave it out."
    if set(found) <= set(columns):
        remedy = f"Add {option('ignore', list(found))}."
    return f"that {'; '.join(found.values())}. {remedy}" if found else ""
