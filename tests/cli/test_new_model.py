"""The steps of "Adding a model" in docs/manual/architecture.md, followed for least squares."""

import csv
import sys
from pathlib import Path

import pytest
from pytest import approx

from refclf.estimators.catalogue import CLASSES, MODELS, Entry

SOURCE = """
from refclf.estimators.base import Classifier
from refclf.fitted.fit import Evidence, Fit, linear_rule
from refclf.numerics.columns import dense_rows
from refclf.learn.least_squares import least_squares_classifier


class LeastSquares(Classifier, model="squares"):
    def _solve(self, sample):
        plane = least_squares_classifier(dense_rows(sample.matrix), sample.labels)
        evidence = Evidence("the normal equations", None, True, "", None, 1)
        return Fit(linear_rule([[plane.bias, *plane.weights]]), evidence)
"""


@pytest.fixture
def squares(monkeypatch, tmp_path):
    (tmp_path / "squares.py").write_text(SOURCE)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setitem(MODELS, "squares", Entry("squares", "LeastSquares", CLASSES))
    yield
    del sys.modules["squares"]


def test_one_method_and_one_entry_give_a_command_a_model_file_and_a_report(refclf, squares):
    Path("rows.csv").write_text("x,y\n0,a\n1,a\n2,b\n3,b\n")
    fit = "fit rows.csv --target y --model squares --class-weight balanced -o model.json --report page.html"
    assert refclf(fit).status == 0
    assert "<svg" in Path("page.html").read_text(encoding="utf-8")

    predictions = list(csv.DictReader(refclf("predict model.json rows.csv").out.splitlines()))
    assert [row["prediction"] for row in predictions] == ["a", "a", "b", "b"]
    # The line through the labels 0, 0, 1, 1 is ½ + 0.4 (x − 1.5).
    assert [float(row["score"]) for row in predictions] == approx([-0.6, -0.2, 0.2, 0.6])
