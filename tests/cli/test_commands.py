"""The commands as a user meets them."""

import csv
import io
import math
import re
from pathlib import Path

import pytest
from pytest import approx

from refclf import __version__, fit, read_table
from refclf.cli.main import COMMANDS
from refclf.estimators.catalogue import MODELS
from tests.awkward_tables import patients

# A 2 × 2 table: p(yes) is 1/4 in the north and 2/3 in the south.
TOWNS = "id,town,vote\n" + "".join(
    f"{i},{town},{vote}\n"
    for i, (town, vote) in enumerate(
        [("north", "yes")] + [("north", "no")] * 3 + [("south", "yes")] * 2 + [("south", "no")]
    )
)
FIT_KEYS = [
    "model",
    "target",
    "classes",
    "rows_used",
    "rows_dropped",
    "left_out",
    "train_accuracy",
    "objective",
    "converged",
    "optimality",
    "iterations",
    "l2",
    "label_frequency",
    "coefficients",
    "separation",
]


def write(name, text):
    Path(name).write_text(text, encoding="utf-8")


def records(text):
    return list(csv.DictReader(io.StringIO(text)))


@pytest.fixture
def towns(refclf):
    write("towns.csv", TOWNS)
    assert refclf("fit towns.csv --target vote -o m.json").status == 0


def test_the_table_of_a_two_by_two_fit_is_the_closed_form(towns, as_json):
    result = as_json("fit towns.csv --target vote")
    intercept, south = result["coefficients"]
    assert (intercept["term"], south["term"]) == ("intercept", "town=south")
    assert (intercept["estimate"], south["estimate"]) == approx((math.log(1 / 3), math.log(6)))
    assert south["std_error"] == approx(math.sqrt(1 + 1 / 3 + 1 / 2 + 1))
    assert south["p_value"] == approx(math.erfc(south["z"] / math.sqrt(2)))
    assert south["high"] == approx(math.log(6) + 1.959964 * south["std_error"])
    assert list(result["left_out"]) == ["id"]
    flipped = as_json("fit towns.csv --target 3 --positive no --reference town=south")["coefficients"]
    assert [row["estimate"] for row in flipped] == approx([math.log(1 / 2), math.log(6)])


def test_predict_keeps_every_row_in_order(towns, refclf):
    write("new.csv", "note,Town\na,south\nb,east\nc,\nd,NORTH\n")
    status, out, err = refclf("predict m.json new.csv --keep note")
    rows = records(out)
    assert list(rows[0]) == ["input_note", "prediction", "p_no", "p_yes", "note"]
    assert [row["prediction"] for row in rows] == ["yes", "", "", "no"]
    assert [float(rows[i]["p_yes"]) for i in (0, 3)] == approx([2 / 3, 1 / 4])
    assert ("east" in rows[1]["note"], "missing" in rows[2]["note"]) == (True, True)
    assert (status, "2 rows of 4" in err) == (0, True)


@pytest.mark.parametrize(
    ("threshold", "expected"), [(0, "yes yes"), (0.2, "yes yes"), (0.7, "no no"), (1, "no no")]
)
def test_a_threshold_moves_the_cut(towns, as_json, threshold, expected):
    rows = as_json(f"predict m.json towns.csv --threshold {threshold}")["predictions"]
    assert [rows[0]["prediction"], rows[-1]["prediction"]] == expected.split()


def test_evaluate_gives_the_figures_worked_by_hand(towns, as_json):
    write("test.csv", TOWNS + "7,east,no\n8,north,\n")
    result = as_json("evaluate m.json test.csv")
    assert (result["rows"], result["rows_skipped"], result["confusion"]) == (7, 2, [[3, 1], [1, 2]])
    assert (result["accuracy"], result["baseline"], result["f1"]) == approx((5 / 7, 4 / 7, 2 / 3))
    assert result["auc"] == approx((2 * 3 + (2 * 1 + 1 * 3) / 2) / 12)
    assert result["log_loss"] == approx(-math.log(1 / 4 * (3 / 4) ** 3 * (2 / 3) ** 2 / 3) / 7)


@pytest.mark.parametrize("kernel", ["", "--kernel rbf"])
@pytest.mark.parametrize("model", [name for name in MODELS if not name.startswith("one-vs-")])
def test_every_model_goes_from_a_file_to_predictions(refclf, as_json, model, kernel):
    options = f"--model {model} {kernel * (model != 'lp')}" + " --epochs 10" * (model == "perceptron")
    result = as_json("fit sample:exams --target admitted -o m.json", options)
    assert set(FIT_KEYS) <= set(result)
    assert result["model"] == model
    assert as_json("evaluate m.json sample:exams")["accuracy"] == approx(result["train_accuracy"])
    assert result["train_accuracy"] > 0.8
    header = refclf("predict m.json sample:exams").out.splitlines()[0]
    assert header == ("prediction,p_0,p_1,note" if model in ("logistic", "pu") else "prediction,score,note")


@pytest.mark.parametrize(
    "options", ["--l2 3", "--model svm --scale range", "--model lp", "--model perceptron --epochs 3"]
)
def test_coefficients_are_in_the_units_of_the_file(refclf, as_json, options):
    b, w1, w2 = (
        row["estimate"] for row in as_json("fit sample:exams --target 3 -o m.json", options)["coefficients"]
    )
    write("new.csv", "exam1,exam2\n60,70\n")
    (row,) = as_json("predict m.json new.csv")["predictions"]
    score = row["score"] if "score" in row else math.log(row["p_1"] / row["p_0"])
    assert score == approx(b + 60 * w1 + 70 * w2)


def test_many_classes_have_a_column_each(refclf, as_json):
    result = as_json(
        "fit sample:penguins --target species --features bill_length_mm,bill_depth_mm --model svm -o m.json"
    )
    assert [part["class"] for part in result["parts"]] == [
        "Chinstrap vs Adelie",
        "Gentoo vs Adelie",
        "Gentoo vs Chinstrap",
    ]
    assert refclf("predict m.json sample:penguins").out.startswith(
        "prediction,score_Adelie,score_Chinstrap,score_Gentoo,note\n"
    )


def test_weights_are_copies_in_the_whole_result(refclf, as_json):
    write("counts.csv", "x,y,n\n1,a,3\n2,b,1\n3,a,2\n5,b,4\n9,a,0\n")
    write("copies.csv", "x,y\n" + "1,a\n" * 3 + "2,b\n" + "3,a\n" * 2 + "5,b\n" * 4)
    for options in ("", "--l2 1", "--firth", "--model svm --kernel rbf"):
        counted, copied = (
            as_json("fit counts.csv --target y --weights n", options),
            as_json("fit copies.csv --target y", options),
        )
        for key in ("objective", "train_accuracy"):
            assert counted[key] == approx(copied[key])
        assert counted["coefficients"] == [approx(row) for row in copied["coefficients"]]


def test_a_dependent_column_is_named_and_not_needed_again(refclf, as_json):
    write(
        "sums.csv",
        "a,b,total,y\n"
        + "".join(f"{i % 3}.1,{i % 5}.2,{i % 3 + i % 5}.3,{i * i % 7 % 2}\n" for i in range(30)),
    )
    result = as_json("fit sums.csv --target y --holdout 0.2 -o m.json")
    assert result["left_out"] == {"total": "a combination of earlier columns"}
    write("new.csv", "a,b\n1,2\n")
    assert as_json("predict m.json new.csv")["rows_skipped"] == 0


def test_held_out_rows_play_no_part_in_the_fit(refclf, as_json):
    model = fit("sample:exams", target="admitted", holdout=0.25, seed=3)
    assert (len(model.held_out.labels), sum(model.held_out.labels)) == (25, round(57 / 4))
    lines = ["exam1,exam2,admitted", *map(",".join, zip(*map(read_table("sample:exams").texts, [1, 2, 3])))]
    write("rest.csv", "\n".join(line for n, line in enumerate(lines, 1) if n not in model.held_out.numbers))
    held = as_json("fit sample:exams --target admitted --holdout 0.25 --seed 3 --l2 1")
    assert held["coefficients"] == as_json("fit rest.csv --target admitted --l2 1")["coefficients"]
    assert held["holdout"]["rows"] == 25


def test_no_row_leaves_the_predictions_unannounced(towns, refclf):
    write("new.csv", 'town\nsouth\n""\n \nnorth\n\n')
    _, out, err = refclf("predict m.json new.csv")
    assert [row["prediction"] for row in records(out)] == ["yes", "", "no"]
    assert "1 blank line within new.csv, starting with line 4" in err


def test_weights_count_in_validation_and_in_evaluate(as_json):
    write("train.csv", "x,y,n\n0,0,9\n0,1,1\n1,0,1\n1,1,1\n")  # h is 0.1 at 0, and 0.5 at 1
    write("other.csv", "x,y,n\n0,1,1\n1,1,3\n9,1,0\n")
    result = as_json("fit train.csv --target y --weights n --model pu --validation other.csv -o m.json")
    assert result["label_frequency"] == approx((0.1 + 3 * 0.5) / 4)
    assert as_json("evaluate m.json other.csv --weights n")["confusion"] == [[0, 0], [1, 3]]


def test_a_model_past_its_limit_is_refused_before_the_rows_are_encoded(refclf, monkeypatch):
    monkeypatch.setattr("refclf.limits.KERNEL_ROWS", 99)
    monkeypatch.delattr("refclf.evaluation.splits.encode")
    status, _, err = refclf("fit sample:exams --target admitted --model svm --kernel rbf")
    assert (status, "at most 99 rows" in err) == (2, True)


def test_marks_for_gaps_may_start_with_a_minus_and_are_added_to_at_predict(as_json):
    write("t.csv", "x,y\n1,a\n2,b\n3,a\n4,b\n-99,a\n-,b\n")
    assert as_json("fit t.csv --target y --na -99,- -o m.json")["dropped_by"] == {"x": 2}
    assert as_json("predict m.json t.csv --na x=1")["rows_skipped"] == 3
    assert as_json("evaluate m.json t.csv --na y=b")["rows"] == 2


def test_terms_have_different_names(as_json):
    write("t.csv", "intercept,intercept^2,y\n" + "".join(f"{i % 5},{i % 3},{i % 2}\n" for i in range(20)))
    terms = [row["term"] for row in as_json("fit t.csv --target y --degree 2 --l2 1")["coefficients"]]
    assert len(set(terms)) == len(terms) == 6


def test_positive_only_accuracy_says_what_it_is_against(refclf):
    assert (
        "observed labels" in refclf("fit sample:positive-only --target y --ignore t --model pu -o m.json").out
    )
    assert "observed labels" in refclf("evaluate m.json sample:positive-only").err
    assert refclf("evaluate m.json sample:positive-only --target t").err == ""


def test_a_fit_that_predicts_one_class_says_so(refclf):
    command = "fit sample:positive-only --target y --ignore t --l2 1000"
    plain, weighted = refclf(command, "-o m.json").out, refclf(command, "--class-weight balanced").out
    assert "class-weight" not in plain
    threshold = re.search(r"lower\s+--threshold,\s+such\s+as\s+([\d.]+\d)", plain)[1]
    rows = records(refclf("predict m.json sample:positive-only --threshold", threshold).out)
    assert {row["prediction"] for row in rows} == {"0", "1"}
    assert ("every training row" in weighted, "equal class sizes" in weighted) == (False, True)


@pytest.mark.parametrize(
    ("command", "status", "cause"),
    [
        ("fit", 2, "DATA"),
        ("frobnicate", 2, "frobnicate"),
        ("fit absent.csv", 2, "absent.csv"),
        ("fit towns.csv", 2, "--target"),
        ("fit towns.csv --target vote --colour red", 2, "refclf fit --help"),
        ("fit towns.csv --target vote --C 2", 2, "use --model svm"),
        ("fit towns.csv --target vote --model svm --gamma 2", 2, "needs --kernel"),
        ("fit towns.csv --target vote --model svm --kernel rbf --coef0 2", 2, "needs --kernel poly"),
        ("fit towns.csv --target vote --validation towns.csv", 2, "--model pu"),
        ("fit towns.csv --target vote --firth --l2 1", 2, "Firth"),
        ("fit towns.csv --target vote --firth --l2 0", 2, "takes its place"),
        ("fit towns.csv --target vote --report -", 2, "needs a file"),
        ("fit towns.csv --target vote --l2 -1", 2, "0 or more"),
        ("fit towns.csv --target vote --l2 nan", 2, "finite"),
        ("fit towns.csv --target vote --holdout 20", 2, "between 0 and 1"),
        ("fit towns.csv --target vote --holdout 0.01", 2, "holds none out"),
        ("fit towns.csv --target vote --reference town", 2, "COL=LEVEL"),
        ("fit towns.csv --target vote --report new.json", 2, "same file"),
        ("fit towns.csv --target vote --model svm --C inf", 1, "no hard margin"),
        ("fit sample:blobs --target label --l2 0", 1, "complete separation"),
        ("predict towns.csv m.json", 2, "not a refclf model"),
        ("predict m.json sample:exams", 2, "'town'"),
        ("predict m.json towns.csv --threshold 50", 2, "from 0 to 1"),
        ("predict m.json towns.csv --keep age", 2, "--keep"),
        ("compare towns.csv --target vote", 2, "'yes' has 3 rows, too few for 5 folds"),
        ("compare towns.csv --target vote --jobs 0", 2, "jobs"),
    ],
)
def test_an_error_is_one_line_and_writes_nothing(towns, refclf, command, status, cause):
    outcome = refclf(command, "-o new.json" if command.startswith("fit") else "")
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (status, "", 1)
    assert cause in outcome.err
    assert not Path("new.json").exists()


@pytest.mark.parametrize(
    "command",
    [
        "fit towns.csv --target vote -o towns.csv",
        "fit towns.csv --target vote --report ./towns.csv",
        "fit sample:exams --target 3 --model pu --validation towns.csv -o towns.csv",
        "predict m.json towns.csv -o towns.csv",
        "predict m.json towns.csv -o m.json",
        "compare towns.csv --target vote --folds 2 --report towns.csv",
    ],
)
def test_no_output_replaces_an_input(towns, refclf, command):
    before = {path: path.read_bytes() for path in Path().iterdir()}
    status, _, err = refclf(command)
    assert (status, "also an input" in err) == (2, True)
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_text_stays_text(refclf):
    labels = ["=1+1", "@SUM(A1)", "+cmd", "-1x", "+1", "-1", "red\x1b[31m"]
    write(
        "odd.csv",
        "=x\x1b]0;title\x07,y\n" + "".join(f"{i + d},{y}\n" for i, y in enumerate(labels) for d in (0, 0.1)),
    )
    for command in ("fit odd.csv --target y --l2 1e-4 -o m.json", "evaluate m.json odd.csv", "fit odd.csv"):
        _, out, err = refclf(command)
        assert r"\x1b" in out + err
        assert not re.search(r"[\x00-\x09\x0b-\x1f]", out + err)
    rows = records(refclf("predict m.json odd.csv --keep 1,y").out)
    safe = ["'=1+1", "'@SUM(A1)", "'+cmd", "'-1x", *labels[4:]]
    assert [row["prediction"] for row in rows[::2]] == [row["y"] for row in rows[::2]] == safe
    assert next(iter(rows[0])).startswith("'=x")


def test_help_and_version(refclf):
    assert refclf("--version") == (0, f"refclf {__version__}\n", "")
    assert refclf().status == 2
    for command in COMMANDS:
        assert command in refclf("--help").out
        assert refclf(command, "--help").out.startswith(f"usage: refclf {command}")


def test_every_option_is_in_the_manual(refclf):
    manual = (Path(__file__).parents[2] / "docs/manual/commands.md").read_text("utf-8")
    options = {
        option
        for command in COMMANDS
        for option in re.findall(r"--\w[\w-]*\w|--C\b", refclf(command, "--help").out)
    }
    assert {option for option in options if not re.search(rf"{option}(?![\w-])", manual)} == set()


@pytest.mark.filterwarnings("error")
def test_the_command_names_flags_and_raises_no_python_warning(refclf):
    result = refclf("fit sample:blobs --target label")
    assert ("uses --l2 1 on" in " ".join(result.out.split()), result.err) == (True, "")
    assert "Leave out --l2 0" in refclf("fit sample:blobs --target label --l2 0").err
    assert "--kernel-degree must be" in refclf("fit sample:blobs --kernel poly --kernel-degree 0").err


def test_the_advice_for_far_values_works_as_typed_even_from_another_process(refclf):
    rows, labels, _ = patients("paired codes", 0)
    lines = [",".join(map(str, [*row, label])) for row, label in zip(rows, labels)]
    Path("t.csv").write_text("\n".join(["pulse,cost,visits,y", *lines]))
    advice = re.search(r"add (--na \S+)\.$", refclf("fit t.csv --target y --model lp").err)[1]
    assert refclf("fit t.csv --target y --model lp", advice).status == 0
    assert advice in refclf("compare t.csv --target y --jobs 2 --json").out
