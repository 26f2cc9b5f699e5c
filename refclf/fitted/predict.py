"""From rows to scores, and from scores to classes and probabilities."""

import math
from typing import Optional

from ..learn.kernels import kernel_row
from ..learn.one_vs_one import vote
from ..learn.positive_unlabeled import corrected_probability, intercept_shift
from ..numerics.columns import MAX_SPARSE_SHARE, Columns, dense_rows, stored_cells, take_rows, transposed
from ..numerics.matrices import Matrix
from ..numerics.sigmoid import log_sum_exp, sigmoid, softplus
from ..numerics.vectors import Vector, argmax, dot, gather
from .details import ForeignDetails, PositiveOnlyDetails, SVMDetails
from .fit import Fit, Rule
from .sample import Sample

BLOCK = 100  # rows at a time, since there can be thousands of parts
UNDERFLOW = -700.0  # a little below this score, the sigmoid rounds to 0


def scores(fit: Fit, matrix: Columns) -> Matrix:
    """For each row, one score if there are two classes, and else one for each class."""
    if fit.rule is not None:
        return apply_rule(fit.rule, matrix)
    if isinstance(fit.details, ForeignDetails):
        return [[z] for z in fit.details.scores(fit.details.estimator, dense_rows(matrix))]
    result: Matrix = []
    for start in range(0, matrix.height, BLOCK):
        block = take_rows(matrix, range(start, min(start + BLOCK, matrix.height)))
        by_part = [[z for (z,) in scores(part, block)] for part in fit.parts]
        result += map(list, zip(*by_part))
    is_vote = fit.strategy == "ovo" and len(fit.parts) > 1
    return [vote(decisions, len(fit.classes)) for decisions in result] if is_vote else result


def apply_rule(rule: Rule, matrix: Columns) -> Matrix:
    """Each row's scores. They are not finite if the row is too large for floating point.

    >>> from refclf.numerics.columns import from_rows
    >>> apply_rule(Rule([1.0], [[2.0]], None, []), from_rows([[3.0], [4.0]]))
    [[7.0], [9.0]]
    """
    lines, basis, result = list(zip(rule.intercepts, rule.weights)), list(map(tuple, rule.basis)), []
    if rule.kernel is None and stored_cells(matrix) < MAX_SPARSE_SHARE * matrix.height * len(matrix.entries):
        # Zeros add nothing, so a row has the same scores whichever rows it comes with.
        rows = [(gather(positions), values) for positions, values in transposed(matrix).entries]
        return [[b + dot(pick(w), values) for b, w in lines] for pick, values in rows]
    for row in dense_rows(matrix):
        try:
            features = row if rule.kernel is None else kernel_row(rule.kernel, tuple(row), basis)
            result.append([b + dot(w, features) for b, w in lines])
        except OverflowError:
            result.append([math.nan] * len(lines))
    return result


def winner(z: Vector) -> int:
    """The class that one row's scores predict. A lone score of exactly 0 goes to the first class."""
    return argmax(z) if len(z) > 1 else int(z[0] > 0.0)


def log_probabilities(fit: Fit, z: Vector) -> Vector:
    """log p for each class, from one row's scores. It stays finite where p itself would round to 0."""
    if isinstance(fit.details, PositiveOnlyDetails):
        alpha = fit.details.frequency.alpha
        score = z[0] - intercept_shift(alpha)
        p = corrected_probability(sigmoid(max(score, UNDERFLOW)), alpha)
        beyond = min(score - UNDERFLOW, 0.0)  # out there, log p falls as fast as the score
        return [math.log1p(-p * math.exp(beyond)) if p < 1.0 else -math.inf, math.log(p) + beyond]
    if len(z) == 1:
        return [-softplus(z[0]), -softplus(-z[0])]
    if fit.strategy == "ovr":  # each class has its own sigmoid, and they are rescaled to sum to 1
        z = [-softplus(-score) for score in z]
    top = max(z)
    shifted = [score - top for score in z]
    total = log_sum_exp(shifted)
    return [score - total for score in shifted]


def probabilities(fit: Fit, z: Vector) -> Vector:
    """p for each class. If rounding makes a tie that the scores lack, the last digit breaks it."""
    p, best = list(map(math.exp, log_probabilities(fit, z))), winner(z)
    if argmax(p) != best:
        p[best] = math.nextafter(max(p), 1.0)
    return p


def decide(fit: Fit, z: Vector, threshold: Optional[float]) -> int:
    """The predicted class. Odds are compared in logs, since a probability can round to 0 or 1."""
    if threshold is None or threshold == 0.5:
        return winner(z)
    if threshold in (0.0, 1.0):
        return int(threshold == 0.0)
    negative, positive = log_probabilities(fit, z)
    return int(positive - negative > math.log(threshold) - math.log1p(-threshold))


def training_classes(fit: Fit, sample: Sample) -> list[int]:
    """The predictions for the rows of the fit. In an SVM only a support vector can be wrong."""
    doubtful, classes = list(range(sample.matrix.height)), list(sample.labels)
    if isinstance(fit.details, SVMDetails) and fit.evidence.converged:
        support = set(fit.details.support)
        doubtful = [i for i in doubtful if sample.numbers[i] in support]
    for i, z in zip(doubtful, scores(fit, take_rows(sample.matrix, doubtful))):
        classes[i] = winner(z)
    return classes
