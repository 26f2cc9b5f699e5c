"""Each guess about meaning is shown, or else the fit stops and names the option that settles it."""

import itertools
import math
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

import refclf
from refclf.numerics.columns import dense_rows
from tests.data.files import dataset_of, encoded, encoding_of, new_rows, refused, table_of, with_labels

X = [3.5, 1, 4, 1, 5, 9, 2, 6] * 5


def summary_of(text, **options):
    return " ".join(refclf.fit(table_of(text), **{"target": "y", **options}).summary().split())


def csv_of(names, rows):
    return "".join(",".join(map(str, row)) + "\n" for row in [names.split(), *rows])


@pytest.mark.parametrize(
    ("text", "options", "shown"),
    [
        (with_labels(x=X, c=[0, 1, 1, ".", ".a"] * 8), {}, "Read '.', '.a' as a gap in 'c'"),
        (with_labels(x=[999, *X]), {"na": 999}, "Read '999' as a gap in 'x'"),
        (
            with_labels(c=["AA", "AA", "Aa", "b", "b"] * 8),
            {},
            "'AA' = 'Aa', which exact= keeps apart, in 'c'",
        ),
        (with_labels(c=["DE", "NA", "FR"] * 4), {}, "Read 'NA' as a level"),
        (with_labels(x=["5%", "7%", "9%"] * 4), {}, "Read '5%' as 5 in 'x'"),
        (with_labels(x=["5", "7-", "9"] * 4), {}, "Read '7-' as -7 in 'x'"),
        (with_labels(c="aaaabbbbcd"), {"min_level": 2}, "Pooled 'c', 'd' as (other)"),
        ("Survey\n" + with_labels(x=X), {}, "Skipped 1 line"),
        (with_labels(x=X) + "Total,20\n", {}, "row of totals"),
        (with_labels(x=X).partition("\n")[2], {"target": 2}, "Read line 1 as data"),
        ("c,y\n" + "a,p\na,q\nb,p\nb,q\n", {}, "Read line 1 as the header"),
    ],
)
def test_the_summary_shows_each_guess(text, options, shown):
    assert shown in summary_of(text, **options)


def test_a_clean_file_has_no_notes():
    assert dataset_of(with_labels(x=X, c="ab" * 20)).notes == []


@pytest.mark.parametrize(
    ("na", "dropped"),
    [
        ("999", {"x": 2, "z": 1}),
        ({"": [999]}, {"x": 2, "z": 1}),
        (["x=999"], {"x": 2}),
        ({"Z": [999, 7]}, {"z": 2}),
        (["refused", "c=<=LOD"], {"c": 2}),
        ("<=LOD", {"c": 1}),
    ],
)
def test_declared_gaps(na, dropped):
    text = with_labels(x=["999.0", "9.99e2", *X], z=[7, 999, *X[:3] * 9], c=["Refused", "<=LOD", *"ab" * 20])
    assert dataset_of(text, na=na).dropped_by == dropped


def test_a_declared_gap_matches_a_number_in_any_style():
    assert dataset_of(with_labels(";", x=["$9,999.00", "$1.50", "$2.50", "$3"]), na=9999).dropped_by == {
        "x": 1
    }


def test_a_gap_for_an_unknown_column_is_an_error():
    with refused("no column 'agee' for na="):
        dataset_of(with_labels(age=X), na="agee=999")


def test_declared_gaps_and_exact_columns_are_saved(tmp_path):
    data = {"g": ["AA"] * 4 + ["Aa"] * 4 + ["-", "AA"], "y": [1, 0, 0, 0, 1, 1, 1, 0, 1, 9]}
    refclf.fit(data, target="y", exact="g", na=["-", "y=9"]).save(tmp_path / "m.json")
    model = refclf.load(tmp_path / "m.json")
    result = model.predict({"g": ["AA", "Aa", "aa", "-", "x"]}, na="x")
    assert [p[1] for p in result.values[:2]] == approx([1 / 4, 3 / 4])
    assert [note.split()[0] for note in result.notes[2:]] == ["unseen", "missing", "missing"]
    assert model.evaluate(data).rows_skipped == 2


def test_spellings_that_are_all_a_column_has_need_exact():
    text = with_labels(x=X, g=["AA", "Aa", "aa"] * 9)
    with refused("'g' differ only in spelling.*exact="):
        dataset_of(text)
    assert encoding_of(text, exact="g").term_names == ["x", "g=Aa", "g=aa"]


@pytest.mark.parametrize(
    ("cells", "stray"),
    [
        ([1, 2, 3, "?!"] * 10, "\\?!"),
        ([0, 1, 1, "-"] * 10, "-"),
        ([x if i % 3 else "missing" for i, x in enumerate(range(100, 500, 10))], "missing"),
        ([x if i % 3 else "<5" for i, x in enumerate(range(100, 500, 10))], "<5"),
        ([f"{x} kg" for x in range(100, 500, 10)], "100 kg"),
    ],
)
def test_numbers_are_not_quietly_taken_for_text(cells, stray):
    text = with_labels(x=X, z=cells)
    with refused(f"column 'z': '{stray}' is not a number.*na=.*categorical= or ignore="):
        dataset_of(text)
    assert dataset_of(text, categorical="z").encoding.columns[1].levels


def test_age_groups_are_not_negative_numbers():
    assert encoding_of(with_labels(age=["20-", "30-", "40-"] * 2)).term_names == ["age=30-", "age=40-"]


@pytest.mark.parametrize(
    ("name", "cells", "is_identifier"),
    [
        ("", [*range(20), *range(20)], True),
        ("Unnamed: 0", [*range(20), *range(20)], True),
        ("patient_id", [i // 4 for i in range(40)], True),
        ("patient_id", [f"P{i // 3}" for i in range(40)], True),
        ("Subject", [i // 4 for i in range(40)], True),
        ("Proband", [1000 + i * 7 % 43 for i in range(40)], True),
        ("year", range(1980, 2020), False),
        ("income", range(100, 4100, 100), False),
        ("age", sorted(20 + i * i % 37 for i in range(40)), False),
        ("dose", range(8), False),
        ("has_id", [0, 1, 1] * 13, False),
        ("NO2", [5, 9, 9, 14] * 10, False),
        ("", X, False),
    ],
)
def test_identifiers(name, cells, is_identifier):
    text = with_labels(**{name: cells}, x=X)
    assert list(dataset_of(text).left_out.values()) == ["a row number or identifier"] * is_identifier
    assert len(dataset_of(text, features=[1, 2]).values) == 2


def test_a_numbering_stays_if_it_is_the_only_feature():
    assert encoding_of(with_labels(x=range(40))).term_names == ["x"]


@pytest.mark.parametrize(
    ("rows", "options", "message"),
    [
        ([*zip(X, X, ["no", "yes"] * 5), (1, 1, "yes.")], {}, "line 12.*'yes.' is the only row"),
        ([*zip(X, X, [0, 1] * 5), (31, 31, 5)], {}, "line 12.*'5' is the only row"),
        (zip(X, X, [0, 1, "-"] * 5), {}, "line 4.*'-' is not a number"),
        (zip(X, X, [0, 0.5, 0.75, 1] * 5), {}, "a measurement"),
        (zip(X, [5, 4, 2, 0] * 5, [0, 1, 3, 5] * 5), {}, "counts of events"),
        (zip(range(6), [20] * 6, [0, 4, 9, 13, 18, 20]), {}, "counts of events, beside those in 'b'"),
        (zip(X, [6, 8] * 10, [0, 1, 3, 5] * 5), {"weights": "b"}, "counts of events, beside those in 'b'"),
    ],
)
def test_a_target_that_may_not_be_classes_needs_categorical(rows, options, message):
    text = csv_of("a b y", rows)
    with refused(f"{message}.*categorical="):
        dataset_of(text, **options)
    assert len(dataset_of(text, categorical="y", **options).encoding.classes) > 2


def test_rare_events_out_of_a_fixed_total():
    with refused("counts of events"):
        dataset_of(csv_of("dose total y", zip(X, [20] * 40, [0, 1, 2, 0] * 10)))


def test_a_constant_column_beside_classes_in_rotation_is_not_counts():
    assert dataset_of(csv_of("k x y", zip([0] * 1200, X * 30, [0, 1, 2] * 400))).left_out == {"k": "constant"}


def test_row_numbers_are_not_trials():
    assert dataset_of(csv_of("id x y", zip(range(100), X * 3, [*range(5)] * 20))).left_out.keys() == {"id"}


def test_an_identifier_may_follow_an_index():
    text = with_labels(**{"": range(40), "Subject": [i // 4 for i in range(40)], "x": X})
    assert list(dataset_of(text).left_out) == ["column1", "Subject"]


def test_rare_levels_in_the_first_row_are_not_a_second_header():
    assert len(dataset_of("c,y\nz,r\n" + "a,p\nb,q\n" * 30 + "z,r\n").labels) == 62


def test_ratings_are_not_counts_of_events():
    assert dataset_of(
        csv_of("age n_visits y", zip(range(18, 98, 2), [12, 30] * 20, [1, 2, 3, 4, 5] * 8))
    ).labels
    counts = [(group, rating, 5 + rating) for group in "ab" for rating in range(1, 6)]
    assert dataset_of(csv_of("group y n", counts), weights="n").labels


@pytest.mark.parametrize("name", ["Freq", "people"])
@pytest.mark.parametrize("levels", ["ab", (0, 1)])
def test_a_frequency_table_needs_weights(name, levels):
    text = csv_of(
        f"c y {name}", [(*key, n) for key, n in zip(itertools.product(levels, "pq"), [30, 10, 5, 20])]
    )
    with refused(f"frequency table, with counts in '{name}'.*weights=.*features="):
        dataset_of(text)
    model = refclf.fit(table_of(text), target="y", weights=name)
    assert model.coefficients()[1].estimate == approx(math.log(20 / 5 * 30 / 10))
    assert len(dataset_of(text, features=["c", name]).values) == 2


def test_a_frequency_table_is_found_whatever_is_ignored():
    rows = [(*key, n) for key, n in zip(itertools.product("ab", "uv", "pq"), [3, 1, "", 4.5, 5, 9, 2, 6])]
    with refused("frequency table"):
        dataset_of(csv_of("c d y Freq", rows), ignore="d")


def test_matched_pairs_are_not_a_frequency_table():
    assert dataset_of(csv_of("pair y age", [(i // 2, i % 2, 30 + i // 2 % 7) for i in range(24)])).labels


def test_percentages_beside_the_counts_do_not_hide_a_frequency_table():
    with refused("counts in 'n'"):
        dataset_of("c,y,n,share\na,0,30,0.3\na,1,10,0.1\nb,0,40,0.4\nb,1,20,0.2\n")


def test_row_names_are_never_a_feature():
    assert dataset_of('x,y\n"1",5,0\n"1.1",5,1\n"2",7,1\n').left_out == {
        "column1": "a row number or identifier"
    }


def test_a_count_among_ordinary_rows_is_a_predictor():
    assert len(dataset_of(with_labels(c="aab" * 9, count=[1, 5, 2, 7] * 9)).values) == 2


def test_labels_sort_without_regard_to_case():
    assert encoding_of("x,y\n1,no\n2,Yes\n").classes == ["no", "Yes"]


@pytest.mark.parametrize(
    ("labels", "is_plain"),
    [("0 1", True), ("No yes", True), ("FALSE TRUE", True), ("unlabeled positive", False)],
)
def test_positive_only_labels_are_not_left_to_the_alphabet(labels, is_plain):
    data, estimator = {"x": X, "y": labels.split() * 20}, refclf.PositiveUnlabeled()
    if not is_plain:
        with refused("positive="):
            refclf.fit(data, estimator, target="y")
    positive = None if is_plain else "positive"
    assert refclf.fit(data, estimator, target="y", positive=positive).encoding.classes == labels.split()


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (with_labels(x=X).replace("\n", "\nYour age?,Were you ill?\n", 1), 2),
        ("c,y\nWhere do you live?,Would you buy again?\n" + "north,no\nsouth,yes\n" * 15, 2),
        (with_labels(x=X) * 2, 42),
        (with_labels(c="ab" * 5) + "\ufeff" + with_labels(c="ab" * 5), 12),
    ],
)
def test_a_second_header_is_refused(text, line):
    with refused(f"line {line} looks like a second header"):
        dataset_of(text)


@given(st.lists(st.sampled_from("aaaabbbccde"), max_size=30), st.integers(1, 8))
def test_no_level_is_left_under_the_minimum(cells, least):
    dataset = dataset_of(with_labels(x=X, c=[*"ab" * 5, *cells]), min_level=least, categorical="c")
    assert all(count >= least for values in dataset.values[1:] for count in Counter(values).values())


def test_the_reference_is_the_last_to_join_the_pool():
    model = encoding_of(with_labels(c="aaaabbbc"), min_level=3, reference={"c": "b"})
    assert (model.term_names, new_rows(model, "c\na\nb\n").rows) == (["c=(other)"], [[1], [0]])


def test_records_are_a_table_and_one_record_is_a_row():
    records = [{"x": x, "y": i % 2} for i, x in enumerate(X)]
    assert encoded(dataset_of(with_labels(x=X))) == dense_rows(
        refclf.fit(records, target="y").training.matrix
    )
    model = refclf.fit(records, target="y")
    assert model.predict({"x": {7: 2}}).values == model.predict({"x": 2, "tags": ["a"]}).values
    assert model.predict({"x": 2}).values == model.predict([{"x": 2}, {}]).values[:1] != [None]


def test_counts_that_a_formula_passes_over_stop_a_fit_until_they_are_weights_or_ignored():
    options = {"formula": "y ~ a*b"}
    text = csv_of("a b y Freq", zip("ppppqqqq", "uuvvuuvv", [0, 1] * 4, [5, 9, 2, 7, 4, 4, 8, 1]))
    with refused("frequency table.*weights=.*ignore="):
        dataset_of(text, **options)
    assert sum(dataset_of(text, **options, weights="Freq").weights) == 40
    assert dataset_of(text, **options, ignore="Freq").weights is None


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"reference": "b=v"}, "takes a dict"),
        ({"formula": "y ~ a", "reference": {"b": "v"}}, "Make it a predictor"),
        ({"formula": "y ~ a + b", "cluster": "b"}, "cluster= keeps it out"),
        ({"formula": "y ~ relevel(b, 'v')"}, "base level to reference="),
    ],
)
def test_a_misplaced_option_is_named(options, message):
    with refused(message):
        dataset_of(csv_of("a b y", zip([1, 5, 2, 4], "uuvv", [0, 1, 1, 0])), **options)
