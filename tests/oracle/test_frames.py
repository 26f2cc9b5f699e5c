"""pandas' and polars' frames, with the types that they declare."""

import math

import pytest
from pytest import approx

import refclf

REASON = "the oracles are in tests/requirements/oracle.txt"
pd, pl = (pytest.importorskip(name, reason=REASON) for name in ("pandas", "polars"))

# The odds of a case are 1/3 at grade 3, 1 at grade 1 and 3 at grade 2.
GRADES = [3] * 4 + [1] * 4 + [2] * 4 + [None]
STATUS = ["case" if mark == "+" else "control" for mark in "+---++--+++-+"]


def estimates(model):
    return {row.term: row.estimate for row in model.coefficients()}


@pytest.mark.parametrize(
    "frame",
    [
        pd.DataFrame(
            {"g": pd.Categorical(GRADES, [3, 1, 2, 9]), "y": pd.Categorical(STATUS, ["control", "case"])}
        ),
        pl.DataFrame(
            {"g": [g and str(g) for g in GRADES], "y": STATUS},
            {"g": pl.Enum(["3", "1", "2", "9"]), "y": pl.Enum(["control", "case"])},
        ),
    ],
    ids=["pandas", "polars"],
)
def test_declared_levels_keep_their_order(frame):
    model = refclf.fit(frame, target="y")
    assert estimates(model) == approx({"intercept": -math.log(3), "g=1": math.log(3), "g=2": math.log(9)})
    assert [p and p[1] for p in model.predict(frame).values[::4]] == [
        *map(approx, [1 / 4, 1 / 2, 3 / 4]),
        None,
    ]


def test_a_polars_categorical_of_digits_is_not_numbers():
    frame = pl.DataFrame(
        {"g": [g and str(g) for g in GRADES], "y": STATUS}, {"g": pl.Categorical, "y": pl.String}
    )
    assert list(estimates(refclf.fit(frame, target="y"))) == ["intercept", "g=2", "g=3"]


def test_a_row_of_a_frame_is_a_record():
    frame = pd.DataFrame({"g": GRADES, "y": STATUS})
    model = refclf.fit(frame, target="y", categorical="g", positive="case")
    for record in (frame.iloc[0], pl.DataFrame({"g": GRADES}).row(0, named=True)):
        assert model.predict(record).values == [approx([3 / 4, 1 / 4])]
