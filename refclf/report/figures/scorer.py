"""A classifier as the figures see it, whether it is an estimator, another library's, or a plain function."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, Optional

from ...errors import InputError
from ...estimators.base import Classifier
from ...estimators.svm import SVM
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


def scorer_of(classifier: Any, labels: Sequence[Any], width: int, X: Any = None) -> Scorer:
    """A function takes a row's numbers as its arguments, and its classes are the sorted labels."""
    if isinstance(classifier, Classifier):
        classifier.check_fitted()
        if classifier.n_features_in_ != width:
            raise InputError(
                f"This figure shows {counted(width, 'column')}, but the estimator was fitted to "
                f"{classifier.n_features_in_:,}. Fit it to the columns that you want to draw."
            )
        return estimator_scorer(classifier)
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


def estimator_scorer(estimator: Classifier) -> Scorer:
    fits = estimator.fits()
    is_margin = len(estimator.classes_) == 2 and isinstance(fits[0], SVM)
    # A separate dot product costs about as much as four kernel values, and a separate part ten.
    work = sum(10 + (len(fit.rule_.basis) + 4 * len(fit.rule_.weights) if fit.rule_ else 0) for fit in fits)
    return Scorer(
        list(estimator.classes_),
        lambda rows: estimator.scores(list(map(list, rows))),
        estimator.probabilities if estimator.has_probabilities() else None,
        fits[0].details_.support if is_margin else None,
        work,
    )
