"""Axes: their limits and ticks, and the map from data to pixels."""

import math
from collections.abc import Sequence
from typing import NamedTuple, Optional

from ...errors import InputError
from .svg import Point, text_width

Limits = tuple[float, float]
Tick = tuple[float, str]

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


class Axis(NamedTuple):
    """An axis as asked for. Limits and ticks that are not given are chosen to suit the marks."""

    label: str = ""
    limits: Optional[Limits] = None
    log: bool = False
    ticks: Optional[Sequence[Tick]] = None
    whole: bool = False  # ticks on whole numbers only


class Scale(NamedTuple):
    """An axis as drawn: `low` lies at the pixel `start`, and `high` at `end`."""

    low: float
    high: float
    start: float
    end: float
    log: bool = False

    def pixel(self, value: float) -> float:
        """Where a value lies, or NaN if it has no place on this axis."""
        low, high = self.low, self.high
        if self.log:
            low, high, value = math.log(low), math.log(high), math.log(value) if value > 0 else math.nan
        return self.start + (value - low) / (high - low) * (self.end - self.start)

    def value(self, pixel: float) -> float:
        share = (pixel - self.start) / (self.end - self.start)
        if self.log:
            return math.exp(math.log(self.low) * (1 - share) + math.log(self.high) * share)
        return self.low + share * (self.high - self.low)


class Frame(NamedTuple):
    """The rectangle in which a chart's marks are drawn."""

    x: Scale
    y: Scale

    def pixel(self, point: Sequence[float]) -> Point:
        return self.x.pixel(float(point[0])), self.y.pixel(float(point[1]))

    @property
    def box(self) -> tuple[Point, Point]:
        """The top left and bottom right corners."""
        return (self.x.start, self.y.end), (self.x.end, self.y.start)


def limits_of(axis: Axis, values: Sequence[float]) -> Limits:
    """The axis's own limits, or else the range of the values with a little room at each end.

    >>> limits_of(Axis(), [0, 10]), limits_of(Axis(), [0, 0])
    ((-0.5, 10.5), (-1.0, 1.0))
    """
    if axis.limits is not None:
        low, high = map(float, axis.limits)
        if not 0 < high - low < math.inf or (axis.log and low <= 0):
            raise InputError(
                f"An axis cannot run from {low:g} to {high:g}. "
                "Give two finite limits, the lower first, and positive ones on a logarithmic axis."
            )
        return low, high
    if axis.log:
        powers = [round(math.log10(value), 12) for value in values if 1e-300 <= value <= 1e300]
        low, high = limits_of(Axis(), powers)
        return 10 ** max(low, -301), 10 ** min(high, 301)
    # The bounds keep high − low a finite number.
    finite = [min(max(float(value), -8e307), 8e307) for value in values if math.isfinite(value)]
    low, high = min(finite, default=0.0), max(finite, default=0.0)
    size = max(-low, high)
    if size < 1e-300:
        return -1.0, 1.0
    room = 0.05 * (high - low if high - low > 1e-13 * size else size)
    return low - room, high + room


def ticks_of(axis: Axis, limits: Limits, length: float, across: bool) -> list[Tick]:
    """As many round values as fit in `length` pixels, with their labels, which run `across` or stack up."""
    low, high = limits
    if axis.ticks is not None:
        return [(value, label) for value, label in axis.ticks if low <= value <= high]
    scale = Scale(low, high, 0, length, axis.log)
    ticks: list[Tick] = []
    for most in range(max(int(length / 36), 3), 0, -1):
        if axis.log and high / low >= 10:
            ticks = _log_ticks(low, high, most)
        else:
            ticks = _linear_ticks(low, high, most, axis.whole) or ticks[:1]
        room = max((text_width(label) for _, label in ticks), default=0) + 12 if across else 20
        if all(scale.pixel(b) - scale.pixel(a) >= room for (a, _), (b, _) in zip(ticks, ticks[1:])):
            break
    return ticks


def _linear_ticks(low: float, high: float, most: int, whole: bool) -> list[Tick]:
    """Multiples of 1, 2 or 5 times a power of ten, which cut the range into at most `most` steps."""
    least_step = max((high - low) / most, 1.0 if whole else 0.0) * (1 - 1e-9)
    power = math.floor(math.log10(least_step))
    digit = next(d for d in (1, 2, 5, 10) if float(f"{d}e{power}") >= least_step)
    if digit == 10:
        digit, power = 1, power + 1
    step = float(f"{digit}e{power}")
    counts = range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
    values = [float(f"{count * digit}e{power}") for count in counts]
    return [(value, _label(value, power)) for value in values]


def _label(value: float, power: int) -> str:
    """A multiple of 10^power, in full unless that takes a long run of zeros.

    >>> _label(0.5, -1), _label(1700000200, 2), _label(-2.5e150, 149)
    ('0.5', '1700000200', '−2.5e150')
    """
    if value == 0:
        return "0"
    if abs(value) >= 1e-4 and power < 6:
        return f"{value:.{max(-power, 0)}f}".replace("-", "−")
    digits = math.floor(math.log10(abs(value)) + 1e-14) - power
    mantissa, exponent = f"{value:.{digits}e}".split("e")
    return f"{mantissa}e{int(exponent)}".replace("-", "−")


def _log_ticks(low: float, high: float, most: int) -> list[Tick]:
    """Powers of ten, with their doubles and halves if there is room."""
    first, last = math.log10(low), math.log10(high)
    if last - first <= max(most / 3, 1.5):
        rounds = [(d, p) for p in range(math.floor(first), math.floor(last) + 1) for d in (1, 2, 5)]
        ticks = [(float(f"{d}e{p}"), p) for d, p in rounds]
        return [(value, _label(value, power)) for value, power in ticks if low <= value <= high]
    powers = [round(power) for power, _ in _linear_ticks(first, last, most, whole=True)]
    if all(-3 <= power <= 4 for power in powers):
        return [(10.0**power, _label(10.0**power, power)) for power in powers]
    return [(10.0**power, "10" + str(power).translate(_SUPERSCRIPTS) if power else "1") for power in powers]
