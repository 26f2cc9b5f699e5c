import csv
import io
import zipfile

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from refclf import read_table
from tests.data.files import refused, rows_of, table_of

NAMES = ["age", "city", "y"]
ROWS = [["31", "Zürich", "0"], ["45", "Oslo", "1"], ["28", "Oslo", "1"]]
CLEAN = "age,city,y\n31,Zürich,0\n45,Oslo,1\n28,Oslo,1\n"
BODY = CLEAN.partition("\n")[2]

FORMS = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "white space": CLEAN.replace(",", "   ").replace("\n", " \n  "),
    "runs of tabs": CLEAN.replace(",O", ",,O").replace(",", "\t"),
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
    assert table.notes == ["Skipped 1 line above the table, from 'Survey'."]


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
    with refused("line 1, column 3.*header=True.*header=False"):
        table_of(text)
    assert table_of(text, header=True).names == ["2019", "2020", "won"]
    assert table_of(text, header=False).row_count == 3


@pytest.mark.parametrize("delimiter", " ,;\t")
def test_a_header_one_cell_short_means_row_names(delimiter):
    text = '"a"_"b"\n"1"_5_"x \\"y\\" z"\n"2"_6_"u, v"\n'.replace("_", delimiter)
    table = table_of(text)
    assert (table.names[1:], rows_of(table)) == (["a", "b"], [["1", "5", 'x "y" z'], ["2", "6", "u, v"]])
    assert "one cell short" in table.notes[0]


def test_a_title_one_cell_short_is_not_a_header_over_row_names():
    assert table_of("People, by town\ntown,job,y\n" + "a,b,no\nc,d,yes\n" * 15).names == ["town", "job", "y"]


def test_a_short_row_further_down_is_not_a_header_over_row_names():
    with refused("line 4.*the row has 2 cells"):
        table_of("a,b\n1,5,0\n2,6,1\na,b\n3,5,0\n4,6,1\n")


@pytest.mark.parametrize("body", ["1,5,0\n1,7,1\n", "30,22,1\n61,35,0\n", "47.3,62,0\n12.5,40,1\n"])
def test_a_short_header_over_measurements_does_not_shift_the_columns(body):
    with refused("one cell short.*Name every column"):
        table_of("x,y\n" + body)


def test_numpy_marks_its_header_as_a_comment():
    assert table_of("# y,a\n0,5\n1,6\n").texts("y") == ["0", "1"]
    assert table_of("# my data\n1 5 0\n2 6 1\n").names == ["x1", "x2", "x3"]


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("# a b\n1.0e+00 2.0e+00\n3.0e+00 4.0e+00\n", ["2.0e+00", "4.0e+00"]),
        ("a b\n1,5 2,5\n3,5 4,5\n", ["2,5", "4,5"]),
        ("My table\na\tb\n1\tx\n2\ty\n", ["x", "y"]),
        ("a\tb\tc\n1\t\t2 3\n2\t5\t4\n", ["", "5"]),
        ('a,b\n1,"said ""hi"" , then"\n', ['said "hi" , then']),
        ('a,b\n1,5" nail\n2,6" nail\n', ['5" nail', '6" nail']),
        (
            'a\tb\n1\t"Soon" she said\n2\t"open\n3\tclosed"\n4\t"whole"\n',
            ['"Soon" she said', '"open', 'closed"', "whole"],
        ),
        ('a\tb\n1\t"two\nlines"\n2\t"a\ttab"\n', ["two\nlines", "a\ttab"]),
        ('a\tb\tc\n1\t"\t"\n2\tx\ty\n', ['"', "x"]),
    ],
)
def test_white_space_and_quotes(text, cells):
    assert table_of(text).texts("b") == cells


@pytest.mark.parametrize("quote", ["", '"'])
def test_a_very_long_cell(quote):
    cell = "word " * 200_000 + "end"
    assert table_of(f"a,b\n1,{quote}{cell}{quote}\n").texts("b") == [cell]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "mac-roman"])
def test_other_encodings_are_never_guessed(encoding):
    data = CLEAN.replace(",", "\t").replace("\n", "\r\n").encode(encoding)
    with refused("encoding="):
        table_of(data)
    assert rows_of(table_of(data, encoding=encoding)) == ROWS


def test_utf16_without_a_mark_names_its_encoding():
    with refused("encoding='utf-16'"):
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
        (CLEAN + "50,Bern, CH,1\n", "line 5, column 4: the row has 4 cells.*Quote"),
        (CLEAN + '50,"Bern,1\n51,Oslo,0\n', "line 5: a quote is not closed"),
        ("age,city,Age \n" + BODY, "columns 1 and 3 are named 'age' and 'Age', which count as the same"),
        ("age,city,age\n" + BODY, "header.*columns 1 and 3 are both named 'age'"),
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
        ({"encoding": "klingon"}, "encoding='klingon' is unknown"),
        ({"delimiter": "ab"}, "delimiter="),
        ({"format": "xlsx"}, "format="),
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
    table = read_table({"a": [1.5, float("nan"), None], 7: ["x", "None", True]})
    assert (table.names, rows_of(table)) == (["a", "7"], [["1.5", "x"], ["", "None"], ["", "True"]])
    for columns, message in [
        ({"a": [1], "b": [1, 2]}, "same length"),
        ([1], "dict"),
    ]:
        with refused(message):
            read_table(columns)


@given(
    texts=st.lists(st.text("ab é,;|\t\"'\n=1", max_size=6).map(str.strip), min_size=1, max_size=6),
    delimiter=st.sampled_from(",;\t|"),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL, csv.QUOTE_NONNUMERIC]),
    line_end=st.sampled_from(["\n", "\r\n"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
)
def test_a_written_table_reads_back_in_every_dialect(texts, delimiter, quoting, line_end, encoding):
    # Two lines that each have a row's worth of tabs are two rows, whatever their quotes.
    assume(delimiter != "\t" or not any("\t" in text and "\n" in text for text in texts))
    rows = [[i / 2, text, i % 2] for i, text in enumerate(texts)]
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter, quoting=quoting, lineterminator=line_end).writerows([NAMES, *rows])
    table = table_of(file.getvalue().encode(encoding), encoding=encoding)
    assert (table.names, rows_of(table)) == (NAMES, [list(map(str, row)) for row in rows])


@given(
    texts=st.lists(st.text("ab é,;\t\"'#", min_size=1, max_size=6).map(str.strip).filter(bool), min_size=1),
    gaps=st.lists(st.text(" \t", min_size=1, max_size=3), min_size=2, max_size=2),
    has_row_names=st.booleans(),
)
def test_a_white_space_table_reads_back_as_r_writes_it(texts, gaps, has_row_names):
    rows = [[str(i / 2), text, str(i % 2)] for i, text in enumerate(texts)]
    lines = ['"age" "city" "y"']
    for i, (age, text, y) in enumerate(rows):
        quoted = '"' + text.replace('"', '\\"') + '"'
        lines.append(f'"{i}" ' * has_row_names + age + gaps[0] + quoted + gaps[1] + y)
    table = table_of("\n".join(lines))
    assert [list(row) for row in zip(*map(table.texts, NAMES))] == rows


@given(st.lists(st.text('ab ,"', max_size=5).map(str.strip), min_size=1, max_size=8))
def test_no_quote_in_tab_separated_text_loses_a_row(texts):
    table = table_of("n\ttext\n" + "".join(f"{i}\t{text}\n" for i, text in enumerate(texts)))
    assert table.texts("n") == [str(i) for i in range(len(texts))]
    for cell, text in zip(table.texts("text"), texts):
        assert cell == text or text[0] == text[-1] == '"'
