"""Cut a dataset into rows to learn from and rows to be scored on."""

from collections import Counter
from collections.abc import Sequence
from typing import Optional

from ..data.columns.target import check_positive_is_plain
from ..data.dataset import Dataset
from ..data.encoding import encode
from ..data.table import select
from ..data.terms import Encoding
from ..errors import InputError
from ..estimators.base import Classifier
from ..estimators.inputs import Sample
from ..estimators.positive_unlabeled import PositiveUnlabeled
from ..learn.folds import shuffled_classes
from ..numerics.generator import Generator


def encoded_sample(dataset: Dataset, encoding: Encoding, rows: Optional[Sequence[int]]) -> Sample:
    """Some rows of the dataset, or all, as an estimator takes them. They are numbered by their lines."""
    labels = list(select(dataset.labels, rows))
    weights = list(select(dataset.weights, rows)) if dataset.weights else [1.0] * len(labels)
    return Sample(
        encode(dataset, encoding, rows), labels, weights, select(dataset.lines, rows), encoding.term_names
    )


def check_labels(estimator: Classifier, dataset: Dataset, positive: Optional[str]) -> None:
    if isinstance(estimator, PositiveUnlabeled) and positive is None:
        check_positive_is_plain(dataset.encoding.classes)


def check_size(
    estimator: Classifier, dataset: Dataset, encoding: Encoding, rows: Optional[Sequence[int]]
) -> None:
    """Refuse before encoding, which takes most of the memory."""
    estimator.check_size(select(dataset.labels, rows), len(encoding.scalings))


def holdout_split(dataset: Dataset, share: float, seed: int) -> tuple[list[int], list[int]]:
    """The rows to fit and the rows to hold out: that share of each class.

    The last row of a class or of a level always stays, or the fit would know nothing of it.
    """
    columns = zip(dataset.encoding.columns, dataset.values)
    factors = [dataset.labels, *(values for column, values in columns if column.levels)]
    left = [Counter(codes) for codes in factors]
    used: list[int] = []
    held_out: list[int] = []
    for members in shuffled_classes(dataset.labels, Generator(seed)):
        wanted = round(share * (len(used) + len(held_out) + len(members)))
        for i in members:
            if len(held_out) < wanted and all(count[codes[i]] > 1 for count, codes in zip(left, factors)):
                held_out.append(i)
                for count, codes in zip(left, factors):
                    count[codes[i]] -= 1
            else:
                used.append(i)
    if not held_out:
        raise InputError(
            f"--holdout {share:g} of {len(used):,} rows holds none out. Raise it, or leave it out."
        )
    return sorted(used), sorted(held_out)
