"""A fit together with the encoding that turns a raw table into its rows."""

import math
from array import array
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Callable, Optional

from . import model_file
from .data.account import Account
from .data.formats.reading import Data, paths_of
from .data.new_rows import EncodedRows, Findings, encode_table, read_for, survey_for
from .data.options import ColumnName, gap_marks, listed
from .data.output import Path, check_output, write_text
from .data.predictions import Predictions, value_names
from .data.table import Table
from .data.terms import Encoding
from .errors import InputError
from .estimators.catalogue import estimator_of
from .estimators.inputs import Habits, like
from .evaluation.labelled import labelled_rows
from .evaluation.metrics import Evaluation, assess
from .evaluation.thresholds import check_threshold
from .fitted import predict
from .fitted.coefficients import Coefficient, LassoPath, coefficients
from .fitted.covariance import table_covariance
from .fitted.explanation import Effect, TermTest
from .fitted.fit import POSITIVE_ONLY, Fit, leaves
from .fitted.sample import Sample
from .numerics.vectors import all_finite
from .report.calibration import way_to_probabilities
from .report.summary import describe_model, model_figures, scoring_notes
from .spelling import option
from .text import as_text, counted

if TYPE_CHECKING:  # predicting needs no estimator, so none is loaded until it is asked for
    from .estimators.base import Classifier


class Model:
    """What `refclf.fit` and `refclf.load` return.

    Its methods take data as `refclf.fit` does: a path, a `Table`, a dict or data frame of columns,
    or a list of records. One record, a dict from names to values, is a table of one row.
    """

    def __init__(self, encoding: Encoding, fit: Fit, account: Account) -> None:
        self.encoding = encoding
        """How cells become numbers."""
        self.fit_ = fit
        """The fit to the encoded and scaled rows, as an immutable value."""
        self.legend = encoding.legend._replace(
            one_class_levels=account.one_class_levels, has_clusters=account.cluster is not None
        )
        self.account = account
        """What the fit used and left out."""
        self.training: Optional[Sample] = None
        """The encoded rows that it was fitted to. A loaded model does not have them."""
        self.held_out: Optional[Sample] = None
        """Those that `holdout` kept back."""
        self.holdout: Optional[Evaluation] = None
        """Its score on them."""
        self.lasso_path: Optional[Callable[[], LassoPath]] = None  # which the report of a fresh lasso draws
        self.inputs: list[Path] = []  # which no output may replace

    def __repr__(self) -> str:
        return f"<Model of {self.encoding.target!r} by {self.estimator!r}>"

    def _repr_html_(self) -> str:
        from .report.page import fragment

        return fragment(describe_model(self))

    @cached_property
    def estimator(self) -> "Classifier":
        """An estimator that holds that fit."""
        blank: Classifier = estimator_of(self.fit_.kind)
        return blank._holding(self.fit_, Habits(self.fit_.terms))

    @property
    def classes_(self) -> list[Any]:
        """The labels, in the order of `predict_proba`'s columns. Of two, the second is positive."""
        return list(self.encoding.labels)

    def coefficients(self, path: Optional[Path] = None) -> list[Coefficient]:
        """The coefficients in the data's own units, with their standard errors where those are valid.

        Given a path, it also writes them there as `--coefficients` does, whole or not at all.
        """
        if path is not None:
            from .report.coefficient_file import coefficient_csv

            check_output(path, self.inputs)
            write_text(path, coefficient_csv(self.fit_, self.legend))
        return coefficients(self.fit_, self.legend)

    @property
    def covariance_(self) -> Any:
        """The covariance of the rows of `coefficients()`, in their order. None if they have no errors."""
        return table_covariance(self.fit_)

    def tests(self) -> list[TermTest]:
        """The likelihood-ratio test of each term, if it was fitted with `tests=True`."""
        if self.fit_.tests is None:
            raise InputError("This model has no tests.", f"Fit it with {option('tests', True)}.")
        return list(self.fit_.tests)

    def effects(self) -> list[Effect]:
        """The average marginal effects, if it was fitted with `effects=True`."""
        if self.fit_.effects is None:
            raise InputError("This model has no effects.", f"Fit it with {option('effects', True)}.")
        return list(self.fit_.effects)

    def summary(self, all_terms: bool = False) -> str:
        """What `refclf fit` prints. A wide model shows only its largest terms, unless `all_terms` is true."""
        return as_text(describe_model(self, all_terms))

    def to_dict(self) -> dict[str, Any]:
        """What `refclf fit --json` prints."""
        return model_figures(self)

    def save(self, path: Path) -> None:
        """Write the model file, whole or not at all."""
        check_output(path, self.inputs)
        write_text(path, model_file.model_text(self.encoding, self.fit_, self.account))

    def export(
        self,
        language: str,
        *,
        table: Optional[str] = None,
        keep: Sequence[str] = (),
        prefix: Optional[str] = None,
    ) -> str:
        """Source code that predicts as this model does, in `"python"`, `"javascript"`, `"c"` or `"sql"`.

        SQL reads `table`, which is `data` by default, and copies the columns in `keep`. C starts every name
        with `prefix`, which is `model` by default. A kernel model's export holds training rows.
        """
        from .export import export

        return export(self, language, table, keep, prefix)

    def report(self, path: Path) -> None:
        """Write one self-contained web page with the summary and figures."""
        from .report.figures.scorecard import affordable_rows
        from .report.page import model_page

        check_output(path, self.inputs)
        fit, training, on_training = self.fit_, self.training, None
        if training and not self.holdout and fit.link and fit.link != POSITIVE_ONLY:
            on_training = assess(fit, training.subset(affordable_rows(fit, training)), self.encoding.classes)
        write_text(path, model_page(self, on_training))

    def read(self, data: Data, encoding: str = "utf-8", **layout: Any) -> Table:
        """New rows as a table, with the options of `read_table`. The model's columns settle the layout."""
        return read_for(self.encoding, data, encoding=encoding, **layout)

    def _with_marks(self, pieces: Sequence[Table], na: Any) -> Encoding:
        saved, more = self.encoding.na, gap_marks(pieces[0], na, pieces)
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
        """Predict every row. `keep` names columns to copy, `threshold` overrides the model's, and `na` adds
        to the model's marks for gaps."""
        fit = self._fit_at(threshold)
        [result] = self._predict_pieces([self.read(data)], fit, keep, na)
        return result._replace(inputs=self.inputs + paths_of(data))

    def _predict_pieces(
        self, pieces: Sequence[Table], fit: Fit, keep: Sequence[ColumnName], na: Any
    ) -> Iterator[Predictions]:
        """The predictions for each piece of a file. The last come with the messages about the whole."""
        indices = [pieces[0].index(column, "keep") for column in listed(keep)]
        encoding = self._with_marks(pieces, na)
        survey, findings, blanks = survey_for(encoding, pieces), Findings(), array("i")

        def predict_piece(place: int) -> Predictions:
            table = pieces[place]
            encoded, is_last = encode_table(encoding, table, survey), place == len(pieces) - 1
            findings.add(encoded.findings)
            blanks.extend(table.blank_lines)
            messages = findings.messages(encoding, table.source) if is_last else []
            if blanks and is_last:
                messages.append(
                    f"The output has no row for {counted(len(blanks), 'blank line')} within {table.source}, "
                    f"starting with line {blanks[0]}."
                )
            kept = {table.names[index]: list(map(str.strip, table.cells(index))) for index in indices}
            del table  # which makes room for the scores
            return self._predict_rows(encoded, fit)._replace(kept=kept, messages=messages)

        return map(predict_piece, range(len(pieces)))

    def _predict_rows(self, encoded: EncodedRows, fit: Fit) -> Predictions:
        labels, classes = self.encoding.labels, self.encoding.classes
        columns, count = value_names(classes, bool(fit.link)), len(encoded.usable) + len(encoded.problems)
        result = Predictions(
            [None] * count, [None] * count, columns, [None] * count, [""] * count, {}, [], []
        )
        for i, problems in encoded.problems.items():
            result.notes[i] = "; ".join(problems)
        for i, scores in zip(encoded.usable, predict.scores(fit, encoded.matrix)):
            if all_finite(scores):
                k = predict.decide(fit, scores)
                result.labels[i], result.texts[i] = labels[k], classes[k]
                result.values[i] = predict.probabilities(fit, scores) if fit.link else scores
            else:
                result.notes[i] = "the values are so large that the score overflows"
        return result

    def predict_proba(self, data: Data, *, na: Any = None) -> Any:
        """Each row's probability of each of `classes_`: lists, or an array for a data frame.

        A row that cannot be predicted has NaN, and `predict` gives the reason.
        """
        if not self.fit_.link:
            way = way_to_probabilities(leaves(self.fit_)[0].kind.model)
            raise InputError(
                f"{self.estimator!r} gives no probabilities.", f"Its scores are predict(data).values. {way}"
            )
        rows = self.predict(data, na=na).values
        return like(data, [p or [math.nan] * len(self.encoding.classes) for p in rows])

    def _fit_at(self, threshold: Optional[float]) -> Fit:
        """The fit, with this threshold in place of its own if one is given."""
        check_threshold(threshold, self.fit_.link, len(self.fit_.classes))
        return self.fit_ if threshold is None else self.fit_._replace(threshold=float(threshold))

    def evaluate(
        self,
        data: Data,
        *,
        target: Optional[ColumnName] = None,
        weights: Optional[ColumnName] = None,
        threshold: Optional[float] = None,
        na: Any = None,
        report: Optional[Path] = None,
    ) -> Evaluation:
        """Score the model on labelled rows. `target` names another column to take the truth from,
        and `weights` one of row weights. `threshold` and `na` are as in `predict`.
        `report` is where to write a web page with the result and its figures."""
        fit = self._fit_at(threshold)
        if report is not None:
            check_output(report, self.inputs + paths_of(data))
        table = self.read(data)
        sample, skipped, notes = labelled_rows(self._with_marks([table], na), table, target, weights)
        notes += scoring_notes(fit) if target is None else []
        result = assess(fit, sample, self.encoding.classes)
        result = result._replace(rows_skipped=result.rows_skipped + skipped, notes=notes)
        if report is not None:
            from .report.page import evaluation_page

            write_text(report, evaluation_page(self, fit, result, sample, table.source, target is not None))
        return result


def load(path: Path) -> Model:
    """Read and check a model file."""
    return Model(*model_file.read_model(path))
