"""Match a new table to a fitted model, and encode its rows. The readers and the rules are those of a fit."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from typing import Any, NamedTuple, Optional

from ..errors import InputError
from ..numerics.columns import Columns, take_rows
from ..spelling import option
from ..text import counted, listing, number, quote
from .cells import key, looks_numeric
from .columns.column import Cells, Column, Variable, cells_of, gaps_in
from .columns.levels import POOLED_LEVEL, read_levels
from .columns.numbers import PLAIN, correct_it, locale_of
from .columns.prose import read_bags
from .columns.rows import check_one_header
from .columns.trials import Counts, read_counts, trial_columns
from .encoding import encode_values, filled
from .formats.layout import Known
from .formats.reading import Data, read_pieces, read_table
from .forms import undefined
from .options import ColumnName
from .output import Path
from .pieces import Survey, of_one_width, survey_of
from .sparse import Sparse, mapped, rows_where, stored
from .spool import spooled
from .table import Table
from .terms import Encoding

MAX_PIECE_LINES = 10_000
MAX_PIECE_CELLS = 100_000


class Findings:
    """Facts about a new file as a whole. Those of its pieces add up to those of the file."""

    def __init__(self, notes: Sequence[str] = ()) -> None:
        self.notes = dict.fromkeys(notes)  # that are the same for every piece
        self.examples: dict[str, str] = {}  # column: how a number in it was read
        self.pooled: dict[str, set[str]] = defaultdict(set)  # column: unseen levels that count as (other)
        self.filled: Counter[str] = Counter()  # column: gaps that were filled
        # The values of a LIBSVM file at index 0, at the index after the model's last, and further on.
        self.indices: Counter[str] = Counter()

    def add(self, later: "Findings") -> None:
        """Take in the findings of a later piece."""
        self.notes |= later.notes
        self.examples = later.examples | self.examples
        for name, levels in later.pooled.items():
            self.pooled[name] |= levels
        self.filled.update(later.filled)
        self.indices.update(later.indices)

    def messages(self, encoding: Encoding, source: str) -> list[str]:
        """The findings in words, or an error if they show that the file's indices are shifted."""
        messages = [*self.notes, *self._index_messages(encoding, source)]
        for column in encoding.columns:
            name, fill = column.name, column.fill_level or column.fill
            if name in self.examples:
                messages.append(f"Read {self.examples[name]} in {quote(name)}.")
            if name in self.pooled:
                messages.append(f"Counted {listing(sorted(self.pooled[name]))} as (other) in {quote(name)}.")
            if gaps := self.filled.get(name):
                messages.append(f"Filled {counted(gaps, 'gap')} in {quote(name)} with {quote(str(fill))}.")
        return messages

    def _index_messages(self, encoding: Encoding, source: str) -> list[str]:
        known, counts, messages = _indices(encoding), self.indices, []
        if not (known and counts):
            return []
        if 0 in known and not counts["zero"]:
            if counts["next"] and not counts["further"]:
                raise _shifted(source, known)
            messages.append(f"Index 0 never occurs in {source}. It must count from 0, as training did.")
        if beyond := counts["next"] + counts["further"]:
            limits = f"{known[0]} to {known[-1]}"
            messages.append(f"Ignored {counted(beyond, 'value')} with an index outside the model's {limits}.")
        return messages


class EncodedRows(NamedTuple):
    matrix: Columns  # of the rows that can have a prediction
    usable: Sequence[int]  # the positions of those rows in the table
    problems: dict[int, list[str]]  # by position, why each other row cannot
    findings: Findings


def _indices(encoding: Encoding) -> Optional[range]:
    """Those of the training file, if it was in LIBSVM's format."""
    base = encoding.index_base
    return range(base, base + encoding.width - 1) if encoding.format == "libsvm" else None


def _shifted(source: str, known: range) -> InputError:
    return InputError(
        f"The indices in {source} seem to start at {1 - known.start}, unlike those of the training "
        f"file, so every column would shift. Renumber them from {known.start}."
    )


def _known(encoding: Encoding) -> Known:
    columns = encoding.columns
    levels = [level for column in columns for level in (column.levels or []) + (column.pooled or [])]
    words = chain(levels, encoding.classes, *encoding.na.values())
    return Known(
        frozenset(key(column.name) for column in columns),
        frozenset(key(word) for word in words if not looks_numeric(word)),
        encoding.has_header,
        encoding.width,
        _indices(encoding),
        len(columns) == 1 and columns[0].text,
        encoding.target_position - 1,
        frozenset(map(key, encoding.classes)),
    )


def read_for(model: Encoding, source: Data, **options: Any) -> Table:
    """`read_table`, with what the model knows as further evidence."""
    table = read_table(source, **options, known=_known(model))
    _check_commas(model, table, is_told=bool(options.get("delimiter")) or table is source)
    return table


@contextmanager
def pieces_for(model: Encoding, source: Path, **options: Any) -> Iterator[Sequence[Table]]:
    """The same in pieces, each small enough that its terms and its predictions take little memory."""
    made = {term.shape for term in model.terms if term.columns[1:] or term.forms}
    new_cells = len(model.classes) + len(made)  # for each row
    lines = min(MAX_PIECE_LINES, MAX_PIECE_CELLS // new_cells + 1)
    with spooled(read_pieces(source, lines, _known(model), **options)) as tables:
        pieces = of_one_width(tables)
        _check_commas(model, pieces[0], is_told=bool(options.get("delimiter")))
        yield pieces


def _check_commas(model: Encoding, table: Table, is_told: bool) -> None:
    """Stop where 1,5 could be one number or two cells. `is_told` is whether the user gave the layout."""
    if is_told or table.has_header or len(model.columns) != 1:
        return
    [first] = model.columns
    if table.delimiter == (first.style or PLAIN).decimal_mark and table.names[1:]:
        raise InputError(
            f"The commas in {table.source} could be decimal marks, as in training, or split its cells. "
            f"Put the name {quote(first.name)} above its column, or pass {option('delimiter')}."
        )


def _by_name(encoding: Encoding, table: Table) -> bool:
    """Whether to match columns by name. The names x1, x2, … of a model need not be those in a new header."""
    is_named = encoding.has_header or any(table.find(column.name) is not None for column in encoding.columns)
    return table.has_header and is_named


def _locate(encoding: Encoding, table: Table, findings: Findings) -> list[int]:
    """The index in the table of each of the model's columns."""
    columns, width = encoding.columns, len(table.names)
    if _by_name(encoding, table):
        if absent := [column.name for column in columns if table.find(column.name) is None]:
            other_way = f"; if it has no header, pass {option('header', False)}" if table.delimiter else ""
            raise InputError(
                f"{table.source} lacks {counted(len(absent), 'column')} that the model needs: "
                f"{listing(absent)}. Its columns are {listing(table.names)}. Add or rename them{other_way}."
            )
        return [table.index(column.name) for column in columns]
    if table.has_header != encoding.has_header:
        findings.notes["Only one of the two files has a header, so columns are matched by position."] = None
    if width in (encoding.width, encoding.width - 1):
        gone = encoding.target_position if width < encoding.width else width  # the target may be absent
        return [column.position - 1 - (column.position > gone) for column in columns]
    if width == len(columns) == 1:
        return [0]
    raise InputError(
        f"{table.source} has {counted(width, 'column')}, but the model was fitted on {encoding.width} "
        f"with the target. Give the same columns in the same order, or a header that names "
        f"{listing([column.name for column in columns])}."
    )


def _with_training_indices(encoding: Encoding, table: Table, findings: Findings) -> Table:
    """A LIBSVM table with just the columns that the training file had."""
    known, by_index = _indices(encoding), dict(enumerate(table.columns[:-1], table.index_base))
    if known is None:
        raise InputError(
            f"{table.source} is in LIBSVM's format, but the model was fitted on a table. "
            f"Give it a CSV file with the same columns; if this is one, pass {option('format', 'csv')}."
        )
    zeros = Sparse(table.row_count, [], [], 0.0)
    if table.index_base < known.start:
        raise _shifted(table.source, known)
    counts = {j: sum(x != 0 for x in stored(by_index[j])) for j in by_index if j == 0 or j >= known.stop}
    findings.indices.update(zero=counts.pop(0, 0), next=counts.pop(known.stop, 0))
    findings.indices.update(further=table.ignored + sum(counts.values()))
    columns = [by_index.get(index, zeros) for index in known]
    return Table(table.source, None, [*columns, table.columns[-1]], table.lines)


def survey_for(encoding: Encoding, pieces: Sequence[Table]) -> Survey:
    """Check a file as a whole, and find what its pieces must share."""

    def numeric(table: Table) -> Iterator[Cells]:
        for column, index in zip(encoding.columns, _locate(encoding, table, Findings())):
            if column.is_numeric:
                yield cells_of(table, index, range(table.row_count), encoding.na, column.name)

    if pieces[0].delimiter:
        known = _known(encoding)
        for place, piece in enumerate(pieces):
            check_one_header(piece, known, is_start=place == 0)
    return survey_of(pieces, numeric)


def encode_table(encoding: Encoding, table: Table, survey: Optional[Survey] = None) -> EncodedRows:
    """Encode every row that can be, and say why the others cannot. A piece needs its file's survey."""
    survey = survey or survey_for(encoding, [table])
    rows, findings = range(table.row_count), Findings(table.notes)
    table = _with_training_indices(encoding, table, findings) if table.format == "libsvm" else table
    problems: dict[int, list[str]] = {}
    columns = []
    for column, index in zip(encoding.columns, _locate(encoding, table, findings)):
        name, cells = column.name, cells_of(table, index, rows, encoding.na, column.name)
        if column.text:
            values: Sequence[Any] = read_bags(cells)
        elif column.is_numeric:
            values, _, example = survey.read_numbers(cells, column.style or PLAIN)
            if example:
                findings.examples[name] = example
        else:
            values, unseen = _model_levels(cells, column, name in encoding.exact)
            if unseen and column.unseen_level:
                findings.pooled[name].update(unseen.values())
            for row in () if column.unseen_level else unseen:
                problems.setdefault(row, []).append(f"unseen level {quote(unseen[row])} in {quote(name)}")
        gaps, fill = Variable(column, values).gaps(), column.fill_level or column.fill
        if gaps and fill is not None:
            findings.filled[name] = len(gaps)
        for row in gaps if fill is None else ():
            problems.setdefault(row, []).append(f"missing value in {quote(name)}")
        columns.append(filled(values, column))
    for j, form, failed in undefined(encoding.terms, columns):
        name = quote(form.name_for(encoding.columns[j].name))
        for row in failed:
            problems.setdefault(row, []).append(f"no finite value of {name} at {number(columns[j][row])}")
    matrix = encode_values(encoding, columns, table.row_count)
    for term in matrix.entries:
        for place in gaps_in(term.values):
            problems.setdefault(term.rows[place], ["a value is too large for a float once encoded"])
    usable = [row for row in rows if row not in problems] if problems else rows
    return EncodedRows(take_rows(matrix, usable), usable, problems, findings)


def _model_levels(cells: Cells, column: Column, exact: bool) -> tuple[Sequence[Any], dict[int, str]]:
    """The level that each cell counts as, and by row those that training never saw."""
    level_of = {level: level for level in column.levels or []}
    level_of.update(dict.fromkeys(column.pooled or [], POOLED_LEVEL))
    values = read_levels(cells.texts(), level_of, exact)
    strays = set(stored(values)) - {None, *level_of}
    unseen = {row: str(values[row]) for row in rows_where(strays.__contains__, values)} if strays else {}
    levels = mapped(lambda level: level and (level_of.get(level) or column.unseen_level or level), values)
    return levels, unseen


def _target_cells(encoding: Encoding, table: Table, target: Optional[ColumnName]) -> tuple[int, Cells]:
    index = encoding.target_position - 1 if len(table.names) == encoding.width else None
    if target is not None:
        index = table.index(target, "target")
    elif table.format == "libsvm" or _by_name(encoding, table):
        index = table.find(encoding.target)
    if index is None:
        raise InputError(
            f"{table.source} lacks the target column, {quote(encoding.target)}. "
            f"Add it, or name the column of true labels with {option('target')}."
        )
    return index, cells_of(table, index, range(table.row_count), encoding.na, encoding.target)


def read_successes(encoding: Encoding, table: Table, target: Optional[ColumnName]) -> Counts:
    """Each row's successes and trials, for a model that was fitted to such."""
    try:
        indices = trial_columns(table, encoding.trials)
    except InputError:
        problem = f"The model counts successes among the trials in {quote(str(encoding.trials))}"
        raise InputError(
            f"{problem}, which {table.source} lacks. Add a column of that name, with 1 for a single trial."
        ) from None
    parts = [cells_of(table, index, range(table.row_count), encoding.na) for index in indices]
    return read_counts(_target_cells(encoding, table, target)[1], parts, locale_of(table), encoding.shares)


def read_labels(encoding: Encoding, table: Table, target: Optional[ColumnName] = None) -> list[Optional[int]]:
    """The position in `encoding.classes` of each row's label, or None where the label is missing."""
    index, cells = _target_cells(encoding, table, target)
    labels = read_levels(cells.texts(), encoding.classes, encoding.target in encoding.exact)
    code_of: dict[Optional[str], int] = {label: code for code, label in enumerate(encoding.classes)}
    for text, label in zip(cells.texts(), labels):
        if label and label not in code_of:
            check_one_header(table, _known(encoding), index)  # the likelier fault, if there is one
            problem = f"is not one of the model's classes, {listing(encoding.classes)}."
            raise cells.error_at(text, f"{problem} {correct_it()}; or check {option('target')}.")
    return list(map(code_of.get, labels))
