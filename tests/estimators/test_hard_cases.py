"""The hard cases through the estimators, unscaled and at their default settings."""

import math
from itertools import permutations

import pytest
from pytest import approx

from refclf import SVM, LogisticRegression, NoOptimumError, OneVsOne, Perceptron, PositiveUnlabeled
from tests import hard_cases as cases


def theta(model):
    return [*model.intercept_, *model.coef_[0]]


@pytest.mark.parametrize(
    "case",
    [
        cases.UNIX_TIME_COLUMN,
        cases.SMALL_UNITS_DEFAULT_PENALTY,
        cases.FAR_POINTS_FINITE_MLE,
        cases.TOTAL_COLUMN_IN_DECIMALS,
        cases.WEIGHTS_MEAN_REPEATED_ROWS,
    ],
)
def test_the_default_is_maximum_likelihood(case):
    model = LogisticRegression().fit(case.rows, case.labels, getattr(case, "weights", None))
    left_out = [0.0] * len(getattr(case, "dependent_columns", []))
    assert theta(model) == approx(case.fit.theta + left_out, rel=1e-8, abs=1e-14)
    assert model.std_errors_[0] == approx(case.fit.std_errors + left_out, rel=1e-8, abs=0)
    assert model.objective_ == approx(case.fit.loss, rel=1e-10)
    assert (model.separation_.kind, model.l2_) == ("none", 0)


@pytest.mark.parametrize("solver", ["auto", "gd", "cg", "bfgs", "lbfgs"])
@pytest.mark.parametrize(
    "case", [cases.UNIX_TIME_COLUMN, cases.SMALL_UNITS_DEFAULT_PENALTY, cases.SEPARATED_BY_A_SUM]
)
def test_a_penalty_acts_on_the_columns_as_given(case, solver):
    model = LogisticRegression(l2=1, solver=solver).fit(case.rows, case.labels)
    assert theta(model) == approx(case.with_l2_1.theta, rel=1e-6, abs=1e-8)


@pytest.mark.parametrize("case", [cases.SEPARATED_BY_A_SUM, cases.RARE_FLAG_ALWAYS_POSITIVE])
def test_separation_is_named_and_penalised_on_standardised_columns(case):
    model = LogisticRegression().fit(case.rows, case.labels)
    assert model.separation_ == (case.separation, case.separated_columns, case.separated_rows)
    assert (model.l2_, model.std_errors_ is None) == (1, case.separation == "complete")
    errors = [p[1] - y for p, y in zip(model.predict_proba(case.rows), case.labels)]
    for j in case.separated_columns:
        weight, column = model.coef_[0][j], [row[j] for row in case.rows]
        mean = sum(column) / len(column)
        variance = 1 if set(column) == {0, 1} else sum((x - mean) ** 2 for x in column) / len(column)
        assert sum(e * x for e, x in zip(errors, column)) + variance * weight == approx(0, abs=1e-7)
    with pytest.raises(NoOptimumError, match=f"has {case.separation} separation"):
        LogisticRegression(l2=0).fit(case.rows, case.labels)


def test_the_perceptron_separates_what_can_be():
    case = cases.SEPARATED_BY_A_SUM
    model = Perceptron().fit(case.rows, case.labels)
    assert model.converged_
    assert model.predict(case.rows) == case.labels


def test_losses_of_far_rows_are_not_clipped():
    case = cases.FAR_POINTS_FINITE_MLE
    model = LogisticRegression().fit(case.rows, case.labels)
    losses = [-logs[y] for logs, y in zip(model.predict_log_proba(case.queries), case.query_labels)]
    assert losses == approx(case.query_losses, rel=1e-8)


def test_weights_reach_gamma_and_balanced_class_weights():
    case = cases.WEIGHTS_MEAN_REPEATED_ROWS
    model = SVM(kernel="rbf").fit(case.rows, case.labels, case.weights)
    assert model.fit_.rule.kernel.gamma == approx(case.gamma)
    by_hand = [w * case.balanced_class_weights[y] for w, y in zip(case.weights, case.labels)]
    balanced = SVM(class_weight="balanced").fit(case.rows, case.labels, case.weights)
    assert balanced.objective_ == approx(SVM().fit(case.rows, case.labels, by_hand).objective_)


def test_support_vectors_keep_their_row_numbers_past_a_row_of_weight_zero():
    model = SVM(C=math.inf).fit([[9], [0], [1], [4], [7]], ["b", "a", "a", "b", "b"], [0, 1, 1, 1, 1])
    assert model.support_ == [2, 3]
    assert model.dual_coef_[0] == approx([-2 / 9, 2 / 9])


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("case", [cases.AGE_AND_INCOME_SVM, cases.NO_FREE_SUPPORT_VECTORS])
def test_linear_svm_optima(case, order):
    rows, labels = case.rows[::order], case.labels[::order]
    for C, optimum in case.optima.items():
        model = SVM(C=C).fit(rows, labels)
        assert theta(model) == approx([optimum.bias, *optimum.weights], rel=1e-6)
        assert model.objective_ == approx(optimum.objective, rel=1e-9)
        assert model.support_ == [i for i, alpha in enumerate(optimum.alpha[::order]) if alpha]
        assert model.score(rows, labels) == approx(1 - case.training_errors / len(rows))


def test_a_kernel_on_which_smo_crawls_is_still_solved():
    case = cases.AGE_AND_INCOME_SVM
    model = SVM(kernel="poly", kernel_degree=1, gamma=1, coef0=0).fit(case.rows, case.labels)
    assert model.objective_ == approx(case.optima[1.0].objective, rel=1e-6)


@pytest.mark.parametrize("names", list(permutations("abc")))
@pytest.mark.parametrize("estimator", [SVM(C=10.0), OneVsOne(SVM(C=10.0))])
def test_a_cycle_of_votes_has_the_same_winner_under_any_names(estimator, names):
    case, rename = cases.THREE_WAY_VOTE_CYCLE, dict(zip("abc", names))
    model = estimator.fit(case.rows, [rename[label] for label in case.labels])
    assert model.predict([case.query]) == [rename[case.winner]]
    assert [round(score) for score in model.decision_function([case.query])[0]] == [1, 1, 1]


@pytest.mark.parametrize("kind", [SVM, LogisticRegression, Perceptron])
def test_an_indefinite_kernel_is_named_and_claims_no_optimum(kind):
    case = cases.SIGMOID_KERNEL_INDEFINITE
    model = kind(kernel=case.kernel, **({"C": case.C} if kind is SVM else {})).fit(case.rows, case.labels)
    assert "indefinite" in model.summary()
    assert model.optimality_ is None
    assert kind is Perceptron or not model.converged_
    assert all(map(math.isfinite, model.decision_function(case.rows)))


def test_corrected_probabilities_stop_at_one():
    case = cases.PU_RATIO_ABOVE_ONE
    model = PositiveUnlabeled().fit(case.rows, case.labels, validation=(case.rows, case.labels))
    assert model.label_frequency_ == approx(case.alpha)
    assert [p for _, p in model.predict_proba(case.queries)] == approx(case.probabilities)
    assert [p for p, _ in model.predict_proba(case.queries)] == approx([1 - p for p in case.probabilities])
    assert model.intercept_[0] == approx(case.theta[0] + math.log(2 / case.alpha - 1))
