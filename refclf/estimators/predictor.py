"""What a fitted classifier can do: score and predict rows, and report on its fit."""

import math
from collections.abc import Iterator
from typing import Any, Optional

from ..errors import InputError, NotFittedError
from ..learn.multiclass import class_pairs, vote
from ..numerics.matrices import Matrix
from ..numerics.sigmoid import log_sum_exp, softplus
from ..numerics.vectors import Vector, argmax, dot
from ..text import as_text, distinct_terms
from . import inputs
from .description import Legend, Remarks, describe
from .fitted import Evidence, Rule, Step, apply_rule, is_sound


class Predictor:
    """The methods and attributes of every fitted estimator. Results are lists, or arrays if X is an array."""

    scoring_note = ""  # what to beware of when its predictions are compared with the training labels
    log_odds = False  # whether a score is the log of the odds

    classes_: Any
    """The labels in sorted order. Of two, the second is positive."""
    n_features_in_: int
    """The number of columns."""
    history_: list[Step]
    """The solver's steps."""
    parts_: list[Any]
    """The two-class fits of one-vs-rest or one-vs-one; else empty."""
    settings_: dict[str, Any]  # as they were at the fit
    strategy_: str  # "ovr" or "ovo" where there are parts
    rule_: Optional[Rule]  # None where there are parts
    evidence_: Evidence
    details_: Any

    def contests(self) -> list[tuple[Optional[int], int]]:
        """The negative and the positive class of each part. None is all the rest."""
        count = len(self.classes_)
        return [(None, k) for k in range(count)] if self.strategy_ == "ovr" else [*class_pairs(count)]

    def is_sound(self) -> bool:
        """Whether the fitted state has the right shape and is finite."""
        if self.strategy_:
            return len(self.parts_) == len(self.contests()) and all(part.is_sound() for part in self.parts_)
        return self.rule_ is not None and is_sound(self.rule_, self.n_features_in_, len(self.classes_))

    # Predicting, from checked rows

    def scores(self, rows: Matrix) -> Matrix:
        """For each row, one score if there are two classes, and else one for each class."""
        if self.rule_ is not None:
            return apply_rule(self.rule_, rows)
        scores: Matrix = []
        for start in range(0, len(rows), 100):  # in blocks, since there can be thousands of parts
            columns = [[score for (score,) in part.scores(rows[start : start + 100])] for part in self.parts_]
            scores += map(self._combine, map(list, zip(*columns)))
        return scores

    def fitted_classes(self, sample: inputs.Sample) -> list[int]:
        """The predictions for the rows that it was fitted to."""
        return list(map(winner, self.scores(sample.rows)))

    def _combine(self, decisions: Vector) -> Vector:
        is_vote = self.strategy_ == "ovo" and len(decisions) > 1
        return vote(decisions, len(self.classes_)) if is_vote else decisions

    def has_probabilities(self) -> bool:
        return self.log_odds

    def log_probabilities(self, scores: Vector) -> Vector:
        """log p for each class, from one row's scores. It stays finite where p itself would round to 0."""
        if len(scores) == 1:
            return [-softplus(scores[0]), -softplus(-scores[0])]
        if self.strategy_ == "ovr":  # each class has its own sigmoid, and they are rescaled to sum to 1
            scores = [-softplus(-z) for z in scores]
        top = max(scores)
        shifted = [z - top for z in scores]
        total = log_sum_exp(shifted)
        return [z - total for z in shifted]

    def probabilities(self, scores: Vector) -> Vector:
        """p for each class. If rounding makes a tie that the scores lack, the last digit breaks it."""
        p, best = list(map(math.exp, self.log_probabilities(scores))), winner(scores)
        if argmax(p) != best:
            p[best] = math.nextafter(max(p), 1.0)
        return p

    # Predicting, from the caller's rows

    def _checked_scores(self, X: Any) -> Matrix:
        self.check_fitted()
        inputs.check_names(X, getattr(self, "feature_names_in_", []))
        scores = self.scores(inputs.checked_rows(X, self.n_features_in_))
        for i, row in enumerate(scores):
            if not all(map(math.isfinite, row)):
                raise InputError(f"Row {i} of X is so large that its score overflows. Check its values.")
        return scores

    def decision_function(self, X: Any) -> Any:
        """With two classes, each row's score, above 0 for the second class. With more, a score for each."""
        return inputs.like(X, [row if len(row) > 1 else row[0] for row in self._checked_scores(X)])

    def predict(self, X: Any) -> Any:
        """Each row's label: the class with the largest score, and the first if several tie."""
        return inputs.like(X, list(self._predicted(X)))

    def _predicted(self, X: Any) -> Iterator[Any]:
        scores, classes = self._checked_scores(X), inputs.as_list(self.classes_, "classes_", "a list")
        return (classes[winner(row)] for row in scores)

    @property
    def predict_proba(self) -> Any:
        """`predict_proba(X)`: each row's probability of each class. Only a model that has them has this."""
        if not self.has_probabilities():
            raise AttributeError(f"{self!r} gives no probabilities. Use decision_function for its scores.")

        def predict_proba(X: Any) -> Any:
            return inputs.like(X, list(map(self.probabilities, self._checked_scores(X))))

        return predict_proba

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """The accuracy: the share of the rows, by weight, that are predicted right."""
        predicted = list(self._predicted(X))
        if not predicted:
            raise InputError("X has no rows to score.")
        labels = inputs.checked_labels(y, len(predicted))
        weights = inputs.checked_weights(sample_weight, len(predicted))
        return dot(weights, [1.0 if a == b else 0.0 for a, b in zip(predicted, labels)]) / sum(weights)

    # Reading the fit

    def check_fitted(self) -> None:
        if not hasattr(self, "evidence_"):
            raise NotFittedError(f"This {type(self).__name__} is not fitted yet. Call fit(X, y) first.")

    def fits(self) -> list["Predictor"]:
        """The estimators that solved something: the parts, or else this one."""
        self.check_fitted()
        return [fit for part in self.parts_ for fit in part.fits()] or [self]

    def _rules(self) -> list[Rule]:
        return [fit.rule_ for fit in self.fits() if fit.rule_ is not None]

    @property
    def coef_(self) -> Matrix:
        """The weights w: one row for two classes, else one for each class or, in one-vs-one, each pair."""
        if not self._rules() or any(rule.kernel for rule in self._rules()):
            raise AttributeError(
                "Only refclf's linear models have coef_. Under a kernel, w cannot be written out."
            )
        return [list(w) for rule in self._rules() for w in rule.weights]

    @property
    def intercept_(self) -> Vector:
        """The bias b that goes with each row of `coef_`."""
        return [b for rule in self._rules() for b in rule.intercepts]

    def _evidence(self) -> Evidence:
        self.check_fitted()
        return self.evidence_

    @property
    def objective_(self) -> Optional[float]:
        """The value of the objective, summed over any parts."""
        return self._evidence().objective

    @property
    def converged_(self) -> bool:
        """Whether the optimum is certified or, for a perceptron, whether it made a clean pass."""
        return self._evidence().converged

    @property
    def optimality_(self) -> Optional[float]:
        """The certificate: a measure free of units that is 0 at the optimum."""
        return self._evidence().optimality

    @property
    def n_iter_(self) -> int:
        """The solver's steps, or a perceptron's epochs."""
        return self._evidence().iterations

    def remarks(self, legend: Legend) -> Remarks:
        """What a summary should say about one fit of this kind."""
        return Remarks(type(self).__name__)

    def summary(self) -> str:
        """The coefficients and the evidence of convergence, as text."""
        self.check_fitted()
        terms = getattr(self, "feature_names_in_", inputs.default_terms(self.n_features_in_))
        title, blocks = describe(self, Legend(distinct_terms(terms), list(map(str, self.classes_))))
        return as_text([title, *blocks])


def winner(scores: Vector) -> int:
    """The class that one row's scores predict. A lone score of exactly 0 goes to the first class."""
    return argmax(scores) if len(scores) > 1 else int(scores[0] > 0.0)
