"""The steps that choose a table's rows and read its columns, with a record of every guess on the way.

The rules are in `columns`. This file only applies them, and keeps the rows in line.
"""

from collections.abc import Iterable, Sequence
from typing import Optional

from ..errors import InputError
from ..learn.binomial import Group, as_rows
from ..spelling import option
from ..text import counted, joined, listing, quote
from .cells import is_missing, key
from .columns import features, levels, prose, target, trials
from .columns.column import Cells, Column, Variable, Weights, cells_of, gaps_in
from .columns.numbers import PLAIN, learn_numbers, locale_of, read_numbers, read_weights
from .columns.rows import check_one_header, ends_with_totals
from .formats.layout import Known
from .options import Options, assign_roles, gap_marks
from .table import Table, select, unpack


class Draft:
    """A dataset in the making. Its weights, labels and variables always line up with `rows`."""

    def __init__(self, table: Table, options: Options) -> None:
        self.table, self.options, self.formula = table, options, None
        if options.formula is not None:
            from .formula.roles import read_formula

            self.formula = read_formula(table, options)
        self.roles = self.formula.roles if self.formula else assign_roles(table, options)
        self.na, self.locale = gap_marks(table, options.na), locale_of(table)
        self.fill = options.missing == "fill"
        self.rows: Sequence[int] = range(table.row_count)
        self.weights: Weights = None
        self.target = Variable(Column(table.names[self.roles.target], self.roles.target + 1), [])
        self.variables: list[Variable] = []
        self.clusters: Sequence[Optional[str]] = []
        self.groups: Sequence[Group] = []
        self.shares = False
        self.dropped_by: dict[str, int] = {}
        self.filled: dict[str, int] = {}
        self.left_out: dict[str, str] = {}
        self.prose: list[str] = []  # the columns that would do better as text
        self.notes = list(table.notes)
        self.guesses: dict[str, list[str]] = {}  # each with the columns that it was made for

    def cells(self, index: int) -> Cells:
        return cells_of(self.table, index, self.rows, self.na)

    def distinct_rows(self) -> Sequence[int]:
        """After `split_trials`, a row of the table may be in `rows` twice."""
        return sorted(set(self.rows)) if self.groups else self.rows

    def guess(self, index: int, wording: str, subject: str) -> None:
        if subject:
            self.guesses.setdefault(wording.format(subject), []).append(self.table.names[index])

    def note_marks(self, index: int, gaps: Sequence[int]) -> None:
        if gaps:
            texts = select(unpack(self.table.columns[index]), select(self.rows, gaps))
            self.guess(index, "Read {} as a gap", listing(sorted({text.strip() for text in texts} - {""})))

    def drop(self, positions: Sequence[int], gaps_of: Optional[int] = None) -> None:
        """Drop the rows at these positions, and count them against the column that has the gaps."""
        if not positions:
            return
        if gaps_of is not None:
            if len(positions) == len(self.rows) and gaps_of != self.roles.target:
                raise self.empty_column(gaps_of)
            self.note_marks(gaps_of, positions)
            self.dropped_by[self.table.names[gaps_of]] = len(positions)
        self.keep(sorted(set(range(len(self.rows))).difference(positions)))

    def empty_column(self, index: int) -> InputError:
        return InputError(
            f"Column {quote(self.table.names[index])} of {self.table.source} is empty. Leave it out."
        )

    def keep(self, kept: Sequence[int]) -> None:
        self.clusters = self.clusters and select(self.clusters, kept)
        self.groups = self.groups and select(self.groups, kept)
        self.rows, self.weights = select(self.rows, kept), self.weights and select(self.weights, kept)
        self.target = Variable(self.target.column, self.target.values and select(self.target.values, kept))
        for place, (column, values) in enumerate(self.variables):
            self.variables[place] = Variable(column, select(values, kept))

    def choose_rows(self) -> None:
        """A row of weight 0 is no copies of that row, so it goes before anything is learned from it."""
        table, index = self.table, self.roles.weights
        marks = frozenset(key(mark) for marks in self.na.values() for mark in marks)
        check_one_header(table, Known(words=marks), self.roles.target)
        if ends_with_totals(table, self.roles.text):
            self.drop([table.row_count - 1])
            self.notes.append(f"Left out line {table.lines[-1]}, which is a row of totals.")
        if index is not None:
            self.weights = read_weights(self.cells(index), self.locale)
            self.drop(gaps_in(self.weights), gaps_of=index)
            self.drop_weightless("of weight 0")

    def drop_weightless(self, why: str) -> None:
        if zeros := [row for row, weight in enumerate(self.weights or ()) if weight == 0]:
            self.drop(zeros)
            self.notes.append(f"Left out {counted(len(zeros), 'row')} {why}.")

    def read_levels(self, index: int, cells: Cells) -> Variable:
        exact, declared = index in self.roles.exact, self.table.declared.get(index)
        names, values, merged = levels.learn_levels(cells, self.weights, exact, declared)
        merges = joined([" = ".join(map(quote, spellings)) for spellings in merged])
        self.guess(index, f"Merged the spellings {{}}, which {option('exact')} keeps apart,", merges)
        gap_like = listing(list(filter(is_missing, names)))
        self.guess(index, f"Read {{}} as a level, which {option('na')} would make a gap,", gap_like)
        return Variable(Column(cells.name, index + 1, names), values)

    def read_clusters(self) -> None:
        if (index := self.roles.cluster) is not None:
            variable = self.read_levels(index, self.cells(index))
            self.clusters = variable.values
            self.drop(variable.gaps(), gaps_of=index)

    def read_trials(self) -> None:
        """Until `split_trials`, a line is one row, with its trials in its weight."""
        index, parts = self.roles.target, list(map(self.cells, self.roles.trials))
        counts = trials.read_counts(self.cells(index), parts, self.locale)
        self.groups, self.shares = counts.groups(self.weights or [1.0] * len(self.rows)), counts.shares
        self.weights = [group.weight * group.trials for group in self.groups]
        self.drop(gaps_in([group.successes for group in self.groups]), gaps_of=index)
        self.drop(gaps_in(self.weights), gaps_of=max(set(self.roles.trials) - {index}))
        self.drop_weightless("with no trials")
        if self.shares:
            self.guess(index, "Read the successes as {} of the trials", "shares")
        elif not any(k > 1.0 for k in counts.successes) and any(n > 1.0 for n in counts.trials):
            name = quote(self.table.names[index])
            self.notes.append(f"Read 0 and 1 in {name} as counts.{trials.weights_advice(parts)}")
        if not self.rows:
            raise InputError(f"{self.table.source} has no row with trials. Check {option('trials')}.")

    def split_trials(self) -> None:
        if self.roles.trials:
            places, labels, weights = as_rows(list(self.groups))
            self.keep(places)
            column = self.target.column._replace(levels=trials.CLASSES)
            self.target, self.weights = Variable(column, [trials.CLASSES[y] for y in labels]), weights

    def read_target(self) -> None:
        index, cells = self.roles.target, self.cells(self.roles.target)
        target.check_class_count(cells.name, len(set(cells.texts())), slack=50)  # before merging spellings
        self.target = whole = self.read_levels(index, cells)
        self.drop(whole.gaps(), gaps_of=index)
        if index not in self.roles.categorical and not isinstance(self.table.declared.get(index), list):
            target.check_holds_classes(cells, whole)
            target.check_not_events(self.table, self.rows, self.target, self.roles.weights)
        if index not in self.roles.categorical:
            target.check_no_lone_class(cells, whole)
        target.classes_of(self.target, "" if self.weights is None else " in the rows of weight above 0")

    def read_features(self) -> None:
        table, insisted = self.table, self.roles.insisted
        for index in self.roles.features:
            cells = self.cells(index)
            try:
                variable = self.read_variable(index, cells)
            except InputError:  # a faulty column does no harm if it is too empty to be used anyway
                gaps = [row for row, text in enumerate(cells.texts()) if is_missing(text)]
                if index in insisted or not features.is_over_half(gaps, len(self.rows), self.weights):
                    raise
                self.left_out[cells.name] = features.MOSTLY_MISSING
                continue
            self.note_marks(index, gaps := variable.gaps())
            if index in insisted and len(gaps) == len(self.rows):
                raise self.empty_column(index)
            facts = table, self.weights, self.fill, len(self.left_out) == index
            if index not in insisted and (why := features.why_useless(variable, *facts)):
                self.left_out[cells.name] = why
            else:
                self.variables.append(variable)
            is_used = cells.name not in self.left_out
            if index not in self.roles.categorical and prose.is_prose(variable.column, is_used):
                self.prose.append(cells.name)

    def screen_features(self) -> None:
        """Leave out the columns that repeat the outcome or number the rows, unless the user named them."""
        if self.groups:
            self.leave_out(trials.echoes(self.unnamed_variables(), self.groups), trials.ECHO)
        if len(self.variables) > 1:
            numberings = [x for x in self.unnamed_variables() if features.is_numbering(x, bool(self.groups))]
            self.leave_out(numberings, features.IDENTIFIER)
        if self.weights is None:
            self.check_not_frequencies()

    def check_not_frequencies(self) -> None:
        """Counts are as wrong for a formula to pass over as for a model to predict from."""
        table, chooser = self.table, "formula" if self.formula else "features"
        omitted = [
            Variable(Column(table.names[index], index + 1), [])
            for index, role in self.roles.excluded.items()
            if role == "formula" and target.names_counts(table.names[index])
        ]
        for suspects, otherwise in [
            (self.unnamed_variables(), f"if it is a predictor, list it in {option(chooser)}"),
            (omitted, f"if it is not one of counts, name it in {option('ignore')}"),
        ]:
            target.check_not_frequencies(table, self.rows, self.target, suspects, otherwise)

    def unnamed_variables(self) -> list[Variable]:
        return [variable for variable in self.variables if variable.index not in self.roles.insisted]

    def leave_out(self, variables: Iterable[Variable], why: str) -> None:
        self.left_out |= {variable.column.name: why for variable in variables}
        self.variables = [x for x in self.variables if x.column.name not in self.left_out]

    def read_variable(self, index: int, cells: Cells) -> Variable:
        if index in self.roles.text:
            return Variable(Column(cells.name, index + 1, text=True), prose.read_bags(cells))
        kind = "string" if index in self.roles.categorical else self.table.declared.get(index)
        read = read_numbers if kind == "numeric" else learn_numbers
        if kind in ("numeric", None) and (numbers := read(cells, self.locale)):
            self.guess(index, "Read {}", numbers.example)
            style = None if numbers.style == PLAIN else numbers.style
            return Variable(Column(cells.name, index + 1, style=style), numbers.values)
        variable = self.read_levels(index, cells)
        if kind is None:
            features.check_not_spoilt_numbers(cells, variable.column.levels or [])
        return variable

    def drop_or_fill_gaps(self) -> None:
        gaps = {variable.column.name: rows for variable in self.variables if (rows := variable.gaps())}
        (self.filled if self.fill else self.dropped_by).update({name: len(gaps[name]) for name in gaps})
        incomplete = [] if self.fill else sorted(set().union(*gaps.values()))
        if features.is_over_half(incomplete, len(self.rows), self.weights):
            worst = sorted(gaps, key=lambda name: -len(gaps[name]))
            causes = joined([f"{len(gaps[name]):,} in {quote(name)}" for name in worst])
            is_named = self.table.index(worst[0]) in self.roles.insisted  # then it cannot be ignored too
            way = (
                "do without the emptiest columns"
                if is_named
                else f"name the emptiest columns in {option('ignore')}"
            )
            raise InputError(
                f"Dropping rows with gaps would lose over half of {self.table.source}: {len(incomplete):,} "
                f"of {len(self.rows):,} ({causes}). Pass {option('missing', 'fill')}, or {way}."
            )
        self.drop(incomplete)

    def settle_features(self) -> None:
        """Now that the rows are known, settle the levels, and leave out what has become constant."""
        roles, variables, self.variables = self.roles, self.variables, []
        factors = {roles.target, *(variable.index for variable in variables if variable.column.levels)}
        if misplaced := roles.reference.keys() - factors:
            is_used = min(misplaced) in (variable.index for variable in variables)
            way = f"Name it in {option('categorical')}" if is_used else "Make it a predictor"
            raise InputError(
                f"{quote(self.table.names[min(misplaced)])} in {option('reference')} is not a categorical "
                f"feature. {way}, or leave out its reference."
            )
        for variable in variables:
            index, (column, values) = variable.index, variable
            if column.is_numeric:
                column = column._replace(binary=features.is_binary(values))
            elif not column.text:
                choices = self.options.min_level or 0, roles.reference.get(index), index in roles.exact
                column, values = levels.settle_levels(variable, self.weights, *choices)
                self.guess(index, "Pooled {} as (other)", listing(column.pooled or []))
            if (column.levels is None and index in roles.insisted) or not features.is_constant(values):
                self.variables.append(Variable(column, values))
            else:
                self.left_out[column.name] = f"{features.CONSTANT} in the rows and levels in use"
