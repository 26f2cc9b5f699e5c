"""The LP and the SVM on raw rows: condition, solve, map back, and certify."""

from ...numerics.columns import dense_rows, from_rows
from ...numerics.matrices import Matrix
from ...numerics.vectors import Vector, norm, scale
from ...optimize.interior_point_safeguards import Watch
from .. import kernels, lp, svm
from ..hyperplane import Hyperplane, from_theta
from ..kernels import Expansion, Features, Kernel
from ..scaling import unscale
from .conditioning import centre, to_raw, whiten
from .rounding import best_stretch, flattened, relative_gap

CANCELLED = 1e-8  # a sum below this share of its terms is rounding


def fit_lp(
    rows: Matrix, signs: Vector, weights: Vector, watch: Watch = None
) -> lp.Separator:
    """`lp.train`, on uncorrelated columns."""
    white = whiten(from_rows(rows))
    fit = lp.train(
        [x[1:] for x in dense_rows(white.basis.matrix)], signs, weights, watch
    )
    theta = to_raw(white, [fit.plane.bias, *fit.plane.weights])
    plane, objective = best_stretch(from_theta(theta), rows, signs, weights, 0.0)
    state = fit.last_step
    if objective == 0.0:
        return lp.Separator(plane, 0.0, 0.0, None, state, fit.steps)
    gap = relative_gap(objective, state.value, state.optimality)
    proof = lp.overlap(rows, signs, state.point.multipliers)
    return lp.Separator(flattened(plane, rows), objective, gap, proof, state, fit.steps)


def fit_linear_svm(
    rows: Matrix, signs: Vector, costs: Vector, watch: Watch = None
) -> svm.SVMSolution:
    """`svm.train`, on centred columns."""
    matrix, scalings, penalties = centre(
        from_rows(rows), [1.0] * len(rows[0]), sum(costs)
    )
    centred = [x[1:] for x in dense_rows(matrix)]
    fit = svm.train(centred, signs, costs, penalties[1:], watch)
    plane = from_theta(unscale([fit.bias, *(fit.weights or [])], scalings))
    plane, objective = best_stretch(plane, rows, signs, costs, 1.0)
    # Under a small C a tiny w is right. It is noise only if Σ αyx has cancelled.
    total = sum(fit.alpha)
    sizes = [total * (max(column) - min(column)) for column in zip(*rows)]
    if all(abs(w) <= CANCELLED * size for w, size in zip(plane.weights, sizes)):
        plane = flattened(plane, rows)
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
    column = [[kernels.score(rule, x) / size] for x in rows]
    plane = Hyperplane([fit.norm], fit.bias)
    plane, objective = best_stretch(plane, column, signs, costs, 1.0)
    gap = relative_gap(objective, fit.objective, fit.gap)
    rule = rule._replace(
        beta=scale(plane.weights[0] / size, rule.beta), bias=plane.bias
    )
    return fit._replace(objective=objective, gap=gap), rule
