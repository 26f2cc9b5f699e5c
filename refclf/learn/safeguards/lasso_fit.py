"""The lasso and the elastic net on raw rows: condition, minimise, and map back.

A step moves only a working set of the unknowns. Their Hessian serves for as long as it
makes good progress, even into the fit for the next penalty. The KKT conditions are
checked on every column at every step, in two ways. Each violation must be a tiny share
of the objective F. That alone can miss a minimum that is very far away, as when a
column has huge values and its small ones matter. But no minimum has Σ λⱼ|θⱼ| > F, so if
each violation is also a tiny share of its own λⱼ, F can fall by only twice that share.
"""

import math
from typing import Callable, NamedTuple, Optional

from ...numerics.columns import Columns
from ...numerics.matrices import Matrix
from ...numerics.sparse import design_of
from ...numerics.vectors import EPSILON, Vector, all_finite, gather, multiply
from ...optimize.driver import run
from ...optimize.minimize import TOLERANCE
from ...optimize.objective import Point, State, evaluate
from .. import lasso
from ..logistic import Problem
from ..scaling import Scaling, unscale
from ..softmax import by_class
from .conditioning import EXTREME_OUTLIER, centre
from .lasso_working_set import WorkingSet, promising, step_within, working_set
from .objectives import without_cancellation

MAX_STEPS = 500
FRESH_STEPS = 3  # about how many steps a fit still needs after a new Hessian
SLOWEST = 0.7  # a step that leaves more of the violation calls for a new Hessian
PENALTY_SHARE = 1e-6  # the largest violation, as a share of its own penalty
ROUNDING = 1e-12  # of a slope, as a share of the sizes of the terms that it sums
HUGE = 1e300  # in place of an infinite penalty, whose product with 0 would be NaN


class Conditioned(NamedTuple):
    """What the fits to the same rows share."""

    matrix: Columns  # centred and scaled, with a leading 1
    scalings: list[Scaling]
    problem: Problem  # on that matrix, with no penalty
    copies: set[int]  # the columns that repeat an earlier one


class LassoState(NamedTuple):
    point: Point  # of the smooth part, on the conditioned columns
    objective: float
    optimality: float  # the worst violation of the KKT conditions, as a share of that
    working: Optional[WorkingSet]  # None if the next step needs a new one


class LassoFit(NamedTuple):
    thetas: Matrix  # (b, w) for each class; with two classes, only for class 1
    last_step: LassoState
    steps: int
    rows: Conditioned
    l2: float


def conditioned(matrix: Columns, labels: list[int], weights: Vector) -> Conditioned:
    """From the matrix without its leading 1, labels from 0, and positive weights."""
    centred, scalings, zeros = centre(matrix, [0.0] * len(matrix.entries), 1.0)
    first_of, copies = dict[tuple[int, float], int](), set[int]()
    for j, (column, scaling) in enumerate(zip(centred.entries[1:], scalings), 1):
        key = hash((*column.rows, *column.values)), scaling.spread
        first = first_of.setdefault(key, j)
        if first < j and centred.entries[first] == column:
            copies.add(j)
    problem = Problem(design_of(centred), labels, weights, zeros)
    return Conditioned(centred, scalings, problem, copies)


def largest_penalty(rows: Conditioned) -> float:
    """λ_max for the raw columns, whose slopes are `spread` times larger."""
    design = rows.problem.design
    spreads = [0.0] + [s.spread if s.spread < math.inf else 0.0 for s in rows.scalings]
    raw = design._replace(
        weighted_sum=lambda u: multiply(spreads, design.weighted_sum(u))
    )
    return lasso.largest_penalty(rows.problem._replace(design=raw))


def fit_lasso(
    rows: Conditioned,
    l1: float,
    l2: float,
    earlier: Optional[LassoFit] = None,
    watch: Optional[Callable[[LassoState], None]] = None,
) -> LassoFit:
    """Minimise Σ c × loss + l1‖w‖₁ + ½ l2‖w‖², from any earlier fit to these rows.

    >>> from refclf.numerics.columns import from_rows
    >>> rows = conditioned(from_rows([[-1.0, 0.1], [1.0, 0.2]]), [0, 1], [1.0, 1.0])
    >>> _, w, dropped = fit_lasso(rows, 0.5, 0.0).thetas[0]
    >>> round(math.exp(w), 6), dropped
    (3.0, 0.0)
    """
    spreads = [scaling.spread for scaling in rows.scalings]  # w = v / spread
    ridge = [0.0] + [min(l2 / spread / spread, HUGE) for spread in spreads]
    problem, width = rows.problem._replace(penalties=ridge), len(ridge)
    start = earlier.last_step.point.theta if earlier else lasso.without_terms(problem)
    penalties = ([0.0] + [l1 / spread for spread in spreads]) * (len(start) // width)
    barred = set() if l2 else rows.copies  # the lasso needs only one of equal columns

    def judged(point: Point, working: Optional[WorkingSet], last: float) -> LassoState:
        sizes = list(map(abs, lasso.violations(point.theta, point.gradient, penalties)))
        objective = point.value + lasso.l1_cost(point.theta, penalties)
        if not all_finite([objective, *point.gradient]):
            raise OverflowError
        optimality = max(sizes) / objective
        if optimality <= TOLERANCE:
            excess = distant_excess(rows.matrix, problem, penalties, point, sizes)
            optimality = max(optimality, TOLERANCE * excess)
        if working and optimality > TOLERANCE:
            rate = min(optimality / last, 1.0)
            left = optimality * rate ** (working.price + FRESH_STEPS)
            is_too_narrow = max(gather(working.unknowns)(sizes)) < max(sizes) / 2
            if is_too_narrow or rate > SLOWEST or left > TOLERANCE:
                working = None
        return LassoState(point, objective, optimality, working)

    def step(state: LassoState) -> Optional[LassoState]:
        point, objective, optimality, working = state
        if working is None:
            unknowns = promising(point, penalties, width, barred)
            working = working_set(
                rows.matrix, problem, penalties, point, unknowns, objective
            )
        found = step_within(working, problem, penalties, point)
        if found is None or found.theta == point.theta:
            return state._replace(working=None) if state.working else None
        return judged(found, working, optimality)

    if earlier and earlier.l2 == l2:
        first = judged(earlier.last_step.point, earlier.last_step.working, math.inf)
    else:
        first = judged(evaluate(lasso.smooth_part(problem), start), None, math.inf)
    last, steps = run(first, step, is_certified, MAX_STEPS, watch)
    if earlier and not is_certified(last):  # a far start can leave it stuck
        return fit_lasso(rows, l1, l2, None, watch)
    thetas = [unscale(t, rows.scalings) for t in by_class(last.point.theta, width)[1:]]
    if len(thetas) > 1:  # a common shift of the intercepts changes nothing
        mean = sum([b for b, *_ in thetas]) / len(thetas)
        thetas = [[b - mean, *w] for b, *w in thetas]
    return LassoFit(thetas, last, steps, rows, l2)


def distant_excess(
    matrix: Columns, problem: Problem, penalties: Vector, point: Point, sizes: Vector
) -> float:
    """The worst violation, as a multiple of what rules out a distant minimum.

    An L2 penalty bounds θⱼ too. Under a tiny penalty, rounding sets the limit instead.
    """
    width = problem.design.width
    bounds = [math.sqrt(l2 * point.value) for l2 in problem.penalties]
    limits = [
        PENALTY_SHARE * (l1 + bounds[u % width]) for u, l1 in enumerate(penalties)
    ]
    doubtful = [u for u, size in enumerate(sizes) if size > limits[u] > 0.0]
    if not doubtful:
        return 0.0
    terms = lasso.smooth_part(without_cancellation(matrix, problem)).gradient(
        point.theta
    )

    def noise(j: int) -> float:
        """A far value's row has huge scores, whose rounding reaches its own column."""
        far = max(map(abs, matrix.entries[j].values), default=0.0)
        score = far * max(map(abs, point.theta[j::width])) * (far > EXTREME_OUTLIER)
        return min(ROUNDING + EPSILON * score, PENALTY_SHARE)

    allowed = [limits[u] + noise(u % width) * abs(terms[u]) for u in doubtful]
    return max([sizes[u] / most for u, most in zip(doubtful, allowed)])


def is_certified(state: LassoState) -> bool:
    return state.optimality <= TOLERANCE


def as_state(state: LassoState) -> State:
    """As the smooth solvers report their progress, with the whole objective."""
    point = state.point._replace(value=state.objective)
    return State(point, state.optimality, [], 1.0, [])
