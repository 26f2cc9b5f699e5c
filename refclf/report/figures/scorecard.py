"""The figures of a report that show how well a model predicts, each with a caption on how to read it."""

import math
from typing import NamedTuple

from ...data.terms import Encoding
from ...fitted import predict
from ...fitted.fit import LOGISTIC, POSITIVE_ONLY, Fit
from ...fitted.performance import CrossValidation
from ...fitted.sample import Sample
from ...learn.curves import sweep, tally_above
from ...numerics.matrices import Matrix
from ...numerics.vectors import Vector
from ...text import counted, percent
from .axes import Axis, limits_of
from .chart import Figure, draw
from .coefficients import around, interval_chart
from .inputs import thinned
from .marks import Mark, Points, Straight
from .performance import (
    calibration_curves,
    confusion_matrix,
    precision_figure,
    precision_line,
    roc_figure,
    roc_line,
    score_distributions,
)
from .scorer import fit_scorer

MOST_SERIES = 6  # lines that can share a chart
_MOST_HISTOGRAMS = 3
_WORK = 10_000_000  # kernel values that scoring the rows may cost
_FEWEST_SCORED = 1_000
_MOST_FOLDS = 20
_FOLD_LANE = 5.0  # pixels


class Exhibit(NamedTuple):
    figure: Figure
    caption: str


class Scored(NamedTuple):
    """The rows on which a model's performance is drawn."""

    name: str  # such as "80 held-out rows"
    classes: list[str]  # as in `class_names`
    is_truth: bool  # the labels are not, if only some positives have theirs
    labels: list[int]
    weights: Vector
    scores: Matrix


def performance_exhibits(
    fit: Fit, encoding: Encoding, sample: Sample, kind: str, is_truth: bool
) -> dict[str, Exhibit]:
    """`kind` says what the rows are, such as "held-out"."""
    chosen = affordable_rows(fit, sample)
    scores = dict(zip(chosen, predict.scores(fit, sample.subset(chosen).matrix)))
    chosen = [i for i in chosen if math.isfinite(sum(scores[i]))]
    if not chosen:
        return {}
    # A line of trials is one row to the user, though it can be two here.
    drawn, whole = len({sample.numbers[i] for i in chosen}), sample.line_count
    name = counted(whole, f"{kind} row")
    rows = Scored(
        name if drawn == whole else f"{drawn:,} of {name}",
        class_names(encoding, is_truth),
        is_truth,
        [sample.labels[i] for i in chosen],
        [sample.weights[i] for i in chosen],
        [scores[i] for i in chosen],
    )
    exhibits = {"scores": _scores(fit, rows)}
    if is_truth:
        exhibits |= {
            "confusion": _confusion(fit, rows, encoding.classes),
            **_curves(fit, rows),
            **_calibration(fit, rows),
        }
    return exhibits


def affordable_rows(fit: Fit, sample: Sample) -> list[int]:
    """All the rows, or a random part of them if scoring them all would make the report slow."""
    work = fit_scorer(fit).work + len(fit.terms)
    return thinned(sample.labels, max(_WORK // work, _FEWEST_SCORED))[0]


def learns_from_truth(fit: Fit) -> bool:
    return fit.link != POSITIVE_ONLY


def score_name(fit: Fit, positive: str) -> str:
    """What the one score of a model of two classes measures."""
    return f"log odds of {positive}" if fit.link == LOGISTIC else f"score for {positive}"


def class_names(encoding: Encoding, is_truth: bool) -> list[str]:
    """Names that can stand in a sentence, as `1` or `No` cannot."""
    target, classes = encoding.target, encoding.classes
    if not is_truth:
        return ["unlabelled", "positive"]
    return [f"{target}={label}" for label in classes] if max(map(len, classes)) <= 3 else classes


def _scores(fit: Fit, rows: Scored) -> Exhibit:
    classes, cut = rows.classes, predict.cut(fit, fit.threshold)
    labels = [classes[k] for k in rows.labels]
    if len(classes) == 2:
        values = [z for (z,) in rows.scores]
        quantity = score_name(fit, classes[1])
        reading = "the less the two humps overlap, the better it tells the classes apart"
        if not rows.is_truth:
            reading = "unlabelled rows there are likely positives, not mistakes"
        caption = f"The model predicts {classes[1]} to the right of the line; {reading}."
    else:
        values = [z[k] - max(z[:k] + z[k + 1 :]) for z, k in zip(rows.scores, rows.labels)]
        quantity = "lead of the true class over its best rival"
        quantity += ", in votes" if fit.strategy == "ovo" and not fit.link else ""
        caption = (
            "Rows to the right of the line are predicted correctly, and the farther right, the more clearly."
        )
        if len(classes) > _MOST_HISTOGRAMS:
            classes, labels = ["all classes"], ["all classes"] * len(labels)
    title = f"Scores of {rows.name}"
    figure = score_distributions(
        labels,
        values,
        rows.weights,
        classes=classes,
        x_label=quantity,
        threshold=cut if math.isfinite(cut) else None,
        title=title,
    )
    return Exhibit(figure, caption)


def _confusion(fit: Fit, rows: Scored, classes: list[str]) -> Exhibit:
    actual, predicted = (
        [classes[k] for k in rows.labels],
        [classes[predict.decide(fit, z)] for z in rows.scores],
    )
    figure = confusion_matrix(
        actual, predicted, rows.weights, classes=classes, title=f"Predictions for {rows.name}"
    )
    shading = "the stronger a cell's colour, the more of its actual class it holds"
    counts = "count" if set(rows.weights) == {1.0} else "add up the weights of"
    caption = f"Cells on the diagonal {counts} right answers, and the others mistakes; {shading}."
    return Exhibit(figure, caption)


def _curves(fit: Fit, rows: Scored) -> dict[str, Exhibit]:
    """The ROC and precision–recall curves of the positive class, or of each class against the rest."""
    classes, scores = rows.classes, rows.scores
    if len(classes) > MOST_SERIES or len(set(rows.labels)) < 2:
        return {}
    if len(classes) > 2 and fit.link:
        scores = [predict.log_probabilities(fit, z) for z in scores]
    roc, precision = list[Mark](), list[Mark]()
    for k, column in enumerate(zip(*scores), int(len(classes) == 2)):
        if k in rows.labels:
            tallies = sweep([int(label == k) for label in rows.labels], column, rows.weights)
            roc.append(roc_line(tallies, classes[k], k)._replace(dash=len(roc)))
            precision.append(precision_line(tallies, classes[k], k)._replace(dash=len(precision)))
    if len(classes) == 2:
        _, positives, negatives = tallies[-1]
        _, caught, false_alarms = tally_above(tallies, predict.cut(fit, fit.threshold))
        precision.append(
            Straight(0, 1, -positives / (positives + negatives), "guessing", dash=5, width=1, opacity=0.6)
        )
        in_use = Points([], "threshold in use", size=4.5, opacity=1)
        roc.append(in_use._replace(points=[(false_alarms / negatives, caught / positives)]))
        if caught + false_alarms:
            precision.append(in_use._replace(points=[(caught / positives, caught / (caught + false_alarms))]))
    subject = classes[1] if len(classes) == 2 else "a class"
    falling = f"As the threshold for predicting {subject} falls, more such rows are found"
    return {
        "roc": Exhibit(
            roc_figure(roc, f"ROC curve of {rows.name}"),
            f"{falling} (up) and more false alarms raised (right); a perfect model reaches the top left.",
        ),
        "precision-recall": Exhibit(
            precision_figure(precision, f"Precision and recall on {rows.name}"),
            f"{falling} (right) among more false alarms (down); a perfect model reaches the top right.",
        ),
    }


def _calibration(fit: Fit, rows: Scored) -> dict[str, Exhibit]:
    classes = rows.classes
    if not fit.link or len(set(rows.labels)) < 2:
        return {}
    shown = range(len(classes)) if len(classes) > 2 else [1]  # past two, every class's chances are pooled
    probabilities = [p for z in rows.scores for p in predict.probabilities(fit, z)[shown[0] :]]
    sides = [int(label == k) for label in rows.labels for k in shown]
    weights = [weight for weight in rows.weights for _ in shown]
    subject = "a class" if len(classes) > 2 else classes[1]
    bins = 10 if len(rows.labels) >= 300 else 5  # a share among a handful of rows is mostly noise
    title = f"Calibration on {rows.name}"
    caption = (
        f"Of the rows given about a 70% chance of {subject}, about 70% should have that label, and "
        "likewise for every chance: then the markers lie on the diagonal."
    )
    figure = calibration_curves(sides, probabilities, weights, bins=bins, title=title)
    return {"calibration": Exhibit(figure, caption)}


def comparison_exhibits(comparison: CrossValidation) -> dict[str, Exhibit]:
    """The baseline does not set the axis, since it would squeeze the models into one corner."""
    baseline, *entries = [entry for entry in comparison.models if entry.accuracy is not None]
    if not entries:
        return {}
    means = [around(100 * (e.accuracy or 0), 100 * (e.accuracy_std_error or 0)) for e in entries]
    folds = [[100 * x for x in entry.fold_accuracies or []] for entry in entries]
    lanes = comparison.folds if comparison.folds <= _MOST_FOLDS else 0
    values = [end for mean in means for end in mean.ends or ()] + [x for xs in folds for x in xs[:lanes]]
    low, high, base = min(values), max(values), 100 * (baseline.accuracy or 0)
    is_near = base >= low - (high - low) / 2
    axis = Axis("accuracy, %", limits_of(Axis(), values + [base] * is_near))
    chart = interval_chart(
        [entry.model for entry in entries], {"mean ± one standard error": means}, axis, lanes * _FOLD_LANE
    )
    assert chart.height and chart.y.limits
    pixel = (chart.y.limits[1] - chart.y.limits[0]) / chart.height
    # Each fold has a lane of its own under the mean, so that tied folds do not cover each other.
    points = [
        (x, -row - (11 + k * _FOLD_LANE) * pixel)
        for row, xs in enumerate(folds)
        for k, x in enumerate(xs[:lanes])
    ]
    name = f"majority baseline, {percent(baseline.accuracy or 0)}"
    marks: list[Mark] = [Straight(1, 0, -base, name, dash=5, width=1.2)] * is_near
    marks += [*chart.marks, Points(points, "one fold" if lanes else "", shape=1, size=2.3, opacity=0.7)]
    notes = [f"The {name}, is off the axis to the left."] * (not is_near)
    notes += [f"The {comparison.folds:,} folds are too many to draw."] * (not lanes)
    figure = draw(
        chart._replace(marks=marks, title="Accuracy on held-out rows"),
        description="Each model's accuracy in cross-validation.",
        note=" ".join(notes),
    )
    caption = (
        "Each fold is scored by a model that was fitted without it. A useful model lies well to the right of "
        "the baseline, which always answers the commonest class; models whose bars overlap are too close "
        "to rank."
    )
    return {"accuracy": Exhibit(figure, caption)}
