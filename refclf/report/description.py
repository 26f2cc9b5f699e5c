"""Describe any fit: its coefficients in the user's units, its evidence, and anything to beware of."""

import warnings
from collections.abc import Sequence
from typing import Optional

from ..errors import SeparationWarning
from ..fitted.coefficients import Coefficient, named_leaves
from ..fitted.details import logistic_details
from ..fitted.fit import Fit, leaves
from ..fitted.sample import Legend
from ..spelling import ON_COMMAND_LINE
from ..text import Block, Facts, counted, first_notes, joined, number, printable
from .calibration import calibration_cautions, calibration_facts
from .explanation import effects_blocks, tests_blocks
from .largest import is_too_long, largest_terms
from .performance import WIDEST_CONFUSION
from .remarks import Fact, lasso_remarks, remarks, separation_caution
from .tables import coefficient_grid, is_side_by_side, listed_coefficients
from .tuning import tuning_blocks, tuning_facts

MOST_CAUTIONS = 6
MOST_BRIEF_CAUTIONS = 2  # of a fit in parts, each of which can have its own


def describe_fit(fit: Fit, legend: Legend, all_terms: bool) -> list[Block]:
    """The summary of an estimator."""
    table = listed_coefficients(fit, legend)
    is_brief = not all_terms and is_wide(fit, table, legend)
    title, facts, notes = describe(fit, legend, is_brief)
    result: list[Block] = [Facts(facts), *notes] if facts else notes
    asked = tests_blocks(fit) + effects_blocks(fit, legend.classes)
    if is_brief:
        return [title, *result, *largest_terms(table, fit, legend, [title, *result]), *asked]
    return [title, *([coefficient_grid(table, fit)] if table else []), *asked, *result]


def is_wide(fit: Fit, table: list[Coefficient], legend: Legend) -> bool:
    """Whether the whole summary is too long for a screen. Profiles that were asked for are never cut."""
    if leaves(fit)[0].kind.settings.get("intervals") == "profile":
        return False
    rows = len({row.term for row in table}) if is_side_by_side(table) else len(table)
    return is_too_long(fit, rows) or len(legend.classes) > WIDEST_CONFUSION


def describe(fit: Fit, legend: Legend, is_brief: bool) -> tuple[str, list[Fact], list[Block]]:
    """A title, the facts of the fit, and the notes that go under them."""
    names, parts = zip(*named_leaves(fit, legend.classes))
    said = [remarks(part, legend if len(parts) == 1 else _for_a_part(legend)) for part in parts]
    title, facts = (
        said[0].title,
        [fact for fact in said[0].facts if all(fact in other.facts for other in said)],
    )
    kept, about_terms = lasso_remarks(fit)
    facts += kept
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
    if fit.threshold is not None:
        facts.append(
            ("Threshold", f"predicts {legend.classes[1]} if its probability is above {fit.threshold}")
        )
    most = MOST_BRIEF_CAUTIONS if is_brief and len(parts) > 1 else MOST_CAUTIONS
    cautions = _merged(names, [remark.cautions for remark in said], most)
    notes = [*about_terms, *cautions, *calibration_cautions(fit), *tuning_blocks(fit)]
    return title, tuning_facts(fit.tuning) + facts + calibration_facts(fit), notes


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


def _merged(names: Sequence[Optional[str]], cautions: list[Sequence[str]], most: int) -> list[str]:
    """Each caution once, with the parts that it is about unless it is about all."""
    about: dict[str, list[str]] = {}
    for name, texts in zip(names, cautions):
        for text in texts:
            about.setdefault(text, []).append(name or "")
    merged = [text if len(of) == len(names) else f"For {joined(of)}: {text}" for text, of in about.items()]
    return first_notes(merged, most)
