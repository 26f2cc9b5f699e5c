"""Whatever a file holds, the outcome is sound rows or refclf's own error."""

import math
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from refclf.data.dataset import prepare
from refclf.data.encoding import encode, learn_encoding
from refclf.data.new_rows import read_labels
from refclf.errors import InputError
from refclf.model_file import check_encoding
from refclf.numerics.columns import dense_rows
from tests.data.files import encoding_of, new_table, table_of, written_out

CELLS = [
    *["0", "1", "2", "-2.5", "1,5", "1.234", "5%", "$3", "1e308", "-1e308", "1e-320", "inf", "", " ", "NA"],
    *["a", "b", "A", "x", "y", "id", "É", "(other)", "(missing)", "Total", "2024-01-05", "1:2", "0:1"],
    *[".", ".a", "3-", "{a,b}", "{0 1}", "'a'", "\\", "@attribute x {a,b}", "@attribute y real", "@data"],
]
MARKS = [",", ";", "\t", "|", " ", "\n", "\n", "\r", '"', "#", "\ufeff", "sep="]
MODELS = [
    encoding_of("x,a,y\n1,a,0\n2,b,1\n,a,1\n3,b,0\n", missing="fill"),
    encoding_of("1,0\n2,1\n", None),
    encoding_of("1 1:1\n0 2:1\n", None),
]


@st.composite
def tables(draw):
    """Columns of a few values each, then a sound target, so that many of them get as far as the encoding."""
    pools = draw(st.lists(st.lists(st.sampled_from(CELLS), min_size=1, max_size=3), min_size=1, max_size=3))
    rows = [
        [*(pool[i // 2 % len(pool)] for pool in pools), str(i % 2)] for i in range(draw(st.integers(1, 8)))
    ]
    header = [[*"xab"[: len(pools)], "y"]] * draw(st.booleans())
    if draw(st.integers(0, 4)) == 0:
        kinds = [
            draw(st.sampled_from(["real", "string", "date", "{" + ",".join(pool) + "}"])) for pool in pools
        ]
        header = [[f"@attribute {name} {kind}"] for name, kind in zip("xab", kinds)]
        header += [["@attribute y {0,1}"], ["@data"]]
    return "\n".join(map(draw(st.sampled_from(",;\t ")).join, header + rows))


FILES = st.one_of(
    tables(), st.lists(st.sampled_from(CELLS + MARKS * 3), max_size=40).map("".join), st.binary()
)
READING = st.fixed_dictionaries(
    {},
    optional={
        "header": st.booleans(),
        "delimiter": st.sampled_from([",", "space"]),
        "format": st.sampled_from(["csv", "libsvm", "arff"]),
    },
)
OPTIONS = st.fixed_dictionaries(
    {"missing": st.sampled_from(["drop", "fill"])},
    optional={
        "min_level": st.just(3),
        "na": st.sampled_from(["2", "a", "1=b"]),
        **dict.fromkeys(["features", "categorical", "exact", "weights"], st.integers(1, 2)),
    },
)


def are_sound(rows, encoding):
    return all(len(row) == len(encoding.term_names) and all(map(math.isfinite, row)) for row in rows)


@settings(max_examples=300)
@given(
    FILES, st.just({}) | READING, OPTIONS, st.sampled_from(["standard", "range", "none"]), st.integers(1, 2)
)
def test_training_files(content, reading, options, scale, degree):
    try:
        table = table_of(content, **reading)
        dataset = prepare(table, target=len(table.names), degree=degree, **options)
        encoding = learn_encoding(dataset, scale=scale)
        rows = dense_rows(encode(dataset, encoding))
    except InputError:
        return
    check_encoding(encoding)
    assert len(rows) == len(dataset.labels) and are_sound(rows, encoding)
    if len(rows) == table.row_count:
        assert written_out(encoding, table).rows == rows


@settings(max_examples=300)
@given(FILES, st.just({}) | READING, st.sampled_from(MODELS))
def test_new_files(content, reading, model):
    with suppress(InputError):
        table = new_table(model, content, **reading)
        rows, notes, _ = written_out(model, table)
        assert [row is None for row in rows] == list(map(bool, notes))
        assert len(rows) == table.row_count and are_sound(filter(None, rows), model)
        assert len(read_labels(model, table)) == len(rows)
