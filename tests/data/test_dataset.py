import unicodedata

import pytest

from tests.data.files import dataset_of, encoded, encoding_of, refused, with_labels

X = [3, 1, 4, 1, 5, 9, 2, 6]


def labelled(labels):
    return "x,y\n" + "".join(f"{i},{label}\n" for i, label in enumerate(labels))


def levels_of(cells, **options):
    return dataset_of(with_labels(c=cells), **options).encoding.columns[0].levels


def test_no_target_lists_the_likely_columns():
    with refused(r"target=\. Likely columns: 'y', 'sex'\.$"):
        dataset_of(with_labels(x=range(30), sex="fmm" * 10), target=None)


def test_without_a_header_the_target_is_the_last_column():
    dataset = dataset_of("1,5,no\n2,7,yes\n3,6,no\n", target=None)
    assert (dataset.encoding.target, dataset.labels, dataset.left_out) == ("x3", [0, 1, 0], {})


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        ([i / 7 for i in range(12)], "looks like a measurement"),
        ([18 + i % 40 for i in range(200)], "looks like a measurement"),
        ([f"name{i}" for i in range(30)], "a name or an identifier"),
        (["yes", "yes"], "only one class, 'yes'"),
        (["", "NA"], "no values"),
        ([0, 1, 0, 1, "l"], "line 6, column 'y': 'l' is not a number"),
    ],
)
def test_a_target_that_is_not_classes(labels, message):
    with refused(message):
        dataset_of(labelled(labels))


def test_categorical_declares_a_target_to_be_classes():
    assert len(dataset_of(labelled([i / 7 for i in range(12)]), categorical="y").encoding.classes) == 12


@pytest.mark.parametrize(
    ("labels", "classes"),
    [
        (["0", "1", "1.0", "1"], ["0", "1"]),
        (["-1", "+1", "1", "+1"], ["-1", "+1"]),
        (["9", "10", "10", "10"], ["9", "10"]),
        (["No", "Yes", "yes ", "Yes"], ["No", "Yes"]),
        (["a", "é", "e\u0301", "é"], ["a", "é"]),
    ],
)
def test_spellings_of_a_label_are_one_class(labels, classes):
    dataset = dataset_of(labelled(labels))
    assert (dataset.encoding.classes, dataset.labels) == (classes, [0, 1, 1, 1])


def test_column_names_match_as_labels_do():
    text = with_labels(Größe=X, b=X[::-1])
    assert encoding_of(text, "Y ", features=unicodedata.normalize("NFD", "größe")).term_names == ["Größe"]
    assert encoding_of(text, 3, ignore=["1"]).term_names == ["b"]


def test_positive_comes_last():
    dataset = dataset_of(labelled(["ill", "well"]), positive="ILL")
    assert (dataset.encoding.classes, dataset.labels) == (["well", "ill"], [1, 0])


@pytest.mark.parametrize(
    "gap",
    ["", " ", "NA", "N/A", "n/a", "#N/A", "NaN", "?", "null", "NULL", ".", ".a", ".Z", "#NULL!", "<NA>"],
)
def test_rows_with_gaps_are_dropped_and_counted(gap):
    dataset = dataset_of(with_labels(x=[gap, gap, *X[2:]], c=[gap, "a", gap, *"babab"]) + f"1,a,{gap}\n")
    assert (dataset.rows_dropped, dataset.dropped_by) == (4, {"y": 1, "x": 2, "c": 2})
    assert dataset.lines == [5, 6, 7, 8, 9]
    assert encoded(dataset) == [[1, 1], [5, 0], [9, 1], [2, 0], [6, 1]]


def test_a_gap_in_an_unused_column_costs_no_row():
    assert dataset_of(with_labels(x=X, z=["", *X[1:]]), ignore="z").rows_dropped == 0


def test_na_among_codes_is_a_level():
    assert levels_of(["DE", "NA", "FR"] * 2) == ["DE", "FR", "NA"]
    assert levels_of(["no", "NA", "yes"] * 2) == ["no", "yes"]
    assert levels_of([".c", ".py", ".js"] * 2) == [".c", ".js", ".py"]


def test_dropping_over_half_is_refused():
    with refused(r"lose over half.*5 of 8 \(3 in 'b', 2 in 'a'\).*missing='fill'"):
        dataset_of(with_labels(a=["", "", *X[2:]], b=[*X[:5], "", "", ""]))


def test_fill_uses_the_mean_or_a_level_of_its_own():
    text = with_labels(x=["", 1, 2, 3, 4, 5], c=["a", "b", "", "a", "b", "a"])
    dataset = dataset_of(text, missing="fill")
    assert (dataset.filled, dataset.rows_dropped) == ({"x": 1, "c": 1}, 0)
    assert encoding_of(text, missing="fill").term_names == ["x", "c=b", "c=(missing)"]
    assert encoded(dataset)[:3] == [[pytest.approx(3), 0, 0], [1, 1, 0], [2, 0, 1]]


@pytest.mark.parametrize(
    ("name", "cells", "reason"),
    [
        ("name", "abcdeabc", "text with 5 distinct values in 8 cells"),
        ("day", ["2024-01-05", "2024-02-06"] * 4, "dates"),
        ("day", ["05.01.2024", "06.02.2024"] * 4, "dates"),
        ("day", ["1/5/24 10:30", "2/6/24 9:00"] * 4, "dates"),
        ("day", ["5-Jan", "6-Feb"] * 4, "dates"),
        ("id", range(8), "a row number or identifier"),
        ("row.names", range(8), "a row number or identifier"),
        ("PassengerId", range(80, 0, -10), "a row number or identifier"),
        ("Unnamed: 0", range(8), "a row number or identifier"),
        ("k", [7] * 8, "constant"),
        ("k", "aaaaaaaa", "constant"),
        ("rare", [1, 2, 3, "", "", "", "", ""], "over half missing"),
    ],
)
def test_useless_columns_are_left_out_with_the_reason(name, cells, reason):
    assert dataset_of(with_labels(x=X, **{name: cells})).left_out == {name: reason}


def test_features_overrides_the_rules():
    text = with_labels(x=X, id=range(8), name="abcdeabc", k=[7] * 8)
    terms = ["id", "name=b", "name=c", "name=d", "name=e", "k"]
    assert encoding_of(text, features=["id", "name", "k"]).term_names == terms


def test_a_row_of_totals_is_not_a_class():
    dataset = dataset_of(with_labels(id=range(8), x=X) + "Total,31,4\n")
    assert (dataset.encoding.classes, dataset.notes) == (
        ["0", "1"],
        ["Left out line 10, which is a row of totals."],
    )


def test_rows_quoted_whole_are_one_column():
    with refused("one column, with cells like '1,0'.*quotes"):
        dataset_of('"x,y"\n"1,0"\n"2,1"\n')


def test_levels_are_sorted_pooled_and_led_by_the_reference():
    assert levels_of([10, 9, 2] * 2, categorical="c") == ["2", "9", "10"]
    assert levels_of("bbaaBBCC") == ["a", "B", "C"]
    assert levels_of("aabbcc", reference={"c": "B"}) == ["b", "a", "c"]
    assert levels_of("aaabbbcd", min_level=2) == ["a", "b", "(other)"]


def test_a_level_that_leaves_with_its_rows_makes_no_term():
    assert encoding_of(with_labels(c="abcbcbcb", x=["", *X[1:]])).term_names == ["c=c", "x"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"target": "z"}, "no column 'z' for target="),
        ({"ignore": 9}, "no column '9' for ignore="),
        ({"features": "y"}, "the target and also in features="),
        ({"features": "x", "ignore": "x"}, "one role"),
        ({"ignore": ["x", "c"]}, "no column left"),
        ({"positive": "2"}, "positive='2' is not a class"),
        ({"reference": {"c": "z"}}, "no level 'z'"),
        ({"reference": {"x": "1"}}, "not a categorical feature"),
        ({"missing": "skip"}, "missing="),
        ({"min_level": 0}, "min_level="),
        ({"weights": "c"}, "holds text"),
        ({"weights": "x"}, "line 2, column 'x': '-1' is negative"),
    ],
)
def test_bad_options(options, message):
    with refused(message):
        dataset_of(with_labels(x=[-1, *X[1:]], c="aabbaabb"), **options)
