import pytest
from hypothesis import given
from hypothesis import strategies as st

from refclf import read_table
from refclf.data.cells import read_numeral
from refclf.data.dataset import prepare
from tests.data.files import dataset_of, refused, with_labels


def values_of(cells, delimiter=";", **others):
    return list(dataset_of(with_labels(delimiter, x=cells, **others)).values[0])


@pytest.mark.parametrize(
    "cells",
    [
        ["1234.5", "-2"],
        ["1234,5", "-2"],
        ["1234.5", "2-"],
        ["1234.5", "–2"],
        ["1.2345E+03", "-2e0"],
        ["1,2345E+03", "−2"],
        ["1,234.50", "-2.00"],
        ["1.234,50", "-2,00"],
        ["1 234,5", "-2"],
        ["1\xa0234,5", "-2"],
        ["1\u202f234,5", "-2"],
        ["1'234.5", "-2"],
        ["1234.5%", "-2%"],
        ["1234,5\xa0%", "-2 %"],
        ["$1,234.50", "-$2.00"],
        ["$1,234.50 ", "($2.00)"],
        [" $ 1,234.50 ", " $ (2.00)"],
        ["1.234,50 €", "-2,00 €"],
        ["R$ 1.234,50", "R$ -2,00"],
        ["CHF 1’234.50", "CHF-2.00"],
        ["1 234,50 zł", "-2,00 zł"],
        ["1.234,50 kr.", "-2,00 kr."],
        ["\u200f1,234.50 ₪", "\u200f\u200e-2.00 ₪"],
        ["Rs.1,234.50", "-Rs.2"],
    ],
    ids=ascii,
)
def test_numbers_as_spreadsheets_write_them(cells):
    assert values_of(cells) == [1234.5, -2.0]


@pytest.mark.parametrize(
    "text",
    ["1_000", "inf", "1e999", "1,2,3", "--1", "(1", "-(1)", "$1%", "5kg", "1-2", "1 2", ".", "A1", "-5-"],
)
def test_what_is_not_a_number(text):
    assert read_numeral(text) is None


def test_quoted_decimal_commas_and_indian_grouping():
    assert values_of(['"1,5"', '"2,25"'], ",") == [1.5, 2.25]
    assert values_of(["12,34,567", "1,000"]) == [1234567, 1000]


@pytest.mark.parametrize(
    ("cell", "other", "value"),
    [("1,234", "0,5", 1.234), ("1,234", "0.5", 1234), ("1.234", "0,5", 1234), ("1.234", "0.5", 1.234)],
)
@pytest.mark.parametrize("delimiter", ";\t")
def test_other_columns_settle_the_decimal_mark(cell, other, value, delimiter):
    assert values_of([cell, 7], delimiter, other=[other, 1]) == [value, 7]


def test_an_ambiguous_column_says_so():
    with refused("line 2, column 'x': '1,234' is ambiguous: it could be 1234 or 1.234"):
        values_of(["1,234", "7"])
    with refused("ambiguous"):
        prepare(read_table({"x": ["1,234", "7"], "y": [0, 1]}), target="y")
    with refused("'1.234' is ambiguous"):
        values_of(["1.234", "7"])
    assert "'1.234' as 1.234" in dataset_of(with_labels("\t", x=["1.234", 7])).notes[0]


@pytest.mark.parametrize("stray", ["abc", "inf", "-Infinity", "1_000", "1e999", "#DIV/0!", "-", "１２"])
def test_a_stray_word_is_an_error_with_its_place(stray):
    with refused(f"line 4, column 'x': '{stray}' is not a finite number"):
        values_of([1, 2, stray, 4, 5])


def test_a_column_of_under_four_fifths_numbers_is_categories():
    assert dataset_of(with_labels(x=[0, 1, 2, "3+"] * 2)).encoding.columns[0].levels == [
        "0",
        "1",
        "2",
        "3+",
    ]


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (["1.5", "2.5", "3,5"], "line 4.*decimal comma"),
        (["5%", "0.5"], "line 3.*%"),
        (["$5", "€5"], "one unit"),
    ],
)
def test_a_column_written_two_ways_is_an_error(cells, message):
    with refused(message):
        values_of(cells)


@given(
    st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=1, max_size=5), st.sampled_from(".,")
)
def test_floats_read_back_exactly(values, mark):
    values = [0.5, 2.0, *values]
    assert values_of([repr(value).replace(".", mark) for value in values]) == values
