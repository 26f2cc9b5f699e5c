"""One route to a fit, one table of settings, and what a Python caller is told."""

import datetime
import inspect
import math
import pickle
import warnings

import pytest
from pytest import approx

import refclf
from refclf import (
    SVM,
    InputError,
    LogisticRegression,
    LPSeparator,
    NoOptimumError,
    OneVsOne,
    OneVsRest,
    Perceptron,
    PositiveUnlabeled,
    SeparationWarning,
)
from tests.estimators.every import EVERY, clouds, each_of

estimator = each_of(EVERY)
SEPARATED = [[1], [2], [3], [4], [5], [6]], [0, 0, 0, 1, 1, 1]


@pytest.mark.parametrize(("wrapper", "strategy"), [(OneVsOne, "ovo"), (OneVsRest, "ovr")])
@pytest.mark.parametrize("kind", [SVM, LogisticRegression, Perceptron])
@pytest.mark.parametrize("class_weight", [None, "balanced", {2: 4}])
def test_a_wrapper_is_the_setting_multiclass(wrapper, strategy, kind, class_weight):
    X, y = clouds(3, 29)
    settings = {"kernel": "rbf", "class_weight": class_weight} | ({"epochs": 5} if kind is Perceptron else {})
    wrapped, direct = wrapper(kind(**settings)).fit(X, y), kind(multiclass=strategy, **settings).fit(X, y)
    assert wrapped.decision_function(X) == direct.decision_function(X)


def test_the_parts_are_estimators_that_share_the_gamma_of_the_whole_table():
    X, y = [[0], [0], [2], [2], [10], [10]], [0, 0, 1, 1, 2, 2]  # whose variance is 56 / 3
    parts = OneVsOne(SVM(kernel="rbf", C=100)).fit(X, y).parts_
    assert [part.fit_.rule.kernel.gamma for part in parts] == approx([3 / 56] * 3)
    assert (parts[2].predict([[2], [10]]), parts[2].classes_) == ([0, 1], [0, 1])


def test_a_fit_outlives_its_estimators_next_fit_and_cannot_be_changed(estimator):
    X, y = clouds()
    first = estimator.fit(X, y).fit_
    copy = pickle.loads(pickle.dumps(first))
    estimator.classes_.reverse()
    estimator.history_.clear()
    estimator.fit(X[::-1][:30], y[:30])
    assert first == copy != estimator.fit_
    with pytest.raises(AttributeError):
        first.rule = None


@pytest.mark.parametrize("kind", [LogisticRegression, Perceptron, LPSeparator, SVM, PositiveUnlabeled])
def test_the_signature_and_the_help_name_every_setting(kind):
    parameters = inspect.signature(kind).parameters
    assert {name: parameter.default for name, parameter in parameters.items()} == kind().get_params()
    assert all(f"\n    {name}: " in inspect.getdoc(kind) for name in parameters)
    with pytest.raises(TypeError, match="penalty"):
        kind(penalty="l2")


@pytest.mark.parametrize(
    "fit",
    [
        lambda: LogisticRegression().fit(*SEPARATED),
        lambda: OneVsRest(LogisticRegression()).fit(SEPARATED[0], list("aabbcc")),
        lambda: PositiveUnlabeled().fit(*SEPARATED),
        lambda: refclf.fit({"x": [1, 2, 4, 8], "y": list("aabb")}, target="y"),
    ],
)
def test_a_fit_that_falls_back_on_a_penalty_warns_once_at_the_callers_line(fit):
    with pytest.warns(SeparationWarning, match="separation.*l2=1 on scaled") as caught:
        fit()
    assert [warning.filename for warning in caught] == [__file__]


def test_a_fit_that_was_asked_for_does_not_warn():
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert LogisticRegression(l2=1).fit(*SEPARATED).l2_ == 1
        assert LogisticRegression(firth=True).fit(*SEPARATED).separation_.kind == "complete"
        assert LogisticRegression().fit(*clouds()).l2_ == 0


@pytest.mark.parametrize(
    ("given", "advice"),
    [
        (LogisticRegression(l2=0), "Leave out l2=0"),
        (LogisticRegression(l2=0, kernel="rbf"), "such as l2=1"),
        (LogisticRegression(firth=True, l2=1), "Leave out l2="),
        (SVM(kernel_degree=0), "kernel_degree must be"),
        (Perceptron(kernel="rbf", rule="trick"), "Leave out rule="),
    ],
)
def test_an_error_names_keywords_and_not_flags(given, advice):
    with pytest.raises((InputError, NoOptimumError), match=advice) as caught:
        given.fit(*SEPARATED)
    assert "--" not in str(caught.value)
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


def test_a_summary_names_keywords_and_not_flags(estimator):
    X, y = clouds()
    table = {"a": [a for a, _ in X], "b": [k + b / 100 for (_, b), k in zip(X, y)], "y": y}
    assert "--" not in refclf.fit(table, estimator, target="y").summary()


def test_a_dict_of_class_weights_multiplies_the_rows_weights(tmp_path):
    X, y = clouds()
    expected = LogisticRegression().fit(X, y, [3 if k else 1 for k in y])
    assert LogisticRegression(class_weight={1: 3}).fit(X, y).coef_ == expected.coef_
    (tmp_path / "t.csv").write_text("a,b,y\n" + "".join(f"{a},{b},{k}.0\n" for (a, b), k in zip(X, y)))
    refclf.fit(tmp_path / "t.csv", LogisticRegression(class_weight={1: 3}), target="y").save(tmp_path / "m")
    table = refclf.load(tmp_path / "m").coefficients()
    assert [row.estimate for row in table] == approx(expected.intercept_ + expected.coef_[0])
    assert [row.p_value for row in table] == [None] * 3
    for wrong, cause in [
        ({2: 3}, "'2', which is not one of '0', '1'"),
        ({1: 0}, "above 0"),
        ({1: math.nan}, "above 0"),
    ]:
        with pytest.raises(InputError, match=cause):
            LogisticRegression(class_weight=wrong).fit(X, y)


def test_a_measurement_is_no_target_but_a_few_fractions_can_be_labels():
    X, y = clouds()
    with pytest.raises(InputError, match="continuous"):
        SVM().fit(X, [a for a, _ in X])
    assert SVM().fit(X, [k + 0.5 for k in y]).classes_ == [0.5, 1.5]
    assert SVM().fit(X, [[k] for k in y]).classes_ == [0, 1]


def test_log_probabilities_stay_finite_far_from_the_boundary():
    X, y = clouds()
    model = PositiveUnlabeled().fit(X, y)
    far = [[-5000.0, 0.0]]
    alpha, score = model.label_frequency_, model.decision_function(far)[0]
    assert model.predict_log_proba(far) == [[0.0, approx(score - math.log(2 - alpha))]]
    assert not hasattr(SVM(), "predict_log_proba")


@pytest.mark.parametrize("labels", [(0, 1), (False, True), (1.0, 2.0), ("0", "1"), (10, 9), (" a", " b")])
def test_a_model_gives_labels_back_in_their_type_even_after_saving(labels, tmp_path):
    table = {"x": [1, 2, 3, 4, 5, 7], "y": [labels[k] for k in (0, 0, 1, 0, 1, 1)]}
    refclf.fit(table, target="y").save(tmp_path / "m.json")
    for model in refclf.fit(table, target="y"), refclf.load(tmp_path / "m.json"):
        predictions = model.predict({"x": [0, 9, None]})
        assert repr(predictions.labels) == repr([*labels, None])
        assert repr(model.classes_) == repr(sorted(labels)) == repr(model.estimator.classes_)
        assert predictions.to_dict()["predictions"][0]["prediction"] == str(labels[0]).strip()


def test_a_label_that_json_lacks_is_saved_as_its_text(tmp_path):
    days = [datetime.date(2020, 1, day) for day in (1, 1, 2, 1, 2, 2)]
    model = refclf.fit({"x": [1, 2, 3, 4, 5, 7], "y": days}, target="y")
    model.save(tmp_path / "m.json")
    assert model.predict({"x": 0}).labels == days[:1]
    assert refclf.load(tmp_path / "m.json").predict({"x": 0}).labels == ["2020-01-01"]


def test_a_model_has_probabilities_in_the_order_of_its_classes():
    table = {"x": list("uuuvvvv"), "y": list("nnynyyy")}
    rows = refclf.fit(table, target="y", positive="n").predict_proba({"x": ["u", "v", "unseen"]})
    assert rows == [approx([1 / 3, 2 / 3]), approx([3 / 4, 1 / 4]), approx([math.nan] * 2, nan_ok=True)]
    with pytest.raises(InputError, match="no probabilities"):
        refclf.fit(table, SVM(), target="y").predict_proba(table)


def test_a_model_shows_itself_in_a_notebook_and_names_stay_text():
    html = refclf.fit({"<script>": [1, 2, 3, 4, 5, 7], "y": list("aababb")}, target="y")._repr_html_()
    assert ("</table>" in html, "&lt;script&gt;" in html, "<script>" in html) == (True, True, False)


def test_a_subclass_with_its_own_constructor_can_be_copied_fitted_and_saved(tmp_path):
    class Curved(SVM):
        def __init__(self, C=2.0):
            super().__init__(C=C, kernel="rbf")

    X, y = clouds(3)
    assert OneVsOne(Curved()).fit(X, y).objective_ == SVM(C=2, kernel="rbf").fit(X, y).objective_
    refclf.fit("sample:rings", Curved(), target="label").save(tmp_path / "m.json")
    assert repr(refclf.load(tmp_path / "m.json").estimator) == "SVM(C=2.0, kernel='rbf')"


def test_the_parts_keep_the_settings_of_the_fit():
    assert SVM(C=3).fit(*clouds(3)).set_params(C=5).parts_[0].C == 3
