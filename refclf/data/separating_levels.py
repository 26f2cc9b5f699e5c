"""The levels of a table that cause separation."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, Optional

from ..fitted.details import logistic_details
from ..fitted.fit import Fit
from ..learn.inference import FINITE
from .columns.levels import totals
from .dataset import Dataset
from .sparse import Sparse
from .table import select


def one_class_levels(dataset: Dataset, used: Optional[Sequence[int]]) -> list[tuple[str, float, str]]:
    """The levels, and the values of 0/1 columns, whose rows have one class. Each separates the data."""
    labels, weights = select(dataset.labels, used), dataset.weights and select(dataset.weights, used)
    sizes, found = totals(labels, None), []
    for column, values in zip(dataset.encoding.columns, dataset.values):
        if levels := column.levels or ((0, 1) if column.binary else ()):
            values = select(values, used)
            label_of = _only_labels(values, labels, sizes)
            counts = totals(values, weights) if label_of else {}
            found += [
                (f"{column.name}={level}", counts[level], dataset.encoding.classes[label_of[level]])
                for level in levels
                if level in label_of
            ]
    return found


def _only_labels(values: Sequence[Any], labels: Sequence[int], sizes: dict[int, float]) -> dict[Any, int]:
    """The label of each value whose rows all have the same one. `sizes` counts the rows of each label."""
    if type(values) is Sparse:
        listed = [labels[row] for row in values.rows]
        counts, pairs = Counter(listed), set(zip(values.values, listed))
        pairs.update([(values.default, label) for label, size in sizes.items() if size > counts[label]])
    else:
        pairs = set(zip(values, labels))
    label_of: dict[Any, Optional[int]] = {}
    for value, label in pairs:
        label_of[value] = None if value in label_of else label
    return {value: label for value, label in label_of.items() if label is not None}


def better_references(dataset: Dataset, used: Optional[Sequence[int]], fit: Fit) -> dict[str, str]:
    """Each column whose levels are all infinite for want of a better reference, with such a level."""
    details = logistic_details(fit.details)
    if not (details and details.separation and details.limits and details.limits[0] != FINITE):
        return {}
    terms, limits = enumerate(dataset.encoding.terms), details.limits[1:]
    compared = {term.columns[0] for j, term in terms if limits[j] == FINITE and j not in details.dependent}
    separated, found = set(details.separation.rows), {}
    overlap = [i for i in used or range(len(dataset.lines)) if dataset.lines[i] not in separated]
    for j, (column, values) in enumerate(zip(dataset.encoding.columns, dataset.values)):
        if column.levels and j not in compared:
            whole, left = totals(select(values, used), None), totals(select(values, overlap), None)
            lost = {level: 1.0 - left.get(level, 0) / whole.get(level, 1) for level in column.levels}
            if better := [level for level in lost if lost[level] < lost[column.levels[0]] / 2]:
                found[column.name] = max(better, key=left.__getitem__)
    return found
