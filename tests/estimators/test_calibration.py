"""Probabilities for the models that have none of their own."""

import json
import math

import pytest
from pytest import approx

import refclf
from refclf import SVM, InputError, LPSeparator, NoOptimumError, OneVsOne, OneVsRest
from refclf.numerics.generator import Generator
from tests.estimators.every import clouds

# Every fold has the hard margin z = x, so the out-of-fold scores are ∓1.
X, Y = [[-1.0]] * 5 + [[1.0]] * 15, ["a"] * 5 + ["b"] * 15


def table(rows, labels):
    return {"u": [u for u, _ in rows], "v": [v for _, v in rows], "y": labels}


@pytest.mark.parametrize(
    "estimator",
    [
        SVM(C=math.inf, calibrate=True),
        SVM(kernel="rbf", C=10, calibrate=True),
        LPSeparator(calibrate=True),
        OneVsOne(SVM(C=10, calibrate=True)),
        OneVsRest(SVM(C=[10, 100], calibrate=True)),
    ],
    ids=repr,
)
def test_two_points_get_platts_targets(estimator):
    assert hasattr(estimator, "predict_proba")
    found = estimator.fit(X, Y).predict_proba([[-1], [1]])
    assert found == [approx([6 / 7, 1 / 7], abs=1e-5), approx([1 / 17, 16 / 17], abs=1e-5)]


@pytest.mark.parametrize(
    ("class_weight", "weights", "totals"),
    [(None, [3] * 5 + [2] * 15, (15, 30)), ("balanced", None, (10, 10)), ({"a": 4}, [2] * 20, (40, 30))],
)
def test_row_and_class_weights_count_in_the_targets(class_weight, weights, totals):
    model = SVM(C=10, calibrate=True, class_weight=class_weight).fit(X, Y, weights)
    [_, of_a], [of_b, _] = model.predict_proba([[-1], [1]])
    assert [of_a, of_b] == approx([1 / (total + 2) for total in totals], abs=1e-5)


def test_the_boundary_moves_with_the_probabilities_and_the_svm_stays_its_own():
    """The log odds run from −log 6 at −1 to log 16 at 1."""
    model, boundary = SVM(C=10, calibrate=True).fit(X, Y), math.log(6 / 16) / math.log(6 * 16)
    assert model.predict([[boundary - 0.01], [boundary + 0.01]]) == ["a", "b"]
    assert model.decision_function([[boundary]]) == approx([0], abs=1e-5)
    assert [*model.intercept_, *model.coef_[0], model.margin_] == approx([0, 1, 1], abs=1e-6)
    assert f"0.5 is at a score of {boundary:.6f}" in " ".join(model.summary().split())


def test_the_training_accuracy_and_a_threshold_follow_the_probabilities():
    rows, labels = clouds(count=60)
    data = table(rows, [y if i % 4 == 1 else 0 for i, y in enumerate(labels)])
    model = refclf.fit(data, SVM(kernel="rbf", calibrate=True), target="y")
    plain, risks = refclf.fit(data, SVM(kernel="rbf"), target="y"), [p for _, p in model.predict_proba(data)]
    right = [(p > 0.5) == y for p, y in zip(risks, data["y"])]
    assert model.account.train_accuracy == approx(sum(right) / 60) != plain.account.train_accuracy
    eager = refclf.fit(data, SVM(kernel="rbf", calibrate=True), target="y", threshold=0.3)
    assert eager.predict(data).labels == [int(p > 0.3) for p in risks]


@pytest.mark.parametrize("estimator", [SVM(calibrate=True), LPSeparator(calibrate=True)], ids=repr)
def test_a_fit_with_no_direction_gives_the_share_of_the_classes_and_says_so(estimator):
    """Every fit scores −1 everywhere, but for rounding, from which no slope must be learned."""
    generator = Generator(0)
    rows = [[generator.normal(), generator.normal()] for _ in range(10)]
    estimator.fit(rows * 5, [1] * 10 + [0] * 40)
    share = (10 * 11 / 12 + 40 / 42) / 50
    assert [p for _, p in estimator.predict_proba(rows)] == approx([share] * 10)
    assert "no better than chance" in " ".join(estimator.summary().split())


def test_the_length_of_a_folds_coefficients_does_not_matter():
    class Stretched(SVM):
        """Its fit to all the rows is a hundred times as long as those to the folds."""

        def _solve(self, sample):
            fit = super()._solve(sample)
            length = 100.0 if len(sample.labels) == len(X) else 1.0
            return fit._replace(rule=fit.rule._replace(weights=[[length * fit.rule.weights[0][0]]]))

    found = Stretched(C=10, calibrate=True).fit(X, Y).predict_proba([[-1], [1]])
    assert [p for _, p in found] == approx([1 / 7, 16 / 17], abs=1e-5)


@pytest.mark.parametrize("multiclass", ["ovr", "ovo"])
def test_many_classes_combine_the_probabilities_of_the_parts(multiclass):
    rows, labels = clouds(3)
    model = SVM(calibrate=True, multiclass=multiclass, folds=3).fit(rows, labels)
    [p], r = model.predict_proba(rows[:1]), [part.predict_proba(rows[:1])[0][1] for part in model.parts_]
    if multiclass == "ovr":
        assert p == approx([x / sum(r) for x in r])
    else:  # the disagreement has the same slope along every class
        a, b, c = [r[i] * p[k] - (1 - r[i]) * p[m] for i, (k, m) in enumerate([(0, 1), (0, 2), (1, 2)])]
        slopes = [a * r[0] + b * r[1], c * r[2] - a * (1 - r[0]), -b * (1 - r[1]) - c * (1 - r[2])]
        assert slopes == approx([slopes[0]] * 3)
    far = model.predict_log_proba([[1e9, -1e9]])[0]
    assert all(map(math.isfinite, far)) and min(far) < -1e8
    with pytest.raises(InputError, match="overflows"):
        model.predict([[1.7e308, -1.7e308]])


def test_the_seed_decides_the_folds():
    rows, labels = clouds()
    found = [SVM(calibrate=True, seed=seed).fit(rows, labels).predict_proba(rows) for seed in (1, 1, 2)]
    assert found[0] == found[1] != found[2]


def test_a_rare_class_and_a_failed_fold_get_advice_that_works():
    with pytest.raises(InputError, match=r"'a' has 3 rows.*folds=3"):
        SVM(calibrate=True).fit(X[2:], Y[2:])
    assert SVM(calibrate=True, folds=3).fit(X[2:], Y[2:]).score(X, Y) == 1
    # A word needs two training rows, so the fold that holds out one "odd" cannot tell the other from a "b".
    data = {
        "x": [-1] * 3 + [1] * 17,
        "note": ["the day"] * 3 + ["the odd day"] * 2 + ["the day"] * 15,
        "y": Y,
    }
    with pytest.raises(NoOptimumError, match=r"without fold \d failed.*without calibrate=True"):
        refclf.fit(data, SVM(C=math.inf, calibrate=True), target="y", text=["note"])
    assert refclf.fit(data, SVM(C=math.inf), target="y", text=["note"]).account.train_accuracy == 1


def test_a_model_without_probabilities_says_how_to_get_them():
    data = table(*clouds())
    model = refclf.fit(data, SVM(), target="y")
    for ask in (
        lambda: model.predict_proba(data),
        lambda: model.predict(data, threshold=0.2),
        lambda: OneVsOne(LPSeparator()).predict_proba,
    ):
        with pytest.raises((InputError, AttributeError), match="calibrate=True"):
            ask()


def test_the_saved_sigmoid_is_the_one_that_is_used_and_is_checked(tmp_path):
    path = tmp_path / "m.json"
    refclf.fit({"x": [x for (x,) in X], "y": Y}, SVM(C=10, calibrate=True), target="y").save(path)
    saved = json.loads(path.read_text("utf-8"))

    def loaded(changes):
        calibration = changes and saved["calibration"] | changes
        path.write_text(json.dumps(saved | {"calibration": calibration}), encoding="utf-8")
        return refclf.load(path)

    reversed_ = loaded({"intercepts": [0], "slopes": [-math.log(3)]}).predict({"x": [1]})
    assert (reversed_.labels, reversed_.values) == (["a"], [approx([0.75, 0.25], abs=1e-5)])
    for damage in [None, {"slopes": []}, {"intercepts": ["Infinity"]}, {"slopes": [1, 1]}, {"folds": 1}]:
        with pytest.raises(InputError, match="damaged"):
            loaded(damage)
