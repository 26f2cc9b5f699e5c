"""Describe any fit: its coefficients in the user's units, its evidence, and anything to beware of."""

import warnings
from collections.abc import Sequence
from typing import Optional

from ..errors import SeparationWarning
from ..fitted.coefficients import coefficients, named_leaves
from ..fitted.details import logistic_details
from ..fitted.fit import Fit
from ..fitted.sample import Legend
from ..spelling import ON_COMMAND_LINE
from ..text import Block, Facts, counted, number, printable
from .remarks import Fact, remarks, separation_caution
from .tables import coefficient_tables

MOST_CAUTIONS = 6


def describe(fit: Fit, legend: Legend, more_facts: Sequence[Fact] = ()) -> tuple[str, list[Block]]:
    """A title, then the table of coefficients, the facts of the fit and the cautions."""
    names, parts = zip(*named_leaves(fit, legend.classes))
    said = [remarks(part, legend if len(parts) == 1 else _for_a_part(legend)) for part in parts]
    title, facts = (
        said[0].title,
        [fact for fact in said[0].facts if all(fact in other.facts for other in said)],
    )
    if len(parts) > 1:
        title += ", one-vs-rest" if fit.strategy == "ovr" else ", one-vs-one"
        facts.append(("Fits", f"{len(parts):,}, each between two classes; objective and steps are totals"))
    solver, objective, converged, measure, optimality, steps = fit.evidence
    if objective is not None and measure:
        facts.append(("Objective", number(objective, 8)))
    if converged and optimality is not None:
        facts.append(
            ("Converged", f"yes: {measure} {optimality:.0e} after {counted(steps, 'step')} of {solver}")
        )
    facts += more_facts
    cautions = _merged(names, [remark.cautions for remark in said])
    return title, [
        *coefficient_tables(coefficients(fit, legend)),
        *([Facts(facts)] if facts else []),
        *cautions,
    ]


def warn_of_fallback(fit: Fit, legend: Legend, stacklevel: int) -> None:
    """Tell a Python caller, who may never read the summary, that the fit is not the one asked for."""
    for name, part in named_leaves(fit, legend.classes):
        details = logistic_details(part.details)
        if details and details.is_separated and details.l2 and not ON_COMMAND_LINE.get():
            can_test = details is part.details and not part.kind.settings["class_weight"]
            caution = separation_caution(
                details, _for_a_part(legend) if name else legend._replace(one_class_levels=()), can_test
            )
            warnings.warn(
                printable(f"For {name}: {caution}" if name else caution), SeparationWarning, stacklevel
            )
            return


def _for_a_part(legend: Legend) -> Legend:
    """A part has two classes, and the whole table's one-class levels say nothing about it."""
    return legend._replace(classes=legend.classes[:2], one_class_levels=())


def _merged(names: Sequence[Optional[str]], cautions: list[Sequence[str]]) -> list[str]:
    """Each caution once, with the parts that it is about unless it is about all."""
    about: dict[str, list[str]] = {}
    for name, texts in zip(names, cautions):
        for text in texts:
            about.setdefault(text, []).append(name or "")
    merged = [text if len(of) == len(names) else f"For {', '.join(of)}: {text}" for text, of in about.items()]
    more = len(merged) - MOST_CAUTIONS
    return merged[:MOST_CAUTIONS] + ([f"There are {counted(more, 'more such note')}."] if more > 0 else [])
