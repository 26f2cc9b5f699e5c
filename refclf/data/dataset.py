"""From a table to the rows and columns that a fit will use, with an account of every guess on the way.

The rules are in `columns`. This file only applies them in order, and keeps the rows in line.
"""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, Optional

from ..errors import InputError
from ..learn.binomial import Group, as_rows
from ..spelling import option
from ..text import counted, joined, listing, quote
from .cells import is_missing, key
from .columns import clusters, features, levels, prose, target, trials
from .columns.column import Cells, Column, Variable, Weights, cells_of, gaps_in
from .columns.numbers import PLAIN, learn_numbers, locale_of, read_numbers, read_weights
from .columns.rows import check_one_header, ends_with_totals
from .formats.layout import Known
from .options import Options, assign_roles, checked_options, gap_marks
from .table import Table, select, unpack
from .terms import Encoding, Term, make_terms


class Dataset(NamedTuple):
    source: str
    encoding: Encoding  # without fills, words and scalings, which come from the training rows alone
    values: list[Sequence[Any]]  # of each of its columns
    labels: list[int]  # positions in its classes
    weights: Optional[list[float]]
    lines: list[int]
    fill: bool
    is_sparse: bool  # whether the file leaves out its zeros, and the scale is "auto", which keeps them
    rows_dropped: int
    dropped_by: dict[str, int]  # column: rows with a gap in it
    filled: dict[str, int]  # column: gaps that are filled
    left_out: dict[str, str]  # column: reason
    notes: list[str]
    excluded: dict[str, str]  # column: the option that keeps it from being a feature
    clusters: Optional[list[int]]  # rows with the same number are not independent of each other
    groups: dict[int, Group]  # with trials, by line; a line with both outcomes is two rows
    has_reference_class: bool  # whether the user chose it

    def column_for(self, role: str) -> Optional[str]:
        """The column that was given to an option such as "weights"."""
        return next((name for name, own in self.excluded.items() if own == role), None)

    def row_weights(self, rows: Optional[Sequence[int]] = None) -> list[float]:
        """The weights of the given rows, or all. Without a column of weights, each is 1."""
        return list(select(self.weights or [1.0] * len(self.labels), rows))


def prepare(table: Table, **options: Any) -> Dataset:
    """The arguments are the fields of `Options`.

    >>> from refclf import read_table
    >>> penguins = prepare(read_table("sample:penguins"), target="sex")
    >>> penguins.encoding.classes, len(penguins.labels), penguins.dropped_by
    (['female', 'male'], 333, {'sex': 11})
    """
    draft = _Draft(table, checked_options(options))
    draft.choose_rows()
    draft.read_clusters()
    if draft.roles.trials:
        draft.read_trials()
    else:
        draft.read_target()
    draft.read_features()
    draft.drop_or_fill_gaps()
    draft.settle_features()
    draft.split_trials()
    return draft.dataset()


class _Draft:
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
        free = [variable for variable in self.variables if variable.index not in insisted]
        self.leave_out(trials.echoes(free, self.groups) if self.groups else [], trials.ECHO)
        if len(self.variables) > 1:
            self.leave_out(
                [x for x in free if features.is_numbering(x, bool(self.groups))], features.IDENTIFIER
            )
        free = [variable for variable in free if variable.column.name not in self.left_out]
        if self.weights is None:
            target.check_not_frequencies(table, self.rows, self.target, free)

    def leave_out(self, variables: Iterable[Variable], why: str) -> None:
        for variable in variables:
            self.left_out.setdefault(variable.column.name, why)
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
            raise InputError(
                f"Dropping rows with gaps would lose over half of {self.table.source}: {len(incomplete):,} "
                f"of {len(self.rows):,} ({causes}). Pass {option('missing', 'fill')}, "
                f"or name the emptiest columns in {option('ignore')}."
            )
        self.drop(incomplete)

    def settle_features(self) -> None:
        """Now that the rows are known, settle the levels, and leave out what has become constant."""
        roles, variables, self.variables = self.roles, self.variables, []
        if misplaced := roles.reference.keys() - {
            roles.target,
            *(v.index for v in variables if v.column.levels),
        }:
            raise InputError(
                f"{quote(self.table.names[min(misplaced)])} in {option('reference')} is not a categorical "
                f"feature. Name it in {option('categorical')}, or leave out its reference."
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

    def text_advice(self) -> str:
        if not self.prose:
            return ""
        names = [self.table.names[index] for index in sorted(self.roles.text)] + self.prose
        return f"To use the words of the free text in {listing(self.prose)}, pass {option('text', names)}."

    def terms(self) -> list[Term]:
        columns = [variable.column for variable in self.variables]
        if self.formula is None:
            return make_terms(columns, self.options.degree, len(self.rows))
        from .formula.coding import check_domains, formula_terms

        terms = formula_terms(self.formula, columns, len(self.rows))
        check_domains(terms, self.variables, self.cells)
        return terms

    def cluster_advice(self) -> list[str]:
        """If an identifier repeats, and the user gave it no role, the rows may not be independent."""
        roles, table = self.roles, self.table
        busy = {roles.target, roles.weights, *roles.trials, *roles.insisted}
        for index, name in enumerate(table.header or [] if roles.cluster is None else []):
            if index not in busy and clusters.names_a_unit(name):
                rows = sorted(set(self.rows)) if self.groups else self.rows
                if advice := clusters.cluster_advice(cells_of(table, index, rows, self.na)):
                    return [advice]
        return []

    def numbered_clusters(self) -> Optional[list[int]]:
        if self.roles.cluster is None:
            return None
        if features.is_constant(self.clusters):
            name = quote(self.table.names[self.roles.cluster])
            raise InputError(f"The rows in use are all one cluster of {name}. Check {option('cluster')}.")
        return levels.numbered(self.clusters)

    def dataset(self) -> Dataset:
        table, (name, position, found, *_), degree = self.table, self.target.column, self.options.degree
        classes = target.classes_of(self.target, " in the rows without gaps")
        choices = self.roles.reference.get(position - 1), self.options.positive
        classes = target.in_order(classes, *choices, position - 1 in self.roles.exact)
        if not self.variables and (self.formula is None or self.formula.products):  # y ~ 1 asks for none
            reasons = joined([f"{quote(name)} ({why})" for name, why in self.left_out.items()])
            raise InputError(
                f"{table.source} has no column left to predict from{reasons and '; left out: ' + reasons}. "
                + (
                    self.text_advice()
                    or f"Name some with {option('formula' if self.formula else 'features')}."
                )
            )
        if self.prose:
            self.notes.append(self.text_advice())
        if lost := [level for level in found or [] if level not in classes]:
            self.notes.append(f"Left out the classes that have no complete row: {listing(lost)}.")
        for guess, names in self.guesses.items():
            if used := [quote(name) for name in names if name not in self.left_out]:
                self.notes.append(f"{guess} in {joined(used, 40)}.")
        columns = [variable.column for variable in self.variables]
        exact = [table.names[index] for index in sorted(self.roles.exact)]
        shape = table.format, table.has_header, len(table.names), table.index_base, name, position
        terms, formula = self.terms(), self.formula.text if self.formula else None
        labels = [table.values.get(self.roles.target, {}).get(label, label) for label in classes]
        encoding = Encoding(*shape, classes, labels, self.na, exact, columns, degree, terms, [], formula)
        total = "+".join(table.names[index] for index in self.roles.trials)
        lines = list(select(table.lines, self.rows))
        return Dataset(
            table.source,
            encoding._replace(trials=total or None, shares=self.shares),
            [variable.values for variable in self.variables],
            list(map({label: k for k, label in enumerate(classes)}.__getitem__, self.target.values)),
            None if self.weights is None else list(self.weights),
            lines,
            self.fill,
            table.is_sparse and self.options.scale == "auto",
            table.row_count - len(set(self.rows) if self.groups else self.rows),
            *(self.dropped_by, self.filled, self.left_out, self.notes + self.cluster_advice()),
            {table.names[index]: role for index, role in self.roles.excluded.items()},
            self.numbered_clusters(),
            dict(zip(lines, self.groups)),
            choices[0] is not None,
        )
