"""The table of coefficients, and how its numbers are written."""

import math
from typing import Optional

from ..fitted.coefficients import Coefficient, coefficients, lasso_penalty
from ..fitted.details import LogisticDetails
from ..fitted.fit import Fit, leaves
from ..fitted.sample import Legend
from ..learn.inference import LARGEST_EXPONENT, odds_ratio
from ..text import Grid, counted, number

WIDEST_TABLE = 7
ROUNDING = 1e-8  # of an estimate, in standard errors
WALD, CLUSTER_ROBUST, PROFILE, PENALISED_PROFILE = "wald", "cluster-robust", "profile", "penalised profile"
INTERVALS = {
    WALD: "Wald intervals",
    CLUSTER_ROBUST: "cluster-robust Wald intervals",
    PROFILE: "profile-likelihood intervals",
    PENALISED_PROFILE: "penalised profile-likelihood intervals",
}


def _with_intervals(fit: Fit) -> Optional[LogisticDetails]:
    """The details of the first part that has intervals. Every such part has the same kind."""
    found = (part.details for part in leaves(fit) if isinstance(part.details, LogisticDetails))
    return next((details for details in found if details.std_errors or details.profiles), None)


def interval_kind(fit: Fit) -> Optional[str]:
    """How the coefficients' intervals and p-values were found, if they have any."""
    if (details := _with_intervals(fit)) is None:
        return None
    if details.profiles:
        return PENALISED_PROFILE if leaves(fit)[0].kind.settings["firth"] else PROFILE
    return CLUSTER_ROBUST if details.clusters else WALD


def has_profiles(fit: Fit) -> bool:
    return interval_kind(fit) in (PROFILE, PENALISED_PROFILE)


def cluster_count(fit: Fit) -> Optional[int]:
    details = _with_intervals(fit)
    return details.clusters if details else None


def cluster_text(fit: Fit) -> str:
    return counted(count, "cluster") if (count := cluster_count(fit)) else ""


def interval_text(fit: Fit, more: str = "") -> str:
    """The kind of interval in words, with any more words before the number of clusters."""
    clusters = cluster_text(fit)
    return INTERVALS[interval_kind(fit) or WALD] + more + (clusters and f" ({clusters})")


def labelled(term: str, label: Optional[str]) -> str:
    return term if label is None else f"{label}: {term}"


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


def coefficient_grid(table: list[Coefficient], fit: Fit) -> Grid:
    labels = list(dict.fromkeys(row.label for row in table if row.label is not None))
    if is_side_by_side(table):
        estimates = {(row.term, row.label): row.estimate for row in table}
        terms = dict.fromkeys(row.term for row in table)
        rows = [[term, *(number(estimates.get((term, label)), 5) for label in labels)] for term in terms]
        return Grid([["term", *labels], *rows])
    header, caption = ["class: term" if labels else "term", "estimate"], ""
    with_z = not has_profiles(fit)
    if any(row.low is not None for row in table):
        # Beside a likelihood-ratio p-value, Wald's z would suggest another.
        header += ["std error", *["z"] * with_z, "p", "odds ratio", "its 95% interval"]
        p_values = " and p-values" if with_z else " and likelihood-ratio p-values"
        caption = f"Coefficients, with {interval_text(fit, p_values)}:"
    rows = [_cells(row, with_z)[: len(header)] for row in table]
    if any(row.limit for row in table):
        header.append("predicts with")
        for cells, row in zip(rows, table):
            cells.append(number(row.estimate, 5) if row.limit else "")
    return Grid([header, *rows], caption=caption)


def _cells(row: Coefficient, with_z: bool) -> list[str]:
    if row.z is not None and abs(row.z) < ROUNDING:  # as in a balanced table, whose estimate is exactly 0
        row = row._replace(estimate=0.0, z=0.0)
    bounds = [ratio_text(bound) for bound in (row.low, row.high) if bound is not None]
    ratio = "-" if row.limit else ratio_text(row.estimate)
    return [
        labelled(row.term, row.label),
        row.limit or number(row.estimate, 5),
        number(row.std_error, 4),
        *["-" if row.z is None else f"{row.z:.2f}"] * with_z,
        p_text(row.p_value),
        *(["", ""] if row.term == "intercept" else [ratio, " to ".join(bounds) or "-"]),
    ]


def ratio_text(coefficient: float) -> str:
    """The odds ratio of a coefficient, which is never rounded to 1, 0 or infinity.

    >>> ratio_text(0.001), ratio_text(800.0), ratio_text(math.inf), ratio_text(-math.inf)
    ('1.0010', 'exp(800)', 'inf', '0')
    """
    size = abs(coefficient)
    if LARGEST_EXPONENT < size < math.inf:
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
