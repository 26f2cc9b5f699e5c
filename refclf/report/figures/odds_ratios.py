"""The odds ratios of a fit that has intervals, on a logarithmic axis."""

import math
from typing import Optional

from ...data.terms import Encoding, Form
from ...fitted.coefficients import Coefficient
from ...fitted.sample import Sample
from ...learn.scaling import deviation_of
from ...text import number
from ..summary import Trained
from ..tables import interval_text
from .axes import Axis, limits_of
from .chart import draw
from .coefficients import Interval, interval_chart, most_rows
from .marks import Straight
from .scorecard import Exhibit, class_names

_MOST_OVERHANG = math.log(100)  # of a bar past every estimate, so that one wide interval squeezes no other
_LARGEST_LOG = 600.0  # the axis must fit in floats
_LIMITS = {"+inf": "infinite", "-inf": "zero", "undetermined": "undetermined"}

Table = dict[str, dict[str, Coefficient]]  # by class, then by term


def odds_ratio_exhibit(model: Trained, training: Sample, table: Table) -> Exhibit:
    steps = _steps(model.encoding, training)
    terms = [term for term in steps if all(term in rows for rows in table.values())]
    ranked = sorted(terms, key=lambda term: min(_p_value(rows[term]) for rows in table.values()))
    chosen = set(ranked[: most_rows(len(table))])
    shown = [term for term in terms if term in chosen]
    logs = {name: [_log_interval(rows[t], steps[t]) for t in shown] for name, rows in table.items()}
    axis = _axis([one for series in logs.values() for one in series])
    names = [_name(term, steps[term], [rows[term].limit for rows in table.values()]) for term in shown]
    classes = class_names(model.encoding, is_truth=True)
    long_name = dict(zip(model.encoding.classes, classes))
    chart = interval_chart(
        names, {long_name.get(name, name): list(map(_exp, series)) for name, series in logs.items()}, axis
    )
    notes = [f"Bars are 95% {interval_text(model.fit_)}."]
    if len(shown) < len(terms):
        notes.append(f"Shows the {len(shown)} of {len(terms):,} terms with the smallest p-values.")
    figure = draw(
        chart._replace(marks=[Straight(1, 0, -1, width=1, opacity=0.7), *chart.marks], title="Odds ratios"),
        description="The odds ratio of each term, beside a line at 1.",
        note=" ".join(notes),
    )
    return Exhibit(figure, _caption(model, classes, has_arrows=_has_arrows(logs, axis)))


def _p_value(row: Coefficient) -> float:
    return math.inf if row.p_value is None else row.p_value


def _steps(encoding: Encoding, training: Sample) -> dict[str, float]:
    """The rise in each term whose odds ratio is drawn: 1, or a power of ten if its deviation is far from 1.

    For each gram, an odds ratio and its whole interval would be lost under the line at 1. An interaction
    takes the steps of its main effects, so that its odds ratio multiplies theirs.
    """
    steps, total, step_of = {}, sum(training.weights), dict[tuple[int, Form], float]()
    for term, scaling, column in zip(encoding.terms, encoding.scalings, training.matrix.entries):
        numbers = term.measurements(encoding.columns)
        if all(piece in step_of for piece in numbers):
            steps[term.name] = math.prod(step_of[piece] for piece in numbers)
            continue
        spread = scaling.spread * deviation_of(column, training.weights, total)
        is_far = 1e-150 < spread < 0.3 or 10.0 < spread < 1e150
        steps[term.name] = 10.0 ** math.floor(math.log10(spread)) if is_far else 1.0
        if len(numbers) == 1:
            step_of[numbers[0]] = steps[term.name]
    return steps


def _name(term: str, step: float, limits: list[Optional[str]]) -> str:
    name = term if step == 1.0 else f"{term}, per {number(step)}"
    return f"{name} ({_LIMITS[limits[0]]})" if limits[0] and len(limits) == 1 else name


def _log_interval(row: Coefficient, step: float) -> Interval:
    estimate = None if row.limit else step * row.estimate
    if row.low is None or row.high is None:
        limit = {"+inf": math.inf, "-inf": -math.inf}.get(row.limit or "")
        return Interval(estimate, None if limit is None else (limit, limit), hollow=True)
    return Interval(estimate, (step * row.low, step * row.high), hollow=row.low <= 0.0 <= row.high)


def _axis(logs: list[Interval]) -> Axis:
    """It takes in 1, every estimate, the one end of an open interval, and other ends that are not far off."""
    ends = [end for one in logs for end in one.ends or () if math.isfinite(end)]
    anchors = [0.0, *(one.estimate for one in logs if one.estimate is not None)]
    for one in logs:
        if one.estimate is None and one.ends:  # leave room for the bar to run from its end to an arrow
            anchors += [end + way for end, way in zip(one.ends, (1.0, -1.0)) if math.isfinite(end)]
    low, high = min(anchors) - _MOST_OVERHANG, max(anchors) + _MOST_OVERHANG
    values = [_ratio(x) for x in anchors + [min(max(end, low), high) for end in ends]]
    axis = Axis("odds ratio (log scale)", log=True)
    return axis._replace(limits=limits_of(axis, values))


def _ratio(log: float) -> float:
    return math.exp(log) if abs(log) == math.inf else math.exp(min(max(log, -_LARGEST_LOG), _LARGEST_LOG))


def _exp(logs: Interval) -> Interval:
    ends = logs.ends and (_ratio(logs.ends[0]), _ratio(logs.ends[1]))
    return Interval(None if logs.estimate is None else _ratio(logs.estimate), ends, logs.hollow)


def _has_arrows(logs: dict[str, list[Interval]], axis: Axis) -> bool:
    assert axis.limits is not None
    low, high = axis.limits
    ends = [end for series in logs.values() for one in series for end in one.ends or ()]
    return not all(low <= _ratio(end) <= high for end in ends)


def _caption(model: Trained, classes: list[str], has_arrows: bool) -> str:
    subject = classes[1] if len(classes) == 2 else f"each class against {classes[0]}"
    if len(classes) > 2 and model.fit_.strategy:
        subject = "each class against the rest" if model.fit_.strategy == "ovr" else "each pair's first class"
    caption = (
        f"The factor by which the odds of {subject} change when a term rises by 1, or by the step in its "
        "name, and the others stay fixed. Where a marker is hollow, the training rows do not settle the "
        "direction: its bar crosses 1, or it has none."
    )
    if has_arrows:
        caption += " An arrow marks what lies past the axis, or has no end."
    if model.encoding.has_products:
        caption += (
            " Terms that share a column cannot move one at a time: a main effect holds where what it "
            "interacts with is 0 or at its reference, and an interaction multiplies it."
        )
    return caption
