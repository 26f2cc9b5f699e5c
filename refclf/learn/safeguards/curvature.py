"""The Hessian of logistic or softmax regression, as truncated Newton needs it.

The preconditioner is the best that is worth its cost: the Hessian at an earlier θ, or
that Hessian's block for each class, or its diagonal. None of them changes the answer.
"""

from functools import cache, partial
from typing import Callable, NamedTuple, Optional

from ...numerics.cholesky import solve
from ...numerics.columns import Columns, Entries, stored_cells
from ...numerics.matrices import Matrix, add_diagonal, transpose, weighted_sum
from ...numerics.sigmoid import sigmoid_derivative
from ...numerics.sparse import sparse
from ...numerics.vectors import Vector, add, multiply, subtract
from ...optimize.newton import positive_factor
from ...optimize.truncated_newton import MAX_PRODUCTS, Curvature
from .. import logistic, softmax
from ..logistic import Problem
from ..softmax import by_class, centred
from .objectives import objective_of

Map = Callable[[Vector], Vector]

MAX_COST = 40  # the most that a preconditioner may cost, in products Hv
WHOLE_GAIN = 2.5  # about how many times fewer products H needs than its blocks do
NEGLIGIBLE = 0.05  # a row weight below this share of the mean is left out of a block


class Costs(NamedTuple):
    """Rough times, in multiply-adds."""

    product: float  # for Hv
    hessian: float  # to form and factor H
    blocks: float  # the same, for its block for each class


def costs_of(matrix: Columns, classes: int) -> Costs:
    height, width, cells = matrix.height, len(matrix.entries), stored_cells(matrix)
    gram = cells * (cells / height / 2 + 4) + 15 * height  # for one XᵀWX

    def factor(side: int) -> float:
        return side * side * (side / 6 + 15)

    return Costs(
        (classes - 1) * (3 * cells + 15 * height + 40 * width),
        classes * (classes - 1) / 2 * gram + factor((classes - 1) * width),
        classes * (gram + factor(width)),
    )


def hessian_product(theta: Vector, problem: Problem) -> tuple[Map, list[Vector]]:
    """v → Hv, and for each class the row weights c p (1 − p) of its block of H."""
    design, _, weights, penalties, _ = problem
    if len(theta) == design.width:
        variances = list(map(sigmoid_derivative, logistic.scores(theta, problem)))
        curvatures = multiply(weights, variances)

        def times(v: Vector) -> Vector:
            total = design.weighted_sum(multiply(curvatures, design.times(v)))
            return add(total, multiply(penalties, v))  # XᵀWXv + λv

        return times, [curvatures]
    p = transpose(softmax.probabilities(theta, problem))
    weighted = [multiply(weights, p_k) for p_k in p]

    def softmax_times(v: Vector) -> Vector:
        """Changes Δzₖ in a row's scores change its pₖ by pₖ(Δzₖ − Σ pₘΔzₘ)."""
        parts, result = by_class(v, design.width), Vector()
        changes = list(map(design.times, parts[1:]))
        mean = list(map(sum, zip(*map(multiply, p[1:], changes))))
        for change, cp, v_k in zip(changes, weighted[1:], centred(parts)[1:]):
            total = design.weighted_sum(multiply(cp, subtract(change, mean)))
            result += add(total, multiply(penalties, v_k))
        return result

    blocks = [subtract(cp, multiply(cp, p_k)) for cp, p_k in zip(weighted, p)]
    return softmax_times, blocks


def across_classes(inverses: list[Map], v: Vector) -> Vector:
    """Apply each class's inverse. The reference class is treated as the others are."""
    if len(inverses) == 1:
        return inverses[0](v)
    parts = by_class(v, len(v) // (len(inverses) - 1))
    parts[0] = weighted_sum(parts, [-1.0] * len(parts))
    first, *others = [inverse(part) for inverse, part in zip(inverses, parts)]
    return [entry for part in others for entry in subtract(part, first)]


def curvatures(
    matrix: Columns, problem: Problem, guess: Optional[Matrix], is_near: bool
) -> Callable[[Vector], Curvature]:
    """The curvature at each θ of one run. `guess` is a first guess at the Hessian.

    `is_near` is whether the run starts near the optimum. Far from it the diagonal will
    do. A better preconditioner is made whenever the products since the last one have
    cost as much as it will.
    """
    costs = costs_of(matrix, max(problem.labels) + 1)
    is_whole = costs.hessian < min(MAX_COST * costs.product, WHOLE_GAIN * costs.blocks)
    cost = (costs.hessian if is_whole else costs.blocks) / costs.product
    inverses = [inverse_of(guess)] if guess else []
    # The products since the last preconditioner. The count starts so that a guess lasts
    # twice as long as usual, and the diagonal a quarter as long.
    spent = [-cost if guess else cost if is_near else cost * 0.75]
    squares = cache(lambda: sparse(squared(matrix)))

    def diagonal_inverse(weights: Vector) -> Map:
        diagonal = add(squares().weighted_sum(weights), problem.penalties)
        return partial(multiply, [1.0 / entry if entry else 1.0 for entry in diagonal])

    def block_inverse(weights: Vector) -> Map:
        least = NEGLIGIBLE * sum(weights) / len(weights)  # most rows, for most classes
        block = problem.design.weighted_outer_sum([w * (w > least) for w in weights])
        return inverse_of(add_diagonal(block, problem.penalties))

    def at(theta: Vector) -> Curvature:
        product, weights = hessian_product(theta, problem)
        is_due = cost < MAX_COST and spent[0] >= cost
        if is_due and is_whole:
            inverses[:] = [inverse_of(objective_of(problem).hessian(theta))]
        elif is_due:
            inverses[:] = map(block_inverse, weights)
        elif cost >= MAX_COST or not inverses:
            inverses[:] = map(diagonal_inverse, weights)
        spent[0] = (0.0 if is_due else spent[0]) - 1.0  # a step needs one in any case

        def times(v: Vector) -> Vector:
            spent[0] += 1.0
            return product(v)

        most = MAX_PRODUCTS if is_due or cost >= MAX_COST else round(cost) + 3
        return Curvature(times, partial(across_classes, inverses), most)

    return at


def inverse_of(hessian: Matrix) -> Map:
    return partial(solve, positive_factor(hessian))


def squared(matrix: Columns) -> Columns:
    entries = [Entries(rows, multiply(x, x)) for rows, x in matrix.entries]
    return Columns(matrix.height, entries)
