"""Profile intervals: the values that the likelihood-ratio test would not reject.

    β     a coefficient, or any combination c·θ
    P(β)  the profile: the least J when β is held and the rest of θ is fitted again
    r(β)  √(2 (P(β) − the least J of all)), which is Wald's |z| if J is quadratic

The 95% interval ends where r = 1.96. It follows the real shape of J, so it need not be
symmetric. On separated data P falls for ever to one side, and that end is infinite.
"""

import math

from ..numerics.distributions import critical_z
from ..numerics.vectors import Vector, dot
from ..optimize.objective import Point
from .inference import FINITE, UNDETERMINED, Profile
from .likelihood_ratio import Hypothesis, Refit, likelihood_ratio

CLOSE = 1e-4  # with r this near to z, one more Newton step leaves an error of 1e-8
MAX_STEPS = 100


def interval_end(
    refit: Refit, best: Point, normal: Vector, first_step: float, level: float = 0.95
) -> float:
    """The end on the side of the first step, for β = normal·θ.

    r is nearly straight, so Newton's method soon solves r = z. Its slope costs nothing:
    r′ = P′ / r, and P′ is the slope of J along the normal, at the refitted θ.
    """
    estimate, z = dot(normal, best.theta), critical_z(level)
    side, distance = math.copysign(1.0, first_step), abs(first_step)
    too_near, too_far = 0.0, math.inf
    for _ in range(MAX_STEPS):
        point = refit(Hypothesis([normal], [estimate + side * distance]))
        r = math.sqrt(max(2.0 * (point.value - best.value), 0.0))
        slope = side * dot(normal, point.gradient)  # P′, away from the estimate
        too_near, too_far = (distance, too_far) if r < z else (too_near, distance)
        newton = distance + (z - r) * r / slope if r and slope > 0.0 else math.inf
        if abs(z - r) < CLOSE and newton < math.inf:
            return estimate + side * newton
        # Where Newton's step is wild, double the distance or else bisect.
        if too_far == math.inf:
            distance = min(newton, 2.0 * distance)
        else:
            is_between = too_near < newton < too_far
            distance = newton if is_between else (too_near + too_far) / 2
    raise ArithmeticError("The end of the interval was not found.")


def profile(
    refit: Refit, best: Point, normal: Vector, step: float, limit: str = FINITE
) -> Profile:
    """The test that β = 0, and its interval. `step` guesses half the interval's width.

    On separated data J has no minimum. Then `best` is a point near its lower bound, and
    `limit` is what β tends to there. Here nine labels in ten are 1:

    >>> from refclf.learn import logistic
    >>> from refclf.learn.likelihood_ratio import refit_by_newton
    >>> problem = logistic.make_problem([[1.0]] * 10, [0] + [1] * 9)
    >>> refit = refit_by_newton(logistic.objective(problem), [0.0])
    >>> [round(x, 4) for x in profile(refit, refit(Hypothesis([], [])), [1.0], 1.0)]
    [7.3613, 0.0067, 0.5252, 5.1115]
    """
    if limit == UNDETERMINED:  # the bound can be neared with any β
        return Profile(0.0, 1.0, -math.inf, math.inf)
    statistic, p_value = likelihood_ratio(refit, best, [normal])
    low = -math.inf if limit == "-inf" else interval_end(refit, best, normal, -step)
    high = math.inf if limit == "+inf" else interval_end(refit, best, normal, step)
    return Profile(statistic, p_value, low, high)
