"""The average marginal effect of each column of a table, over the rows that a model was fitted to."""

import math
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple, Optional

from ..data.changes import Cells, Slope, Switch, changes
from ..data.dataset import Dataset
from ..data.encoding import filled
from ..data.table import select
from ..errors import InputError
from ..estimators.catalogue import estimator_of
from ..estimators.regression_runs import overlapping_rows
from ..estimators.solving import solve_one
from ..fitted.details import LogisticDetails
from ..fitted.explanation import Effect
from ..fitted.fit import Fit, leaves, thetas_of
from ..fitted.sample import Sample
from ..learn import effects
from ..learn.effects import Average
from ..learn.inference import wald
from ..learn.safeguards.estimable import Direction, free_directions, moved_rows
from ..numerics.columns import Columns, with_ones
from ..numerics.design import Design, remembering
from ..numerics.matrices import Matrix, transpose
from ..numerics.sparse import design_of
from ..numerics.vectors import Vector, add
from ..progress import Progress, announce
from ..spelling import option


class Fitted(NamedTuple):
    """What the effects of every column start from."""

    matrix: Columns  # with a leading column of ones
    design: Design
    theta: Vector
    probabilities: Matrix  # by class
    classes: range  # those whose effects are wanted
    shares: Vector  # of the weight
    separated: set[int]  # the rows whose probability tends to 0 or 1, so that no finite term moves it
    free: list[Direction]  # the directions of θ that move the scores of separated rows only, or of none


# The name of an effect, the terms that it changes, and its value for each class unless it has none.
Found = tuple[str, Collection[int], Optional[list[Average]]]


def average_effects(
    dataset: Dataset, rows: Optional[Sequence[int]], fit: Fit, sample: Sample
) -> list[Effect]:
    """`sample` is those rows of the dataset, or all, as they were fitted: with no scaling."""
    fitted, details = _fitted(leaves(fit)[0], sample)
    encoding, root = dataset.encoding, transpose(details.covariance_root or [])
    values = [filled(select(cells, rows), column) for cells, column in zip(dataset.values, encoding.columns)]
    # A term that is in the fit, but has no valid error, gives none to an effect that changes it.
    doubtful = {j for j, error in enumerate((details.std_errors or [[]])[-1]) if not error}
    doubtful -= {j + 1 for j in details.dependent}
    labels = [None] if len(encoding.classes) == 2 else list[Optional[str]](encoding.classes)
    by_class: list[list[Effect]] = [[] for _ in labels]
    for change in changes(encoding, values):
        found = [_of_slope(fitted, change)] if isinstance(change, Slope) else _of_levels(fitted, change)
        for name, places, averages in found:
            announce(Progress("average effects", len(by_class[0])))
            for k, label in enumerate(labels):
                average = averages[k] if averages else None
                by_class[k].append(_effect(name, average, root if doubtful.isdisjoint(places) else [], label))
    return [effect for table in by_class for effect in table]


def _fitted(fit: Fit, sample: Sample) -> tuple[Fitted, LogisticDetails]:
    """Under quasi-complete separation, θ and its errors come from the rows that are not separated."""
    details, separated = fit.details, set[int]()
    assert isinstance(details, LogisticDetails) and details.separation is not None
    if details.l2 and (not details.limits or details.separation.kind == "complete"):
        firth = f"Or add {option('firth', True)}." * (len(fit.classes) == 2 and not sample.clusters)
        raise InputError(
            f"{option('effects', True)} is not valid here: the data is separated, so the fit fell back on a "
            "penalty, which biases the estimates.",
            f"Fit without it to see which columns separate the classes, and leave those out. {firth}",
        )
    free = free_directions(sample.matrix) if details.dependent and not details.limits else []
    if details.limits:
        kept = overlapping_rows(sample, details.separation)
        overlap, separated = sample.subset(kept), set(range(sample.matrix.height)).difference(kept)
        fit, free = solve_one(estimator_of(fit.kind), overlap), free_directions(overlap.matrix)
    assert isinstance(fit.details, LogisticDetails)
    theta = [entry for theta_k in thetas_of(fit) for entry in theta_k]
    matrix, total = with_ones(sample.matrix), sum(sample.weights)
    design, shares = design_of(matrix), [weight / total for weight in sample.weights]
    p = effects.class_probabilities(theta, design)
    classes = range(len(p)) if len(p) > 2 else range(1, 2)
    return Fitted(matrix, design, theta, p, classes, shares, separated, free), fit.details


def _of_slope(fitted: Fitted, slope: Slope) -> Found:
    name, cells = slope
    if moved_rows(fitted.free, cells, {}).keys() - fitted.separated:
        return name, cells, None
    slopes, p = _only(cells, fitted.design), fitted.probabilities
    r, shares = effects.log_slopes(fitted.theta, slopes, p), _without(fitted.separated, fitted.shares)
    averages = [effects.average_slope(fitted.design, slopes, p, r, shares, k) for k in fitted.classes]
    return name, cells, averages


def _of_levels(fitted: Fitted, switch: Switch) -> Iterator[Found]:
    places, reference, levels = switch
    is_lost, separated = False, fitted.separated
    if any(places & direction.keys() for direction in fitted.free):
        # At the reference level, a row's probability is known only if no free direction moves its score, or
        # if they move it as they do that of a separated row.
        fitted_cells = dict(enumerate(fitted.matrix.entries))
        cells = {j: x for j, x in fitted_cells.items() if j not in places} | reference
        moves, known = (moved_rows(fitted.free, each, {}) for each in (cells, fitted_cells))
        is_lost = not set(moves.values()) <= {known.get(i) for i in separated}
        separated = set(moves)
    shares = _without(separated, fitted.shares)
    others = remembering(_except(places, fitted.design), len(fitted.probabilities))

    def averages(cells: Cells) -> list[Average]:
        design = _sum(others, _only(cells, others)) if cells else others
        p = effects.class_probabilities(fitted.theta, design)
        return [effects.average_probability(design, p, shares, k) for k in fitted.classes]

    before = averages(reference)
    for name, cells in levels.items():
        is_estimable = not (is_lost or moved_rows(fitted.free, cells, reference))
        found = list(map(effects.change, before, averages(cells))) if is_estimable else None
        yield name, cells | reference, found


def _effect(name: str, average: Optional[Average], root: Matrix, label: Optional[str]) -> Effect:
    if average is None or not math.isfinite(average.value):
        return Effect(name, None, label=label)
    error = effects.delta_error(average.gradient, root)
    if not 0.0 < error < math.inf:
        return Effect(name, average.value, label=label)
    test = wald(average.value, error)
    return Effect(name, average.value, error, test.low, test.high, label)


def _without(places: set[int], vector: Vector) -> Vector:
    return [0.0 if i in places else entry for i, entry in enumerate(vector)] if places else vector


# Designs that differ from the fitted one in a few columns, and share the rest. Effects need no XᵀWX.


def _only(cells: Cells, like: Design) -> Design:
    """These columns, with zeros for all the others."""
    inner = design_of(Columns(like.height, list(cells.values())))

    def weighted_sum(weights: Vector) -> Vector:
        found = dict(zip(cells, inner.weighted_sum(weights)))
        return [found.get(j, 0.0) for j in range(like.width)]

    return like._replace(
        times=lambda theta: inner.times([theta[j] for j in cells]), weighted_sum=weighted_sum
    )


def _except(places: set[int], design: Design) -> Design:
    """The design with zeros for these columns."""
    return design._replace(
        times=lambda theta: design.times(_without(places, theta)),
        weighted_sum=lambda weights: _without(places, design.weighted_sum(weights)),
    )


def _sum(first: Design, second: Design) -> Design:
    return first._replace(
        times=lambda theta: add(first.times(theta), second.times(theta)),
        weighted_sum=lambda weights: add(first.weighted_sum(weights), second.weighted_sum(weights)),
    )
