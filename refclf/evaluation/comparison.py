"""Cross-validate several models on the same stratified folds."""

import math
import os
import time
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, Callable, NamedTuple, Optional, Union

from ..data.dataset import Dataset, prepare
from ..data.encoding import SCALES, learn_encoding
from ..data.formats.reading import Data, paths_of, read_table
from ..data.output import Path, check_output, write_text
from ..data.records import as_json
from ..errors import InputError, RefclfError
from ..estimators.base import Classifier
from ..estimators.logistic import LogisticRegression
from ..estimators.lp import LPSeparator
from ..estimators.perceptron import Perceptron
from ..estimators.settings import Values, check_settings, one_of, require, whole
from ..estimators.svm import SVM
from ..fitted.performance import CrossValidation, Entry
from ..learn.folds import stratified_folds
from ..learn.inference import class_totals
from ..learn.scaling import moments
from ..numerics.generator import Generator
from ..numerics.vectors import argmax, dot
from ..report.performance import describe_comparison
from ..spelling import ON_COMMAND_LINE, option
from ..text import as_text, counted, quote
from .metrics import assess
from .parallel import results_of
from .splits import check_labels, encoded_sample, fit_rows, scale_for

BASELINE = "majority"
ESTIMATORS = Values(
    "a dict from names to refclf's estimators",
    lambda x: isinstance(x, Mapping) and all(isinstance(estimator, Classifier) for estimator in x.values()),
)


class Plan(NamedTuple):
    dataset: Dataset
    fold_of: list[int]
    estimators: dict[str, Classifier]
    scale: str
    on_command_line: bool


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
        folds: A row lies in one fold whole, whatever its weight.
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
        check_labels(estimator, dataset, columns.get("positive"))
    _check_folds(dataset, folds)
    learn_encoding(dataset, scale=scale)  # a fault here is the input's, not one model's
    fold_of = stratified_folds(dataset.labels, folds, Generator(seed))
    plan = Plan(dataset, fold_of, dict(chosen), scale, ON_COMMAND_LINE.get())
    result = Comparison(
        source=os.path.basename(dataset.source),
        target=dataset.encoding.target,
        classes=dataset.encoding.classes,
        class_totals=class_totals(dataset.labels, dataset.row_weights()),
        rows_used=len(dataset.labels),
        rows_dropped=dataset.rows_dropped,
        dropped_by=dataset.dropped_by,
        filled=dataset.filled,
        left_out=dataset.left_out,
        folds=folds,
        seed=seed,
        models=_entries(plan, folds, jobs, progress, finished),
        notes=dataset.notes,
    )
    result.inputs = paths_of(data)
    return result


def _entries(
    plan: Plan, folds: int, jobs: int, progress: Callable[[str], object], finished: Callable[[Entry], object]
) -> list[Entry]:
    """The baseline, and then each model."""
    tasks = [(name, fold) for name in plan.estimators for fold in range(folds)]
    scores: dict[str, dict[int, Union[FoldScore, str]]] = {name: {} for name in plan.estimators}
    entries = {}
    for done, ((name, fold), score) in enumerate(results_of(score_fold, plan, tasks, jobs), 1):
        scores[name][fold] = score
        progress(f"{done} of {len(tasks)} fits done")
        if len(scores[name]) == folds:
            entries[name] = _entry(str(name), [scores[name][k] for k in range(folds)])
            finished(entries[name])
    baseline = _entry(BASELINE, [_majority(plan, fold) for fold in range(folds)])
    return [baseline, *(entries[name] for name in plan.estimators)]


def _check_folds(dataset: Dataset, folds: int) -> None:
    label, count = Counter(dataset.labels).most_common()[-1]
    if count < folds:
        fewer = f"Use {option('folds', count)}, or merge" if count > 1 else "Merge"
        raise InputError(
            f"The class {quote(dataset.encoding.classes[label])} has {counted(count, 'row')}, "
            f"too few for {folds:,} folds, which each need one. {fewer} or remove that class."
        )


def _split(plan: Plan, fold: int) -> tuple[list[int], list[int]]:
    rows = list(enumerate(plan.fold_of))
    return [i for i, f in rows if f != fold], [i for i, f in rows if f == fold]


def score_fold(plan: Plan, task: tuple[str, int]) -> Union[FoldScore, str]:
    """Fit one model without one fold, and score it there; or say why that cannot be done."""
    name, fold = task
    started, dataset, (used, held_out) = time.perf_counter(), plan.dataset, _split(plan, fold)
    ON_COMMAND_LINE.set(plan.on_command_line)  # a new process does not inherit it
    try:
        encoding = learn_encoding(dataset, used, scale_for(plan.estimators[name], plan.scale))
        fit, _ = fit_rows(plan.estimators[name], dataset, encoding, used)
        result = assess(fit, encoded_sample(dataset, encoding, held_out), encoding.classes)
    except RefclfError as error:
        return str(error)
    if result.rows_skipped:
        return "Some rows are so large that their scores overflow."
    return FoldScore(result.accuracy, result.log_loss, result.auc, time.perf_counter() - started)


def _majority(plan: Plan, fold: int) -> FoldScore:
    """Answer the training rows' commonest class, with their shares of the classes as probabilities."""
    dataset, split = plan.dataset, _split(plan, fold)
    known, found = (
        class_totals([dataset.labels[i] for i in rows], dataset.row_weights(rows)) for rows in split
    )
    log_loss = dot(found, [math.log(sum(known)) - math.log(total) for total in known]) / sum(found)
    return FoldScore(found[argmax(known)] / sum(found), log_loss, 0.5, 0.0)


def _entry(name: str, results: list[Union[FoldScore, str]]) -> Entry:
    scores = [result for result in results if isinstance(result, FoldScore)]
    if len(scores) < len(results):
        return Entry(name, error=next(result for result in results if isinstance(result, str)))
    accuracies, log_losses, aucs, seconds = zip(*scores)
    count = len(scores)
    [(mean, deviation)] = moments([accuracies], [1.0] * count)
    std_error = deviation / math.sqrt(count - 1)
    log_loss, auc = (None if None in values else sum(values) / count for values in (log_losses, aucs))
    return Entry(name, mean, std_error, log_loss, auc, sum(seconds), list(accuracies))
