"""A fitted estimator together with the encoding that turns a raw table into its rows."""

import math
from collections.abc import Sequence
from typing import Any, Optional

from .data import model_file
from .data.account import Account
from .data.columns.column import cells_of
from .data.columns.numbers import locale_of, read_weights
from .data.formats.reading import Data, paths_of
from .data.new_rows import encode_table, read_for, read_labels
from .data.options import ColumnName, gap_marks, listed
from .data.output import Path, check_output, write_text
from .data.predictions import Predictions
from .data.table import Table
from .data.terms import Encoding
from .estimators.base import Classifier
from .estimators.description import Coefficient, Legend, coefficients
from .estimators.inputs import Sample
from .evaluation.metrics import Evaluation, assess, check_threshold, decide
from .report.summary import describe_model, model_figures
from .text import Block, as_text, counted


class Model:
    """What `refclf.fit` and `refclf.load` return.

    Its methods take data as `refclf.fit` does: a path, a `Table`, a dict or data frame of columns,
    or a list of records. One record, a dict from names to values, is a table of one row.
    """

    def __init__(self, encoding: Encoding, estimator: Classifier, account: Account) -> None:
        self.encoding = encoding
        """How cells become numbers."""
        self.estimator = estimator
        """The estimator, fitted to the encoded and scaled rows."""
        self.account = account
        """What the fit used and left out."""
        self.training: Optional[Sample] = None
        """The encoded rows that it was fitted to. A loaded model does not have them."""
        self.held_out: Optional[Sample] = None
        """Those that `holdout` kept back."""
        self.holdout: Optional[Evaluation] = None
        """Its score on them."""
        self.inputs: list[Path] = []  # which no output may replace

    def __repr__(self) -> str:
        return f"<Model of {self.encoding.target!r} by {self.estimator!r}>"

    @property
    def legend(self) -> Legend:
        return Legend(
            self.encoding.term_names,
            self.encoding.classes,
            self.encoding.scalings,
            lines=True,
            one_class_levels=self.account.one_class_levels,
        )

    def coefficients(self) -> list[Coefficient]:
        """The coefficients in the data's own units, with their standard errors where those are valid."""
        return coefficients(self.estimator, self.legend)

    def describe(self) -> list[Block]:
        return describe_model(self)

    def summary(self) -> str:
        """What `refclf fit` prints."""
        return as_text(self.describe())

    def to_dict(self) -> dict[str, Any]:
        """What `refclf fit --json` prints."""
        return model_figures(self)

    def save(self, path: Path) -> None:
        """Write the model file, whole or not at all."""
        check_output(path, self.inputs)
        write_text(path, model_file.model_text(self.encoding, self.estimator, self.account))

    def report(self, path: Path) -> None:
        """Write one self-contained web page with the summary and figures."""
        from .report.page import model_page

        check_output(path, self.inputs)
        write_text(path, model_page(self))

    def read(self, data: Data, encoding: str = "utf-8", **layout: Any) -> Table:
        """New rows as a table, with the options of `read_table`. The model's columns settle the layout."""
        return read_for(self.encoding, data, encoding=encoding, **layout)

    def _with_marks(self, table: Table, na: Any) -> Encoding:
        saved, more = self.encoding.na, gap_marks(table, na)
        return self.encoding._replace(
            na={name: saved.get(name, []) + more.get(name, []) for name in saved | more}
        )

    def predict(
        self,
        data: Data,
        *,
        threshold: Optional[float] = None,
        keep: Sequence[ColumnName] = (),
        na: Any = None,
    ) -> Predictions:
        """Predict every row. `keep` names columns to copy, `threshold` is 0.5 unless given, and `na` adds to
        the model's marks for gaps."""
        estimator, classes = self.estimator, self.encoding.classes
        check_threshold(estimator, threshold)
        table = self.read(data)
        indices = [table.index(column, "keep") for column in listed(keep)]
        kept = {table.names[index]: list(map(str.strip, table.cells(index))) for index in indices}
        rows, notes, messages = encode_table(self._with_marks(table, na), table)
        if blanks := table.blank_lines:
            messages.append(
                f"The output has no row for {counted(len(blanks), 'blank line')} within {table.source}, "
                f"starting with line {blanks[0]}."
            )
        has_probabilities = estimator.has_probabilities()
        prefix = "p" if has_probabilities else "score"
        is_per_class = has_probabilities or len(classes) > 2
        columns = [f"{prefix}_{label}" for label in classes] if is_per_class else [prefix]
        inputs = self.inputs + paths_of(data)
        result = Predictions([None] * len(rows), columns, [None] * len(rows), notes, kept, messages, inputs)
        usable = {i: row for i, row in enumerate(rows) if row is not None}
        for i, scores in zip(usable, estimator.scores(list(usable.values()))):
            if all(map(math.isfinite, scores)):
                result.labels[i] = classes[decide(estimator, scores, threshold)]
                result.values[i] = estimator.probabilities(scores) if has_probabilities else scores
            else:
                notes[i] = "the values are so large that the score overflows"
        return result

    def evaluate(
        self,
        data: Data,
        *,
        target: Optional[ColumnName] = None,
        weights: Optional[ColumnName] = None,
        threshold: Optional[float] = None,
        na: Any = None,
    ) -> Evaluation:
        """Score the model on labelled rows. `target` names another column to take the truth from,
        and `weights` one of row weights. `threshold` and `na` are as in `predict`."""
        check_threshold(self.estimator, threshold)
        table = self.read(data)
        sample, skipped, notes = labelled_rows(self._with_marks(table, na), table, target, weights)
        if target is None and self.estimator.scoring_note:
            notes.append(self.estimator.scoring_note)
        result = assess(self.estimator, sample, self.encoding.classes, threshold)
        return result._replace(rows_skipped=result.rows_skipped + skipped, notes=notes)


def load(path: Path) -> Model:
    """Read and check a model file."""
    return Model(*model_file.read_model(path))


def labelled_rows(
    encoding: Encoding, table: Table, target: Optional[ColumnName], weights: Optional[ColumnName]
) -> tuple[Sample, int, list[str]]:
    """The rows of a new table that have a label and can be encoded, the number of others, and notes."""
    labels, counts = read_labels(encoding, table, target), [1.0] * table.row_count
    if weights is not None:
        cells = cells_of(table, table.index(weights, "weights"), range(table.row_count), encoding.na)
        counts = list(read_weights(cells, locale_of(table)))
    rows, reasons, notes = encode_table(encoding, table)
    sample, lines, skipped = Sample([], [], [], [], encoding.term_names), [], []
    for row, label, weight, line, reason in zip(rows, labels, counts, table.lines, reasons):
        if row is None or label is None or not weight > 0.0:
            cause = reason.partition("; ")[0] or ("missing label" if label is None else "no weight")
            skipped.append(f"line {line} ({cause})")
        else:
            sample.rows.append(row)
            sample.labels.append(label)
            sample.weights.append(weight)
            lines.append(line)
    if skipped:
        notes.append(f"Skipped {counted(len(skipped), 'row')} of {table.source}, starting with {skipped[0]}.")
    return sample._replace(numbers=lines), len(skipped), notes
