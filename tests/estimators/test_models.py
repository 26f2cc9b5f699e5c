"""What is particular to each estimator."""

import math

import pytest
from pytest import approx

from refclf import (
    SVM,
    ConvergenceError,
    InputError,
    LimitError,
    LogisticRegression,
    LPSeparator,
    NoOptimumError,
    OneVsOne,
    OneVsRest,
    Perceptron,
    PositiveUnlabeled,
    RefclfError,
    limits,
)
from refclf.data.samples import generated
from refclf.numerics.generator import Generator
from refclf.optimize.minimize import METHODS
from tests.estimators.every import clouds

XOR = [[0, 0], [1, 1], [0, 1], [1, 0]], [0, 0, 1, 1]


def wide(count, width, seed=0):
    generator = Generator(seed)
    return [[generator.normal() for _ in range(width)] for _ in range(count)], [i % 2 for i in range(count)]


def test_unpenalised_probabilities_do_not_depend_on_units_row_order_or_class_names():
    X, y = clouds(3, 60)
    plain = LogisticRegression().fit(X, y)
    moved = [[1e9 + 1e4 * a, 1e-12 * b] for a, b in X]
    other = LogisticRegression().fit(moved[::-1], ["cab"[k] for k in y[::-1]])
    for p, (a, b, c) in zip(plain.predict_proba(X), other.predict_proba(moved)):
        assert p == approx([c, a, b], abs=1e-9)
    assert plain.coef_[0] == [0, 0]


def test_a_solver_that_cannot_certify_raises_with_its_last_step(monkeypatch):
    monkeypatch.setitem(METHODS, "gd", METHODS["gd"]._replace(max_steps=2))
    with pytest.raises(ConvergenceError, match="gradient descent stopped after 2 steps") as raised:
        LogisticRegression(solver="gd").fit(*clouds())
    assert raised.value.last_step.optimality > 1e-9


def test_wide_data_needs_no_hessian_and_is_found_separated():
    X, y = wide(20, 250)
    model = LogisticRegression().fit(X, y)
    assert (model.separation_.kind, model.l2_, model.fit_.evidence.solver) == (
        "complete",
        1,
        "truncated Newton",
    )


def test_class_weights_give_no_p_values():
    for model in (
        LogisticRegression(class_weight="balanced"),
        LogisticRegression(class_weight="balanced", multiclass="ovr"),
    ):
        assert "no p-values" in model.fit(*clouds(3, 60)).summary()
        assert "std error" not in model.summary()


def test_kernel_logistic_regression_with_a_linear_function_is_logistic_regression():
    X, y = clouds()
    by_kernel = LogisticRegression(l2=2, kernel=lambda x, z: x[0] * z[0] + x[1] * z[1]).fit(X, y)
    assert by_kernel.decision_function(X) == approx(LogisticRegression(l2=2).fit(X, y).decision_function(X))
    assert not hasattr(by_kernel, "coef_")


def test_the_kernel_perceptron_with_dot_plus_one_is_the_perceptron():
    X, y = clouds()
    by_kernel = Perceptron(epochs=5, kernel="poly", kernel_degree=1, gamma=1).fit(X, y)
    assert by_kernel.decision_function(X) == approx(Perceptron(epochs=5).fit(X, y).decision_function(X))


def test_the_perceptron_gives_its_boundary_and_accuracy_by_epoch():
    # From (0, 0), the two rows give (−1, −1) and (0, 1). The next pass gives (−1, 0), then (0, 2).
    model = Perceptron(variant="plain", order="given", epochs=2).fit([[1], [2]], [0, 1])
    assert [(step.theta, step.accuracy) for step in model.history_] == [
        ([0, 0], 0.5),
        ([0, 1], 0.5),
        ([0, 2], 0.5),
    ]
    assert (model.converged_, model.n_iter_, model.updates_) == (False, 2, 4)
    assert "epochs ran out" in model.summary()


@pytest.mark.parametrize(
    ("width", "kernel", "can_prove"), [(1, "linear", True), (1, "rbf", False), (2001, "linear", False)]
)
def test_the_perceptron_suggests_the_lp_only_where_it_would_answer(width, kernel, can_prove):
    summary = Perceptron(kernel=kernel, epochs=1).fit([[1] * width] * 2, [0, 1]).summary()
    assert "epochs ran out" in summary and ("LPSeparator" in summary) == can_prove


@pytest.mark.parametrize(
    ("settings", "first"), [({"rule": "trick"}, [1, 1, 1]), ({"start": (3, 2, 1)}, [3, 2, 1])]
)
def test_the_perceptron_starts_where_it_is_told(settings, first):
    assert Perceptron(**settings).fit(*XOR).history_[0].theta == first


@pytest.mark.parametrize("order", ["given", "shuffled", "random", "misclassified"])
def test_the_perceptron_stops_on_a_clean_pass(order):
    X, y = generated.blobs(40)
    model = Perceptron(order=order, start="random").fit(X, y)
    assert (model.converged_, model.score(X, y)) == (True, 1)
    assert all(step.accuracy < 1 for step in model.history_[:-1])


def test_the_proof_of_overlap_is_numbered_as_the_rows_were():
    model = LPSeparator().fit([[9, 9], *XOR[0]], [0, *XOR[1]], [0, 1, 1, 1, 1])
    assert model.overlap_.point == approx([0.5, 0.5])
    assert model.overlap_.shares == approx([0, 0.5, 0.5, 0.5, 0.5])
    assert LPSeparator().fit(*generated.blobs(20)).overlap_ is None


@pytest.mark.parametrize(
    ("kernel", "data"),
    [("linear", XOR), ("rbf", ([[1], [1], [2]], [0, 1, 1])), ("poly", ([[i] for i in range(6)], [0, 1] * 3))],
)
def test_a_hard_margin_between_overlapping_classes_is_refused(kernel, data):
    with pytest.raises(NoOptimumError, match="no hard margin"):
        SVM(C=math.inf, kernel=kernel).fit(*data)


@pytest.mark.parametrize("kind", [LPSeparator, SVM])
def test_weights_that_are_zero_but_for_rounding_are_zero(kind):
    # Any slope costs the four outer rows more than it saves the middle one.
    model = kind().fit([[0.1], [0.2], [0.3], [0.5], [0.7]], [0, 0, 1, 0, 0])
    assert (model.intercept_, model.coef_) == ([-1], [[0]])
    assert "weights are all 0" in model.summary()


def test_weights_that_a_small_cost_makes_tiny_are_kept():
    assert SVM(C=1e-12).fit([[0], [2]], [0, 1]).coef_ == [[approx(2e-12, rel=1e-6, abs=0)]]


def test_a_summary_gives_the_settings_of_the_fit():
    for model, later in [
        (SVM(), {"C": 5}),
        (Perceptron(epochs=1), {"variant": "plain"}),
        (PositiveUnlabeled(), {"firth": True}),
    ]:
        assert model.fit(*clouds()).summary() == model.set_params(**later).summary()


def test_one_vs_one_refuses_its_largest_pair_before_solving_any(monkeypatch):
    monkeypatch.setattr(limits, "KERNEL_ROWS", 5)
    with pytest.raises(LimitError, match=r"two largest classes: .* there are 6"):
        SVM(kernel="rbf").fit([[i] for i in range(8)], [0, 0, 1, 1, 2, 2, 2, 2])


def test_a_failing_part_is_named():
    with pytest.raises(NoOptimumError, match="For 'b' against the rest"):
        SVM(C=math.inf, multiclass="ovr").fit([[0], [1], [2]], ["a", "b", "c"])


def test_the_hard_margin_of_xor_under_a_quadratic_kernel():
    # The classic closed form: every α is 1/8, and the score is −x₁x₂.
    model = SVM(C=math.inf, kernel="poly", kernel_degree=2, gamma=1).fit(
        [[-1, -1], [1, 1], [-1, 1], [1, -1]], XOR[1]
    )
    assert model.dual_coef_[0] == approx([-1 / 8, -1 / 8, 1 / 8, 1 / 8], rel=1e-6)
    assert model.decision_function([[2, 3]]) == approx([-6], rel=1e-6)


def test_zero_columns_that_make_the_data_wide_change_nothing():
    X, y = wide(15, 5)
    X = [[1e9 + row[0], *row[1:]] for row in X]
    narrow, padded = SVM().fit(X, y), SVM().fit([row + [0] * 200 for row in X], y)
    assert narrow.fit_.evidence.solver != padded.fit_.evidence.solver
    assert padded.objective_ == approx(narrow.objective_, rel=1e-6)
    assert padded.coef_[0][:5] == approx(narrow.coef_[0], abs=1e-5)


def test_a_kernel_must_be_symmetric():
    with pytest.raises(InputError, match="symmetric"):
        SVM(kernel=lambda x, z: x[0] * z[1]).fit(*clouds())


@pytest.mark.parametrize("size", [1e-300, 1e-12, 1e12, 1e300])
@pytest.mark.parametrize("kernel", ["linear", "rbf"])
@pytest.mark.parametrize("kind", [SVM, LogisticRegression])
def test_extreme_prices_get_a_certificate_or_a_named_cause(kind, kernel, size):
    X, y = clouds(count=14)
    try:
        model = kind(kernel=kernel, **{"C" if kind is SVM else "l2": size}).fit(X, y)
    except RefclfError as error:
        assert size in (1e-300, 1e300), error
        return
    assert model.optimality_ <= 1e-6
    assert all(map(math.isfinite, model.decision_function(X)))


@pytest.mark.parametrize(
    ("estimator", "rows", "width", "classes"),
    [
        (SVM(kernel="rbf"), limits.KERNEL_ROWS + 1, 1, 2),
        (Perceptron(kernel="rbf"), limits.KERNEL_ROWS + 1, 1, 2),
        (LogisticRegression(kernel="rbf"), limits.KERNEL_LOGISTIC_ROWS + 1, 1, 2),
        (LogisticRegression(l2=1, solver="newton"), 2, limits.DENSE_UNKNOWNS, 2),
        (LogisticRegression(), 3000, 3, 1000),
        (SVM(), 201, 1, limits.ONE_VS_ONE_CLASSES + 1),
    ],
)
def test_limits_are_refusals(estimator, rows, width, classes):
    with pytest.raises(LimitError):
        estimator.fit([[float(i)] * width for i in range(rows)], [i % classes for i in range(rows)])


def test_cross_fitting_finds_the_label_frequency_and_the_true_classes():
    # With the true class as the only column, h is right by construction: α is 3 of 10 in every fold.
    X, y = [[0]] * 50 + [[1]] * 50, [0] * 50 + [1] * 15 + [0] * 35
    model = PositiveUnlabeled(l2=1e-6).fit(X, y)
    assert model.label_frequency_ == approx(0.3, abs=0.02)
    assert model.predict([[0], [1]]) == [0, 1]
    assert "assumes" in model.summary()


@pytest.mark.parametrize(
    ("y", "validation", "cause"),
    [
        ([0, 1, 2, 0], None, "two values"),
        ([0, 0, 0, 1], None, "two labelled"),
        ([0, 1, 0, 1], ([[1]], [0]), "no labelled positive"),
        ([0, 1, 0, 1], ([[1]], [5]), "not one of the labels"),
    ],
)
def test_positive_only_input_is_checked(y, validation, cause):
    with pytest.raises(InputError, match=cause):
        PositiveUnlabeled().fit([[0], [1], [2], [3]], y, validation=validation)


class NearerMean:
    """An estimator from outside, with only `fit` and `predict`."""

    def fit(self, X, y):
        self.means = [sum(x[0] for x, label in zip(X, y) if label == k) / y.count(k) for k in (0, 1)]

    def predict(self, X):
        return [int(abs(x[0] - self.means[1]) < abs(x[0] - self.means[0])) for x in X]


def test_the_wrappers_take_any_estimator_and_leave_it_unfitted():
    inner = NearerMean()
    model = OneVsOne(inner).fit([[0], [10], [20]], ["low", "mid", "top"])
    assert model.predict([[4], [6], [16]]) == ["low", "mid", "top"]
    assert not hasattr(inner, "means")
    assert not hasattr(model, "predict_proba")


def test_one_vs_rest_rescales_the_sigmoids():
    X, y = clouds(3)
    own = [
        LogisticRegression(l2=1).fit(X, [label == k for label in y]).predict_proba(X[:1])[0][1]
        for k in range(3)
    ]
    model = OneVsRest(LogisticRegression(l2=1)).fit(X, y)
    assert model.predict_proba(X[:1])[0] == approx([p / sum(own) for p in own])


def test_an_optimum_that_the_raw_units_cannot_hold_is_not_certified():
    X, y = [[0], [1], [2], [3], [9]], [0, 1, 0, 1, 1]
    plain = LogisticRegression().fit(X, y)
    assert LogisticRegression().fit([[1e9 + x] for (x,) in X], y).coef_[0] == approx(plain.coef_[0])
    with pytest.raises(ConvergenceError, match="rounding"):
        LogisticRegression(l2=1e-9).fit([[9e15 + x] for (x,) in X], y)
