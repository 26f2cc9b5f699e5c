"""Published files as they stand. The counts are those that their publishers and pandas give."""

import pytest

from refclf import fit, read_table
from refclf.data.dataset import prepare
from refclf.data.encoding import encode, learn_encoding
from refclf.data.new_rows import read_for, read_labels
from refclf.numerics.columns import dense_rows
from tests.data.files import refused, written_out


@pytest.mark.parametrize(
    ("name", "target", "rows", "columns", "classes", "left_out"),
    [
        ("adult_3000.data", None, 3000 - 245, 14, ["<=50K", ">50K"], []),
        ("titanic_train.csv", "Survived", 712, 7, ["0", "1"], ["PassengerId", "Name", "Ticket", "Cabin"]),
        ("bank.csv", "y", 4521, 16, ["no", "yes"], []),
        ("winequality-red.csv", "quality", 1599, 11, list("345678"), []),
        ("SAheart.data", "chd", 462, 9, ["0", "1"], ["row.names"]),
        ("Default.csv", "default", 10000, 3, ["No", "Yes"], []),
        ("pima-indians-diabetes.csv", None, 768, 8, ["0", "1"], []),
        ("ex2data1.txt", None, 100, 2, ["0", "1"], []),
        ("endometrial.csv", "HG", 79, 3, ["0", "1"], []),
        ("heart_scale", None, 270, 13, ["-1", "+1"], []),
        ("svmguide1", None, 3089, 4, ["0", "1"], []),
        ("german.data", "CLASSIFICATION", 1000, 20, ["0", "1"], []),
        ("seeds_dataset.txt", None, 210, 7, ["1", "2", "3"], []),
        ("vote.arff", None, 232, 16, ["democrat", "republican"], []),
        ("ohio.csv", "resp", 2148, 2, ["0", "1"], ["id"]),
        ("a1a", None, 1605, 119, ["-1", "+1"], []),
    ],
)
def test_read_for_fitting_and_again_as_new_rows(published, name, target, rows, columns, classes, left_out):
    dataset = prepare(read_table(published / name), target=target)
    assert (len(dataset.labels), len(dataset.values)) == (rows, columns)
    assert (dataset.encoding.classes, list(dataset.left_out)) == (classes, left_out)
    encoding = learn_encoding(dataset)
    table = read_for(encoding, published / name)
    again, labels = written_out(encoding, table), read_labels(encoding, table)
    assert [row for row in again.rows if row] == dense_rows(encode(dataset, encoding))
    label_on = dict(zip(table.lines, labels))
    assert [label_on[line] for line in dataset.lines] == dataset.labels
    assert again.messages == []


@pytest.mark.parametrize(
    ("name", "rows", "columns"), [("SMSSpamCollection", 5430, 2), ("labor.arff", 57, 17)]
)
def test_every_row_is_read(published, name, rows, columns):
    table = read_table(published / name)
    assert (table.row_count, len(table.names)) == (rows, columns)


def test_a_frequency_table_needs_its_weights_and_then_gives_the_fit_of_r(published):
    with refused("frequency table.*'Freq'.*weights="):
        fit(published / "titanic_freq.csv", target="Survived")
    model = fit(published / "titanic_freq.csv", target="Survived", weights="Freq")
    assert {row.term: row.estimate for row in model.coefficients()}["Sex=Male"] == pytest.approx(
        -2.42006, abs=1e-5
    )


def test_a1a_t_has_indices_that_a1a_lacks(published):
    encoding = learn_encoding(prepare(read_table(published / "a1a")))
    rows, _, messages = written_out(encoding, read_for(encoding, published / "a1a.t"))
    text = (published / "a1a.t").read_text(encoding="ascii")
    later = sum(text.count(f" {index}:") for index in range(120, 124))
    assert messages == [f"Ignored {later} values with an index outside the model's 1 to 119."]
    assert (len(rows), len(rows[0]), sum(map(sum, rows))) == (30956, 119, text.count(":") - later)
