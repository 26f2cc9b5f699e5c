"""Choose among the values of an estimator's settings by cross-validation."""

import math
from functools import partial
from itertools import product
from typing import Any, Union

from .. import limits
from ..errors import InputError, LimitError, RefclfError
from ..fitted.sample import Sample
from ..fitted.tuning import ACCURACY, LOG_LOSS, TUNABLE, Candidate, Tuning
from ..learn.cross_validation import Score, choose, score_of
from ..numerics.vectors import Vector
from ..spelling import option
from ..text import joined
from .calibration import calibrated_losses
from .cross_validation import Trial, cross_validate
from .folds import Fold, folds_of
from .grids import extended, grid_for
from .paths import Path, Settings, follow
from .solving import tuned_settings, with_class_weights

MAX_EXTENSIONS = 3

Grids = dict[str, Vector]  # each tuned setting's values, from the most regularised to the least
Results = dict[tuple[float, ...], Union[Score, RefclfError]]  # by a candidate's values


def tune(estimator: Any, sample: Sample, classes: list[Any]) -> Tuning:
    """Score every combination of the values on the same folds, and apply the one-standard-error rule.

    A "cv" grid grows while its last step still gains, and a lone one ends where its fits clearly overfit.
    """
    part, given = estimator._part(), tuned_settings(estimator)
    if "gamma" in given and part.kernel not in ("poly", "rbf"):
        advice = f"Leave it out, or use {option('kernel', 'rbf')}."
        raise InputError(f"This kernel does not use {option('gamma')}, so it cannot be tuned.", advice)
    folds = folds_of(sample, part.folds, part.seed, list(map(str, classes)))
    grids = _grids(estimator, with_class_weights(estimator, sample, classes))
    flexible = [name for name, values in given.items() if isinstance(values, str)]
    has_votes = len(classes) > 2 and estimator._strategy(len(classes)) == "ovo"
    has_link = estimator._calibrates() or (part._model == "logistic" and not has_votes)
    path = Path(estimator, [], classes, LOG_LOSS if has_link else ACCURACY, len(given) == len(flexible) == 1)
    results: Results = {}
    for _ in range(1 + MAX_EXTENSIONS):
        wanted = [values for values in product(*grids.values()) if values not in results]
        results |= _scored(path, [dict(zip(grids, values)) for values in wanted], sample, folds)
        tuning = _tuning(grids, results, len(folds), path.metric)
        growing = [name for name in flexible if tuning.is_still_gaining(name)]
        grids = grids | {name: extended(name, grids[name]) for name in growing}
        if not growing or wanted[-1] not in results or _count(grids) > limits.CANDIDATES:
            break
    return tuning


def _grids(estimator: Any, sample: Sample) -> Grids:
    grids = {}
    for name, given in tuned_settings(estimator).items():
        values = grid_for(name, estimator._part(), sample) if isinstance(given, str) else map(float, given)
        grids[name] = sorted(set(values), reverse=TUNABLE[name] > 0)
    if _count(grids) > limits.CANDIDATES:
        raise LimitError(
            f"Tuning takes at most {limits.CANDIDATES} candidates, and here there are {_count(grids):,}.",
            f"List fewer values of {joined(list(map(option, grids)))}.",
        )
    return grids


def _count(grids: Grids) -> int:
    return math.prod(map(len, grids.values()))


def _scored(path: Path, candidates: list[Settings], sample: Sample, folds: list[Fold]) -> Results:
    """The candidates of one path differ only in their first setting, and have the same kernel."""
    groups: dict[tuple[Any, ...], list[Settings]] = {}
    for settings in candidates:
        groups.setdefault((settings.get("gamma"), *list(settings.values())[1:]), []).append(settings)
    paths, results = [path._replace(candidates=group) for group in groups.values()], Results()
    trials = [Trial(partial(follow, each), sample) for each in paths]
    for place, by_fold in cross_validate(trials, folds, path.estimator._part().jobs):
        group = paths[place].candidates
        by_fold = [[found] * len(group) if isinstance(found, RefclfError) else found for found in by_fold]
        for settings, *found in zip(group, *by_fold):  # as far as every fold went
            results[tuple(settings.values())] = _score(path, found, sample, folds)
    return results


def _score(path: Path, by_fold: list[Any], sample: Sample, folds: list[Fold]) -> Union[Score, RefclfError]:
    if errors := [found for found in by_fold if isinstance(found, RefclfError)]:
        return errors[0]
    if not path.estimator._calibrates():
        return score_of(by_fold)
    try:
        return score_of(calibrated_losses(path.estimator, sample, path.classes, folds, by_fold))
    except RefclfError as error:
        return error


def _tuning(grids: Grids, results: Results, folds: int, metric: str) -> Tuning:
    found = [(dict(zip(grids, key)), results[key]) for key in product(*grids.values()) if key in results]
    scored = [(settings, score) for settings, score in found if isinstance(score, Score)]
    if not scored:
        settings, error = found[0]
        assert isinstance(error, RefclfError)
        named = " and ".join(option(name, value) for name, value in settings.items())
        raise error.reworded(f"No candidate could be fitted on every fold. With {named}: ")
    chosen, _ = scored[choose([score for _, score in scored])]
    return Tuning(folds, metric, [_candidate(*result, metric) for result in found], chosen)


def _candidate(settings: Settings, result: Union[Score, RefclfError], metric: str) -> Candidate:
    if isinstance(result, RefclfError):
        return Candidate(settings, None, None, result.problem)
    score = result.mean if metric == LOG_LOSS else 1.0 - result.mean
    return Candidate(settings, score, result.std_error, None)
