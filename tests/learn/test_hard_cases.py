import pytest
from pytest import approx

from refclf.learn import logistic, one_vs_one
from refclf.learn.hyperplane import to_signs, with_constant
from refclf.learn.kernel_svm import fit_kernel_svm
from refclf.learn.kernels import Kernel, default_gamma, gram_matrix, is_indefinite
from refclf.learn.positive_unlabeled import corrected_probability, label_frequency
from refclf.learn.safeguards.margins import fit_linear_svm
from refclf.learn.svm import dual_objective
from refclf.numerics.columns import from_rows
from refclf.numerics.vectors import argmax, dot
from refclf.optimize.minimize import METHODS, converged
from tests import hard_cases as hard
from tests.laws.cases import diagnose, estimate, fit_penalised, ones, probabilities


def assert_fit(found, expected):
    kept = len(expected.theta)
    assert converged(found.last_step)
    assert found.thetas[0][:kept] == approx(expected.theta, rel=1e-7)
    assert found.std_errors[0][:kept] == approx(expected.std_errors, rel=1e-7)
    assert found.objective == approx(expected.loss, rel=1e-11)


@pytest.mark.parametrize(
    "case", [hard.UNIX_TIME_COLUMN, hard.SMALL_UNITS_DEFAULT_PENALTY, hard.FAR_POINTS_FINITE_MLE]
)
def test_maximum_likelihood(case):
    assert_fit(estimate(case.rows, case.labels), case.fit)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    "case", [hard.UNIX_TIME_COLUMN, hard.SMALL_UNITS_DEFAULT_PENALTY, hard.SEPARATED_BY_A_SUM]
)
def test_penalised_fit_by_every_method(case, method):
    fit = fit_penalised(case.rows, case.labels, ones(case.rows), ones(case.rows[0]), METHODS[method])
    theta, loss, _ = case.with_l2_1
    assert converged(fit.last_step)
    assert fit.thetas[0] == approx(theta, rel=1e-6, abs=1e-8)
    assert fit.objective == approx(loss + dot(theta[1:], theta[1:]) / 2, rel=1e-11)


@pytest.mark.parametrize("case", [hard.SEPARATED_BY_A_SUM, hard.RARE_FLAG_ALWAYS_POSITIVE])
def test_separation(case):
    assert diagnose(case.rows, case.labels) == (case.separation, case.separated_columns, case.separated_rows)


def test_the_rows_that_are_not_separated_have_a_fit():
    case = hard.RARE_FLAG_ALWAYS_POSITIVE
    assert_fit(estimate(case.rows[:14], case.labels[:14]), case.fit_on_other_rows)


def test_losses_of_far_queries_are_finite():
    case = hard.FAR_POINTS_FINITE_MLE
    scores = [dot(case.fit.theta, x) for x in with_constant(case.queries)]
    assert list(map(logistic.loss, scores, case.query_labels)) == approx(case.query_losses)


def test_a_total_column_is_left_out():
    case = hard.TOTAL_COLUMN_IN_DECIMALS
    fit = estimate(case.rows, case.labels)
    assert_fit(fit, case.fit)
    assert (fit.dependent, fit.thetas[0][3], fit.goodness.freedom) == (case.dependent_columns, 0, 2)


def test_weights_are_repeated_rows():
    case = hard.WEIGHTS_MEAN_REPEATED_ROWS
    assert_fit(estimate(case.rows[:-1], case.labels[:-1], case.weights[:-1]), case.fit)
    assert default_gamma(case.rows, case.weights) == approx(case.gamma)


@pytest.mark.parametrize("case", [hard.AGE_AND_INCOME_SVM, hard.NO_FREE_SUPPORT_VECTORS])
def test_linear_svm(case):
    for c, optimum in case.optima.items():
        solution = fit_linear_svm(from_rows(case.rows), case.labels, [c] * len(case.rows))
        assert solution.gap <= 1e-9
        assert solution.objective == approx(optimum.objective, rel=1e-9)
        assert [*solution.weights, solution.bias] == approx([*optimum.weights, optimum.bias])
        assert solution.alpha == approx(optimum.alpha)


def test_smo_takes_the_middle_bias_when_no_support_vector_is_free():
    case = hard.NO_FREE_SUPPORT_VECTORS
    solution = fit_kernel_svm(Kernel("linear"), case.rows, case.labels, [0.007] * 6, 100)
    assert (solution.alpha, solution.bias) == (case.optima[0.007].alpha, approx(case.optima[0.007].bias))


def test_a_cycle_of_votes_is_settled_by_the_decisions():
    case = hard.THREE_WAY_VOTE_CYCLE

    def fit(rows, sides):
        return fit_linear_svm(from_rows(rows), to_signs(sides), [case.C] * len(rows))

    fits = one_vs_one.train(fit, case.rows, ["abc".index(label) for label in case.labels])
    decisions = [dot(solution.weights, case.query) + solution.bias for solution in fits]
    assert decisions == approx(case.decisions)
    assert "abc"[argmax(one_vs_one.vote(decisions, 3))] == case.winner


def test_smo_stops_at_a_stationary_point_of_an_indefinite_kernel():
    case = hard.SIGMOID_KERNEL_INDEFINITE
    kernel = Kernel("function", function=case.kernel)
    assert is_indefinite(gram_matrix(kernel, case.rows))
    solution = fit_kernel_svm(kernel, case.rows, case.labels, [case.C] * 6, 10_000)
    beta = solution.last_step.beta
    squared_norm = dot(beta, [dot(row, beta) for row in gram_matrix(kernel, case.rows)])
    assert approx(dual_objective(squared_norm, solution.alpha)) in case.stationary_values


def test_corrected_probabilities_stop_at_one():
    case = hard.PU_RATIO_ABOVE_ONE
    fit = estimate(case.rows, case.labels)
    alpha = label_frequency([p[1] for p in probabilities(fit, case.rows)], case.labels, ones(case.rows)).alpha
    assert [*fit.thetas[0], alpha] == approx([*case.theta, case.alpha])
    corrected = [corrected_probability(p[1], alpha) for p in probabilities(fit, case.queries)]
    assert corrected == approx(case.probabilities)
