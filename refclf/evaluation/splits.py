"""Cut a dataset into rows to learn from and rows to be scored on, and encode them."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import partial
from itertools import chain
from typing import Optional

from ..data.columns.levels import numbered, totals
from ..data.dataset import Dataset
from ..data.encoding import encode, learn_encoding
from ..data.sparse import rows_where
from ..data.table import select
from ..data.terms import Encoding
from ..errors import InputError
from ..estimators.folds import units_of
from ..fitted.sample import Portion, Sample
from ..learn.folds import shuffled_classes
from ..numerics.columns import Columns
from ..numerics.generator import Generator
from ..spelling import option
from ..text import counted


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
        clusters=dataset.clusters and list(select(dataset.clusters, rows)),
        places=range(len(labels)) if rows is None else rows,
    )


def splittable(sample: Sample, dataset: Dataset, scale: str) -> Sample:
    """The same rows of the dataset, which will learn their encoding anew inside each fold."""
    return sample._replace(encoder=partial(_encode_fold, dataset, scale))


def _encode_fold(
    dataset: Dataset, scale: str, used: Portion, held_out: Portion
) -> tuple[Columns, Columns, list[str]]:
    first, second = used.rows, held_out.rows
    if dataset.weights:  # a fold may have only some of a row's weight
        weight_of = dict(zip(used.rows, used.weights))
        dataset = dataset._replace(weights=[weight_of.get(row, 0.0) for row in range(len(dataset.labels))])
    encoding = learn_encoding(dataset, first, scale)
    return encode(dataset, encoding, first), encode(dataset, encoding, second), encoding.term_names


def holdout_split(dataset: Dataset, share: float, seed: int) -> tuple[list[int], list[int]]:
    """The rows to fit and the rows to hold out: that share of each class.

    A cluster or a line of trials goes whole, and then it is that share of those with the same classes.
    The last of them with a class or a level always stays, or the fit would know nothing of it.
    """
    units = units_of(dataset.clusters, dataset.lines)
    unit_of = numbered(units) if units else list(range(len(dataset.labels)))
    strata = _strata(unit_of, dataset.labels) if units else dataset.labels
    columns = zip(dataset.encoding.columns, dataset.values)
    factors = [dataset.labels, *(values for column, values in columns if column.levels)]
    # Only a level that is in no more units than are held out could lose them all.
    at_risk: dict[int, set[tuple[int, object]]] = defaultdict(set)  # by unit, each such factor and level
    for j, levels in enumerate(factors):
        counts = totals([level for level, _ in set(zip(levels, unit_of))] if units else levels, None)
        if scarce := {level for level, count in counts.items() if count <= share * len(strata) + 1}:
            for i in rows_where(scarce.__contains__, levels):
                at_risk[unit_of[i]].add((j, levels[i]))
    left, held_out, seen = Counter(chain(*at_risk.values())), set[int](), 0
    for members in shuffled_classes(strata, Generator(seed)):
        seen += len(members)
        for unit in members:
            if len(held_out) < round(share * seen) and all(left[x] > 1 for x in at_risk.get(unit, ())):
                held_out.add(unit)
                for level in at_risk.get(unit, ()):
                    left[level] -= 1
    if not held_out:
        whole = counted(seen, "cluster" if dataset.clusters else "row")
        raise InputError(f"{option('holdout', share)} of {whole} holds none out. Raise it, or leave it out.")
    return rows_where(lambda unit: unit not in held_out, unit_of), rows_where(held_out.__contains__, unit_of)


def _strata(unit_of: list[int], labels: list[int]) -> list[int]:
    """A number for each unit, which is the same for units that have the same classes."""
    classes: list[set[int]] = [set() for _ in range(max(unit_of) + 1)]
    for unit, label in zip(unit_of, labels):
        classes[unit].add(label)
    return numbered(list(map(frozenset, classes)))
