import pytest
from hypothesis import given
from hypothesis import strategies as st

import refclf
from refclf import fit, read_table
from refclf.data.dataset import prepare
from refclf.data.encoding import encode, learn_encoding
from refclf.data.terms import Term
from refclf.learn.scaling import Scaling
from refclf.model_file import check_encoding
from refclf.numerics.columns import dense_rows
from tests.data.files import dataset_of, encoded, encoding_of, refused, table_of, with_labels

MIXED = with_labels(x=[2, 2, 6, 6], flag=[0, 1, 1, 0], c="aaab")


@pytest.mark.parametrize(
    ("scale", "values"), [("standard", [-0.5] * 4 + [2]), ("range", [-1] * 4 + [1]), ("none", [1] * 4 + [6])]
)
def test_scaling_spares_columns_of_zero_and_one(scale, values):
    rows = encoded(dataset_of(with_labels(x=[1, 1, 1, 1, 6], flag=[0, 1, 1, 1, 0], c="aaabb")), scale)
    assert rows == [list(row) for row in zip(values, [0, 1, 1, 1, 0], [0, 0, 0, 1, 1])]


@pytest.mark.parametrize("unit", [1e-300, 1e-150, 1e150, 1e300])
def test_scaling_ignores_the_unit(unit):
    rows = encoded(dataset_of(with_labels(x=[unit, 3 * unit])), "standard")
    assert rows == [pytest.approx([-1]), pytest.approx([1])]


def test_polynomial_terms_are_expanded_before_scaling():
    dataset = dataset_of(MIXED, degree=2)
    encoding = learn_encoding(dataset)
    assert encoding.term_names == ["x", "flag", "c=b", "x^2", "x*flag"]
    assert encoding.scalings[3] == Scaling(20, 16)
    assert encoded(dataset)[2] == [6, 1, 0, 36, 6]


def test_a_term_that_overflows_is_named():
    with refused(r"'x\^2' is too large"):
        encoded(dataset_of(with_labels(x=[1e200, 1]), degree=2))


def test_held_out_rows_teach_nothing():
    dataset = dataset_of(with_labels(x=[1, 3, 1, 3, "", 1000]), missing="fill")
    encoding = learn_encoding(dataset, [0, 1, 2, 3])
    assert dense_rows(encode(dataset, encoding, [4, 5])) == [[0], [998]]


@given(
    st.lists(
        st.tuples(st.sampled_from(["", 0, 1, 2.5, -7]), st.sampled_from(["", *"abcd"]), st.integers(0, 3))
    ),
    st.sampled_from(["standard", "range"]),
    st.sampled_from(["drop", "fill"]),
)
def test_weight_k_equals_k_copies(extra, scale, missing):
    rows = [(3, "a", 20), (4, "b", 20), *extra[:8]]
    weighted = "x,c,w,y\n" + "".join(f"{x},{c},{k},{i % 2}\n" for i, (x, c, k) in enumerate(rows))
    copied = "x,c,w,y\n" + "".join(f"{x},{c},1,{i % 2}\n" * k for i, (x, c, k) in enumerate(rows))
    one, other = (
        learn_encoding(dataset_of(text, missing=missing, min_level=3, degree=2, **role), scale=scale)
        for text, role in [(weighted, {"weights": "w"}), (copied, {"ignore": "w"})]
    )
    assert one.columns[1] == other.columns[1]
    assert one.columns[0].fill == pytest.approx(other.columns[0].fill)
    assert one.scalings == [pytest.approx(scaling) for scaling in other.scalings]


def test_one_class_levels_count_weights():
    model = fit(table_of("c,flag,w,y\na,0,1,0\na,0,1,1\nb,0,2,1\nb,1,3,1\n"), target="y", weights="w")
    assert "'c=b' (5 rows, all '1'), 'flag=1' (3 rows, all '1')." in " ".join(model.summary().split())


@pytest.mark.parametrize("options", [{"scale": "unit"}, {"degree": 0}, {"degree": 1.5}])
def test_bad_options(options):
    with refused("scale|degree"):
        fit(table_of(MIXED), target="y", **options)


@pytest.mark.parametrize(
    "damage",
    [
        {"format": "xlsx"},
        {"index_base": 2},
        {"width": 2},
        {"classes": ["1", "1"]},
        {"columns": []},
        {"target": "x"},
        {"target_position": 1},
        {"terms": [Term("x", [0])] * 2},
        {"terms": [Term("x", [3])] * 3},
        {"terms": [Term("c", [2])] * 3},
        {"terms": [Term("c=z", [2], "z")] * 3},
        {"scalings": [Scaling(0.0, 0.0)] * 3},
    ],
)
def test_a_damaged_encoding_is_refused(damage):
    encoding = encoding_of(MIXED)
    check_encoding(encoding)
    with refused("its|repeats|term|scaling"):
        check_encoding(encoding._replace(**damage))


def test_floats_from_python_keep_every_digit():
    x = [i / 7 for i in range(1100)]
    dataset = prepare(read_table({"x": x, "y": [0, 1] * 550}), target="y")
    assert encoded(dataset) == [[value] for value in x]


def test_a_filled_column_of_zeros_and_ones_can_have_weights():
    data = {"x": [0, 0, 0, None, 0, 1, 1, 0], "y": list("aabbabba"), "w": [1, 2, 1, 1, 3, 1, 1, 1]}
    [column] = refclf.fit(data, refclf.SVM(), target="y", weights="w", missing="fill").encoding.columns
    assert column.fill == pytest.approx(2 / 10)
