"""Cross-validate several models on the same stratified folds."""

import math
import os
import time
from collections import Counter
from collections.abc import Mapping
from typing import Any, Callable, NamedTuple, Optional, Union

from ..data.dataset import Dataset, prepare
from ..data.encoding import SCALES, learn_encoding
from ..data.formats.reading import Data, paths_of, read_table
from ..data.output import Path, check_output, write_text
from ..data.records import as_json
from ..errors import ConvergenceError, InputError, RefclfError
from ..estimators.base import Classifier
from ..estimators.diagnosis import diagnose
from ..estimators.logistic import LogisticRegression
from ..estimators.lp import LPSeparator
from ..estimators.perceptron import Perceptron
from ..estimators.settings import check_choice, check_whole, clone, require
from ..estimators.svm import SVM
from ..learn.folds import stratified_folds
from ..learn.inference import class_totals
from ..numerics.generator import Generator
from ..numerics.vectors import argmax, dot
from ..report.summary import data_facts
from ..text import Block, Facts, Grid, as_text, counted, percent, quote
from .metrics import assess
from .parallel import results_of
from .splits import check_labels, check_size, encoded_sample

BASELINE = "majority"


class Plan(NamedTuple):
    dataset: Dataset
    fold_of: list[int]
    estimators: dict[str, Classifier]
    scale: str


class FoldScore(NamedTuple):
    accuracy: float
    log_loss: Optional[float]
    auc: Optional[float]
    seconds: float


class Entry(NamedTuple):
    """One model's means over the folds, or else the reason that it has none."""

    model: str
    accuracy: Optional[float] = None
    accuracy_std_error: Optional[float] = None  # the deviation among the folds, over the root of their number
    log_loss: Optional[float] = None
    auc: Optional[float] = None
    seconds: Optional[float] = None  # to fit and score all the folds
    fold_accuracies: Optional[list[float]] = None
    error: Optional[str] = None


class Comparison(NamedTuple):
    """What `refclf.compare` returns."""

    source: str
    target: str
    classes: list[str]
    rows_used: int
    rows_dropped: int
    left_out: dict[str, str]
    folds: int
    seed: int
    models: list[Entry]
    notes: list[str]
    facts: list[tuple[str, str]]
    inputs: list[Path]

    def describe(self) -> list[Block]:
        rows = [["model", "accuracy", "std error", "log loss", "AUC", "seconds"], *map(_cells, self.models)]
        return [
            f"Models of {self.target} on {self.source}, "
            f"by {self.folds}-fold cross-validation (seed {self.seed})",
            Facts([*self.facts, *(("Note", note) for note in self.notes)]),
            Grid(rows),
            *(f"{entry.model} has no result. {entry.error}" for entry in self.models if entry.error),
            "Every row is scored by a model that did not see it. The standard errors are rough, since the "
            "folds share training rows: a difference of less than two of them may be chance.",
        ]

    def summary(self) -> str:
        """What `refclf compare` prints."""
        return as_text(self.describe())

    def to_dict(self) -> dict[str, Any]:
        """What `refclf compare --json` prints."""
        return {name: value for name, value in as_json(self).items() if name not in ("facts", "inputs")}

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
    scale: str = "standard",
    degree: int = 1,
    progress: Callable[[str], object] = lambda line: None,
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
        **columns: Which columns and rows to use.
    """
    check_whole("folds", folds, 2)
    check_whole("jobs", jobs, 1)
    check_whole("seed", seed, 0)
    check_whole("degree", degree, 1)
    check_choice("scale", scale, SCALES)
    folds, seed, degree = int(folds), int(seed), int(degree)
    chosen = usual_estimators(seed) if estimators is None else estimators
    is_valid = isinstance(chosen, Mapping) and all(isinstance(e, Classifier) for e in chosen.values())
    require(is_valid, "estimators", estimators, "a dict from names to refclf's estimators")
    dataset = prepare(read_table(data), degree=degree, **columns)
    for estimator in chosen.values():
        estimator.check_settings()
        check_labels(estimator, dataset, columns.get("positive"))
    _check_folds(dataset, folds)
    learn_encoding(dataset, scale=scale)  # a fault here is the input's, not one model's
    fold_of = stratified_folds(dataset.labels, folds, Generator(seed))
    plan = Plan(dataset, fold_of, dict(chosen), scale)
    weights = dataset.weights or [1.0] * len(dataset.labels)
    return Comparison(
        source=os.path.basename(dataset.source),
        target=dataset.encoding.target,
        classes=dataset.encoding.classes,
        rows_used=len(dataset.labels),
        rows_dropped=dataset.rows_dropped,
        left_out=dataset.left_out,
        folds=folds,
        seed=seed,
        models=_entries(plan, folds, jobs, progress),
        notes=dataset.notes,
        facts=data_facts(
            dataset, dataset.encoding.classes, class_totals(dataset.labels, weights), len(weights)
        ),
        inputs=paths_of(data),
    )


def _entries(plan: Plan, folds: int, jobs: int, progress: Callable[[str], object]) -> list[Entry]:
    """The baseline, and then each model."""
    tasks = [(name, fold) for name in plan.estimators for fold in range(folds)]
    scores: dict[str, list[Union[FoldScore, str]]] = {name: [] for name in plan.estimators}
    for done, (score, (name, _)) in enumerate(zip(results_of(score_fold, plan, tasks, jobs), tasks), 1):
        scores[name].append(score)
        progress(f"{done} of {len(tasks)} fits done")
    baseline = _entry(BASELINE, [_majority(plan, fold) for fold in range(folds)])
    return [baseline, *(_entry(str(name), found) for name, found in scores.items())]


def _check_folds(dataset: Dataset, folds: int) -> None:
    label, count = Counter(dataset.labels).most_common()[-1]
    if count < folds:
        fewer = f"Use --folds {count}, or merge" if count > 1 else "Merge"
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
    started, dataset, estimator = time.perf_counter(), plan.dataset, clone(plan.estimators[name])
    used, held_out = _split(plan, fold)
    try:
        scale = plan.scale if estimator.depends_on_units() else "none"
        encoding = learn_encoding(dataset, used, scale)
        check_size(estimator, dataset, encoding, used)
        sample = encoded_sample(dataset, encoding, used)
        estimator.fit_sample(sample, list(encoding.classes))
        result = assess(estimator, encoded_sample(dataset, encoding, held_out), encoding.classes)
    except ConvergenceError as error:
        return str(diagnose(error, sample, encoding.scalings, [column.name for column in encoding.columns]))
    except RefclfError as error:
        return str(error)
    if result.rows_skipped:
        return "Some rows are so large that their scores overflow."
    return FoldScore(result.accuracy, result.log_loss, result.auc, time.perf_counter() - started)


def _majority(plan: Plan, fold: int) -> FoldScore:
    """Answer the training rows' commonest class, with their shares of the classes as probabilities."""
    labels, weights = plan.dataset.labels, plan.dataset.weights or [1.0] * len(plan.fold_of)
    known, found = (
        class_totals([labels[i] for i in rows], [weights[i] for i in rows]) for rows in _split(plan, fold)
    )
    log_loss = dot(found, [math.log(sum(known)) - math.log(total) for total in known]) / sum(found)
    return FoldScore(found[argmax(known)] / sum(found), log_loss, 0.5, 0.0)


def _entry(name: str, results: list[Union[FoldScore, str]]) -> Entry:
    scores = [result for result in results if isinstance(result, FoldScore)]
    if len(scores) < len(results):
        return Entry(name, error=next(result for result in results if isinstance(result, str)))
    accuracies, log_losses, aucs, seconds = zip(*scores)
    count = len(scores)
    mean = sum(accuracies) / count
    std_error = math.dist(accuracies, [mean] * count) / math.sqrt(count * (count - 1))
    log_loss, auc = (None if None in values else sum(values) / count for values in (log_losses, aucs))
    return Entry(name, mean, std_error, log_loss, auc, sum(seconds), list(accuracies))


def _cells(entry: Entry) -> list[str]:
    if entry.accuracy is None or entry.accuracy_std_error is None:
        return [entry.model] + ["-"] * 5
    figures = ["-" if value is None else f"{value:.3f}" for value in (entry.log_loss, entry.auc)]
    accuracy, std_error = percent(entry.accuracy), percent(entry.accuracy_std_error)
    return [entry.model, accuracy, std_error, *figures, f"{entry.seconds:.1f}"]
