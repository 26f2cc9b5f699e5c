"""Maximum likelihood with no penalty: either the estimate, or the reason that there is none.

Newton's method is run first, since its steps usually settle the question. A cost near 0 proves complete
separation, and a short step at the optimum proves that there is none. The linear program decides the rest.
"""

from typing import NamedTuple, Optional

from ..numerics.cholesky import cholesky
from ..numerics.matrices import Matrix, transpose
from ..numerics.vectors import Vector, norm
from ..optimize.minimize import METHODS, Method, Watch, converged, minimize
from ..optimize.objective import State
from .conditioning import VERY_FAR, Whitened, centre, column_lengths, to_centred, whiten
from .logistic import Problem, make_problem
from .regression import MAX_ROUNDS, Estimate, Solution, objective_of, refine, zeros_for
from .separation import Separation, has_collapsed, separates_completely, separating_direction
from .softmax import by_class, hessian_factor

PATIENCE = 20  # Newton steps before the linear program is asked
QUICK_STEPS = 200  # L-BFGS steps in search of complete separation
FEW = 4  # the most columns that are tried on their own when blaming complete separation
NEGLIGIBLE = 1e-6  # a weight below this share of the largest is no part of a separating direction


class Outcome(NamedTuple):
    separation: Optional[Separation]  # None if the linear program failed
    estimate: Optional[Estimate]  # None unless the separation is of the kind "none"


def fit_unpenalised(
    rows: Matrix, labels: list[int], weights: Vector, method: Method, watch: Watch = None
) -> Outcome:
    """Diagnose separation and, if there is none, find the estimate by the given method.

    >>> fit_unpenalised([[1.0], [2.0], [2.0], [3.0]], [0, 0, 1, 1], [1.0] * 4, METHODS["newton"]).separation
    Separation(kind='quasi-complete', columns=[0], rows=[0, 3])
    """
    white = whiten(rows)
    problem = make_problem(white.rows, labels, weights)
    trace, finite = try_newton(problem)
    rivals = max(labels)  # a row has one lead over each
    direction, positive = trace[-1].point.theta, [not finite] * (len(rows) * rivals)
    if not finite and not separates_completely(problem, trace[-1].point.value):
        found = separating_direction(white.rows, labels)
        if found is None:
            return Outcome(None, None)
        direction, positive = found

    if any(positive):
        thetas = [to_centred(white, theta) for theta in by_class(direction, len(white.kept))]
        if all(positive):
            return Outcome(complete_separation(rows, labels, thetas), None)
        return Outcome(quasi_separation(rows, labels, white, thetas, positive), None)

    def solver(white: Whitened, theta: Vector) -> Solution:
        problem = make_problem(white.rows, labels, weights)
        objective = objective_of(problem)._replace(factor=lambda theta: hessian_factor(theta, problem))
        state, steps = minimize(objective, theta, method, watch)
        return Solution(state, steps, state.point.value)

    if finite and method is METHODS["newton"]:
        solution = Solution(trace[-1], len(trace) - 1, trace[-1].point.value)
        if watch is not None:
            for earlier in trace:
                watch(earlier)
    else:
        solution = solver(white, zeros_for(problem))
    rounds = MAX_ROUNDS if method is METHODS["newton"] or converged(solution.state) else 0
    return Outcome(Separation("none", [], []), refine(rows, labels, weights, white, solution, solver, rounds))


def quasi_separation(
    rows: Matrix, labels: list[int], white: Whitened, thetas: Matrix, positive: list[bool]
) -> Optional[Separation]:
    """The columns and rows to blame; None if the linear program failed."""
    lengths = dict(zip(white.kept, column_lengths(white)))
    sizes = [[weight * lengths.get(j, 0.0) for j, weight in enumerate(theta)] for theta in thetas]
    columns, rivals = sorted(largest_first(sizes, NEGLIGIBLE)), max(labels)
    if max(map(norm, white.rows)) > VERY_FAR:
        # A far value in another column hides its row's lead, so ask the linear program again without it.
        found = separating_direction(whiten([[row[j] for j in columns] for row in rows]).rows, labels)
        if found is None or not any(found[1]):
            return None
        positive = found[1]
    separated = sorted({lead // rivals for lead in range(len(positive)) if positive[lead]})
    return Separation("quasi-complete", columns, separated)


def try_newton(problem: Problem) -> tuple[list[State], bool]:
    """Newton's states until the answer is plain or in doubt, and whether the last proves a finite optimum."""
    trace: list[State] = []

    def finished(state: State) -> bool:
        return converged(state) or separates_completely(problem, state.point.value)

    newton = METHODS["newton"]
    brief = Method(newton.start, newton.step, PATIENCE)
    last, _ = minimize(objective_of(problem), zeros_for(problem), brief, trace.append, finished)
    # Newton's method has converged only if its last step passed `proves_finite`.
    return trace, converged(last) and not has_collapsed(last.curvature, cholesky(trace[0].curvature).pivots)


def try_complete_separation(rows: Matrix, labels: list[int]) -> Optional[Matrix]:
    """Weights on the centred columns that separate completely, if a short run of L-BFGS finds some.

    It forms no Hessian, so it suits data with very many columns, which is nearly always separated.
    """
    problem = make_problem(centre(rows, [0.0] * len(rows[0]), 1.0).rows, labels)
    lbfgs = METHODS["lbfgs"]
    state, _ = minimize(
        objective_of(problem),
        zeros_for(problem),
        Method(lbfgs.start, lbfgs.step, QUICK_STEPS),
        finished=lambda state: converged(state) or separates_completely(problem, state.point.value),
    )
    if not separates_completely(problem, state.point.value):
        return None
    return by_class(state.point.theta, len(problem.penalties))


def complete_separation(rows: Matrix, labels: list[int], thetas: Matrix) -> Separation:
    """Any small tilt of a separating hyperplane still separates, so every column has some weight.

    Blame the few largest if they are enough on their own.
    """
    columns = largest_first(thetas, 0.0)
    for count in range(1, min(FEW + 1, len(columns))):
        if try_complete_separation([[row[j] for j in columns[:count]] for row in rows], labels) is not None:
            columns = columns[:count]
            break
    return Separation("complete", sorted(columns), list(range(len(rows))))


def largest_first(thetas: Matrix, negligible: float) -> list[int]:
    """The columns that have a weight in some class, by its size."""
    sizes = [norm(weights) for weights in transpose(thetas)[1:]]
    smallest = negligible * max(sizes)
    return sorted([j for j, size in enumerate(sizes) if size > smallest], key=lambda j: -sizes[j])
