"""Describe any fitted estimator: its coefficients in the user's units, and its evidence."""

import math
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Optional

from ..learn.inference import LARGEST_EXPONENT, odds_ratio, wald
from ..learn.scaling import Scaling, unscale
from ..numerics.matrices import Matrix
from ..text import Block, Facts, Grid, counted, number
from .fitted import Evidence

if TYPE_CHECKING:
    from .predictor import Predictor

LONGEST_TABLE = 150
WIDEST_TABLE = 7


class Legend(NamedTuple):
    """What the estimator's columns and classes mean to the user."""

    terms: list[str]
    classes: list[str]
    scalings: Sequence[Scaling] = ()  # that were applied before the fit
    lines: bool = False  # whether rows were numbered by their lines in a file
    one_class_levels: Sequence[str] = ()


class Remarks(NamedTuple):
    """What one kind of estimator adds to the description of a fit."""

    title: str
    facts: Sequence[tuple[str, str]] = ()
    cautions: Sequence[str] = ()
    figures: Mapping[str, Any] = {}  # for --json
    std_errors: Optional[Matrix] = None  # shaped as the rule's (b, w), with 0 for what was not estimated
    dependent: Sequence[int] = ()  # columns left out


class Coefficient(NamedTuple):
    term: str
    estimate: float
    std_error: Optional[float] = None
    z: Optional[float] = None
    p_value: Optional[float] = None
    low: Optional[float] = None  # of the estimate's 95% interval
    high: Optional[float] = None
    label: Optional[str] = None  # past two classes: the class, or the pair


NamedFit = tuple[Optional[str], "Predictor", Remarks]


def named_fits(estimator: "Predictor", legend: Legend) -> list[NamedFit]:
    """Each fit with its remarks, and its name if there are several."""
    fits, classes = estimator.fits(), legend.classes
    if len(fits) == 1:
        return [(None, fits[0], fits[0].remarks(legend))]
    names = [classes[m] if k is None else f"{classes[m]} vs {classes[k]}" for k, m in estimator.contests()]
    legend = legend._replace(one_class_levels=())
    return [(name, fit, fit.remarks(legend)) for name, fit in zip(names, fits)]


def coefficients(estimator: "Predictor", legend: Legend) -> list[Coefficient]:
    """The estimated coefficients, on the unscaled columns. A kernel model has none."""
    table = []
    for name, fit, remarks in named_fits(estimator, legend):
        rule, dependent = fit.rule_, set(remarks.dependent)
        if rule is None or rule.kernel is not None:
            continue
        for k, (intercept, weights) in enumerate(zip(rule.intercepts, rule.weights)):
            if remarks.std_errors and len(rule.weights) > 1 and k == 0:
                continue  # the reference class
            label = legend.classes[k] if len(rule.weights) > 1 else name
            theta = [intercept, *weights]
            theta = unscale(theta, list(legend.scalings)) if legend.scalings else theta
            for j, (term, estimate) in enumerate(zip(["intercept", *legend.terms], theta)):
                if remarks.std_errors and (error := remarks.std_errors[k][j]):
                    table.append(Coefficient(term, estimate, error, *wald(estimate, error), label))
                elif j - 1 not in dependent:
                    table.append(Coefficient(term, estimate, label=label))
    return table


def dependent_terms(estimator: "Predictor", legend: Legend) -> list[int]:
    """The columns that every fit left out, as combinations of earlier ones."""
    left_out = [set(remarks.dependent) for *_, remarks in named_fits(estimator, legend)]
    return sorted(set.intersection(*left_out))


def describe(
    estimator: "Predictor", legend: Legend, more_facts: Sequence[tuple[str, str]] = ()
) -> tuple[str, list[Block]]:
    """A title, then the table of coefficients, the facts of the fit and anything to beware of."""
    fits = named_fits(estimator, legend)
    said = [remarks for *_, remarks in fits]
    title, facts = said[0].title, list(said[0].facts)
    if len(fits) > 1:
        title += ", one-vs-rest" if estimator.strategy_ == "ovr" else ", one-vs-one"
        facts = [fact for fact in facts if all(fact in remarks.facts for remarks in said)]
        facts.append(("Fits", f"{len(fits):,}, each between two classes; objective and steps are totals"))
    facts += [*_evidence_facts(estimator.evidence_), *more_facts]
    tables = _tables(coefficients(estimator, legend))
    return title, [*tables, *([Facts(facts)] if facts else []), *_cautions(fits)]


def _evidence_facts(evidence: Evidence) -> list[tuple[str, str]]:
    facts = []
    if evidence.objective is not None and evidence.measure:
        facts.append(("Objective", number(evidence.objective, 8)))
    if evidence.converged and evidence.optimality is not None:
        work = f"{counted(evidence.iterations, 'step')} of {evidence.solver}"
        facts.append(("Converged", f"yes: {evidence.measure} {evidence.optimality:.0e} after {work}"))
    return facts


def _cautions(fits: list[NamedFit], most: int = 6) -> list[str]:
    """Each caution once, with the fits that it is about unless it is about all."""
    about: dict[str, list[str]] = {}
    for name, _, remarks in fits:
        for text in remarks.cautions:
            about.setdefault(text, []).append(name or "")
    texts = [
        text if len(names) == len(fits) else f"For {', '.join(names)}: {text}"
        for text, names in about.items()
    ]
    more = len(texts) - most
    return texts[:most] + ([f"There are {counted(more, 'more such note')}."] if more > 0 else [])


def _tables(table: list[Coefficient]) -> list[Block]:
    if not table:
        return []
    labels = list(dict.fromkeys(row.label for row in table if row.label is not None))
    has_errors = any(row.std_error is not None for row in table)
    if 1 < len(labels) <= WIDEST_TABLE and not has_errors:
        estimates = {(row.term, row.label): row.estimate for row in table}
        header, terms = ["term", *labels], dict.fromkeys(row.term for row in table)
        rows = [[term, *(number(estimates.get((term, label)), 5) for label in labels)] for term in terms]
    else:
        header = ["class: term" if labels else "term", "estimate"]
        header += ["std error", "z", "p", "odds ratio", "its 95% interval"] if has_errors else []
        rows = [_cells(row)[: len(header)] for row in table]
    more = len(rows) - LONGEST_TABLE
    tail = [f"The table stops here: --json gives its other {counted(more, 'row')}."] if more > 0 else []
    return [Grid([header, *rows[:LONGEST_TABLE]]), *tail]


def _cells(row: Coefficient) -> list[str]:
    bounds = [ratio_text(bound) for bound in (row.low, row.high) if bound is not None]
    return [
        row.term if row.label is None else f"{row.label}: {row.term}",
        number(row.estimate, 5),
        number(row.std_error, 4),
        "-" if row.z is None else f"{row.z:.2f}",
        p_text(row.p_value),
        *(["", ""] if row.term == "intercept" else [ratio_text(row.estimate), " to ".join(bounds) or "-"]),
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


def rows_text(numbers: Sequence[int], legend: Legend, most: int = 8) -> str:
    """Some rows by their numbers, such as `3 rows (lines 4, 9, 12)`."""
    shown = ", ".join(map(str, numbers[:most])) + (", ..." if len(numbers) > most else "")
    place = ("line" if legend.lines else "row") + ("s" if len(numbers) != 1 else "")
    return f"{counted(len(numbers), 'row')} ({place} {shown})"
