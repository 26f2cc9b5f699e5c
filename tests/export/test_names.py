"""Whatever a column, a level, a label or a table is called, the name stays text in every language."""

import json
import re
from functools import cache
from random import Random

import pytest

from refclf import SVM, InputError, LogisticRegression, Model
from refclf.data.cells import key
from refclf.model_file import model_text, parse_model
from tests.export.checking import DATABASES, check, check_declined
from tests.export.models import fit, ordinary_rows, table
from tests.export.runners import Job

PIECES = [
    *"\"'`\\\n\r\t;,%?$:#{}[]()é\u2028\u2029\x85\x1a\x1b\x7f\u202e\ufeff😀𝐁",
    *[
        '"""',
        "'''",
        "\\\n",
        "\\'",
        '\\"',
        "\\u0041",
        "\\N",
        "\\x",
        "*/",
        "/*",
        "--",
        "//",
        "??/",
        "??/\n",
        "??)",
    ],
    *[
        "${x}",
        "{0}",
        "%s",
        "%n",
        "$$",
        ":name",
        "</script>",
        "<!--",
        "coding: utf-7",
        "é1",
        "\x011",
        "a",
        "_",
        " ",
    ],
]
RESERVED = [
    "if",
    "int",
    "double",
    "class",
    "def",
    "lambda",
    "None",
    "null",
    "NULL",
    "NAN",
    "INFINITY",
    "errno",
    "linux",
    "unix",
    "I",
    "EOF",
    "stdin",
    "bool",
    "true",
    "asm",
    "typeof",
    "HUGE_VAL",
    "M_PI",
    "FP_NAN",
    "size_t",
    "math_errhandling",
    "INT_MAX",
    "DBL_MAX",
    "__LINE__",
    "_Bool",
    "__func__",
    "_Pragma",
    "defined",
    "select",
    "from",
    "order",
    "group",
    "table",
    "user",
    "end",
    "rowid",
    "oid",
    "__proto__",
    "constructor",
    "toString",
    "length",
    "prediction",
    "note",
    "score",
    "p_a",
    "row",
    "data",
    "model_row",
    "MODEL_H",
    "MODEL_VALUE_COUNT",
    "M0_VALUE_COUNT",
    "1st",
    "0",
    "12",
]
LOOKALIKES = [
    ["a b", "a_b", "a-b", "a.b", "a_b_2", "a_b_1", "a_b_"],
    ["größe", "grüße", "gr__e", "gr_e", "名前", "年齢", "_"],
    ["int", "int_", "_int", "int__", "int_2", "c_int", "x_int"],
]
PLACES = ["COLUMN1", "COLUMN2", "COLUMN3", "COLUMN4", "LEVEL1", "LEVEL2", "LEVEL3", "LEVEL4", "LEVEL5"]
PLACES += ["LABEL1", "LABEL2", "LABEL3", "TARGET"]


@cache
def templates():
    """The text of model files in which each name is one of the PLACES."""
    data = table(3)
    level_of = dict(zip(["Ayr", "Rye", "Ely", "York", "Bath"], PLACES[4:]))
    changes = {"COLUMN1": data["x"], "COLUMN2": data["size"], "COLUMN3": [level_of[x] for x in data["town"]]}
    changes["COLUMN4"] = data["flag"]
    three, two = ([f"LABEL{1 + i % count}" for i in range(30)] for count in (3, 2))
    formula = "TARGET ~ COLUMN1*COLUMN3 + log(COLUMN2) + COLUMN4"
    options = {"target": "TARGET", "features": PLACES[:4], "min_level": 2}
    models = [
        fit(LogisticRegression(l2=1), changes=changes | {"TARGET": three}, missing="fill", **options),
        fit(SVM(kernel="rbf"), changes=changes | {"TARGET": three}, **options),
        fit(LogisticRegression(l2=1), changes=changes | {"TARGET": two}, formula=formula),
    ]
    return [
        model_text(model.encoding, model.fit_, model.account._replace(source="TARGET")) for model in models
    ]


def named(names, template=0):
    """A model with these names for the first of the PLACES. A file can hold names that a fit would tidy."""
    text = {place: json.dumps(name)[1:-1] for place, name in zip(PLACES, names)}
    content = re.sub("|".join(text), lambda match: text[match[0]], templates()[template % 3])
    return Model(*parse_model(content, "model.json"))


def distinct(names):
    """Those that refclf tells apart, as it does any that it reads."""
    return list({key(name): name for name in names if name.strip()}.values())


def job_of(names, template, is_sql):
    """The names after those of the model are the table's and a kept column's."""
    model, (table_name, kept) = named(names, template), names[len(PLACES) :][:2]
    rows = ordinary_rows(model, 5)
    rows.append(rows[0] | {names[0]: None})  # its note names a column
    return Job(model, [row | {kept: kept} for row in rows], table_name, (kept, names[2]) if is_sql else ())


def check_names(runtime, run, lists):
    is_sql = runtime in DATABASES
    jobs = {ascii(names): job_of(names, number, is_sql) for number, names in enumerate(lists)}

    def without_kept(jobs):
        for job, results in zip(jobs, run(jobs)):
            if not isinstance(results, InputError):
                cells = [[result.pop(name) for name in list(result)[: len(job.keep)]] for result in results]
                assert cells == [[row[name] for name in job.keep] for row in job.rows]
            yield results

    check(without_kept, jobs)


def in_every_place(names, step):
    """Lists of these names, each starting `step` further on."""
    names = distinct([*names, *"abcdefghijklmno"]) if len(names) < 15 else distinct(names)
    return [(names * 2)[start : start + 15] for start in range(0, len(names), step)]


def test_punctuation(runtime, run):
    random = Random(0)
    names = ["".join(random.choices(PIECES, k=random.randint(1, 4))) for _ in range(100)]
    check_names(runtime, run, in_every_place(names + [f"a{piece}" for piece in PIECES], 4))


@pytest.mark.usefixtures("unhurried")
def test_reserved_words(runtime, run):
    check_names(runtime, run, in_every_place(RESERVED, 4))


def test_names_that_are_alike_as_identifiers(runtime, run):
    check_names(runtime, run, [names for alike in LOOKALIKES for names in in_every_place(alike, 3)[:2]])


@pytest.mark.usefixtures("unhurried")
def test_names_that_the_export_itself_uses(runtime, run):
    language = {"cpython": "python", "micropython": "python", "node": "javascript", "gcc": "c"}.get(
        runtime, "sql"
    )
    sources = "".join(named(PLACES, template).export(language) for template in range(3))
    code = re.sub(r"(?s)/\*.*?\*/|(--|//|# )[^\n]*", "", sources)
    names = sorted(set(re.findall(r"\b[A-Za-z_]\w*", code)))
    check_names(runtime, run, in_every_place(names, 4))


def test_labels_that_differ_only_in_case(run):
    model = fit(classes=3, changes={"y": ["AA", "Aa", "aa"] * 10}, exact=["y"])
    check(run, {"genotypes": Job(model, ordinary_rows(model, 6))})


def test_long_names(runtime, run):
    """PostgreSQL cuts a name at 63 bytes, and C99 promises no string longer than 4,095."""
    endings = "abcdefghijklmno"
    if runtime in DATABASES:
        lists = [[start + end for end in endings] for start in ("n" * 56, "é" * 28)]
        lists.append([*"pqrs", *("n" * 5000 + end for end in endings[:5]), *endings[:6]])
    else:
        lists = [[start + end for end in endings] for start in ("n" * 63, "é" * 40, "n" * 1000)]
    check_names(runtime, run, lists)


@pytest.mark.parametrize("place", [0, 9], ids=["columns", "labels"])
def test_sql_refuses_names_that_postgresql_would_cut_to_one(place):
    with pytest.raises(InputError, match="63"):
        named([*PLACES[:place], "é" * 32 + "a", "é" * 32 + "b"]).export("sql")


@pytest.mark.parametrize(("language", "place"), [("sql", 0), ("sql", 6), ("sql", 9), ("c", 6), ("c", 9)])
def test_nul_is_refused(language, place):
    with pytest.raises(InputError, match="NUL"):
        named([*PLACES[:place], "a\0b"]).export(language)


def test_c_refuses_a_string_that_c99_need_not_hold():
    with pytest.raises(InputError, match="4,095"):
        named([*PLACES[:6], "é" * 2048]).export("c")


@pytest.mark.parametrize("runtime", ["cpython", "micropython", "node"])
def test_nul_is_text_elsewhere(run):
    model = named(["a\0", *PLACES[1:6], "b\0c", *PLACES[7:9], "\0", "\0001", "\0b", "t\0"])
    row = {"a\0": 1.0, "COLUMN2": 50.0, "COLUMN3": "b\0c", "COLUMN4": 1.0}
    [[result]] = run([Job(model, [row])])
    [expected] = named(PLACES).predict(row | {"COLUMN1": 1.0, "COLUMN3": "LEVEL3"}).values
    assert [result["p_\0"], result["p_\0001"], result["p_\0b"]] == pytest.approx(expected, abs=1e-9)
    check_declined(run, [Job(model, [row | {"COLUMN3": "b"}])])
