import math

import pytest
from pytest import approx

from refclf.optimize import interior_point
from refclf.optimize.interior_point import Move, Program, advance, dense, dual_bound, measure, solve_program

ROWS = dense([[1.0, 2.0], [3.0, -1.0]])


def test_the_start_is_inside_the_bounds():
    assert interior_point.start(Program(ROWS, [1.0, 1.0], [], [1.0, 1.0])).point == ([0, 0], [3, 3], [1, 1])
    soft = interior_point.start(Program(ROWS, [1.0, 1.0], [2.0, 6.0], [1.0, 1.0]))
    assert soft.point == ([0, 0], [3, 3, 3, 3], [1, 3, 1, 3])


def test_measure_by_hand():
    program = Program(ROWS, [5.0, 1.0], [2.0, 6.0], [2.0, 4.0])
    state = measure(program, Move([1.0, 1.0], [1.0, 2.0, 3.0, 4.0], [1.0, 1.0, 1.0, 5.0]))
    assert (state.row_errors, state.balance_errors, state.value, state.gap) == ([0, -3], [2, -3], 7, 26)
    assert state.optimality == 26 / 7


def test_a_dual_value_far_from_the_objective_counts_against_optimality():
    state = measure(Program(dense([[1.0]]), [4.0], [], [4.0]), Move([1.0], [1e-9], [4.0]))
    assert state.optimality == approx((14 - 2) / 2)  # the dual value is 14, and the objective 2
    state = measure(Program(dense([[1.0]]), [1.0], [], [1.0]), Move([1.5], [1e-9], [1.5]))
    assert state.optimality == approx(2 / 3)


def test_the_dual_bound_charges_for_a_balance_error():
    def bound(quadratic, errors):
        program = Program(ROWS, [5.0, 1.0], [], quadratic)
        return dual_bound(program, Move([1.0, 3.0], [1.0, 1.0], [1.0, 2.0]), errors)

    assert bound([2.0, 4.0], [0.0, 0.0]) == 7 - 19
    assert bound([2.0, 4.0], [0.0, -2.0]) == approx(7 - 19 - 6 - 0.5)
    assert bound([0.0, 4.0], [2.0, 0.0]) == approx(7 - 18 - 2)
    assert bound([0.0, 0.0], [2e-7, 0.0]) == approx(7 - 1)
    assert bound([1e-30, 0.0], [2e-7, 0.0]) == approx(7 - 1)
    assert bound([0.0, 0.0], [2e-14, 0.0]) == approx(7, abs=1e-12)


def test_a_step_stops_short_of_the_nearest_zero():
    point = Move([0.0], [1.0], [2.0])
    assert advance(point, Move([8.0], [4.0], [-8.0]), 0.5) == ([1], [1.5], [1])
    assert advance(point, Move([8.0], [-0.25], [1.0]), 0.5) == ([8], [0.75], [3])


def test_the_nearest_point_of_a_wedge():
    # The foot of the perpendicular on x + 2y = 5 is (1, 2), where 3x − y ≥ 0 has a surplus of 1.
    states = []
    state, steps = solve_program(Program(ROWS, [5.0, 0.0], [], [1.0, 1.0]), watch=states.append)
    assert interior_point.converged(state) and len(states) == steps + 1 <= 11
    assert [*state.point.theta, state.value] == approx([1, 2, 2.5], abs=1e-9)
    assert state.point.slacks + state.point.multipliers == approx([0, 1, 1, 0], abs=1e-9)


def test_a_linear_program_finds_the_weighted_median():
    values, costs = [1.0, 2.0, 7.0, 9.0], [1.0, 1.0, 3.0, 1.0]
    program = Program(dense([[1.0]] * 4 + [[-1.0]] * 4), values + [-v for v in values], costs * 2, [0.0])
    state, steps = solve_program(program)
    assert interior_point.converged(state) and steps <= 12
    assert [*state.point.theta, state.value] == approx([7, 13], abs=1e-9)


def test_a_certified_solver_stops_once_a_step_no_longer_helps():
    states = []
    program = Program(dense([[0.3, 0.7], [1.1, -0.1]]), [1.0, 0.9], [0.7, 1.3], [1.0, 0.3])
    solve_program(program, lambda state: False, watch=states.append)
    certified = [state.optimality for state in states if state.optimality <= interior_point.CERTIFIED]
    assert len(certified) > 1 and all(after < before for before, after in zip(certified, certified[1:]))


def test_a_program_with_many_optimal_points_is_certified():
    rows = dense([[1.0, 2.0], [3.0, -1.0], [-1.0, -1.0], [2.0, 1.0]])
    state, _ = solve_program(Program(rows, [2.0, 1.0, -1.0, 3.0], [1.0, 2.0, 4.0, 1.0], [0.0, 0.0]))
    assert state.optimality <= interior_point.CERTIFIED and state.value == approx(2)


@pytest.mark.parametrize("quadratic", [0.0, 1.0])
def test_an_infeasible_program_ends_uncertified(quadratic):
    state, _ = solve_program(Program(dense([[1.0], [-1.0]]), [1.0, 1.0], [], [quadratic]))
    assert state.optimality > 0.1 and math.isfinite(state.point.theta[0])


def test_each_step_removes_one_share_of_every_error_and_never_overshoots():
    states = []
    solve_program(
        Program(ROWS, [5.0, 0.0], [], [1.0, 1.0]), lambda state: state.gap < 1e-3, watch=states.append
    )
    errors = [state.row_errors + state.balance_errors for state in states]
    assert len(errors) > 2
    for before, after in zip(errors, errors[1:]):
        kept = after[0] / before[0]
        assert 0 < kept < 1 and after == approx([kept * error for error in before], abs=1e-10)
