"""What a summary says about one fit of each kind."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from ..fitted.coefficients import coefficients, unbounded_terms, zero_terms
from ..fitted.details import (
    LogisticDetails,
    LPDetails,
    PerceptronDetails,
    PositiveOnlyDetails,
    SVMDetails,
    logistic_details,
)
from ..fitted.fit import Fit, leaves
from ..fitted.sample import Legend
from ..learn.inference import Separation
from ..learn.positive_unlabeled import intercept_shift
from ..limits import DENSE_UNKNOWNS
from ..spelling import either, option
from ..text import counted, joined, listing, number, quote
from .tables import p_text

Fact = tuple[str, str]  # a label and a statement

FEW_CLUSTERS = 30
FEW_TERMS = 50  # past which the profiles of completely separated data are too slow to suggest

INDEFINITE = (
    "The kernel is indefinite: its Gram matrix has a negative eigenvalue, so it is no dot product of "
    "features. The model can predict, but no optimum is claimed."
)
SHRUNK = "The penalty chose these terms and shrank their estimates, so there are no standard errors or tests."
ASSUMPTIONS = (
    "The label frequency assumes that every true positive is labelled with the same probability, that "
    "p(t=1|x) is 0 or 1, and that the model fits. Where the classes overlap it comes out too small, and the "
    "probabilities too large."
)


class Remarks(NamedTuple):
    title: str
    facts: Sequence[Fact] = ()
    cautions: Sequence[str] = ()


def remarks(fit: Fit, legend: Legend) -> Remarks:
    details = fit.details
    if isinstance(details, LogisticDetails):
        return _logistic(fit, details, legend)
    if isinstance(details, PerceptronDetails):
        return _perceptron(fit, details)
    if isinstance(details, LPDetails):
        return _lp(fit, details)
    if isinstance(details, SVMDetails):
        return _svm(fit, details, legend)
    if isinstance(details, PositiveOnlyDetails):
        return _positive_only(fit, details, legend)
    return Remarks(fit.kind.model)


def _logistic(fit: Fit, details: LogisticDetails, legend: Legend) -> Remarks:
    firth, is_softmax = fit.kind.settings["firth"], len(fit.classes) > 2
    title = ("Softmax regression" if is_softmax else "Logistic regression") + " by Firth's method" * firth
    title += _with_the_lasso(details)
    facts, cautions = _regression(fit, details, legend, can_test=not fit.kind.settings["class_weight"])
    is_penalised = details.l1 or details.l2
    if is_softmax and not is_penalised:
        facts.append(("Log odds", f"of each class against {legend.classes[0]}"))
    elif is_softmax and details.is_separated:
        facts.append(("Log odds", "have no reference class under a penalty: a term's coefficients sum to 0"))
    if goodness := details.goodness:
        deviance = f"{goodness.deviance:.2f}" + " in the limit" * bool(details.limits)
        deviance += f" (null {goodness.null_deviance:.2f}); AIC {goodness.aic:.2f}"
        facts.append(
            ("Deviance", f"{deviance}; McFadden's pseudo-R2 {round(goodness.pseudo_r2, 3) + 0.0:.3f}")
        )
        if goodness.p_value is not None and not firth:
            test = f"{goodness.likelihood_ratio:.2f} on {counted(goodness.freedom, 'degree')} of freedom"
            facts.append(("Against null", f"likelihood ratio {test}, p {p_text(goodness.p_value)}"))
    elif details.limits or not is_penalised:
        cautions.append("There are no p-values, because class weights are not counts of rows.")
    if firth and details.std_errors and not details.profiles and fit.kind.settings["intervals"] == "auto":
        cautions.append(
            "Wald's intervals can mislead under Firth's method. Profiles would be slow here, or one could "
            f"not be certified: {option('intervals', 'profile')} waits for them, or says what stops them."
        )
    return Remarks(title, facts, cautions + _cluster_cautions(fit, details, legend))


def _cluster_cautions(fit: Fit, details: LogisticDetails, legend: Legend) -> list[str]:
    if not details.clusters:
        return []
    cautions = [
        f"With only {details.clusters} clusters, the robust errors are rough and tend to be too small."
    ] * (details.clusters < FEW_CLUSTERS)
    rows = coefficients(fit, legend)
    if lacking := list(dict.fromkeys(row.term for row in rows if row.std_error is None and not row.limit)):
        few = ", or the weights add up to no more rows than coefficients"
        few *= not any(row.std_error for row in rows)
        cautions.append(
            f"There is no standard error for {listing(lacking)}: one cluster alone informs it{few}."
        )
    return cautions


def _with_the_lasso(details: LogisticDetails) -> str:
    return f" with the {'elastic net' if details.l2 else 'lasso'}" if details.l1 else ""


def lasso_remarks(fit: Fit) -> tuple[list[Fact], list[str]]:
    """How many terms were kept, by any class or part, and what to beware of."""
    details = logistic_details(leaves(fit)[0].details)
    if not (details and details.l1):
        return [], []
    kept, offered = len(fit.terms) - len(zero_terms(fit)), len(fit.terms) + details.pruned
    rest = f"; the other {offered - kept:,} {'is' if offered - kept == 1 else 'are'} exactly 0"
    fact = ("Kept", f"{kept:,} of {counted(offered, 'term')}" + rest * (0 < kept < offered))
    if not kept:
        return [fact], [
            f"At this penalty every row gets the same prediction. A smaller {option('l1')} may keep terms."
        ]
    return [fact], [SHRUNK]


def _regression(
    fit: Fit, details: LogisticDetails, legend: Legend, can_test: bool
) -> tuple[list[Fact], list[str]]:
    """The facts and cautions of any regression. `can_test` is whether it could ever have p-values."""
    facts, cautions = _kernel_facts(fit), [INDEFINITE] * details.indefinite
    if details.l1:
        facts.append(
            ("Penalty", f"l1 = {number(details.l1)}" + f", l2 = {number(details.l2)}" * bool(details.l2))
        )
    elif details.l2:
        scope = " on scaled columns" * details.is_separated
        scope += ", for only the terms with no finite estimate" * bool(details.limits)
        facts.append(("Penalty", f"l2 = {number(details.l2)}{scope}"))
    if details.is_separated:
        cautions.append(separation_caution(details, legend, can_test))
    if can_test and details.goodness and not details.std_errors:
        far = f"Look for far values ({option('na')})." if legend.columns else "Look for far values."
        cautions.append(f"There are no standard errors, because rounding leaves them in doubt. {far}")
    return facts, cautions


def separation_caution(details: LogisticDetails, legend: Legend, can_test: bool) -> str:
    assert details.separation is not None
    if details.limits:
        return _partly_finite(details, legend, can_test)
    cause = separation_text(details.separation, legend)
    if not details.l2:
        return f"{cause} Firth's estimate is finite all the same."
    fallback = (
        f"{cause} This fit uses {option('l2', 1)} on scaled columns, and its coefficients have no p-values."
    )
    advice = ways_out(details.separation, legend, bool(legend.columns)) if can_test else ""
    is_profilable = details.separation.kind == "complete" and len(legend.classes) == 2
    if can_test and is_profilable and not legend.has_clusters and len(legend.terms) < FEW_TERMS:
        advice += f" {_one_sided()}"
    return f"{fallback} {advice}".strip()


def _one_sided() -> str:
    return f"For one-sided intervals, use {option('intervals', 'profile')}."


def _partly_finite(details: LogisticDetails, legend: Legend, can_test: bool) -> str:
    assert details.separation is not None
    terms = unbounded_terms(details, legend.terms)
    listed = joined([f"{quote(term)} ({limit})" for term, limit in terms.items()])
    effect = f"there is no finite estimate for {listed}"
    sentences = [separation_text(details.separation, legend, effect=effect)]
    if len(terms) + len(details.dependent) <= len(legend.terms):
        sentences.append("The other estimates are exact, and are those of the other rows.")
    sentences.append(
        "For prediction, a penalty gave each term that lacks one a finite value, of either sign."
    )
    if details.l2 < 1.0:
        sentences.append(
            "That penalty is weaker than usual, because these terms must offset very large estimates. "
            f"For cautious probabilities, use {option('l2', 1)}."
        )
    if can_test and not legend.has_clusters:  # the likelihood takes the rows to be independent
        sentences += [_one_sided()] * (not details.profiles)
        sentences.append(f"For a finite estimate of every term, use {option('firth', True)}.")
    return " ".join(sentences)


def separation_text(
    separation: Separation,
    legend: Legend,
    with_rows: bool = True,
    effect: str = "no maximum-likelihood estimate exists",
) -> str:
    """What separates the classes, and what follows."""
    columns = listing([legend.terms[j] for j in separation.columns])
    is_partial = with_rows and separation.kind == "quasi-complete"
    rows = f", in {_rows_text(separation.rows, legend)}" if is_partial else ""
    cause = f"The data has {separation.kind} separation by {columns}{rows}"
    return " ".join([f"{cause}, so {effect}.", *legend.one_class_levels])


def ways_out(separation: Separation, legend: Legend, is_table: bool) -> str:
    """The ways to p-values that suit this data, if any do."""
    chooser = "formula" if legend.has_formula else "ignore"
    ignore, pool = (f" ({option(name)})" * is_table for name in (chooser, "min_level"))
    firth = option("firth", True) + f" with {option('multiclass', 'ovr')}" * (len(legend.classes) > 2)
    suits_firth = len(legend.terms) < DENSE_UNKNOWNS and not legend.has_clusters
    ways = {
        f"leave out those columns{ignore}": len(separation.columns) <= len(legend.terms) / 2,
        f"pool any rare levels{pool}": any("=" in legend.terms[j] for j in separation.columns),
        f"use {firth}": suits_firth,
    }
    suitable = ", or ".join(way for way, suits in ways.items() if suits)
    return suitable and f"For p-values, {suitable}."


def _positive_only(fit: Fit, details: PositiveOnlyDetails, legend: Legend) -> Remarks:
    (alpha, std_error, labelled), folds, logistic = details
    facts, cautions = _regression(fit, logistic, legend, can_test=False)
    source = "of the validation set" if folds is None else f"in {folds}-fold cross-fitting"
    need = "two labelled rows" if labelled == 1 else "weights that are whole counts of rows"
    need = "independent rows" if legend.has_clusters else need
    error = (
        f"no standard error, which needs {need}" if std_error is None else f"standard error {std_error:.3g}"
    )
    shift = number(intercept_shift(alpha))
    facts[:0] = [
        ("Label frequency", f"{number(alpha)} ({error}), from {counted(labelled, 'labelled row')} {source}"),
        ("Boundary", f"the intercept includes a shift of {shift}, so that it is where p(t=1|x) = 0.5"),
    ]
    return Remarks(
        f"Logistic regression{_with_the_lasso(logistic)} from positive-only labels",
        facts,
        [*cautions, ASSUMPTIONS],
    )


def _perceptron(fit: Fit, details: PerceptronDetails) -> Remarks:
    cautions = [INDEFINITE] * details.indefinite
    work = f"{counted(fit.evidence.iterations, 'epoch')} and {counted(details.updates, 'update')}"
    outcome = f"yes: a clean pass after {work}" if fit.evidence.converged else f"no: stopped after {work}"
    if not fit.evidence.converged:
        lp, epochs = either("--model lp", "LPSeparator()"), either("--epochs", "epochs")
        suits_lp = not _kernel_facts(fit) and len(fit.terms) <= DENSE_UNKNOWNS
        overlap = "the classes overlap" + f", which {lp} can prove" * suits_lp
        cautions.append(
            f"The epochs ran out before a clean pass. Either {overlap}, or it needs more {epochs}."
        )
    title = f"Perceptron ({fit.kind.settings['variant']})"
    return Remarks(title, [*_kernel_facts(fit), ("Converged", outcome)], cautions)


def _lp(fit: Fit, details: LPDetails) -> Remarks:
    verdict = "no: a point lies in the convex hulls of both classes, so some rows take slack"
    if details.separable:
        verdict = "yes: this is one of many hyperplanes with every row on its own side"
    is_flat = fit.rule is not None and not any(fit.rule.weights[0])
    return Remarks("LP separator", [("Separable", verdict)], [_all_zero()] * is_flat)


def _svm(fit: Fit, details: SVMDetails, legend: Legend) -> Remarks:
    title, cost = "Support vector machine", float(fit.kind.settings["C"])
    facts = [
        *_kernel_facts(fit),
        ("C", "inf (hard margin)" if math.isinf(cost) else number(cost)),
        ("Support vectors", _rows_text(details.support, legend)),
    ]
    if details.margin is None:
        return Remarks(title, facts, [INDEFINITE if details.indefinite else _all_zero()])
    units = ", in scaled units" if any(scaling.spread != 1.0 for scaling in legend.scalings) else ""
    return Remarks(title, [*facts, ("Margin", f"{number(details.margin)} on each side{units}")])


def _all_zero() -> str:
    return (
        "The best weights are all 0: the classes are so mixed that one answer for every row costs the least. "
        f"Try another model or, if one of two classes is rare, {option('class_weight', 'balanced')}."
    )


def _kernel_facts(fit: Fit) -> list[Fact]:
    if fit.rule is None or (kernel := fit.rule.kernel) is None:
        return []
    gamma = f"gamma {number(kernel.gamma)}"
    texts = {"rbf": f"rbf, {gamma}", "poly": f"poly, degree {kernel.degree}, {gamma}, coef0 {kernel.coef0:g}"}
    return [("Kernel", texts.get(kernel.name, "a Python function"))]


def _rows_text(numbers: Sequence[int], legend: Legend, most: int = 8) -> str:
    """Some rows by their numbers, such as `3 rows (lines 4, 9, 12)`."""
    shown = ", ".join(map(str, numbers[:most])) + (", ..." if len(numbers) > most else "")
    place = ("line" if legend.columns else "row") + ("s" if len(numbers) != 1 else "")
    return f"{counted(len(numbers), 'row')} ({place} {shown})"
