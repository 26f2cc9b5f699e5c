"""What each kind of fit finds beside its rule. The fields are keys of the model file."""

from typing import Any, Callable, NamedTuple, Optional, Union

from ..learn.inference import Goodness, Profile, Separation
from ..learn.positive_unlabeled import LabelFrequency
from ..numerics.matrices import Matrix
from ..numerics.vectors import Vector


class LogisticDetails(NamedTuple):
    l2: float  # as used
    separation: Optional[Separation]  # None if it was not looked for
    dependent: list[int]  # the columns that were left out
    std_errors: Optional[Matrix]  # shaped as the rule's (b, w), with 0 for what was not estimated
    goodness: Optional[Goodness]
    indefinite: bool = False
    # What each of (b, w) tends to, if the penalty is only on those that are not finite.
    limits: Optional[list[str]] = None
    l1: float = 0.0
    pruned: int = 0  # how many terms that the lasso set to 0 were then taken out of the model
    profiles: Optional[list[list[Optional[Profile]]]] = None  # shaped as `std_errors`, if they were asked for
    clusters: Optional[int] = None  # how many, if `std_errors` are the sandwich estimate
    # R, with a row for each of (b, w) in each class after the reference. Their covariance is RRᵀ.
    covariance_root: Optional[Matrix] = None

    @property
    def is_separated(self) -> bool:
        return self.separation is not None and self.separation.kind != "none"


class PerceptronDetails(NamedTuple):
    max_epochs: int
    updates: int
    indefinite: bool


class LPDetails(NamedTuple):
    separable: bool


class SVMDetails(NamedTuple):
    support: list[int]  # the numbers of the support vectors' rows
    dual_coefficients: Vector  # α y for each
    margin: Optional[float]  # 1 / ‖w‖
    indefinite: bool


class PositiveOnlyDetails(NamedTuple):
    frequency: LabelFrequency  # with the full standard error
    folds: Optional[int]  # of the cross-fitting; None if there were validation rows
    logistic: LogisticDetails  # of the model of the observed labels


class ForeignDetails(NamedTuple):
    """Another library's fitted estimator. It has no rule, and no model file can hold it."""

    estimator: Any
    scores: Callable[[Any, Matrix], Vector]  # from the estimator and some rows


Details = Union[
    LogisticDetails, PerceptronDetails, LPDetails, SVMDetails, PositiveOnlyDetails, ForeignDetails, None
]


def logistic_details(details: Details) -> Optional[LogisticDetails]:
    """Those of the logistic regression that a fit is, or is built on."""
    if isinstance(details, PositiveOnlyDetails):
        return details.logistic
    return details if isinstance(details, LogisticDetails) else None
