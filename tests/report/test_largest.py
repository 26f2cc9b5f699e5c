"""A wide or many-class summary fits a screen, and ranks its terms whatever their units."""

import random
import re

import pytest

import refclf
from refclf import LogisticRegression, Perceptron
from refclf.cli.main import main

SCREEN = 50


def generated(width, rows=300, unit=1.0):
    """Noise, but for `up`, which favours spam and is in the given unit, and `down`, which favours ham."""
    rng = random.Random(0)
    table = {f"noise{j}": [rng.gauss(0, 1) for _ in range(rows)] for j in range(width - 2)}
    up, down = ([rng.gauss(0, 1) for _ in range(rows)] for _ in range(2))
    labels = ["spam" if u - d + rng.gauss(0, 1.5) > 0 else "ham" for u, d in zip(up, down)]
    return {**table, "up": [unit * u for u in up], "down": down, "y": labels}


def many_classes(count, width):
    """Class k is high in the column k mod width."""
    rng, labels = random.Random(0), list(range(count)) * 5
    table = {f"x{j}": [rng.gauss(4 * (k % width == j), 1) for k in labels] for j in range(width)}
    return {**table, "y": [f"class {k:02}" for k in labels]}


def test_the_result_comes_first_and_then_the_strongest_terms_for_each_class():
    model = refclf.fit(generated(40, unit=1e6), LogisticRegression(l2=1), target="y", holdout=0.2)
    text = model.summary()
    assert len(text.splitlines()) <= SCREEN
    assert text.index("Held out") < text.index("Converged") < text.index("times the term's spread")
    rows = re.search(r"towards spam +estimate +towards ham +estimate\n(.*?)\n\n", text, re.S)[1].splitlines()
    assert rows[0].split()[::2] == ["up", "down"]
    shown = sum(len(row.split()) // 2 for row in rows)
    assert f"and {40 - shown} other terms. summary(all_terms=True)" in " ".join(text.split())
    assert len(re.findall(r"^noise\d+ ", model.summary(all_terms=True), re.M)) == 38


def test_an_estimator_ranks_its_unscaled_columns_by_their_spread():
    *columns, y = generated(40, unit=100).values()
    estimator = LogisticRegression(l2=1).fit(list(zip(*columns)), y)
    assert re.search(r"estimate\nx39 +\S+ +x40 ", estimator.summary())
    assert len(re.findall(r"^x\d+ ", estimator.summary(all_terms=True), re.M)) == 40


def test_terms_with_errors_are_ranked_by_z_and_those_with_no_estimate_are_counted():
    table = generated(40, unit=1e6)
    table["rare"] = [int(i < 20 and y == "spam") for i, y in enumerate(table["y"])]
    with pytest.warns(refclf.SeparationWarning):
        text = refclf.fit(table, target="y").summary()
    assert "by |z|" in text and "among them 1 term with no finite estimate" in " ".join(text.split())
    assert re.findall(r"^(\w+) +spam ", text, re.M)[0] == "up"
    assert re.findall(r"^(\w+) +ham ", text, re.M)[0] == "down"


def test_an_inference_table_of_thirty_terms_stays_whole():
    model = refclf.fit(generated(30), target="y")
    assert model.summary() == model.summary(all_terms=True)


def test_each_of_many_classes_has_a_line_with_its_strongest_terms():
    text = refclf.fit(many_classes(10, 10), LogisticRegression(l2=1), target="y").summary()
    assert re.findall(r"^class 0(\d)  x(\d) \+", text, re.M) == [(k, k) for k in "0123456789"]


@pytest.mark.parametrize(
    ("count", "estimator"),
    [
        (50, Perceptron(epochs=2)),
        (10, Perceptron(epochs=2, multiclass="ovo")),
        (30, Perceptron(epochs=1, kernel="rbf")),
    ],
)
def test_many_classes_or_pairs_fit_a_screen_with_their_held_out_scores(count, estimator):
    constants = {f"a column that never changes, number {j}": [1] * (5 * count) for j in range(40)}
    text = refclf.fit(many_classes(count, 4) | constants, estimator, target="y", holdout=0.2).summary()
    assert len(text.splitlines()) <= SCREEN and max(map(len, text.splitlines())) <= 100
    assert "lowest recall" in text and "all_terms=True" in text


def test_the_option_and_the_page_reach_every_term(tmp_path, capsys):
    table, data, page = generated(60, rows=40), tmp_path / "wide.csv", tmp_path / "wide.html"
    data.write_text("\n".join(",".join(map(str, row)) for row in [table, *zip(*table.values())]))
    main(["fit", str(data), "--target", "y", "--l2", "1", "--all-terms", "--report", str(page)])
    assert len(re.findall(r"^noise\d+ ", capsys.readouterr().out, re.M)) == 58
    brief, whole = page.read_text(encoding="utf-8").split("<details>")
    assert "Accuracy" in brief and brief.count(">noise") <= 30
    assert whole.count('"row">noise') == 58


def test_a_saved_model_ranks_its_unscaled_terms_as_the_fitted_one_did(tmp_path):
    model = refclf.fit(generated(40, unit=100), LogisticRegression(l2=1), target="y", scale="none")
    model.save(tmp_path / "model.json")
    assert re.search(r"estimate\nup ", model.summary())
    assert refclf.load(tmp_path / "model.json").summary() == model.summary()
