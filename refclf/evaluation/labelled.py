"""The rows of a new table that a model can be scored on."""

from typing import Optional

from ..data.columns.column import cells_of
from ..data.columns.numbers import locale_of, read_weights
from ..data.columns.trials import CLASSES
from ..data.new_rows import encode_table, read_labels, read_successes
from ..data.options import ColumnName
from ..data.sparse import Sparse
from ..data.table import Table
from ..data.terms import Encoding
from ..fitted.sample import Sample
from ..learn.binomial import Group, as_rows
from ..numerics.columns import Columns, column_at, take_rows
from ..text import counted


def labelled_rows(
    encoding: Encoding, table: Table, target: Optional[ColumnName], weights: Optional[ColumnName]
) -> tuple[Sample, int, list[str]]:
    """The rows of a new table that have a label and can be encoded, the number of others, and notes."""
    counts = [1.0] * table.row_count
    if weights is not None:
        cells = cells_of(table, table.index(weights, "weights"), range(table.row_count), encoding.na)
        counts = list(read_weights(cells, locale_of(table)))
    groups: list[Group] = []
    if encoding.trials is None:
        labels = read_labels(encoding, table, target)
    else:
        groups = read_successes(encoding, table, target).groups(counts)
        labels = [0 if group.successes >= 0.0 else None for group in groups]  # a gap is NaN
        counts = [group.weight * group.trials for group in groups]
    matrix, usable, problems, findings = encode_table(encoding, table)
    notes, skipped = findings.messages(encoding, table.source), {}
    for row, (label, weight) in enumerate(zip(labels, counts)):
        if row in problems or label is None or not weight > 0.0:
            has_no_trials = groups and not groups[row].trials > 0.0
            cause = "missing label" if label is None else "no trials" if has_no_trials else "no weight"
            skipped[row] = f"line {table.lines[row]} ({problems[row][0] if row in problems else cause})"
    if first := next(iter(skipped.values()), None):
        notes.append(f"Skipped {counted(len(skipped), 'row')} of {table.source}, starting with {first}.")
    places = [place for place, row in enumerate(usable) if row not in skipped]
    codes, sizes = [labels[usable[k]] or 0 for k in places], [counts[usable[k]] for k in places]
    matrix, lines = take_rows(matrix, places), [table.lines[usable[k]] for k in places]
    if groups:
        places, outcomes, sizes = as_rows([groups[usable[k]] for k in places])
        codes = [encoding.classes.index(CLASSES[outcome]) for outcome in outcomes]
        matrix, lines = _repeated(matrix, places), [lines[k] for k in places]
    return Sample(matrix, codes, sizes, lines, encoding.term_names), len(skipped), notes


def _repeated(matrix: Columns, places: list[int]) -> Columns:
    columns = (Sparse(matrix.height, rows, values, 0.0).take(places) for rows, values in matrix.entries)
    return Columns(len(places), [column_at(x.rows, x.values, len(places)) for x in columns])
