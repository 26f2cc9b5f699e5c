"""How intervals, tests and effects are shown, and the file of coefficients."""

import csv
import math
import re
from pathlib import Path

import pytest
from pytest import approx

from refclf import SVM, InputError, fit, load

PENGUINS = "fit sample:penguins --target sex --features species,bill_depth_mm"
SEPARATED = "x,z,y\n" + "0,1,no\n0,2,yes\n0,3,no\n0,1,yes\n1,2,yes\n" * 4


def read(path="table.csv"):
    with open(path, encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize(
    ("options", "kind", "words"),
    [
        ("", "wald", "Wald intervals and p-values"),
        ("--intervals profile", "profile", "profile-likelihood intervals and likelihood-ratio p-values"),
        (
            "--firth",
            "penalised profile",
            "penalised profile-likelihood intervals and likelihood-ratio p-values",
        ),
        ("--firth --intervals wald", "wald", "Wald intervals and p-values"),
        ("--cluster year", "cluster-robust", "cluster-robust Wald intervals and p-values (3 clusters)"),
    ],
)
def test_every_form_of_the_table_says_which_intervals_it_has(refclf, as_json, options, kind, words):
    figures = as_json(PENGUINS, options, "-o model.json --coefficients table.csv")
    model, has_z = load("model.json"), "profile" not in kind
    header = model.summary().split(f"Coefficients, with {words}:\n")[1].splitlines()[0]
    assert ("z" in header.split()) == has_z and words in model._repr_html_()
    assert figures["intervals"] == kind and figures["clusters"] == (3 if "cluster" in kind else None)
    assert {(row["intervals"], bool(row["z"])) for row in read()} == {(kind, has_z)}
    assert ("With only 3 clusters" in model.summary()) == ("cluster" in kind)
    assert all(row["z"] == approx(row["estimate"] / row["std_error"]) for row in figures["coefficients"])
    assert figures["tests"] is None and figures["effects"] is None


@pytest.mark.parametrize("data", [SEPARATED, "x,y\n" + "1,no\n2,no\n4,yes\n" * 2], ids=["quasi", "complete"])
def test_a_separated_term_gets_the_one_sided_interval_that_its_caution_promises(refclf, data):
    Path("data.csv").write_text(data)
    assert "--intervals profile" in " ".join(refclf("fit data.csv --target y").out.split())
    text = refclf("fit data.csv --target y --intervals profile --coefficients table.csv").out
    assert re.search(r"^x +\+inf .* [\d.]+ to inf ", text, re.M) and "--intervals" not in text
    row = read()[1]
    assert row["estimate"] == row["odds_ratio"] == row["high"] == "" and "+inf" in row["note"]
    assert math.isfinite(float(row["low"])) and float(row["predicts_with"]) > 0


def test_tests_and_effects_are_shown_wherever_they_were_asked_for(refclf, as_json, monkeypatch):
    figures = as_json(PENGUINS, "--tests --effects -o model.json --report page.html")
    assert [list(row) for row in figures["tests"]] == [["term", "statistic", "df", "p_value"]] * 2
    assert [list(row) for row in figures["effects"]] == [["term", "estimate", "std_error", "low", "high"]] * 3
    model = load("model.json")
    assert [(test.term, test.df) for test in model.tests()] == [("species", 2), ("bill_depth_mm", 1)]
    assert [effect.estimate for effect in model.effects()] == [row["estimate"] for row in figures["effects"]]
    forms = [model.summary(), model._repr_html_(), Path("page.html").read_text("utf-8")]
    monkeypatch.setattr("refclf.report.largest.LONGEST_WHOLE_TABLE", 1)
    assert "Not listed" in model.summary()
    for text in [*forms, model.summary()]:
        assert (
            "Likelihood-ratio tests" in text
            and "change in the probability of the positive class (male)" in text
        )


def test_past_two_classes_each_effect_and_coefficient_has_its_class(as_json):
    options = "--target species --features bill_depth_mm --effects --coefficients table.csv"
    figures = as_json("fit sample:penguins", options)
    assert sorted(row["class"] for row in figures["effects"]) == ["Adelie", "Chinstrap", "Gentoo"]
    assert [row["class"] for row in read()] == ["Chinstrap"] * 2 + ["Gentoo"] * 2


def test_a_model_that_was_not_asked_says_how_to_ask():
    model = fit("sample:exams", target="admitted")
    for name in "tests", "effects":
        with pytest.raises(InputError, match=f"{name}=True"):
            getattr(model, name)()


def test_the_file_keeps_every_digit_and_keeps_names_as_text(tmp_path):
    table = {"=1+1, or so": [0, 0, 1, 1], "y": [0, 1, 0, 1], "n": [10, 30, 30, 10]}
    written = fit(table, target="y", weights="n").coefficients(tmp_path / "table.csv")
    _, row = read(tmp_path / "table.csv")
    assert row["term"] == "'=1+1, or so" and float(row["estimate"]) == written[1].estimate < 0
    assert float(row["odds_ratio"]) == pytest.approx(1 / 9)
    fit(table, SVM(), target="y", weights="n").coefficients(tmp_path / "table.csv")
    assert [name for name, cell in read(tmp_path / "table.csv")[1].items() if cell] == ["term", "estimate"]


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("--coefficients data.csv", "also an input"),
        ("--coefficients out -o ./out", "the same file"),
        ("--coefficients out --report out", "the same file"),
        ("--coefficients nowhere/out", "folder does not exist"),
        ("--coefficients out --model svm --kernel rbf", "no coefficients"),
    ],
)
def test_the_file_is_checked_before_the_data_is_read(refclf, options, reason):
    Path("data.csv").write_text(SEPARATED)
    status, _, error = refclf("fit data.csv --target absent", options)
    assert status == 2 and reason in error and not Path("out").exists()
    assert Path("data.csv").read_text() == SEPARATED


def test_the_tests_say_why_a_main_effect_has_none():
    for formula, is_kept in ("admitted ~ exam1*exam2", True), ("admitted ~ exam1 + I(exam1^2)", False):
        assert ("no test of its own" in fit("sample:exams", formula=formula, tests=True).summary()) == is_kept


@pytest.mark.parametrize(
    ("xs", "labels"), [("112233", "aabbbb"), ("112233", "abbbbb")], ids=["complete", "quasi"]
)
def test_separated_clusters_are_not_advised_to_use_what_clusters_rule_out(refclf, xs, labels):
    rows = [f"{x},{g},{y}\n" for x, g, y in zip(xs, "pqrpqr", labels)]
    Path("data.csv").write_text("x,g,y\n" + "".join(rows) * 2)
    text = refclf("fit data.csv --target y --cluster g").out
    assert "separation" in text and "--firth" not in text and "--intervals" not in text


@pytest.mark.parametrize(
    "twice", ["--formula sex~year --formula sex~island", "--target sex --cluster year --cluster island"]
)
def test_an_option_that_is_given_twice_does_not_lose_one_value(refclf, twice):
    status, _, error = refclf(f"compare sample:penguins {twice}")
    assert status == 2 and twice.split()[-2] in error
