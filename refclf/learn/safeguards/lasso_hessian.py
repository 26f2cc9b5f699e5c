"""The Hessian among some of the lasso's unknowns, each a class and a column.

For softmax it is H = diag(Xₖᵀ diag(c pₖ) Xₖ) − Zᵀ diag(c) Z. Here Xₖ has the columns of
class k's unknowns, and Z has every Xₖ side by side, with its rows multiplied by pₖ.
"""

from ...numerics.columns import Columns, Entries, take_columns
from ...numerics.matrices import Matrix, transpose
from ...numerics.sigmoid import sigmoid_derivative, softmax
from ...numerics.sparse import design_of
from ...numerics.vectors import Vector, gather, multiply, scale
from ..softmax import complement

# Each function takes the unknowns' columns and classes, the row weights c, and the
# scores z: a list for each class, or only one list if there are two classes.


def written_out(columns: Columns, classes: list[int], c: Vector, z: Matrix) -> Matrix:
    if len(z) == 1:
        return design_of(columns).weighted_outer_sum(binary_weights(c, z[0]))
    by_row = list(map(softmax, transpose(z)))
    shrunk = times_probabilities(columns, classes, transpose(by_row))
    hessian = design_of(shrunk).weighted_outer_sum(scale(-1.0, c))
    for k in set(classes):  # here the difference would lose digits where pₖ is near 1
        own = [i for i, m in enumerate(classes) if m == k]
        weights = multiply(c, [p[k] * complement(p, k) for p in by_row])
        block = design_of(take_columns(columns, own)).weighted_outer_sum(weights)
        for i, row in zip(own, block):
            for j, entry in zip(own, row):
                hessian[i][j] = entry
    return hessian


def as_product(
    columns: Columns, classes: list[int], c: Vector, z: Matrix
) -> tuple[Columns, Vector]:
    """A and the diagonal W in H = AᵀWA. For softmax, A stacks each Xₖ and then Z."""
    if len(z) == 1:
        return columns, binary_weights(c, z[0])
    p, height = transpose(list(map(softmax, transpose(z)))), columns.height
    shrunk, stacked = times_probabilities(columns, classes, p), []
    for k, (rows, x), (_, px) in zip(classes, columns.entries, shrunk.entries):
        places = [block * height + i for block in (k, len(p)) for i in rows]
        stacked.append(Entries(places, [*x, *px]))
    weights = [w for p_k in p for w in multiply(c, p_k)] + scale(-1.0, c)
    return Columns(len(weights), stacked), weights


def binary_weights(c: Vector, z: Vector) -> Vector:
    return multiply(c, list(map(sigmoid_derivative, z)))  # c h(1 − h)


def times_probabilities(columns: Columns, classes: list[int], p: Matrix) -> Columns:
    """Z."""
    pairs = zip(classes, columns.entries)
    entries = [Entries(rows, multiply(x, gather(rows)(p[k]))) for k, (rows, x) in pairs]
    return Columns(columns.height, entries)
