"""Cut a dataset into rows to learn from and rows to be scored on."""

from collections.abc import Sequence
from typing import Optional

from ..data.dataset import Dataset
from ..data.encoding import encode
from ..data.recipe import Encoding
from ..data.table import select
from ..errors import InputError
from ..estimators.inputs import Sample
from ..learn.folds import shuffled_classes
from ..numerics.generator import Generator


def encoded_sample(dataset: Dataset, encoding: Encoding, rows: Optional[Sequence[int]]) -> Sample:
    """Some rows of the dataset, or all, as an estimator takes them. They are numbered by their lines."""
    labels = list(select(dataset.labels, rows))
    weights = list(select(dataset.weights, rows)) if dataset.weights else [1.0] * len(labels)
    return Sample(
        encode(dataset, encoding, rows), labels, weights, select(dataset.lines, rows), encoding.terms
    )


def holdout_split(labels: list[int], share: float, seed: int) -> tuple[list[int], list[int]]:
    """The rows to fit and the rows to hold out: that share of each class, but never its last row.

    >>> [len(rows) for rows in holdout_split([0] * 15 + [1] * 5, 0.2, seed=0)]
    [16, 4]
    """
    used: list[int] = []
    held_out: list[int] = []
    seen = 0
    for members in shuffled_classes(labels, Generator(seed)):
        seen += len(members)
        count = max(0, min(round(share * seen) - len(held_out), len(members) - 1))
        held_out += members[:count]
        used += members[count:]
    if not held_out:
        raise InputError(
            f"--holdout {share:g} of {len(labels):,} rows holds none out. Raise it, or leave it out."
        )
    return sorted(used), sorted(held_out)
