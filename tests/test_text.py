import pytest
from hypothesis import given
from hypothesis import strategies as st

from refclf.report.figures.svg import escaped
from refclf.text import Grid, as_text, printable, quote


@pytest.mark.parametrize("name", ["می\u200cروم", "क्\u200dष", "10\xa0kg", "10\u202fkg", "山田\u3000太郎"])
def test_joiners_and_spaces_are_text(name):
    assert (printable(name), escaped(name), quote(name)) == (name, name, f"'{name}'")
    assert printable(name + "\n") == name + r"\n"


@pytest.mark.parametrize(
    "code", "\t\r\x1b\x7f\x85\x9b\u200b\u200f\u2028\u202a\u202d\u202e\u2066\u2069\ud800", ids=ord
)
def test_control_and_direction_codes_are_escaped(code):
    written = code.encode("unicode_escape").decode()
    assert (printable(code), escaped(code), quote(code)) == (written, written, f"'{written}'")


@given(st.text("a'\"\\\nxé0", max_size=8))
def test_other_text_is_quoted_as_python_quotes_it(text):
    assert quote(text) == repr(text)


@pytest.mark.parametrize(
    ("name", "columns"),
    [("a\u200cb", 2), ("a\xa0b", 3), ("a\u3000", 3), ("か\u3099", 2), ("กิน", 2), ("\u202e", 6)],
)
def test_columns_line_up_on_a_terminal(name, columns):
    shown, gap = printable(name), " " * (6 - columns)
    assert as_text([Grid([["123456"] * 2, [name] * 2])]) == f"123456  123456\n{shown}{gap}  {gap}{shown}"
