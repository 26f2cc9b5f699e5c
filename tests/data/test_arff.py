import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.data.files import dataset_of, encoded, refused, rows_of, table_of

HEAD = """% a comment, with 'quotes'
@RELATION 'some people'

@Attribute 'age in years' INTEGER
@attribute code {3, 1, 2} % numbers that are levels
@attribute ill{yes,no}
@data
"""


@pytest.mark.parametrize(
    "body",
    [
        "30,1,yes\n0,3,no\n?,2,no\n50,2,no\n",
        "30, '1', \"yes\" % a remark\r\n\r\n0\t3\tno\n%\n?,2,no\n50,2,no",
        "{0 30, 1 1}\n{2 no}\n{0 ?, 1 2, 2 no}\n{0 50,1 2,2 no}\n",
    ],
)
def test_declared_types_and_orders_are_believed_and_the_last_attribute_is_the_target(body):
    dataset = dataset_of(HEAD + body, None)
    assert dataset.encoding.term_names == ["age in years", "code=1", "code=2"]
    assert (dataset.encoding.classes, dataset.labels) == (["yes", "no"], [0, 1, 1])
    assert encoded(dataset) == [[30, 1, 0], [0, 0, 0], [50, 0, 1]]


def test_a_declared_class_of_one_row_still_needs_categorical():
    with refused("'c' is the only row"):
        dataset_of("@attribute x real\n@attribute y {a,b,c}\n@data\n1,a\n2,b\n3,a\n4,b\n5,c\n")


def test_declared_levels_are_not_merged_or_taken_for_gaps():
    text = "@relation r\n@attribute g {AA,Aa,NA}\n@attribute y {0,1}\n@data\nAA,0\nAa,1\nNA,0\n"
    assert dataset_of(text).encoding.term_names == ["g=Aa", "g=NA"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HEAD + "30,1,yes\n40,4,no\n", "line 9, column 'code': '4' is not a declared level"),
        (HEAD + "old,1,yes\nyoung,2,no\n", "line 8, column 'age in years': 'old' is not a finite number"),
        (HEAD + "30,1\n", "line 8.*each of 3 attributes"),
        (HEAD + "{7 1}\n", "line 8"),
        (HEAD, "no rows of data"),
        ("@relation r\n@attribute bag relational\n", "line 2: ARFF needs"),
    ],
)
def test_faults_are_named_with_their_place(text, message):
    with refused(message):
        dataset_of(text, None)


@given(st.lists(st.text("ab é,%{}?'\"\\\n\t", max_size=6).map(str.strip), min_size=1), st.sampled_from("'\""))
def test_any_quoted_text_reads_back(texts, quote):
    escapes = str.maketrans({"\\": "\\\\", quote: "\\" + quote, "\n": "\\n"})
    body = "".join(f"{quote}{text.translate(escapes)}{quote},{i}\n" for i, text in enumerate(texts))
    table = table_of(f"@relation r\n@attribute t string\n@attribute n real\n@data\n{body}")
    assert rows_of(table) == [[text, str(i)] for i, text in enumerate(texts)]
