"""A cell that is not spelt as the export needs gets no prediction, and never a wrong one."""

import math
from functools import cache

import pytest

from tests.export.checking import DATABASES, always, check, check_declined
from tests.export.models import fit, fit_file, ordinary_rows, table, varied
from tests.export.runners import Job

UNTYPED = ["cpython", "micropython", "node", "sqlite"]  # a cell can hold anything


@cache
def forgiving():
    """It fills gaps, and `predict` would count an unseen level as (other)."""
    return fit(missing="fill", min_level=3, na=["-"])


@cache
def coded(*levels):
    return fit(changes={"town": (levels * 30)[:30]}, categorical=["town"], exact=["town"], missing="fill")


def towns(model, cells, **options):
    [row] = ordinary_rows(model, 1)
    return Job(model, [row | {"town": cell} for cell in cells], **options)


def test_other_spellings_of_a_level(run):
    cells = ["Hull", "york", "York ", " York", "Yor", "Yorks", "constructor", "__proto__", "Y%", "town"]
    check_declined(run, [towns(forgiving(), cells), towns(fit(), cells)])


def test_other_spellings_of_a_gap(run):
    check(run, {"fills": towns(forgiving(), ["", " ", "NA", "-", "(missing)"])}, may_decline=always)


def test_infinity(run):
    check_declined(run, [Job(model, varied(model, [math.inf, -math.inf])) for model in (forgiving(), fit())])


@pytest.mark.parametrize("runtime", UNTYPED)
def test_text_for_a_number(run):
    check_declined(run, [Job(forgiving(), varied(forgiving(), ["1,200", "12", "1e3", "x", "NaN", ""]))])


@pytest.mark.parametrize("runtime", ["cpython", "micropython", "node"])
def test_what_is_neither_a_number_nor_a_level(run):
    cells = [[], [1], ["York"], {}]
    check_declined(run, [Job(forgiving(), varied(forgiving(), [*cells, 10**400], cells))])


@pytest.mark.parametrize("runtime", ["cpython", "micropython", "node"])
def test_an_absent_key_is_not_a_gap(run):
    model = fit(changes={"toString": table()["x"][::-1]}, missing="fill")
    [row] = ordinary_rows(model, 1)
    check_declined(run, [Job(model, [{k: x for k, x in row.items() if k != absent} for absent in row])])


def test_whole_numbers(run):
    """In a database their products would overflow an integer, and their quotients be rounded."""
    models = [
        fit(degree=3, scale="none"),
        fit(formula="y ~ x:size + I(size^-1)", scale="none"),
        coded(1, 2, -30),
    ]
    rows = [{"x": x, "size": size, "flag": 1, "town": "Ely"} for x, size in [(2, 7), (-(2**31), 2**31 - 1)]]
    jobs = [Job(models[0], rows), Job(models[1], rows), towns(models[2], [1, 2, -30, None])]
    check(run, dict(zip(["products", "quotients", "levels"], jobs)))


@pytest.mark.parametrize("runtime", UNTYPED)
def test_a_number_stands_only_for_its_own_spelling(run):
    jobs = {
        "padded": towns(coded("01", "1", "001", "2.5"), [1, 2, 2.5, 2.4, "01", 1e21]),
        "rounded": towns(coded("1", "2", "3"), [1.5, 0.9999999999999999, 2.0000000000000004]),
    }
    check(run, jobs, may_decline=always)


@pytest.mark.parametrize("runtime", ["cpython", "micropython", "node"])
def test_a_truth_value_is_not_taken_for_a_level_of_1_or_0(run):
    check(run, {"truth": towns(coded("0", "1", "True", "False"), [True, False])}, may_decline=always)


@pytest.mark.parametrize("runtime", DATABASES)
def test_types_of_column(run):
    rows = [{"x": -1.25, "size": 40, "flag": 1, "town": "York"}, dict.fromkeys(["x", "size", "flag", "town"])]
    kinds = [("REAL", "SMALLINT", "VARCHAR(9)"), ("NUMERIC(8, 3)", "BIGINT", "TEXT")]
    jobs = {kind: Job(forgiving(), rows, types=tuple(zip(["x", "size", "town"], kind))) for kind in kinds}
    check(run, jobs)


def test_a_column_of_sqlite_that_ignores_case(sqlite):
    job = towns(coded("AA", "Aa", "aa"), ["AA", "Aa", "aa", "aA"], types=(("town", "TEXT COLLATE NOCASE"),))
    check(sqlite, {"genotypes": job}, may_decline=always)


def test_sqlite_does_not_read_the_name_of_an_absent_column_as_text(sqlite):
    with pytest.raises(Exception, match="no such column"):
        sqlite([Job(coded("town", "city"), [{"x": 1.0, "size": 2.0, "flag": 0}])])


@pytest.mark.parametrize("runtime", DATABASES)
def test_rows_keep_their_order_and_their_kept_columns(run):
    model = fit(classes=3)
    rows = [row | {"id": f"r{i % 7}", "note": "old"} for i, row in enumerate(ordinary_rows(model, 60) * 2)]
    rows[3]["x"], rows[5]["town"], rows[8]["id"] = None, "Hull", None
    plain, kept = run([Job(model, rows), Job(model, rows, "new rows", ("town", "id", "note"))])
    assert [list(result.items()) for result in kept] == [
        [("town", row["town"]), ("id", row["id"]), ("input_note", "old"), *result.items()]
        for row, result in zip(rows, plain)
    ]
    check(run, {"order": Job(model, rows)})


@pytest.mark.parametrize(
    ("form", "mark", "number"), [("{}%", "999%", 999.0), ("${}", "$0", 0.0), ("1.00{},5", "9.999", 9999.0)]
)
def test_a_mark_is_the_number_that_it_spells_in_its_columns_style(run, form, mark, number):
    cells = [mark, *(form.format(1 + i % 7) for i in range(20))]
    text = "x;y\n" + "".join(f"{cell};{'ab'[i % 3 == 0]}\n" for i, cell in enumerate(cells))
    dropping, filling = (fit_file(text, None, target="y", na=mark, missing=how) for how in ("drop", "fill"))
    check_declined(run, [Job(dropping, [{"x": number}])])
    [[marked, gap]] = run([Job(filling, [{"x": number}, {"x": None}])])
    assert marked == gap and gap["prediction"] is not None


@pytest.mark.parametrize("runtime", ["cpython", "micropython", "node"])
def test_a_whole_float_stands_for_its_digits(run):
    model = fit(changes={"town": [1, 2, -30] * 10}, categorical=["town"])
    check(run, {"floats": towns(model, [1.0, 2.0, -30.0])})
