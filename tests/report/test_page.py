import math
import re
from itertools import combinations
from xml.etree import ElementTree

import pytest

import refclf
from refclf import (
    SVM,
    InputError,
    LogisticRegression,
    LPSeparator,
    OneVsOne,
    OneVsRest,
    Perceptron,
    PositiveUnlabeled,
)
from refclf.fitted.performance import Entry
from refclf.report.figures import figures_of, scorecard
from refclf.report.page import comparison_page, model_page
from refclf.report.summary import describe_model
from refclf.text import Grid
from tests.report.reading import Picture, pairs

ROWS = range(60)
TABLE = {
    "u": [1000 + 10 * (7 * i % 30) for i in ROWS],
    "v": [(11 * i % 17) / 100 for i in ROWS],
    "w": [i % 7 for i in ROWS],
    "kind": ["pq"[i % 4 == 0] for i in ROWS],
    "two": ["high" if 7 * i % 30 + 3 * (i % 7) > 23 else "low" for i in ROWS],
    "split": ["high" if 7 * i % 30 >= 15 else "low" for i in ROWS],
    "three": [["red", "green", "blue"][(7 * i % 30 + 3 * (i % 7)) // 16] for i in ROWS],
}


def fitted(estimator=None, features=("u", "v"), target="two", **options):
    return refclf.fit(TABLE, estimator, target=target, features=list(features), **options)


def parsed(page):
    return ElementTree.fromstring(re.sub(' xmlns="[^"]*"', "", page))


@pytest.mark.parametrize(
    ("estimator", "options", "names"),
    [
        (None, {}, "regions coefficients confusion roc precision-recall calibration learning"),
        (None, {"features": ["u"]}, "curve coefficients confusion roc precision-recall calibration learning"),
        (
            None,
            {"features": ["u", "kind"]},
            "coefficients scores confusion roc precision-recall calibration learning",
        ),
        (None, {"degree": 2}, "regions confusion roc precision-recall calibration learning"),
        (
            None,
            {"target": "split"},
            "regions coefficients confusion roc precision-recall calibration learning",
        ),
        (
            None,
            {"target": "three"},
            "regions coefficients confusion roc precision-recall calibration learning",
        ),
        (
            None,
            {"target": "three", "features": ["u"]},
            "curve coefficients confusion roc precision-recall calibration learning",
        ),
        (
            LogisticRegression(firth=True),
            {},
            "regions coefficients confusion roc precision-recall calibration learning",
        ),
        (LogisticRegression(kernel="rbf"), {}, "regions confusion roc precision-recall calibration learning"),
        (Perceptron(epochs=5), {}, "regions coefficients confusion roc precision-recall learning animation"),
        (Perceptron(epochs=5, kernel="poly"), {}, "regions confusion roc precision-recall learning"),
        (Perceptron(epochs=5), {"degree": 2}, "regions confusion roc precision-recall learning"),
        (LPSeparator(), {"features": "uvw"}, "coefficients scores confusion roc precision-recall learning"),
        (SVM(), {"features": ["u"], "target": "three"}, "curve confusion roc precision-recall learning"),
        (
            SVM(kernel="rbf"),
            {"target": "three", "features": "uvw"},
            "scores confusion roc precision-recall learning",
        ),
        (PositiveUnlabeled(), {"positive": "low"}, "regions coefficients scores learning"),
        (
            OneVsRest(LogisticRegression()),
            {"target": "three"},
            "regions coefficients confusion roc precision-recall calibration learning",
        ),
        (
            SVM(calibrate=True, folds=2),
            {},
            "regions coefficients confusion roc precision-recall calibration learning",
        ),
        (OneVsOne(SVM()), {}, "regions coefficients confusion roc precision-recall learning"),
    ],
)
def test_each_model_gets_the_figures_that_suit_it(estimator, options, names):
    model = fitted(estimator, **options)
    assert list(figures_of(model)) == names.split()
    captions = [caption.text for caption in parsed(model_page(model)).iter("figcaption")]
    assert len(captions) == len(names.split())
    assert all("training row" in caption for caption in captions)


def test_regions_are_in_the_user_s_units_and_ring_the_right_rows():
    table = {"age": [20, 30, 50, 70], "pay": [3000, 1000, 1000, 2000], "y": ["no", "no", "yes", "yes"]}
    picture = Picture(figures_of(refclf.fit(table, SVM(C=math.inf), target="y"))["regions"])
    assert [x for line in picture.lines() for x, _ in line] == pytest.approx([40, 40], abs=0.05)
    assert picture.markers() == [pytest.approx(row, rel=0.002) for row in [(30, 1000), (50, 1000)]]
    assert {"age", "pay", "y=no", "y=yes"} <= set(picture.texts)


def test_polynomial_features_give_a_curved_boundary():
    points = [
        (r * math.cos(k * math.pi / 8), r * math.sin(k * math.pi / 8), r) for r in (1, 7) for k in range(16)
    ]
    table = {name: list(column) for name, column in zip("abr", zip(*points))}
    model = refclf.fit(table, SVM(C=math.inf), target="r", degree=2, scale="none")
    (ring,) = Picture(figures_of(model)["regions"]).lines()
    assert all(
        math.hypot(*point) == pytest.approx(5, abs=0.02) for point in ring
    )  # 5² is midway from 1² to 7²


def test_the_animation_ends_on_the_model_s_own_boundary():
    drawn = figures_of(fitted(Perceptron(epochs=5)))
    animation = Picture(drawn["animation"])
    model_line = {row.term: row.estimate for row in fitted(Perceptron(epochs=5)).coefficients()}
    (ends,) = animation.lines(within=animation.root.find("g[@class='still']"))
    for u, v in ends:
        assert u == pytest.approx(-(model_line["intercept"] + model_line["v"] * v) / model_line["u"], abs=1)


@pytest.mark.parametrize("unit", [1, 1e6])
def test_coefficients_are_per_standard_deviation_whatever_the_unit(unit):
    # The odds go from 1:3 to 3:1 across two standard deviations of x, and z has no effect.
    table = {"x": [0] * 4 + [unit] * 4, "z": [0, 0, 5, 5] * 2, "y": [0, 1] * 4, "n": [3, 1, 3, 1, 1, 3, 1, 3]}
    model = refclf.fit(table, LogisticRegression(l2=1e-9), target="y", weights="n")
    picture = Picture(figures_of(model)["coefficients"])
    found = [picture.value("x", x) for x, _ in picture.marker_pixels(0)]
    assert found == pytest.approx([math.log(3), 0], abs=0.005)


def test_performance_is_drawn_on_the_held_out_rows_and_says_so():
    model = fitted(features="uvw", holdout=0.25)
    confusion = Picture(figures_of(model)["confusion"])
    counts = [int(text) for text, _, _ in confusion.words() if text.isdigit()]
    assert counts == [count for row in model.holdout.confusion for count in row]
    assert f"Predictions for {sum(counts)} held-out rows" in confusion.texts
    captions = [caption.text for caption in parsed(model_page(model)).iter("figcaption")]
    assert ["held-out" in caption for caption in captions] == [False, *[True] * 5, False]


def test_a_costly_model_is_scored_on_a_sample_and_says_so(monkeypatch):
    monkeypatch.setattr(scorecard, "_WORK", 1)
    monkeypatch.setattr(scorecard, "_FEWEST_SCORED", 24)
    assert figures_of(fitted())["roc"].title == "ROC curve of 24 of 60 training rows"


def test_the_summary_s_tables_are_html_tables():
    model = fitted(holdout=0.25)
    tables = [
        [[cell.text or "" for cell in row] for row in t.iter("tr")]
        for t in parsed(model_page(model)).iter("table")
    ]
    assert tables == [block.rows for block in describe_model(model) if isinstance(block, Grid)]


def test_names_stay_text_and_the_page_asks_for_nothing():
    name, label = '<img src="a.png">&', "</svg><b>\x07"
    table = {name: TABLE["u"], "v": TABLE["v"], "<y>": [label if y == "low" else y for y in TABLE["two"]]}
    comparison = refclf.compare(table, {name: SVM()}, target="<y>", folds=2)
    for page in model_page(refclf.fit(table, target="<y>")), comparison_page(comparison):
        root = parsed(page)
        assert not {node.tag for node in root.iter()} & {"img", "b", "y", "script"}
        assert name in [cell.text for cell in root.iter("th")]
        assert any(r"</svg><b>\x07" in fact.text for fact in root.iter("dd"))
        links = {value for node in root.iter() for key, value in node.items() if key in ("href", "src")}
        assert links <= {"data:,", *(f"#{heading.get('id')}" for heading in root.iter("h2"))}
        assert "url(" not in page and "@import" not in page


def test_a_loaded_model_has_a_summary_but_no_figures(tmp_path):
    fitted().save(tmp_path / "model.json")
    loaded = refclf.load(tmp_path / "model.json")
    root = parsed(model_page(loaded))
    assert root.find(".//table") is not None and root.find(".//figure") is None
    with pytest.raises(InputError, match="training rows"):
        figures_of(loaded)


def test_a_comparison_shows_each_model_that_has_a_result():
    estimators = {"hard": SVM(C=math.inf), "logistic": LogisticRegression()}
    comparison = refclf.compare(TABLE, estimators, target="two", features=["v"], folds=3)
    picture = Picture(scorecard.comparison_exhibits(comparison)["accuracy"].figure)
    assert [label for label, _ in picture.ticks("y")] == ["logistic"]
    means = [100 * entry.accuracy for entry in comparison.models[1:] if not entry.error]
    assert [picture.value("x", x) for x, _ in picture.marker_pixels(0)] == pytest.approx(means, abs=0.05)
    assert "hard has no result" in comparison_page(comparison)


def test_calibrated_scores_are_drawn_as_log_odds_and_the_margin_is_named_as_the_svms():
    table = {"u": [0, 1, 2, 3] * 5, "v": [0, 2, 1, 3, 1] * 4, "w": [1, 2, 4, 8, 9] * 4, "y": [0, 0, 1, 1] * 5}
    plane, space = (refclf.fit(table, SVM(calibrate=True), target="y", ignore=names) for names in (["w"], []))
    assert "where the margin lies" in model_page(plane)
    assert "log odds of y=1" in figures_of(space)["scores"].svg


def facts_of(page):
    """Each labelled statement of a page, with those that continue it."""
    found, root = {}, parsed(page)
    for term, fact in zip(root.iter("dt"), root.iter("dd")):
        found.setdefault(term.text or list(found)[-1], []).append("".join(fact.itertext()))
    return {label: "; ".join(texts) for label, texts in found.items()}


def test_every_kind_of_page_names_the_columns_used_and_left_out(tmp_path):
    table = {**TABLE, "same": [1] * 60, "n": [1, 2] * 30}
    options = {"target": "two", "ignore": ["split", "three"], "weights": "n"}
    model = refclf.fit(table, SVM(kernel="rbf"), **options)
    model.save(tmp_path / "model.json")
    refclf.load(tmp_path / "model.json").evaluate(table, report=tmp_path / "scores.html")
    comparison = refclf.compare(table, {"svm": SVM()}, folds=2, **options)
    for page in model_page(model), comparison_page(comparison), (tmp_path / "scores.html").read_text("utf-8"):
        facts = facts_of(page)
        assert facts["Columns"] == "4 used: u, v, w, kind"
        assert facts["Left out"] == "same (constant); 2 by ignore=: split, three"
        assert facts["Weights"] == "from n"
    facts = facts_of(model_page(refclf.fit(TABLE, formula="two ~ log(u) + v")))
    assert facts["Formula"] == "two ~ log(u) + v"
    assert facts["Left out"] == "4 not in the formula: w, kind, split, three"


def test_the_columns_that_the_lasso_dropped_are_named():
    facts = facts_of(model_page(fitted(LogisticRegression(l1=8), "uvw", "split")))
    assert facts["Columns"] == "1 used: u" and "2 set to 0 by l1=: v, w" in facts["Left out"]


def test_a_long_list_of_columns_is_whole_but_folded_away():
    others = {f"column {j}": TABLE["v"] for j in range(500)}
    root = parsed(model_page(refclf.fit(TABLE | others, target="two", features=["v"])))
    [fact] = [fact for fact in root.iter("dd") if "column 499" in "".join(fact.itertext())]
    assert fact.text.startswith("505 not in features=: u, w") and len(fact.text) < 400


def test_the_result_comes_before_any_table():
    page = model_page(fitted(target="three"))
    assert max(page.index("majority baseline"), page.index("of each class against blue")) < page.index(
        "<table"
    )


def comparison_picture(baseline, folds):
    entries = [
        Entry("majority", baseline, 0.001),
        Entry("model", sum(folds) / 5, 0.006, None, None, 0.0, folds),
    ]
    comparison = refclf.compare(TABLE, {}, target="two", features=["v"])._replace(models=entries)
    return Picture(scorecard.comparison_exhibits(comparison)["accuracy"].figure)


def test_a_far_baseline_does_not_squeeze_a_comparison_and_tied_folds_stand_apart():
    picture = comparison_picture(0.44, [1, 1, 1, 1, 0.97])
    assert float(picture.ticks("x")[0][0]) > 96 and "44.0%, is off the axis" in " ".join(picture.texts)
    assert min(math.dist(*pair) for pair in combinations(picture.marker_pixels(), 2)) >= 4.9
    assert "majority baseline, 96.0%" in comparison_picture(0.96, [1, 1, 1, 1, 0.97]).texts


def odds_ratios(model):
    """The picture, and the odds ratio at a pixel."""
    picture = Picture(figures_of(model)["coefficients"])
    (a, start), *_, (b, end) = [(float(label), at) for label, at in picture.ticks("x")]
    return picture, lambda x: a * (b / a) ** ((x - start) / (end - start))


@pytest.mark.parametrize(("unit", "name"), [(1, "x"), (1000, "x, per 100")])
def test_an_odds_ratio_is_drawn_with_woolfs_interval_for_the_step_in_its_name(unit, name):
    table = {"x": [0, 0, unit, unit], "y": [0, 1, 0, 1], "n": [30, 10, 10, 30]}
    picture, ratio_at = odds_ratios(refclf.fit(table, target="y", weights="n"))
    power, reach = 1 if unit == 1 else 0.1, math.exp(1.96 * math.sqrt(2 / 30 + 2 / 10))
    bar = picture.root.find("path[@stroke-width='2']").get("d")[1:].split()
    drawn = [ratio_at(float(x)) for x in [picture.marker_pixels(0)[0][0], *bar[::2]]]
    assert drawn == pytest.approx([x**power for x in (9, 9 / reach, 9 * reach)], rel=0.005)
    assert name in picture.texts and "Bars are 95% Wald intervals." in picture.texts


@pytest.mark.parametrize("intervals", ["wald", "profile"])
def test_a_separated_term_has_an_arrow_and_no_marker(intervals):
    with pytest.warns(refclf.SeparationWarning):
        table = {"x": [0, 0, 1] * 9, "z": [0, 1, 0] * 8 + [1, 0, 0], "y": [0, 1, 1] * 9}
        model = refclf.fit(table, target="y", intervals=intervals)
    picture, _ = odds_ratios(model)
    assert "x (infinite)" in picture.texts and len(picture.marker_pixels(0)) == 1  # which is that of z
    assert {max(x for x, _ in pairs(head.get("d"))) for head in picture.root.findall("path[@fill-rule]")} == {
        picture.frames[0][1][0]
    }


def test_long_names_are_drawn_whole():
    names = [f"the answer to question {j} of the second survey" for j in (1, 2)]
    model = refclf.fit(
        {names[0]: TABLE["w"], names[1]: [i % 5 for i in ROWS], "y": TABLE["split"]}, target="y"
    )
    assert set(names) <= set(Picture(figures_of(model)["coefficients"]).texts)


def test_an_interaction_has_its_odds_ratio_and_a_word_on_how_to_read_it():
    model = refclf.fit(TABLE, formula="split ~ w*kind")
    assert "w:kind=q" in Picture(figures_of(model)["coefficients"]).texts
    assert "an interaction multiplies it" in model_page(model)


def test_an_interaction_is_drawn_for_the_step_of_its_main_effect():
    table = {
        "x": [500, 500, 530, 530] * 2,
        "f": list("aaaabbbb"),
        "y": [0, 1] * 4,
        "n": [3, 4, 5, 6, 7, 8, 9, 5],
    }
    picture = Picture(figures_of(refclf.fit(table, formula="y ~ x*f", weights="n"))["coefficients"])
    assert {"x, per 10", "f=b", "x:f=b, per 10"} <= set(picture.texts)


def test_figures_of_trials_count_the_files_rows_and_show_the_observed_shares():
    model = refclf.fit({"x": [1, 2, 3], "k": [1, 5, 6], "n": [10, 10, 8]}, target="k", trials="n")
    figures = figures_of(model)
    assert "ROC curve of 3 training rows" in Picture(figures["roc"]).texts
    curve = Picture(figures["curve"])
    above = sorted(point for point in map(curve.data, curve.marker_pixels()) if point[1] > 0)
    assert above == [pytest.approx(point, abs=0.02) for point in [(1, 0.1), (2, 0.5), (3, 0.75)]]


def test_trials_that_vary_more_than_binomials_get_a_note_whose_advice_works():
    table = {"row": list(range(40)), "x": [0, 0, 1, 1] * 10, "n": [20] * 40}

    def summary(successes, **options):
        return refclf.fit({**table, "k": successes * 20}, formula="k ~ x", trials="n", **options).summary()

    assert "far above its 38 degrees of freedom" in summary([2, 17])
    assert "far above" not in summary([8, 12]) + summary([2, 17], cluster="row")
