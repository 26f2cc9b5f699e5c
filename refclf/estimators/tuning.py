"""Choose among the listed values of an estimator's settings by cross-validation."""

import math
from functools import partial
from itertools import product
from typing import Any, Union

from .. import limits
from ..errors import InputError, LimitError, RefclfError
from ..fitted import predict
from ..fitted.fit import Fit
from ..fitted.sample import Sample
from ..fitted.tuning import ACCURACY, LOG_LOSS, TUNABLE, Candidate, Tuning
from ..learn.cross_validation import Score, choose, score_of
from ..numerics.vectors import Vector, dot
from ..spelling import option
from ..text import joined
from .cross_validation import Trial, cross_validate, failure, splits_of
from .grids import grid_for
from .kernels import out_of_range
from .solving import solve_settled, tuned_settings, with_class_weights, with_settings

Settings = dict[str, float]
Loss = Union[float, RefclfError]


def tune(estimator: Any, sample: Sample, classes: list[Any]) -> Tuning:
    """Score every combination of the values on the same folds, and apply the one-standard-error rule."""
    part = estimator._part()
    if "gamma" in tuned_settings(estimator) and part.kernel not in ("poly", "rbf"):
        advice = f"Leave it out, or use {option('kernel', 'rbf')}."
        raise InputError(f"This kernel does not use {option('gamma')}, so it cannot be tuned.", advice)
    splits = splits_of(sample.labels, part.folds, part.seed, list(map(str, classes)))
    grids = _grids(estimator, with_class_weights(estimator, sample, classes))
    has_votes = len(classes) > 2 and estimator._strategy(len(classes)) == "ovo"
    metric = LOG_LOSS if part._model == "logistic" and not has_votes else ACCURACY
    # The first setting varies along a path, on which each fit starts from the one before.
    (first, values), *others = grids.items()
    paths = [
        [dict(zip(grids, (value, *fixed))) for value in values]
        for fixed in product(*(grid for _, grid in others))
    ]
    if first == "gamma":  # a restart is only for the same kernel
        paths = [[settings] for path in paths for settings in path]
    trials = [Trial(partial(_losses_along, estimator, path, classes, metric), sample) for path in paths]
    found: dict[tuple[float, ...], Union[Score, RefclfError]] = {}
    for place, by_fold in cross_validate(trials, splits, part.jobs):
        for m, settings in enumerate(paths[place]):
            losses: list[Any] = [fold if isinstance(fold, RefclfError) else fold[m] for fold in by_fold]
            errors = [loss for loss in losses if isinstance(loss, RefclfError)]
            found[tuple(settings.values())] = errors[0] if errors else score_of(losses)
    results = [(dict(zip(grids, values)), found[values]) for values in product(*grids.values())]
    scored = [(settings, score) for settings, score in results if isinstance(score, Score)]
    if not scored:
        settings, error = results[0]
        assert isinstance(error, RefclfError)
        named = " and ".join(option(name, value) for name, value in settings.items())
        raise error.reworded(f"No candidate could be fitted on every fold. With {named}: ")
    chosen, _ = scored[choose([score for _, score in scored])]
    return Tuning(len(splits), metric, [_candidate(*result, metric) for result in results], chosen)


def _grids(estimator: Any, sample: Sample) -> dict[str, Vector]:
    """The values of each tuned setting, from the most regularised to the least."""
    grids = {}
    for name, given in tuned_settings(estimator).items():
        values = grid_for(name, estimator._part(), sample) if isinstance(given, str) else map(float, given)
        grids[name] = sorted(set(values), reverse=TUNABLE[name] > 0)
    if (count := math.prod(map(len, grids.values()))) > limits.CANDIDATES:
        raise LimitError(
            f"Tuning takes at most {limits.CANDIDATES} candidates, and here there are {count:,}.",
            f"List fewer values of {joined(list(map(option, grids)))}.",
        )
    return grids


def _losses_along(
    estimator: Any, path: list[Settings], classes: list[Any], metric: str, training: Sample, held_out: Sample
) -> list[Loss]:
    held_out, losses = with_class_weights(estimator, held_out, classes), list[Loss]()
    for settings in path:
        try:
            fit = solve_settled(with_settings(estimator, settings), training, classes, limits.CELLS)
            training = training._replace(restart=fit.restart)
            losses.append(_mean_loss(fit, held_out, metric))
        except RefclfError as error:
            losses.append(failure(error))
    return losses


def _mean_loss(fit: Fit, sample: Sample, metric: str) -> float:
    """The log loss, or the share of mistakes."""
    scored = zip(predict.scores(fit, sample.matrix), sample.labels)
    if metric == LOG_LOSS:
        losses = [-predict.log_probabilities(fit, z)[label] for z, label in scored]
    else:
        losses = [float(predict.winner(z) != label) for z, label in scored]
    if not math.isfinite(mean := dot(sample.weights, losses) / sum(sample.weights)):
        raise out_of_range()
    return mean


def _candidate(settings: Settings, result: Union[Score, RefclfError], metric: str) -> Candidate:
    if isinstance(result, RefclfError):
        return Candidate(settings, None, None, result.problem)
    score = result.mean if metric == LOG_LOSS else 1.0 - result.mean
    return Candidate(settings, score, result.std_error, None)
