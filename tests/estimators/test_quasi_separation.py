"""Under quasi-complete separation, on tables of counts whose estimates are logs of ratios."""

import math
import re

import pytest
from pytest import approx

import refclf
from refclf import LogisticRegression
from refclf.numerics.generator import Generator
from refclf.numerics.sigmoid import sigmoid


def sites(**counts):
    """From each site's numbers of rows with labels 0 and 1."""
    rows = [(site, y) for site, pair in counts.items() for y in (0, 1) for _ in range(pair[y])]
    return {"site": [site for site, _ in rows], "y": [y for _, y in rows]}


def test_the_finite_terms_are_exact_and_the_others_predict_under_a_penalty(tmp_path):
    refclf.fit(sites(a=(8, 2), b=(3, 6), c=(3, 0), d=(0, 1)), target="y").save(tmp_path / "model.json")
    model = refclf.load(tmp_path / "model.json")
    intercept, b, c, d = model.coefficients()
    assert intercept[1:3] == approx((math.log(2 / 8), math.sqrt(1 / 8 + 1 / 2)))
    assert b[1:3] == approx((math.log(8), math.sqrt(1 / 8 + 1 / 2 + 1 / 3 + 1 / 6)))
    assert [(row.limit, row.std_error, row.p_value) for row in (c, d)] == [
        ("-inf", None, None),
        ("+inf", None, None),
    ]
    p_c, p_d = (sigmoid(intercept.estimate + row.estimate) for row in (c, d))
    assert (c.estimate, d.estimate) == approx((-3 * p_c, 1 - p_d))  # where the cost's slope is 0
    assert [p for _, p in model.predict_proba({"site": list("abcd")})] == approx([0.2, 2 / 3, p_c, p_d])
    assert model.to_dict()["separation"]["terms"] == ["site=c", "site=d"]
    assert re.search(r"site=c +-inf +- +- +- +- +- +-0\.\d+\n", model.summary())
    assert "reference=" not in model.summary()


def test_a_separated_reference_level_is_named_with_advice_that_works():
    data = sites(a=(3, 0), b=(3, 6), c=(8, 2), d=(2, 0))
    model = refclf.fit(data, target="y")
    assert [row.limit for row in model.coefficients()] == ["-inf", "+inf", "+inf", "undetermined"]
    assert model.to_dict()["separation"]["terms"] == ["intercept", "site=b", "site=c", "site=d"]
    assert "use reference={'site': 'c'}." in " ".join(model.summary().split())
    mended = refclf.fit(data, target="y", reference={"site": "c"}).coefficients()
    assert [row.limit or row.estimate for row in mended] == [
        approx(-math.log(4)),
        "-inf",
        approx(math.log(8)),
        "-inf",
    ]


def test_a_reference_level_is_blamed_when_another_column_singles_out_some_of_its_rows():
    data = sites(a=(7, 3), b=(3, 6), c=(8, 2))
    data["nurse"] = [0] * 3 + [1] * 7 + [0] * 19  # only site a has nurses, and its other rows are all 0
    assert "use reference={'site': 'c'}." in " ".join(refclf.fit(data, target="y").summary().split())
    mended = refclf.fit(data, target="y", reference={"site": "c"}).coefficients()
    assert [row.limit for row in mended] == [None, "-inf", None, "+inf"]


@pytest.mark.parametrize("unit", [1e-100, 1.0, 1e100])
@pytest.mark.parametrize("solver", ["auto", "lbfgs"])
def test_only_the_difference_of_two_columns_is_infinite(unit, solver):
    rows = [[0, 0, 0]] * 2 + [[1, 1, 0]] * 2 + [[0, 0, 1]] * 2 + [[1, 2, 0]]
    model = LogisticRegression(solver=solver)
    model.fit([[unit * x for x in row] for row in rows], [0, 1] * 3 + [1], [8, 2, 1, 1, 3, 6, 1])
    assert model.fit_.details.limits == ["finite", "-inf", "+inf", "finite"]
    assert (model.intercept_[0], model.coef_[0][2] * unit) == approx((-math.log(4), math.log(8)))


def test_class_weights_keep_the_finite_estimates_but_give_no_errors():
    model = refclf.fit(sites(a=(8, 2), c=(4, 0)), LogisticRegression(class_weight="balanced"), target="y")
    intercept, c = model.coefficients()
    assert (intercept.estimate, intercept.std_error, c.limit) == (approx(math.log(12 / 8)), None, "-inf")
    assert "no p-values, because class weights" in model.summary()


def test_a_table_too_wide_for_inference_is_penalised_after_its_first_proof():
    rows, labels = (
        [{0: 1.0}, {0: 1.0}] + [{j: 1.0} for j in range(1, 2100)],
        [0, 1] + [0, 1, 1] * 699 + [0, 1],
    )
    model = LogisticRegression().fit(rows, labels)
    assert (model.separation_.kind, model.l2_, model.std_errors_) == ("complete or quasi-complete", 1, None)
    assert model.coef_[0] == approx(LogisticRegression(l2=1).fit(rows, labels).coef_[0])


@pytest.mark.parametrize(("events", "is_exact"), [(1, False), (3, True)])
def test_many_columns_need_two_rows_of_the_rarer_class_each(events, is_exact):
    rows = [{j: 1.0} if j else {} for j in range(250) for _ in range(8)] + [{250: 1.0}]
    labels = ([1] * events + [0] * (8 - events)) * 250 + [0]
    model = LogisticRegression().fit(rows, labels)
    assert (model.std_errors_ is not None) == is_exact
    assert (model.intercept_[0] == approx(math.log(events / (8 - events)), rel=1e-9)) == is_exact


@pytest.mark.parametrize("apart", [0, 2])
def test_among_more_classes_the_first_proof_is_enough(apart):
    draw = Generator(0)
    rows = [[draw.normal(), draw.normal()] for _ in range(1500)]
    others = [k for k in range(3) if k != apart]
    labels = [apart if a + b > 1 else others[draw.below(2)] for a, b in rows]
    rows = [[a + (y == apart) / 2, b] for (a, b), y in zip(rows, labels)]
    found = LogisticRegression().fit(rows, labels).separation_
    assert found == ("complete or quasi-complete", [0, 1], list(range(1500)))


def test_a_huge_finite_estimate_does_not_ruin_the_predictions():
    # Among those who spend nothing, `share` is noise on a tiny scale. Among the rest it is the spending.
    counts = {(0.0, 0.0, 0): 20, (0.0, 0.0, 1): 10, (0.0, 1e-4, 0): 25, (0.0, 1e-4, 1): 5}
    counts |= {(float(spent), spent / 100, 1): 5 for spent in range(1, 21)}
    rows, labels = [list(key[:2]) for key in counts], [key[2] for key in counts]
    model = LogisticRegression().fit(rows, labels, list(counts.values()))
    assert model.fit_.details.limits == ["finite", "+inf", "finite"]
    assert model.coef_[0][1] == approx(math.log(5 / 25 * 20 / 10) / 1e-4)
    assert model.predict(rows[4:]) == [1] * 20 and "weaker than usual" in " ".join(model.summary().split())
