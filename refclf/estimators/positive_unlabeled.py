"""Learning from positive and unlabelled rows, as an estimator."""

from functools import partial
from typing import Any, Optional

from ..errors import ConvergenceError, InputError, NoOptimumError
from ..fitted import predict
from ..fitted.details import LogisticDetails, PositiveOnlyDetails
from ..fitted.fit import MIN_LABEL_FREQUENCY, Fit
from ..fitted.sample import Portion, Sample
from ..learn.positive_unlabeled import Scored, full_std_error, intercept_shift, label_frequency
from ..numerics.sigmoid import sigmoid
from ..numerics.vectors import Vector
from ..spelling import option
from .base import Classifier
from .catalogue import FOLDS, REGRESSION
from .cross_validation import out_of_fold
from .folds import cases_of, folds_of
from .logistic import LogisticRegression
from .solving import solve_one


class PositiveUnlabeled(Classifier, model="pu"):
    """Elkan and Noto's method, for labels that mark only some of the positives.

    The later of the two labels marks a known positive, and the earlier one a row of unknown class.
    Predictions are of the true class: p(t=1|x) = min(1, h(x) / α), where h is logistic regression on the
    labels and α is the share of positives that are labelled. `intercept_` is that of the shifted boundary.
    """

    def _regression(self) -> LogisticRegression:
        """The estimator of h."""
        return LogisticRegression(**{name: getattr(self, name) for name in (*REGRESSION, *FOLDS)})

    def _tuned_by(self) -> Classifier:
        return self._regression()  # only h can be scored, since the true classes are unknown

    def _check_settings(self) -> None:
        super()._check_settings()
        self._regression()._check_settings()

    def _check_size(self, rows: int, width: int, classes: int) -> None:
        if classes != 2:
            raise InputError(
                "Only binary classification is supported. "
                f"Positive-only labels have two values, unlabelled and labelled, not {classes}."
            )
        self._regression()._check_size(rows, width, classes)

    def _depends_on_units(self) -> bool:
        return self._regression()._depends_on_units()

    def _strategy(self, classes: int) -> str:
        return ""

    def fit(self, X: Any, y: Any, sample_weight: Any = None, validation: Any = None) -> "PositiveUnlabeled":
        """As for any estimator. `validation` is a pair (X, y) of other rows on which to estimate α."""
        return self._fit(X, y, sample_weight, validation)

    def _solve(self, sample: Sample) -> Fit:
        h, validation, folds = solve_one(self._regression(), sample), sample.validation, None
        training = Scored(_scores(h, sample), sample.labels, sample.weights)
        if validation is None:
            labels = [sample.labels[i] for i in cases_of(sample).rows]
            if min(labels.count(0), labels.count(1)) < 2:
                advice = f"Give more, or {option('validation')}."
                raise InputError("Cross-fitting needs two labelled and two unlabelled rows.", advice)
            folds = min(int(self.folds), sum(labels))
            (rows, weights), scores = self._cross_fitted_scores(sample, folds)
            held = Scored(scores, [sample.labels[i] for i in rows], weights)
            training = held._replace(scores=[training.scores[i] for i in rows])  # row for row
        elif 1 in validation.labels:
            labels = validation.labels
            held = Scored(_scores(h, validation), labels, validation.weights)
        else:
            raise InputError(
                "The validation rows have no labelled positive, so they cannot show the label frequency."
            )
        frequency, error = label_frequency(list(map(sigmoid, held.scores)), held.labels, held.weights), None
        frequency = frequency._replace(labelled=sum(labels))  # in a table of counts, the cases
        if not frequency.alpha > MIN_LABEL_FREQUENCY:
            problem = "The model gives the held-out labelled rows no chance of a label."
            raise NoOptimumError(problem, f"Try {option('l2', 1)}.")
        # The error takes weights as counts of rows, which fractions cannot be, and the rows as independent.
        are_counts = not any(weight % 1.0 for weight in sample.weights + held.weights)
        if frequency.labelled > 1 and are_counts and not sample.clusters:
            error = full_std_error(training, held, cross_fitted=folds is not None)
        assert h.rule is not None and isinstance(h.details, LogisticDetails)
        logistic = h.details._replace(covariance_root=None)  # it leaves out the error of α, so it has no use
        return h._replace(
            rule=h.rule._replace(intercepts=[h.rule.intercepts[0] + intercept_shift(frequency.alpha)]),
            details=PositiveOnlyDetails(frequency._replace(std_error=error), folds, logistic),
        )

    def _cross_fitted_scores(self, sample: Sample, folds: int) -> tuple[Portion, Vector]:
        """Each row's score under a model that was fitted without its fold."""
        dealt = folds_of(sample, folds, self.seed)
        try:
            return out_of_fold(partial(_held_out_scores, self._regression()), sample, dealt, self.jobs)
        except (NoOptimumError, ConvergenceError) as error:
            raise error.reworded(f"Cross-fitting failed; {option('validation')} avoids it. ") from None

    @property
    def label_frequency_(self) -> float:
        """α: the estimated share of the true positives that are labelled."""
        return float(self._details()[0].frequency.alpha)

    @property
    def label_frequency_std_error_(self) -> Optional[float]:
        """Its standard error, which covers the fit of h. None from one row, or with fractional weights."""
        error: Optional[float] = self._details()[0].frequency.std_error
        return error


def _held_out_scores(regression: LogisticRegression, training: Sample, held_out: Sample) -> Vector:
    return _scores(solve_one(regression, training), held_out)


def _scores(fit: Fit, sample: Sample) -> Vector:
    return [z for (z,) in predict.scores(fit, sample.matrix)]
