"""From a table to the rows and columns that a fit will use, with an account of all that was left out."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple, Optional, Union

from ..errors import InputError
from ..text import LONGEST_LIST, counted, listing, quote
from .levels import GAP, POOLED_LEVEL, Categories, find_level, learn_categories
from .numeric import Numbers, decimal_marks, learn_numbers
from .roles import ColumnName, ColumnNames, Roles, assign_roles
from .table import Table, select
from .target import order_classes, read_classes
from .variables import (
    CONSTANT,
    MOSTLY_MISSING,
    Categorical,
    Numeric,
    Variable,
    Weights,
    gaps_of,
    is_constant,
    is_mostly_missing,
    is_over_half,
    keep_rows,
    pool,
    reason_to_leave_out,
    with_missing_level,
    with_reference,
    words_among_numbers,
)


class Origin(NamedTuple):
    """The shape of the table that the rows came from."""

    source: str
    format: str
    has_header: bool
    width: int
    target_position: int
    index_base: int


class Dataset(NamedTuple):
    """Each list but `classes`, `variables` and `notes` has one entry for each row that was kept."""

    origin: Origin
    target: str
    classes: list[str]  # of two, the second is positive
    labels: list[int]  # positions in `classes`
    weights: Optional[list[float]]
    variables: list[Variable]
    missing: str  # "drop" or "fill"
    lines: list[int]
    rows_dropped: int
    dropped_by: dict[str, int]  # column: rows with a gap in it
    filled: dict[str, int]  # column: gaps that are filled
    left_out: dict[str, str]  # column: reason
    notes: list[str]


def prepare(
    table: Table,
    *,
    target: Optional[ColumnName] = None,
    features: ColumnNames = None,
    ignore: ColumnNames = None,
    categorical: ColumnNames = None,
    weights: Optional[ColumnName] = None,
    positive: Optional[str] = None,
    reference: Union[Mapping[str, str], Mapping[int, str], None] = None,
    min_level: Optional[int] = None,
    missing: str = "drop",
) -> Dataset:
    """Apply the rules for targets, columns and gaps. The arguments are the options of `refclf fit`.

    >>> from refclf.data.reading import read_table
    >>> penguins = prepare(read_table("sample:penguins"), target="sex")
    >>> penguins.classes, len(penguins.labels), penguins.dropped_by
    (['female', 'male'], 333, {'sex': 11})
    """
    _check_options(min_level, missing)
    roles = assign_roles(table, target, features, ignore, categorical, weights, reference)
    draft = _Draft(table, roles, fill=missing == "fill")
    draft.drop_totals()
    draft.read_weights()
    draft.read_target()
    draft.read_features()
    draft.drop_or_fill_gaps()
    draft.settle_levels(min_level)
    classes = draft.order_classes(positive)
    return Dataset(
        Origin(
            table.source, table.format, table.has_header, len(table.names), roles.target + 1, table.index_base
        ),
        target=table.names[roles.target],
        classes=classes.levels,
        labels=list(classes.codes),
        weights=None if draft.weights is None else list(draft.weights),
        variables=draft.variables,
        missing=missing,
        lines=list(select(table.lines, draft.rows)),
        rows_dropped=table.row_count - len(draft.rows),
        dropped_by=draft.dropped_by,
        filled=draft.filled,
        left_out=draft.left_out,
        notes=draft.notes,
    )


def read_weights(table: Table, index: int, rows: Sequence[int]) -> Numbers:
    """A column of row weights. A gap is NaN."""
    subject = f"--weights: column {quote(table.names[index])} of {table.source}"
    numbers = learn_numbers(table, index, rows, decimal_marks(table))
    if numbers is None:
        raise InputError(f"{subject} holds text. Name a column of numbers.")
    for row, weight in zip(rows, numbers.values):
        if weight < 0:
            raise table.error_at(index, table.cells(index)[row], "is negative. A weight must be 0 or more.")
    if not 0 < sum(weight for weight in numbers.values if weight > 0) < math.inf:
        raise InputError(f"{subject} must add up to a finite number above 0. Rescale it or name another.")
    return numbers


def _check_options(min_level: Optional[int], missing: str) -> None:
    if missing not in ("drop", "fill"):
        raise InputError(f"--missing must be drop or fill, not {quote(str(missing))}.")
    if min_level is not None and not (hasattr(min_level, "__float__") and min_level >= 1):
        raise InputError(f"--min-level must be a number of rows, 1 or more, not {quote(str(min_level))}.")


class _Draft:
    """A dataset in the making. Its weights, classes and variables always line up with `rows`."""

    def __init__(self, table: Table, roles: Roles, fill: bool) -> None:
        self.table, self.roles, self.fill = table, roles, fill
        self.marks = decimal_marks(table)
        self.rows: Sequence[int] = range(table.row_count)
        self.weights: Weights = None
        self.classes = Categories([], [])
        self.variables: list[Variable] = []
        self.dropped_by: dict[str, int] = {}
        self.filled: dict[str, int] = {}
        self.left_out: dict[str, str] = {}
        self.notes = list(table.notes)

    def drop(self, positions: Sequence[int], gaps_in: Optional[int] = None) -> None:
        """Drop the rows at these positions, and count them against the column that has the gaps."""
        if not positions:
            return
        if gaps_in is not None:
            self.dropped_by[self.table.names[gaps_in]] = len(positions)
        dropped = set(positions)
        kept = [position for position in range(len(self.rows)) if position not in dropped]
        self.rows = select(self.rows, kept)
        self.weights = self.weights and select(self.weights, kept)
        self.classes = self.classes._replace(codes=self.classes.codes and select(self.classes.codes, kept))
        for place, variable in enumerate(self.variables):
            self.variables[place] = keep_rows(variable, kept)

    def drop_totals(self) -> None:
        """Under a spreadsheet's table, a sum of the 0/1 labels would pass for a class."""
        if self.table.ends_with_totals():
            self.drop([self.table.row_count - 1])
            self.notes.append(f"Left out line {self.table.lines[-1]}, which is a row of totals.")

    def read_weights(self) -> None:
        """A row of weight 0 is no copies of that row, so it goes before anything is learned from it."""
        table, index = self.table, self.roles.weights
        if index is None:
            return
        numbers = read_weights(table, index, self.rows)
        self.notes += numbers.notes
        self.weights = numbers.values
        self.drop([row for row, weight in enumerate(self.weights) if math.isnan(weight)], gaps_in=index)
        zeros = [row for row, weight in enumerate(self.weights) if weight == 0]
        if zeros:
            self.drop(zeros)
            self.notes.append(f"Left out {counted(len(zeros), 'row')} of weight 0.")

    def read_target(self) -> None:
        index = self.roles.target
        declared = index in self.roles.categorical
        self.classes = read_classes(self.table, index, self.rows, self.weights, declared)
        self.drop([row for row, code in enumerate(self.classes.codes) if code == GAP], gaps_in=index)

    def read_features(self) -> None:
        for index in self.roles.features:
            name = self.table.names[index]
            variable = self._read_variable(index)
            if variable is None:
                self.left_out[name] = MOSTLY_MISSING
            elif self._is_insisted(index):
                if len(gaps_of(variable)) == len(self.rows):
                    raise InputError(f"Column {quote(name)} of {self.table.source} is empty. Leave it out.")
                self.variables.append(variable)
            elif reason := reason_to_leave_out(variable, self.table, self.weights, self.fill):
                self.left_out[name] = reason
            else:
                self.variables.append(variable)

    def _is_insisted(self, index: int) -> bool:
        # A LIBSVM column that is all zeros in training still counts in a kernel's distance to new rows.
        return index in self.roles.insisted or self.table.format == "libsvm"

    def _read_variable(self, index: int) -> Optional[Variable]:
        """The column as numbers or categories. None if it is faulty, but too empty to be used anyway."""
        table, name = self.table, self.table.names[index]
        if index not in self.roles.categorical:
            try:
                numbers = learn_numbers(table, index, self.rows, self.marks)
            except InputError:
                cells = select(table.cells(index), self.rows)
                if self._is_insisted(index) or not is_mostly_missing(cells, self.weights):
                    raise
                return None
            if numbers is not None:
                self.notes += numbers.notes
                return Numeric(name, index + 1, numbers.values, numbers.style)
        categories = learn_categories(select(table.cells(index), self.rows), self.weights)
        if index not in self.roles.categorical and (words := words_among_numbers(categories.levels)):
            self.notes.append(
                f"Column {quote(name)} counts as text because of {listing(words)}. "
                "If such cells are gaps among numbers, leave them empty."
            )
        return Categorical(name, index + 1, categories, [])

    def drop_or_fill_gaps(self) -> None:
        gaps = {variable.name: rows for variable in self.variables if (rows := gaps_of(variable))}
        counts = {name: len(rows) for name, rows in gaps.items()}
        if self.fill:
            # The mean of a numeric column depends on the training rows, so the encoding fills those.
            self.filled = counts
            for place, variable in enumerate(self.variables):
                if isinstance(variable, Categorical) and variable.name in gaps:
                    self.variables[place] = with_missing_level(variable)
            return
        incomplete = sorted(set().union(*gaps.values()))
        if is_over_half(incomplete, len(self.rows), self.weights):
            worst = sorted(counts, key=counts.__getitem__, reverse=True)[:LONGEST_LIST]
            causes = ", ".join(f"{counts[name]:,} in {quote(name)}" for name in worst)
            raise InputError(
                f"Dropping the rows with gaps would lose over half of {self.table.source}: "
                f"{len(incomplete):,} of {len(self.rows):,} ({causes}). "
                "Pass --missing fill, or --ignore the emptiest columns."
            )
        self.dropped_by.update(counts)
        self.drop(incomplete)

    def settle_levels(self, min_level: Optional[int]) -> None:
        """Pool rare levels and set the references, then leave out what has become constant."""
        categorical = {v.position - 1 for v in self.variables if isinstance(v, Categorical)}
        if misplaced := self.roles.reference.keys() - categorical:
            raise InputError(
                f"--reference: {quote(self.table.names[min(misplaced)])} is not a categorical feature. "
                "Name it in --categorical, or leave out its reference."
            )
        variables, self.variables = self.variables, []
        for variable in variables:
            if isinstance(variable, Categorical):
                variable = self._settle(variable, min_level)
            kept_anyway = isinstance(variable, Numeric) and self._is_insisted(variable.position - 1)
            if kept_anyway or not is_constant(variable):
                self.variables.append(variable)
            else:
                self.left_out[variable.name] = f"{CONSTANT} in the rows and levels in use"
        if not self.variables:
            reasons = [f"{quote(name)} ({why})" for name, why in self.left_out.items()][:LONGEST_LIST]
            raise InputError(
                f"{self.table.source} has no column left to predict from"
                f"{'; left out: ' + ', '.join(reasons) if reasons else ''}. Name some with --features."
            )

    def _settle(self, variable: Categorical, min_level: Optional[int]) -> Categorical:
        name = quote(variable.name)
        if find_level([level for level in variable.categories.levels if len(level) == 2], "NA") is not None:
            self.notes.append(f"In column {name}, NA stands among codes, so it is a level and not a gap.")
        if min_level is not None:
            variable = pool(variable, min_level, self.weights)
        if variable.pooled:
            self.notes.append(f"Pooled as {POOLED_LEVEL} in column {name}: {listing(variable.pooled)}.")
        level = self.roles.reference.get(variable.position - 1)
        return variable if level is None else with_reference(variable, level)

    def order_classes(self, positive: Optional[str]) -> Categories:
        classes = order_classes(self.classes, self.table.names[self.roles.target], positive)
        lost = sorted(set(self.classes.levels) - set(classes.levels))
        if lost:
            self.notes.append(f"Every row of these classes has a gap, so they are left out: {listing(lost)}.")
        if len(classes.levels) > 2 and classes.codes.count(classes.codes[-1]) == 1:
            self.notes.append(
                f"Only the last row, on line {self.table.lines[self.rows[-1]]}, has the class "
                f"{quote(classes.levels[classes.codes[-1]])}. If it holds totals or averages, remove it."
            )
        return classes
