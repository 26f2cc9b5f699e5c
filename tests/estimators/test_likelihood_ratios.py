"""Profile intervals and tests of terms, as a user meets them. tests/oracle has the other solvers."""

import json
import math

import pytest
from pytest import approx

import refclf
from refclf import LogisticRegression, OneVsOne, PositiveUnlabeled, limits
from refclf.errors import ConvergenceError, InputError, LimitError
from refclf.progress import LISTENER
from tests.awkward_tables import as_table, patients

pytestmark = pytest.mark.filterwarnings("ignore::refclf.errors.SeparationWarning")

HALF_CHI_SQUARE = 3.841458820694124 / 2
PLAIN = as_table(*patients("plain", 0)[:2])
THREE = as_table(*patients("plain", 0, classes=3)[:2])
FIRTH = LogisticRegression(firth=True)


def profiles(model):
    return model.fit_.details.profiles


def of_terms(table, estimator=None, **options):
    return {
        test.term: test for test in refclf.fit(table, estimator, target="y", tests=True, **options).tests()
    }


def deviance(table, **options):
    return refclf.fit(table, target="y", **options).fit_.details.goodness.deviance


def progress_of(work):
    heard = []
    token = LISTENER.set(heard.append)
    try:
        work()
    finally:
        LISTENER.reset(token)
    return {progress.part for progress in heard}


def test_complete_separation_has_one_sided_and_unbounded_intervals():
    """By symmetry the intercept and z stay at 0, so the profile of x is 4 log(1 + exp(−β))."""
    X, y = [[-1, -1], [-1, 1], [1, -1], [1, 1]], [0, 0, 1, 1]
    model = LogisticRegression(intervals="profile").fit(X, y)
    intercept, x, z = profiles(model)[0]
    low = -math.log(math.expm1(HALF_CHI_SQUARE / 4))
    assert (x.statistic, x.low, x.high) == approx((8 * math.log(2), low, math.inf))
    assert intercept == z == (0.0, 1.0, -math.inf, math.inf)
    assert model.coef_ == LogisticRegression().fit(X, y).coef_
    assert "+inf" in model.summary() and "-0.00" not in model.summary()


def test_under_complete_separation_a_copy_leaves_a_term_undetermined():
    """Both stay in the model, so any coefficient of one can be made up by the other."""
    model = refclf.fit(
        {"x": [1, 2, 3, 4], "copy": [2, 4, 6, 8], "y": [0, 0, 1, 1]}, target="y", intervals="profile"
    )
    intercept, x, copy = model.coefficients()
    assert (intercept.limit, x.limit, copy.limit) == ("-inf", "undetermined", "undetermined")
    assert profiles(model)[0][1] == (0.0, 1.0, -math.inf, math.inf)


def test_a_level_with_one_class_has_a_one_sided_interval():
    """The reference level is so heavy that the intercept stays at 0."""
    table = {"f": list("aab"), "y": [0, 1, 0], "n": [1e8, 1e8, 5]}
    found = profiles(refclf.fit(table, target="y", weights="n", intervals="profile"))[0][1]
    high = math.log(math.expm1(HALF_CHI_SQUARE / 5))
    assert (found.statistic, found.low, found.high) == approx((10 * math.log(2), -math.inf, high), abs=1e-5)


def test_separated_softmax_has_tests_and_says_how_to_get_intervals():
    table = {"f": list("aabbcc"), "y": list("ppqqrr")}
    assert of_terms(table)["f"][1:3] == approx((12 * math.log(3), 4))
    with pytest.raises(InputError, match=r"fell back on a penalty.*Add firth=True and multiclass='ovr'"):
        refclf.fit(table, target="y", intervals="profile")
    advised = refclf.fit(
        table, LogisticRegression(firth=True, multiclass="ovr"), target="y", intervals="profile"
    )
    assert all(part.details.profiles for part in advised.fit_.parts)


def test_effects_are_still_refused_under_complete_separation():
    with pytest.raises(InputError, match="effects=True is not valid here"):
        refclf.fit({"x": [1, 2, 3, 4], "y": [0, 0, 1, 1]}, target="y", intervals="profile", effects=True)


def test_firths_estimate_is_the_lower_of_two_minima():
    """From zeros, R's brglm2 stops at the other, where the cost is 0.77675."""
    X = list(zip([6, 2, 8, 2, 8, 6, 2, 7, 2, 9], [0, 2, 7, 7, 9, 1, 0, 6, 1, 0]))
    model = LogisticRegression(firth=True).fit(X, [1, 0, 1, 0, 0, 1, 1, 1, 0, 1])
    assert model.fit_.evidence.objective == approx(0.65670, abs=1e-5)  # by SciPy, from many starts
    assert profiles(model)


def test_a_mild_outlier_does_not_hold_firths_estimate_near_zero():
    """Nelder and Mead's method finds a slope of 0.00825 from zeros, at a cost of 11.39, and this at 6.79."""
    X, y = [[x] for x in [*range(1, 13), *range(1, 13), 200]], [0, 0, 0, 0, 1, 0, 1, 0, 1, 1, 1, 1] * 2 + [1]
    assert LogisticRegression(firth=True).fit(X, y).coef_[0] == approx([0.581785])


def test_a_part_has_the_profiles_of_a_fit_to_its_own_rows():
    rows, labels, _ = patients("plain", 0, classes=3)
    last = OneVsOne(LogisticRegression(intervals="profile")).fit(rows, labels).fit_.parts[-1]
    alone = LogisticRegression(intervals="profile").fit(*zip(*[(x, y) for x, y in zip(rows, labels) if y]))
    assert last.details.profiles[0][1] == approx(profiles(alone)[0][1])


def test_a_copy_of_a_term_stands_in_for_it():
    found = of_terms(PLAIN | {"twice": [2 * x + 1 for x in PLAIN["pulse"]]})
    assert found["pulse"][1:] == found["twice"][1:] == (0.0, 0, None)
    assert found["cost"].statistic == approx(deviance(PLAIN, ignore=["cost"]) - deviance(PLAIN))


def test_the_degrees_of_freedom_are_the_fall_in_rank():
    towns = ["pqrs"[i % 4] for i in range(60)]
    table = PLAIN | {"town": towns, "region": ["north" if town in "pq" else "south" for town in towns]}
    found = of_terms(table)
    assert (found["town"].df, found["region"].df) == (2, 0)
    assert found["town"].statistic == approx(deviance(table, ignore=["town"]) - deviance(table))
    table["shift"] = ["day" if i % 8 < 4 or town == "s" else "night" for i, town in enumerate(towns)]
    assert of_terms(table, formula="~ town*shift")["town:shift"].df == 2  # one of its cells is empty


@pytest.mark.parametrize(
    ("options", "names"),
    [
        ({"degree": 2, "ignore": ["cost"]}, ["pulse^2", "pulse*visits", "visits^2"]),
        ({"degree": 2, "features": ["pulse"]}, ["pulse", "pulse^2"]),
        (
            {"formula": "~ pulse + I(pulse^2) + cost + log(cost)*C(visits)"},
            ["pulse", "I(pulse^2)", "cost", "log(cost):visits"],
        ),
        ({"formula": "~ pulse:C(visits) + cost"}, ["cost", "pulse:visits"]),
        ({"formula": "~ 1"}, []),
    ],
)
def test_a_term_under_an_interaction_is_not_tested(options, names):
    assert list(of_terms(PLAIN, **options)) == names


@pytest.mark.parametrize("reference", "pq")
def test_a_term_that_stands_for_a_reference_level_is_not_tested(reference):
    """Without pulse:visits, the reference town would have no slope."""
    table = PLAIN | {"town": ["p", "q"] * 30}
    found = of_terms(table, formula="~ pulse:C(visits) + pulse:town", reference={"town": reference})
    assert list(found) == ["pulse:town"]


@pytest.mark.parametrize(
    ("table", "estimator", "options", "reason"),
    [
        (PLAIN, LogisticRegression(l2=1), {}, "a penalty biases"),
        (PLAIN, None, {"cluster": "visits"}, "needs independent rows"),
        (THREE, LogisticRegression(multiclass="ovr"), {}, "needs one model of all the classes"),
        (PLAIN | {"note": ["ill again", "well again"] * 30}, None, {"text": ["note"]}, "brings by default"),
    ],
)
def test_tests_that_would_not_be_valid_are_refused(table, estimator, options, reason):
    with pytest.raises(InputError, match=reason):
        of_terms(table, estimator, **options)


@pytest.mark.parametrize(
    ("limit", "size"), [("DEFAULT_PROFILE_CELLS", 60 * 4 * 4), ("DEFAULT_PROFILE_COEFFICIENTS", 4)]
)
def test_profiles_are_firths_default_only_up_to_a_size(monkeypatch, limit, size):
    monkeypatch.setattr(limits, limit, size)
    assert "profile-likelihood intervals" in refclf.fit(PLAIN, FIRTH, target="y").summary()
    monkeypatch.setattr(limits, limit, size - 1)
    summary = refclf.fit(PLAIN, FIRTH, target="y").summary()
    assert "with Wald intervals" in summary and "intervals='profile'" in summary
    assert profiles(refclf.fit(PLAIN, FIRTH, target="y", intervals="profile"))


@pytest.mark.parametrize("options", [{"tests": True}, {"intervals": "profile"}])
@pytest.mark.parametrize(("limit", "value"), [("REFITTED_CELLS", 500), ("REFITTED_COEFFICIENTS", 3)])
def test_too_much_refitting_is_refused_before_any_fit(monkeypatch, options, limit, value):
    def refused():
        with pytest.raises(LimitError, match="fits the model many times"):
            refclf.fit(PLAIN, target="y", **options)

    monkeypatch.setattr(limits, limit, value)
    assert not progress_of(refused)


def test_a_profile_that_is_not_certified_is_never_shown(monkeypatch):
    monkeypatch.setattr("refclf.learn.profile.MAX_STEPS", 1)
    assert "with Wald intervals" in refclf.fit(PLAIN, FIRTH, target="y").summary()
    with pytest.raises(ConvergenceError, match="Use intervals='wald'"):
        refclf.fit(PLAIN, FIRTH, target="y", intervals="profile")


def test_progress_is_shown_and_only_a_final_fit_has_profiles():
    assert {"profile 3/4", "test 2/3"} <= progress_of(lambda: of_terms(PLAIN, FIRTH))
    others = progress_of(lambda: refclf.fit(PLAIN, PositiveUnlabeled(firth=True, folds=2), target="y"))
    assert others and not [part for part in others if "profile" in part]


@pytest.mark.parametrize(("key", "value"), [("df", -1), ("p_value", 1.5), ("statistic", -1.0), ("low", 1e9)])
def test_a_saved_model_keeps_its_figures_and_refuses_impossible_ones(tmp_path, key, value):
    path, table = (
        tmp_path / "model.json",
        PLAIN | {"rare": [int(i < 9 and y) for i, y in enumerate(PLAIN["y"])]},
    )
    model = refclf.fit(table, target="y", intervals="profile", tests=True)
    model.save(path)
    assert refclf.load(path).summary() == model.summary()
    document = json.loads(path.read_text("utf-8"))
    (document["fit"]["details"]["profiles"][0] if key == "low" else document["tests"])[1][key] = value
    path.write_text(json.dumps(document), "utf-8")
    with pytest.raises(InputError):
        refclf.load(path)


def test_firths_history_ends_at_its_objective_in_the_units_of_the_data():
    """With a half added to each cell the chances are 1/4 and 3/4, and det I is (30 × 3/16)²."""
    fitted = LogisticRegression(firth=True).fit([[0], [30]], [0, 1])
    cost = -2 * math.log(3 / 4) - math.log(30 * 3 / 16)
    assert (fitted.history_[-1].objective, fitted.objective_) == approx((cost, cost))
