import csv
import io
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from refclf.data.reading import read_table
from refclf.data.table import table_from_columns
from tests.data.files import refused, rows_of, table_of

NAMES = ["age", "city", "y"]
ROWS = [["31", "Zürich", "0"], ["45", "Oslo", "1"], ["28", "Oslo", "1"]]
CLEAN = "age,city,y\n31,Zürich,0\n45,Oslo,1\n28,Oslo,1\n"
BODY = CLEAN.partition("\n")[2]

FORMS = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "quotes": "".join('"' + line.replace(",", '","') + '"\n' for line in CLEAN.split()),
    "spaces": CLEAN.replace(",", " , ").replace("\n", " \n"),
    "spaces round quotes": CLEAN.replace("Oslo", ' "Oslo" '),
    "byte order mark": "\ufeff" + CLEAN,
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.rstrip(),
    "blank rows": "\n" + CLEAN.replace("\n", "\n \n"),
    "bare separators": ",,\n" + CLEAN.replace("\n", "\n,,\n"),
    "empty last column": CLEAN.replace("\n", ",\n"),
    "separator after the header": "age,city,y,\n" + BODY,
    "separator after the data": "age,city,y\n" + BODY.replace("\n", ",\n"),
    "title": "Table 1\n" + CLEAN,
    "padded titles": "Customers,,\nExported,2024-03-01,\n,,\n" + CLEAN,
    "title with another delimiter": "Customers, by city\n" + CLEAN.replace(",", ";"),
    "title from Numbers": "Sheet 1: Table 1\n" + CLEAN,
    "comments": "# made by hand, v1, 2024\n# ages, in years\n" + CLEAN,
    "sep line": "sep=;\r\n" + CLEAN.replace(",", ";"),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_reads_as_the_clean_file(form):
    table = table_of(FORMS[form])
    assert (table.names, rows_of(table)) == (NAMES, ROWS)


@pytest.mark.parametrize("body", [BODY, "\ufeff" + BODY, "Customers\n" + BODY, BODY.replace("\n", ",\n")])
def test_columns_without_a_header_are_numbered(body):
    table = table_of(body)
    assert (table.names, rows_of(table)) == (["x1", "x2", "x3"], ROWS)


def test_skipped_titles_are_noted_and_lines_keep_their_numbers():
    table = table_of('Survey\n\na,b\n1,"two\nlines"\n\n2,x\n')
    assert list(table.lines) == [4, 7]
    assert table.notes == ["Skipped 1 line above the table, starting with 'Survey'."]


def test_a_table_that_starts_some_columns_in():
    assert table_of(",,,Title,\n,,,a,y\n,,,1,0\n,,,2,1\n").texts("y") == ["0", "1"]


def test_a_first_row_with_gaps_is_not_a_title():
    assert table_of("1,,\n2,3,0\n4,5,1\n").row_count == 3


@pytest.mark.parametrize(
    "text", ["0,1,2\n0.5,7,0\n1.5,8,1\n", ",0,1,2\n0,5,7,0\n1,6,8,1\n", "0,1,2,3\n4,5,0,7\n9,6,1,8\n"]
)
def test_the_numbered_header_of_pandas_is_a_header(text):
    assert table_of(text).texts("2") == ["0", "1"]


def test_a_first_row_that_could_be_either_needs_an_option():
    text = "2019,2020,won\n1,2,0\n3,4,1\n"
    with refused("line 1, column 3.*--header.*--no-header"):
        table_of(text)
    assert table_of(text, header=True).names == ["2019", "2020", "won"]
    assert table_of(text, header=False).row_count == 3


def test_space_delimited_text_from_r():
    assert rows_of(table_of('"a" "b"\n1  "x y" \n 2 "z"\n', delimiter="space")) == [["1", "x y"], ["2", "z"]]
    with refused("--delimiter"):
        table_of('"a" "b"\n1 "x, y"\n2 "z"\n')
    with refused("row.names=FALSE"):
        table_of('"a" "b"\n"1" 5 0\n"2" 6 1\n', delimiter="space")


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "mac-roman"])
def test_other_encodings_are_never_guessed(encoding):
    data = CLEAN.replace(",", "\t").replace("\n", "\r\n").encode(encoding)
    with refused("--encoding"):
        table_of(data)
    assert rows_of(table_of(data, encoding=encoding)) == ROWS


def test_utf16_without_a_mark_names_its_encoding():
    with refused("--encoding utf-16"):
        table_of("a,b\n1,2\n".encode("utf-16-le"))


@pytest.mark.parametrize("encoding", ["utf-8", "latin-1"])
def test_a_workbook_is_to_be_saved_as_csv(encoding):
    workbook = io.BytesIO()
    with zipfile.ZipFile(workbook, "w") as archive:
        archive.writestr("xl/workbook.xml", "<workbook/>")
    with refused("[Ss]ave it as CSV"):
        table_of(workbook.getvalue(), encoding=encoding)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN + "50,Bern\n", "line 5, column 3: the row has 2 cells"),
        (CLEAN + "50,Bern, CH,1\n", "line 5, column 4: the row has 4 cells.*quotes"),
        (CLEAN + '50,"Bern,1\n51,Oslo,0\n', "line 5: a quote is not closed"),
        ("age,city,Age \n" + BODY, "line 1: columns 1 and 3 are both named"),
        ("age,city,y\n", "no rows of data"),
        ("", "does not start with rows of data"),
    ],
)
def test_faults_are_named_with_their_place(text, message):
    with refused(message):
        table_of(text)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"encoding": "klingon"}, "--encoding 'klingon' is unknown"),
        ({"delimiter": "ab"}, "--delimiter"),
        ({"format": "xlsx"}, "--format"),
        ({"format": "libsvm", "header": True}, "no delimiter or header"),
    ],
)
def test_bad_options(options, message):
    with refused(message):
        table_of(CLEAN, **options)


def test_paths(tmp_path):
    (tmp_path / "t.csv").write_text(CLEAN, encoding="utf-8")
    assert rows_of(read_table(tmp_path / "t.csv")) == ROWS
    for path in (tmp_path, tmp_path / "absent.csv", "a\0b"):
        with refused("Cannot read"):
            read_table(path)


def test_a_file_of_many_chunks_loses_nothing():
    rows = [[str(i), f"first\nsecond {i}"] for i in range(8000)]
    assert rows_of(table_of("n,text\r\n" + "".join(f'{n},"{text}"\r\n' for n, text in rows))) == rows


def test_tables_from_python():
    table = table_from_columns({"a": [1.5, float("nan"), None], 7: ["x", "None", True]})
    assert (table.names, rows_of(table)) == (["a", "7"], [["1.5", "x"], ["", "None"], ["", "True"]])
    for columns, message in [({"a": [1], "b": [1, 2]}, "same length"), ({"a": 1}, "sequence"), ([1], "dict")]:
        with refused(message):
            table_from_columns(columns)


@given(
    texts=st.lists(st.text("ab é,;|\t\"'\n=1", max_size=6).map(str.strip), min_size=1, max_size=6),
    delimiter=st.sampled_from(",;\t|"),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL, csv.QUOTE_NONNUMERIC]),
    line_end=st.sampled_from(["\n", "\r\n"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
)
def test_a_written_table_reads_back_in_every_dialect(texts, delimiter, quoting, line_end, encoding):
    rows = [[i / 2, text, i % 2] for i, text in enumerate(texts)]
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter, quoting=quoting, lineterminator=line_end).writerows([NAMES, *rows])
    table = table_of(file.getvalue().encode(encoding), encoding=encoding)
    assert (table.names, rows_of(table)) == (NAMES, [list(map(str, row)) for row in rows])
