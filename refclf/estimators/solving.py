"""Fit at settings that need no tuning: weight the classes, split them if need be, and solve."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import count
from typing import Any, Callable

from .. import limits
from ..data.cells import key
from ..errors import ConvergenceError, InputError, LimitError, NoOptimumError
from ..fitted.fit import Fit, combined, contests, is_sound
from ..fitted.sample import Sample
from ..fitted.tuning import TUNABLE
from ..learn import one_vs_one, one_vs_rest
from ..learn.inference import class_totals
from ..numerics.columns import stored_cells
from ..progress import working_on
from ..spelling import option
from ..text import listing, quote
from .inputs import clone
from .kernels import check_cells, gamma_for, out_of_range
from .settings import is_tuned


def tuned_settings(estimator: Any) -> dict[str, Any]:
    """Those that are a list or "cv"."""
    given = vars(estimator._part())
    return {name: given[name] for name in TUNABLE if is_tuned(given.get(name))}


def with_settings(estimator: Any, settings: Mapping[str, Any]) -> Any:
    """An unfitted copy with these settings. In a wrapper, they are the inner estimator's."""
    copy = clone(estimator)
    vars(copy._part()).update(settings)
    return copy


def solve_settled(estimator: Any, sample: Sample, classes: list[Any], room: int = 0) -> Fit:
    """Past two classes, each part keeps its restart until together they hold about `room` numbers."""
    part, strategy = estimator._part(), estimator._strategy(len(classes))
    sample = with_class_weights(estimator, sample, classes)
    fit = _solve_parts(part, strategy, sample, classes, room) if strategy else solve_one(estimator, sample)
    return fit._replace(kind=estimator._kind(), classes=classes, terms=sample.terms)


def solve_one(estimator: Any, sample: Sample) -> Fit:
    """One call of the estimator's own solver."""
    try:
        fit: Fit = estimator._solve(sample)
        classes = range(max(sample.labels) + 1)
        link = None if estimator._calibrates() else estimator._link()  # calibration adds it afterwards
        fit = fit._replace(link=link, kind=estimator._kind(), classes=classes, terms=sample.terms)
        if is_sound(fit):
            return fit
    except (OverflowError, ZeroDivisionError):
        pass
    raise out_of_range()


def _solve_parts(part: Any, strategy: str, sample: Sample, classes: list[Any], room: int) -> Fit:
    if getattr(part, "kernel", None) in ("poly", "rbf"):  # with one γ, the parts' scores can be compared
        part = with_settings(part, {"gamma": gamma_for(part, sample)})
    pairs = contests(strategy, len(classes))
    restarts, is_linear = list[Any](), getattr(part, "kernel", "linear") == "linear"

    def fit(place: int, rows: Sample) -> Fit:
        nonlocal room
        try:
            found = solve_one(part, rows._replace(restart=sample.restart and sample.restart[place]))
        except (NoOptimumError, ConvergenceError) as error:
            negative, positive = pairs[place]
            rival = "the rest" if negative is None else quote(str(classes[negative]))
            raise error.reworded(f"For {quote(str(classes[positive]))} against {rival}: ") from None
        room -= stored_cells(rows.matrix) if is_linear else rows.matrix.height**2
        restarts.append(found.restart if room > 0 else None)
        return found._replace(restart=None)

    return combined(strategy, each_part(strategy, sample, fit))._replace(restart=restarts)


def each_part(strategy: str, sample: Sample, work: Callable[[int, Sample], Fit]) -> list[Fit]:
    """`work` on the place and the rows of each fit between two classes."""
    train, noun = (one_vs_rest.train, "class") if strategy == "ovr" else (one_vs_one.train, "pair")
    places, total = count(), len(contests(strategy, max(sample.labels) + 1))

    def fit(members: Sequence[int], sides: list[int]) -> Fit:
        with working_on(f"{noun} {(place := next(places)) + 1}/{total}"):
            return work(place, sample.subset(members)._replace(labels=sides))

    return train(fit, range(sample.matrix.height), sample.labels)


def with_class_weights(estimator: Any, sample: Sample, classes: list[Any]) -> Sample:
    class_weight = getattr(estimator._part(), "class_weight", None)
    if class_weight is None:
        return sample
    if isinstance(class_weight, Mapping):
        factors = _class_factors(classes, class_weight)
        weights = [weight * factors[y] for y, weight in zip(sample.labels, sample.weights)]
    else:  # every class gets the same total, and the total of all is kept
        totals = class_totals(sample.labels, sample.weights)
        each = sum(totals) / len(totals)
        weights = [weight / totals[y] * each for y, weight in zip(sample.labels, sample.weights)]
    return sample._replace(weights=weights)


def _class_factors(classes: list[Any], class_weight: Mapping[Any, Any]) -> list[float]:
    """A class that is not named has 1. A label from a file is text, so the key 1 also names "+1" or "1.0"."""
    by_key, factors, unknown = {key(str(label)): label for label in classes}, {}, []
    for given, weight in class_weight.items():
        label = given if given in classes else by_key.get(key(str(given)))
        if label is None:
            unknown.append(str(given))
        else:
            factors[label] = float(weight)
    if unknown and len(factors) < len(classes):  # else it is a class that these rows happen to lack
        raise InputError(
            f"class_weight names {listing(unknown)}, which is not one of {listing([*map(str, classes)])}."
        )
    return [factors.get(label, 1.0) for label in classes]


def check_size(estimator: Any, labels: Sequence[int], width: int) -> None:
    """Refuse a job that is past a limit. This needs no rows, so it can come before they are encoded."""
    counts = sorted(Counter(labels).values())
    strategy = estimator._strategy(len(counts))
    if strategy == "ovo" and len(counts) > limits.ONE_VS_ONE_CLASSES:
        raise LimitError(
            f"One-vs-one fits every pair of classes, so its limit is {limits.ONE_VS_ONE_CLASSES} "
            f"classes, and here there are {len(counts):,}. Use {option('multiclass', 'ovr')}."
        )
    if getattr(estimator._part(), "kernel", "linear") != "linear":
        check_cells(len(labels), width)
    rows = sum(counts[-2:] if strategy == "ovo" else counts)
    try:
        estimator._part()._check_size(rows, width, 2 if strategy else len(counts))
    except LimitError as error:
        raise error.reworded("For the two largest classes: " if rows < len(labels) else "") from None
