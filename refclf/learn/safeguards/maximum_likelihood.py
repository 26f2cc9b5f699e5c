"""Maximum likelihood with no penalty: the estimate, or the reason that there is none.

Newton's method runs first, since its steps usually settle the question. A cost near 0
proves complete separation, and a short step at the optimum proves that there is none.
A linear program decides the other cases.
"""

from typing import NamedTuple, Optional

from ...numerics.cholesky import cholesky
from ...numerics.columns import Columns, dense_rows, take_columns
from ...numerics.matrices import Matrix, transpose
from ...numerics.vectors import Vector, norm
from ...optimize.minimize import METHODS, Method, Watch, converged, minimize
from ...optimize.objective import State
from ..inference import Separation
from ..logistic import Problem, make_problem
from ..softmax import by_class
from .conditioning import (
    Whitened,
    centre,
    has_extreme_outlier,
    to_centred,
    whiten,
)
from .regression import objective_of, zeros_for
from .separation import (
    has_collapsed,
    separates_completely,
    separating_direction,
)
from .standard_errors import (
    MAX_ROUNDS,
    Estimate,
    Solution,
    hessian_factor,
    problem_on,
    with_standard_errors,
)

MAX_NEWTON_STEPS = 20  # before the linear program is asked
MAX_LBFGS_STEPS = 200  # in search of complete separation
MAX_BLAMED_COLUMNS = 4  # that are tried on their own as the cause of it
NEGLIGIBLE = 1e-6  # a share of the largest coefficient in a separating direction


class Outcome(NamedTuple):
    separation: Optional[Separation]  # None if the linear program failed
    estimate: Optional[Estimate]  # None unless the separation is of the kind "none"


def fit_unpenalised(
    matrix: Columns,
    labels: list[int],
    weights: Vector,
    method: Method,
    watch: Watch = None,
) -> Outcome:
    """Look for separation and, if there is none, find the estimate by the method.

    >>> from refclf.numerics.columns import from_rows
    >>> matrix, labels = from_rows([[1.0], [2.0], [2.0], [3.0]]), [0, 0, 1, 1]
    >>> fit_unpenalised(matrix, labels, [1.0] * 4, METHODS["newton"]).separation
    Separation(kind='quasi-complete', columns=[0], rows=[0, 3])
    """
    white, trace = whiten(matrix), list[State]()
    problem = problem_on(white, labels, weights)
    last = probe(problem, "newton", MAX_NEWTON_STEPS, trace.append)
    # Newton's method has converged only if its last step passed `proves_finite`.
    first_pivots = cholesky(trace[0].curvature).pivots
    is_finite = converged(last) and not has_collapsed(last.curvature, first_pivots)
    if not is_finite:
        separation = diagnose(matrix, white, problem, last)
        if separation is None or separation.kind != "none":
            return Outcome(separation, None)

    def solver(white: Whitened, theta: Vector) -> Solution:
        problem = problem_on(white, labels, weights)
        objective = objective_of(problem)._replace(
            accurate_factor=lambda theta: hessian_factor(theta, problem)
        )
        state, steps = minimize(objective, theta, method, watch)
        return Solution(state, steps, state.point.value)

    is_newton = method is METHODS["newton"]
    if is_finite and is_newton:
        solution = Solution(last, len(trace) - 1, last.point.value)
        if watch is not None:
            for state in trace:
                watch(state)
    else:
        solution = solver(white, zeros_for(problem))
    rounds = MAX_ROUNDS if is_newton or converged(solution.state) else 0
    fit = with_standard_errors(matrix, labels, weights, white, solution, solver, rounds)
    return Outcome(Separation("none", [], []), fit)


def probe(problem: Problem, method: str, max_steps: int, watch: Watch = None) -> State:
    """Run a method briefly, until it converges or proves complete separation."""

    def finished(state: State) -> bool:
        return converged(state) or separates_completely(problem, state.point.value)

    brief = METHODS[method]._replace(max_steps=max_steps)
    return minimize(objective_of(problem), zeros_for(problem), brief, watch, finished)[
        0
    ]


def diagnose(
    matrix: Columns, white: Whitened, problem: Problem, last: State
) -> Optional[Separation]:
    """The kind of separation, and what causes it; None if the linear program fails."""
    labels, direction, is_positive = problem.labels, last.point.theta, [True]
    if not separates_completely(problem, last.point.value):
        found = separating_direction(dense_rows(white.basis.matrix), labels)
        if found is None:
            return None
        direction, is_positive = found
    if not any(is_positive):
        return Separation("none", [], [])
    thetas = [to_centred(white, t) for t in by_class(direction, len(white.basis.kept))]
    if all(is_positive):
        return complete_separation(matrix, labels, thetas)

    lengths = dict(zip(white.basis.kept, white.basis.lengths))
    sizes = [[w * lengths.get(j, 0.0) for j, w in enumerate(t)] for t in thetas]
    columns = sorted(largest_first(sizes, NEGLIGIBLE))
    if has_extreme_outlier(white):
        # An outlier in another column hides its row's margin, so ask again without it.
        blamed = whiten(take_columns(matrix, columns))
        found = separating_direction(dense_rows(blamed.basis.matrix), labels)
        if found is None or not any(found[1]):
            return None
        is_positive = found[1]
    rivals = max(labels)  # a row has one margin for each
    separated = {i // rivals for i, positive in enumerate(is_positive) if positive}
    return Separation("quasi-complete", columns, sorted(separated))


def try_complete_separation(matrix: Columns, labels: list[int]) -> Optional[Matrix]:
    """θ on the centred columns that separates completely, if L-BFGS soon finds one.

    It forms no Hessian, so it suits very wide data, which is nearly always separated.
    """
    problem = make_problem(
        dense_rows(centre(matrix, [0.0] * len(matrix.entries), 1.0).matrix), labels
    )
    point = probe(problem, "lbfgs", MAX_LBFGS_STEPS).point
    if not separates_completely(problem, point.value):
        return None
    return by_class(point.theta, problem.design.width)


def complete_separation(
    matrix: Columns, labels: list[int], thetas: Matrix
) -> Separation:
    """Blame the few columns with the largest coefficients, if they separate alone.

    A separating hyperplane can be tilted a little, so every column has some part in it.
    """
    columns = largest_first(thetas, 0.0)
    for count in range(1, min(MAX_BLAMED_COLUMNS + 1, len(columns))):
        few = columns[:count]
        if try_complete_separation(take_columns(matrix, few), labels):
            return Separation("complete", sorted(few), list(range(matrix.height)))
    return Separation("complete", sorted(columns), list(range(matrix.height)))


def largest_first(thetas: Matrix, negligible: float) -> list[int]:
    """The columns that have a coefficient in some class, by its size."""
    sizes = [norm(coefficients) for coefficients in transpose(thetas)[1:]]
    least = negligible * max(sizes)
    columns = [j for j, size in enumerate(sizes) if size > least]
    return sorted(columns, key=lambda j: -sizes[j])
