"""Cross-validation: judge each candidate on rows that it was not fitted to, and choose.

    k    the number of folds           Lₘ  a candidate's mean loss on fold m, after a
    L̄   the mean of L₁ … Lₖ               fit to the other folds
    s    their standard deviation      s/√k  the standard error of L̄

The smallest L̄ is partly luck. So the one-standard-error rule takes the most
regularised candidate whose L̄ is within one standard error of it.
"""

import math
from typing import Callable, NamedTuple

from ..numerics.generator import Generator
from ..numerics.vectors import Vector, norm
from .folds import stratified_folds


class Split(NamedTuple):
    used: list[int]  # the rows to learn from
    held_out: list[int]  # the rows to be judged on


class Score(NamedTuple):
    mean: float  # L̄
    std_error: float  # s/√k


def make_splits(labels: list[int], folds: int, generator: Generator) -> list[Split]:
    """One split for each fold. Every row is held out exactly once."""
    return splits_from(stratified_folds(labels, folds, generator), folds)


def splits_from(fold_of: list[int], folds: int) -> list[Split]:
    rows = list(enumerate(fold_of))
    return [
        Split([i for i, f in rows if f != fold], [i for i, f in rows if f == fold])
        for fold in range(folds)
    ]


def score_of(losses: Vector) -> Score:
    """L̄ and s/√k, where s² = Σ (Lₘ − L̄)² / (k − 1).

    >>> score_of([1.0, 1.0, 1.0, 5.0])
    Score(mean=2.0, std_error=1.0)
    """
    k = len(losses)
    mean = sum(losses) / k
    return Score(mean, norm([loss - mean for loss in losses]) / math.sqrt(k * (k - 1)))


def choose(scores: list[Score]) -> int:
    """The one-standard-error rule. The most regularised candidate comes first.

    >>> choose([Score(0.7, 0.1), Score(0.55, 0.1), Score(0.5, 0.1), Score(0.6, 0.1)])
    1
    """
    means = [score.mean for score in scores]
    best = scores[means.index(min(means))]
    return [mean <= best.mean + best.std_error for mean in means].index(True)


def geometric_grid(first: float, last: float, count: int) -> Vector:
    """Candidates in a constant ratio, since what matters in a penalty is its order.

    >>> geometric_grid(16.0, 1.0, 5)
    [16.0, 8.0, 4.0, 2.0, 1.0]
    """
    return [first * (last / first) ** (m / (count - 1)) for m in range(count)]


def tune(
    candidates: Vector, loss_of: Callable[[float, Split], float], splits: list[Split]
) -> float:
    """Choose among candidates that run from the most regularised to the least.

    `loss_of` must learn everything from `used` alone, even how to scale the columns.
    The winner is then fitted to all the rows.
    """
    scores = []
    for candidate in candidates:
        scores.append(score_of([loss_of(candidate, split) for split in splits]))
    return candidates[choose(scores)]
