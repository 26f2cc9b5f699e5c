import math

import pytest
from pytest import approx

from refclf.numerics.cholesky import solve
from refclf.optimize import bfgs, conjugate_gradient, descent, newton
from refclf.optimize.driver import run
from refclf.optimize.line_search import LOOSE, MAX_TRIALS, TIGHT, line_search
from refclf.optimize.minimize import METHODS, Method, converged, fixed_rate, minimize
from refclf.optimize.objective import Objective, Point, State, evaluate, relative_gradient, size_of
from tests.laws.cases import flat

PARABOLA = Objective(lambda t: (t[0] - 3) ** 2, lambda t: [2 * (t[0] - 3)], lambda t: [[2.0]])
VALLEY = Objective(
    lambda t: (t[0] ** 2 + 4 * t[1] ** 2) / 2, lambda t: [t[0], 4 * t[1]], lambda t: [[1.0, 0.0], [0.0, 4.0]]
)
SLOPE = Objective(lambda t: -t[0], lambda t: [-1.0], lambda t: [[0.0]])
ROSENBROCK = Objective(
    lambda t: (1 - t[0]) ** 2 + 100 * (t[1] - t[0] ** 2) ** 2,
    lambda t: [2 * (t[0] - 1) - 400 * t[0] * (t[1] - t[0] ** 2), 200 * (t[1] - t[0] ** 2)],
    lambda t: [[2 - 400 * t[1] + 1200 * t[0] ** 2, -400 * t[0]], [-400 * t[0], 200.0]],
)


def heading(objective, theta, direction, length):
    return State(evaluate(objective, theta), 1.0, direction, length, [])


def test_the_driver_stops_when_finished_stuck_or_out_of_steps():
    seen = []
    assert run(0, lambda n: n + 1, lambda n: n == 3, 10, seen.append) == (3, 3)
    assert seen == [0, 1, 2, 3]
    assert run(0, lambda n: n + 1 if n < 2 else None, lambda n: False, 10) == (2, 2)
    assert run(0, lambda n: n + 1, lambda n: False, 4) == (4, 4)
    assert run(0, lambda n: n + 1, lambda n: False, 0) == (0, 0)


def test_the_gradient_is_measured_against_the_objective():
    assert relative_gradient(PARABOLA, Point([], -3.0, [1.0, -2.0])) == 0.5
    assert size_of(PARABOLA._replace(floor=0.0), Point([], 0.0, [])) == 1e-300


@pytest.mark.parametrize(
    ("first", "flatness", "accepted"),
    [(1.0, LOOSE, 1.0), (0.125, LOOSE, 0.5), (1.0, TIGHT, 3.0), (20.0, LOOSE, 5.0), (20.0, TIGHT, 3.125)],
)
def test_the_line_search_doubles_and_then_bisects(first, flatness, accepted):
    point, length = line_search(PARABOLA, heading(PARABOLA, [0.0], [1.0], first), flatness)
    assert (point.theta, length) == ([accepted], accepted)


def test_the_line_search_rejects_a_flat_point_that_has_not_fallen_enough():
    # The slope is −1 at 0, and 0 at the hilltop at 1, which is only 1e-5 lower.
    hill = Objective(
        lambda t: -t[0] * (1 - t[0]) ** 2 - 1e-5 * t[0], lambda t: [(1 - t[0]) * (3 * t[0] - 1) - 1e-5], None
    )
    assert line_search(hill, heading(hill, [0.0], [1.0], 1.0), LOOSE)[1] == 0.5


def test_the_line_search_backs_away_from_where_the_objective_is_not_a_number():
    fenced = PARABOLA._replace(value=lambda t: PARABOLA.value(t) if t[0] < 4 else math.nan)
    assert line_search(fenced, heading(fenced, [0.0], [1.0], 20.0), LOOSE)[1] == 2.5


def test_the_line_search_gives_up_uphill_at_once_and_on_an_endless_slope_in_the_end():
    calls = []
    counted = SLOPE._replace(value=lambda t: calls.append(t) or -t[0])
    for direction, trials in (-1.0, 0), (0.0, 0), (1.0, MAX_TRIALS):
        state = heading(SLOPE, [0.0], [direction], 1.0)
        assert (line_search(counted, state, LOOSE), len(calls)) == (None, trials)


@pytest.mark.parametrize("name", METHODS)
def test_no_method_certifies_an_endless_slope(name):
    state, steps = minimize(SLOPE, [0.0], METHODS[name])
    assert (converged(state), steps) == (False, 0)


@pytest.mark.parametrize("name", METHODS)
def test_a_start_at_the_minimum_takes_no_step(name):
    state, steps = minimize(PARABOLA, [3.0], METHODS[name])
    assert (state.optimality, steps) == (0, 0)


@pytest.mark.parametrize("name", ["newton", "cg", "bfgs", "lbfgs"])
@pytest.mark.parametrize("start", [[-1.2, 1.0], [0.0, 1.0]])
def test_rosenbrocks_valley(name, start):
    state, steps = minimize(ROSENBROCK, start, METHODS[name])
    assert converged(state) and steps < 100
    assert state.point.theta == approx([1, 1], abs=1e-7)


def test_gradient_descent_first_tries_a_distance_of_one_and_then_the_length_that_worked():
    first = descent.start(PARABOLA, evaluate(PARABOLA, [-1.0]))
    assert first.direction == [8] and first.length == 1 / 8
    second = descent.step(PARABOLA, first)
    assert (second.point.theta, second.length) == ([3.0], 0.5)


def test_a_fixed_rate_follows_the_geometric_series():
    state, steps = minimize(VALLEY, [1.0, 1.0], fixed_rate(0.125, 3))
    assert (state.point.theta, state.length, steps) == ([(7 / 8) ** 3, (1 / 2) ** 3], 0.125, 3)


def test_a_fixed_rate_stops_before_it_overflows():
    square = Objective(lambda t: t[0] * t[0], lambda t: [2 * t[0]], None)
    state, steps = minimize(square, [1.0], fixed_rate(1e100, 50), finished=lambda _: False)
    assert (state.point.theta, steps) == ([-2e100], 1)


def test_conjugate_gradient_aims_its_second_step_at_the_minimum():
    # From (4, 1) the exact first step has length 0.4 and reaches (2.4, −0.6). Then β = 0.36.
    state = conjugate_gradient.step(VALLEY, heading(VALLEY, [4.0, 1.0], [-4.0, -4.0], 0.4))
    assert (state.direction, state.length) == (approx([-3.84, 0.96]), 0.4)
    assert state.optimality == approx(2.4 / 4.6)


def test_conjugate_gradient_starts_afresh_when_beta_is_negative():
    state = conjugate_gradient.step(PARABOLA, heading(PARABOLA, [0.0], [6.0], 0.46875))
    assert state.direction == [0.375]


def test_the_first_step_of_bfgs_and_lbfgs():
    # s = (−2, −2) and y = (−2, −8), so ρ = 1/20 and γ = 5/17.
    first = heading(VALLEY, [4.0, 1.0], [-4.0, -4.0], 0.5)
    full, limited = bfgs.bfgs_step(VALLEY, first), bfgs.lbfgs_step(VALLEY, first)
    assert flat(full.curvature) == approx([49 / 85, 9 / 85, 9 / 85, 19 / 85])
    for state in full, limited:
        assert (state.direction, state.length, state.optimality) == (approx([-62 / 85, 58 / 85]), 1, 0.8)


@pytest.mark.parametrize("step", [bfgs.bfgs_step, bfgs.lbfgs_step])
def test_bfgs_stops_when_the_curvature_of_its_step_underflows(step):
    assert step(VALLEY, heading(VALLEY, [-1e-170, 0.0], [1.0, 0.0], 1e-170)) is None


def test_lbfgs_forgets_all_but_its_latest_pairs():
    states = []
    minimize(ROSENBROCK, [-1.2, 1.0], Method(descent.start, bfgs.lbfgs_step, bfgs.MEMORY + 2), states.append)
    assert len(states[-1].curvature) == 2 * bfgs.MEMORY
    assert states[-1].curvature[:-2] == states[-2].curvature[2:]


def test_the_newton_direction_and_decrement():
    state = newton.start(VALLEY, evaluate(VALLEY, [4.0, 1.0]))
    assert state.direction == [-4, -1] and state.optimality == approx(math.sqrt(20 / 11))


def test_a_hessian_that_cannot_be_factored_gives_no_evidence():
    broken = PARABOLA._replace(hessian=lambda t: [[math.nan]])
    assert newton.start(broken, evaluate(broken, [0.0])).optimality == math.inf


def test_a_tiny_decrement_is_no_evidence_unless_the_objective_is_nearly_quadratic():
    near = evaluate(PARABOLA, [3 + 1e-12])
    assert converged(newton.start(PARABOLA._replace(is_quadratic=lambda state: True), near))
    doubted = newton.start(PARABOLA._replace(is_quadratic=lambda state: False), near)
    assert not converged(doubted) and near.theta[0] + doubted.direction[0] == 3


@pytest.mark.parametrize(
    ("hessian", "solution"),
    [([[4.0]], [1 / 4]), ([[0.0]], [1e12]), ([[-2.0]], [1 / 18]), ([[1.0, 1.5], [1.5, 1.0]], [2 / 7, 2 / 7])],
)
def test_the_diagonal_is_raised_only_as_far_as_it_must_be(hessian, solution):
    assert solve(newton.positive_factor(hessian), [1.0] * len(hessian)) == approx(solution)
