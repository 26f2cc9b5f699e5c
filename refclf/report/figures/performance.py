"""How well a classifier does: curves over all thresholds, calibration, scores and the confusion matrix."""

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from typing import Any, Optional

from ...errors import InputError
from ...learn.curves import (
    Tally,
    auc,
    average_precision,
    calibration_curve,
    precision_recall_curve,
    roc_curve,
    sweep,
)
from ...text import counted
from .axes import Axis, limits_of
from .chart import Chart, Figure, draw
from .contours import spaced
from .inputs import check_lengths, named, numbers, positions, row_weights, sorted_classes
from .marks import Line, Mark, Points, Region, Straight, Text
from .svg import Point, text_width

_UNIT = (-0.02, 1.02)  # so that a curve along an edge stays in sight
_SQUARE = 300.0
_BINS = 30
_MOST_CLASSES = 10


def roc_curves(labels: Any, scores: Any, weights: Any = None, *, title: str = "") -> Figure:
    """The positives found against the false alarms, as the threshold on the score falls.

    The later label is positive. `scores` has a number for each row, or is a dictionary of such lists by name.
    """
    found = _sweeps(labels, scores, weights).items()
    return roc_figure([roc_line(tallies, name, k) for k, (name, tallies) in enumerate(found)], title)


def precision_recall_curves(labels: Any, scores: Any, weights: Any = None, *, title: str = "") -> Figure:
    """The share of alarms that are right against the share of positives found, as the threshold falls.

    The arguments are as in `roc_curves`.
    """
    found = _sweeps(labels, scores, weights).items()
    return precision_figure(
        [precision_line(tallies, name, k) for k, (name, tallies) in enumerate(found)], title
    )


def _sweeps(labels: Any, scores: Any, weights: Any) -> dict[str, list[Tally]]:
    sides = _two_classes(labels)
    weights, found = row_weights(weights, sides), {}
    for name, values in named(scores).items():
        values = numbers(values, "scores")
        check_lengths(labels=sides, scores=values)
        found[name] = sweep(sides, values, weights)
        if not roc_curve(found[name]):
            raise InputError("One class has no weight, so there is no curve. Give both some weight.")
    return found


def roc_line(tallies: list[Tally], name: str, k: int) -> Line:
    return _line(roc_curve(tallies), name, f"AUC {auc(tallies):.3f}", k)


def precision_line(tallies: list[Tally], name: str, k: int) -> Line:
    """It is drawn in steps, so that the area under it is the average precision."""
    points = precision_recall_curve(tallies)
    steps = [
        (x, y) for (before, _), (recall, y) in zip([(0.0, 0.0), *points], points) for x in (before, recall)
    ]
    return _line(steps, name, f"average precision {average_precision(tallies):.3f}", k)


def _line(curve: Sequence[Point], name: str, area: str, k: int) -> Line:
    visible = [curve[0]]
    for x, y in curve:
        if abs(x - visible[-1][0]) + abs(y - visible[-1][1]) > 0.001:  # a third of a pixel
            visible.append((x, y))
    return Line([*visible, curve[-1]], f"{name}, {area}" if name else area, k, dash=k)


def precision_figure(marks: Sequence[Mark], title: str = "") -> Figure:
    return draw(
        Chart(marks, Axis("recall", _UNIT), Axis("precision", _UNIT), title, equal=True, height=_SQUARE),
        title=title or "Precision–recall curve",
        description="The precision against the recall, over all thresholds.",
    )


def roc_figure(lines: Sequence[Mark], title: str = "") -> Figure:
    marks = [*lines, Straight(1, -1, 0, "guessing", dash=5, width=1, opacity=0.6)]
    x, y = Axis("false positive rate", _UNIT), Axis("true positive rate", _UNIT)
    return draw(
        Chart(marks, x, y, title, equal=True, height=_SQUARE),
        title=title or "ROC curve",
        description="The true positive rate against the false positive rate, over all thresholds.",
    )


def calibration_curves(
    labels: Any, probabilities: Any, weights: Any = None, *, bins: int = 10, title: str = ""
) -> Figure:
    """The share of rows that are positive against the probability that they were given, in bins.

    The later label is positive. `probabilities` has one for each row, or is a dictionary of such lists.
    A marker's area grows with the weight of its bin.
    """
    sides = _two_classes(labels)
    weights = row_weights(weights, sides)
    marks: list[Mark] = []
    for k, (name, values) in enumerate(named(probabilities).items()):
        values = numbers(values, "probabilities")
        check_lengths(labels=sides, probabilities=values)
        if not 0 <= min(values) <= max(values) <= 1 or bins < 1:
            raise InputError("Calibration needs probabilities from 0 to 1, not scores, and at least one bin.")
        curve = calibration_curve(sides, values, weights, bins)
        marks.append(Line([(x, y) for x, y, _ in curve], name, k, dash=k, width=1.5))
        total = math.fsum(weight for _, _, weight in curve)
        marks += [Points([(x, y)], color=k, size=2 + 7 * math.sqrt(w / total)) for x, y, w in curve]
    marks.append(Straight(1, -1, 0, "perfect calibration", dash=5, width=1, opacity=0.6))
    x, y = Axis("predicted probability", (-0.04, 1.04)), Axis("observed share", (-0.04, 1.04))
    return draw(
        Chart(marks, x, y, title, equal=True, height=_SQUARE),
        title=title or "Calibration curve",
        description="The observed share of positive rows against their predicted probability.",
        note="A larger marker stands for more rows.",
    )


def _two_classes(labels: Any) -> list[int]:
    labels = list(labels)
    classes = sorted_classes(labels)
    if len(classes) != 2:
        raise InputError(f"This curve needs two classes, not {len(classes)}. Set one class against the rest.")
    return positions(labels, classes)


def score_distributions(
    labels: Any,
    scores: Any,
    weights: Any = None,
    *,
    classes: Optional[Sequence[Any]] = None,
    x_label: str = "score",
    threshold: Optional[float] = 0.0,
    title: str = "",
) -> Figure:
    """A histogram of the scores of each class, as shares of that class, with a line at the threshold."""
    labels, scores = list(labels), numbers(scores, "scores")
    check_lengths(labels=labels, scores=scores)
    weights = row_weights(weights, labels)
    classes = sorted_classes(labels) if classes is None else classes
    edges = _bin_edges(scores, threshold)
    totals = [[0.0] * (len(edges) - 1) for _ in classes]
    for k, score, weight in zip(positions(labels, classes), scores, weights):
        totals[k][bisect_left(edges, score, 1, len(edges) - 1) - 1] += weight
    marks: list[Mark] = []
    tallest = 0.0
    for k, bars in enumerate(totals):
        if any(bars):
            shares = [100 * (bar / math.fsum(bars)) for bar in bars]
            tops = [(x, share) for b, share in enumerate(shares) for x in edges[b : b + 2]]
            outline = [(edges[0], 0.0), *tops, (edges[-1], 0.0)]
            marks += [Region(outline, color=k, opacity=0.2), Line(outline, str(classes[k]), k, dash=k)]
            tallest = max(tallest, *shares)
    if threshold is not None:
        marks.append(Straight(1, 0, -threshold, "threshold", width=1.2))
    beyond = sum(not edges[0] <= score <= edges[-1] for score in scores)
    return draw(
        Chart(marks, Axis(x_label), Axis("% of the class's rows", (0, 1.08 * tallest)), title),
        title=title or "Scores by class",
        description=f"A histogram of the {x_label} for each class.",
        note=f"The end bars take in {counted(beyond, 'row')} from farther out." if beyond else "",
    )


def _bin_edges(scores: list[float], threshold: Optional[float]) -> list[float]:
    """Equal bins that far outliers cannot stretch. No bin straddles the threshold."""
    ordered = sorted(scores)
    tail = len(ordered) // 100
    low, high = ordered[tail], ordered[-1 - tail]
    near = [score for score in ordered if low - (high - low) / 2 <= score <= high + (high - low) / 2]
    low, high = limits_of(Axis(), near)
    bins = min(max(math.isqrt(2 * len(scores)), 8), _BINS)
    width = (high - low) / bins
    shift = 0.0 if threshold is None else (low - threshold) % width
    edges = spaced(low - shift, high - shift + width, bins + 1)
    return [threshold if threshold is not None and abs(x - threshold) < width / 4 else x for x in edges]


def confusion_matrix(
    actual: Any,
    predicted: Any,
    weights: Any = None,
    *,
    classes: Optional[Sequence[Any]] = None,
    title: str = "",
) -> Figure:
    """How many rows of each class were given each prediction. A cell is shaded by its share of its row."""
    actual, predicted = list(actual), list(predicted)
    check_lengths(actual=actual, predicted=predicted)
    weights = row_weights(weights, actual)
    classes = sorted_classes(actual + predicted) if classes is None else classes
    counts: defaultdict[tuple[int, int], float] = defaultdict(float)
    sizes = [0.0] * len(classes)
    for k, m, weight in zip(positions(actual, classes), positions(predicted, classes), weights):
        counts[k, m] += weight
        sizes[k] += weight
    shown = sorted(sorted(range(len(classes)), key=lambda k: -sizes[k])[:_MOST_CLASSES])
    side = len(shown)
    marks: list[Mark] = []
    for row, k in enumerate(shown):
        for x, m in enumerate(shown):
            y, count = side - 1 - row, counts[k, m]
            cell = [(x + 0.02, y + 0.02), (x + 0.98, y + 0.02), (x + 0.98, y + 0.98), (x + 0.02, y + 0.98)]
            if count:
                marks.append(Region(cell, color=int(k != m), opacity=0.06 + 0.54 * count / sizes[k]))
            marks.append(Text((x + 0.5, y + 0.5), _count(count, 250 / side)))
    names = heads = [str(classes[k]) for k in shown]
    if max(map(text_width, names)) > min(300, 400 - max(map(text_width, names))) / side - 3:
        heads = [f"({place + 1})" for place in range(side)]
        names = [f"{name} {head}" for name, head in zip(names, heads)]
    across = Axis("predicted", (0, side), ticks=[(x + 0.5, head) for x, head in enumerate(heads)])
    down = Axis("actual", (0, side), ticks=[(side - row - 0.5, name) for row, name in enumerate(names)])
    right = math.fsum(counts[k, k] for k in range(len(classes))) / math.fsum(sizes)
    return draw(
        Chart(marks, across, down, title, height=min(110 + 36 * side, 320), grid=False),
        title=title or "Confusion matrix",
        description=f"Rows by actual and predicted class. {right:.1%} are predicted correctly.",
        note=f"Shows the {side} largest of {len(classes):,} classes." if side < len(classes) else "",
    )


def _count(value: float, room: float) -> str:
    """A count or a weight, as fully as fits.

    >>> _count(12345, 60), _count(12345, 30), _count(2.5, 60)
    ('12,345', '12k', '2.5')
    """
    full = f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
    if text_width(full) <= room:
        return full
    for size, unit in ((1, ""), (1e3, "k"), (1e6, "M"), (1e9, "G")):
        if 0.1 * size <= value < 99.5 * size:
            return f"{value / size:.{2 if value >= size else 1}g}{unit}"
    return f"{value:.0e}"
