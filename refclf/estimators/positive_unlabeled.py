"""Learning from positive and unlabelled rows, as an estimator."""

import math
from typing import Any, NamedTuple, Optional, Union

from ..errors import ConvergenceError, InputError, NoOptimumError
from ..learn.folds import stratified_folds
from ..learn.positive_unlabeled import (
    LabelFrequency,
    Scored,
    full_std_error,
    intercept_shift,
    label_frequency,
)
from ..numerics.generator import Generator
from ..numerics.sigmoid import sigmoid, softplus
from ..numerics.vectors import Vector
from ..text import counted, number
from . import logistic_details
from .description import Legend, Remarks
from .inputs import Sample
from .kernel_classifier import KernelClassifier
from .logistic import LogisticRegression
from .logistic_details import WAYS_OUT
from .settings import check_whole

ASSUMPTIONS = (
    "The label frequency assumes that every true positive is labelled with the same probability, that "
    "p(t=1|x) is 0 or 1, and that the model fits. Where the classes overlap it comes out too small, and the "
    "probabilities too large."
)


class Details(NamedTuple):
    frequency: LabelFrequency  # with the full standard error
    folds: Optional[int]  # of the cross-fitting; None if there were validation rows
    logistic: logistic_details.Details


class PositiveUnlabeled(KernelClassifier):
    """Elkan and Noto's method, for labels that mark only some of the positives.

    The later of the two labels marks a known positive, and the earlier one a row of unknown class.
    Predictions are of the true class: p(t=1|x) = min(1, h(x) / α), where h is logistic regression on the
    labels and α is the share of positives that are labelled. `intercept_` is that of the shifted boundary.

    Args:
        folds: Of the stratified cross-fitting that estimates α when `fit` is given no validation rows.
        seed: Of the folds.
        l2: As in `LogisticRegression`, as are the rest.
        solver: The optimiser.
        firth: Use Firth's estimate.
        kernel: The kernel.
        gamma: Its γ.
        kernel_degree: Its degree.
        coef0: Its constant.
    """

    Details = Details
    takes_validation = True
    scoring_note = (
        "Accuracy is against the observed labels, so every unlabelled positive that the model finds counts "
        "as a mistake. If a column has the true classes, score on it with evaluate --target."
    )

    def __init__(
        self,
        *,
        folds: int = 5,
        seed: int = 0,
        l2: Union[float, str] = "auto",
        solver: str = "auto",
        firth: bool = False,
        kernel: Any = "linear",
        gamma: Optional[float] = None,
        kernel_degree: int = 3,
        coef0: float = 1.0,
    ) -> None:
        self.folds, self.seed = folds, seed
        self.l2, self.solver, self.firth = l2, solver, firth
        self.kernel, self.gamma, self.kernel_degree, self.coef0 = kernel, gamma, kernel_degree, coef0

    def _naive(self) -> LogisticRegression:
        """The model of the observed label."""
        params = self.get_params()
        return LogisticRegression(**{name: params[name] for name in params.keys() - {"folds", "seed"}})

    def _check_settings(self) -> None:
        check_whole("folds", self.folds, 2)
        check_whole("seed", self.seed, 0)
        self._naive().check_settings()

    def _check_size(self, rows: int, width: int, classes: int) -> None:
        self._naive()._check_size(rows, width, classes)

    def depends_on_units(self) -> bool:
        return self._naive().depends_on_units()

    def _strategy(self, classes: int) -> str:
        if classes != 2:
            raise InputError(f"Positive-only labels have two values, unlabelled and labelled, not {classes}.")
        return ""

    def fit(self, X: Any, y: Any, sample_weight: Any = None, validation: Any = None) -> "PositiveUnlabeled":
        """As for any estimator. `validation` is a pair (X, y) of other rows on which to estimate α."""
        return self._fit(X, y, sample_weight, validation)

    def _solve(self, sample: Sample) -> None:
        naive, held_out, folds = self._naive().fit_sample(sample, [0, 1]), sample.validation, None
        if held_out is None:
            held_out, folds = sample, min(int(self.folds), sum(sample.labels))
            scores = self._cross_fitted_scores(sample, folds)
        elif 1 not in held_out.labels:
            raise InputError(
                "The validation rows have no labelled positive, so they cannot show how often one is "
                "labelled."
            )
        else:
            scores = [z for (z,) in naive.scores(held_out.rows)]
        frequency = label_frequency(list(map(sigmoid, scores)), held_out.labels, held_out.weights)
        if not frequency.alpha > 1e-300:
            raise NoOptimumError(
                "The model gives the held-out labelled rows no chance of a label. Try --l2 1."
            )
        error = None
        # The error takes weights as counts of rows, which fractions cannot be.
        if frequency.labelled > 1 and not any(weight % 1.0 for weight in sample.weights + held_out.weights):
            training = Scored([z for (z,) in naive.scores(sample.rows)], sample.labels, sample.weights)
            held = Scored(scores, held_out.labels, held_out.weights)
            error = full_std_error(training, held, cross_fitted=folds is not None)
        assert naive.rule_ is not None
        self.rule_ = naive.rule_._replace(intercepts=[naive.intercept_[0] + intercept_shift(frequency.alpha)])
        self.evidence_, self.history_ = naive.evidence_, naive.history_
        self.details_ = Details(frequency._replace(std_error=error), folds, naive.details_)

    def _cross_fitted_scores(self, sample: Sample, folds: int) -> Vector:
        """Each row's score under a model that was fitted without its fold."""
        if min(sample.labels.count(0), sample.labels.count(1)) < 2:
            raise InputError(
                "Cross-fitting needs two labelled and two unlabelled rows. Give more, or --validation."
            )
        fold_of = stratified_folds(sample.labels, folds, Generator(int(self.seed)))
        scores = [0.0] * len(fold_of)
        for fold in range(folds):
            used = sample.subset([i for i, f in enumerate(fold_of) if f != fold])
            try:
                naive = self._naive().fit_sample(used, [0, 1])
            except (NoOptimumError, ConvergenceError) as error:
                place = f"Cross-fitting failed without fold {fold + 1}; --validation avoids it."
                error.args = (f"{place} {error}",)
                raise
            held_out = [i for i, f in enumerate(fold_of) if f == fold]
            for i, (score,) in zip(held_out, naive.scores([sample.rows[i] for i in held_out])):
                scores[i] = score
        return scores

    def has_probabilities(self) -> bool:
        return True

    def log_probabilities(self, scores: Vector) -> Vector:
        """The log of min(1, h / α), and of what is left."""
        alpha = self.label_frequency_
        positive = min(0.0, -softplus(intercept_shift(alpha) - scores[0]) - math.log(alpha))
        return [math.log(-math.expm1(positive)) if positive else -math.inf, positive]

    @property
    def label_frequency_(self) -> float:
        """α: the estimated share of the true positives that are labelled."""
        self.check_fitted()
        return float(self.details_.frequency.alpha)

    @property
    def label_frequency_std_error_(self) -> Optional[float]:
        """Its standard error, which covers the fit of h. None from one row, or with fractional weights."""
        self.check_fitted()
        error: Optional[float] = self.details_.frequency.std_error
        return error

    def _as_logistic(self) -> LogisticRegression:
        naive = self._naive()
        naive.begin(self.n_features_in_, [0, 1])
        naive.settings_.update(self.settings_)
        naive.rule_, naive.evidence_, naive.details_ = self.rule_, self.evidence_, self.details_.logistic
        return naive

    def is_sound(self) -> bool:
        alpha, error, _ = self.details_.frequency
        return 1e-300 < alpha <= 1.0 and math.isfinite(error or 0.0) and self._as_logistic().is_sound()

    def remarks(self, legend: Legend) -> Remarks:
        naive = self._as_logistic().remarks(legend)
        frequency, folds = self.details_.frequency, self.details_.folds
        source = "of the validation set" if folds is None else f"in {folds}-fold cross-fitting"
        error = f"standard error {number(frequency.std_error, 3)}"
        if frequency.std_error is None:
            need = "two labelled rows" if frequency.labelled == 1 else "weights that are whole counts of rows"
            error = f"no standard error, which needs {need}"
        rows, shift = counted(frequency.labelled, "labelled row"), intercept_shift(frequency.alpha)
        boundary = f"the intercept includes a shift of {number(shift)}, so that it is where p(t=1|x) = 0.5"
        facts = [
            ("Label frequency", f"{number(frequency.alpha)} ({error}), from {rows} {source}"),
            ("Boundary", boundary),
            *(fact for fact in naive.facts if fact[0] in ("Kernel", "Penalty")),
        ]
        figures = {
            **naive.figures,
            "label_frequency": frequency.alpha,
            "label_frequency_std_error": frequency.std_error,
            "intercept_shift": shift,
        }
        title = "Logistic regression from positive-only labels"
        cautions = [text.replace(f" {WAYS_OUT}", "") for text in naive.cautions]  # it never has p-values
        return Remarks(title, facts, [*cautions, ASSUMPTIONS], figures, dependent=naive.dependent)
