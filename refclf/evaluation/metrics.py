"""Compare a model's predictions with the true labels."""

import math
from typing import Any, NamedTuple, Optional

from ..data.records import as_json
from ..errors import InputError
from ..estimators.base import Classifier
from ..estimators.inputs import Sample, is_finite
from ..estimators.predictor import winner
from ..numerics.matrices import Matrix
from ..numerics.vectors import Vector, dot
from ..text import Block, Facts, Grid, as_text, number, percent
from .curves import auc

WIDEST_CONFUSION = 12


class ClassScore(NamedTuple):
    label: str
    support: float  # the rows of this class, by weight
    precision: Optional[float]  # None if the class is never predicted
    recall: Optional[float]  # None if it never occurs
    f1: Optional[float]


class Evaluation(NamedTuple):
    """How well a model did on some labelled rows."""

    classes: list[str]
    rows: int
    rows_skipped: int
    accuracy: float
    baseline: float  # the accuracy of always answering these rows' commonest class
    log_loss: Optional[float]  # the mean; None without probabilities
    auc: Optional[float]  # past two classes, the mean over each class against the rest
    confusion: Matrix  # a row for each true class, and a column for each predicted one
    by_class: list[ClassScore]
    notes: list[str]

    def describe(self) -> list[Block]:
        skipped = f", and {self.rows_skipped:,} skipped" if self.rows_skipped else ""
        facts = [("Rows", f"{self.rows:,} scored{skipped}"), ("Accuracy", self.accuracy_text())]
        if self.auc is not None:
            kind = " (mean of each class against the rest)" if len(self.classes) > 2 else ""
            facts.append(("AUC", f"{self.auc:.4f}{kind}"))
        if self.log_loss is not None:
            facts.append(("Log loss", f"{self.log_loss:.4f}"))
        if len(self.classes) == 2:
            facts.append(("Positive", self.classes[1]))
        scores = [["class", "rows", "precision", "recall", "F1"], *map(_class_cells, self.by_class)]
        return [Facts(facts), self._confusion_table(), Grid(scores)]

    def _confusion_table(self) -> Block:
        if len(self.classes) > WIDEST_CONFUSION:
            return "--json has the confusion matrix."
        rows = [[label, *(number(n, 9) for n in row)] for label, row in zip(self.classes, self.confusion)]
        return Grid([["true \\ predicted", *self.classes], *rows])

    def accuracy_text(self) -> str:
        return f"{percent(self.accuracy)} (majority baseline {percent(self.baseline)})"

    def summary(self) -> str:
        """What `refclf evaluate` prints."""
        return as_text(self.describe())

    def to_dict(self) -> dict[str, Any]:
        """What `refclf evaluate --json` prints."""
        result: dict[str, Any] = as_json(self)
        result["confusion"] = [[int(x) if x.is_integer() else x for x in row] for row in self.confusion]
        positive = self.by_class[1]._asdict() if len(self.classes) == 2 else {}
        return {**result, **{name: positive.get(name) for name in ("precision", "recall", "f1")}}


def _class_cells(score: ClassScore) -> list[str]:
    shares = ["-" if x is None else f"{x:.3f}" for x in (score.precision, score.recall, score.f1)]
    return [score.label, number(score.support, 9), *shares]


def check_threshold(estimator: Classifier, threshold: Optional[float]) -> None:
    if threshold is None:
        return
    if not (is_finite(threshold) and 0.0 <= threshold <= 1.0):
        raise InputError(f"--threshold is a probability, from 0 to 1, not {threshold!r:.40}.")
    if len(estimator.classes_) > 2 or not estimator.has_probabilities():
        raise InputError("--threshold is for models that give probabilities for two classes. Leave it out.")


def decide(estimator: Classifier, scores: Vector, threshold: Optional[float]) -> int:
    """The predicted class. Odds are compared in logs, since a probability can round to 0 or 1."""
    if threshold is None or threshold == 0.5:
        return winner(scores)
    if threshold in (0.0, 1.0):
        return int(threshold == 0.0)
    negative, positive = estimator.log_probabilities(scores)
    return int(positive - negative > math.log(threshold) - math.log1p(-threshold))


def assess(
    estimator: Classifier, sample: Sample, classes: list[str], threshold: Optional[float] = None
) -> Evaluation:
    """Score the rows of a sample, each by its weight. One whose score overflows is skipped."""
    scores = estimator.scores(sample.rows)
    usable = [i for i, row in enumerate(scores) if all(map(math.isfinite, row))]
    if not usable:
        raise InputError("No row can be scored: each lacks its label, or a value that the model can use.")
    labels, weights = [sample.labels[i] for i in usable], [sample.weights[i] for i in usable]
    scores = [scores[i] for i in usable]
    confusion = [[0.0] * len(classes) for _ in classes]
    for row, label, weight in zip(scores, labels, weights):
        confusion[label][decide(estimator, row, threshold)] += weight
    total, log_loss = sum(weights), None
    if estimator.has_probabilities():
        logs = list(map(estimator.log_probabilities, scores))
        log_loss = -dot([weight / total for weight in weights], [row[y] for row, y in zip(logs, labels)])
        scores = logs if len(classes) > 2 else scores
    return Evaluation(
        classes=classes,
        rows=len(usable),
        rows_skipped=len(sample.rows) - len(usable),
        accuracy=sum(row[k] for k, row in enumerate(confusion)) / total,
        baseline=max(map(sum, confusion)) / total,
        log_loss=log_loss,
        auc=_mean_auc(labels, scores, weights),
        confusion=confusion,
        by_class=[_class_score(confusion, k, label) for k, label in enumerate(classes)],
        notes=[],
    )


def _mean_auc(labels: list[int], scores: Matrix, weights: Vector) -> Optional[float]:
    columns = list(zip(*scores))
    if len(columns) == 1:
        return auc(labels, columns[0], weights)
    areas = [auc([int(y == k) for y in labels], column, weights) for k, column in enumerate(columns)]
    defined = [area for area in areas if area is not None]
    return sum(defined) / len(defined) if defined else None


def _class_score(confusion: Matrix, k: int, label: str) -> ClassScore:
    right, true, predicted = confusion[k][k], sum(confusion[k]), sum(row[k] for row in confusion)
    shares = [right / whole if whole else None for whole in (predicted, true, (predicted + true) / 2)]
    return ClassScore(label, true, *shares)
