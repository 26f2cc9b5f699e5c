"""Give a fit probabilities: a sigmoid for each of its parts, fitted to out-of-fold scores."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import accumulate, chain
from typing import Any, Callable, NamedTuple

from ..errors import ConvergenceError, RefclfError
from ..fitted import predict
from ..fitted.fit import Calibration, Evidence, Fit, contests, leaves, with_calibration
from ..fitted.sample import Portion, Sample
from ..fitted.tuning import LOG_LOSS
from ..learn import platt
from ..learn.scaling import Scaling, moments
from ..numerics.columns import take_rows
from ..numerics.generator import Generator
from ..numerics.matrices import Matrix
from ..numerics.vectors import Vector, all_finite
from ..optimize.interior_point_safeguards import CERTIFIED
from ..optimize.minimize import converged
from ..spelling import option
from .cross_validation import out_of_fold
from .folds import Fold, all_held_out, folds_of
from .kernels import out_of_range
from .paths import mean_loss, row_losses
from .solving import solve_settled, with_class_weights

MAX_DRIFT = 0.5  # of a fold's scale from the final model's, in standard deviations of the latter's scores
MEASURED_ROWS = 500  # enough to find a kernel model's scale; scoring every row would cost as much as a fit


class Score(NamedTuple):
    """A held-out row's score, with the mean and deviation of its model's scores on the training rows."""

    value: float
    scale: Scaling


def solve_calibrated(estimator: Any, sample: Sample, classes: list[Any]) -> Fit:
    """The fit to all the rows, with the sigmoids that suit its fits to the folds."""
    settings = estimator._part()
    folds = folds_of(sample, settings.folds, settings.seed, list(map(str, classes)))
    fit = solve_settled(estimator, sample, classes)
    try:
        held, by_row = out_of_fold(
            partial(_held_out_scores, estimator, classes), sample, folds, settings.jobs
        )
    except RefclfError as error:
        advice = f"{error.advice} The model can be fitted without {option('calibrate', True)}."
        raise error.reworded(advice=advice.strip()) from None
    scales = [_scale_of(part, sample, members) for part, members in _parts(fit, sample)]

    def scores_of(place: int, members: list[int]) -> Vector:
        return _on_scale(scales[place], [by_row[i][place] for i in members])

    return _with_sigmoids(fit, *_weighted(estimator, sample, classes, held), scores_of, len(folds))


def calibrated_losses(
    estimator: Any, sample: Sample, classes: list[Any], folds: list[Fold], by_fold: list[Matrix]
) -> Vector:
    """Each fold's log loss, from its parts' scores, under the sigmoids that suit those of all the folds."""
    labels, weights = _weighted(estimator, sample, classes, all_held_out(folds))
    by_row, strategy = list(chain(*by_fold)), estimator._strategy(len(classes))
    blank = Fit(None, Evidence("", None, False, "", None, 0), strategy=strategy, classes=classes)  # no rule
    fit = _with_sigmoids(blank, labels, weights, lambda k, rows: [by_row[i][k] for i in rows], len(folds))
    losses = row_losses(fit, predict.joined_scores(fit, by_row), labels, LOG_LOSS)
    ends = list(accumulate(map(len, by_fold)))
    return [mean_loss(losses[start:end], weights[start:end]) for start, end in zip([0, *ends], ends)]


def _weighted(estimator: Any, sample: Sample, classes: list[Any], held: Portion) -> tuple[list[int], Vector]:
    """The labels of the held-out rows, and their weights with any class weights."""
    labels = [sample.labels[i] for i in held.rows]
    rows = sample._replace(labels=labels, weights=held.weights)
    return labels, with_class_weights(estimator, rows, classes).weights


def _with_sigmoids(
    fit: Fit, labels: list[int], weights: Vector, scores_of: Callable[[int, list[int]], Vector], folds: int
) -> Fit:
    """`scores_of` gives the scores of some of these rows in the part at a place."""
    sigmoids = []
    for place, (positive, members) in enumerate(_contestants(fit, labels)):
        sides = [int(labels[i] == positive) for i in members]
        sigmoids.append(_sigmoid(scores_of(place, members), sides, [weights[i] for i in members]))
    intercepts, slopes, optimalities = map(list, zip(*sigmoids))
    return with_calibration(fit, Calibration(folds, intercepts, slopes, max(optimalities)))


def _sigmoid(scores: Vector, sides: list[int], weights: Vector) -> tuple[float, float, float]:
    """The intercept, the slope, and the evidence that they are optimal."""
    (intercept, slope), state = platt.train(scores, sides, weights)
    if not all_finite([intercept, slope, *scores]):
        raise out_of_range()
    if not converged(state):
        problem = "No certified answer: Newton's method could not fit a sigmoid to the scores."
        advice = f"Use less extreme weights, or leave out {option('calibrate', True)}."
        raise ConvergenceError(problem, state, advice)
    return intercept, slope, state.optimality


def _contestants(fit: Fit, labels: list[int]) -> Iterator[tuple[int, list[int]]]:
    """For each fit between two classes: its positive class, and the rows that belong to its two sides."""
    for pair in contests(fit.strategy, len(fit.classes)):
        yield pair[1], [i for i, label in enumerate(labels) if None in pair or label in pair]


def _parts(fit: Fit, sample: Sample) -> Iterator[tuple[Fit, list[int]]]:
    return zip(leaves(fit), (members for _, members in _contestants(fit, sample.labels)))


def _held_out_scores(
    estimator: Any, classes: list[Any], training: Sample, held_out: Sample
) -> list[dict[int, Score]]:
    """For each held-out row, its score in each part that it belongs to, by the part's place."""
    fit, by_row = solve_settled(estimator, training, classes), [dict[int, Score]() for _ in held_out.labels]
    scales = [_scale_of(part, training, members) for part, members in _parts(fit, training)]
    for place, (part, members) in enumerate(_parts(fit, held_out)):
        for i, value in zip(members, _scores(part, held_out, members)):
            by_row[i][place] = Score(value, scales[place])
    return by_row


def _scores(part: Fit, sample: Sample, rows: Sequence[int]) -> Vector:
    return [z for (z,) in predict.scores(part, take_rows(sample.matrix, rows))]


def _scale_of(part: Fit, training: Sample, rows: list[int]) -> Scaling:
    """The mean and standard deviation of the scores. A deviation within the solvers' accuracy is 0."""
    if part.rule and part.rule.kernel:
        rows = sorted(rows[i] for i in Generator(0).shuffled(len(rows))[:MEASURED_ROWS])
    [(mean, deviation)] = moments([_scores(part, training, rows)], [training.weights[i] for i in rows])
    return Scaling(mean, deviation if deviation > CERTIFIED * abs(mean) else 0.0)


def _on_scale(final: Scaling, scores: list[Score]) -> Vector:
    """The folds' scores, on the scale of the final model, to whose scores the sigmoid will be applied.

    Usually they are on it already, and are left alone. But leaving out a few rows can change the length of
    the coefficients many times over: where the classes are nearly separable, or one is so rare that the
    coefficients are nearly 0. Then every fold is given the final model's mean and deviation.
    """
    if all(math.dist(scale, final) < MAX_DRIFT * final.spread for _, scale in scores):
        return [value for value, _ in scores]
    standard = [(value - centre) / spread if spread else 0.0 for value, (centre, spread) in scores]
    return [final.centre + final.spread * z for z in standard]
