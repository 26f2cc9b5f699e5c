"""From a table to the rows and columns that a fit will use, and the notes that tell the user about them."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, Optional

from ..errors import InputError
from ..learn.binomial import Group
from ..spelling import option
from ..text import joined, listing, quote
from .columns import clusters, features, levels, target
from .columns.column import cells_of
from .draft import Draft
from .options import checked_options
from .table import Table, select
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
    draft = Draft(table, checked_options(options))
    draft.choose_rows()
    draft.read_clusters()
    if draft.roles.trials:
        draft.read_trials()
    else:
        draft.read_target()
    draft.read_features()
    draft.screen_features()
    draft.drop_or_fill_gaps()
    draft.settle_features()
    draft.split_trials()
    encoding, lines = _encoding(draft), list(select(table.lines, draft.rows))
    place_of = {label: place for place, label in enumerate(encoding.classes)}
    return Dataset(
        source=table.source,
        encoding=encoding,
        values=[variable.values for variable in draft.variables],
        labels=list(map(place_of.__getitem__, draft.target.values)),
        weights=None if draft.weights is None else list(draft.weights),
        lines=lines,
        fill=draft.fill,
        is_sparse=table.is_sparse and draft.options.scale == "auto",
        rows_dropped=table.row_count - len(draft.distinct_rows()),
        dropped_by=draft.dropped_by,
        filled=draft.filled,
        left_out=draft.left_out,
        notes=list(filter(None, _notes(draft, encoding.classes))),
        excluded={table.names[index]: role for index, role in draft.roles.excluded.items()},
        clusters=_numbered_clusters(draft),
        groups=dict(zip(lines, draft.groups)),
        has_reference_class=draft.roles.target in draft.roles.reference,
    )


def _encoding(draft: Draft) -> Encoding:
    table, roles, index = draft.table, draft.roles, draft.roles.target
    classes = target.classes_of(draft.target, " in the rows without gaps")
    classes = target.in_order(
        classes, roles.reference.get(index), draft.options.positive, index in roles.exact
    )
    return Encoding(
        format=table.format,
        has_header=table.has_header,
        width=len(table.names),
        index_base=table.index_base,
        target=table.names[index],
        target_position=index + 1,
        classes=classes,
        labels=[table.values.get(index, {}).get(label, label) for label in classes],
        na=draft.na,
        exact=[table.names[j] for j in sorted(roles.exact)],
        columns=[variable.column for variable in draft.variables],
        degree=draft.options.degree,
        terms=_terms(draft),
        scalings=[],
        formula=draft.formula.text if draft.formula else None,
        trials="+".join(table.names[j] for j in roles.trials) or None,
        shares=draft.shares,
    )


def _terms(draft: Draft) -> list[Term]:
    columns, formula = [variable.column for variable in draft.variables], draft.formula
    if not columns and (formula is None or formula.products):  # y ~ 1 asks for none
        reasons = joined([f"{quote(name)} ({why})" for name, why in draft.left_out.items()])
        raise InputError(
            f"{draft.table.source} has no column left to predict from{reasons and '; left out: ' + reasons}.",
            _text_advice(draft) or f"Name some with {option('formula' if formula else 'features')}.",
        )
    if formula is None:
        return make_terms(columns, draft.options.degree, len(draft.rows))
    from .formula.coding import check_domains, formula_terms

    terms = formula_terms(formula, columns, len(draft.rows))
    check_domains(terms, draft.variables, draft.cells)
    return terms


def _numbered_clusters(draft: Draft) -> Optional[list[int]]:
    if draft.roles.cluster is None:
        return None
    if features.is_constant(draft.clusters):
        name = quote(draft.table.names[draft.roles.cluster])
        raise InputError(f"The rows in use are all one cluster of {name}. Check {option('cluster')}.")
    return levels.numbered(draft.clusters)


def _notes(draft: Draft, classes: list[str]) -> Iterator[str]:
    yield from draft.notes
    yield _text_advice(draft)
    if lost := [level for level in draft.target.column.levels or [] if level not in classes]:
        yield f"Left out the classes that have no complete row: {listing(lost)}."
    for guess, names in draft.guesses.items():
        if used := [quote(name) for name in names if name not in draft.left_out]:
            yield f"{guess} in {joined(used, 40)}."
    if draft.roles.cluster is None:
        yield _cluster_advice(draft)


def _text_advice(draft: Draft) -> str:
    if not draft.prose:
        return ""
    names = [draft.table.names[index] for index in sorted(draft.roles.text)] + draft.prose
    return f"To use the words of the free text in {listing(draft.prose)}, pass {option('text', names)}."


def _cluster_advice(draft: Draft) -> str:
    """If an identifier repeats, and the user gave it no role, the rows may not be independent."""
    roles, table = draft.roles, draft.table
    busy = {roles.target, roles.weights, *roles.trials, *roles.insisted}
    predictors = {variable.index for variable in draft.variables}
    for index, name in enumerate(table.header or []):
        is_candidate = index not in busy and clusters.names_a_unit(name, index in predictors)
        if is_candidate and (
            advice := clusters.cluster_advice(cells_of(table, index, draft.distinct_rows(), draft.na))
        ):
            return advice
    return ""
