"""One-vs-rest and one-vs-one round any estimator for two classes, refclf's own or not."""

import math
from typing import Any, Optional

from ..fitted.details import ForeignDetails
from ..fitted.fit import LOGISTIC, Evidence, Fit, Kind
from ..fitted.sample import Sample
from ..numerics.matrices import Matrix
from ..numerics.vectors import Vector
from .base import Classifier
from .inputs import clone
from .kernels import written_out
from .settings import Values, require

ESTIMATOR = Values("an estimator, such as SVM()", lambda x: hasattr(x, "fit") and not isinstance(x, type))


class Foreign(Classifier):
    """Another library's estimator, seen through its public methods. Nothing is claimed about its optimum."""

    def _solve(self, sample: Sample) -> Fit:
        estimator, is_weighted = clone(self.estimator), any(weight != 1.0 for weight in sample.weights)
        rows = written_out(sample, "Another library's estimator")
        estimator.fit(rows, sample.labels, **({"sample_weight": sample.weights} if is_weighted else {}))
        evidence = Evidence(type(estimator).__name__, None, False, "", None, 0)
        return Fit(None, evidence, ForeignDetails(estimator, foreign_scores))

    def _link(self) -> Optional[str]:
        return LOGISTIC if hasattr(self.estimator, "predict_proba") else None

    def _kind(self) -> Kind:
        return Kind(type(self.estimator).__name__, {})


def foreign_scores(estimator: Any, rows: Matrix) -> Vector:
    if hasattr(estimator, "predict_proba"):
        tiny = math.ulp(0.0)
        return [math.log(p1 + tiny) - math.log(p0 + tiny) for p0, p1 in estimator.predict_proba(rows)]
    if hasattr(estimator, "decision_function"):
        return list(map(float, estimator.decision_function(rows)))
    return [2.0 * float(label) - 1.0 for label in estimator.predict(rows)]


class Wrapper(Classifier):
    def __init__(self, estimator: Any) -> None:
        self.estimator = estimator

    def _check_settings(self) -> None:
        require("estimator", self.estimator, ESTIMATOR)
        self._part()._check_settings()

    def _depends_on_units(self) -> bool:
        return self._part()._depends_on_units()

    def _strategy(self, classes: int) -> str:
        return "ovo" if classes == 2 else self._usual_strategy  # two classes are one pair

    def _part(self) -> Classifier:
        inner = self.estimator
        return inner._part() if isinstance(inner, Classifier) else Foreign(estimator=inner)

    def _tuned_by(self) -> Classifier:
        return type(self)(self._part()._tuned_by())

    def _link(self) -> Optional[str]:
        return LOGISTIC if self._part()._link() == LOGISTIC else None


class OneVsRest(Wrapper, model="one-vs-rest"):
    """Fit each class against all the others, as `multiclass="ovr"` does. The largest score wins.

    Where the estimator's scores are log odds, or it has `calibrate=True`, the probabilities are their
    sigmoids, rescaled to sum to 1.

    Args:
        estimator: Any estimator for two classes. It is copied, and the fitted copies are in `parts_`.
    """


class OneVsOne(Wrapper, model="one-vs-one"):
    """Fit every pair of classes, as `multiclass="ovo"` does. The most votes win.

    A class's score is its votes, plus its summed decisions squashed into (−⅓, ⅓). If the estimator has
    `calibrate=True`, the pairs' probabilities are coupled instead, and a class's score is log p.

    Args:
        estimator: Any estimator for two classes. It is copied, and the fitted copies are in `parts_`.
    """

    _usual_strategy = "ovo"
