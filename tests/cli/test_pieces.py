"""`predict` works on a piece of the file at a time. Where it cuts must change nothing."""

import csv
import json
import tempfile
from pathlib import Path

import pytest

from refclf import limits, load
from refclf.data import new_rows, spool
from refclf.data.records import readable

TRAINING = "x,colour,y\n" + "".join(f"{x},{c},{y}\n" for x in range(4) for c in "ab" for y in [0, 1, x // 2])
SPARSE_TRAINING = "".join(f"{y} 0:{x} 2:1\n{y} 1:{x}\n" for x in range(4) for y in [0, 1, x // 2])
ARFF = "@relation r\n@attribute x numeric\n% note\n@attribute colour {a,b}\n@data\n"


@pytest.fixture
def predict(refclf, monkeypatch):
    """Predict a text whole and in pieces of several sizes, and return the outcome, which must be the same."""

    def run(text, options="", training=TRAINING, fit="--target y"):
        Path("old").write_text(training, encoding="utf-8")
        Path("new").write_text(text, encoding="utf-8")
        assert refclf("fit old --l2 1 --scale none -o m.json", fit).status == 0
        outcomes = set()
        for lines in (1000, 1, 2, 3):
            monkeypatch.setattr(new_rows, "MAX_PIECE_LINES", lines)
            outcomes.add(refclf("predict m.json new", options))
        assert len(outcomes) == 1, outcomes
        return outcomes.pop()

    return run


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("x;colour\n1,250;a\n1;b\n2;a\n0,5;b\n", "1.25,a 1,b 2,a 0.5,b"),
        ("x;colour\n0,5;a\n1;b\n2;a\n1.250;b\n", "0.5,a 1,b 2,a 1250,b"),
        ("x,colour\n1.250,a\n" + "1,b\n" * 150 + '"0,5",b\n', "1250,a " + "1,b " * 150 + "0.5,b"),
        ("x;colour;z\n1,250;a;1\n1;b;2\n2;a;3\n3;b;0,5\n", "1.25,a 1,b 2,a 3,b"),
        ("Title\n\n\nx,colour\n\n1,a\n,\n\n\n2,b\n\n\n", "1,a 2,b"),
        ('x,colour,z\n1,a,"p\n2,b,q\n\nr"\n3,b,"s\nt"\n0,a,u\n', "1,a 3,b 0,a"),
        ('"x" "colour"\n"p" 1 "a"\n"q" 2 "b"\n"r" 3 "a"\n', "1,a 2,b 3,a"),
        (ARFF + "1,a\n%\n\n\n{0 2}\n{1 b}\n3,b\n", "1,a 2,a 0,b 3,b"),
    ],
)
def test_a_file_predicts_as_its_plain_form(predict, text, plain):
    assert predict(text)[:2] == (0, predict("\n".join(["x,colour", *plain.split()])).out)


@pytest.mark.parametrize(
    ("text", "options", "status", "message"),
    [
        ("x,colour\n\n1,a\n\n\n\n2,b\n\n3,a\n\n\n", "", 0, "4 blank lines within new, starting with line 4"),
        ("x,colour\n,a\n1,c\n2,a\n3,b\n", "", 0, "No prediction for 2 rows of 4"),
        ("x,colour\n1,a\n2,a\n$3,b\n$1,b\n", "", 0, "Read '$3' as 3 in 'x'"),
        ("x,colour\n1,a\n2,a\n3,b\np=q,b\n", "--na p=q", 0, "No prediction for 1 row of 4"),
        ('x,colour,z\n1,a,"p\nq"\n2,a,r\n3,b,s\noops,b,t\n', "", 2, "line 6, column 'x': 'oops'"),
        ("x,colour\n$1,a\n2,a\n3,b\n€1,b\n", "", 2, "line 5, column 'x': '€1' lacks the '$'"),
        ("x,colour\n1,a\n2,a\n3,b\nx,colour\n1,b\n", "", 2, "line 5 looks like a second header"),
        ("x,colour\n1,a\n2,a\n3,b\n1,b,7\n", "", 2, "line 5, column 3: the row has 3 cells"),
        ('x,colour\n1,a\n2,a\n3,"b\n1,b\n', "", 2, "line 4: a quote is not closed"),
        ("1,a,,\n2,a,,\n3,b,,\n1,b,,7\n", "", 2, "has 4 columns"),
        ("x,colour\n\n\n\n", "", 2, "no rows of data"),
        (ARFF + "\n\n", "", 2, "no rows of data"),
        (ARFF + "1,a\n2,b\n3,a\n4\n", "", 2, "line 9: the row does not have one value"),
    ],
)
def test_messages_are_about_the_whole_file(predict, text, options, status, message):
    outcome = predict(text, options)
    assert (outcome.status, message in outcome.err, outcome.out == "") == (status, True, status == 2), outcome


@pytest.mark.parametrize(
    ("text", "status", "message"),
    [
        ("1 1:1 3:1\n#\n#\n#\n0 2:1 9:1\n1 0:1\n", 0, "Ignored 2 values"),
        ("1 1:1\n0 2:1\n0 2:1\n1 3:1\n", 2, "seem to start at 1"),
        ("1 0:1\n0 2:1\n0 2:1\n1 1:x\n", 2, "line 4: '1:x'"),
    ],
)
def test_libsvm_indices_are_judged_over_the_whole_file(predict, text, status, message):
    outcome = predict(text, "--keep label", SPARSE_TRAINING, "")
    assert (outcome.status, message in outcome.err) == (status, True), outcome


@pytest.mark.parametrize("width", [1, 6])  # JSON gives a long record several lines
def test_kept_columns_and_json(predict, width):
    names = ["%s", *"pqrst"][:width]
    rows = [[x, "a", *[word] * width] for x, word in [("1", 'é "%s"'), ("", "=1"), ("3", "two\nlines")]]
    with open("table", "w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([["x", "colour", *names], *rows])
    out = predict(Path("table").read_text("utf-8"), f"--json --keep {','.join(names)}").out
    assert [row["%s"] for row in json.loads(out)["predictions"]] == [row[2] for row in rows]
    assert out == readable(load("m.json").predict("new", keep=names).to_dict()) + "\n"


def test_the_limits_on_a_table_in_memory_do_not_apply(predict, refclf, monkeypatch):
    whole = predict("x,colour\n" + "1,a\n" * 30)
    for name in ("CELLS", "LINES"):
        monkeypatch.setattr(limits, name, 20)
    assert refclf("predict m.json new") == whole
    monkeypatch.setattr(limits, "STREAMED_LINES", 20)
    assert "past the limit of 20 lines" in refclf("predict m.json new").err


def test_without_room_for_the_pieces_the_earlier_output_stays(predict, refclf, monkeypatch):
    predict("x,colour\n" + "1,a\n" * 30)
    Path("out.csv").write_bytes(b"earlier")
    monkeypatch.setattr(spool, "BYTES_IN_MEMORY", 1)
    monkeypatch.setattr(tempfile, "tempdir", "absent")
    status, _, error = refclf("predict m.json new -o out.csv")
    assert (status, "TMPDIR" in error, Path("out.csv").read_bytes()) == (2, True, b"earlier")
