"""How well fits predicted some labelled rows. `evaluation` computes these, and `report` words them."""

from typing import NamedTuple, Optional

from ..numerics.matrices import Matrix


class ClassScore(NamedTuple):
    label: str
    support: float  # the rows of this class, by weight
    precision: Optional[float]  # None if the class is never predicted
    recall: Optional[float]  # None if it never occurs
    f1: Optional[float]


class ThresholdScore(NamedTuple):
    """What one threshold catches and costs. The counts are by weight."""

    threshold: float
    in_use: bool
    caught: float  # positives that are predicted positive
    missed: float
    false_alarms: float  # negatives that are predicted positive
    precision: Optional[float]  # None if no row is predicted positive
    recall: Optional[float]  # None if no row is positive


class Metrics(NamedTuple):
    classes: list[str]
    rows: int
    rows_skipped: int
    accuracy: float
    baseline: float  # the accuracy of always answering these rows' commonest class
    log_loss: Optional[float]  # the mean; None without probabilities
    auc: Optional[float]  # past two classes, the mean over each class against the rest
    confusion: Matrix  # a row for each true class, and a column for each predicted one
    by_class: list[ClassScore]
    notes: list[str]
    brier: Optional[float]  # None without probabilities
    average_precision: Optional[float]  # past two classes, a mean as for the AUC
    thresholds: Optional[list[ThresholdScore]]  # None unless there are probabilities for two classes


class Entry(NamedTuple):
    """One model's means over the folds, or else the reason that it has none."""

    model: str
    accuracy: Optional[float] = None
    accuracy_std_error: Optional[float] = None  # the deviation among the folds, over the root of their number
    log_loss: Optional[float] = None
    auc: Optional[float] = None
    seconds: Optional[float] = None  # to fit and score all the folds
    fold_accuracies: Optional[list[float]] = None
    error: Optional[str] = None


class CrossValidation(NamedTuple):
    source: str
    target: str
    classes: list[str]
    class_totals: list[float]
    rows_used: int
    rows_dropped: int
    dropped_by: dict[str, int]
    filled: dict[str, int]
    left_out: dict[str, str]
    folds: int
    seed: int
    models: list[Entry]
    notes: list[str]
    columns: list[str]  # the predictors
    excluded: dict[str, str]  # as in `Account`
    formula: Optional[str]
    trials: Optional[str]
