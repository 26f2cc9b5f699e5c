import math

import pytest
from pytest import approx

from refclf.learn import firth, logistic, softmax
from refclf.learn.hyperplane import with_constant
from refclf.learn.inference import goodness, odds_ratio, wald
from refclf.numerics.generator import Generator
from refclf.optimize.minimize import METHODS, converged
from tests.laws.cases import (
    estimate,
    fit_firth,
    fit_penalised,
    fit_unpenalised,
    flat,
    normal_rows,
    ones,
    overlapping_table,
)

NEWTON = METHODS["newton"]
TABLE = [[0.0], [0.0], [1.0], [1.0]], [0, 1, 0, 1]
COUNTS = [8.0, 2.0, 3.0, 6.0]


def test_the_penalty_spares_the_intercept():
    assert logistic.make_problem([[1.0, 2.0, 3.0]], [1], l2=5.0).penalties == [0, 5, 5]


def test_errors_keep_their_digits_when_a_row_is_very_right():
    tiny = math.exp(-50)
    assert logistic.error(50.0, 1) == approx(-tiny, rel=1e-9, abs=0)
    problem = logistic.make_problem([[1.0]], [1])
    assert softmax.gradient([50.0, 0.0], problem) == approx([-2 * tiny, tiny], rel=1e-9, abs=0)
    assert softmax.hessian([50.0, 0.0], problem)[0][0] == approx(2 * tiny, rel=1e-9, abs=0)


def test_wald_and_odds():
    level = math.erf(3 / math.sqrt(2))
    assert wald(-4.0, 2.0, level) == approx((-2, math.erfc(math.sqrt(2)), -10, 2))
    assert [odds_ratio(x) for x in (-1e4, 709.0, 710.0)] == [0, math.exp(709), math.inf]


def test_goodness_of_three_equal_classes():
    null = 12 * math.log(3)
    assert goodness(-5.0, 4, [2.0] * 3) == approx(
        (10, null, 18, 1 - 10 / null, null - 10, 2, math.exp(5 - null / 2))
    )
    assert goodness(-1.0, 1, [2.0, 2.0])[-2:] == (0, 1)


@pytest.mark.parametrize("method", METHODS)
def test_a_two_by_two_table_by_every_method(method):
    states = []
    separation, fit, *_ = fit_unpenalised(*TABLE, COUNTS, METHODS[method], states.append)
    loss = -(8 * math.log(0.8) + 2 * math.log(0.2) + 3 * math.log(1 / 3) + 6 * math.log(2 / 3))
    null = -2 * (11 * math.log(11 / 19) + 8 * math.log(8 / 19))
    assert (separation, fit.dependent) == (("none", [], []), [])
    assert flat(fit.thetas) == approx([math.log(1 / 4), math.log(8)])
    assert flat(fit.std_errors) == approx([math.sqrt(5 / 8), math.sqrt(9 / 8)])
    assert (fit.objective, *fit.goodness[:3]) == approx((loss, 2 * loss, null, 2 * loss + 4))
    first, *_, last = states[-fit.steps - 1 :]
    assert (first.point.theta, last.optimality) == ([0, 0], fit.last_step.optimality)
    assert (first.curvature != []) == (method == "newton")


def test_three_classes_on_one_flag_give_the_log_ratios_of_the_counts():
    fit = estimate([[0.0]] * 3 + [[1.0]] * 3, [0, 1, 2] * 2, [1.0, 2.0, 4.0, 2.0, 1.0, 8.0])
    assert flat(fit.thetas) == approx([0, 0, math.log(2), -math.log(4), math.log(4), 0], abs=1e-8)
    assert flat(fit.std_errors) == approx([math.sqrt(v) for v in (0, 0, 3 / 2, 3, 5 / 4, 15 / 8)])
    assert fit.goodness.freedom == 2


@pytest.mark.parametrize("unit", [1e-150, 1e150])
@pytest.mark.parametrize("weight", [1e-6, 1e6])
def test_extreme_units_and_weights(unit, weight):
    fit = estimate([[unit * x] for (x,) in TABLE[0]], TABLE[1], [weight * count for count in COUNTS])
    assert converged(fit.last_step)
    assert fit.thetas[0][1] * unit == approx(math.log(8))
    assert fit.std_errors[0][1] * unit == approx(math.sqrt(9 / 8 / weight))


@pytest.mark.parametrize("rows", [[[3.0, -1.0]] * 3, [[]] * 3])
def test_rows_that_are_all_equal_leave_the_intercept(rows):
    fit, zeros = estimate(rows, [0, 1, 1]), [0] * len(rows[0])
    assert (fit.thetas, fit.dependent) == ([[approx(math.log(2)), *zeros]], list(range(len(zeros))))
    penalised = fit_penalised(rows, [0, 1, 1], ones(rows), ones(zeros), NEWTON)
    assert penalised.thetas == [[approx(math.log(2)), *zeros]]


@pytest.mark.parametrize("w", [1e-30, 1e-12, 1.0, 30.0, 70.0])
def test_penalties_from_tiny_to_huge(w):
    # On the rows ±1 the optimum solves λw = 2 / (1 + eʷ).
    l2, states = 2 / (1 + math.exp(w)) / w, []
    fit = fit_penalised([[-1.0], [1.0]], [0, 1], [1.0, 1.0], [l2], NEWTON, states.append)
    assert converged(fit.last_step) and len(states) == fit.steps + 1
    assert fit.objective == approx(2 * math.log1p(math.exp(-w)) + l2 * w * w / 2, rel=1e-9, abs=0)
    assert fit.thetas[0] == [approx(0, abs=1e-7), approx(w, rel=1e-7, abs=1e-20)]
    assert fit.std_errors is None and fit.goodness is None


@pytest.mark.parametrize("far", [1e3, 1e12, 1e20, 1e30])
def test_a_far_row_on_its_own_side_changes_nothing(far):
    """While the far row's curvature lasts, the Newton decrement is tiny and the other rows are ignored."""
    rows, labels = [[-1.0], [-1.0], [0.0], [0.0], [1.0], [1.0], [far]], [0, 1, 0, 1, 0, 1, 1]
    weights = [3.0, 1.0, 1.0, 1.0, 1.0, 3.0, 1.0]
    for fit in estimate(rows, labels, weights), fit_penalised(rows, labels, weights, [1e-12], NEWTON):
        assert converged(fit.last_step)
        assert fit.thetas[0] == approx([0, math.log(3)], abs=1e-7)


def test_firth_on_one_row_of_each_class():
    # The model is saturated, so each row gains ½ of either label: h = ¼ and ¾, and det I = (3/16)² × 2².
    states = []
    fit = fit_firth([[0.0], [2.0]], [0, 1], [1.0, 1.0], states.append)
    assert converged(fit.last_step) and states[-1] == fit.last_step
    assert fit.thetas[0] == approx([-math.log(3), math.log(3)])
    assert fit.objective == approx(-2 * math.log(3 / 4) - math.log(3 / 8))
    assert fit.std_errors[0] == approx([math.sqrt(16 / 3), math.sqrt(8 / 3)])
    assert fit.goodness.deviance == approx(-4 * math.log(3 / 4))


def test_firth_turns_to_bfgs_where_the_penalty_outweighs_the_rows():
    states = []
    fit = fit_firth(*TABLE, [1e-4, 2e-4, 4e-4, 1e-4], states.append)
    assert converged(fit.last_step) and states[-1] == fit.last_step
    assert fit.thetas[0][0] == approx(math.log(0.5002 / 0.5001), abs=1e-8)


def test_bfgs_finishes_firths_estimate_when_newton_runs_out_of_steps():
    # The penalty curves alike at both rows, but the information is a thousand times less at the second.
    states = []
    fit = fit_firth([[0.0], [1.0]], [0, 1], [0.1, 1e-4], states.append)
    assert converged(fit.last_step) and states[-1] == fit.last_step
    assert NEWTON.max_steps < fit.steps == len(states) - 2  # each method shows its first state too
    b, w = fit.thetas[0]
    assert (b, b + w) == approx((math.log(0.5 / 0.6), math.log(0.5001 / 0.5)), abs=1e-7)


def test_firths_cost_is_infinite_where_the_information_vanishes():
    assert firth.cost([0.0, 1e4], logistic.make_problem([[1.0, 0.0], [1.0, 1.0]], [0, 1])) == math.inf


@pytest.mark.parametrize("x", [1e-3, 5.0])
def test_firths_objective_holds_the_information_of_the_raw_columns(x):
    # On the rows 0 and x, det I = (3x / 16)².
    fit = fit_firth([[0.0], [x]], [0, 1], [1.0, 1.0])
    assert fit.objective == approx(-2 * math.log(3 / 4) - math.log(3 * x / 16))


@pytest.mark.parametrize("method", ["newton", "lbfgs"])
def test_softmax_regression_does_not_mistake_tiny_weights_for_convergence(method):
    # With no columns, the intercepts are the logs of the classes' weights, less their mean.
    fit = fit_penalised([[]] * 3, [0, 1, 2], [1e-30, 2e-30, 4e-30], [], METHODS[method])
    assert flat(fit.thetas) == approx([-math.log(2), 0, math.log(2)], abs=1e-7)


@pytest.mark.parametrize(("model", "classes"), [(logistic, 2), (softmax, 2), (softmax, 4)])
def test_the_value_and_its_derivatives_share_one_product_for_each_class(model, classes):
    rows, labels = overlapping_table(Generator(0), classes)
    problem, products = logistic.make_problem(with_constant(rows), labels), []
    counted = problem.design._replace(times=lambda t: products.append(t) or problem.design.times(t))
    objective = model.objective(problem._replace(design=counted))
    for theta in normal_rows(Generator(1), 3, 3 * (classes - 1)):
        products.clear()
        objective.value(theta), objective.gradient(theta), objective.hessian(theta)
        assert len(products) == classes - 1 and flat(products) == theta  # class 0 has θ = 0


def test_softmax_offsets_are_laid_out_class_by_class():
    offsets = [math.log(k) for k in (2, 3, 5, 6)]
    problem = logistic.make_problem([[1.0], [1.0]], [1, 2], offsets=offsets)
    # At θ = 0 the odds of the classes are 1 : 2 : 5 for the first row, and 1 : 3 : 6 for the second.
    assert softmax.cost([0.0, 0.0], problem) == approx(-math.log(2 / 8 * 6 / 10))
    assert softmax.gradient([0.0, 0.0], problem) == approx([2 / 8 + 3 / 10 - 1, 5 / 8 + 6 / 10 - 1])
    assert softmax.hessian([0.0, 0.0], problem)[0] == approx([12 / 64 + 21 / 100, -10 / 64 - 18 / 100])


def test_softmax_offsets_are_coefficients_held_fixed():
    # On one flag the intercepts are log 2 and log 4, and the coefficients are −log 4 and 0.
    flags, weights = [0.0] * 3 + [1.0] * 3, [1.0, 2.0, 4.0, 2.0, 1.0, 8.0]
    offsets = [w * x for w in (-math.log(4), 0.0) for x in flags]
    problem = logistic.make_problem([[1.0]] * 6, [0, 1, 2] * 2, weights, offsets=offsets)
    assert softmax.train(problem) == approx([math.log(2), math.log(4)])


@pytest.mark.parametrize("train", [logistic.train_by_newton, softmax.train])
def test_plain_newton_claims_no_minimum_on_separated_rows(train):
    with pytest.raises(ArithmeticError, match="no single minimum"):
        train(logistic.make_problem([[1.0, -1.0], [1.0, 1.0]], [0, 1]))
