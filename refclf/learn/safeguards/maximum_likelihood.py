"""Maximum likelihood with no penalty: the estimate, or the reason that there is none.

The proofs are tried from the cheapest: one column, then Newton's method, whose steps
usually settle the question, and last a linear program. With two classes, the rows that
are proved to be separated are set aside, and the rest are examined again.
"""

from collections.abc import Sequence
from typing import NamedTuple, Optional

from ...numerics.columns import Columns, take_columns, take_rows
from ...numerics.vectors import Vector, gather
from ...optimize.minimize import Method, Watch
from ..inference import FINITE, SOME_KIND, Separation
from ..softmax import by_class
from .basis import coordinates
from .blame import complete_separation, largest_first, moved_columns
from .conditioning import Whitened, has_extreme_outlier, to_centred, whiten
from .examination import examine
from .finite_fit import finished_fit
from .infinite_terms import UNSETTLED, limits_of
from .one_sided import one_sided
from .separating_program import separating_direction
from .standard_errors import (
    Estimate,
    problem_on,
)

MANY_COLUMNS = 200
MIN_EVENTS = 2  # rows of the rarer class, for each of so many columns
FEW_MARGINS, FEW_UNKNOWNS = 2000, 50  # for which the whole linear program is quick


class Outcome(NamedTuple):
    separation: Optional[Separation]  # None if the linear program failed
    estimate: Optional[Estimate] = None  # None unless the separation is "none"
    # Under quasi-complete separation of two classes:
    overlap: Optional[Estimate] = None  # the fit to the rows that are not separated
    limits: Sequence[str] = ()  # what each entry of θ tends to


def fit_unpenalised(
    matrix: Columns,
    labels: list[int],
    weights: Vector,
    method: Method,
    watch: Watch = None,
) -> Outcome:
    """Look for separation, and find by the method what estimate there is.

    `watch` sees the states of every fit that is tried.

    >>> from refclf.numerics.columns import from_rows
    >>> from refclf.optimize.minimize import METHODS
    >>> matrix, labels = from_rows([[0.0], [0.0], [1.0]]), [0, 1, 1]
    >>> outcome = fit_unpenalised(matrix, labels, [1.0] * 3, METHODS["newton"])
    >>> outcome.separation, outcome.limits
    (Separation(kind='quasi-complete', columns=[0], rows=[2]), ['finite', '+inf'])
    """
    if max(labels) > 1:
        return many_classes(matrix, labels, weights, method, watch)
    rows, part, blamed, scores = list(range(matrix.height)), matrix, list[int](), None
    while len(set(sides := [labels[i] for i in rows])) == 2:
        if len(rows) < matrix.height and is_too_wide(part, sides):
            apart = sorted(set(range(matrix.height)).difference(rows))
            return Outcome(Separation(SOME_KIND, sorted(set(blamed)), apart))
        if columns := one_sided(part, sides):
            separated = set[int]().union(*columns.values())
            blamed = sorted(columns, key=lambda j: -len(columns[j])) + blamed
        else:
            white = whiten(part)
            problem = problem_on(white, sides, [weights[i] for i in rows])
            start = scores and coordinates(white.basis, [scores[i] for i in rows])
            solution, found = examine(white, problem, start, watch)
            if found is None:
                return Outcome(None)
            if not any(found.is_positive):
                fit = finished_fit(part, white, problem, solution, method, watch)
                return two_class_outcome(matrix, labels, rows, part, white, fit)
            separated = {k for k, positive in enumerate(found.is_positive) if positive}
            blamed = largest_first([to_centred(white, found.direction)], 0.0) + blamed
            scores = dict(zip(rows, problem.design.times(solution.state.point.theta)))
        kept = [k for k in range(len(rows)) if k not in separated]
        rows, part = list(gather(kept)(rows)), take_rows(part, kept)
    return Outcome(complete_separation(matrix, labels, list(dict.fromkeys(blamed))))


def is_too_wide(matrix: Columns, labels: list[int]) -> bool:
    """Whether any estimates would be too wild to report, or to predict with."""
    unknowns = sum([bool(column.rows) for column in matrix.entries])
    rarer = min(labels.count(0), labels.count(1))
    return len(matrix.entries) > MANY_COLUMNS and rarer < MIN_EVENTS * unknowns


def two_class_outcome(
    matrix: Columns,
    labels: list[int],
    overlap: list[int],
    part: Columns,
    white: Whitened,
    fit: Estimate,
) -> Outcome:
    """From the rows that are not separated, as `limits_of` takes them, and a fit."""
    separated = sorted(set(range(matrix.height)).difference(overlap))
    if not separated:
        return Outcome(Separation("none", [], []), fit)
    found = limits_of(matrix, labels, overlap, part, white)
    if found is None:
        return Outcome(None)
    limits, dependent = found
    columns = [j for j, limit in enumerate(limits[1:]) if limit != FINITE]
    separation = Separation("quasi-complete", columns, separated)
    if UNSETTLED in limits:
        return Outcome(separation)
    return Outcome(separation, None, fit._replace(dependent=dependent), limits)


def many_classes(
    matrix: Columns, labels: list[int], weights: Vector, method: Method, watch: Watch
) -> Outcome:
    """The first proof of separation is enough, unless its exact kind comes cheap."""
    rivals = max(labels)  # a row has one margin for each
    is_small = (
        rivals * matrix.height <= FEW_MARGINS
        and rivals * (len(matrix.entries) + 1) <= FEW_UNKNOWNS
    )
    if not is_small and (separation := by_one_column(matrix, labels)):
        return Outcome(separation)
    white = whiten(matrix)
    problem = problem_on(white, labels, weights)
    solution, found = examine(white, problem, None, watch, is_small)
    if found is None:
        return Outcome(None)
    if not any(found.is_positive):
        fit = finished_fit(matrix, white, problem, solution, method, watch)
        return Outcome(Separation("none", [], []), fit)
    thetas = [
        to_centred(white, t) for t in by_class(found.direction, problem.design.width)
    ]
    if all(found.is_positive):
        return Outcome(complete_separation(matrix, labels, largest_first(thetas, 0.0)))
    columns, is_positive = moved_columns(white, thetas), found.is_positive
    if found.is_whole and has_extreme_outlier(white):
        # An outlier in another column hides its row's margin, so ask again without it.
        blamed = whiten(take_columns(matrix, columns))
        again = separating_direction(blamed.basis.matrix, labels)
        if again is None or not any(is_positive := again[1]):
            return Outcome(None)
    rows = sorted({i // rivals for i, positive in enumerate(is_positive) if positive})
    kind = "quasi-complete" if found.is_whole else SOME_KIND
    return Outcome(Separation(kind, columns, rows))


def by_one_column(matrix: Columns, labels: list[int]) -> Optional[Separation]:
    columns = one_sided(matrix, labels)
    rows = sorted(set[int]().union(*columns.values()))
    return Separation(SOME_KIND, list(columns), rows) if columns else None
