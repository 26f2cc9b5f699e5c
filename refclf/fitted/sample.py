"""The rows that a model is fitted to or scored on, and what their numbers mean."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ..learn.scaling import Scaling
from ..numerics.columns import Columns, dense_rows, take_rows
from ..numerics.matrices import Matrix
from ..numerics.vectors import Vector


class Sample(NamedTuple):
    """Checked rows. Their labels count from 0, and their weights are positive."""

    matrix: Columns
    labels: list[int]
    weights: Vector
    numbers: Sequence[int]  # where each row stood in the caller's data
    terms: list[str]  # the names of the columns
    validation: Any = None  # a Sample of other rows, for an estimator that wants some
    is_sparse: bool = False  # whether it came as sparse data, whose zeros `auto_scalings` keeps

    @property
    def rows(self) -> Matrix:
        """The rows as lists, for a user. They are written out anew each time, zeros and all."""
        return dense_rows(self.matrix)

    def subset(self, chosen: Sequence[int]) -> "Sample":
        return Sample(
            take_rows(self.matrix, chosen),
            [self.labels[i] for i in chosen],
            [self.weights[i] for i in chosen],
            [self.numbers[i] for i in chosen],
            self.terms,
            is_sparse=self.is_sparse,
        )


class Legend(NamedTuple):
    """What a fit's columns and classes mean to the user. All but the first two are for rows from a table."""

    terms: list[str]
    classes: list[str]
    columns: Sequence[str] = ()  # that the terms were made from. With these, rows are numbered by line
    scalings: Sequence[Scaling] = ()  # that were applied before the fit
    one_class_levels: Sequence[str] = ()
