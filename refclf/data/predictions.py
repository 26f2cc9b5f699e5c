"""Predictions for the rows of a table, and their form as CSV."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Callable, NamedTuple, Optional

from ..numerics.vectors import Vector
from .output import Path, check_output, write_text
from .records import readable
from .sparse import mapped

FORMULA = re.compile(r"[\t\r\n]|\s*[=+\-@＝＋－＠]\s*\S")
SEPARATOR = re.compile(r'[,;\t\r\n"]')  # a spreadsheet may split an unquoted cell at any of these
SIGNED_NUMBER = re.compile(r"[+-][0-9.,]+([eE][+-]?[0-9]+)?%?")


class Predictions(NamedTuple):
    """One entry for each row of the data, in order. A row that cannot be predicted has None, and a note."""

    labels: list[Any]  # in the type that the training labels came in
    texts: list[Optional[str]]  # the same, as the CSV spells them
    columns: list[str]  # `p_<class>`, or else `score` or `score_<class>`
    values: list[Optional[Vector]]  # one for each of the columns
    notes: list[str]
    kept: dict[str, list[str]]  # columns copied from the data
    messages: list[str]  # about the file as a whole
    inputs: list[Path]  # the files that `save` must not replace

    def header(self) -> list[str]:
        return output_names(self.kept, self.columns)

    def rows(self) -> Iterator[list[Any]]:
        """The cells under `header()`."""
        blanks = [None] * len(self.columns)
        for i, (label, values, note) in enumerate(zip(self.texts, self.values, self.notes)):
            yield [*(cells[i] for cells in self.kept.values()), label, *(values or blanks), note]

    def to_csv(self) -> str:
        """What `refclf predict` writes."""
        return csv_header(self) + csv_rows(self)

    def to_dict(self) -> dict[str, Any]:
        """What `refclf predict --json` prints."""
        header = self.header()
        records = [dict(zip(header, row)) for row in self.rows()]
        return {"rows": len(records), "rows_skipped": self.labels.count(None), "predictions": records}

    def save(self, path: Path) -> None:
        """Write the CSV, whole or not at all."""
        check_output(path, self.inputs)
        write_text(path, self.to_csv())


def value_names(classes: list[str], has_probabilities: bool) -> list[str]:
    prefix = "p" if has_probabilities else "score"
    return [f"{prefix}_{label}" for label in classes] if has_probabilities or len(classes) > 2 else [prefix]


def output_names(kept: Iterable[str], values: list[str]) -> list[str]:
    """The columns of a prediction. A kept one is renamed if its name is taken."""
    own = ["prediction", *values, "note"]
    names: list[str] = []
    for name in kept:
        while name in own or name in names:
            name = f"input_{name}"
        names.append(name)
    return names + own


def csv_header(result: Predictions) -> str:
    return ",".join(map(csv_cell, result.header())) + "\n"


def csv_rows(result: Predictions) -> str:
    return "\n".join([*map(",".join, _written(result, csv_cell)), ""])


def json_records(result: Predictions, indent: str) -> str:
    """The entries of `predictions`, as `readable` lays them out in a list at that indent."""
    record = readable(dict.fromkeys(result.header(), "%s"), indent=indent)
    template = indent + record.replace("%", "%%").replace(': "%%s"', ": %s")
    return ",\n".join(map(template.__mod__, _written(result, readable)))


def _written(result: Predictions, write: Callable[[Optional[str]], str]) -> Iterator[tuple[str, ...]]:
    """The rows as text. Working by column lets a word that recurs be written once."""
    gaps = [write(None)] * len(result.columns)
    numbers = zip(*[map(repr, values) if values else gaps for values in result.values])
    words: list[Sequence[Optional[str]]] = [*result.kept.values(), result.texts, result.notes]
    *first, notes = (mapped(write, cells) for cells in words)
    return zip(*first, *numbers, notes)


def csv_cell(cell: Optional[str]) -> str:
    """Whether the csv module quotes a lone carriage return depends on Python's version, so quote here."""
    text = as_spreadsheet_text(cell or "")
    return '"' + text.replace('"', '""') + '"' if SEPARATOR.search(text) else text


def as_spreadsheet_text(cell: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run as a formula.

    >>> [as_spreadsheet_text(cell) for cell in ["=1+1", "-1", "+1", "-"]]
    ["'=1+1", '-1', '+1', '-']
    """
    return "'" + cell if FORMULA.match(cell) and not SIGNED_NUMBER.fullmatch(cell) else cell
