"""The LP and the SVM on raw columns: condition, solve, map back, and certify."""

import math
from typing import Optional

from ...numerics.columns import Columns, from_rows, take_columns, with_ones
from ...numerics.matrices import Matrix
from ...numerics.sparse import design_of
from ...numerics.vectors import Vector, dot, gather, multiply, norm, scale
from ...optimize.interior_point_safeguards import Watch
from .. import kernels, lp, svm
from ..hyperplane import Hyperplane, from_theta
from ..kernels import Expansion, Features, Kernel
from ..scaling import UNSCALED, Scaling, unscale
from .conditioning import Centred, centre, to_raw, whiten
from .large_svm import balanced
from .narrowing import narrowed
from .rounding import best_stretch, flattened, relative_gap

CANCELLED = 1e-8  # a sum below this share of its terms is rounding


def fit_lp(
    matrix: Columns, signs: Vector, weights: Vector, watch: Watch = None
) -> lp.Separator:
    """`lp.train`, on columns of which none is near the span of the others."""
    white = whiten(matrix)
    fit = lp.train(white.basis.design, signs, weights, watch)
    theta = to_raw(white, [fit.plane.bias, *fit.plane.weights])
    plane, objective = best_stretch(from_theta(theta), matrix, signs, weights, 0.0)
    state = fit.last_step
    if objective == 0.0:
        return lp.Separator(plane, 0.0, 0.0, None, state, fit.steps)
    gap = relative_gap(objective, state.value, state.optimality)
    raw = with_ones(matrix)
    proof = lp.overlap(design_of(raw), signs, state.point.multipliers)
    return lp.Separator(
        flattened(plane, matrix), objective, gap, proof, state, fit.steps
    )


def fit_linear_svm(
    matrix: Columns, signs: Vector, costs: Vector, watch: Watch = None
) -> svm.SVMSolution:
    """`svm.train`, on centred columns."""
    centred, scalings, penalties = centre_for_svm(matrix, costs)
    fit = svm.train(design_of(centred), signs, costs, penalties[1:], watch)
    return certified(fit, scalings, matrix, signs, costs)


def fit_wide_svm(
    matrix: Columns, signs: Vector, costs: Vector, watch: Watch = None
) -> Optional[svm.SVMSolution]:
    """`svm.train`, from the rows' dot products. None if a hard margin may not exist."""
    width = len(matrix.entries)
    whole = with_ones(matrix)
    lower, widen = narrowed(whole, [0.0] + [1.0] * width)
    if math.inf in costs and not all(any(x) for _, x in lower.entries):
        return None  # only independent rows are sure to be separable
    fit = fit_linear_svm(
        take_columns(lower, range(1, matrix.height + 1)), signs, costs, watch
    )
    b, *w = widen([fit.bias, *(fit.weights or [])])
    # The lower bound, too, must come from the real columns.
    alpha = balanced(fit.alpha, signs)
    beta = multiply(signs, alpha)
    pull = [
        dot(x, beta if len(x) == len(beta) else gather(rows)(beta))
        for rows, x in matrix.entries
    ]
    bound = svm.dual_objective(dot(pull, pull), alpha)
    fit = fit._replace(
        bias=b, weights=w, gap=max(relative_gap(fit.objective, bound, 0.0), fit.gap)
    )
    return certified(fit, [UNSCALED] * width, matrix, signs, costs)


def centre_for_svm(matrix: Columns, costs: Vector) -> Centred:
    return centre(matrix, [1.0] * len(matrix.entries), sum(costs))


def certified(
    fit: svm.SVMSolution,
    scalings: list[Scaling],
    matrix: Columns,
    signs: Vector,
    costs: Vector,
) -> svm.SVMSolution:
    """An SVM on the centred columns, mapped back and judged on the raw ones."""
    plane = from_theta(unscale([fit.bias, *(fit.weights or [])], scalings))
    plane, objective = best_stretch(plane, matrix, signs, costs, 1.0)
    # Under a small C a tiny w is right. It is noise only if Σ αyx has cancelled.
    total = sum(fit.alpha)
    values = ([*x, *[0.0] * (len(x) < matrix.height)] for _, x in matrix.entries)
    sizes = (total * (max(x) - min(x)) for x in values)
    if all(abs(w) <= CANCELLED * size for w, size in zip(plane.weights, sizes)):
        plane = flattened(plane, matrix)
    return fit._replace(
        bias=plane.bias,
        weights=plane.weights,
        norm=norm(plane.weights),
        objective=objective,
        gap=relative_gap(objective, fit.objective, fit.gap),
    )


def from_features(
    fit: svm.SVMSolution,
    kernel: Kernel,
    features: Features,
    rows: Matrix,
    signs: Vector,
    costs: Vector,
) -> tuple[svm.SVMSolution, Expansion]:
    """The kernel SVM, from a linear SVM that was fitted to the kernel's features.

    The features are exact only to rounding, so the gap must cover the scores that will
    really be used. As a single column, in units of ‖w‖, those scores make a linear SVM
    with the same objective.
    """
    rule = kernels.expansion(kernel, features, Hyperplane(fit.weights or [], 0.0))
    size = fit.norm or 1.0
    column = from_rows([[kernels.score(rule, x) / size] for x in rows])
    plane = Hyperplane([fit.norm], fit.bias)
    plane, objective = best_stretch(plane, column, signs, costs, 1.0)
    gap = relative_gap(objective, fit.objective, fit.gap)
    rule = rule._replace(
        beta=scale(plane.weights[0] / size, rule.beta), bias=plane.bias
    )
    return fit._replace(objective=objective, gap=gap), rule
