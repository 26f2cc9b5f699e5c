"""Successes out of trials: logistic regression on rows that were counted in groups.

    n  a group's trials        k  its successes        h  the chance of a success

The chance of k successes is C(n, k) hᵏ (1 − h)ⁿ⁻ᵏ. No θ changes C(n, k), and the rest
is the likelihood of one row with label 1 and weight k, and one with label 0 and weight
n − k. So those two rows give the fit, its errors and its tests. Only the figures that
need the likelihood itself, and not its differences, must be put right afterwards.
"""

import math
from typing import NamedTuple

from .inference import Goodness


class Group(NamedTuple):
    failures: float  # n − k
    successes: float  # k
    weight: float = 1.0  # the whole group counts so many times

    @property
    def trials(self) -> float:
        return self.failures + self.successes


def as_rows(groups: list[Group]) -> tuple[list[int], list[int], list[float]]:
    """The group, the label and the weight of each row. None has a weight of 0.

    >>> as_rows([Group(3.0, 1.0), Group(0.0, 2.0)])
    ([0, 0, 1], [0, 1, 1], [3.0, 1.0, 2.0])
    """
    places, labels, weights = [], [], []
    for place, group in enumerate(groups):
        for label, count in enumerate([group.failures, group.successes]):
            if count > 0.0:
                places.append(place)
                labels.append(label)
                weights.append(count * group.weight)
    return places, labels, weights


def saturated_log_likelihood(group: Group) -> float:
    """The most that any model can give the group's rows, which it does at h = k / n."""
    counts, n = [group.failures, group.successes], group.trials
    return group.weight * sum([m * math.log(m / n) for m in counts if m > 0.0])


def log_orders(group: Group) -> float:
    """log C(n, k), the orders in which the successes could come. m! is Γ(m + 1).

    >>> round(math.exp(log_orders(Group(3.0, 2.0))), 9)
    10.0
    """
    n, k = group.trials, group.successes
    logs = math.lgamma(n + 1.0) - math.lgamma(k + 1.0) - math.lgamma(n - k + 1.0)
    return group.weight * logs


def grouped_goodness(of_rows: Goodness, groups: list[Group]) -> Goodness:
    """Measure each deviance from the saturated model, and give the AIC its constant."""
    floor = -2.0 * sum(map(saturated_log_likelihood, groups))
    return of_rows._replace(
        deviance=max(of_rows.deviance - floor, 0.0),  # rounding can take it below 0
        null_deviance=max(of_rows.null_deviance - floor, 0.0),
        aic=of_rows.aic - 2.0 * sum(map(log_orders, groups)),
    )
