"""Checking what a figure is given, and thinning it when there is too much to draw."""

import math
from collections.abc import Iterable, Mapping, Sequence, Sized
from typing import Any, Optional, TypeVar

from ...errors import InputError
from ...numerics.generator import Generator
from .marks import Points
from .svg import Point

Item = TypeVar("Item")

MOST_POINTS = 1_000
_MARKER_SIZES = [(150, 3.6), (400, 3.0), (math.inf, 2.3)]  # for up to so many points


def numbers(values: Any, name: str) -> list[float]:
    try:
        result = [float(value) for value in values]
    except (TypeError, ValueError, OverflowError):
        raise InputError(f"{name} must be a sequence of numbers.") from None
    if not result or not all(map(math.isfinite, result)):
        raise InputError(f"{name} must hold at least one number, and only finite ones.")
    return result


def plane_points(rows: Any, name: str) -> list[Point]:
    """Rows of two numbers, from lists, an array or a data frame."""
    rows = rows.to_numpy() if hasattr(rows, "to_numpy") else rows
    points = [numbers(row, f"Each row of {name}") for row in rows] if isinstance(rows, Iterable) else []
    if not points or any(len(point) != 2 for point in points):
        raise InputError(f"This figure is a plane, so {name} must have rows of exactly two numbers.")
    return [(x, y) for x, y in points]


def named(series: Any) -> dict[str, Any]:
    """Several series by name, or a lone one with no name."""
    if not isinstance(series, Mapping):
        return {"": series}
    if not series:
        raise InputError("There is nothing to draw. Give at least one series.")
    return {str(name): values for name, values in series.items()}


def check_lengths(**sequences: Optional[Sized]) -> None:
    lengths = {name: len(values) for name, values in sequences.items() if values is not None}
    if len(set(lengths.values())) > 1:
        found = ", ".join(f"{name} has {length:,}" for name, length in lengths.items())
        raise InputError(f"The lengths differ: {found}. Give each the same number of entries.")


def row_weights(weights: Any, labels: Sized) -> list[float]:
    result = [1.0] * len(labels) if weights is None else numbers(weights, "weights")
    check_lengths(labels=labels, weights=result)
    if not 0 < sum(result) < math.inf or min(result) < 0:
        raise InputError("There is nothing to draw. Give rows, with weights of 0 or more and a finite sum.")
    return result


def sorted_classes(labels: Iterable[Any]) -> list[Any]:
    try:
        return sorted(set(labels))
    except TypeError:
        raise InputError("The labels must be sortable: give all numbers or all text.") from None


def positions(labels: Iterable[Any], classes: Sequence[Any]) -> list[int]:
    """Each label's place among the classes."""
    place = {label: k for k, label in enumerate(classes)}
    try:
        return [place[label] for label in labels]
    except (KeyError, TypeError) as error:
        raise InputError(f"A label is not one of the classes: {error}. Give the labels of the fit.") from None


def evenly(items: Sequence[Item], most: int) -> list[Item]:
    """At most so many of the items, evenly spread, with the first and the last.

    >>> evenly(range(101), 5)
    [0, 25, 50, 75, 100]
    """
    count = min(most, len(items))
    return [items[k * (len(items) - 1) // max(count - 1, 1)] for k in range(count)]


def thinned(labels: Sequence[int], most: int = MOST_POINTS) -> tuple[list[int], str]:
    """The rows to draw, and a note if they are not all. A rare class keeps a few rows, so that it shows."""
    if len(labels) <= most:
        return list(range(len(labels))), ""
    order = Generator(0).shuffled(len(labels))
    fewest = max(min(20, most // (4 * len(set(labels)))), 1)
    kept, counts = [], dict.fromkeys(labels, 0)
    for place, row in enumerate(order):
        if place < most or counts[labels[row]] < fewest:
            kept.append(row)
            counts[labels[row]] += 1
    extra = ", with extra rows of rare classes" if len(kept) > most else ""
    return sorted(kept), f"Shows {len(kept):,} of {len(labels):,} rows, chosen at random{extra}."


def class_points(points: dict[int, Point], labels: Sequence[int], classes: Sequence[Any]) -> list[Points]:
    """Markers for some rows, given by number: smaller when they are many, and with rare classes on top."""
    groups: list[list[Point]] = [[] for _ in classes]
    for row, point in points.items():
        groups[labels[row]].append(point)
    size = next(size for most, size in _MARKER_SIZES if len(points) <= most)
    legend = [Points([], str(name) or "''", k) for k, name in enumerate(classes)]
    largest_first = sorted(range(len(classes)), key=lambda k: -len(groups[k]))
    return legend + [Points(groups[k], color=k, size=size) for k in largest_first]
