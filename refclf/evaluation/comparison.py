"""Cross-validate several models on the same stratified folds."""

import math
import os
import time
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, partial
from typing import Any, Callable, NamedTuple, Optional

from ..data.dataset import prepare
from ..data.encoding import SCALES, learn_encoding
from ..data.formats.reading import Data, paths_of, read_table
from ..data.output import Path, check_output, write_text
from ..data.records import as_json
from ..data.terms import Encoding, check_vocabularies
from ..errors import ConvergenceError, InputError, RefclfError
from ..estimators.base import Classifier
from ..estimators.cross_validation import Trial, cross_validate
from ..estimators.fitting import fit_sample
from ..estimators.folds import Fold, folds_of
from ..estimators.logistic import LogisticRegression
from ..estimators.lp import LPSeparator
from ..estimators.perceptron import Perceptron
from ..estimators.settings import Values, check_settings, one_of, require, whole
from ..estimators.svm import SVM
from ..fitted.performance import CrossValidation, Entry
from ..fitted.sample import Legend, Sample
from ..learn.cross_validation import score_of
from ..learn.inference import class_totals
from ..numerics.vectors import argmax, dot
from ..report.diagnosis import diagnosed
from ..report.performance import describe_comparison
from ..text import as_text
from .metrics import assess
from .splits import encoded_sample, splittable
from .table_fit import check_word_cells, scale_for, suited

BASELINE = "majority"
ESTIMATORS = Values(
    "a dict from names to refclf's estimators",
    lambda x: isinstance(x, Mapping) and all(isinstance(estimator, Classifier) for estimator in x.values()),
)


class FoldScore(NamedTuple):
    accuracy: float
    log_loss: Optional[float]
    auc: Optional[float]
    seconds: float


class Comparison(CrossValidation):
    """What `refclf.compare` returns."""

    inputs: Sequence[Path] = ()  # which no output may replace

    def summary(self) -> str:
        """What `refclf compare` prints."""
        return as_text(describe_comparison(self))

    def to_dict(self) -> dict[str, Any]:
        """What `refclf compare --json` prints."""
        return dict(as_json(self))

    def report(self, path: Path) -> None:
        """Write one self-contained web page with the summary and a figure."""
        from ..report.page import comparison_page

        check_output(path, self.inputs)
        write_text(path, comparison_page(self))


def usual_estimators(seed: int = 0, class_weight: Optional[str] = None) -> dict[str, Classifier]:
    """The models that are compared unless others are given, each with its default settings."""
    return {
        "perceptron": Perceptron(seed=seed, class_weight=class_weight),
        "lp": LPSeparator(class_weight=class_weight),
        "svm-linear": SVM(class_weight=class_weight),
        "svm-rbf": SVM(kernel="rbf", class_weight=class_weight),
        "logistic": LogisticRegression(class_weight=class_weight),
    }


def compare(
    data: Data,
    estimators: Optional[Mapping[str, Classifier]] = None,
    *,
    folds: int = 5,
    jobs: int = 1,
    seed: int = 0,
    scale: str = "auto",
    degree: int = 1,
    progress: Callable[[str], object] = lambda line: None,
    finished: Callable[[Entry], object] = lambda entry: None,
    **columns: Any,
) -> Comparison:
    """Do what `refclf compare` does. Scaling and fills are learned inside each fold.

    Args:
        data: As for `fit`, as are `scale`, `degree` and `columns`.
        estimators: By name. None is the perceptron, LP, linear and RBF SVM, and logistic regression.
        folds: A row lies in one fold whole, unless the weights are those of a table of counts.
        jobs: The number of processes. It does not change the results.
        seed: Of the folds, and of the usual perceptron.
        scale: How to scale.
        degree: Of explicit polynomial features.
        progress: Called with a line of text after each fit.
        finished: Called with each model's entry, as soon as its last fold is done.
        **columns: Which columns and rows to use.
    """
    check_settings({"folds": folds, "seed": seed})
    require("jobs", jobs, whole(1))
    require("degree", degree, whole(1))
    require("scale", scale, one_of(*SCALES))
    folds, seed, degree = int(folds), int(seed), int(degree)
    chosen = usual_estimators(seed) if estimators is None else estimators
    require("estimators", chosen, ESTIMATORS)
    dataset = prepare(read_table(data), degree=degree, scale=scale, **columns)
    for estimator in chosen.values():
        estimator._check_settings()
    chosen = {name: suited(estimator, dataset, columns.get("positive")) for name, estimator in chosen.items()}

    @cache
    def encoded(scale: str) -> tuple[Sample, Legend]:
        encoding = learn_encoding(dataset, scale=scale)  # a fault here is the input's, not one model's
        check_vocabularies(encoding)
        return splittable(encoded_sample(dataset, encoding, None), dataset, scale), encoding.legend

    dealt = folds_of(encoded(scale)[0], folds, seed, dataset.encoding.classes)
    rows = [encoded(scale_for(estimator, scale)) for estimator in chosen.values()]
    entries = {-1: _entry(BASELINE, [_majority(dataset.labels, fold) for fold in dealt])}
    for place, entry in _entries(dataset.encoding, chosen, rows, dealt, jobs, progress):
        entries[place] = entry
        finished(entry)
    result = Comparison(
        source=os.path.basename(dataset.source),
        target=dataset.encoding.target,
        classes=dataset.encoding.classes,
        class_totals=class_totals(dataset.labels, dataset.row_weights()),
        rows_used=len(set(dataset.lines)),
        rows_dropped=dataset.rows_dropped,
        dropped_by=dataset.dropped_by,
        filled=dataset.filled,
        left_out=dataset.left_out,
        folds=folds,
        seed=seed,
        models=[entries[place] for place in sorted(entries)],
        notes=dataset.notes,
        columns=[column.name for column in dataset.encoding.columns],
        excluded=dataset.excluded,
        formula=dataset.encoding.formula,
        trials=dataset.encoding.trials,
    )
    result.inputs = paths_of(data)
    return result


def _entries(
    encoding: Encoding,
    estimators: Mapping[str, Classifier],
    rows: list[tuple[Sample, Legend]],
    folds: list[Fold],
    jobs: int,
    progress: Callable[[str], object],
) -> Iterator[tuple[int, Entry]]:
    """Each model's place and entry, as its last fold is done. `rows` are the table as each model reads it."""
    names = list(estimators)
    trials = [
        Trial(partial(_fold_score, estimator, encoding), sample)
        for estimator, (sample, _) in zip(estimators.values(), rows)
    ]
    for place, results in cross_validate(trials, folds, jobs, progress):
        errors, name = [result for result in results if isinstance(result, RefclfError)], str(names[place])
        if errors and isinstance(errors[0], ConvergenceError):
            errors[0] = diagnosed(errors[0], *rows[place])
        yield place, Entry(name, error=str(errors[0])) if errors else _entry(name, results)


def _fold_score(estimator: Classifier, encoding: Encoding, training: Sample, held_out: Sample) -> FoldScore:
    check_word_cells(estimator, encoding, training.matrix.height, len(training.terms))
    started, classes = time.perf_counter(), encoding.labels
    result = assess(fit_sample(estimator, training, classes), held_out, list(map(str, classes)))
    if result.rows_skipped:
        raise InputError("Some rows are so large that their scores overflow.")
    return FoldScore(result.accuracy, result.log_loss, result.auc, time.perf_counter() - started)


def _majority(labels: list[int], fold: Fold) -> FoldScore:
    """Answer the training rows' commonest class, with their shares of the classes as probabilities."""
    known, found = (class_totals([labels[i] for i in rows], weights) for rows, weights in fold)
    found += [0.0] * (len(known) - len(found))  # a fold of clusters may lack a class
    log_loss = dot(found, [math.log(sum(known)) - math.log(total) for total in known]) / sum(found)
    return FoldScore(found[argmax(known)] / sum(found), log_loss, 0.5, 0.0)


def _entry(name: str, scores: list[FoldScore]) -> Entry:
    accuracies, log_losses, aucs, seconds = zip(*scores)
    log_loss, auc = (None if None in values else sum(values) / len(scores) for values in (log_losses, aucs))
    return Entry(name, *score_of(list(accuracies)), log_loss, auc, sum(seconds), list(accuracies))
