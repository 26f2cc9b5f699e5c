"""The LP separator and the SVMs, on tables whose optimum can be worked out by hand."""

import math
from fractions import Fraction

import pytest
from pytest import approx

from refclf.learn import lp, svm
from refclf.learn.hyperplane import Hyperplane, score, slope_and_intercept
from refclf.learn.kernel_svm import dual_box, fit_kernel_svm, solution_at
from refclf.learn.kernels import Kernel, kernel_row
from refclf.learn.lp import separate
from refclf.learn.safeguards import margins as safeguarded
from refclf.learn.safeguards.rounding import best_stretch, flattened, relative_gap, worst_margins
from refclf.learn.svm import best_bias, primal_objective
from refclf.numerics.columns import from_rows
from refclf.numerics.vectors import EPSILON, dot, multiply, scale
from refclf.optimize import interior_point_safeguards, smo, working_set
from refclf.optimize.interior_point_safeguards import CERTIFIED

LINE, SIDES = [[0.1], [1.1], [4.1], [9.1]], [-1.0, -1.0, 1.0, 1.0]
XOR, XOR_SIDES = [[-1.0, -1.0], [-1.0, 1.0], [1.0, -1.0], [1.0, 1.0]], [-1.0, 1.0, 1.0, -1.0]
LINEAR = Kernel("linear")


def fit_linear_svm(rows, *others):
    return safeguarded.fit_linear_svm(from_rows(rows), *others)


def fit_lp(rows, *others):
    return safeguarded.fit_lp(from_rows(rows), *others)


def by_smo(rows, signs, costs):
    return fit_kernel_svm(LINEAR, rows, signs, costs, 1000)


def assess(rows, signs, costs, beta):
    """The solution at a β that need not be optimal, under the linear kernel."""
    w = dot(beta, [x for (x,) in rows])
    state = smo.State(beta, [y - w * x for (x,), y in zip(rows, signs)])
    return solution_at(working_set.State(state, [], 0), dual_box(LINEAR, rows, signs, costs), signs, costs)


def test_a_vertical_line_has_no_slope():
    with pytest.raises(ValueError, match=r"^A line with B = 0 is vertical and has no slope\.$"):
        slope_and_intercept(1.0, 0.0, 2.0)


@pytest.mark.parametrize(
    ("costs", "bias"),
    [
        ([1.0, 1.0, 1.0, 1.0], -1.5),
        ([math.inf] * 4, -1.5),
        ([1.0, 1.0, 5.0, 1.0], -1.0),
        ([1.0, 5.0, 1.0, 1.0], -2.0),
        ([1e20, 2.0, 1.0, 1e20], -2.0),
        ([1e20, 0.1 + 0.2, 0.3, 1e20], -1.5),
    ],
)
def test_the_best_bias_balances_the_pulls(costs, bias):
    # The rows reach the edge of the band at b = 4, −2, −1 and −8.
    assert best_bias([-5.0, 1.0, 2.0, 9.0], SIDES, costs) == bias


def test_the_best_bias_may_be_the_first_or_the_last_edge():
    assert best_bias([0.0, 0.0], [-1.0, 1.0], [3.0, 1.0]) == -1
    assert best_bias([0.0, 0.0], [-1.0, 1.0], [1.0, 3.0]) == 1
    assert best_bias([0.0, 0.0, -4.0], [-1.0, 1.0, 1.0], [1.0, 1.0, 3.0]) == 5


def test_margins_are_lowered_by_the_rounding_of_their_terms():
    assert worst_margins(Hyperplane([-2.0], -2.0), from_rows([[-1.0]]), [1.0]) == [-4 * EPSILON]


def test_a_stretch_is_taken_only_when_it_pays():
    plane, rows = Hyperplane([2.0], -1.0), from_rows([[1 - 1e-11]])
    assert best_stretch(plane, rows, [1.0], [1.0], 1.0) == (plane, approx(2 + 2e-11, abs=1e-14))
    stretched, objective = best_stretch(plane, rows, [1.0], [math.inf], 1.0)
    assert stretched == ([2 * (1 + 1e-10)], -(1 + 1e-10)) and objective == approx(2 + 4e-10, abs=1e-14)


def test_a_hyperplane_is_flattened_only_if_its_scores_are_all_the_same():
    noise, slope = Hyperplane([1e-12], 1 - 1e-11), Hyperplane([1e-12], 0.0)
    assert flattened(noise, from_rows(LINE)) == ([0], 1)
    assert flattened(slope, from_rows([[0.0], [1e12]])) == slope


def test_the_relative_gap():
    assert relative_gap(10.0, 8.0, 0.25) == approx(0.4)
    for objective, optimality in (0.0, 0.0), (math.inf, 0.0), (math.nan, 0.0), (1.0, 1.5), (1.0, math.inf):
        assert relative_gap(objective, 1.0, optimality) == 1


@pytest.mark.parametrize("fit", [fit_linear_svm, by_smo])
@pytest.mark.parametrize("c", [1.0, 1e12, 1e30, math.inf])
def test_the_hard_margin_leaves_no_row_inside_the_band(fit, c):
    solution = fit(LINE, SIDES, [c] * 4)
    assert solution.gap <= 1e-8
    assert solution.alpha == [0, approx(2 / 9), approx(2 / 9), 0]
    assert (solution.norm, solution.bias, solution.objective) == approx((2 / 3, -26 / 15, 2 / 9))
    (w,) = solution.weights or [dot(multiply(solution.alpha, SIDES), [x for (x,) in LINE])]
    margins = [y * (w * x + solution.bias) for (x,), y in zip(LINE, SIDES)]
    assert primal_objective(w * w, margins, [c] * 4) == approx(2 / 9)


@pytest.mark.parametrize("fit", [fit_linear_svm, by_smo])
@pytest.mark.parametrize("c", [1e-30, 1e-12, 1e-3])
def test_a_tiny_c_puts_every_row_at_its_bound(fit, c):
    solution = fit(LINE, SIDES, [c] * 4)
    assert solution.gap <= 1e-8
    assert solution.alpha == approx([c] * 4, rel=1e-9, abs=0)
    assert solution.objective == approx(4 * c - 72 * c * c, rel=1e-9, abs=0)


@pytest.mark.parametrize("unit", [1e-150, 1e150])
def test_extreme_units(unit):
    rows = [scale(unit, row) for row in LINE]
    solution = fit_linear_svm(rows, SIDES, [math.inf] * 4)
    assert solution.gap <= 1e-8 and solution.weights[0] * unit == approx(2 / 3)
    assert fit_lp(rows, [1.0, -1.0, 1.0, 1.0], [1.0] * 4).objective == approx(2)


@pytest.mark.parametrize("fit", [fit_linear_svm, by_smo])
def test_rows_that_are_all_equal_side_with_the_heavier_class(fit):
    solution = fit([[2.0, 3.0]] * 3, [-1.0, 1.0, 1.0], [1.0] * 3)
    assert solution.gap <= 1e-8
    assert (solution.norm, solution.bias, solution.objective) == approx((0, 1, 2), abs=1e-7)


def test_heavy_free_rows_are_support_vectors_beside_a_light_one_at_its_bound():
    solution = fit_linear_svm([[-1.0], [1.0], [0.0], [5.0]], [-1.0, 1.0, 1.0, 1.0], [1e12, 1e12, 0.01, 1e12])
    assert solution.alpha == [approx(0.505), approx(0.495), approx(0.01), 0]


@pytest.mark.parametrize("fit", [fit_linear_svm, by_smo])
def test_a_hard_margin_that_does_not_exist_is_not_certified(fit):
    assert fit(XOR, XOR_SIDES, [math.inf] * 4).gap == 1


@pytest.mark.parametrize("distance", [1e-3, 1e-6, 1e-8, 1e-10])
def test_classes_that_nearly_touch_get_the_right_answer_or_no_certificate(distance):
    rows = [[-1.0, 0.3], [0.5, 0.5], [0.5 + distance, 0.5], [2.0, 0.1]]
    separator, solution = fit_lp(rows, SIDES, [1.0] * 4), fit_linear_svm(rows, SIDES, [1e30] * 4)
    assert separator.objective == 0 or separator.optimality > CERTIFIED
    assert solution.objective == approx(2 / distance**2, rel=1e-5) or solution.gap > CERTIFIED
    assert distance < 1e-3 or max(separator.optimality, solution.gap) <= CERTIFIED


def test_the_gap_covers_the_rounding_of_a_large_intercept():
    rows = [[1e12 + x] for x in (0.0, 1.0, 4.0, 9.0)]
    solution = fit_linear_svm(rows, SIDES, [1.0] * 4)
    margins = [y * score(Hyperplane(solution.weights, solution.bias), x) for x, y in zip(rows, SIDES)]
    error = primal_objective(solution.norm**2, margins, [1.0] * 4) - 2 / 9
    assert 0 <= error <= solution.gap * solution.objective < 1e-3


@pytest.mark.parametrize("fit", [lp.fit_lp, fit_lp], ids=["plain", "safeguarded"])
def test_the_lp_with_weights_gives_up_the_lighter_side(fit):
    states = []
    result = fit([[0.0], [1.0], [3.0]], [1.0, -1.0, 1.0], [5.0, 2.0, 5.0], states.append)
    assert (result.objective, result.plane.bias, *result.plane.weights) == approx((4, 1, 0), abs=1e-8)
    assert (result.overlap.point, result.overlap.shares) == (approx([1]), approx([2 / 3, 1, 1 / 3]))
    assert result.optimality <= 1e-9 and len(states) == result.steps + 1 and states[-1] == result.last_step


@pytest.mark.parametrize("fit", [lp.fit_lp, fit_lp], ids=["plain", "safeguarded"])
def test_the_lp_stops_at_the_first_hyperplane_that_separates(fit):
    states = []
    result = fit(LINE, SIDES, [1.0] * 4, states.append)
    assert result.objective == result.optimality == 0 and result.overlap is None
    assert states[-1].value == 0 < states[-2].value


def test_separate_claims_neither_answer_without_evidence(monkeypatch):
    monkeypatch.setattr(interior_point_safeguards, "MAX_STEPS", 1)
    with pytest.raises(ArithmeticError, match=r"whether the classes touch"):
        separate(XOR, XOR_SIDES)


def test_the_linear_svm_hands_out_its_states():
    states = []
    solution = fit_linear_svm(LINE, SIDES, [1.0] * 4, states.append)
    assert len(states) == solution.steps + 1 <= 15 and states[-1] == solution.last_step


@pytest.mark.parametrize("c", [1.0, math.inf])
def test_exclusive_or_under_the_quadratic_kernel(c):
    # K = 8I + 1, so every α is ⅛ and the score is −x₀x₁.
    kernel, seen = Kernel("poly", degree=2), []
    solution = fit_kernel_svm(kernel, XOR, XOR_SIDES, [c] * 4, 1000, seen.append)
    assert solution.alpha == approx([1 / 8] * 4, abs=1e-4) and solution.objective == approx(1 / 4, rel=1e-8)
    assert seen[-1] == solution and seen[0].gap == 1
    for x, y in zip(XOR, XOR_SIDES):
        assert (
            y * (dot(multiply(solution.alpha, XOR_SIDES), kernel_row(kernel, x, XOR)) + solution.bias)
            > 1 - 1e-8
        )


def test_smo_stops_when_its_pairs_run_out():
    solution = fit_kernel_svm(Kernel("rbf"), LINE, SIDES, [10.0] * 4, 1)
    assert 1 <= solution.steps <= 10 and solution.gap > CERTIFIED


@pytest.mark.parametrize(("c", "w", "objective"), [(9.0, 1, 0.5), (0.4, 0.5, 0.525)])
def test_a_short_solution_is_stretched_unless_that_would_leave_the_box(c, w, objective):
    # On the rows 0 and 2, α = ¼ gives the scores 0 and 1, and the dual value ⅜.
    solution = assess([[0.0], [2.0]], [-1.0, 1.0], [c, c], [-0.25, 0.25])
    assert [*solution.alpha, solution.norm, solution.bias] == approx([w / 2, w / 2, w, -w], rel=1e-14)
    assert (solution.objective, solution.gap) == approx((objective, 1 - 3 / 8 / objective))


def test_smo_does_not_certify_scores_that_are_mostly_rounding():
    assert by_smo([[1e9 + x] for (x,) in LINE], SIDES, [1.0] * 4).gap > CERTIFIED


@pytest.mark.parametrize(("c", "alpha", "objective"), [(2.0, 0.5, 1.5), (4.0, 1, 2)])
def test_a_solution_is_stretched_only_when_that_is_cheaper_than_the_shortfall(c, alpha, objective):
    # On the rows 0, 2 and 1½, w = 1 leaves the last short by ½ and costs ½ + c / 2. Doubling w costs 2.
    solution = assess([[0.0], [2.0], [1.5]], [-1.0, 1.0, 1.0], [9.0, 9.0, c], [-0.5, 0.5, 0.0])
    assert [*solution.alpha, solution.objective] == approx([alpha, alpha, 0, objective], rel=1e-13)
    assert solution.gap == approx(1 - 0.5 / objective)


def test_scores_that_are_not_numbers_certify_nothing():
    assert assess([[0.0], [math.nan]], [-1.0, 1.0], [1.0, 1.0], [-1.0, 1.0]).gap == 1


def test_smo_counts_its_pairs_and_starts_no_round_once_they_are_spent():
    assert by_smo([[0.0], [2.0]], [-1.0, 1.0], [9.0, 9.0]).steps == 1
    seen = []
    fit_kernel_svm(Kernel("rbf"), LINE, SIDES, [10.0] * 4, 1000, seen.append)
    assert fit_kernel_svm(Kernel("rbf"), LINE, SIDES, [10.0] * 4, seen[1].steps) == seen[1] != seen[-1]


@pytest.mark.parametrize("origin", [1e3, 1e4, 1e5, 1e6])
def test_far_from_the_origin_the_hard_margin_of_smo_holds_in_exact_arithmetic(origin):
    rows = [[origin + x] for (x,) in LINE]
    solution = by_smo(rows, SIDES, [math.inf] * 4)
    signed = [(int(y), Fraction(x)) for y, (x,) in zip(SIDES, rows)]
    w = sum(Fraction(a) * y * x for a, (y, x) in zip(solution.alpha, signed))
    assert 1 <= min(y * (w * x + Fraction(solution.bias)) for y, x in signed) < 1.01


def test_a_cost_near_the_top_of_floating_point_is_certified():
    # The norm no longer matters. The score 2x/3 − 1 leaves the least hinge: 4/3 for each of the inner rows.
    solution = fit_linear_svm([[0.0], [1.0], [2.0], [3.0]], [-1.0, 1.0, -1.0, 1.0], [1e300] * 4)
    assert solution.gap <= 1e-6 and solution.objective == approx(8e300 / 3)


@pytest.mark.parametrize("origin", [0.0, 1.7e9])
def test_the_plain_fits_take_a_column_of_unix_times(origin):
    rows = [[origin + x] for x in (0.0, 1.0, 4.0, 9.0)]
    fit = svm.fit_linear_svm(rows, SIDES, [1.0] * 4)
    scores = [score(Hyperplane(fit.weights, fit.bias), x) for x in rows]
    assert scores == approx([-5 / 3, -1, 1, 13 / 3], rel=1e-6)
    result = lp.fit_lp(rows[:3], [1.0, -1.0, 1.0], [1.0] * 3)
    assert result.objective == approx(2) and result.overlap.shares == approx([3 / 4, 1, 1 / 4])
    assert result.overlap.point[0] - origin == approx(1, rel=1e-6)


@pytest.mark.parametrize("outlier", [1e7, 999999999.0, 1e12])
def test_an_outlier_in_the_first_row_does_not_move_the_plain_svm(outlier):
    """The band runs from 1.1 to 4.1, whatever lies beyond it."""
    fit = svm.fit_linear_svm([[outlier], *LINE], [1.0, *SIDES], [1.0] * 5)
    assert fit.gap <= CERTIFIED
    assert [fit.objective, *fit.weights, fit.bias] == approx([2 / 9, 2 / 3, -2.6 * 2 / 3])


def test_labels_in_place_of_signs_are_refused():
    with pytest.raises(ValueError, match="to_signs"):
        svm.fit_linear_svm([[0.0], [1.0]], [0, 1], [1.0, 1.0])
