"""Make the pieces of a file read as the whole file would.

A cell near the end can prove that 1,234 near the start has a decimal comma, or that a column is in use.
So every piece is looked at before any is encoded.
"""

from collections.abc import Iterable, Sequence
from functools import reduce
from typing import Callable, NamedTuple

from .cells import is_missing, read_numeral
from .columns.column import Cells, NumberStyle
from .columns.numbers import DIGITS, Locale, Numbers, locale_of, read_numbers, read_plain
from .sparse import Sparse
from .spool import OnDemand
from .table import BETWEEN_CELLS, Packed, Table

COLUMN_START = 1_000  # characters, which is more than `locale_of` reads
SAME_DIGITS = str.maketrans("23456789", "1" * 8)  # which digit it is, if not 0, says nothing of the style


def of_one_width(pieces: Sequence[Table]) -> Sequence[Table]:
    """The pieces, each with the columns that its reader left out because they were empty there."""
    names = max((piece.names for piece in pieces), key=len)

    def widened(piece: Table) -> Table:
        if len(piece.names) < len(names):
            height, columns = piece.row_count, dict(zip(piece.names, piece.columns))
            empty: Packed = Sparse(height, [], [], 0.0) if piece.is_sparse else BETWEEN_CELLS * (height - 1)
            piece.columns = [columns.get(name, empty) for name in names]
            piece.header = piece.header and piece.header + [""] * (len(names) - len(piece.header))
            piece.set_names(names)
        return piece

    return OnDemand(widened, pieces)


class Survey(NamedTuple):
    """How the whole file writes its numbers."""

    locale: Locale
    examples: dict[str, dict[str, int]]  # by column, the first cell in each style, and its line

    def read_numbers(self, cells: Cells, trained: NumberStyle) -> Numbers:
        """Read a piece's cells below the examples, which then settle every guess as the whole column does."""
        if not (examples := self.examples.get(cells.name)):
            return read_numbers(cells, self.locale, trained)
        packed, lines = BETWEEN_CELLS.join([*examples, *cells.texts()]), [*examples.values(), *cells.lines]
        cells = cells._replace(packed=packed, rows=range(len(lines)), lines=lines)
        numbers = read_numbers(cells, self.locale, trained)
        return numbers._replace(values=numbers.values[len(examples) :])


def survey_of(pieces: Sequence[Table], numeric: Callable[[Table], Iterable[Cells]]) -> Survey:
    """`numeric` gives the columns of a piece that must be numbers."""
    first = pieces[0]
    if len(pieces) == 1 or first.format == "libsvm":
        return Survey(locale_of(first), {})
    locale = locale_of(reduce(_start_of_both, pieces) if first.delimiter else first)
    styled = {cells.name for piece in pieces for cells in numeric(piece) if not read_plain(cells, locale)}
    found: dict[str, dict[object, tuple[str, int]]] = {name: {} for name in styled}
    for piece in pieces if styled else ():
        for cells in (cells for cells in numeric(piece) if cells.name in styled):
            shapes: dict[str, tuple[str, int]] = {}
            for text, line in zip(map(str.strip, cells.texts()), cells.lines):
                shapes.setdefault(text.translate(SAME_DIGITS), (text, line))
            for text, line in shapes.values():
                found[cells.name].setdefault(_style(text), (text, line))
    return Survey(locale, {name: dict(styles.values()) for name, styles in found.items()})


def _start_of_both(first: Table, second: Table) -> Table:
    """The start of each column, and a comma if there is one further down."""
    columns = (f"{upper}{BETWEEN_CELLS}{lower}" for upper, lower in zip(first.columns, second.columns))
    starts = [column[:COLUMN_START] + "," * ("," in column[COLUMN_START:]) for column in columns]
    table = Table(first.source, None, [], first.lines)
    table.columns, table.delimiter = starts, first.delimiter
    return table


def _style(text: str) -> object:
    """All that the rules for a column of numbers ask of one cell."""
    if (numeral := read_numeral(text)) is None:
        return "gap" if is_missing(text) else "mistake"
    spelling = "." in text, "," in text, bool(text.lstrip("-").strip(DIGITS))
    return numeral.mark, numeral.is_ambiguous, numeral.unit, numeral.value(".") == 0.0, spelling
