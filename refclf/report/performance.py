"""The summaries of an evaluation and of a cross-validation."""

from typing import Callable, Optional

from ..fitted.performance import ClassScore, CrossValidation, Entry, Metrics, ThresholdScore
from ..spelling import either
from ..text import Block, Facts, Grid, joined_briefly, number, percent
from .rows import column_facts, data_facts

WIDEST_CONFUSION = 12


def describe_metrics(metrics: Metrics) -> list[Block]:
    classes, skipped = metrics.classes, f", and {metrics.rows_skipped:,} skipped" * bool(metrics.rows_skipped)
    accuracy = f"{percent(metrics.accuracy)} (majority baseline {percent(metrics.baseline)})"
    facts = [("Rows", f"{metrics.rows:,} scored{skipped}"), ("Accuracy", accuracy)]
    kind = " (mean of each class against the rest)" if len(classes) > 2 else ""
    figures = [
        ("AUC", metrics.auc, kind),
        ("Average precision", metrics.average_precision, kind),
        ("Log loss", metrics.log_loss, ""),
        ("Brier score", metrics.brier, ""),
    ]
    facts += [(name, f"{value:.4f}{remark}") for name, value, remark in figures if value is not None]
    if len(classes) == 2:
        facts.append(("Positive", classes[1]))
    confusion: Block = f"{either('--json', 'to_dict()')} has the confusion matrix."
    if len(classes) <= WIDEST_CONFUSION:
        rows = [[label, *(number(n, 9) for n in row)] for label, row in zip(classes, metrics.confusion)]
        confusion = Grid([["true \\ predicted", *classes], *rows])
    scores = [["class", "rows", "precision", "recall", "F1"], *map(_class_cells, metrics.by_class)]
    thresholds = [threshold_grid(metrics.thresholds)] if metrics.thresholds else []
    return [Facts(facts), confusion, Grid(scores), *thresholds]


def threshold_grid(table: list[ThresholdScore], heading: str = "threshold") -> Grid:
    rows = [[heading, "positives caught", "missed", "false alarms", "precision", "recall"]]
    for threshold, in_use, caught, missed, false_alarms, precision, recall in table:
        counts = [number(count, 9) for count in (caught, missed, false_alarms)]
        rows.append([f"{threshold}{' (in use)' * in_use}", *counts, _share(precision), _share(recall)])
    return Grid(rows)


def _share(value: Optional[float]) -> str:
    return "-" if value is None else f"{value:.3f}"


def brief_facts(metrics: Metrics) -> list[tuple[str, str]]:
    """The same in two lines, which go under the accuracy."""
    figures = {
        "AUC": metrics.auc,
        "average precision": metrics.average_precision,
        "log loss": metrics.log_loss,
        "Brier score": metrics.brier,
    }
    scores = ", ".join(f"{name} {value:.4f}" for name, value in figures.items() if value is not None)
    if len(metrics.classes) == 2:
        label, _, precision, recall, f1 = _class_cells(metrics.by_class[1])
        classes = f"for {label}: precision {precision}, recall {recall}, F1 {f1}"
    else:
        recalls = sorted(
            (score.recall, score.label) for score in metrics.by_class if score.recall is not None
        )
        classes = "lowest recall: " + ", ".join(f"{label} ({recall:.3f})" for recall, label in recalls[:3])
    return [("", text) for text in (scores, classes) if text]


def _class_cells(score: ClassScore) -> list[str]:
    shares = map(_share, (score.precision, score.recall, score.f1))
    return [score.label, number(score.support, 9), *shares]


def describe_comparison(result: CrossValidation) -> list[Block]:
    return [
        comparison_title(result),
        Facts(comparison_facts(result, joined_briefly)),
        *comparison_result(result),
    ]


def comparison_title(result: CrossValidation) -> str:
    folds = f"{result.folds}-fold cross-validation (seed {result.seed})"
    return f"Models of {result.target} on {result.source}, by {folds}"


def comparison_facts(result: CrossValidation, join: Callable[..., str]) -> list[tuple[str, str]]:
    columns = column_facts(result, result, result.columns, join)
    return [*data_facts(result, result, join), *columns, *(("Note", note) for note in result.notes)]


def comparison_result(result: CrossValidation) -> list[Block]:
    rows = [["model", "accuracy", "std error", "log loss", "AUC", "seconds"], *map(_cells, result.models)]
    unseen = "it or its cluster" if "cluster" in result.excluded.values() else "it"
    return [
        Grid(rows),
        *(f"{entry.model} has no result. {entry.error}" for entry in result.models if entry.error),
        f"Every row is scored by a model that did not see {unseen}. The standard errors are rough, since the "
        "folds share training rows: a difference of less than two of them may be chance.",
    ]


def _cells(entry: Entry) -> list[str]:
    if entry.accuracy is None or entry.accuracy_std_error is None:
        return [entry.model] + ["-"] * 5
    figures = map(_share, (entry.log_loss, entry.auc))
    accuracy, std_error = percent(entry.accuracy), percent(entry.accuracy_std_error)
    return [entry.model, accuracy, std_error, *figures, f"{entry.seconds:.1f}"]
