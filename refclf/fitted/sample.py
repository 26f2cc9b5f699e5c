"""The rows that a model is fitted to or scored on, and what their numbers mean."""

from collections.abc import Sequence
from typing import Any, Callable, NamedTuple, Optional

from ..learn.scaling import Scaling
from ..numerics.columns import Columns, dense_rows, take_rows
from ..numerics.matrices import Matrix
from ..numerics.vectors import Vector


class Portion(NamedTuple):
    """Some rows, and how much weight each brings."""

    rows: list[int]
    weights: Vector


# From some rows of a table and some others, given by their places: their two matrices under an encoding that
# is learned from the first alone, and the names of its terms.
Encoder = Callable[[Portion, Portion], tuple[Columns, Columns, list[str]]]


class Sample(NamedTuple):
    """Checked rows. Their labels count from 0, and their weights are positive."""

    matrix: Columns
    labels: list[int]
    weights: Vector
    numbers: Sequence[int]  # where each row stood in the caller's data
    terms: list[str]  # the names of the columns
    validation: Any = None  # a Sample of other rows, for an estimator that wants some
    is_sparse: bool = False  # whether it came as sparse data, whose zeros `auto_scalings` keeps
    encoder: Optional[Encoder] = None  # if the rows were encoded from a table
    restart: Any = None  # the `Fit.restart` of a more regularised fit to the same rows, under the same kernel
    clusters: Optional[list[int]] = None  # rows with the same number are not independent of each other
    places: Sequence[int] = ()  # of the rows in the dataset that `encoder` reads

    @property
    def rows(self) -> Matrix:
        """The rows as lists, for a user. They are written out anew each time, zeros and all."""
        return dense_rows(self.matrix)

    @property
    def line_count(self) -> int:
        """How many rows the caller gave. A line of trials with both outcomes is two rows here."""
        return len(set(self.numbers))

    def subset(self, chosen: Sequence[int]) -> "Sample":
        portion = Portion(list(chosen), [self.weights[i] for i in chosen])
        return self._of(portion, take_rows(self.matrix, chosen), self.terms)

    def split(self, used: Portion, held_out: Portion) -> tuple["Sample", "Sample"]:
        """Rows to learn from and rows to be judged on. No scaling, fill or word comes from the second."""
        if self.encoder is None:
            first, second = take_rows(self.matrix, used.rows), take_rows(self.matrix, held_out.rows)
            terms = self.terms
        else:
            placed = (Portion([self.places[i] for i in rows], c) for rows, c in (used, held_out))
            first, second, terms = self.encoder(*placed)
        return self._of(used, first, terms), self._of(held_out, second, terms)

    def _of(self, portion: Portion, matrix: Columns, terms: list[str]) -> "Sample":
        labels, numbers, clusters, places = (
            [by_row[i] for i in portion.rows] if by_row else []
            for by_row in (self.labels, self.numbers, self.clusters, self.places)
        )
        fresh = Sample(matrix, labels, portion.weights, numbers, terms, None, self.is_sparse, self.encoder)
        return fresh._replace(clusters=clusters or None, places=places)


class Legend(NamedTuple):
    """What a fit's columns and classes mean to the user. All but the first two are for rows from a table."""

    terms: list[str]
    classes: list[str]
    columns: Sequence[str] = ()  # that the terms were made from. With these, rows are numbered by line
    scalings: Sequence[Scaling] = ()  # that were applied before the fit
    one_class_levels: Sequence[str] = ()
    offered: Sequence[str] = ()  # the terms that a fresh lasso chose from, before any were pruned
    has_clusters: bool = False
    has_formula: bool = False
