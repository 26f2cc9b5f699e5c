import pytest
from pytest import approx

import refclf
from refclf import LogisticRegression, OneVsOne, PositiveUnlabeled
from tests.estimators.every import clouds


@pytest.mark.parametrize(
    ("estimator", "classes", "rare"),
    [
        (LogisticRegression(), 2, 0),
        (LogisticRegression(), 2, 1),
        (LogisticRegression(firth=True), 2, 1),
        (LogisticRegression(), 3, 0),
        (OneVsOne(LogisticRegression()), 3, 0),
        (PositiveUnlabeled(), 2, 0),
    ],
)
def test_a_dependent_column_changes_nothing(tmp_path, estimator, classes, rare):
    points, y = clouds(classes, count=150)
    a, b = zip(*points)
    site = ["rare"] * rare + ["north", "south"] * 2 + ["north", "south", "south", "north", "north"] * 30
    plain = {"a": a, "b": b, "site": site[:150], "y": y}
    model = refclf.fit({"a": a, "twice": [2 * x for x in a], **plain}, estimator, target="y")
    model.save(tmp_path / "model.json")
    expected = refclf.fit(plain, estimator, target="y")
    assert list(model.account.left_out) == ["twice"]
    loaded = refclf.load(tmp_path / "model.json")
    for row, other in zip(loaded.coefficients(), expected.coefficients()):
        assert row.term == other.term
        assert (row.estimate, row.std_error or 0) == approx((other.estimate, other.std_error or 0), rel=1e-5)
    assert loaded.to_dict().get("separation") == expected.to_dict().get("separation")
    assert loaded.predict(plain).labels == expected.predict(plain).labels
