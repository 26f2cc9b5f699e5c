"""What a logistic fit finds beside its coefficients, and what a summary says about it."""

from typing import Any, NamedTuple, Optional

from ..learn.inference import Goodness
from ..learn.separation import Separation
from ..numerics.matrices import Matrix
from ..text import counted, listing, number
from .description import Legend, Remarks, p_text, rows_text
from .kernel_classifier import INDEFINITE

FALLBACK = "This fit uses l2 = 1 on standardised columns, and gives no p-values."
FIRTH_IS_FINITE = "Firth's estimate is finite all the same."
IN_DOUBT = "There are no standard errors, because rounding leaves them in doubt. Look for far values (--na)."
WAYS_OUT = (
    "For p-values, --ignore those columns, pool any rare levels (--min-level), or use --firth (two classes)."
)


class Details(NamedTuple):
    l2: float  # as used
    separation: Optional[Separation]  # None if it was not looked for
    dependent: list[int]
    std_errors: Optional[Matrix]
    goodness: Optional[Goodness]
    indefinite: bool = False


def logistic_remarks(
    details: Details, legend: Legend, settings: dict[str, Any], reference: Optional[str]
) -> Remarks:
    """`reference` is the first class of a softmax fit, and None for two classes."""
    title = "Logistic regression" if reference is None else "Softmax regression"
    firth, is_balanced = settings["firth"], settings["class_weight"] is not None
    facts, cautions = [], [INDEFINITE] if details.indefinite else []
    figures: dict[str, object] = {"l2": details.l2, "separation": None, "goodness": details.goodness}
    is_separated = False
    if separation := details.separation:
        terms = [legend.terms[j] for j in separation.columns]
        figures["separation"] = {"kind": separation.kind, "terms": terms, "rows": separation.rows}
        if is_separated := separation.kind != "none":
            fallback = FALLBACK if is_balanced else f"{FALLBACK} {WAYS_OUT}"
            sequel = FIRTH_IS_FINITE if firth else fallback
            cautions.append(f"{separation_text(separation, legend)} {sequel}")
    if firth:
        title += " by Firth's method"
    elif details.l2:
        scope = " on standardised columns" if is_separated else ""
        facts.append(("Penalty", f"l2 = {number(details.l2)}{scope}"))
    elif reference is not None:
        facts.append(("Log odds", f"of each class against {reference}"))
    if details.goodness is not None:
        facts += _goodness_facts(details.goodness, firth)
        cautions += [IN_DOUBT] if details.std_errors is None else []
    elif not details.l2:
        cautions.append("There are no p-values, because class weights are not counts of rows.")
    return Remarks(title, facts, cautions, figures, details.std_errors, details.dependent)


def separation_text(separation: Separation, legend: Legend, with_rows: bool = True) -> str:
    """What separates the classes, and what follows."""
    columns = listing([legend.terms[j] for j in separation.columns])
    is_partial = with_rows and separation.kind != "complete"
    rows = f", in {rows_text(separation.rows, legend)}" if is_partial else ""
    cause = f"The data has {separation.kind} separation by {columns}{rows}"
    return " ".join([f"{cause}, so no maximum-likelihood estimate exists.", *legend.one_class_levels])


def _goodness_facts(goodness: Goodness, firth: bool) -> list[tuple[str, str]]:
    deviance = f"{goodness.deviance:.2f} (null {goodness.null_deviance:.2f}); AIC {goodness.aic:.2f}"
    facts = [("Deviance", f"{deviance}; McFadden's pseudo-R2 {goodness.pseudo_r2:.3f}")]
    freedom = f"{counted(goodness.freedom, 'degree')} of freedom"
    test = f"likelihood ratio {goodness.likelihood_ratio:.2f} on {freedom}, p {p_text(goodness.p_value)}"
    return facts if firth else [*facts, ("Against null", test)]
