"""Published files as they stand. The counts are those that their publishers and pandas give."""

import pytest

from refclf.data.dataset import prepare
from refclf.data.encoding import encode, learn_encoding
from refclf.data.new_rows import encode_table, read_for, read_labels
from refclf.data.reading import read_table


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
        ("a1a", None, 1605, 119, ["-1", "+1"], []),
    ],
)
def test_read_for_fitting_and_again_as_new_rows(published, name, target, rows, columns, classes, left_out):
    dataset = prepare(read_table(published / name), target=target)
    assert (len(dataset.labels), len(dataset.variables)) == (rows, columns)
    assert (dataset.classes, list(dataset.left_out), dataset.notes) == (classes, left_out, [])
    encoding = learn_encoding(dataset)
    table = read_for(encoding, published / name)
    again, labels = encode_table(encoding, table), read_labels(encoding, table)
    assert [row for row in again.rows if row] == encode(dataset, encoding)
    label_on = dict(zip(table.lines, labels))
    assert [label_on[line] for line in dataset.lines] == dataset.labels
    assert again.messages == []


def test_a1a_t_has_indices_that_a1a_lacks(published):
    encoding = learn_encoding(prepare(read_table(published / "a1a")))
    rows, _, messages = encode_table(encoding, read_for(encoding, published / "a1a.t"))
    text = (published / "a1a.t").read_text(encoding="ascii")
    later = sum(text.count(f" {index}:") for index in range(120, 124))
    assert messages == [f"Ignored {later} values with an index outside the model's 1 to 119."]
    assert (len(rows), len(rows[0]), sum(map(sum, rows))) == (30956, 119, text.count(":") - later)
