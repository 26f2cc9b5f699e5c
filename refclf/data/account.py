"""The account of a fit: which rows and columns it used, what it left out and why, and how it scored."""

from typing import NamedTuple, Optional


class Account(NamedTuple):
    source: str  # the file's name, without its folder
    rows_used: int
    rows_dropped: int
    rows_held_out: int
    class_totals: list[float]  # of the rows used, by weight
    dropped_by: dict[str, int]  # column: rows with a gap in it
    filled: dict[str, int]  # column: gaps that were filled
    left_out: dict[str, str]  # column or term: reason
    scale: str  # as applied: "none" where the model does not depend on units
    one_class_levels: list[str]
    train_accuracy: float
    holdout_accuracy: Optional[float]
    only_prediction: Optional[str]  # the class, if every training row is predicted as the same one
    notes: list[str]
    # Column: the option that kept it out of the predictors, such as "ignore". An older file does not say.
    excluded: Optional[dict[str, str]] = None
    cluster: Optional[str] = None  # the column that names each row's cluster
