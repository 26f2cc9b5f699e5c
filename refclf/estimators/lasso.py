"""The lasso over a range of penalties: where the range starts, and the fits along it."""

from decimal import ROUND_UP, Context
from typing import Any

from .. import limits
from ..errors import RefclfError
from ..fitted.coefficients import LassoPath
from ..fitted.fit import Fit, leaves
from ..fitted.sample import Sample
from ..learn.cross_validation import geometric_grid
from ..learn.safeguards.lasso_fit import conditioned, largest_penalty
from ..numerics.vectors import Vector
from .catalogue import estimator_of
from .solving import solve_settled, with_class_weights, with_settings

PATH_POINTS = 24


def largest_l1(sample: Sample) -> float:
    """λ_max, rounded up to two digits: a penalty that keeps no term.

    Softmax's λ_max is also the largest of one-vs-rest, and no less than any of one-vs-one.
    """
    exact = largest_penalty(conditioned(sample.matrix, sample.labels, sample.weights)) or 1.0
    return float(Context(prec=2, rounding=ROUND_UP).create_decimal(exact))


def path_of(fit: Fit, sample: Sample) -> LassoPath:
    """From λ_max to a little below the fit's own l1, or to the first fit that cannot be certified."""
    estimator: Any = estimator_of(fit.kind)._tuned_by()
    own, classes, path = float(estimator._part().l1), list(fit.classes), {}
    top = largest_l1(with_class_weights(estimator, sample, classes))
    for l1 in sorted({own, *geometric_grid(top, min(own / 3, top / 30), PATH_POINTS)}, reverse=True):
        try:
            fit = solve_settled(with_settings(estimator, {"l1": l1}), sample, classes, limits.CELLS)
        except RefclfError:
            break
        sample = sample._replace(restart=fit.restart)
        path[l1] = [_not_zero(w) for leaf in leaves(fit) if leaf.rule for w in leaf.rule.weights]
    return path


def _not_zero(weights: Vector) -> dict[int, float]:
    return {j: w for j, w in enumerate(weights) if w}
