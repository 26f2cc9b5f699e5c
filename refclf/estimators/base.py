"""What all the classifiers share in fitting: checking input, and splitting many classes into contests.

A subclass supplies `_solve`. The rest is optional.
"""

from collections import Counter
from collections.abc import Sequence
from typing import Any, ClassVar, Optional, TypeVar

from .. import limits
from ..errors import ConvergenceError, LimitError, NoOptimumError
from ..learn.inference import class_totals
from ..learn.multiclass import one_vs_one, one_vs_rest
from ..numerics.vectors import Vector
from ..text import quote
from . import inputs
from .diagnosis import diagnose
from .fitted import combined
from .inputs import Sample
from .predictor import Predictor
from .settings import Settings, check_choice, clone

Self = TypeVar("Self", bound="Classifier")


class Classifier(Settings, Predictor):
    """Every estimator is one of these. Its settings are its constructor's arguments."""

    Details: ClassVar[Any] = type(None)  # the record in `details_`: what else this kind of fit finds
    usual_strategy: ClassVar[str] = "ovr"  # what multiclass="auto" means
    takes_validation: ClassVar[bool] = False  # whether it uses `Sample.validation`

    # Fitting

    def fit(self: Self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Learn from rows of numbers and their labels. A row of weight k counts k times."""
        return self._fit(X, y, sample_weight, None)

    def _fit(self: Self, X: Any, y: Any, sample_weight: Any, validation: Any) -> Self:
        self._forget()
        sample, classes = inputs.checked_sample(X, y, sample_weight, validation)
        try:
            self.fit_sample(sample, classes)
        except ConvergenceError as error:
            raise diagnose(error, sample) from None
        self.classes_ = inputs.like(X if hasattr(X, "__array__") else y, self.classes_)
        if names := inputs.column_names(X):
            self.feature_names_in_ = names
        return self

    def fit_sample(self: Self, sample: Sample, classes: list[Any]) -> Self:
        """`fit`, for rows that are already checked. If it fails, the estimator is left unfitted."""
        self._forget()
        self.check_settings()
        self.check_size(sample.labels, len(sample.terms))
        self.begin(len(sample.terms), classes)
        if getattr(self, "class_weight", None) == "balanced":
            sample = sample._replace(weights=balanced(sample.labels, sample.weights))
        try:
            solve = self._solve_parts if self.strategy_ else self._solve
            solve(sample)
            if not self.is_sound():
                raise OverflowError
        except BaseException as error:
            self._forget()
            if isinstance(error, (OverflowError, ZeroDivisionError)):
                raise ConvergenceError(
                    "The fit left the range of floating point.",
                    advice="Scale the columns, and use less extreme settings.",
                ) from None
            raise
        return self

    def begin(self, width: int, classes: list[Any]) -> None:
        """Set what is known before solving."""
        self.classes_, self.n_features_in_, self.strategy_ = classes, width, self._strategy(len(classes))
        self.settings_ = self.get_params(deep=False)
        self.rule_, self.details_, self.parts_, self.history_ = None, None, [], []

    def _forget(self) -> None:
        for name in [name for name in vars(self) if name.endswith("_")]:
            delattr(self, name)

    def check_settings(self) -> None:
        """Raise InputError if a setting has a value that it cannot take."""
        check_choice("multiclass", getattr(self, "multiclass", "auto"), ["auto", "ovr", "ovo"])
        check_choice("class_weight", getattr(self, "class_weight", None), [None, "balanced"])
        self._check_settings()

    def _check_settings(self) -> None:
        """Check the settings of this kind of estimator."""

    def check_size(self, labels: Sequence[int], width: int) -> None:
        """Refuse a job that is past a limit. This needs no rows, so it can come before they are encoded."""
        counts = sorted(Counter(labels).values())
        strategy = self._strategy(len(counts))
        if strategy == "ovo" and len(counts) > limits.ONE_VS_ONE_CLASSES:
            raise LimitError(
                f"One-vs-one fits every pair of classes, so its limit is {limits.ONE_VS_ONE_CLASSES} "
                f"classes, and here there are {len(counts):,}. Use --multiclass ovr."
            )
        rows = sum(counts[-2:] if strategy == "ovo" else counts)
        try:
            (self.new_part() if strategy else self)._check_size(rows, width, 2 if strategy else len(counts))
        except LimitError as error:
            if rows == len(labels):
                raise
            raise LimitError(f"For the two largest classes: {error}") from None

    def _check_size(self, rows: int, width: int, classes: int) -> None:
        """Check the size of one fit of this kind."""

    def unused_settings(self) -> dict[str, str]:
        """The settings that the others make idle, each with the reason."""
        return {}

    def depends_on_units(self) -> bool:
        """Whether scaling the columns would change the predictions."""
        return True

    def _solve(self, sample: Sample) -> None:
        """Set `rule_`, `evidence_` and any `details_`, or raise."""
        raise NotImplementedError

    # Many classes from fits to two

    def _strategy(self, classes: int) -> str:
        if classes == 2:
            return ""
        chosen = getattr(self, "multiclass", "auto")
        return self.usual_strategy if chosen == "auto" else chosen

    def new_part(self, sample: Optional[Sample] = None) -> "Classifier":
        """An unfitted estimator for one contest. Class weights have already been applied to the whole."""
        part: Classifier = clone(self)
        return part.set_params(class_weight=None) if hasattr(part, "class_weight") else part

    def _solve_parts(self, sample: Sample) -> None:
        blank = self.new_part(sample)
        for k, m in self.contests():
            contest = one_vs_rest(sample.labels, m) if k is None else one_vs_one(sample.labels, k, m)
            rows = sample.subset(contest.rows)._replace(labels=contest.labels)
            try:
                self.parts_.append(clone(blank).fit_sample(rows, [0, 1]))
            except (NoOptimumError, ConvergenceError) as error:
                rival = "the rest" if k is None else quote(str(self.classes_[k]))
                error.args = (f"For {quote(str(self.classes_[m]))} against {rival}: {error}",)
                raise
        self.evidence_ = combined([part.evidence_ for part in self.parts_])

    def has_probabilities(self) -> bool:
        """Votes are not probabilities, so one-vs-one has none past two classes."""
        is_binary = len(getattr(self, "classes_", ())) == 2
        return self.log_odds and (is_binary or getattr(self, "strategy_", self._strategy(3)) != "ovo")

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import ClassifierTags, Tags, TargetTags

        return Tags("classifier", TargetTags(required=True), classifier_tags=ClassifierTags())


def balanced(labels: list[int], weights: Vector) -> Vector:
    """Weights that give every class the same total, and keep the total of all.

    >>> balanced([0, 0, 1], [3.0, 3.0, 2.0])
    [2.0, 2.0, 4.0]
    """
    totals = class_totals(labels, weights)
    each = sum(totals) / len(totals)
    return [weight / totals[label] * each for label, weight in zip(labels, weights)]
