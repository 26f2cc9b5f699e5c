"""Deal a sample's rows into folds. In a table of counts it is the counted cases that are dealt."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple, Optional

from ..errors import InputError
from ..fitted.sample import Portion, Sample
from ..learn.cross_validation import make_splits, splits_from
from ..learn.folds import clustered_folds
from ..learn.inference import class_totals
from ..numerics.columns import row_keys
from ..numerics.generator import Generator
from ..spelling import option
from ..text import counted, quote

MAX_CASES = 50_000  # of one class; past this many, they are dealt in bundles


class Fold(NamedTuple):
    used: Portion
    held_out: Portion


def folds_of(sample: Sample, count: int, seed: int, classes: Sequence[str] = ()) -> list[Fold]:
    """Stratified folds. If the classes are named, each must have a row in every fold."""
    if units := units_of(sample.clusters, sample.numbers):
        return _folds_of_units(sample, units, int(count), int(seed))
    rows, weights = cases_of(sample)
    labels = [sample.labels[i] for i in rows]
    label, fewest = Counter(labels).most_common()[-1]
    if classes and fewest < count:
        fewer = f"Use {option('folds', fewest)}, or merge" if fewest > 1 else "Merge"
        raise InputError(
            f"The class {quote(classes[label])} has {counted(fewest, 'row')}, too few for {count:,} folds, "
            f"which each need one of its training rows. {fewer} or remove that class."
        )

    def portion(cases: list[int]) -> Portion:
        totals: dict[int, float] = {}
        for case in cases:
            totals[rows[case]] = totals.get(rows[case], 0.0) + weights[case]
        return Portion(list(totals), list(totals.values()))

    return [Fold(*map(portion, split)) for split in make_splits(labels, int(count), Generator(int(seed)))]


def units_of(clusters: Optional[list[int]], numbers: Sequence[int]) -> Optional[list[int]]:
    """What each row must stay with, if anything: its cluster, or the other outcome of its line of trials."""
    return clusters or (list(numbers) if len(set(numbers)) < len(numbers) else None)


def _folds_of_units(sample: Sample, units: list[int], count: int, seed: int) -> list[Fold]:
    """A fold may lack a class, since its units are whole. The rows that it leaves must have every class."""
    noun, found = "cluster" if sample.clusters else "row", len(set(units))
    if found < count:
        problem = f"There are {counted(found, noun)}, too few for {count:,} folds, which each need one."
        raise InputError(problem, f"Use {option('folds', found)}." * (found > 1))
    fold_of = clustered_folds(sample.labels, sample.weights, units, count, Generator(seed))
    if min(Counter(label for label, _ in set(zip(sample.labels, fold_of))).values()) < 2:
        raise InputError(
            f"The {noun}s that have one of the classes all fall in one fold, so the fit without that fold "
            "would lack the class. Merge or remove a class that is so rare."
        )
    return [
        Fold(*(Portion(rows, [sample.weights[i] for i in rows]) for rows in split))
        for split in splits_from(fold_of, count)
    ]


def all_held_out(folds: Sequence[Fold]) -> Portion:
    """The held-out rows of one fold after another."""
    rows, weights = zip(*(fold.held_out for fold in folds))
    return Portion(list(chain(*rows)), list(chain(*weights)))


def cases_of(sample: Sample) -> Portion:
    """What is dealt: the rows or, in a table of counts, k cases for a row of weight k."""
    if not _is_table_of_counts(sample):
        return Portion(list(range(len(sample.labels))), sample.weights)
    bundles = [float(math.ceil(total / MAX_CASES)) for total in class_totals(sample.labels, sample.weights)]
    cases = Portion([], [])
    for i, (label, weight) in enumerate(zip(sample.labels, sample.weights)):
        whole, rest = divmod(weight, bundles[label])
        sizes = [bundles[label]] * int(whole) + [rest] * (rest > 0.0)
        cases.rows.extend([i] * len(sizes))
        cases.weights.extend(sizes)
    return cases


def _is_table_of_counts(sample: Sample) -> bool:
    """Whether the weights are whole, no row repeats, and most rows differ from another only in their class.

    If such a row were held out whole, the fit would see only its twins of other classes, and predict it worse
    than chance. Other weights may be a survey's. Dealing those out would score a fit on its own rows.
    """
    if max(sample.weights) <= 1.0 or any(weight % 1.0 for weight in sample.weights):
        return False
    patterns = row_keys(sample.matrix)
    lone = list(Counter(patterns).values()).count(1)
    return len(set(zip(patterns, sample.labels))) == len(patterns) > 2 * lone
