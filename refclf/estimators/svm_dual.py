"""Solve the SVM for its multipliers, which is the only way under a kernel."""

import math
from operator import eq
from typing import NamedTuple, Optional, cast

from ..fitted.fit import kernel_rule
from ..fitted.sample import Sample
from ..learn.hyperplane import to_signs
from ..learn.kernel_cache import GramRow
from ..learn.kernel_svm import TOLERANCE, fit_kernel_svm
from ..learn.kernels import Expansion, Kernel, kernel_features
from ..learn.safeguards.margins import from_features
from ..learn.safeguards.patterns import factored_rows
from ..learn.svm import SVMSolution, best_bias
from ..numerics.columns import from_rows
from ..numerics.vectors import Vector, multiply, subtract
from ..optimize import smo, working_set
from ..optimize.interior_point_safeguards import CERTIFIED
from ..progress import Progress, announce
from .kernels import written_out
from .lp import GAP
from .svm_primal import Attempt, no_hard_margin, primal, refuse_equal_rows

SMO = "SMO"
MAX_FEATURES = 500  # past this, writing a kernel's features out costs more than it can save
MIN_PAIRS, PAIRS_PER_ROW = 20_000, 100  # SMO's budget


class Restart(NamedTuple):
    """Where SMO stopped under the same kernel, at a smaller C."""

    gram_row: GramRow
    costs: Vector
    state: smo.State


def dual(kernel: Kernel, sample: Sample, costs: Vector, indefinite: bool) -> Attempt:
    """SMO. It crawls when the kernel is nearly of low rank, but then the features are few enough to use."""
    rows, signs, objectives = written_out(sample), to_signs(sample.labels), list[float]()
    if math.inf in costs:
        if indefinite:
            raise no_hard_margin("the kernel is indefinite")
        refuse_equal_rows(sample)

    def watch(now: SVMSolution) -> None:
        if now.objective < math.inf:  # under a hard margin it is infinite until every row is right
            objectives.append(now.objective)
        announce(Progress(SMO, now.steps, GAP, now.gap, TOLERANCE))

    budget = MIN_PAIRS + PAIRS_PER_ROW * len(rows)
    earlier: Optional[Restart] = sample.restart
    gram_row = earlier.gram_row if earlier else factored_rows(kernel, rows)
    start = _stretched(earlier, signs, costs) if earlier else None
    fit = fit_kernel_svm(kernel, rows, signs, costs, budget, watch, gram_row, start)
    if not indefinite and not fit.gap <= CERTIFIED:
        features = kernel_features(kernel, rows, MAX_FEATURES + 1)
        if 0 < len(features.landmarks) <= MAX_FEATURES:
            linear = primal(sample._replace(matrix=from_rows(features.rows)), costs)
            fit, found = from_features(linear.solution, kernel, features, rows, signs, costs)
            return linear._replace(solution=fit, rule=kernel_rule(found))
    found = Expansion(kernel, rows, multiply(signs, fit.alpha), fit.bias)
    state = cast(smo.State, fit.last_step)
    scores = subtract(signs, state.gradient)  # Kβ = y − g
    bias = best_bias(scores, signs, costs)  # as it was before any stretch, like these scores
    margins = [y * (z + bias) for y, z, alpha in zip(signs, scores, fit.alpha) if alpha > 0.0]
    return Attempt(fit, kernel_rule(found), SMO, objectives, margins, Restart(gram_row, costs, state))


def _stretched(earlier: Restart, signs: Vector, costs: Vector) -> smo.State:
    """Most multipliers that were at the old C will be at the new one, so grow them all in proportion."""
    if costs[0] == math.inf or not any(map(eq, map(abs, earlier.state.beta), earlier.costs)):
        return earlier.state
    # Dividing first keeps a multiplier that was at its bound exactly at the new one.
    beta = [b / old * new for b, old, new in zip(earlier.state.beta, earlier.costs, costs)]
    # The gradient is the certificate's evidence, so it is found anew: scaling it would scale its errors too.
    box, zero = smo.Box(earlier.gram_row, [], [], []), working_set.start(signs).whole
    return working_set.updated(box, zero, list(range(len(beta))), beta)[0]
