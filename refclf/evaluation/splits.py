"""Cut a dataset into rows to learn from and rows to be scored on, and encode them."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from typing import Optional

from ..data.columns.levels import totals
from ..data.dataset import Dataset
from ..data.encoding import encode, learn_encoding
from ..data.sparse import rows_where
from ..data.table import select
from ..data.terms import Encoding
from ..errors import InputError
from ..fitted.sample import Portion, Sample
from ..learn.folds import shuffled_classes
from ..numerics.columns import Columns
from ..numerics.generator import Generator
from ..spelling import option


def encoded_sample(dataset: Dataset, encoding: Encoding, rows: Optional[Sequence[int]]) -> Sample:
    """Some rows of the dataset, or all, as an estimator takes them. They are numbered by their lines."""
    labels, weights = list(select(dataset.labels, rows)), dataset.row_weights(rows)
    return Sample(
        encode(dataset, encoding, rows),
        labels,
        weights,
        select(dataset.lines, rows),
        encoding.term_names,
        is_sparse=dataset.is_sparse,
    )


def splittable(sample: Sample, dataset: Dataset, scale: str) -> Sample:
    """The same rows of the dataset, which will learn their encoding anew inside each fold."""
    return sample._replace(encoder=partial(_encode_fold, dataset, scale))


def _encode_fold(
    dataset: Dataset, scale: str, used: Portion, held_out: Portion
) -> tuple[Columns, Columns, list[str]]:
    row_at = dict(zip(dataset.lines, range(len(dataset.lines))))
    first, second = [row_at[line] for line in used.rows], [row_at[line] for line in held_out.rows]
    if dataset.weights:  # a fold may have only some of a row's weight
        weight_of = dict(zip(used.rows, used.weights))
        dataset = dataset._replace(weights=[weight_of.get(line, 0.0) for line in dataset.lines])
    encoding = learn_encoding(dataset, first, scale)
    return encode(dataset, encoding, first), encode(dataset, encoding, second), encoding.term_names


def holdout_split(dataset: Dataset, share: float, seed: int) -> tuple[list[int], list[int]]:
    """The rows to fit and the rows to hold out: that share of each class.

    The last row of a class or of a level always stays, or the fit would know nothing of it.
    """
    columns = zip(dataset.encoding.columns, dataset.values)
    factors = [dataset.labels, *(values for column, values in columns if column.levels)]
    left = [totals(levels, None) for levels in factors]
    # Only a level with no more rows than are held out could lose them all.
    at_risk: dict[int, list[int]] = defaultdict(list)  # by row, the factors in which it has such a level
    for j, counts in enumerate(left):
        if scarce := {level for level, count in counts.items() if count <= share * len(dataset.labels) + 1}:
            for i in rows_where(scarce.__contains__, factors[j]):
                at_risk[i].append(j)
    used: list[int] = []
    held_out: list[int] = []
    for members in shuffled_classes(dataset.labels, Generator(seed)):
        wanted = round(share * (len(used) + len(held_out) + len(members)))
        for i in members:
            if len(held_out) < wanted and all(left[j][factors[j][i]] > 1 for j in at_risk.get(i, ())):
                held_out.append(i)
                for j in at_risk.get(i, ()):
                    left[j][factors[j][i]] -= 1
            else:
                used.append(i)
    if not held_out:
        raise InputError(
            f"{option('holdout', share)} of {len(used):,} rows holds none out. Raise it, or leave it out."
        )
    return sorted(used), sorted(held_out)
