import math

import pytest
from pytest import approx

from refclf import SVM, LogisticRegression, fit
from tests.data.files import refused

COUNTS = {"x": [0, 0, 0, 1, 1, 1], "y": list("abcabc"), "n": [2, 3, 5, 7, 11, 13]}


def fitted(reference, estimator=None, **options):
    return fit(COUNTS, estimator, target="y", weights="n", reference={"y": reference}, **options)


def test_each_class_is_compared_with_the_chosen_one():
    model = fitted("C")
    slopes = {row.label: row for row in model.coefficients() if row.term == "x"}
    assert list(slopes) == ["a", "b"] and model.classes_ == ["c", "a", "b"]
    assert slopes["b"][1:3] == approx(
        (math.log(11 / 13 / (3 / 5)), math.sqrt(1 / 3 + 1 / 5 + 1 / 11 + 1 / 13))
    )
    assert model.predict_proba({"x": [0]})[0] == approx([0.5, 0.2, 0.3])


def test_of_two_classes_the_other_is_positive():
    table = {"x": [0, 0, 1, 1, 1], "y": ["no", "yes", "no", "yes", "yes"]}
    assert fit(table, target="y", reference={"y": "yes"}).classes_ == ["yes", "no"]
    with refused("both the reference and the positive"):
        fit(table, target="y", reference={"y": "yes"}, positive="yes")


@pytest.mark.parametrize("estimator", [SVM(), LogisticRegression(l2=1), LogisticRegression(multiclass="ovr")])
def test_a_model_with_no_reference_class_refuses_one(estimator):
    with refused("Only softmax"):
        fitted("c", estimator)


def test_a_reference_must_be_a_class():
    with refused("'d' is not a class. Give one of 'a', 'b', 'c'"):
        fitted("d")
