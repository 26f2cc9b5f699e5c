"""What a classifier predicts, drawn with its data: regions for two columns, and a curve for one."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from itertools import product
from typing import Any, Optional

from ...fitted.predict import winner
from .axes import Axis, Limits, limits_of, ticks_of
from .chart import Chart, Figure, draw
from .contours import level_set, partition, refined, spaced
from .inputs import check_lengths, class_points, numbers, plane_points, positions, thinned
from .marks import Line, Mark, Points, Positions, Region, Straight
from .scorer import Scorer, scorer_of
from .svg import Point

SHADES = (0.75, 0.95)  # the probabilities past which a region is shaded more strongly
_MOST_SHADED_CLASSES = 8
_MOST_CURVES = 12
_MOST_RINGS = 200
_WORK = 2_000_000  # kernel values that one grid may cost
_FEWEST_CELLS, _MOST_CELLS = 16, 64
_TINT = 0.1


def decision_regions(
    classifier: Any,
    X: Any,
    y: Any,
    *,
    names: Optional[Sequence[str]] = None,
    limits: Optional[tuple[Limits, Limits]] = None,
    equal: bool = False,
    title: str = "",
) -> Figure:
    """Rows of two columns, over the region in which each class is predicted.

    `classifier` is a fitted estimator, or a function of (x₁, x₂) that gives one score, above 0 for the later
    label, or a score for each class. Probabilities are shaded. A two-class SVM shows its margin and, if X is
    its training data, its support vectors.
    """
    return regions_figure(
        regions_chart(classifier, X, y, names=names, limits=limits, equal=equal, title=title)
    )


def regions_figure(chart: Chart) -> Figure:
    axes = f"{chart.y.label} against {chart.x.label}"
    description = f"The rows by class, {axes}, over the region in which each class is predicted."
    return draw(chart, title=chart.title or "Decision regions", description=description)


def regions_chart(
    classifier: Any,
    X: Any,
    y: Any,
    *,
    names: Optional[Sequence[str]] = None,
    limits: Optional[tuple[Limits, Limits]] = None,
    equal: bool = False,
    title: str = "",
) -> Chart:
    """The chart in `decision_regions`, to take more marks or to stand beside others in `draw`."""
    points, y = plane_points(X, "X"), list(y)
    check_lengths(X=points, y=y)
    scorer = scorer_of(classifier, y, 2, X)
    names = list(map(str, getattr(X, "columns", ("x₁", "x₂")) if names is None else names))
    check_lengths(names=names, row=points[0])
    x1, x2 = (Axis(names[k], limits and limits[k]) for k in (0, 1))
    return plane(scorer, points, positions(y, scorer.classes), x1, x2)._replace(title=title, equal=equal)


def plane(scorer: Scorer, points: Sequence[Point], labels: Sequence[int], x: Axis, y: Axis) -> Chart:
    across, up = (limits_of(axis, values) for axis, values in zip((x, y), zip(*points)))
    cells = min(max(math.isqrt(_WORK // scorer.work), _FEWEST_CELLS), _MOST_CELLS)
    paint = _two_classes if len(scorer.classes) == 2 else _many_classes
    fills, lines = paint(scorer, spaced(*across, cells), spaced(*up, cells))
    rows, note = thinned(labels)
    markers = class_points({i: points[i] for i in rows}, labels, scorer.classes)
    marks: list[Mark] = [*fills, *markers, *lines]
    support = [points[i] for i in _support_vectors(scorer, points, labels, rows)]
    if len(support) > _MOST_RINGS:
        note += " The support vectors are too many to ring."
    elif support:
        size, opacity = (7.0, 0.8) if len(support) <= 40 else (5.0, 0.5)
        marks.append(Points(support, "support vector", size=size, hollow=True, opacity=opacity))
    if len({points[i] for i in rows}) < 0.8 * len(rows):
        note += " Many rows coincide, so one marker can hide others."
    if _is_shaded(scorer):
        note += f" Stronger shades mark probabilities over {SHADES[0]} and {SHADES[1]}."
        note += " The boundary follows them, and the margin is the SVM's own." * (scorer.support is not None)
    x, y = x._replace(limits=across), y._replace(limits=up)
    return Chart(marks, x, y, grid=False, note=note.strip())


def _is_shaded(scorer: Scorer) -> bool:
    return scorer.probabilities is not None and len(scorer.classes) <= _MOST_SHADED_CLASSES


def _two_classes(scorer: Scorer, xs: list[float], ys: list[float]) -> tuple[list[Region], list[Line]]:
    """The boundary, the margin and the shades are all contours of the one score."""
    field = [[z for (z,) in scorer.scores([(x, y) for x in xs])] for y in ys]
    while len(field) <= _MOST_CELLS:
        field = refined(field)
    xs, ys = (spaced(values[0], values[-1], len(field) - 1) for values in (xs, ys))
    boundary = level_set(xs, ys, field, scorer.cut)
    fills = [_region(loops, k) for k, loops in boundary.loops.items()]
    lines = [_border(boundary.lines, "boundary")]
    if scorer.support is not None:
        a, b = scorer.sigmoid
        edges = [line for level in (a - b, a + b) for line in level_set(xs, ys, field, level).lines]
        lines.append(_border(edges, "margin")._replace(dash=5, width=1))
    if scorer.probabilities is not None:
        for k, p in product((0, 1), SHADES):
            level = _score_at(p if k else 1 - p, scorer.probabilities)
            level = max(level, scorer.cut) if k else min(level, scorer.cut)  # a shade stays on its own side
            fills.append(_region(level_set(xs, ys, field, level).loops.get(k, []), k))
    return fills, lines


def _score_at(p: float, probabilities: Callable[[list[float]], list[float]]) -> float:
    """The score at which the positive class has probability p, by bisection."""
    score = 0.0
    for halving in range(40):
        score += (-32.0 if probabilities([score])[1] > p else 32.0) / 2**halving
    return score


def _many_classes(scorer: Scorer, xs: list[float], ys: list[float]) -> tuple[list[Region], list[Line]]:
    """Votes jump from one value to the next, so these borders are found by bisection, not interpolation."""
    known: dict[Point, tuple[int, float]] = {}  # the predicted class, and its probability

    def verdicts(points: list[Point]) -> list[tuple[int, float]]:
        new = [point for point in points if point not in known]
        for point, scores in zip(new, scorer.scores(new) if new else []):
            p = scorer.probabilities(scores) if scorer.probabilities and _is_shaded(scorer) else [0.0]
            known[point] = winner(scores), max(p)
        return [known[point] for point in points]

    def is_sure(k: int, least: float, points: list[Point]) -> list[int]:
        return [int(best == k and p > least) for best, p in verdicts(points)]

    borders = partition(xs, ys, lambda points: [best for best, _ in verdicts(points)])
    fills = [_region(loops, k) for k, loops in borders.loops.items()]
    for k, p in product(borders.loops, SHADES if _is_shaded(scorer) else ()):
        fills.append(_region(partition(xs, ys, partial(is_sure, k, p)).loops.get(1, []), k))
    return fills, [_border(borders.lines, "boundary")]


def _region(loops: list[list[Point]], k: int) -> Region:
    return Region([], color=k, opacity=_TINT, others=loops)


def _border(lines: list[list[Point]], label: str) -> Line:
    broken = [point for line in lines for point in (*line, (math.nan, math.nan))]
    return Line(broken, label if lines else "", width=1.5, opacity=0.85)


def _support_vectors(
    scorer: Scorer, points: Sequence[Point], labels: Sequence[int], rows: list[int]
) -> list[int]:
    """Those among `rows`. None if this is not the training data, where none lies clear of the margin."""
    if not scorer.support or max(scorer.support) >= len(points):
        return []
    ringed = sorted(set(scorer.support) & set(rows))
    a, b = scorer.sigmoid
    scores = [(z - a) / b for (z,) in scorer.scores([points[i] for i in ringed])]
    return [] if any((z if labels[i] else -z) > 1.05 for i, z in zip(ringed, scores)) else ringed


def fitted_curve(classifier: Any, x: Any, y: Any, *, name: str = "x", title: str = "") -> Figure:
    """The probability, or else the score, along one column, with each class's rows in a lane beneath.

    `classifier` is as in `decision_regions`, and `x` holds a number for each row.
    """
    values, y = numbers(x, "x"), list(y)
    check_lengths(x=values, y=y)
    scorer = scorer_of(classifier, y, 1)
    return curve_figure(scorer, values, positions(y, scorer.classes), Axis(name), title)


def curve_figure(
    scorer: Scorer,
    values: Sequence[float],
    labels: Sequence[int],
    x: Axis,
    title: str = "",
    shares: Positions = (),
) -> Figure:
    """`shares` are observed shares of the positive class, each with its value, to draw beside the curve."""
    limits = limits_of(x, values)
    xs = spaced(*limits, 240)
    heights = scorer.scores([[value] for value in xs])
    is_pair = len(scorer.classes) == 2
    first = 1 if is_pair else 0  # of two classes, only the positive one has a curve
    if scorer.probabilities is None:
        quantity, cut = "score", 0.0
        low, high = limits_of(Axis(), [0.0, *(z for row in heights for z in row[:_MOST_CURVES])])
    else:
        quantity, cut, low, high = (
            "probability",
            0.5 if scorer.threshold is None else scorer.threshold,
            -0.02,
            1.04,
        )
        heights = [scorer.probabilities(row)[first:] for row in heights]
    shown = range(min(len(scorer.classes), _MOST_CURVES))
    lane = 0.07 * (high - low)
    rows, note = thinned(labels)
    # Rows of one value are spread over their lane's height, by steps of the golden ratio.
    points = {i: (values[i], low - lane * (labels[i] + 0.4 + 0.55 * (i * 0.618034 % 1))) for i in rows}
    markers = class_points(points, labels, scorer.classes)
    marks: list[Mark] = [mark for mark in markers if mark.color in shown]
    if is_pair:
        quantity += f" {'of' if scorer.probabilities else 'for'} {scorer.classes[1]}"
        marks.append(Straight(0, 1, -cut, "threshold", dash=5, width=1, opacity=0.6))
    if shares:
        marks.append(Points(shares, "observed share", shape=0, hollow=True))
    for k, curve in zip(shown, zip(*heights)):
        marks.append(Line(list(zip(xs, curve)), color=first + k, dash=k))
    if len(shown) < len(scorer.classes):
        note += f" Shows the first {len(shown)} of {len(scorer.classes):,} classes."
    y = Axis(
        quantity, (low - lane * (len(shown) + 0.3), high), ticks=ticks_of(Axis(), (low, high), 230, False)
    )
    return draw(
        Chart(marks, x._replace(limits=limits), y, title, note=note.strip()),
        title=title or "Fitted curve",
        description=f"The {quantity} against {x.label}, with the rows of each class beneath.",
    )
