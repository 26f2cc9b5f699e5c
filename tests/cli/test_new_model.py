"""The steps of "Adding a model" in docs/manual/architecture.md, followed for least squares."""

import csv
from pathlib import Path

from pytest import approx

from refclf.estimators import catalogue
from refclf.estimators.base import Classifier
from refclf.estimators.fitted import Evidence, linear_rule
from refclf.learn.least_squares import least_squares_classifier


class LeastSquares(Classifier):
    def _solve(self, sample):
        plane = least_squares_classifier(sample.rows, sample.labels)
        self.rule_ = linear_rule([[plane.bias, *plane.weights]])
        self.evidence_ = Evidence("the normal equations", None, True, "", None, 1)


def test_one_method_and_one_entry_give_a_command_a_model_file_and_a_report(refclf, monkeypatch):
    for table in (catalogue.MODELS, catalogue.KINDS):
        monkeypatch.setitem(table, "squares", LeastSquares)
    Path("rows.csv").write_text("x,y\n0,a\n1,a\n2,b\n3,b\n")

    assert refclf("fit rows.csv --target y --model squares -o model.json --report page.html").status == 0
    assert "<svg" in Path("page.html").read_text(encoding="utf-8")

    predictions = list(csv.DictReader(refclf("predict model.json rows.csv").out.splitlines()))
    assert [row["prediction"] for row in predictions] == ["a", "a", "b", "b"]
    # The line through the labels 0, 0, 1, 1 is ½ + 0.4 (x − 1.5).
    assert [float(row["score"]) for row in predictions] == approx([-0.6, -0.2, 0.2, 0.6])
