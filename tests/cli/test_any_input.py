"""Whatever the table and the options, a command gives a result or refclf's own error."""

import json
from pathlib import Path

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

NUMBERS = ["0", "1", "2", "-3.5", "7", "1e-150", "1e150", "1.7e308", "-1.7e308", "5e-324", ""]
CELLS = [st.sampled_from(NUMBERS), st.sampled_from(NUMBERS[:5]), st.sampled_from(["u", "v", "w", "NA"])]
MODELS = [
    "",
    "--firth",
    "--l2 0",
    "--l2 1e-9 --solver cg",
    "--l2 1e300",
    "--kernel poly --coef0 -1",
    "--multiclass ovo",
    "--model perceptron --epochs 3",
    "--model perceptron --epochs 3 --kernel rbf --variant averaged",
    "--model lp",
    "--model svm",
    "--model svm --C inf",
    "--model svm --kernel rbf --C 1e9",
    "--model pu",
]
OPTIONS = [
    "--missing fill",
    "--degree 2",
    "--scale none",
    "--scale range",
    "--holdout 0.3",
    "--weights b",
    "--class-weight balanced",
    "--categorical a",
    "--min-level 2",
    "--features a",
]


@st.composite
def tables(draw):
    row = st.tuples(draw(st.sampled_from(CELLS)), draw(st.sampled_from(CELLS[:2])))
    rows, classes = draw(st.lists(row, min_size=2, max_size=9)), draw(st.sampled_from(["pq", "pq", "pqr"]))
    return "a,b,y\n" + "".join(f"{a},{b},{classes[i % len(classes)]}\n" for i, (a, b) in enumerate(rows))


def check(outcome):
    assert outcome.status in (0, 1, 2)
    assert (outcome.status == 0) != ("refclf: " in outcome.err)
    assert "nan" not in outcome.out.replace(",", " ").split()
    return outcome.status == 0


@settings(max_examples=150, suppress_health_check=list(HealthCheck))
@given(tables(), tables(), st.sampled_from(MODELS), st.lists(st.sampled_from(OPTIONS), max_size=3))
def test_fit_then_predict_and_evaluate(refclf, training, new, model, options):
    Path("training.csv").write_text(training, encoding="utf-8")
    Path("new.csv").write_text(new, encoding="utf-8")
    if check(refclf("fit training.csv --target y -o m.json --report r.html", model, *options)):
        assert json.loads(refclf("fit training.csv --target y --json", model, *options).out)["rows_used"] >= 2
        assert check(refclf("predict m.json training.csv"))
        for command in (
            "predict m.json new.csv",
            "evaluate m.json new.csv",
            "evaluate m.json new.csv --json",
        ):
            check(refclf(command))


@settings(max_examples=10, suppress_health_check=list(HealthCheck))
@given(tables())
def test_compare(refclf, table):
    Path("table.csv").write_text(table, encoding="utf-8")
    check(refclf("compare table.csv --target y --folds 2 --report r.html"))
