"""Deal a sample's rows into folds. In a table of counts it is the counted cases that are dealt."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from ..errors import InputError
from ..fitted.sample import Portion, Sample
from ..learn.cross_validation import make_splits
from ..numerics.columns import transposed
from ..numerics.generator import Generator
from ..spelling import option
from ..text import counted, quote

MAX_CASES = 100_000  # past this many, they are dealt in bundles


class Fold(NamedTuple):
    used: Portion
    held_out: Portion


def folds_of(sample: Sample, count: int, seed: int, classes: Sequence[str] = ()) -> list[Fold]:
    """Stratified folds. If the classes are named, each must have a row in every fold."""
    rows, weights = (
        _cases(sample) if _is_table_of_counts(sample) else (range(len(sample.labels)), sample.weights)
    )
    labels = [sample.labels[i] for i in rows]
    label, fewest = Counter(labels).most_common()[-1]
    if classes and fewest < count:
        fewer = f"Use {option('folds', fewest)}, or merge" if fewest > 1 else "Merge"
        raise InputError(
            f"The class {quote(classes[label])} has {counted(fewest, 'row')}, too few for {count:,} folds, "
            f"which each need one that is not held out of the fit. {fewer} or remove that class."
        )

    def portion(cases: list[int]) -> Portion:
        totals: dict[int, float] = {}
        for case in cases:
            totals[rows[case]] = totals.get(rows[case], 0.0) + weights[case]
        return Portion(list(totals), list(totals.values()))

    return [Fold(*map(portion, split)) for split in make_splits(labels, int(count), Generator(int(seed)))]


def all_held_out(folds: Sequence[Fold]) -> Portion:
    """The held-out rows of one fold after another."""
    rows, weights = zip(*(fold.held_out for fold in folds))
    return Portion(list(chain(*rows)), list(chain(*weights)))


def _is_table_of_counts(sample: Sample) -> bool:
    """Whether the weights are whole, and most rows have the same terms as another.

    To hold such a row out whole would leave its twins of other classes to predict it, which they do worse
    than chance. Any other row stays whole, lest its weight be no count and a fit be scored on its own rows.
    """
    if max(sample.weights) <= 1.0 or any(weight % 1.0 for weight in sample.weights):
        return False
    patterns = Counter((*places, *values) for places, values in transposed(sample.matrix).entries)
    return 2 * list(patterns.values()).count(1) < sample.matrix.height


def _cases(sample: Sample) -> Portion:
    """A row of weight k as k cases."""
    bundle, cases = float(math.ceil(sum(sample.weights) / MAX_CASES)), Portion([], [])
    for i, weight in enumerate(sample.weights):
        whole, rest = divmod(weight, bundle)
        sizes = [bundle] * int(whole) + [rest] * (rest > 0.0)
        cases.rows.extend([i] * len(sizes))
        cases.weights.extend(sizes)
    return cases
