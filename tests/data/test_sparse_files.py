"""A sparse file means what the same table means when it is written out in full."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from refclf import LogisticRegression, fit
from refclf.data.dataset import prepare
from refclf.data.encoding import encode, learn_encoding
from refclf.data.new_rows import encode_table
from refclf.errors import InputError
from refclf.evaluation.splits import holdout_split
from refclf.numerics.columns import dense_rows
from tests.data.files import dataset_of, encoded, new_rows, new_table, piped, table_of

HEAD = """@attribute a real
@attribute b real
@attribute c {no,yes,maybe}
@attribute w real
@attribute y {n,p}
@data
"""
DEFAULTS = ["0", "0", "no", "0", "n"]
ROWS = st.tuples(
    st.sampled_from(["0"] * 8 + ["1", "1", "?"]),
    st.sampled_from(["0"] * 8 + ["2.5", "-4", "0.0", "?"]),
    st.sampled_from(["no"] * 8 + ["yes", "maybe", "?"]),
    st.sampled_from(["0", "1", "2", "2"]),
    st.sampled_from(["n", "n", "p"]),
)
OPTIONS = st.fixed_dictionaries(
    {"missing": st.sampled_from(["drop", "fill"]), "degree": st.integers(1, 2)},
    optional={
        "weights": st.just("w"),
        "na": st.sampled_from(["-4", "b=0", "c=no"]),
        "reference": st.just({"c": "yes"}),
        "min_level": st.just(2),
        "categorical": st.just("b"),
    },
)


def sparse_line(row):
    return "{" + ",".join(f"{j} {x}" for j, x in enumerate(row) if x != DEFAULTS[j]) + "}\n"


def outcome(text, options, scale):
    """What is learned from the file, in words and in numbers."""
    try:
        dataset = prepare(table_of(text), **options)
        used, held_out = holdout_split(dataset, 0.3, seed=0)
        encoding = learn_encoding(dataset, used, scale)
        rows, problems, messages = new_rows(encoding, text)
    except InputError as error:
        return str(error), []
    rows = dense_rows(encode(dataset, encoding, held_out)) + list(filter(None, rows))
    words = encoding.term_names, dataset.labels, dataset.left_out, dataset.notes, used, problems
    return (*words, len(messages)), [x for row in rows for x in row]


@given(st.lists(ROWS, min_size=12, max_size=30), OPTIONS, st.sampled_from(["standard", "range", "none"]))
def test_sparse_arff_reads_as_dense_arff(rows, options, scale):
    words, numbers = outcome(HEAD + "".join(",".join(row) + "\n" for row in rows), options, scale)
    sparse = outcome(HEAD + "".join(map(sparse_line, rows)), options, scale)
    assert sparse == (words, pytest.approx(numbers, abs=1e-9))


def test_auto_divides_a_mostly_zero_column_by_its_largest_size_and_standardises_the_others():
    text = "1 1:-4 2:1 3:2\n0 2:3 3:2\n1 2:1\n0 2:3\n"
    assert encoded(dataset_of(text, None), "auto") == [[-1, -1, 1], [0, 1, 1], [0, -1, -1], [0, 1, -1]]


def test_auto_standardises_every_column_of_a_dense_file():
    rows = encoded(dataset_of("x,y\n5,1\n0,0\n0,1\n0,0\n0,0\n"), "auto")
    assert [x for (x,) in rows] == pytest.approx([2, -0.5, -0.5, -0.5, -0.5])


def test_a_word_of_one_class_is_named():
    with piped("1 1:1\n1 1:1 2:1\n0 2:1\n0\n1\n"):
        [sentence] = fit("-", LogisticRegression(l2=1)).account.one_class_levels
    assert "x1=1" in sentence


@pytest.mark.parametrize("kind", ["libsvm", "real", "{0,1}"])
def test_memory_follows_the_cells_that_are_not_zero(kind):
    tracemalloc = pytest.importorskip("tracemalloc")
    size = 1500  # rows, and columns: written out, they would take 18 MB
    text = "".join(f"{i % 2} {i + 1}:3\n" for i in range(size))
    if kind != "libsvm":
        text = "".join(f"@attribute w{j} {kind}\n" for j in range(size)) + "@attribute y {0,1}\n@data\n"
        text += "".join(f"{{{i} 1,{size} {i % 2}}}\n" for i in range(size))
    tracemalloc.start()
    try:
        dataset = dataset_of(text, None)
        encoding = learn_encoding(dataset)
        encode(dataset, encoding, range(0, size, 2))
        encode_table(encoding, new_table(encoding, text))
        assert tracemalloc.get_traced_memory()[1] < 8e6
    finally:
        tracemalloc.stop()
