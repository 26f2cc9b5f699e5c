"""The table of coefficients, and how its numbers are written."""

import math
from typing import Optional

from ..fitted.coefficients import Coefficient, coefficients, lasso_penalty
from ..fitted.fit import Fit
from ..fitted.sample import Legend
from ..learn.inference import LARGEST_EXPONENT, odds_ratio
from ..text import Grid, number

WIDEST_TABLE = 7


def listed_coefficients(fit: Fit, legend: Legend) -> list[Coefficient]:
    """Those that a summary lists: all but the terms that the lasso set to 0."""
    is_lasso = lasso_penalty(fit)
    return [
        row for row in coefficients(fit, legend) if row.estimate or row.term == "intercept" or not is_lasso
    ]


def is_side_by_side(table: list[Coefficient]) -> bool:
    """Whether the table has a column for each class, and so only one row for each term."""
    labels = {row.label for row in table}
    return 1 < len(labels) <= WIDEST_TABLE and all(row.std_error is None and not row.limit for row in table)


def coefficient_grid(table: list[Coefficient]) -> Grid:
    labels = list(dict.fromkeys(row.label for row in table if row.label is not None))
    if is_side_by_side(table):
        estimates = {(row.term, row.label): row.estimate for row in table}
        terms = dict.fromkeys(row.term for row in table)
        rows = [[term, *(number(estimates.get((term, label)), 5) for label in labels)] for term in terms]
        return Grid([["term", *labels], *rows])
    header = ["class: term" if labels else "term", "estimate"]
    if any(row.std_error is not None for row in table):
        header += ["std error", "z", "p", "odds ratio", "its 95% interval"]
    rows = [_cells(row)[: len(header)] for row in table]
    if any(row.limit for row in table):
        header.append("predicts with")
        for cells, row in zip(rows, table):
            cells.append(number(row.estimate, 5) if row.limit else "")
    return Grid([header, *rows])


def _cells(row: Coefficient) -> list[str]:
    bounds = [ratio_text(bound) for bound in (row.low, row.high) if bound is not None]
    ratio = "-" if row.limit else ratio_text(row.estimate)
    return [
        row.term if row.label is None else f"{row.label}: {row.term}",
        row.limit or number(row.estimate, 5),
        number(row.std_error, 4),
        "-" if row.z is None else f"{row.z:.2f}",
        p_text(row.p_value),
        *(["", ""] if row.term == "intercept" else [ratio, " to ".join(bounds) or "-"]),
    ]


def ratio_text(coefficient: float) -> str:
    """The odds ratio of a coefficient, which is never rounded to 1, 0 or infinity."""
    size = abs(coefficient)
    if size > LARGEST_EXPONENT:
        return f"exp({number(coefficient, 4)})"
    if not 0.0 < size < 0.1:
        return number(odds_ratio(coefficient), 4)
    if size < 1e-7:
        return f"1{coefficient:+.1e}"
    return f"{odds_ratio(coefficient):.{1 - math.floor(math.log10(size))}f}"


def p_text(p: Optional[float]) -> str:
    """A p-value as tables print it.

    >>> p_text(0.04321), p_text(3.2e-7), p_text(1e-40)
    ('0.043', '3e-07', '<1e-16')
    """
    if p is None:
        return "-"
    if p < 1e-16:
        return "<1e-16"
    return f"{p:.0e}" if p < 0.001 else f"{p:.3f}"
