"""From rows to scores, and from scores to classes and probabilities."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby, islice, zip_longest
from typing import Optional

from ..learn.coupling import couple
from ..learn.kernels import Kernel, kernel_row
from ..learn.one_vs_one import vote
from ..learn.positive_unlabeled import corrected_probability, intercept_shift
from ..numerics.columns import Columns, expanded, stored_cells, take_rows, transposed
from ..numerics.matrices import Matrix
from ..numerics.sigmoid import log_sum_exp, logit, sigmoid, softmax, softplus
from ..numerics.vectors import Vector, add, all_finite, argmax, dot, gather, multiply
from .details import ForeignDetails, PositiveOnlyDetails, SVMDetails
from .fit import Fit, Rule, leaves, rules_of
from .sample import Sample

BLOCK = 100  # rows at a time for another library's estimators, of which there can be thousands
SPARSE_SHARE = 0.15  # with fewer of its cells stored, a matrix is read more quickly without its zeros
NEAR_TIE = 1e-3  # a margin this near to 0 is not taken from the solver, lest rounding change its sign
UNDERFLOW = -700.0  # a little below this score, the sigmoid rounds to 0


def scores(fit: Fit, matrix: Columns) -> Matrix:
    """For each row, one score if there are two classes, and else one for each class.

    They are not finite if the row is too large for floating point. All the parts read a row together.
    Those of a calibrated fit are log odds, or past two classes in one-vs-one, log probabilities. So whatever
    is predicted from them agrees with the probabilities.

    >>> from refclf.numerics.columns import from_rows
    >>> scores(Fit(Rule([1.0], [[2.0]], None, []), evidence=None), from_rows([[3.0], [4.0]]))
    [[7.0], [9.0]]
    """
    return joined_scores(fit, part_scores(fit, matrix))


def part_scores(fit: Fit, matrix: Columns) -> Iterable[Vector]:
    """For each row, the scores of the fit's own rule or of all its parts' rules."""
    foreign = [part.details for part in leaves(fit) if isinstance(part.details, ForeignDetails)]
    groups = [_foreign_scores(foreign, matrix)] if foreign else []
    for kernel, alike in groupby(rules_of(fit), lambda rule: rule.kernel):
        rules = list(alike)
        groups.append(_kernel_scores(kernel, rules, matrix) if kernel else _linear_scores(rules, matrix))
    return groups[0] if len(groups) == 1 else (list(chain(*pieces)) for pieces in zip(*groups))


def joined_scores(fit: Fit, by_row: Iterable[Vector]) -> Matrix:
    """Apply any sigmoids, and turn the scores of pairs into those of classes."""
    if (sigmoids := fit.calibration) is not None:
        by_row = (add(sigmoids.intercepts, multiply(sigmoids.slopes, z)) for z in by_row)
    if fit.strategy == "ovo" and len(fit.classes) > 2:
        combine = vote if sigmoids is None else _coupled
        return [combine(decisions, len(fit.classes)) for decisions in by_row]
    return list(by_row)


def _coupled(log_odds: Vector, classes: int) -> Vector:
    return couple(log_odds, classes) if all_finite(log_odds) else [math.nan] * classes


def _linear_scores(rules: list[Rule], matrix: Columns) -> Iterator[Vector]:
    """Zeros add nothing to a dot product, so a row has the same scores however it is stored."""
    lines = [line for rule in rules for line in zip(rule.intercepts, rule.weights)]
    if _is_sparse(matrix):
        for positions, values in transposed(matrix).entries:
            pick = gather(positions)
            yield [b + dot(pick(w), values) for b, w in lines]
    else:
        for x in _each_row(matrix):
            yield [b + dot(w, x) for b, w in lines]


def _kernel_scores(kernel: Kernel, rules: list[Rule], matrix: Columns) -> Iterator[Vector]:
    """The parts of a fit share most of their support vectors, and each meets a row only once."""
    place_of, lines = dict[tuple[float, ...], int](), []
    for rule in rules:
        pick = gather([place_of.setdefault(tuple(z), len(place_of)) for z in rule.basis])
        lines += [(b, w, pick) for b, w in zip(rule.intercepts, rule.weights)]
    basis = list(place_of)
    for x in _each_row(matrix):
        try:
            values = kernel_row(kernel, x, basis)
        except OverflowError:
            values = [math.nan] * len(basis)
        yield [b + dot(w, pick(values)) for b, w, pick in lines]


def _foreign_scores(parts: list[ForeignDetails], matrix: Columns) -> Iterator[Vector]:
    rows = map(list, _each_row(matrix))
    while block := list(islice(rows, BLOCK)):
        yield from map(list, zip(*[part.scores(part.estimator, block) for part in parts]))


def _each_row(matrix: Columns) -> Iterator[Sequence[float]]:
    """The rows with their zeros, one at a time, so that a sparse matrix is never written out."""
    if _is_sparse(matrix):
        return (tuple(expanded(row, len(matrix.entries))) for row in transposed(matrix).entries)
    return zip(*[expanded(column, matrix.height) for column in matrix.entries])


def _is_sparse(matrix: Columns) -> bool:
    return stored_cells(matrix) <= SPARSE_SHARE * matrix.height * len(matrix.entries)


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
    if fit.strategy == "ovr" or isinstance(fit.details, PositiveOnlyDetails):
        p = list(map(math.exp, log_probabilities(fit, z)))
    else:
        p = softmax(z) if len(z) > 1 else [sigmoid(-z[0]), sigmoid(z[0])]
    top, best = max(p), winner(z)
    if p.index(top) != best:
        p[best] = math.nextafter(top, 1.0)
    return p


def cut(fit: Fit, threshold: Optional[float]) -> float:
    """The score at which the positive class has this probability. None stands for ½, where the score is 0."""
    if threshold is None or threshold == 0.5:
        return 0.0
    if threshold in (0.0, 1.0):
        return math.inf if threshold else -math.inf
    if isinstance(fit.details, PositiveOnlyDetails):
        alpha = fit.details.frequency.alpha
        return math.log(threshold) + math.log(alpha) - math.log1p(-threshold * alpha) + intercept_shift(alpha)
    return logit(threshold)


def decide(fit: Fit, z: Vector) -> int:
    """The predicted class. Scores are compared, since a probability can round to 0 or 1."""
    return winner(z) if fit.threshold is None else int(z[0] > cut(fit, fit.threshold))


def training_classes(fit: Fit, sample: Sample) -> list[int]:
    """The predictions for the rows of the fit.

    In an SVM only a support vector can be wrong, and a row that is right in every part is right. Where the
    solver has left their margins, few of those need scoring. Calibration moves the boundary, so then all do.
    """
    classes, doubtful = list(sample.labels), list(range(sample.matrix.height))
    worst: dict[int, float] = {}  # each support vector's least margin, by its number; 0 if it is not known
    for part in leaves(fit) if fit.evidence.converged and fit.calibration is None else []:
        if isinstance(part.details, SVMDetails):
            for number, margin in zip_longest(part.details.support, part.margins, fillvalue=0):
                worst[number] = min(margin, worst.get(number, math.inf))
    if worst and sample.line_count == len(classes):  # the two rows of a line of trials share a number
        margins = [worst.get(number, 1.0) for number in sample.numbers]
        doubtful = [i for i in doubtful if margins[i] < NEAR_TIE]
        if len(fit.classes) == 2:  # a row that is wrong has the other class
            classes = [1 - y if margin < 0.0 else y for y, margin in zip(classes, margins)]
            doubtful = [i for i in doubtful if margins[i] > -NEAR_TIE]
    for i, z in zip(doubtful, scores(fit, take_rows(sample.matrix, doubtful))):
        classes[i] = decide(fit, z)
    return classes
