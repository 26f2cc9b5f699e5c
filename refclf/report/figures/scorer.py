"""A classifier as the figures see it, whether it is an estimator, another library's, or a plain function."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, Optional

from ...errors import InputError
from ...fitted import predict
from ...fitted.details import SVMDetails
from ...fitted.fit import Fit, leaves
from ...numerics.columns import from_rows
from ...numerics.matrices import Matrix
from ...numerics.vectors import Vector
from ...text import counted
from .inputs import sorted_classes


class Scorer(NamedTuple):
    classes: list[Any]
    scores: Callable[[Sequence[Sequence[float]]], Matrix]  # a row has one for two classes, else one a class
    probabilities: Optional[Callable[[Vector], Vector]] = None  # from one row's scores
    support: Optional[list[int]] = None  # the support vectors of a two-class SVM, among its training rows
    work: int = 1  # for one row, counted in kernel values
    threshold: Optional[float] = None  # the probability above which a row is positive, if it is not ½
    cut: float = 0.0  # the score at that probability
    sigmoid: tuple[float, float] = (0.0, 1.0)  # the a and b of a score that is a + b × the SVM's own


def scorer_of(classifier: Any, labels: Sequence[Any], width: int, X: Any = None) -> Scorer:
    """A function takes a row's numbers as its arguments, and its classes are the sorted labels."""
    if fit := fit_of(classifier):
        if len(fit.terms) != width:
            raise InputError(
                f"This figure shows {counted(width, 'column')}, but the estimator was fitted to "
                f"{len(fit.terms):,}. Fit it to the columns that you want to draw."
            )
        return fit_scorer(fit)
    is_estimator = hasattr(classifier, "decision_function")
    if not (hasattr(classifier, "classes_") if is_estimator else callable(classifier)):
        raise InputError("Give a fitted estimator with decision_function, or a function that gives scores.")
    classes = list(classifier.classes_) if is_estimator else sorted_classes(labels)

    def decide(rows: Sequence[Sequence[float]]) -> Any:
        if not is_estimator:
            return [classifier(*row) for row in rows]
        # An estimator that was fitted to a pandas frame expects its column names again.
        return classifier.decision_function(type(X)(rows, columns=X.columns) if hasattr(X, "iloc") else rows)

    def scores(rows: Sequence[Sequence[float]]) -> Matrix:
        found = [list(map(float, z)) if isinstance(z, Iterable) else [float(z)] for z in decide(rows)]
        if len(classes) == 2:
            found = [[z[1] - z[0]] if len(z) == 2 else z for z in found]
        if len(classes) < 2 or any(len(z) != (1 if len(classes) == 2 else len(classes)) for z in found):
            raise InputError(
                f"The scores do not suit {len(classes):,} as the number of classes. "
                "Give one score for two classes, or a score for each class."
            )
        return found

    return Scorer(classes, scores)


def fit_of(classifier: Any) -> Optional[Fit]:
    """The fit of one of refclf's estimators, which must have one; None for anything else."""
    return classifier.fit_ if hasattr(type(classifier), "fit_") else None


def fit_scorer(fit: Fit) -> Scorer:
    parts = leaves(fit)
    details = parts[0].details
    a, b = (fit.calibration.intercepts[0], fit.calibration.slopes[0]) if fit.calibration else (0.0, 1.0)
    # A separate dot product costs about as much as four kernel values, and a separate part ten.
    work = sum(10 + (len(part.rule.basis) + 4 * len(part.rule.weights) if part.rule else 0) for part in parts)
    return Scorer(
        list(fit.classes),
        lambda rows: predict.scores(fit, from_rows(list(rows), len(fit.terms))),
        (lambda z: predict.probabilities(fit, z)) if fit.link else None,
        details.support if len(parts) == 1 and b and isinstance(details, SVMDetails) else None,
        work,
        fit.threshold,
        predict.cut(fit, fit.threshold),
        (a, b),
    )
