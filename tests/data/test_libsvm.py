import pytest

from refclf.data.new_rows import read_labels
from tests.data.files import (
    dataset_of,
    encoded,
    encoding_of,
    new_rows,
    new_table,
    refused,
    table_of,
    written_out,
)

TEXT = "+1 1:0.5 3:2\n-1 2:-1\n-1\n"


@pytest.mark.parametrize(
    "text",
    [
        TEXT,
        "# a comment, with a comma\n\n" + TEXT.replace("\n", " # 9:9\n"),
        TEXT.replace("\n", " \r\n"),
        TEXT.replace(" ", "\t"),
        "+1 0:0.5 2:2\n-1 1:-1\n-1\n",
        "+1 qid:7 3:2 1:.5\n-1 qid:7 2:-1e0\n-1",
    ],
)
def test_every_form_reads_the_same(text):
    dataset = dataset_of(text, None)
    assert (dataset.encoding.classes, dataset.labels) == (["-1", "+1"], [1, 0, 0])
    assert encoded(dataset) == [[0.5, 0, 2], [0, -1, 0], [0, 0, 0]]


@pytest.mark.parametrize(
    "line", ["1 2:x", "1 2:inf", "1 -2:1", "1 2", "1 2:1_0", "1 2:1 2:3", "1,2 3:1", "1 2:0,5"]
)
def test_faults_name_the_line(line):
    with refused("line 4"):
        table_of(TEXT + line)


def test_the_index_base_is_fixed_at_fit():
    assert new_rows(encoding_of("1 0:1 1:2\n0 1:3\n", None), "1 1:5\n").rows == [[0, 5]]


@pytest.mark.parametrize(
    ("trained", "new", "base"), [(TEXT, "1 0:9 1:5\n", 1), ("1 0:1 1:2\n0 1:3\n", "1 1:5 2:1\n", 0)]
)
def test_a_file_with_the_other_index_base_is_refused(trained, new, base):
    model = encoding_of(trained, None)
    for table in (new_table(model, new), table_of(new)):
        with refused(f"every column would shift. Renumber them from {base}"):
            written_out(model, table)


def test_decimal_commas_do_not_make_it_csv():
    with refused("line 1: '1:2,5'.*decimal point.*LIBSVM"):
        table_of("0 1:2,5 2:1,5\n1 1:3,0 2:2,5\n")
    assert table_of("Mon 12:30,5\nTue 12:45,6\n").texts(2) == ["5", "6"]


def test_later_indices_are_ignored_and_counted():
    model, text = encoding_of(TEXT, None), "1 1:5 4:1 7:1\n-1 4:2\n"
    for table in (new_table(model, text), table_of(text)):
        rows, _, messages = written_out(model, table)
        assert rows == [[5, 0, 0], [0, 0, 0]]
        assert messages == ["Ignored 3 values with an index outside the model's 1 to 3."]
        assert read_labels(model, table) == [1, 0]


@pytest.mark.parametrize(
    ("text", "row"), [("2:4 2000000000:1\n", [0, 4, 0]), ("-1\n", [0, 0, 0]), ("1,2,3\n", [1, 2, 3])]
)
def test_new_rows_without_labels_or_pairs(text, row):
    assert new_rows(encoding_of(TEXT, None), text).rows == [row]
