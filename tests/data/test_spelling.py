"""A message spells an option as its reader would type it."""

import re
from pathlib import Path

import pytest

import refclf
from refclf.cli.main import main
from refclf.spelling import ON_COMMAND_LINE, READING, option

GOOD = "x,g,y\n1,a,0\n2,b,1\n3,a,1\n4,b,0\n5,a,0\n6,b,1\n"
GAPPY = "a,b,y\n1,,0\n2,,1\n,3,0\n,4,1\n5,6,0\n7,9,1\n"
BARE = GOOD.partition("\n")[2]
Y = {"target": "y"}
TARGET, WEIGHTS = ("--target", "target="), ("--weights", "weights=")
NO_HEADER = "--no-header", "read_table(..., header=False)"

# The file, the options, and what the message says on the command line and in Python.
FITS = [
    (GOOD, {}, *TARGET),
    (GOOD, {"target": "z"}, "for --target", "for target="),
    (GOOD, {**Y, "ignore": "y"}, "also in --ignore", "also in ignore="),
    (GOOD, {**Y, "ignore": "x", "degree": 2}, "--degree multiplies", "degree= multiplies"),
    (GOOD, {**Y, "min_level": 0}, "--min-level must", "min_level= must"),
    (GOOD, {**Y, "positive": "2"}, "--positive '2' is", "positive='2' is"),
    (GOOD, {**Y, "weights": "g"}, *WEIGHTS),
    (GOOD, {**Y, "na": "z=1"}, "for --na", "for na="),
    (GOOD, {"encoding": "klingon"}, "--encoding 'klingon' is", "encoding='klingon' is"),
    (GOOD, {"delimiter": "ab"}, "--delimiter must", "delimiter= must"),
    (GOOD, {"format": "arff", "delimiter": ";"}, "--format arff has", "format='arff' has"),
    (GOOD + "?!,a,1\n", Y, "--categorical or --ignore", "categorical= or ignore="),
    (GOOD + "7,a,2\n", Y, "in --categorical", "in categorical="),
    (GOOD + "7,a,1,1\n", Y, "pass --delimiter", "pass read_table(..., delimiter=)"),
    (GOOD + "7,A,1\n", Y, "which --exact keeps", "which exact= keeps"),
    (GAPPY, Y, "--missing fill", "missing='fill'"),
    (BARE, Y, "pass --header", "pass read_table(..., header=True)"),
    ("1,x,0\n2,3,1\n4,5,0\n", {}, *NO_HEADER),
    ("y\n0\n1\n", Y, "Pass --delimiter", "Pass read_table(..., delimiter=)"),
    ("x\0,y\n", Y, "--encoding utf-16", "read_table(..., encoding='utf-16')"),
    ("1 1:2\n0 1:3\n1 1:4 1:5\n", {}, "--format csv", "read_table(..., format='csv')"),
]
NEW_ROWS = [
    ("predict", GOOD, {"keep": "z"}, "for --keep", "for keep="),
    ("predict", "x,b\n1,2\n", {}, *NO_HEADER),
    ("predict", GOOD + "?!,a,1\n", {}, "to --na", "to na="),
    ("evaluate", "x,g\n1,a\n", {}, *TARGET),
    ("evaluate", GOOD + "7,a,2\n", {}, *TARGET),
    ("evaluate", GOOD, {"weights": "z"}, *WEIGHTS),
]


@pytest.fixture(autouse=True)
def model(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("t.csv").write_text(GOOD)
    fitted = refclf.fit("t.csv", target="y")
    fitted.save("m.json")
    return fitted


def check_both(capsys, command, options, call, flag, keyword):
    main([*command, "t.csv", *(f"--{name.replace('_', '-')}={value}" for name, value in options.items())])
    printed = " ".join("".join(capsys.readouterr()).split())
    try:
        message = " ".join(call())
    except refclf.InputError as error:
        message = str(error)
    assert flag in printed and keyword not in printed
    assert keyword in message and not re.search(r"--[a-z]", message)


@pytest.mark.parametrize(("text", "options", "flag", "keyword"), FITS)
def test_the_messages_of_a_fit(capsys, text, options, flag, keyword):
    def notes():
        table = refclf.read_table("t.csv", **{name: options[name] for name in options if name in READING})
        return refclf.fit(table, **options).account.notes

    Path("t.csv").write_text(text)
    check_both(capsys, ["fit"], options, notes, flag, keyword)


@pytest.mark.parametrize(("verb", "text", "options", "flag", "keyword"), NEW_ROWS)
def test_the_messages_about_new_rows(capsys, model, verb, text, options, flag, keyword):
    Path("t.csv").write_text(text)
    method = getattr(model, verb)
    check_both(capsys, [verb, "m.json"], options, lambda: method("t.csv", **options), flag, keyword)


def test_no_advice_names_an_option_that_cannot_help(model):
    with pytest.raises(refclf.InputError, match=r"Add or rename them\.$"):
        model.predict({"a": [1]})
    with pytest.raises(refclf.InputError, match=r"Add a column\.$"):
        refclf.fit({"y": [0, 1]}, target="y")
    rows = {"x": [1] * 6, "g": ["a"] * 6, "y": [0] * 6, "n": [1, 2, 3, 4, 5, "many"]}
    with pytest.raises(refclf.InputError, match=r"if it marks a gap\.$"):
        model.evaluate(rows, weights="n")


def test_a_value_stays_escaped_on_the_command_line():
    before = ON_COMMAND_LINE.set(True)
    try:
        assert option("ignore", ["red\x1b[31m"]) == r"--ignore 'red\x1b[31m'"
    finally:
        ON_COMMAND_LINE.reset(before)
