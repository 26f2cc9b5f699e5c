"""The figures of a report that show how well a model predicts, each with a caption on how to read it."""

import math
from typing import NamedTuple

from ...fitted import predict
from ...fitted.curves import roc_curve
from ...fitted.fit import LOGISTIC, POSITIVE_ONLY, leaves
from ...fitted.performance import CrossValidation
from ...fitted.sample import Sample
from ...numerics.matrices import Matrix
from ...numerics.vectors import Vector
from ...text import counted
from ..summary import Trained
from .chart import Figure, draw
from .coefficients import interval_chart
from .inputs import thinned
from .marks import Mark, Points
from .performance import calibration_curves, confusion_matrix, roc_figure, roc_line, score_distributions

MOST_SERIES = 6  # lines that can share a chart
_MOST_HISTOGRAMS = 3
_WORK = 10_000_000  # kernel values that scoring the rows may cost
_FEWEST_SCORED = 1_000


class Exhibit(NamedTuple):
    figure: Figure
    caption: str


class Scored(NamedTuple):
    """The rows on which a model's performance is drawn."""

    name: str  # such as "80 held-out rows"
    labels: list[int]
    weights: Vector
    scores: Matrix


def performance_exhibits(model: Trained, training: Sample, work: int) -> dict[str, Exhibit]:
    """On the held-out rows if there are any. `work` is the cost of scoring a row."""
    rows = _scored(model, training, work)
    if not rows.labels:
        return {}
    exhibits = {"scores": _scores(model, rows)}
    if not is_positive_only(model):  # the others would take its labels for the truth
        exhibits |= {"confusion": _confusion(model, rows), **_roc(model, rows), **_calibration(model, rows)}
    remark = "These are training rows, so new rows may fare worse."
    if model.held_out:
        remark = "These are held-out rows, which the fit never saw."
    return {name: Exhibit(figure, f"{caption} {remark}") for name, (figure, caption) in exhibits.items()}


def is_positive_only(model: Trained) -> bool:
    return model.fit_.link == POSITIVE_ONLY


def score_name(model: Trained) -> str:
    """What the one score of a model of two classes measures."""
    positive = class_names(model)[1]
    return f"log odds of {positive}" if leaves(model.fit_)[0].link == LOGISTIC else f"score for {positive}"


def class_names(model: Trained) -> list[str]:
    """Names that can stand in a sentence, as `1` or `No` cannot."""
    target, classes = model.encoding.target, model.encoding.classes
    if is_positive_only(model):
        return ["unlabelled", "positive"]
    return [f"{target}={label}" for label in classes] if max(map(len, classes)) <= 3 else classes


def _scored(model: Trained, training: Sample, work: int) -> Scored:
    sample, kind = (model.held_out, "held-out") if model.held_out else (training, "training")
    chosen, _ = thinned(sample.labels, max(_WORK // work, _FEWEST_SCORED))
    scores = dict(zip(chosen, predict.scores(model.fit_, sample.subset(chosen).matrix)))
    chosen = [i for i in chosen if math.isfinite(sum(scores[i]))]
    name = counted(sample.matrix.height, f"{kind} row")
    return Scored(
        name if len(chosen) == sample.matrix.height else f"{len(chosen):,} of {name}",
        [sample.labels[i] for i in chosen],
        [sample.weights[i] for i in chosen],
        [scores[i] for i in chosen],
    )


def _scores(model: Trained, rows: Scored) -> Exhibit:
    classes = class_names(model)
    labels = [classes[k] for k in rows.labels]
    if len(classes) == 2:
        values = [z for (z,) in rows.scores]
        quantity = score_name(model)
        reading = "the less the two humps overlap, the better it tells the classes apart"
        if is_positive_only(model):
            reading = "unlabelled rows there are likely positives, not mistakes"
        caption = f"The model predicts {classes[1]} to the right of the line; {reading}."
    else:
        values = [z[k] - max(z[:k] + z[k + 1 :]) for z, k in zip(rows.scores, rows.labels)]
        quantity = "lead of the true class over its best rival"
        quantity += ", in votes" if model.fit_.strategy == "ovo" else ""
        caption = (
            "Rows to the right of the line are predicted correctly, and the farther right, the more clearly."
        )
        if len(classes) > _MOST_HISTOGRAMS:
            classes, labels = ["all classes"], ["all classes"] * len(labels)
    title = f"Scores of {rows.name}"
    figure = score_distributions(labels, values, rows.weights, classes=classes, x_label=quantity, title=title)
    return Exhibit(figure, caption)


def _confusion(model: Trained, rows: Scored) -> Exhibit:
    classes = model.encoding.classes
    actual, predicted = [classes[k] for k in rows.labels], [classes[predict.winner(z)] for z in rows.scores]
    figure = confusion_matrix(
        actual, predicted, rows.weights, classes=classes, title=f"Predictions for {rows.name}"
    )
    shading = "the stronger a cell's colour, the more of its actual class it holds"
    counts = "count" if set(rows.weights) == {1.0} else "add up the weights of"
    caption = f"Cells on the diagonal {counts} right answers, and the others mistakes; {shading}."
    return Exhibit(figure, caption)


def _roc(model: Trained, rows: Scored) -> dict[str, Exhibit]:
    fit, classes, scores = model.fit_, class_names(model), rows.scores
    if len(classes) > MOST_SERIES:
        return {}
    if len(classes) > 2 and fit.link:
        scores = [predict.log_probabilities(fit, z) for z in scores]
    lines: list[Mark] = []
    for k, column in enumerate(zip(*scores), int(len(classes) == 2)):
        if curve := roc_curve([int(label == k) for label in rows.labels], column, rows.weights):
            lines.append(roc_line(curve, classes[k], k)._replace(dash=len(lines)))
    caption = (
        f"As the threshold for predicting {classes[1] if len(classes) == 2 else 'a class'} falls, more such "
        "rows are found (up) and more false alarms raised (right); a perfect model reaches the top left."
    )
    figure = roc_figure(lines, f"ROC curve of {rows.name}")
    return {"roc": Exhibit(figure, caption)} if lines else {}


def _calibration(model: Trained, rows: Scored) -> dict[str, Exhibit]:
    fit, classes = model.fit_, class_names(model)
    if not (len(classes) == len(set(rows.labels)) == 2 and fit.link):
        return {}
    probabilities = [predict.probabilities(fit, z)[1] for z in rows.scores]
    bins = 10 if len(probabilities) >= 300 else 5  # a share among a handful of rows is mostly noise
    title = f"Calibration on {rows.name}"
    caption = (
        f"Of the rows given about a 70% chance of {classes[1]}, about 70% should have that label, and "
        "likewise for every chance: then the markers lie on the diagonal."
    )
    figure = calibration_curves(rows.labels, probabilities, rows.weights, bins=bins, title=title)
    return {"calibration": Exhibit(figure, caption)}


def comparison_exhibits(comparison: CrossValidation) -> dict[str, Exhibit]:
    entries = [entry for entry in comparison.models if entry.accuracy is not None]
    means = [100 * (entry.accuracy or 0) for entry in entries]
    errors = [100 * (entry.accuracy_std_error or 0) for entry in entries]
    folds = [(100 * x, -row - 0.3) for row, entry in enumerate(entries) for x in entry.fold_accuracies or []]
    label = "mean ± one standard error"
    chart = interval_chart([entry.model for entry in entries], {label: means}, {label: errors}, "accuracy, %")
    marks: list[Mark] = [Points(folds, "one fold", shape=1, size=2.6, opacity=0.55), *chart.marks]
    figure = draw(
        chart._replace(marks=marks, title="Accuracy on held-out rows", height=36 * len(entries)),
        description="Each model's accuracy in cross-validation.",
    )
    caption = (
        "Each fold is scored by a model that was fitted without it. A useful model lies well to the right of "
        "majority, which always answers the commonest class; models whose bars overlap are too close to rank."
    )
    return {"accuracy": Exhibit(figure, caption)}
