"""The SVM under a kernel. The dual uses the rows only through dot products, so K can replace them:

    maximise  Σ αᵢ − ½ ΣΣ αᵢαⱼyᵢyⱼ K(xᵢ, xⱼ),        score(x) = Σ αᵢyᵢ K(xᵢ, x) + b

In β = αy this is the problem that SMO solves, and its gradient g = y − Kβ holds every row's score.
"""

import math
from typing import Callable, Optional

from ..numerics.matrices import Matrix
from ..numerics.vectors import EPSILON, Vector, dot, multiply, scale, subtract
from ..optimize import smo, working_set
from ..optimize.driver import run
from .kernel_cache import cached_rows
from .kernels import Kernel, gram_diagonal, gram_matrix
from .svm import Machine, best_bias, dual_objective, primal_objective

TOLERANCE = 1e-8  # the relative duality gap that is aimed at
ROUNDING = 4 * EPSILON


def dual_box(kernel: Kernel, rows: Matrix, signs: Vector, costs: Vector) -> smo.Box:
    """0 ≤ α ≤ C puts β in [0, C] for a positive row, and in [−C, 0] for a negative one."""
    limits = multiply(signs, costs)
    low, high = [min(limit, 0.0) for limit in limits], [max(limit, 0.0) for limit in limits]
    return smo.Box(cached_rows(kernel, rows), gram_diagonal(kernel, rows), low, high)


def assess(state: smo.State, signs: Vector, costs: Vector, steps: int, noise: float = 0.0) -> Machine:
    """The machine that β defines, with its best bias and its duality gap. Scores may be off by `noise`."""
    scores = subtract(signs, state.gradient)
    squared_norm = dot(state.beta, scores)
    bias = best_bias(scores, signs, costs)
    margins = [y * (score + bias) - noise for y, score in zip(signs, scores)]
    primal = primal_objective(squared_norm, margins, costs)
    alpha = [abs(beta) for beta in state.beta]
    dual = dual_objective(squared_norm, alpha)
    if min(margins) > 0.0:
        # A large C magnifies the least shortfall. Stretching w and b until there is none may cost less.
        t = 1.0 / min(margins)
        pays = t * t * squared_norm / 2 < primal * (1.0 - TOLERANCE / 2)
        if pays and all(t * a <= cost for a, cost in zip(alpha, costs)):
            alpha, bias, squared_norm = scale(t, alpha), t * bias, t * t * squared_norm
            primal = squared_norm / 2
    gap = abs(1.0 - dual / primal) if 0.0 < abs(primal) < math.inf else 1.0
    return Machine(alpha, bias, [], math.sqrt(max(squared_norm, 0.0)), primal, gap, steps, state)


def fit_kernel_svm(
    kernel: Kernel,
    rows: Matrix,
    signs: Vector,
    costs: Vector,
    max_pairs: int,
    watch: Optional[Callable[[Machine], None]] = None,
) -> Machine:
    """Run SMO from α = 0 until the gap closes, or it has moved `max_pairs` pairs.

    >>> machine = fit_kernel_svm(Kernel("linear"), [[0.0], [2.0]], [-1.0, 1.0], [10.0, 10.0], 100)
    >>> machine.alpha, machine.bias
    ([0.5, 0.5], -1.0)
    """
    box = dual_box(kernel, rows, signs, costs)

    def submatrix(chosen: list[int]) -> Matrix:
        return gram_matrix(kernel, [tuple(rows[i]) for i in chosen])

    def judge(state: working_set.State) -> Machine:
        # A score is a sum of terms α K that may nearly cancel, so its rounding error follows their sizes.
        terms = sum(map(abs, multiply(state.whole.beta, box.diagonal)))
        return assess(state.whole, signs, costs, state.pairs, ROUNDING * (1.0 + terms))

    def finished(state: working_set.State) -> bool:
        machine = judge(state)
        if watch is not None:
            watch(machine)
        return machine.gap <= TOLERANCE or state.pairs >= max_pairs

    first = working_set.State(smo.State([0.0] * len(rows), signs), [], 0)
    last, _ = run(first, lambda state: working_set.step(box, submatrix, state), finished, max_pairs)
    return judge(last)
