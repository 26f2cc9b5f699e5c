import math

import pytest
from pytest import approx

from refclf.optimize import active_set, smo, working_set
from refclf.optimize.driver import run

KERNEL = [[2.0, 0.0, 1.5], [0.0, 6.0, 0.0], [1.5, 0.0, 2.0]]


def box_of(kernel, low, high):
    return smo.Box(lambda i: kernel[i], [row[i] for i, row in enumerate(kernel)], low, high)


def test_an_unknown_at_a_bound_can_move_one_way_only():
    box, state = box_of(KERNEL, [0.0] * 3, [1.0] * 3), smo.State([0.0, 0.5, 1.0], [3.0, 2.0, 7.0])
    assert smo.rising(box, state) == [3, 2, -math.inf]
    assert smo.falling(box, state) == [math.inf, 2, 7]
    assert smo.violation(box, state) == 1
    assert smo.step(box, state, 1.0) is None and smo.step(box, state, 0.99) is not None


def test_the_partner_has_the_best_gain_and_not_the_steepest_slope():
    # Partner 1 gains 4² / 8 and partner 2 gains 2² / 1.
    state = smo.step(box_of(KERNEL, [-9.0] * 3, [9.0] * 3), smo.State([0.0] * 3, [3.0, -1.0, 1.0]))
    assert state.beta == [2, 0, -2] and state.gradient == [2, -1, 2]


def test_a_step_lands_exactly_on_the_nearer_bound():
    first = smo.State([0.2, 0.0, -0.2], [3.0, -1.0, 1.0])
    assert smo.step(box_of(KERNEL, [-9.0] * 3, [0.9] * 3), first).beta == [0.9, 0, approx(-0.9)]
    assert smo.step(box_of(KERNEL, [-0.9] * 3, [9.0] * 3), first).beta == [approx(0.9), 0, -0.9]


def test_a_pair_with_no_curvature_runs_to_the_box():
    for kernel in [[1.0, 1.0], [1.0, 1.0]], [[0.0, 0.0], [0.0, 0.0]], [[1.0, 2.0], [2.0, 1.0]]:
        box = box_of(kernel, [0.0, -5.0], [7.0, 0.0])
        assert smo.step(box, smo.State([0.0, 0.0], [1.0, -1.0])).beta == [5, -5]


def diagonal_box(count):
    """K = 2I, with room to spare."""
    kernel = [[2.0 * (i == j) for j in range(count)] for i in range(count)]
    return box_of(kernel, [-1000.0] * count, [1000.0] * count), kernel


def test_the_working_set_has_the_steepest_pair_and_the_unknowns_that_have_moved_and_are_free():
    box, _ = diagonal_box(1000)
    beta = [0.0] * 1000
    beta[500], beta[501] = -1000.0, 1000.0
    state = working_set.State(smo.State(beta, [float(i) for i in range(1000)]), [500, 501, 502, 503], 0)
    chosen = working_set.choose(box, state)
    assert {0, 999, 502, 503} <= set(chosen) and not {500, 501} & set(chosen)
    assert len(chosen) == len(set(chosen)) <= working_set.SIZE + 1


def test_rounds_reach_the_optimum_of_a_problem_larger_than_the_working_set():
    box, _ = diagonal_box(200)

    def one_round(state):
        return working_set.step(box, state)

    first = working_set.start([float(i) for i in range(200)])
    last, _ = run(first, one_round, lambda _: False, 20)
    assert last.whole.beta == [(i - 99.5) / 2 for i in range(200)] and last.whole.gradient == [99.5] * 200
    assert one_round(last) is None


@pytest.mark.parametrize("unit", [1e-100, 1e100])
def test_a_step_does_not_depend_on_the_units_of_the_objective(unit):
    box = box_of([[unit * entry for entry in row] for row in KERNEL], [-9.0] * 3, [9.0] * 3)
    assert smo.step(box, smo.State([0.0] * 3, [3 * unit, -unit, unit])).beta == approx([2, 0, -2])


def test_of_partners_with_equal_gains_the_first_is_taken():
    box, _ = diagonal_box(3)
    assert smo.step(box, smo.State([0.0] * 3, [4.0, 0.0, 0.0])).beta == [1, -1, 0]


def test_newtons_method_levels_the_gradient_and_keeps_the_sum():
    # Kβ = (¾, −3, 1) at β = (0, −½, ½), which leaves the gradient 1 everywhere.
    first = smo.State([0.0] * 3, [1.75, -2.0, 2.0])
    assert active_set.maximize(box_of(KERNEL, [-9.0] * 3, [9.0] * 3), first) == approx(
        [0, -0.5, 0.5], abs=1e-9
    )


def test_newtons_method_holds_each_bound_that_it_meets_and_goes_on():
    # With K = 2I the optimum is y / 2 less a constant, clipped to the box.
    box = diagonal_box(5)[0]._replace(low=[-1.0] * 5, high=[1.0] * 5)
    beta = active_set.maximize(box, smo.State([0.0] * 5, [9.0, 3.0, 2.0, 1.5, -7.0]))
    assert beta[::4] == [1, -1] and beta[1:4] == approx([5 / 12, -1 / 12, -1 / 3])


def test_newtons_method_runs_to_the_box_if_k_is_singular_and_stays_put_if_it_is_indefinite():
    first, low, high = smo.State([1.0, -1.0], [1.0, -1.0]), [0.0, -5.0], [7.0, 0.0]
    assert active_set.maximize(box_of([[1.0, 1.0], [1.0, 1.0]], low, high), first) == approx([5, -5])
    assert active_set.maximize(box_of([[1.0, 2.0], [2.0, 1.0]], low, high), first) == [1, -1]
