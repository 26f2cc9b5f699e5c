"""What every estimator promises."""

import copy
import math
import pickle
import re

import pytest
from pytest import approx

from refclf import InputError, LimitError, LPSeparator, NotFittedError, PositiveUnlabeled, RefclfError, limits
from refclf.estimators.catalogue import MODELS
from refclf.estimators.inputs import clone
from tests.estimators.every import BY_OBJECTIVE, EVERY, clouds, each_of

estimator = each_of(EVERY)
optimiser = each_of(BY_OBJECTIVE)


def class_counts(estimator):
    return [2] if isinstance(estimator, PositiveUnlabeled) else [2, 3]


def flat(scores):
    return [x for row in scores for x in (row if isinstance(row, list) else [row])]


def test_every_kind_of_model_is_under_the_contract():
    assert {type(estimator).__name__ for estimator in EVERY} == {entry.name for entry in MODELS.values()}


def test_fit_returns_the_estimator_and_changes_neither_data_nor_settings(estimator):
    X, y = clouds()
    before = copy.deepcopy((X, y, repr(estimator)))
    assert estimator.fit(X, y) is estimator
    assert (X, y, repr(estimator)) == before
    scores = estimator.decision_function(before[0])
    for row in X:
        row[0] = 99.0
    assert estimator.decision_function(before[0]) == scores
    assert estimator.score(*before[:2]) > 0.7


@pytest.mark.parametrize("names", [["ant", "bee", "cat"], [-1, 1, 7], [(0, "a"), (0, "b"), (1, "a")]])
def test_labels_come_back_as_given(estimator, names):
    for classes in class_counts(estimator):
        X, y = clouds(classes)
        plain = clone(estimator).fit(X, y).predict(X)
        estimator.fit(tuple(map(tuple, X)), (names[k] for k in y))
        assert estimator.classes_ == names[:classes]
        assert estimator.predict(X) == [names[k] for k in plain]


def test_predictions_follow_the_largest_score_and_probability(estimator):
    for classes in class_counts(estimator):
        X, y = clouds(classes)
        queries = X + [[size * a, size * b] for a, b in X[:12] for size in (1e-20, 40, 1e6)]
        predicted, scores = estimator.fit(X, y).predict(queries), estimator.decision_function(queries)
        assert predicted == [int(z > 0) if classes == 2 else z.index(max(z)) for z in scores]
        assert [estimator.decision_function([row])[0] for row in queries] == scores
        if hasattr(estimator, "predict_proba"):
            probabilities = estimator.predict_proba(queries)
            assert predicted == [p.index(max(p)) for p in probabilities]
            assert all(sum(p) == approx(1, abs=1e-12) and 0 <= min(p) <= max(p) <= 1 for p in probabilities)


def test_a_second_fit_forgets_the_first_and_a_pickle_keeps_it(estimator):
    X, y = clouds()
    fresh = clone(estimator).fit(X, y)
    estimator.fit([[*row, row[0] * row[1]] for row in clouds(seed=2)[0]], y).fit(X, y)
    restored = pickle.loads(pickle.dumps(estimator))
    assert restored.decision_function(X) == fresh.decision_function(X)
    assert restored.summary() == fresh.summary()


def test_a_row_of_weight_zero_is_no_row(estimator):
    X, y = clouds()
    padded = clone(estimator).fit([[50.0, 50.0], *X], [7, *y], [0] + [1] * len(y))
    assert padded.classes_ == [0, 1]
    assert padded.decision_function(X) == estimator.fit(X, y).decision_function(X)


def test_weight_k_is_k_copies(optimiser):
    for classes in (2, 3):
        X, y = clouds(classes)
        weights = [1 + i * i % 5 for i in range(len(y))]
        repeated = [i for i, weight in enumerate(weights) for _ in range(weight)]
        copies = clone(optimiser).fit([X[i] for i in repeated], [y[i] for i in repeated])
        assert optimiser.fit(X, y, weights).objective_ == approx(copies.objective_, rel=1e-7)
        if not isinstance(optimiser, LPSeparator):  # whose optimum need not be unique
            assert flat(optimiser.decision_function(X)) == approx(flat(copies.decision_function(X)), abs=1e-5)


def test_an_optimum_comes_with_its_certificate(optimiser):
    optimiser.fit(*clouds(3))
    assert optimiser.converged_
    assert optimiser.optimality_ <= 1e-6
    assert re.search(r"Converged +yes", optimiser.summary())


def test_nothing_is_answered_before_a_fit_or_after_a_failed_one(estimator):
    X, y = clouds()
    for _ in range(2):
        for ask in (lambda: estimator.predict(X), estimator.summary, lambda: estimator.coef_):
            with pytest.raises(NotFittedError):
                ask()
        with pytest.raises(InputError):
            estimator.fit(X, y).fit(X, y[1:])


@pytest.mark.parametrize(
    ("X", "y", "weights", "cause"),
    [
        ([], [], None, "empty"),
        ([[], []], [0, 1], None, "empty"),
        ([1, 2], [0, 1], None, "a column is"),
        ("ab", [0, 1], None, "sequence of rows"),
        ([[1, 2], [3]], [0, 1], None, "Row 1 of X has 1 value"),
        ([[1], ["2"]], [0, 1], None, "Row 1 of X has '2'"),
        ([[1], [None]], [0, 1], None, "Row 1 of X has 'None'"),
        ([[1], [math.nan]], [0, 1], None, "'nan' at position 0"),
        ([[1], [10**400]], [0, 1], None, "not a finite number"),
        ([[1], [2]], [0], None, "y has 1 value"),
        ([[1], [2]], [1, 1], None, "one class"),
        ([[1], [2]], [0, "a"], None, "cannot be sorted"),
        ([[1], [2]], [0, math.nan], None, "missing label"),
        ([[1], [2]], [[0, 1], [1, 0]], None, "flat list"),
        ([[1], [2]], [0, 1], [1, -1], "negative"),
        ([[1], [2]], [0, 1], [0, 0], "above zero"),
        ([[1], [2]], [0, 1], [1, 0], "one class"),
        ([[1], [2]], [0, 1], [1], "sample_weight has 1 value"),
    ],
)
def test_bad_input_is_named(X, y, weights, cause):
    for estimator in EVERY:
        with pytest.raises(InputError, match=cause):
            clone(estimator).fit(X, y, weights)


def test_new_rows_must_have_the_fitted_width_and_a_finite_score(estimator):
    estimator.fit(*clouds())
    assert estimator.predict([]) == []
    with pytest.raises(InputError, match="is expecting 2 features"):
        estimator.predict([[1, 2, 3]])
    try:
        assert all(map(math.isfinite, estimator.decision_function([[1.7e308, -1.7e308], [1.7e308, 1.7e308]])))
    except InputError as error:
        assert "overflows" in str(error)


def test_every_setting_is_checked_at_fit(estimator):
    for name in estimator.get_params():
        with pytest.raises(InputError, match=name.split("__")[-1]):
            clone(estimator).set_params(**{name: "nonsense"}).fit(*clouds())
    with pytest.raises(InputError, match="no setting 'colour'"):
        estimator.set_params(colour=1)


def test_too_many_classes_are_refused(estimator):
    count = limits.CLASSES + 1
    with pytest.raises(LimitError, match="1,000"):
        estimator.fit([[i] for i in range(count)], range(count))


X, Y = clouds(count=12)
DEGENERATE = {
    "one row a class": ([[0, 1], [1, 0]], [0, 1], 1.0),
    "more columns than rows": (
        [[(i * j) % 7 + (i == j) for j in range(150)] for i in range(6)],
        [0, 1] * 3,
        1.0,
    ),
    "duplicates with opposite labels": (X + X, Y + [1 - y for y in Y], 0.5),
    "all rows equal": ([[3, 3]] * 6, [0, 1] * 3, 0.5),
    "all zeros": ([[0, 0]] * 6, [0, 1] * 3, 0.5),
    "tiny columns": ([[1e-150 * x for x in row] for row in X], Y, None),
    "huge columns": ([[1e150 * x for x in row] for row in X], Y, None),
    "tiny beside huge": ([[1e-150 * a, 1e150 * b] for a, b in X], Y, None),
    "the largest floats": ([[1e307 * x for x in row] for row in X], Y, None),
}


@pytest.mark.parametrize("name", DEGENERATE)
def test_degenerate_data_gets_an_answer_or_a_named_cause(estimator, name):
    X, y, accuracy = DEGENERATE[name]
    try:
        estimator.fit(X, y)
    except RefclfError as error:
        lacks_folds = estimator._calibrates() and name == "one row a class"
        assert accuracy is None or lacks_folds or isinstance(estimator, PositiveUnlabeled), error
        assert "nan" not in str(error).split()
        return
    assert all(map(math.isfinite, estimator.decision_function(X)))
    assert "nan" not in estimator.summary().split()
    if accuracy is not None and not isinstance(estimator, PositiveUnlabeled):
        assert estimator.score(X, y) == accuracy or "epochs ran out" in estimator.summary()
