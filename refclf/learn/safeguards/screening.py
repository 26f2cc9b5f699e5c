"""Spare the pocket perceptron from counting every mistake of every candidate.

Reading every row after every update takes time that grows as the square of the rows.
So on a large table, try a candidate on ever larger samples, and drop it as soon as one
puts it behind the pocket by more than chance would. This can miss the very best θ.
"""

import math
from bisect import bisect
from itertools import accumulate
from typing import NamedTuple

from ...numerics.vectors import Vector, dot
from ..epochs import Challenge, Learner, Pocket, challenge

MAX_EXACT_ROWS = 1000  # up to this many rows there are no samples
MIN_SAMPLE_ROWS = 128
SHARE_BY_WEIGHT = 0.75  # of a sample; the rest is drawn evenly, to include light rows


class Screen(NamedTuple):
    rows: list[int]  # a heavy row can be drawn more than once
    weights: Vector  # for each row of the table, what one draw of it counts for
    allowance: float  # the standard deviations by which a candidate may trail


def samples(weights: Vector) -> list[Screen]:
    """Samples of the rows, each about four times the last.

    A few heavy rows can decide the error, so a sample must not miss them. Lay the rows
    end to end, the heavier the longer, and draw at even steps. A draw then counts for
    its row's weight over its length.
    """
    count, mean = len(weights), sum(weights) / len(weights)
    lengths = [SHARE_BY_WEIGHT * (w / mean) + (1.0 - SHARE_BY_WEIGHT) for w in weights]
    ends = list(accumulate(lengths))
    per_draw = [weight / mean / length for weight, length in zip(weights, lengths)]
    found, stride = list[Screen](), 5
    while count > MAX_EXACT_ROWS and count // stride >= MIN_SAMPLE_ROWS:
        rows = [bisect(ends, step + 0.5) for step in range(0, count, stride)]
        allowance = 0.5
        if min(weights) < max(weights):
            # Uneven steps make θ jump about, so a good θ may have no successor as good.
            allowance = max(allowance, 2.5 * math.sqrt(MIN_SAMPLE_ROWS / len(rows)))
        found.insert(0, Screen(rows, per_draw, allowance))
        stride = 4 * stride + 1
    return found


def screened_challenge(weights: Vector) -> Challenge:
    """`epochs.challenge` behind the samples, for one run of training."""
    screens = samples(weights)
    # The pocket's errors on each sample. Its total only falls, so that is the key.
    records: dict[float, Vector] = {}

    def losses(learner: Learner, theta: Vector, screen: Screen) -> Vector:
        return [screen.weights[i] for i in learner.mistakes(theta, screen.rows)]

    def screened(learner: Learner, pocket: Pocket, theta: Vector) -> Pocket:
        if pocket.errors not in records:
            counts = [sum(losses(learner, pocket.theta, screen)) for screen in screens]
            records[pocket.errors] = counts
        for screen, to_beat in zip(screens, records[pocket.errors]):
            lost = losses(learner, theta, screen)
            if sum(lost) - to_beat > screen.allowance * math.sqrt(dot(lost, lost)):
                return pocket
        return challenge(learner, pocket, theta)

    return screened
