"""Judge candidates on one fold, from the most regularised on. Each fit starts from the one before."""

import math
from typing import Any, NamedTuple

from .. import limits
from ..errors import RefclfError
from ..fitted import predict
from ..fitted.fit import Fit
from ..fitted.sample import Sample
from ..fitted.tuning import LOG_LOSS
from ..learn.scaling import moments
from ..numerics.matrices import Matrix
from ..numerics.vectors import Vector, dot, subtract
from .cross_validation import failure
from .kernels import out_of_range
from .solving import solve_settled, with_class_weights, with_settings

# A candidate overfits if its loss is above the fold's best by this share, and by so many standard errors.
OVERFIT_SHARE, OVERFIT_ERRORS = 0.03, 3.0

Settings = dict[str, float]


class Path(NamedTuple):
    estimator: Any
    candidates: list[Settings]
    classes: list[Any]
    metric: str
    may_stop: bool  # once a candidate overfits, since the rest are the slowest and would be worse still


def follow(path: Path, training: Sample, held_out: Sample) -> list[Any]:
    """For each candidate its mean loss, or an error.

    One that is to be calibrated gives its parts' scores instead, since its sigmoids need those of every fold.
    """
    held_out = with_class_weights(path.estimator, held_out, path.classes)
    results, best, least = list[Any](), Vector(), math.inf
    for settings in path.candidates:
        try:
            fit = solve_settled(with_settings(path.estimator, settings), training, path.classes, limits.CELLS)
            training = training._replace(restart=fit.restart)
            if path.estimator._calibrates():
                results.append(list(predict.part_scores(fit, held_out.matrix)))
                continue
            losses = row_losses(fit, predict.scores(fit, held_out.matrix), held_out.labels, path.metric)
            results.append(mean := mean_loss(losses, held_out.weights))
        except RefclfError as error:
            results.append(failure(error))
            continue
        if mean < least:
            best, least = losses, mean
        elif path.may_stop and mean > (1.0 + OVERFIT_SHARE) * least:
            [(rise, deviation)] = moments([subtract(losses, best)], held_out.weights)
            if rise > OVERFIT_ERRORS * deviation / math.sqrt(len(losses)):
                break
    return results


def row_losses(fit: Fit, scores: Matrix, labels: list[int], metric: str) -> Vector:
    """Each row's log loss, or else 1 for a mistake."""
    if metric == LOG_LOSS:
        return [-predict.log_probabilities(fit, z)[label] for z, label in zip(scores, labels)]
    return [float(predict.winner(z) != label) for z, label in zip(scores, labels)]


def mean_loss(losses: Vector, weights: Vector) -> float:
    if not math.isfinite(mean := dot(weights, losses) / sum(weights)):
        raise out_of_range()
    return mean
