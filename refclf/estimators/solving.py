"""The one route from checked rows to a `Fit`: weight the classes, split them if need be, and solve."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from .. import limits
from ..data.cells import key
from ..errors import ConvergenceError, InputError, LimitError, NoOptimumError
from ..fitted.fit import Fit, combined, contests, is_sound
from ..fitted.sample import Legend, Sample
from ..learn import one_vs_one, one_vs_rest
from ..learn.inference import class_totals
from ..progress import PART
from ..spelling import option
from ..text import listing, quote
from .inputs import clone
from .kernels import check_cells, gamma_for, out_of_range


def solve(estimator: Any, sample: Sample, classes: list[Any], legend: Legend) -> Fit:
    """Fit, and leave the estimator as it was. An error names its cause in the legend's terms."""
    estimator._check_settings()
    check_size(estimator, sample.labels, len(sample.terms))
    part, strategy = estimator._part(), estimator._strategy(len(classes))
    sample = _with_class_weights(sample, classes, getattr(part, "class_weight", None))
    try:
        fit = _solve_parts(part, strategy, sample, legend) if strategy else solve_one(estimator, sample)
    except ConvergenceError as error:
        from ..report.diagnosis import diagnosed

        raise diagnosed(error, sample, legend) from None
    return fit._replace(kind=estimator._kind(), classes=classes, terms=sample.terms)


def solve_one(estimator: Any, sample: Sample) -> Fit:
    """One call of the estimator's own solver."""
    try:
        fit: Fit = estimator._solve(sample)
        classes = range(max(sample.labels) + 1)
        fit = fit._replace(
            link=estimator._link(), kind=estimator._kind(), classes=classes, terms=sample.terms
        )
        if is_sound(fit):
            return fit
    except (OverflowError, ZeroDivisionError):
        pass
    raise out_of_range()


def _solve_parts(part: Any, strategy: str, sample: Sample, legend: Legend) -> Fit:
    if getattr(part, "kernel", None) in ("poly", "rbf"):  # with one γ, the parts' scores can be compared
        part = clone(part)
        part.gamma = gamma_for(part, sample)
    pairs = contests(strategy, len(legend.classes))
    numbered = enumerate(pairs, 1)

    def fit(members: Sequence[int], sides: list[int]) -> Fit:
        number, (negative, positive) = next(numbered)
        token = PART.set(f"{'class' if negative is None else 'pair'} {number}/{len(pairs)}")
        try:
            return solve_one(part, sample.subset(members)._replace(labels=sides))
        except (NoOptimumError, ConvergenceError) as error:
            rival = "the rest" if negative is None else quote(legend.classes[negative])
            raise error.reworded(f"For {quote(legend.classes[positive])} against {rival}: ") from None
        finally:
            PART.reset(token)

    train = one_vs_rest.train if strategy == "ovr" else one_vs_one.train
    return combined(strategy, train(fit, range(sample.matrix.height), sample.labels))


def _with_class_weights(sample: Sample, classes: list[Any], class_weight: Any) -> Sample:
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
