import math

import pytest
from pytest import approx

from refclf.numerics.design import dense
from refclf.optimize import interior_point
from refclf.optimize.interior_point import Program, Variables, advance, measure
from refclf.optimize.interior_point_safeguards import CERTIFIED, converged, solve_program, with_strict_bound

ROWS = dense([[1.0, 2.0], [3.0, -1.0]])


@pytest.mark.parametrize(("costs", "pairs"), [(None, 2), ([2.0, 6.0], 4)])
def test_the_start_is_inside_the_bounds(costs, pairs):
    _, slacks, multipliers = interior_point.start(Program(ROWS, [1.0, 1.0], costs, [1.0, 1.0])).point
    assert len(slacks) == len(multipliers) == pairs and min(slacks + multipliers) > 0
    assert costs is None or [u + v for u, v in zip(multipliers, multipliers[2:])] == costs


def test_measure_by_hand():
    program = Program(ROWS, [5.0, 1.0], [2.0, 6.0], [2.0, 4.0])
    state = measure(program, Variables([1.0, 1.0], [1.0, 2.0, 3.0, 4.0], [1.0, 1.0, 1.0, 5.0]))
    assert (state.primal_residuals, state.dual_residuals, state.value, state.gap) == ([0, -3], [2, -3], 7, 26)
    assert state.optimality == 26 / 7


def test_a_dual_value_far_from_the_objective_counts_against_optimality():
    state = measure(Program(dense([[1.0]]), [4.0], None, [4.0]), Variables([1.0], [1e-9], [4.0]))
    assert state.optimality == approx((14 - 2) / 2)  # the dual value is 14, and the objective 2
    state = measure(Program(dense([[1.0]]), [1.0], None, [1.0]), Variables([1.5], [1e-9], [1.5]))
    assert state.optimality == approx(2 / 3)


@pytest.mark.parametrize(
    ("quadratic", "residuals", "charge"),
    [
        ([2.0, 4.0], [0.0, 0.0], 0),
        ([2.0, 4.0], [0.0, -2.0], 6 + 0.5),
        ([0.0, 4.0], [2.0, 0.0], 2),
        ([0.0, 0.0], [2e-7, 0.0], 1),
        ([1e-30, 0.0], [2e-7, 0.0], 1),
        ([0.0, 0.0], [2e-14, 0.0], 0),
    ],
    ids=["none", "curved", "the bias", "flat", "nearly flat", "rounding"],
)
def test_the_strict_bound_charges_for_a_dual_residual(quadratic, residuals, charge):
    # The charge is |rθ| + r² / 2q at θ = (1, 3). Where q is nearly 0, a better θ may be 1e7 away.
    program = Program(ROWS, [5.0, 1.0], None, quadratic)
    state = measure(program, Variables([1.0, 3.0], [1.0, 1.0], [1.0, 2.0]))
    closed = state._replace(dual_residuals=residuals, value=10.0, dual_value=10.0, optimality=0.0)
    assert 10 * with_strict_bound(program, closed).optimality == approx(charge)


def test_a_step_stops_short_of_the_nearest_zero():
    point = Variables([0.0], [1.0], [2.0])
    assert advance(point, Variables([8.0], [4.0], [-8.0]), 0.5) == ([1], [1.5], [1])
    assert advance(point, Variables([8.0], [-0.25], [1.0]), 0.5) == ([8], [0.75], [3])


def test_the_nearest_point_of_a_wedge():
    # The foot of the perpendicular on x + 2y = 5 is (1, 2), where 3x − y ≥ 0 has a surplus of 1.
    states = []
    state, steps = solve_program(Program(ROWS, [5.0, 0.0], None, [1.0, 1.0]), watch=states.append)
    assert converged(state) and len(states) == steps + 1 <= 11
    assert [*state.point.theta, state.value] == approx([1, 2, 2.5], abs=1e-9)
    assert state.point.slacks + state.point.multipliers == approx([0, 1, 1, 0], abs=1e-9)


def test_a_linear_program_finds_the_weighted_median():
    values, costs = [1.0, 2.0, 7.0, 9.0], [1.0, 1.0, 3.0, 1.0]
    program = Program(dense([[1.0]] * 4 + [[-1.0]] * 4), values + [-v for v in values], costs * 2, [0.0])
    state, steps = solve_program(program)
    assert converged(state) and steps <= 12
    assert [*state.point.theta, state.value] == approx([7, 13], abs=1e-9)


def test_a_certified_solver_stops_once_a_step_no_longer_helps():
    states = []
    program = Program(dense([[0.3, 0.7], [1.1, -0.1]]), [1.0, 0.9], [0.7, 1.3], [1.0, 0.3])
    solve_program(program, lambda state: False, watch=states.append)
    certified = [state.optimality for state in states if state.optimality <= CERTIFIED]
    assert len(certified) > 1 and all(after < before for before, after in zip(certified, certified[1:]))


def test_a_program_with_many_optimal_points_is_certified():
    rows = dense([[1.0, 2.0], [3.0, -1.0], [-1.0, -1.0], [2.0, 1.0]])
    state, _ = solve_program(Program(rows, [2.0, 1.0, -1.0, 3.0], [1.0, 2.0, 4.0, 1.0], [0.0, 0.0]))
    assert state.optimality <= CERTIFIED and state.value == approx(2)


@pytest.mark.parametrize("quadratic", [0.0, 1.0])
def test_an_infeasible_program_ends_uncertified(quadratic):
    state, _ = solve_program(Program(dense([[1.0], [-1.0]]), [1.0, 1.0], None, [quadratic]))
    assert state.optimality > 0.1 and math.isfinite(state.point.theta[0])


def test_each_step_removes_one_share_of_every_error_and_never_overshoots():
    states = []
    solve_program(
        Program(ROWS, [5.0, 0.0], None, [1.0, 1.0]), lambda state: state.gap < 1e-3, watch=states.append
    )
    errors = [state.primal_residuals + state.dual_residuals for state in states]
    assert len(errors) > 2
    for before, after in zip(errors, errors[1:]):
        kept = after[0] / before[0]
        assert 0 < kept < 1 and after == approx([kept * error for error in before], abs=1e-10)


def test_the_plain_steps_reach_the_wedge_with_no_safeguard():
    program = Program(ROWS, [5.0, 0.0], None, [1.0, 1.0])
    state = interior_point.start(program)
    for _ in range(10):
        state = interior_point.step(program, state)
    assert [*state.point.theta, state.value] == approx([1, 2, 2.5], abs=1e-9)
