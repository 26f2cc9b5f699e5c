"""Sandwich errors in well-conditioned coordinates, and none where they would mislead.

If only one cluster informs some direction of θ, the fit makes that cluster's gradient 0
in that direction, and the sandwich sees no noise there. So a coefficient gets no error
if it could not be estimated without one of the clusters.
"""

from collections.abc import Sequence

from ...numerics.cholesky import (
    Cholesky,
    append_row,
    cholesky,
    is_accurate,
    solve_upper,
)
from ...numerics.columns import Columns, column_of, take_rows
from ...numerics.matrices import Matrix, identity, transpose, weighted_sum
from ...numerics.sparse import design_of
from ...numerics.vectors import Vector, add, gather, multiply, norm
from ..sandwich import cluster_gradients, meat, sandwich_root
from ..softmax import by_class
from .conditioning import Whitened, to_centred
from .infinite_terms import in_raw_units, without_rounding
from .standard_errors import NEGLIGIBLE, Estimate, each_to_raw

VANISHING = 1e-11  # an unexplained share of a squared length below this counts as 0


def with_sandwich(estimate: Estimate, names: Sequence[int]) -> Estimate:
    """The same estimate, given its rows' clusters. An error that is not valid is 0."""
    if estimate.std_errors is None or estimate.optimum is None:
        return estimate
    white, problem, theta, factor = estimate.optimum
    number_of = {name: g for g, name in enumerate(dict.fromkeys(names))}
    clusters, total = [number_of[name] for name in names], sum(problem.weights)
    scores, width = len(estimate.thetas), len(estimate.thetas[0])
    if len(number_of) == 1 or total <= len(theta):
        zeros = [[0.0] * width for _ in range(scores)]
        return estimate._replace(std_errors=zeros, root=None)
    gradients = cluster_gradients(theta, problem, white.basis.matrix, clusters)
    middle = meat(gradients, total)
    middle_factor = cholesky(middle)
    columns = sandwich_root(factor, middle_factor) or [[0.0] * len(theta)]
    root = transpose([each_to_raw(white, column) for column in columns])

    # A term that rests on one cluster makes B singular, so a regular B needs no search.
    pivots = zip(middle_factor.pivots, factor.pivots)
    is_regular = all(of_b > 1e-4 * of_h for of_b, of_h in pivots)
    is_regular = is_regular and is_accurate(middle_factor, middle)
    lone = set() if is_regular else lone_terms(white, clusters)

    def valid(j: int, error: float, usual: float) -> float:
        return error if j not in lone and error > NEGLIGIBLE * usual > 0.0 else 0.0

    pairs = zip(by_class(list(map(norm, root)), width)[-scores:], estimate.std_errors)
    errors = [list(map(valid, range(width), *pair)) for pair in pairs]
    return estimate._replace(std_errors=errors, root=root)


def lone_terms(white: Whitened, clusters: list[int]) -> set[int]:
    """The entries of (b, w) that could not be estimated without one of the clusters."""
    found = set[int]()
    for direction in confined(white.basis.matrix, white.basis.weights, clusters):
        centred = without_rounding(to_centred(white, direction))
        raw = in_raw_units(centred, white.scalings)
        found.update(j for j, entry in enumerate(raw) if entry)
    return found


def confined(
    matrix: Columns, weights: Sequence[float], clusters: Sequence[int]
) -> Matrix:
    """Directions of θ that move the scores of only one cluster. They span all such.

    Cut the clusters in two, keep the directions that leave one half still, and search
    the other half among those.
    """
    names, design = sorted(set(clusters)), design_of(matrix)
    if len(names) == 1:
        return identity(design.width)
    sides = [name >= names[len(names) // 2] for name in clusters]
    halves = [[float(side == own) for side in sides] for own in (False, True)]
    grams = [design.weighted_outer_sum(multiply(weights, half)) for half in halves]
    sizes = add(*([row[j] for j, row in enumerate(gram)] for gram in grams))
    found = []
    for half, other in zip(halves, reversed(grams)):
        if still := null_vectors(other, sizes):
            rows = [i for i, is_member in enumerate(half) if is_member]
            part, pick = design_of(take_rows(matrix, rows)), gather(rows)
            moves = Columns(len(rows), [column_of(part.times(v)) for v in still])
            inner = confined(moves, pick(weights), pick(clusters))
            found += [weighted_sum(still, shares) for shares in inner]
    return found


def null_vectors(gram: Matrix, sizes: Vector) -> Matrix:
    """The θ with Xθ = 0, from XᵀWX for some rows and its diagonal for all of them."""
    factor, vectors = Cholesky([], []), []
    for j, row in enumerate(gram):
        append_row(factor, row, VANISHING * sizes[j] / (row[j] or 1.0))
        if not factor.pivots[j]:  # column j is this combination of the earlier ones
            shares, later = solve_upper(factor, factor.below[j]), len(gram) - j - 1
            vectors.append(without_rounding([*shares, -1.0] + [0.0] * later))
    return vectors
