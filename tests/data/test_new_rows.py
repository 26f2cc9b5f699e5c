import pytest

from refclf import read_table
from refclf.data.new_rows import read_labels
from tests.data.files import encoding_of, new_rows, new_table, refused, with_labels, written_out

TRAINING = "y,age,city\nno,30.5,Oslo\nyes,40,Bern\nno,50,Bern\nyes,60,Oslo\n"
MODEL = encoding_of(TRAINING)


@pytest.mark.parametrize(
    "text",
    [
        "y,age,city\nno,1.5,Oslo\nyes,2,Bern\n",
        "city,y,age\nOslo,no,1.5\nBern,yes,2\n",
        "age,city\n1.5,Oslo\n2,Bern\n",
        "y,age,city\n,1.5,Oslo\n,2,Bern\n",
        "id,AGE ,note,City\n1,1.5,x,oslo \n2,2,,BERN\n",
        "\ufeffNew people;\r\nage;city\r\n1,5;Oslo\r\n;\r\n2;Bern\r\n",
        "no,1.5,Oslo\nyes,2,Bern\n",
        "1.5,Oslo\n2,Bern\n",
        "age   city\n1.5\tOslo\n2 Bern\n",
        '"age" "city"\n"1" 1.5 "Oslo"\n"2" 2 "Bern"\n',
        "@relation r\n@attribute city {Oslo,Bern}\n@attribute age real\n@data\nOslo,1.5\nBern,2\n",
    ],
)
def test_every_form_gives_the_same_rows(text):
    assert new_rows(MODEL, text).rows == [[1.5, 1], [2, 0]]


def test_a_table_from_python():
    assert written_out(MODEL, read_table({"city": ["Oslo"], "age": [1.234]})).rows == [[1.234, 1]]


def test_matching_by_position_is_announced():
    assert "matched by position" in new_rows(MODEL, "1.5,Oslo\n").messages[0]


def test_a_row_that_cannot_be_encoded_stays_with_its_reason():
    rows, notes, _ = new_rows(MODEL, "age,city\n,Oslo\n1,Rome\nNA,?\n2,Bern\n")
    assert rows == [None, None, None, [2, 0]]
    assert list(map("; ".join, notes)) == [
        "missing value in 'age'",
        "unseen level 'Rome' in 'city'",
        "missing value in 'age'; missing value in 'city'",
        "",
    ]


def test_fills_and_pools_come_from_training():
    text = with_labels(x=[2] * 4 + [4] * 4, c=[*"aaa", "", "", "", *"bc"])
    model = encoding_of(text, missing="fill", min_level=2, categorical="c")
    assert model.term_names == ["x", "c=(missing)", "c=(other)"]
    rows, _, messages = new_rows(model, "x,c\n,b\n100,\n1,z\n")
    assert rows == [[3, 0, 1], [100, 1, 0], [1, 0, 1]]
    assert "Counted 'z' as (other) in 'c'." in messages


def test_fill_covers_a_column_that_had_no_gaps_in_training():
    model = encoding_of(with_labels(c="abbbba"), missing="fill")
    assert new_rows(model, "c,z\nNA,1\nnew,1\n").rows == [[1], None]


@pytest.mark.parametrize(
    "text", ["New York\nOslo\n", "city\nNew York\nOslo\n", "Trip\ncity\nNew York\nOslo\n"]
)
def test_a_lone_column_is_not_split_at_its_spaces(text):
    model = encoding_of(with_labels(city=["New York", "Oslo"] * 2))
    assert new_rows(model, text).rows == [[0], [1]]


def test_an_unseen_level_in_the_first_row_is_not_a_header():
    model = encoding_of("a,0\na,1\nb,0\nb,1\n", None)
    assert new_rows(model, "z\n" + "a\n" * 20).rows == [None] + [[0]] * 20


def test_a_header_repeated_among_new_rows_is_refused():
    with refused("line 3 looks like a second header"):
        new_rows(MODEL, "age,city\n1,Oslo\nage,city\n2,Bern\n")
    with refused("line 3 looks like a second header"):
        read_labels(MODEL, new_table(MODEL, "age,city,y\n1,Oslo,\nage,city,y\n2,Bern,\n"))


@pytest.mark.parametrize("text", ["x\n1,5\n", "1,5;0\n", "1.5", "x,y\n1.5,0\n"])
def test_one_cell_is_enough(text):
    assert new_rows(encoding_of(with_labels(";", x=["0,5", "2,5"])), text).rows == [[1.5]]


def test_a_bare_comma_is_not_silently_a_delimiter():
    with refused("delimiter="):
        new_rows(encoding_of(with_labels(";", x=["0,5", "2,5"])), "1,5\n")


@pytest.mark.parametrize(
    ("trained", "text", "value"),
    [
        ("2.5", "x;z\n1.234;0,5\n", 1234),
        ("2.5", "x;z\n1,234;0,5\n", 1.234),
        ("2.5", 'x,z\n"1,234",0.5\n', 1234),
        ("2.5", "x\n1.234\n", 1.234),
        ("2,5", "x,z\n1.234,a\n", 1.234),
        ("2,5", "x;z\n1,234;a\n", 1.234),
        ("2.000,5", "x;z\n1.234;a\n", 1234),
        ("2.000,5", "x\n1.234\n", 1234),
        ("2,000.5", "x\n1,234\n", 1234),
    ],
)
def test_the_new_file_settles_the_decimal_mark_and_else_the_training_file(trained, text, value):
    assert new_rows(encoding_of(with_labels(";", x=[trained, 7])), text).rows == [[value]]


@pytest.mark.parametrize(
    ("trained", "cell", "message"),
    [
        ("2.5", "1,234", "ambiguous"),
        ("2,5", "1.234", "ambiguous"),
        ("2", "1.234", "ambiguous"),
        ("$2", "€2", "in training it was in \\$"),
        ("0.35", "35%", "is in %, but in training it was bare numbers"),
        ("2", "two", "line 2, column 'x': 'two' is not a finite number"),
    ],
)
def test_numbers_that_cannot_be_trusted(trained, cell, message):
    with refused(message):
        new_rows(encoding_of(with_labels(";", x=[trained, 7])), f"x;z\n{cell};a\n")


def test_a_lost_percent_sign_is_refused_unless_it_changes_nothing():
    model = encoding_of(with_labels(x=["5%", "7%"]))
    assert new_rows(model, "x,z\n,1\n0,1\n").rows == [None, [0]]
    with refused("is bare numbers, but in training it was in %"):
        new_rows(model, "x\n0.05\n")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("years,city\n1,Oslo\n", "lacks 1 column that the model needs: 'age'"),
        ("1,no,2,Oslo\n", "has 4 columns, but the model was fitted on 3"),
        ("1 1:2\n", "LIBSVM"),
    ],
)
def test_a_file_that_does_not_match(text, message):
    with refused(message):
        new_rows(MODEL, text)


def test_labels():
    table = new_table(MODEL, "age,city,Y,truth\n1,Oslo,YES,no\n2,Bern,,maybe\n")
    assert read_labels(MODEL, table) == [1, None]
    with refused("line 3, column 'truth': 'maybe' is not one of the model's classes"):
        read_labels(MODEL, table, "truth")
    with refused("lacks the target column"):
        read_labels(MODEL, new_table(MODEL, "age,city\n1,Oslo\n"))
