"""What every fit leaves behind: a rule that scores rows, and the evidence that the rule is optimal."""

import math
from typing import NamedTuple, Optional

from ..learn.kernels import Kernel, kernel_row
from ..numerics.matrices import Matrix
from ..numerics.vectors import Vector, dot


class Rule(NamedTuple):
    """score = intercept + weights·features. There is one score for two classes, and else one for each.

    The features are the row itself or, under a kernel, K(row, z) for each z in the basis.
    """

    intercepts: Vector
    weights: Matrix
    kernel: Optional[Kernel]
    basis: Matrix


class Evidence(NamedTuple):
    solver: str
    objective: Optional[float]
    converged: bool
    measure: str  # what `optimality` is; empty where no optimum is claimed
    optimality: Optional[float]
    iterations: int


class Step(NamedTuple):
    """One step of a solver, or one epoch of a perceptron, which also gives its accuracy and its (b, w)."""

    objective: float
    accuracy: Optional[float] = None
    theta: Optional[Vector] = None


def linear_rule(thetas: Matrix) -> Rule:
    """The rule for one θ = (b, w) a score."""
    return Rule([theta[0] for theta in thetas], [theta[1:] for theta in thetas], None, [])


def kernel_rule(kernel: Kernel, rows: Matrix, coefficients: Vector, bias: float) -> Rule:
    """The rule for score(x) = b + Σ βᵢ K(xᵢ, x). It keeps only the rows whose β is not 0."""
    used = [i for i, beta in enumerate(coefficients) if beta != 0.0]
    return Rule([bias], [[coefficients[i] for i in used]], kernel, [rows[i] for i in used])


def apply_rule(rule: Rule, rows: Matrix) -> Matrix:
    """Each row's scores. They are not finite if the row is too large for floating point.

    >>> apply_rule(linear_rule([[1.0, 2.0]]), [[3.0], [4.0]])
    [[7.0], [9.0]]
    """
    lines = list(zip(rule.intercepts, rule.weights))
    basis = [tuple(z) for z in rule.basis]
    scores = []
    for row in rows:
        try:
            features = row if rule.kernel is None else kernel_row(rule.kernel, tuple(row), basis)
            scores.append([b + dot(w, features) for b, w in lines])
        except OverflowError:
            scores.append([math.nan] * len(lines))
    return scores


def is_sound(rule: Rule, width: int, classes: int) -> bool:
    """Whether the rule is finite, and has the shape for so many columns and classes."""
    features = width if rule.kernel is None else len(rule.basis)
    return (
        len(rule.intercepts) == len(rule.weights) == (1 if classes == 2 else classes)
        and all(len(w) == features for w in rule.weights)
        and all(len(z) == width for z in rule.basis)
        and all(math.isfinite(x) for row in [rule.intercepts, *rule.weights, *rule.basis] for x in row)
    )


def combined(parts: list[Evidence]) -> Evidence:
    """The evidence for several fits as one: their totals, and the worst optimality."""
    objectives = [part.objective for part in parts if part.objective is not None]
    optimalities = [part.optimality for part in parts if part.optimality is not None]
    return Evidence(
        " and ".join(dict.fromkeys(part.solver for part in parts)),
        sum(objectives) if len(objectives) == len(parts) else None,
        all(part.converged for part in parts),
        " or ".join(dict.fromkeys(part.measure for part in parts if part.measure)),
        max(optimalities) if len(optimalities) == len(parts) else None,
        sum(part.iterations for part in parts),
    )
