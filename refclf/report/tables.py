"""The table of coefficients, and how its numbers are written."""

import math
from typing import Optional

from ..fitted.coefficients import Coefficient
from ..learn.inference import LARGEST_EXPONENT, odds_ratio
from ..spelling import either
from ..text import Block, Grid, counted, number

LONGEST_TABLE = 150
WIDEST_TABLE = 7


def coefficient_tables(table: list[Coefficient]) -> list[Block]:
    if not table:
        return []
    labels = list(dict.fromkeys(row.label for row in table if row.label is not None))
    has_errors = any(row.std_error is not None for row in table)
    has_limits = any(row.limit for row in table)
    if 1 < len(labels) <= WIDEST_TABLE and not has_errors and not has_limits:
        estimates = {(row.term, row.label): row.estimate for row in table}
        terms = list(dict.fromkeys(row.term for row in table))
        header, more, shown = ["term", *labels], len(terms) - LONGEST_TABLE, terms[:LONGEST_TABLE]
        rows = [[term, *(number(estimates.get((term, label)), 5) for label in labels)] for term in shown]
    else:
        header, more = ["class: term" if labels else "term", "estimate"], len(table) - LONGEST_TABLE
        header += ["std error", "z", "p", "odds ratio", "its 95% interval"] if has_errors else []
        rows = [_cells(row)[: len(header)] for row in table[:LONGEST_TABLE]]
        if has_limits:
            header.append("predicts with")
            for cells, row in zip(rows, table):
                cells.append(number(row.estimate, 5) if row.limit else "")
    whole = either("--json", "coefficients() or coef_")
    tail = [f"The table stops here: {whole} gives its other {counted(more, 'row')}."] if more > 0 else []
    return [Grid([header, *rows]), *tail]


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
