"""Prove that the classes are separated, or that they are not.

A row has a margin over each rival class k, (θ_y − θₖ)·x. With two classes that is its
one margin, ±θ·x. The data is separated if some θ makes no margin negative, and some of
them positive.

The margins are linear in θ: call them Aθ. By Stiemke's lemma, there is no separation
exactly when some weights u, all positive, have Aᵀu = 0.
"""

import math

from ...numerics.cholesky import Cholesky
from ...numerics.matrices import transpose
from ...numerics.sigmoid import softmax
from ...numerics.vectors import dot
from ...optimize.objective import State
from ..logistic import Problem
from ..softmax import by_class, scores

COLLAPSED = 1e-10  # a squared pivot of H below this share of its first is rounding


def separates_completely(problem: Problem, cost: float) -> bool:
    """A row with a margin of 0 or less costs log 2 or more. So a lower J has none."""
    return cost < min(problem.weights) * math.log(2.0) / 2


def has_collapsed(factor: Cholesky, problem: Problem, gram: Cholesky) -> bool:
    """Whether J has become flat in some direction, as it does in a separating one.

    `factor` is that of H, and `gram` that of the mean of xxᵀ. At θ = 0 each block of H
    is about that mean times Σ c / K.
    """
    classes = max(problem.labels) + 1
    least = COLLAPSED * sum(problem.weights) / classes
    rows = zip(factor.below, factor.pivots, gram.pivots * (classes - 1))
    return any(
        now**2 <= max(least * first**2, COLLAPSED * dot(left, left))
        for left, now, first in rows
    )


def proves_finite(problem: Problem, newton: State) -> bool:
    """Whether a Newton step Δ supplies Stiemke's weights, which rule out separation.

    To first order the step changes a rival's probability to pₖ(1 + Δₖ·x − Σ pₘΔₘ·x). It
    is built to make the gradient 0, which says that Aᵀu = 0 for these u. They are
    positive if no probability falls by 100%, and asking for under 50% leaves room for
    rounding. A probability that has underflowed plays no part in H, so it is skipped.
    """
    steps = by_class(newton.direction, problem.design.width)[1:]
    changes = [problem.design.times(step) for step in steps]  # Δₖ·x
    if all(max(map(abs, by_row)) < 0.25 for by_row in changes):
        return True
    by_row = transpose([[0.0] * problem.design.height, *changes])
    for change, z, y in zip(
        by_row, scores(newton.point.theta, problem), problem.labels
    ):
        p = softmax(z)
        mean = dot(p, change)
        rivals = [k for k in range(len(p)) if k != y and p[k] > 0.0]
        if not all(mean - change[k] < 0.5 for k in rivals):
            return False
    return True
