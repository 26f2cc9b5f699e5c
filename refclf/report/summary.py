"""The summary of a fitted model, for people and as JSON."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Union

from ..data.account import Account
from ..data.dataset import Dataset
from ..data.records import as_json
from ..estimators.catalogue import kind_of
from ..estimators.description import describe, named_fits
from ..learn.scaling import UNSCALED
from ..text import Block, Facts, counted, joined, number, percent

if TYPE_CHECKING:
    from ..model import Model

SCALES = {"standard": "to mean 0 and deviation 1", "range": "to the range -1 to 1"}
EQUAL_CLASSES = (
    "The classes were weighted equally, so these probabilities are for equal class sizes, and overstate "
    "a rare class. For real risks, fit without class weights and lower the --threshold."
)


def describe_model(model: "Model") -> list[Block]:
    """A title, the data that was used, the estimator's own description, and how it scored."""
    encoding, account = model.encoding, model.account
    title, blocks = describe(model.estimator, model.legend, _accuracy_facts(account))
    facts = data_facts(account, encoding.classes, account.class_totals, account.rows_used)
    if references := [f"{column.name}={column.levels[0]}" for column in encoding.columns if column.levels]:
        facts.append(("Reference", joined(references)))
    if account.scale in SCALES and any(scaling != UNSCALED for scaling in encoding.scalings):
        units = "; coefficients are in the data's own units" if model.coefficients() else ""
        facts.append(("Scaling", f"numeric columns {SCALES[account.scale]}{units}"))
    facts += [("Note", note) for note in account.notes]
    if model.estimator.scoring_note:
        blocks.append(model.estimator.scoring_note)
    has_probabilities = model.estimator.has_probabilities()
    if has_probabilities and "balanced" in _class_weights(model):
        blocks.append(EQUAL_CLASSES)
    if account.only_prediction is not None:
        advice = ""
        if has_probabilities and len(encoding.classes) == 2:
            share = account.class_totals[1] / sum(account.class_totals)
            way = "higher" if account.only_prediction == encoding.classes[1] else "lower"
            advice = f" To find the other class, give predict a {way} --threshold, such as {share:.3g}."
        blocks.append(f"This model predicts {account.only_prediction} for every training row.{advice}")
    if model.holdout is not None:
        blocks += ["On the held-out rows:", *model.holdout.describe()]
    return [f"{title}: {encoding.target} in {account.source}", Facts(facts), *blocks]


def _class_weights(model: "Model") -> list[Any]:
    return [fit.settings_.get("class_weight") for fit in [model.estimator, *model.estimator.fits()]]


def _accuracy_facts(account: Account) -> list[tuple[str, str]]:
    baseline = percent(max(account.class_totals) / sum(account.class_totals))
    accuracy = f"{percent(account.train_accuracy)} on the training rows (majority baseline {baseline})"
    if account.holdout_accuracy is None:
        return [("Accuracy", accuracy)]
    held_out = f"{percent(account.holdout_accuracy)} on {counted(account.rows_held_out, 'row')}"
    return [("Accuracy", accuracy), ("Held out", held_out)]


def data_facts(
    record: Union[Account, Dataset], classes: list[str], totals: list[float], used: int
) -> list[tuple[str, str]]:
    """Which classes, rows and columns were used."""
    sizes = [f"{label} ({number(total, 9)})" for label, total in zip(classes, totals)]
    facts = [("Classes", f"positive is {sizes[1]}, against {sizes[0]}" if len(sizes) == 2 else joined(sizes))]
    rows = f"{used:,} used" + (f", of total weight {number(sum(totals), 9)}" if sum(totals) != used else "")
    if record.rows_dropped:
        rows += f", {record.rows_dropped:,} dropped"
        rows += f" (gaps: {_counts(record.dropped_by)})" if record.dropped_by else ""
    if isinstance(record, Account) and record.rows_held_out:
        rows += f", {record.rows_held_out:,} held out"
    facts.append(("Rows", rows))
    if record.filled:
        facts.append(("Filled", _counts(record.filled)))
    if record.left_out:
        facts.append(("Left out", joined([f"{name} ({why})" for name, why in record.left_out.items()], 40)))
    return facts


def _counts(by_column: dict[str, int]) -> str:
    return joined([f"{count:,} in {name}" for name, count in by_column.items()])


def model_figures(model: "Model") -> dict[str, Any]:
    """Everything in the summary, at full precision. What does not exist is None."""
    estimator, encoding = model.estimator, model.encoding
    fits = named_fits(estimator, model.legend)
    rule = estimator.fits()[0].rule_
    kernel = rule.kernel if rule else None
    figures = {
        "model": kind_of(estimator),
        "target": encoding.target,
        "classes": encoding.classes,
        "positive": encoding.classes[1] if len(encoding.classes) == 2 else None,
        **model.account._asdict(),
        **estimator.evidence_._asdict(),
        "multiclass": estimator.strategy_ or ("softmax" if len(encoding.classes) > 2 else None),
        "kernel": kernel and {name: value for name, value in kernel._asdict().items() if name != "function"},
        **dict.fromkeys(["l2", "label_frequency", "separation"]),
        **_overall([remarks.figures for *_, remarks in fits]),
        "coefficients": [
            {"class" if name == "label" else name: value for name, value in row._asdict().items()}
            for row in model.coefficients()
        ],
        "holdout": model.holdout and model.holdout.to_dict(),
    }
    if len(fits) > 1:
        figures["parts"] = [
            {"class": name, **fit.evidence_._asdict(), **said.figures} for name, fit, said in fits
        ]
    result: dict[str, Any] = as_json(figures)
    return result


def _overall(parts: list[Mapping[str, Any]]) -> Mapping[str, Any]:
    """The figures on which all the fits agree. Separation in any one of them is reported too."""
    shared = {name: value for name, value in parts[0].items() if all(part[name] == value for part in parts)}
    separated = [part for part in parts if part.get("separation") and part["separation"]["kind"] != "none"]
    return {**shared, **{name: separated[0][name] for name in ("l2", "separation") if separated}}
