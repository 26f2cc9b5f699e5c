"""Compare a model's predictions with the true labels."""

import math
from typing import Any, Optional

from ..data.records import as_json
from ..errors import InputError
from ..fitted import predict
from ..fitted.fit import Fit
from ..fitted.performance import ClassScore, Metrics
from ..fitted.sample import Sample
from ..learn.curves import auc, average_precision, brier_score, sweep
from ..numerics.matrices import Matrix
from ..numerics.vectors import all_finite, dot
from ..report.performance import describe_metrics
from ..text import as_text
from .thresholds import threshold_table


class Evaluation(Metrics):
    """How well a model did on some labelled rows."""

    def summary(self) -> str:
        """What `refclf evaluate` prints."""
        return as_text(describe_metrics(self))

    def to_dict(self) -> dict[str, Any]:
        """What `refclf evaluate --json` prints."""
        result: dict[str, Any] = as_json(self)
        result["confusion"] = [[int(x) if x.is_integer() else x for x in row] for row in self.confusion]
        positive = self.by_class[1]._asdict() if len(self.classes) == 2 else {}
        return {**result, **{name: positive.get(name) for name in ("precision", "recall", "f1")}}


def assess(fit: Fit, sample: Sample, classes: list[str]) -> Evaluation:
    """Score the rows of a sample, each by its weight. One whose score overflows is skipped."""
    scores = predict.scores(fit, sample.matrix)
    usable = [i for i, row in enumerate(scores) if all_finite(row)]
    if not usable:
        raise InputError("No row can be scored: each lacks its label, or a value that the model can use.")
    labels, weights = [sample.labels[i] for i in usable], [sample.weights[i] for i in usable]
    scores = [scores[i] for i in usable]
    confusion = [[0.0] * len(classes) for _ in classes]
    for row, label, weight in zip(scores, labels, weights):
        confusion[label][predict.decide(fit, row)] += weight
    total, log_loss, brier = sum(weights), None, None
    if fit.link:
        logs = [predict.log_probabilities(fit, z) for z in scores]
        log_loss = -dot([weight / total for weight in weights], [row[y] for row, y in zip(logs, labels)])
        brier = brier_score(labels, [list(map(math.exp, row)) for row in logs], weights)
        scores = logs if len(classes) > 2 else scores
    areas, precisions = [], []
    for k, column in enumerate(zip(*scores), int(len(classes) == 2)):  # a lone score is the positive class's
        tallies = sweep([int(y == k) for y in labels], column, weights)
        areas.append(auc(tallies))
        precisions.append(average_precision(tallies))
    return Evaluation(
        classes=classes,
        rows=(rows := len({sample.numbers[i] for i in usable})),  # a line of trials can be two rows here
        rows_skipped=sample.line_count - rows,
        accuracy=sum(row[k] for k, row in enumerate(confusion)) / total,
        baseline=max(map(sum, confusion)) / total,
        log_loss=log_loss,
        auc=_mean(areas),
        confusion=confusion,
        by_class=[_class_score(confusion, k, label) for k, label in enumerate(classes)],
        notes=[],
        brier=brier,
        average_precision=_mean(precisions),
        thresholds=threshold_table(fit, tallies) if fit.link and len(classes) == 2 else None,
    )


def _mean(values: list[Optional[float]]) -> Optional[float]:
    defined = [value for value in values if value is not None]
    return sum(defined) / len(defined) if defined else None


def _class_score(confusion: Matrix, k: int, label: str) -> ClassScore:
    right, true, predicted = confusion[k][k], sum(confusion[k]), sum(row[k] for row in confusion)
    shares = [right / whole if whole else None for whole in (predicted, true, (predicted + true) / 2)]
    return ClassScore(label, true, *shares)
