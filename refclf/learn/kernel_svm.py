"""The SVM under a kernel. The dual reads the rows only through their dot products, so
K can take their place:

    maximise  Σ αᵢ − ½ ΣΣ αᵢαⱼyᵢyⱼ K(xᵢ, xⱼ)        score(x) = Σ αᵢyᵢ K(xᵢ, x) + b

In β = αy this is the problem that SMO solves. Its gradient, g = y − Kβ, holds every
row's score.
"""

import math
from typing import Callable, Optional

from ..numerics.matrices import Matrix
from ..numerics.vectors import Vector, dot, multiply, scale, subtract
from ..optimize import smo, working_set
from .kernel_cache import GramRow, cached_rows
from .kernels import Kernel, gram_diagonal
from .svm import SVMSolution, best_bias, dual_objective, primal_objective

TOLERANCE = 1e-8  # the relative duality gap that is aimed at


def dual_box(kernel: Kernel, rows: Matrix, signs: Vector, costs: Vector) -> smo.Box:
    """0 ≤ α ≤ C puts β in [0, C] for a positive row, and [−C, 0] for a negative one."""
    limits = multiply(signs, costs)  # y C
    low, high = [min(x, 0.0) for x in limits], [max(x, 0.0) for x in limits]
    return smo.Box(cached_rows(kernel, rows), gram_diagonal(kernel, rows), low, high)


def solution_at(
    state: working_set.State, box: smo.Box, signs: Vector, costs: Vector
) -> SVMSolution:
    """The classifier that β defines, with its best bias and its duality gap."""
    beta, gradient = state.whole
    scores = subtract(signs, gradient)  # Kβ = y − g
    squared_norm = dot(beta, scores)  # ‖w‖² = βᵀKβ
    alpha, bias = list(map(abs, beta)), best_bias(scores, signs, costs)
    rounding = 4 * working_set.gradient_error(box, beta)  # assume the worst of a score
    margins = [y * (score + bias) - rounding for y, score in zip(signs, scores)]
    primal = primal_objective(squared_norm, margins, costs)
    dual = dual_objective(squared_norm, alpha)
    if min(margins) > 0.0:
        # Stretched by t, w and b leave no hinge loss. For a large C that costs less.
        t = 1.0 / min(margins)
        is_cheaper = t * t * squared_norm / 2 < primal * (1.0 - TOLERANCE / 2)
        if is_cheaper and all(t * a <= cost for a, cost in zip(alpha, costs)):
            alpha, bias, squared_norm = scale(t, alpha), t * bias, t * t * squared_norm
            primal = squared_norm / 2
    gap = abs(1.0 - dual / primal) if 0.0 < abs(primal) < math.inf else 1.0
    size = math.sqrt(max(squared_norm, 0.0))
    return SVMSolution(alpha, bias, None, size, primal, gap, state.pairs, state.whole)


def fit_kernel_svm(
    kernel: Kernel,
    rows: Matrix,
    signs: Vector,
    costs: Vector,
    max_pairs: int,
    watch: Optional[Callable[[SVMSolution], None]] = None,
    gram_row: Optional[GramRow] = None,  # a quicker way to the same rows of K
    start: Optional[smo.State] = None,  # a β within the box, with its gradient
) -> SVMSolution:
    """Run SMO from α = 0 or `start` until the gap closes, or `max_pairs` have moved.

    >>> rows, signs = [[0.0], [2.0]], [-1.0, 1.0]
    >>> fit = fit_kernel_svm(Kernel("linear"), rows, signs, [10.0] * 2, max_pairs=100)
    >>> fit.alpha, fit.bias
    ([0.5, 0.5], -1.0)
    """
    box, state = dual_box(kernel, rows, signs, costs), working_set.start(signs)
    box = box._replace(row=gram_row or box.row)
    state = state._replace(whole=start or state.whole)
    while True:
        solution = solution_at(state, box, signs, costs)
        if watch is not None:
            watch(solution)
        if solution.gap <= TOLERANCE or state.pairs >= max_pairs:
            return solution
        following = working_set.step(box, state)  # some steps of SMO, or Newton's
        if following is None:  # no pair can improve
            return solution
        state = following
