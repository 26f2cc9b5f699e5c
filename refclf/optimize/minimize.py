"""Minimise a smooth objective by any of the methods, chosen by name."""

import math
from functools import partial
from typing import Callable, NamedTuple, Optional

from ..numerics.vectors import Vector
from . import bfgs, conjugate_gradient, descent, newton
from .driver import run
from .objective import Objective, Point, State, evaluate

TOLERANCE = 1e-9

Watch = Optional[Callable[[State], None]]


class Method(NamedTuple):
    start: Callable[[Objective, Point], State]
    step: Callable[[Objective, State], Optional[State]]
    max_steps: int


METHODS = {
    "newton": Method(newton.start, newton.step, 200),
    "gd": Method(descent.start, descent.step, 20_000),
    "cg": Method(descent.start, conjugate_gradient.step, 5_000),
    "bfgs": Method(descent.start, bfgs.bfgs_step, 5_000),
    "lbfgs": Method(descent.start, bfgs.lbfgs_step, 5_000),
}


def fixed_rate(rate: float, max_steps: int) -> Method:
    """Gradient descent with no line search."""
    return Method(descent.start, partial(descent.fixed_step, rate=rate), max_steps)


def converged(state: State) -> bool:
    """Whether the state's optimality certifies it. A small step would not."""
    return state.optimality <= TOLERANCE and state.point.value < math.inf


def minimize(
    objective: Objective,
    theta: Vector,
    method: Method,
    watch: Watch = None,
    finished: Callable[[State], bool] = converged,
) -> tuple[State, int]:
    """Run a method from θ, and return its last state and its number of steps.

    >>> value, gradient = lambda t: (t[0] - 3) ** 2, lambda t: [2 * (t[0] - 3)]
    >>> bowl = Objective(value, gradient, hessian=lambda t: [[2.0]])
    >>> state, steps = minimize(bowl, [0.0], METHODS["newton"])
    >>> round(state.point.theta[0], 9), steps, converged(state)
    (3.0, 1, True)
    """
    first = method.start(objective, evaluate(objective, theta))
    step = partial(method.step, objective)
    return run(first, step, finished, method.max_steps, watch)
