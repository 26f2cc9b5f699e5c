"""Estimates with their intervals, one to a row."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Optional

from ...errors import InputError
from ...numerics.distributions import critical_z
from .axes import Axis, Limits, Scale, limits_of
from .chart import LONGEST_TICK, WIDTH, Chart, Figure, draw
from .inputs import check_lengths, named, numbers
from .marks import Arrow, Line, Mark, Points, Straight, Text
from .svg import LINE_HEIGHT, shortened, text_width

_Z_95 = critical_z(0.95)
_MOST_ROWS = 20
_MOST_MARKERS = 60


class Interval(NamedTuple):
    estimate: Optional[float]  # None if there is no finite one
    ends: Optional[Limits] = None
    hollow: bool = False


def most_rows(series: int) -> int:
    """How many terms one figure can show, with so many markers for each."""
    return max(min(_MOST_ROWS, _MOST_MARKERS // series), 1)


def coefficient_intervals(
    terms: Sequence[str],
    estimates: Any,
    std_errors: Any = None,
    *,
    x_label: str = "coefficient",
    title: str = "",
) -> Figure:
    """Each term's estimate, with a 95% interval of 1.96 standard errors each way if those are given.

    `estimates` has a number for each term, or is a dictionary of such lists by class. So is `std_errors`.
    Of many terms, those with the largest estimates are drawn, which is fair only if they share a scale.
    """
    terms = list(map(str, terms))
    values = {name: numbers(series, "estimates") for name, series in named(estimates).items()}
    errors = {} if std_errors is None else named(std_errors)
    if errors and errors.keys() != values.keys():
        raise InputError("std_errors must have the same form as estimates, with the same names.")
    reaches = {name: [_Z_95 * error for error in numbers(errors[name], "std_errors")] for name in errors}
    for name in values:
        check_lengths(terms=terms, estimates=values[name], std_errors=reaches.get(name))
    most = most_rows(len(values))
    largest = sorted(range(len(terms)), key=lambda j: -max(abs(series[j]) for series in values.values()))
    shown = sorted(largest[:most])
    note = f"Shows the {len(shown)} largest of {len(terms):,} terms. " if len(terms) > most else ""
    intervals = {
        name: [around(series[j], reaches[name][j]) if errors else Interval(series[j]) for j in shown]
        for name, series in values.items()
    }
    reached = [x for series in intervals.values() for one in series for x in one.ends or [one.estimate or 0]]
    chart = interval_chart(
        [terms[j] for j in shown], intervals, Axis(x_label, limits_of(Axis(), [0, *reached]))
    )
    return draw(
        chart._replace(marks=[Straight(1, 0, 0, width=1, opacity=0.7), *chart.marks], title=title),
        title=title or "Coefficients",
        description="The estimate of each term, beside a line at zero.",
        note=(note + ("Bars are 95% intervals." if errors else "")).strip(),
    )


def around(estimate: float, reach: float) -> Interval:
    return Interval(estimate, (estimate - reach, estimate + reach))


def interval_chart(
    rows: Sequence[str], series: Mapping[str, Sequence[Interval]], x: Axis, room_below: float = 0.0
) -> Chart:
    """A marker and a bar for each series in each row. Row k lies at y = −k, and the x axis must have limits.

    A name that is too long to stand beside its row stands above it. `room_below` is in pixels.
    """
    assert x.limits is not None
    is_above = max(map(text_width, rows), default=0) > LONGEST_TICK
    lanes, above = min(14 + 8 * len(series), 120), LINE_HEIGHT * is_above
    height = above + lanes + room_below
    marks: list[Mark] = []
    if height > lanes or len(series) > 1:
        middle = (room_below - above) / 2 / height
        marks += [Straight(0, 1, row + middle, width=height, opacity=0.06) for row in range(1, len(rows), 2)]
    for k, (name, intervals) in enumerate(series.items()):
        offset = 0.8 * ((k + 0.5) / len(series) - 0.5) * lanes / height
        filled, hollow = list[Limits](), list[Limits]()
        for row, (estimate, ends, is_hollow) in enumerate(intervals):
            marks += (
                _bar(ends, -row - offset, x, k, cap=(6 if len(series) == 1 else 3) / height) if ends else []
            )
            if estimate is not None:
                (hollow if is_hollow else filled).append((estimate, -row - offset))
        marks += [Points(filled, name, k, size=3.4, opacity=1), Points(hollow, "", k, hollow=True, opacity=1)]
    ticks = [(-row, name) for row, name in enumerate(rows)]
    if is_above:
        shift = (5.0, (lanes + above) / 2 - 3)
        left = _along(x, 0.001)
        marks += [Text((left, y), shortened(name, WIDTH - 50), None, "start", shift) for y, name in ticks]
    top = (above + lanes / 2 + 2) / height
    bottom = 1 - len(rows) - (room_below + lanes / 2 + 2) / height
    y = Axis(limits=(bottom, top), ticks=[] if is_above else ticks)
    return Chart(marks, x, y, height=(top - bottom) * height)


def _bar(ends: Limits, y: float, x: Axis, color: int, cap: float) -> list[Mark]:
    """A line with a cap at each end, or an arrow where it goes on past the axis."""
    assert x.limits is not None
    low, high = x.limits
    marks: list[Mark] = [Line([(min(max(end, low), high), y) for end in ends], color=color)]
    for end in ends:
        if low <= end <= high:
            marks.append(Line([(end, y - cap), (end, y + cap)], color=color, width=1.2))
        else:
            tail, head = (0.04, 0.0) if end < low else (0.96, 1.0)
            marks.append(Arrow((_along(x, tail), y), (_along(x, head), y), color=color))
    return marks


def _along(x: Axis, share: float) -> float:
    assert x.limits is not None
    return Scale(*x.limits, 0.0, 1.0, x.log).value(share)
