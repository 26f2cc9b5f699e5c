"""Read a table from a file, in whichever form it has."""

from typing import Optional

from ..errors import InputError
from ..text import quote
from .delimited import first_rows, read_delimited
from .layout import declared_delimiter, find_delimiter, find_layout, named_delimiter
from .libsvm import looks_like_libsvm, read_libsvm
from .output import Path
from .table import Table
from .text import read_text

FORMATS = ("csv", "libsvm")


def read_table(
    source: Path,
    *,
    format: Optional[str] = None,
    delimiter: Optional[str] = None,
    encoding: str = "utf-8",
    header: Optional[bool] = None,
) -> Table:
    """Read a path, "-" for standard input, or "sample:NAME". What is None is told from the content.

    >>> read_table("sample:penguins").names[:2]
    ['species', 'island']
    """
    text = read_text(source, encoding)
    sample = text.sample()
    if choose_format(sample, format, delimiter, header) == "libsvm":
        return read_libsvm(text)
    delimiter = given_delimiter(sample, delimiter) or find_delimiter(sample)
    return read_delimited(text, find_layout(text.source, first_rows(text, delimiter), delimiter, header))


def choose_format(
    sample: str, format: Optional[str], delimiter: Optional[str], header: Optional[bool]
) -> str:
    """The format that the options name or imply, or else the one that the text seems to have."""
    if format is not None and format not in FORMATS:
        raise InputError(f"--format must be csv or libsvm, not {quote(str(format))}.")
    if delimiter is not None or header:
        if format == "libsvm":
            raise InputError("A LIBSVM file has no delimiter or header. Leave out --delimiter and --header.")
        return "csv"
    return format or ("libsvm" if looks_like_libsvm(sample) else "csv")


def given_delimiter(sample: str, delimiter: Optional[str]) -> Optional[str]:
    """The delimiter that the user or the file itself names, if either does."""
    return declared_delimiter(sample) if delimiter is None else named_delimiter(delimiter)
