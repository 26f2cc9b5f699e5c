"""The likelihood-ratio test: fit again under a hypothesis, and see what is lost.

A hypothesis is k linear equations, Cθ = b. To say that a term is of no use, take a row
of the identity matrix for each of its coefficients, and b = 0. If that is true, then

    2 (the least J with Cθ = b  −  the least J of all)

is nearly χ² with k degrees of freedom (Wilks, 1938). J is −ℓ, or Firth's cost. Firth's
penalty stays that of the whole model, or else the two costs could not be compared.

Wald's test takes J to be quadratic. This one does not, and needs no finite estimate.
"""

from typing import Callable, NamedTuple

from ..numerics.distributions import chi_square_tail
from ..numerics.matrices import Matrix, identity, transpose
from ..numerics.vectors import Vector, add_scaled, dot, subtract
from ..optimize.minimize import METHODS, converged, minimize
from ..optimize.objective import Objective, Point, evaluate


class Hypothesis(NamedTuple):
    normals: Matrix  # C, whose rows have length 1 and are at right angles
    values: Vector  # b


# A function that gives the point of least J under a hypothesis.
Refit = Callable[[Hypothesis], Point]


def project(theta: Vector, hypothesis: Hypothesis) -> Vector:
    """θ + Cᵀ(b − Cθ): the nearest point at which the hypothesis holds.

    >>> project([3.0, 4.0], Hypothesis([[0.0, 1.0]], [0.0]))
    [3.0, 0.0]
    """
    for normal, value in zip(*hypothesis):
        theta = add_scaled(theta, value - dot(normal, theta), normal)
    return theta


def constrained(objective: Objective, normals: Matrix) -> Objective:
    """The same J, for a solver that must leave Cθ as it is.

    Let P project on the directions with Cv = 0. Among them the gradient is Pg and the
    Hessian is PHP. That is singular, so add any positive multiple of I − P. Newton's
    step is unchanged by it, since Pg has no part in the other directions.
    """

    def free_part(v: Vector) -> Vector:  # Pv
        return project(v, Hypothesis(normals, [0.0] * len(normals)))

    def hessian(theta: Vector) -> Matrix:
        whole = objective.hessian(theta)
        php = map(free_part, transpose(list(map(free_part, whole))))
        rest = [subtract(e, free_part(e)) for e in identity(len(theta))]  # I − P
        return [add_scaled(row, whole[0][0], more) for row, more in zip(php, rest)]

    def gradient(theta: Vector) -> Vector:
        return free_part(objective.gradient(theta))

    return Objective(objective.value, gradient, hessian, objective.floor)


def refit_by_newton(objective: Objective, start: Vector) -> Refit:
    """Move the start to where the hypothesis holds, and minimise J from there."""

    def refit(hypothesis: Hypothesis) -> Point:
        held = constrained(objective, hypothesis.normals)
        state, _ = minimize(held, project(start, hypothesis), METHODS["newton"])
        if not converged(state):
            raise ArithmeticError("Newton's method found no minimum.")
        return evaluate(objective, state.point.theta)

    return refit


def likelihood_ratio(refit: Refit, best: Point, normals: Matrix) -> tuple[float, float]:
    """The statistic and the p-value for Cθ = 0. `best` is the minimum of J.

    Nine labels in ten are 1. Could the chance be a half?

    >>> from refclf.learn import logistic
    >>> problem = logistic.make_problem([[1.0]] * 10, [0] + [1] * 9)
    >>> objective = logistic.objective(problem)
    >>> best = evaluate(objective, logistic.train_by_newton(problem))
    >>> refit = refit_by_newton(objective, best.theta)
    >>> [round(x, 4) for x in likelihood_ratio(refit, best, [[1.0]])]
    [7.3613, 0.0067]
    """
    held = refit(Hypothesis(normals, [0.0] * len(normals)))
    statistic = max(2.0 * (held.value - best.value), 0.0)  # rounding may go below 0
    return statistic, chi_square_tail(statistic, len(normals))
