"""The summary of a fitted model, for people and as JSON."""

from collections.abc import Mapping, Sequence
from typing import Any, Callable, Optional, Protocol, Union

from ..data.account import Account
from ..data.records import as_json
from ..data.terms import Encoding
from ..fitted.coefficients import (
    Coefficient,
    LassoPath,
    coefficients,
    lasso_penalty,
    named_leaves,
    unbounded_terms,
    zero_terms,
)
from ..fitted.details import LPDetails, PerceptronDetails, PositiveOnlyDetails, SVMDetails, logistic_details
from ..fitted.explanation import Effect
from ..fitted.fit import POSITIVE_ONLY, Fit, leaves
from ..fitted.sample import Legend, Sample
from ..learn.positive_unlabeled import intercept_shift
from ..learn.scaling import UNSCALED
from ..numerics.distributions import chi_square_tail
from ..spelling import either, option
from ..text import Block, Facts, counted, joined, joined_briefly, percent
from .description import describe, is_wide
from .explanation import effects_blocks, tests_blocks
from .largest import largest_terms
from .performance import brief_facts, describe_metrics, threshold_grid
from .remarks import Fact
from .rows import column_facts, data_facts, word_facts
from .tables import cluster_count, coefficient_grid, interval_kind, listed_coefficients

FEWEST_TRIALS = 3  # in an average row, for the deviance to be about chi-square
OVERDISPERSED = 1.5  # the deviance for each degree of freedom
SCALES = {
    "auto": "divided by their largest size if mostly zero, else to mean 0 and deviation 1",
    "standard": "to mean 0 and deviation 1",
    "range": "to the range -1 to 1",
}


class Trained(Protocol):
    """What a report reads of a `refclf.Model`."""

    fit_: Fit
    encoding: Encoding
    account: Account
    legend: Legend
    training: Optional[Sample]
    held_out: Optional[Sample]
    lasso_path: Optional[Callable[[], LassoPath]]
    holdout: Any  # the `Metrics` of the held-out rows, if there are any


def describe_model(model: Trained, all_terms: bool = False) -> list[Block]:
    """A title, the data that was used, the fit's own description, and how it scored.

    If that is too long for a screen, the result comes first, and then only the largest terms.
    """
    fit, table = model.fit_, listed_coefficients(model.fit_, model.legend)
    is_brief = not all_terms and is_wide(fit, table, model.legend)
    title, facts, notes = describe_result(model, is_brief)
    # The table of coefficients names the predictors, and the user has only just typed the other options.
    account = model.account._replace(
        excluded={cluster: "cluster"} if (cluster := model.account.cluster) else {}
    )
    used = [] if table else model.legend.columns
    data = Facts(input_facts(model, account, used, joined_briefly if is_brief else joined))
    accuracy = accuracy_facts(account)
    asked = tests_blocks(fit, model.encoding.terms) + effects_blocks(fit, model.legend.classes)
    if is_brief:
        accuracy += brief_facts(model.holdout) if model.holdout else []
        blocks = [title, Facts(accuracy + facts), *notes, data]
        if model.holdout and model.holdout.thresholds:
            blocks.append(threshold_grid(model.holdout.thresholds, "held-out threshold"))
        return blocks + largest_terms(table, fit, model.legend, blocks) + asked
    held_out = ["On the held-out rows:", *describe_metrics(model.holdout)] if model.holdout else []
    grids = [coefficient_grid(table, fit)] if table else []
    return [title, data, *grids, *asked, Facts(facts + accuracy), *notes, *held_out]


def describe_result(model: Trained, is_brief: bool) -> tuple[str, list[Fact], list[Block]]:
    """As `describe`, with what only a fit to a table can say."""
    title, facts, notes = describe(model.fit_, model.legend, is_brief)
    title += f": {model.encoding.target} in {model.account.source}"
    return (
        title,
        facts,
        notes + scoring_notes(model.fit_) + _class_size_notes(model) + _dispersion_notes(model),
    )


def input_facts(
    model: Trained, account: Account, used: Sequence[str], join: Callable[..., str]
) -> list[Fact]:
    """What the fit was given, and how it was read. `used` are the predictors to name."""
    encoding, rule = model.encoding, leaves(model.fit_)[0].rule
    facts = data_facts(account, encoding, join) + column_facts(account, encoding, used, join)
    facts += word_facts(encoding, bool(lasso_penalty(model.fit_)))
    if references := encoding.references:
        facts.append(("Reference", join(references)))
    if account.scale in SCALES and any(scaling != UNSCALED for scaling in encoding.scalings):
        units = "; coefficients are in the data's own units" if rule and not rule.kernel else ""
        facts.append(("Scaling", f"numeric columns {SCALES[account.scale]}{units}"))
    return facts + [("Note", note) for note in account.notes]


def _class_size_notes(model: Trained) -> list[str]:
    """What to beware of when the classes were weighted, or one of them is never predicted."""
    fit, encoding, account, notes = model.fit_, model.encoding, model.account, []
    threshold = option("threshold")
    if fit.link and (class_weight := leaves(fit)[0].kind.settings.get("class_weight")):
        effect = (
            "The classes were weighted, so these probabilities are for other class sizes than the data's."
        )
        if class_weight == "balanced":
            effect = (
                "The classes were weighted equally, so these probabilities are for equal class sizes, and "
                "overstate a rare class."
            )
        notes.append(f"{effect} For real risks, fit without class weights and lower the {threshold}.")
    if account.only_prediction is not None:
        advice = ""
        is_flat = len(zero_terms(fit)) == len(fit.terms) or (
            fit.calibration and min(fit.calibration.slopes) <= 0
        )
        if not fit.link and not leaves(fit)[0].kind.settings.get("class_weight"):
            advice = f" If the other classes matter, try {option('class_weight', 'balanced')}."
        elif fit.link and len(encoding.classes) == 2 and not is_flat:
            share = account.class_totals[1] / sum(account.class_totals)
            way = "higher" if account.only_prediction == encoding.classes[1] else "lower"
            advice = f" To find the other class, give predict a {way} {threshold}, such as {share:.3g}."
        notes.append(f"This model predicts {account.only_prediction} for every training row.{advice}")
    return notes


def _dispersion_notes(model: Trained) -> list[str]:
    """If rows of several trials are binomial, their deviance is near its degrees of freedom."""
    details, account = logistic_details(model.fit_.details), model.account
    if not (model.encoding.trials and details and details.goodness) or account.cluster:
        return []
    deviance, freedom = details.goodness.deviance, account.rows_used - details.goodness.freedom - 1
    is_weighted = "weights" in (account.excluded or {}).values()
    is_large = 0 < OVERDISPERSED * freedom < deviance and chi_square_tail(deviance, freedom) < 0.01
    if is_weighted or not is_large or sum(account.class_totals) < FEWEST_TRIALS * account.rows_used:
        return []
    return [
        f"The deviance is far above its {counted(freedom, 'degree')} of freedom. Either a term is missing, "
        "or the rows vary more than binomials do, and then the errors are too small. To allow for that, "
        f"number the rows in a new column, and name it in {option('cluster')}."
    ]


def scoring_notes(fit: Fit) -> list[str]:
    """What to beware of when the fit's predictions are compared with its own kind of labels."""
    note = (
        "Accuracy is against the observed labels, so every unlabelled positive that the model finds counts "
        "as a mistake. If a column has the true classes, score on it with "
        f"{either('evaluate --target', 'evaluate(..., target=)')}."
    )
    return [note] if fit.link == POSITIVE_ONLY else []


def accuracy_facts(account: Account) -> list[tuple[str, str]]:
    baseline = percent(max(account.class_totals) / sum(account.class_totals))
    accuracy = f"{percent(account.train_accuracy)} on the training rows (majority baseline {baseline})"
    if account.holdout_accuracy is None:
        return [("Accuracy", accuracy)]
    held_out = f"{percent(account.holdout_accuracy)} on {counted(account.rows_held_out, 'row')}"
    return [("Accuracy", accuracy), ("Held out", held_out)]


def model_figures(model: Trained) -> dict[str, Any]:
    """Everything in the summary, at full precision. What does not exist is None."""
    fit, encoding = model.fit_, model.encoding
    parts = named_leaves(fit, encoding.classes)
    found, rule = [_details_figures(part) for _, part in parts], parts[0][1].rule
    kernel = rule.kernel if rule else None
    figures = {
        "model": fit.kind.model,
        "target": encoding.target,
        "classes": encoding.classes,
        "positive": encoding.classes[1] if len(encoding.classes) == 2 else None,
        "threshold": fit.threshold,
        **model.account._asdict(),
        **fit.evidence._asdict(),
        "multiclass": fit.strategy or ("softmax" if len(encoding.classes) > 2 else None),
        "kernel": kernel and {name: value for name, value in kernel._asdict().items() if name != "function"},
        **dict.fromkeys(["l1", "l2", "label_frequency", "separation"]),
        **_overall(found),
        "formula": encoding.formula,
        "trials": encoding.trials,
        "columns": model.legend.columns,
        "intervals": interval_kind(fit),
        "clusters": cluster_count(fit),
        "coefficients": list(map(_with_class, coefficients(fit, model.legend))),
        "tests": fit.tests,
        "effects": fit.effects and list(map(_effect_figures, fit.effects)),
        "tuning": as_json(fit.tuning, keep_infinite=True),
        "calibration": fit.calibration,
        "holdout": model.holdout and model.holdout.to_dict(),
    }
    if len(parts) > 1:
        figures["parts"] = [
            {"class": name, **part.evidence._asdict(), **own} for (name, part), own in zip(parts, found)
        ]
    result: dict[str, Any] = as_json(figures)
    return result


def _with_class(row: Union[Coefficient, Effect]) -> dict[str, Any]:
    return {"class" if name == "label" else name: value for name, value in row._asdict().items()}


def _effect_figures(effect: Effect) -> dict[str, Any]:
    return {
        name: value for name, value in _with_class(effect).items() if name != "class" or value is not None
    }


def _details_figures(fit: Fit) -> Mapping[str, Any]:
    details, figures = fit.details, dict[str, Any]()
    if logistic := logistic_details(details):
        figures = {"l1": logistic.l1, "l2": logistic.l2, "separation": None, "goodness": logistic.goodness}
        if found := logistic.separation:
            terms = list(unbounded_terms(logistic, fit.terms)) or [fit.terms[j] for j in found.columns]
            figures["separation"] = {"kind": found.kind, "terms": terms, "rows": found.rows}
    if isinstance(details, PositiveOnlyDetails):
        alpha, error, _ = details.frequency
        figures.update(
            label_frequency=alpha, label_frequency_std_error=error, intercept_shift=intercept_shift(alpha)
        )
    elif isinstance(details, SVMDetails):
        figures.update(support_vectors=details.support, margin=details.margin)
    elif isinstance(details, PerceptronDetails):
        figures.update(updates=details.updates)
    elif isinstance(details, LPDetails):
        figures.update(separable=details.separable)
    return figures


def _overall(parts: list[Mapping[str, Any]]) -> Mapping[str, Any]:
    """The figures on which all the fits agree. Separation in any one of them is reported too."""
    shared = {name: value for name, value in parts[0].items() if all(part[name] == value for part in parts)}
    separated = [part for part in parts if part.get("separation") and part["separation"]["kind"] != "none"]
    return {**shared, **{name: separated[0][name] for name in ("l2", "separation") if separated}}
