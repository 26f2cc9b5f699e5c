"""A threshold is saved and used everywhere, and the table of thresholds tells the truth."""

import json

import pytest
from pytest import approx

import refclf
from refclf import SVM, InputError, LogisticRegression, PositiveUnlabeled
from refclf.cli.main import main
from refclf.report.figures import figures_of

# The fitted probability of each group is its share of positives: 0.01, 0.05 and 0.3.
RARE = {"group": list("aabbcc"), "y": ["no", "yes"] * 3, "n": [990, 10, 190, 10, 70, 30]}
GROUPS = {"group": list("abc")}


def rare(**options):
    return refclf.fit(RARE, target="y", weights="n", **options)


def test_a_threshold_is_saved_and_used_until_it_is_overridden(tmp_path):
    fitted = rare(threshold=0.04)
    fitted.save(tmp_path / "model.json")
    for model in (fitted, refclf.load(tmp_path / "model.json")):
        assert model.predict(GROUPS).labels == ["no", "yes", "yes"]
        assert model.estimator.predict([[0, 0], [1, 0], [0, 1]]) == ["no", "yes", "yes"]
        assert model.predict(GROUPS, threshold=0.5).labels == ["no"] * 3
        assert model.account.train_accuracy == model.evaluate(RARE, weights="n").accuracy == 1030 / 1300
        assert model.to_dict()["threshold"] == 0.04 and "above 0.04" in model.summary()


def test_the_table_has_useful_rows_when_positives_are_rare():
    result = rare().evaluate(RARE, weights="n").to_dict()
    rows = [
        [row[key] for key in ("in_use", "caught", "missed", "false_alarms")] for row in result["thresholds"]
    ]
    assert rows == [[True, 0, 50, 0], [False, 30, 20, 70], [False, 40, 10, 260], [False, 50, 0, 1250]]
    assert result["average_precision"] == approx(0.6 * 30 / 100 + 0.2 * 40 / 300 + 0.2 * 50 / 1300)
    assert result["brier"] == approx((1000 * 0.01 * 0.99 + 200 * 0.05 * 0.95 + 100 * 0.3 * 0.7) / 1300)


@pytest.mark.parametrize(
    "estimator", [LogisticRegression(l2=1), PositiveUnlabeled(l2=1), SVM(calibrate=True)]
)
def test_each_row_of_the_table_is_what_its_threshold_gives(estimator):
    model = refclf.fit("sample:exams", estimator, target="admitted", threshold=0.35)
    table = model.evaluate("sample:exams").thresholds
    assert [row.threshold for row in table if row.in_use] == [0.35] and len(table) > 3
    for row in table:
        result = model.evaluate("sample:exams", threshold=row.threshold)
        assert [result.confusion[0][1], *result.confusion[1]] == [row.false_alarms, row.missed, row.caught]
        above = [p > row.threshold for _, p in model.predict_proba("sample:exams")]
        assert sum(above) == row.caught + row.false_alarms


@pytest.mark.parametrize(("threshold", "column"), [(0, 1), (1, 0)])
def test_the_holdout_and_the_figures_use_it_even_at_the_ends(threshold, column):
    model = refclf.fit("sample:exams", target="admitted", holdout=0.3, threshold=threshold)
    assert sum(row[column] for row in model.holdout.confusion) == 30
    assert f"{model.holdout.accuracy:.1%} are predicted correctly" in figures_of(model)["confusion"].svg
    assert "boundary" not in figures_of(model)["regions"].svg


def test_scores_without_probabilities_have_only_an_average_precision():
    table = {"x": [1, 2, 3, 4, 5, 6], "y": [0, 0, 1, 0, 1, 1]}
    result = refclf.fit(table, SVM(), target="y").evaluate(table)
    assert (result.average_precision, result.brier, result.thresholds) == (approx(2.75 / 3), None, None)


@pytest.mark.parametrize(
    ("data", "estimator", "threshold", "message"),
    [
        ("absent.csv", None, 1.5, "from 0 to 1"),
        ("absent.csv", SVM(), 0.3, "calibrate=True"),
        ("sample:penguins", None, 0.3, "two classes"),
    ],
)
def test_a_threshold_that_cannot_be_used_is_refused(data, estimator, threshold, message):
    with pytest.raises(InputError, match=message):
        refclf.fit(data, estimator, target="species", threshold=threshold)


@pytest.mark.parametrize(("estimator", "threshold"), [(None, 2), (None, "low"), (SVM(), 0.3)])
def test_a_model_file_with_a_bad_threshold_is_refused(tmp_path, estimator, threshold):
    path = tmp_path / "model.json"
    rare(estimator=estimator).save(path)
    path.write_text(json.dumps({**json.loads(path.read_text()), "threshold": threshold}))
    with pytest.raises(InputError, match="threshold"):
        refclf.load(path)


def test_both_commands_write_a_page_with_the_scores_the_table_and_the_curve(tmp_path):
    model, first, second = (tmp_path / name for name in ("model.json", "fit.html", "evaluate.html"))
    main(["fit", "sample:exams", "--target=admitted", "--threshold=0.3", f"-o{model}", f"--report={first}"])
    main(["evaluate", str(model), "sample:exams", "--threshold=0.6", f"--report={second}"])
    for page, threshold in ((first, 0.3), (second, 0.6)):
        wanted = ["Brier score", "Average precision", f"{threshold} (in use)", "Precision and recall on 100"]
        assert all(text in page.read_text(encoding="utf-8") for text in wanted)
    assert main(["evaluate", str(model), "sample:exams", f"--report={model}"]) == 2
