import pytest

from refclf.data.new_rows import encode_table, read_labels
from refclf.data.table import table_from_columns
from tests.data.files import encoding_of, new_rows, new_table, refused, with_labels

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
    ],
)
def test_every_form_gives_the_same_rows(text):
    assert new_rows(MODEL, text).rows == [[1.5, 1], [2, 0]]


def test_a_table_from_python():
    assert encode_table(MODEL, table_from_columns({"city": ["Oslo"], "age": [1.234]})).rows == [[1.234, 1]]


def test_matching_by_position_is_announced():
    assert "matched by position" in new_rows(MODEL, "1.5,Oslo\n").messages[0]


def test_a_row_that_cannot_be_encoded_stays_with_its_reason():
    rows, notes, _ = new_rows(MODEL, "age,city\n,Oslo\n1,Rome\nNA,?\n2,Bern\n")
    assert rows == [None, None, None, [2, 0]]
    assert notes == [
        "missing value in 'age'",
        "unseen level 'Rome' in 'city'",
        "missing value in 'age'; missing value in 'city'",
        "",
    ]


def test_fills_and_pools_come_from_training():
    text = with_labels(x=[2] * 4 + [4] * 4, c=[*"aaa", "", "", *"bcc"])
    model = encoding_of(text, missing="fill", min_level=2)
    assert model.terms == ["x", "c=c", "c=(missing)", "c=(other)"]
    assert new_rows(model, "x,c\n,b\n100,\n1,z\n").rows == [[3, 0, 0, 1], [100, 0, 1, 0], None]


@pytest.mark.parametrize("text", ["x\n1,5\n", "1,5;0\n", "1.5", "x,y\n1.5,0\n"])
def test_one_cell_is_enough(text):
    assert new_rows(encoding_of(with_labels(";", x=["0,5", "2,5"])), text).rows == [[1.5]]


def test_a_bare_comma_is_not_silently_a_delimiter():
    with refused("--delimiter"):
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
        ("2", "two", "line 2, column 'x': 'two' is not a finite number"),
    ],
)
def test_numbers_that_cannot_be_trusted(trained, cell, message):
    with refused(message):
        new_rows(encoding_of(with_labels(";", x=[trained, 7])), f"x;z\n{cell};a\n")


def test_a_lost_percent_sign_is_noted():
    assert "% sign" in new_rows(encoding_of(with_labels(x=["5%", "7%"])), "x\n0.05\n").messages[0]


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
