"""One-vs-rest and one-vs-one round any estimator for two classes, refclf's own or not."""

import math
from typing import Any, Optional

from ..numerics.matrices import Matrix
from .base import Classifier
from .description import Legend, Remarks
from .fitted import Evidence
from .inputs import Sample
from .settings import clone, require


class Foreign(Classifier):
    """Another library's estimator, seen through its public methods. Nothing is claimed about its optimum."""

    def __init__(self, estimator: Any) -> None:
        self.estimator = estimator

    @property
    def log_odds(self) -> bool:  # type: ignore[override]
        return hasattr(self.estimator, "predict_proba")

    def _solve(self, sample: Sample) -> None:
        is_weighted = any(weight != 1.0 for weight in sample.weights)
        options = {"sample_weight": sample.weights} if is_weighted else {}
        self.estimator.fit(sample.rows, sample.labels, **options)
        self.evidence_ = Evidence(type(self.estimator).__name__, None, False, "", None, 0)

    def is_sound(self) -> bool:
        return True

    def scores(self, rows: Matrix) -> Matrix:
        if self.log_odds:
            tiny, pairs = math.ulp(0.0), self.estimator.predict_proba(rows)
            return [[math.log(p1 + tiny) - math.log(p0 + tiny)] for p0, p1 in pairs]
        if hasattr(self.estimator, "decision_function"):
            return [[float(score)] for score in self.estimator.decision_function(rows)]
        return [[2.0 * float(label) - 1.0] for label in self.estimator.predict(rows)]

    def remarks(self, legend: Legend) -> Remarks:
        return Remarks(type(self.estimator).__name__)


class Wrapper(Classifier):
    def __init__(self, estimator: Any) -> None:
        self.estimator = estimator

    @property
    def log_odds(self) -> bool:  # type: ignore[override]
        return self.new_part().log_odds

    def _check_settings(self) -> None:
        is_estimator = hasattr(self.estimator, "fit") and not isinstance(self.estimator, type)
        require(is_estimator, "estimator", self.estimator, "an estimator, such as SVM()")
        self.new_part().check_settings()

    def depends_on_units(self) -> bool:
        return self.new_part().depends_on_units()

    def _strategy(self, classes: int) -> str:
        return "ovo" if classes == 2 else self.usual_strategy  # two classes are one pair

    def new_part(self, sample: Optional[Sample] = None) -> Classifier:
        part = clone(self.estimator)
        return part if isinstance(part, Classifier) else Foreign(part)


class OneVsRest(Wrapper):
    """Fit each class against all the others. The largest score wins.

    Where the estimator's scores are log odds, the probabilities are their sigmoids, rescaled to sum to 1.

    Args:
        estimator: Any estimator for two classes. It is copied, and the fitted copies are in `parts_`.
    """

    usual_strategy = "ovr"


class OneVsOne(Wrapper):
    """Fit every pair of classes. The most votes win.

    A class's score is its votes, plus its summed decisions squashed into (−⅓, ⅓).

    Args:
        estimator: Any estimator for two classes. It is copied, and the fitted copies are in `parts_`.
    """

    usual_strategy = "ovo"
