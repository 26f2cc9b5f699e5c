"""Estimates with their intervals, one to a row."""

from collections.abc import Sequence
from typing import Any

from ...errors import InputError
from ...numerics.distributions import critical_z
from .axes import Axis
from .chart import Chart, Figure, draw
from .inputs import check_lengths, named, numbers
from .marks import Line, Mark, Points, Straight

_Z_95 = critical_z(0.95)
_MOST_ROWS = 20
_MOST_MARKERS = 60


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
    most = max(min(_MOST_ROWS, _MOST_MARKERS // len(values)), 1)
    largest = sorted(range(len(terms)), key=lambda j: -max(abs(series[j]) for series in values.values()))
    shown = sorted(largest[:most])
    note = f"Shows the {len(shown)} largest of {len(terms):,} terms. " if len(terms) > most else ""
    chart = interval_chart(
        [terms[j] for j in shown],
        {name: [series[j] for j in shown] for name, series in values.items()},
        {name: [series[j] for j in shown] for name, series in reaches.items()},
        x_label,
    )
    zero: list[Mark] = [Straight(1, 0, 0, width=1, opacity=0.7), Line([(0, 0)])]  # the point widens the axis
    return draw(
        chart._replace(marks=[*zero, *chart.marks], title=title),
        title=title or "Coefficients",
        description="The estimate of each term, beside a line at zero.",
        note=(note + ("Bars are 95% intervals." if errors else "")).strip(),
    )


def interval_chart(
    rows: Sequence[str], values: dict[str, list[float]], reaches: dict[str, list[float]], x_label: str
) -> Chart:
    """A marker for each series in each row, with a bar that reaches so far on each side."""
    row_height = min(14 + 8 * len(values), 120)
    marks: list[Mark] = []
    if len(values) > 1:
        marks += [Straight(0, 1, row, width=row_height, opacity=0.06) for row in range(1, len(rows), 2)]
    for k, (name, series) in enumerate(values.items()):
        offset = 0.8 * ((k + 0.5) / len(values) - 0.5)
        points = [(value, -row - offset) for row, value in enumerate(series)]
        marks += [Line([(x - r, y), (x + r, y)], color=k) for (x, y), r in zip(points, reaches.get(name, []))]
        marks.append(Points(points, name, k, size=4 if len(values) == 1 else 3.4, opacity=1))
    y = Axis(limits=(0.4 - len(rows), 0.6), ticks=[(-row, name) for row, name in enumerate(rows)])
    return Chart(marks, Axis(x_label), y, height=(len(rows) + 0.2) * row_height)
