"""Spare the pocket perceptron from counting every mistake of every candidate.

Reading every row after every update takes time that grows as the square of the rows.
So on a large table, try a candidate on ever larger samples, and drop it as soon as one
puts it behind the pocket by more than chance would. In a long run, first ask it for a
streak of right answers. Both tests can miss the very best θ.
"""

import math
from bisect import bisect
from collections import Counter
from itertools import accumulate, cycle, islice
from typing import Callable, NamedTuple

from ...numerics.generator import Generator
from ...numerics.vectors import Vector, dot
from ..epochs import Challenge, Learner, Pocket, challenge

MAX_EXACT_ROWS = 1000  # up to this many rows there are no samples
MIN_SAMPLE_ROWS = 128
SHARE_BY_WEIGHT = 0.75  # of a sample; the rest is drawn evenly, to include light rows
FREE_CANDIDATES = 1000  # so many are tried before a streak is asked for
BATCH_ROWS = 32  # read at a time, in a count that can stop early

# Whether a candidate θ may beat the pocket. If not, it is dropped.
Test = Callable[[Learner, Pocket, Vector], bool]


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


def sample_test(screen: Screen) -> Test:
    """A candidate passes unless it trails the pocket on the sample."""
    # The pocket's errors on the sample. Its total only falls, so that is the key.
    records: dict[float, float] = {}

    def losses(learner: Learner, theta: Vector) -> Vector:
        return [screen.weights[i] for i in learner.mistakes(theta, screen.rows)]

    def passes(learner: Learner, pocket: Pocket, theta: Vector) -> bool:
        if pocket.errors not in records:
            records[pocket.errors] = sum(losses(learner, pocket.theta))
        lost = losses(learner, theta)
        deviation = math.sqrt(dot(lost, lost))
        return sum(lost) - records[pocket.errors] <= screen.allowance * deviation

    return passes


def streak_test(count: int) -> Test:
    """A candidate passes if it gets a run of rows right, as in Gallant's pocket.

    Late in a run, few candidates beat the pocket, and those by little. If the pocket
    errs on a share p of the rows, a θ as good gets m / p of them right with a chance
    of about exp(−m). So m = log t lets through 1 in t of those, and every perfect θ.
    """
    rows, candidates = cycle(Generator(0).shuffled(count)), 0

    def passes(learner: Learner, pocket: Pocket, theta: Vector) -> bool:
        nonlocal candidates
        candidates += 1
        m = math.log(max(candidates / FREE_CANDIDATES, 1.0))
        rows_per_error = count * learner.weights[0] / pocket.errors
        length = min(int(m * rows_per_error), count)
        return not learner.mistakes(theta, list(islice(rows, length)))

    return passes


def count_test(count: int) -> Test:
    """A candidate passes unless it makes more errors. The count stops once it has.

    Most candidates fail on much the same rows, so those are read first. It is for small
    tables: a candidate that has passed samples is too near the pocket to stop early.
    """
    rows, misses, candidates = list(range(count)), Counter[int](), 0

    def passes(learner: Learner, pocket: Pocket, theta: Vector) -> bool:
        nonlocal candidates
        candidates += 1
        if math.isqrt(candidates) ** 2 == candidates:  # ever more rarely, sort the rows
            misses.update(learner.mistakes(theta, rows))
            rows.sort(key=misses.__getitem__, reverse=True)
        errors = 0.0
        for start in range(0, count, BATCH_ROWS):
            for i in learner.mistakes(theta, rows[start : start + BATCH_ROWS]):
                errors += learner.weights[i]
            if errors > pocket.errors:
                return False
        return True

    return passes


def screened_challenge(weights: Vector) -> Challenge:
    """`epochs.challenge` behind the tests, for one run of training."""
    count = len(weights)
    tests = list(map(sample_test, samples(weights))) or [count_test(count)]
    if count > MAX_EXACT_ROWS and min(weights) == max(weights):
        tests.insert(0, streak_test(count))

    def screened(learner: Learner, pocket: Pocket, theta: Vector) -> Pocket:
        if pocket.errors and all(passes(learner, pocket, theta) for passes in tests):
            return challenge(learner, pocket, theta)
        return pocket

    return screened
