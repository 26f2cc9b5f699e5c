"""Pairwise coupling: one probability for each class, from one for each pair of classes.

    rₖₘ  the probability of class k, given that the class is k or m. rₖₘ + rₘₖ = 1
    pₖ   the probability of class k

If the pairs agreed, rₖₘ would be pₖ / (pₖ + pₘ), and so rₘₖpₖ would equal rₖₘpₘ. They
come from separate fits, so Wu, Lin and Weng's second method finds the nearest thing:

    minimise  J(p) = Σ (rₘₖpₖ − rₖₘpₘ)² over the pairs,  subject to Σ pₖ = 1

J is pᵀQp, where Qₖₖ = Σₘ rₘₖ² and Qₖₘ = −rₖₘrₘₖ. At the minimum, every entry of Qp is
the same number b, the constraint's multiplier, and no pₖ is negative.

Q is singular when the pairs agree, but not once the row and column of a likely class
are removed. So give that class the value 1, solve for the rest, and rescale at the end.
The rest are u + bv, where u solves their equations with b = 0, and v is what each unit
of b adds. The likely class's own equation then gives b = J(u) / Σ uₖ. Neither u nor v
has a negative entry, so a small probability is not lost in a subtraction.
"""

import math

from ..numerics.cholesky import cholesky, solve
from ..numerics.matrices import Matrix
from ..numerics.sigmoid import log_sum_exp, sigmoid
from ..numerics.vectors import Vector, add_scaled, argmax, dot
from .one_vs_one import class_pairs


def disagreement(p: Vector, r: Matrix) -> float:
    """J(p) = Σ (rₘₖpₖ − rₖₘpₘ)²."""
    gaps = [r[m][k] * p[k] - r[k][m] * p[m] for k, m in class_pairs(len(p))]
    return dot(gaps, gaps)


def couple(log_odds: Vector, classes: int) -> Vector:
    """log p for each class, from the log odds of the later class of each pair.

    >>> log_odds = [math.log(3 / 2), math.log(5 / 2), math.log(5 / 3)]
    >>> [round(math.exp(log_p), 6) for log_p in couple(log_odds, 3)]
    [0.2, 0.3, 0.5]
    """
    every = range(classes)
    z, r = [[0.0] * classes for _ in every], [[0.0] * classes for _ in every]
    for (k, m), odds in zip(class_pairs(classes), log_odds):
        z[m][k], z[k][m] = odds, -odds
        r[m][k], r[k][m] = sigmoid(odds), sigmoid(-odds)
    losses = [dot(column, column) for column in zip(*r)]  # Qₖₖ
    likely = argmax([-loss for loss in losses])  # the class that loses least
    rest = [k for k in every if k != likely]

    q = [[losses[k] if k == m else -r[k][m] * r[m][k] for m in rest] for k in rest]
    factor = cholesky(q)
    u = solve(factor, [r[k][likely] * r[likely][k] for k in rest])
    v = solve(factor, [1.0] * len(rest))
    u.insert(likely, 1.0)
    v.insert(likely, 0.0)
    ratios = add_scaled(u, disagreement(u, r) / sum(u), v)  # pₖ / p of the likely class

    # A ratio too small for a float is taken from its own pair, so its log is finite.
    logs = [math.log(ratios[k]) if ratios[k] else z[k][likely] for k in every]
    total = log_sum_exp(logs)
    return [log - total for log in logs]
